package reduce

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/kazami/kazami/internal/app/clipping"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/engine"
)

// suspect is a group that clips, and what may be tried on it.
type suspect struct {
	clipping.Part
	*body
	markers []clipping.Marker
	knobs   []knob
}

// outcome is how one group did in a run.
type outcome struct {
	size   float64 // of its clipping at an average moment
	byPart map[clipping.Part]float64
	movement
}

func (s *search) newPaths() []paths {
	all := make([]paths, len(s.suspects))
	for i, g := range s.suspects {
		all[i] = make(paths, len(g.markers))
	}
	return all
}

// play runs the scene with changes, looking at every so many steps.
func (s *search) play(ctx context.Context, changes []Change, scan clipping.Scan) ([]clipping.Sample, []outcome, error) {
	doc := s.Document.Clone()
	Apply(doc, changes)
	subject, err := engine.New(s.Cache, doc, s.Options)
	if err != nil {
		return nil, nil, err
	}
	followed := s.newPaths()
	scan.From, scan.To = scan.From+s.From, s.To
	scan.OnStep = func(now *engine.Scene) {
		for i := 0; i < len(followed) && now.Now() >= s.From; i++ {
			followed[i].follow(s.suspects[i], now)
		}
		s.advance()
	}
	samples, err := s.Detector.Scan(ctx, subject, scan)
	outcomes := make([]outcome, len(s.suspects))
	for i, g := range s.suspects {
		outcomes[i] = outcome{sizeOf(samples, g.Part), sizesByPart(samples, g.Part), followed[i].movement(g)}
	}
	return samples, outcomes, err
}

// sizeOf returns how much a group clips at an average moment, with others that lie on it counted in part:
// a skirt must not gain by flaring into the hair.
func sizeOf(samples []clipping.Sample, group clipping.Part) (mean float64) {
	for _, sample := range samples {
		for _, c := range sample.Crossings {
			switch group {
			case c.Group:
				mean += c.Size / float64(len(samples))
			case c.Through:
				mean += c.Size / float64(4*len(samples))
			}
		}
	}
	return mean
}

// survey scans the scene as it is, and finds the groups at fault.
func (s *search) survey(ctx context.Context) ([]clipping.Sample, error) {
	subject, err := engine.New(s.Cache, s.Document, s.Options)
	if err != nil {
		return nil, err
	}
	alone := map[string]*document.Document{}
	samples, err := s.Detector.Scan(ctx, subject, clipping.Scan{From: s.From, To: s.To, OnStep: func(now *engine.Scene) {
		for _, m := range now.Models() {
			if alone[m.Alias()] == nil {
				alone[m.Alias()] = aloneInStillAir(s.Document, m)
			}
		}
		s.advance()
	}})
	if err != nil {
		return nil, err
	}
	var groups []clipping.Part
	for _, clip := range clipping.Clips(samples, s.Least) {
		for _, part := range [...]clipping.Part{clip.Group, clip.Through} {
			if part.Group != "" && !slices.Contains(groups, part) {
				groups = append(groups, part)
			}
		}
	}
	for _, alias := range slices.Sorted(maps.Keys(alone)) {
		if err := s.addSuspects(alone[alias], groups, samples); err != nil {
			return nil, err
		}
	}
	s.rests, err = s.settle(nil)
	return samples, err
}

// sizesByPart returns how much a group clips through each part of its own body at an average moment.
func sizesByPart(samples []clipping.Sample, group clipping.Part) map[clipping.Part]float64 {
	sizes := map[clipping.Part]float64{}
	for _, sample := range samples {
		for _, c := range sample.Crossings {
			switch size := c.Size / float64(len(samples)); {
			case c.Group != group || c.Through.Model != group.Model || c.Fault != clipping.Passes:
			case c.Through.Group == "":
				sizes[sideless(c.Through)] += size
			default: // the limbs under a garment can keep hair off it
				for _, limb := range limbsUnder(c.Through.Group) {
					sizes[clipping.Part{Model: group.Model, Limb: limb}] += size / 2
				}
			}
		}
	}
	return sizes
}

func limbsUnder(tag string) []string {
	switch kind, _, _ := strings.Cut(tag, "."); kind {
	case "Sleeve":
		return []string{"upper arm", "forearm"}
	case "Skirt":
		return []string{"hips", "thigh"}
	}
	return []string{"torso"}
}

// partsMet returns the parts that a group clips through much, the worst first.
func partsMet(samples []clipping.Sample, group clipping.Part) []clipping.Part {
	sizes, total := sizesByPart(samples, group), sizeOf(samples, group)
	maps.DeleteFunc(sizes, func(_ clipping.Part, size float64) bool { return size < total/25 })
	return slices.SortedFunc(maps.Keys(sizes), func(a, b clipping.Part) int {
		return cmp.Or(cmp.Compare(sizes[b], sizes[a]), cmp.Compare(a.Limb, b.Limb), cmp.Compare(a.Bone, b.Bone))
	})
}

// addSuspects adds those of a model's groups that are at fault, unless no value moves them.
func (s *search) addSuspects(alone *document.Document, atFault []clipping.Part, samples []clipping.Sample) error {
	standing, err := s.stand(alone)
	if err != nil || len(standing.Models()) == 0 {
		return err
	}
	if err := standing.RunTo(settling); err != nil {
		return err
	}
	m := standing.Models()[0]
	var own *body
	for _, chains := range m.Groups() {
		group := clipping.Part{Model: m.Alias(), Group: chains.Tag()}
		if !chains.Enabled() || !slices.Contains(atFault, group) {
			continue
		}
		if own == nil {
			own, s.alone = newBody(m.Alias(), m.Rig()), append(s.alone, alone)
		}
		def := chains.Sim().Def()
		s.suspects = append(s.suspects, &suspect{
			Part: group, body: own, markers: clipping.Markers(own.rig, chains.Sim().Bones()),
			knobs: append(own.colliderKnobs(chains, &def, partsMet(samples, group)), settingKnobs(&def, own.scale)...),
		})
	}
	return nil
}
