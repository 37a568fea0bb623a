package state

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/kazami/kazami/internal/app/check/pixels"
)

// Below these, a bone or a morph counts as where it was.
const (
	leastMove  = 0.01  // cm
	leastTurn  = 0.05  // degrees
	leastMorph = 0.001 // of its full weight
)

// Changes lists how the state of a picture differs from its baseline's.
type Changes struct {
	Evidence pixels.Evidence

	was, is             *State
	pose, files, values []string
	fine, cues          []string // these explain a failure, but are no evidence of what the picture shows
}

// Compare finds the changes. A state is nil for a plain PNG.
func Compare(was, is *State) Changes {
	c := Changes{was: was, is: is}
	if was == nil || is == nil {
		return c
	}
	c.files = fileCauses(was.Files, is.Files)
	c.compareFrames(append(slices.Clone(was.Earlier), was), append(slices.Clone(is.Earlier), is))
	if was.Cues != nil {
		c.cues, c.fine = cueCauses(was.Cues, is.Cues), valueCauses(exactly(was.Values, is.Values))
	}
	switch sampledAlike := was.Renderer == is.Renderer && was.Samples == is.Samples; {
	case sampledAlike && len(c.pose) > 0:
		c.Evidence = pixels.EdgesMoved
	case !sampledAlike && len(c.pose)+len(c.values) == 0:
		c.Evidence = pixels.EdgesInPlace
	}
	return c
}

// exactly returns the values that agree when they are rounded, with all of their digits.
func exactly(was, is []Value) (exactWas, exactIs []Value) {
	old := map[[2]string]Value{}
	for _, value := range was {
		old[[2]string{value.Owner, value.Name}] = value
	}
	for _, value := range is {
		if before, existed := old[[2]string{value.Owner, value.Name}]; existed && before.Text == value.Text {
			before.Text, value.Text = cmp.Or(before.Exact, before.Text), cmp.Or(value.Exact, value.Text)
			exactWas, exactIs = append(exactWas, before), append(exactIs, value)
		}
	}
	return exactWas, exactIs
}

// cueCauses tells of the first cue that differs.
func cueCauses(was, is []string) []string {
	without := func(cues, others []string) (rest []string) {
		counts := map[string]int{}
		for _, cue := range others {
			counts[cue]++
		}
		for _, cue := range cues {
			if counts[cue]--; counts[cue] < 0 {
				rest = append(rest, cue)
			}
		}
		return rest
	}
	removed, added := without(was, is), without(is, was)
	changes := make([]change, max(len(removed), len(added)))
	switch {
	case len(removed) > 0 && len(added) > 0:
		changes[0].phrase = fmt.Sprintf("cue %.200q → %.200q", removed[0], added[0])
	case len(removed) > 0:
		changes[0].phrase = fmt.Sprintf("cue %.200q is gone", removed[0])
	case len(added) > 0:
		changes[0].phrase = fmt.Sprintf("cue %.200q is new", added[0])
	case !slices.Equal(was, is):
		return []string{"the cues come in another order"}
	}
	return largest(changes, "cue")
}

// compareFrames tells of the first frame whose pose differs, and of the first whose values do.
func (c *Changes) compareFrames(was, is []*State) {
	for i, frame := range is[:min(len(was), len(is))] {
		if was[i] == nil {
			continue
		}
		if c.values == nil {
			c.values = valueCauses(was[i].Values, frame.Values)
		}
		if c.pose != nil {
			continue
		}
		if c.pose = poseCauses(was[i], frame); c.pose != nil && len(is) > 1 {
			c.pose[0] = fmt.Sprintf("from the frame at step %d, %s", frame.Step, c.pose[0])
		}
	}
}

func poseCauses(was, is *State) (causes []string) {
	for _, old := range was.Models {
		if is.model(old.Alias) == nil {
			causes = append(causes, "model "+old.Alias+" is gone")
		}
	}
	for _, model := range is.Models {
		old := was.model(model.Alias)
		if old == nil {
			causes = append(causes, "model "+model.Alias+" is new")
			continue
		}
		for _, cause := range append(boneCauses(old.Bones, model.Bones), morphCauses(old.Morphs, model.Morphs)...) {
			if len(is.Models) > 1 {
				cause = model.Alias + ": " + cause
			}
			causes = append(causes, cause)
		}
	}
	return causes
}

// fileCauses passes over a baseline of release 1, which names no files.
func fileCauses(was, is []File) []string {
	if len(was) == 0 {
		return nil
	}
	old := map[string]string{}
	for _, file := range was {
		old[file.Name] = file.Digest
	}
	var changed, added, removed []string
	for _, file := range is {
		if digest, known := old[file.Name]; !known {
			added = append(added, file.Name)
		} else if digest != file.Digest {
			changed = append(changed, file.Name)
		}
		delete(old, file.Name)
	}
	removed = slices.Sorted(maps.Keys(old))
	return slices.Concat(tellFiles(changed, "changed"), tellFiles(added, "newly used"), tellFiles(removed, "no longer used"))
}

