package reduce

import (
	"fmt"
	"strings"

	"github.com/kazami/kazami/internal/app/clipping"
)

// Result is what a search has found. Without changes, After is Before.
type Result struct {
	Changes       []Change
	Before, After []clipping.Sample
	Movement      float64 // the least share of its movement that a changed group has kept
	Shift         float64 // the most that one has moved at rest, in centimetres
}

// GreatestGain returns the moment and the pair for which the changes do most, with its size before them.
func (r *Result) GreatestGain() (clip clipping.Clip) {
	most := 0.0
	for i, sample := range r.Before {
		for _, was := range sample.Crossings {
			gain := was.Size
			for _, is := range r.After[i].Crossings {
				if is.Group == was.Group {
					gain -= is.Size
				}
			}
			if gain > most || clip.Size == 0 {
				most, clip = gain, clipping.Clip{Pair: was.Pair, From: r.Before[0].Step, To: r.Before[len(r.Before)-1].Step, Worst: sample.Step, Size: was.Size}
			}
		}
	}
	return clip
}

// String returns the change in English, without its model.
func (c Change) String() string {
	if c.Parts == nil {
		return fmt.Sprintf("%s: %s from %.3g to %.3g", c.Group, c.Value, c.From, c.To)
	}
	var parts []string
	for _, part := range c.Parts {
		parts = append(parts, part.String())
	}
	if c.Value == Avoids {
		return fmt.Sprintf("%s: now avoids %s, with colliders %+.1f cm over the mesh", c.Group, strings.Join(parts, " and "), c.To)
	}
	return fmt.Sprintf("%s: colliders of %s by %+.1f cm", c.Group, strings.Join(parts, " and "), c.To)
}