func tellFiles(names []string, what string) []string {
	const most = 3
	switch {
	case len(names) == 0:
		return nil
	case len(names) > most:
		return []string{fmt.Sprintf("%s and %s %s", strings.Join(names[:most-1], ", "), Count(len(names)-most+1, "more file"), what)}
	}
	return []string{strings.Join(names, ", ") + " " + what}
}

// Explain says in phrases why a picture that failed looks different. The topic is the likeliest
// cause, in words that all shots with that cause share.
func (c Changes) Explain(alphaOnly bool) (phrases []string, topic string) {
	if c.was == nil || c.is == nil {
		if topic = "the baseline is a plain PNG, with no pose to compare"; alphaOnly {
			topic = "only alpha differs"
		}
		return []string{topic}, topic
	}
	edits := slices.Concat(c.files, c.values, c.fine, c.cues)
	switch phrases, topic = slices.Clone(c.pose), "the pose changed"; {
	case len(c.pose) > 0:
	case alphaOnly:
		phrases, topic = []string{"pose identical, only alpha differs"}, "only alpha differs"
	case len(edits) > 0:
		phrases = []string{"pose identical"}
	default:
		phrases, topic = []string{"pose identical, shading differs"}, "shading differs"
	}
	phrases = append(phrases, edits...)
	if c.was.Kazami != c.is.Kazami {
		if c.was.Kazami == "" {
			phrases = append(phrases, fmt.Sprintf("this Kazami (%s) is newer than the one that made the baseline", c.is.Kazami))
		} else {
			phrases = append(phrases, fmt.Sprintf("the baseline came from another Kazami (%s, now %s)", c.was.Kazami, c.is.Kazami))
		}
		topic = "another Kazami"
	}
	if c.was.Samples != c.is.Samples {
		phrases = append(phrases, fmt.Sprintf("anti-aliasing samples %d → %d", c.was.Samples, c.is.Samples))
	}
	if c.was.Renderer != c.is.Renderer {
		phrases = append(phrases, fmt.Sprintf("the baseline came from another renderer (%s, now %s)", c.was.Renderer, c.is.Renderer))
		if len(c.pose) == 0 {
			topic = "another renderer"
		}
	}
	if len(c.files) > 0 {
		topic = c.files[0]
	} else if len(edits) > 0 {
		topic, _, _ = strings.Cut(edits[0], " (") // without its owners
	}
	return phrases, topic
}

// change is a phrase about one of many things, of which only the largest is told.
type change struct {
	size   float64
	phrase string
}

func largest(changes []change, noun string) []string {
	if len(changes) == 0 {
		return nil
	}
	phrase := slices.MaxFunc(changes, func(a, b change) int { return cmp.Compare(a.size, b.size) }).phrase
	if len(changes) > 1 {
		phrase += fmt.Sprintf(" (and %s)", Count(len(changes)-1, "more "+noun))
	}
	return []string{phrase}
}

// Count returns a number with its noun, such as "2 bones".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

func morphCauses(was, is map[string]float64) []string {
	var names []string
	for _, weights := range []map[string]float64{was, is} {
		for name := range weights {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	var changes []change
	for _, name := range slices.Compact(names) {
		if size := math.Abs(is[name] - was[name]); size >= leastMorph {
			changes = append(changes, change{size, fmt.Sprintf("morph %s %.3g → %.3g", name, was[name], is[name])})
		}
	}
	return largest(changes, "morph")
}

// valueCauses tells each change once. It names the owners only where others have the value and did not change alike.
func valueCauses(was, is []Value) []string {
	type identity struct{ owner, name string }
	old, present, holders := map[identity]Value{}, map[identity]bool{}, map[string]int{}
	for _, value := range was {
		old[identity{value.Owner, value.Name}] = value
	}
	var phrases []string
	owners, names := map[string][]string{}, map[string]string{}
	tell := func(value Value, what string) {
		phrase := value.Name + " " + what
		if owners[phrase] == nil {
			phrases = append(phrases, phrase)
		}
		owners[phrase], names[phrase] = append(owners[phrase], value.Owner), value.Name
	}
	for _, value := range is {
		id := identity{value.Owner, value.Name}
		present[id] = true
		holders[value.Name]++
		switch before, existed := old[id]; {
		case !existed && value.Optional:
			tell(value, "is new")
		case !existed || before.Text == value.Text:
		case value.Digest:
			tell(value, "changed")
		default:
			tell(value, before.Text+" → "+value.Text)
		}
	}
	for _, value := range was {
		if value.Optional && !present[identity{value.Owner, value.Name}] {
			tell(value, "is gone")
		}
	}
	for i, phrase := range phrases {
		const mostOwners = 3
		if named := owners[phrase]; len(named) < holders[names[phrase]] {
			if len(named) > mostOwners {
				named = append(named[:mostOwners], "…")
			}
			phrases[i] += " (" + strings.Join(named, ", ") + ")"
		}
	}
	return phrases
}
