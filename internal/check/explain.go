package check

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// Below these, a bone or a morph counts as where it was.
const (
	leastMove  = 0.01  // cm
	leastTurn  = 0.05  // degrees
	leastMorph = 0.001 // of its full weight
)

// causes lists how the state of a picture differs from its baseline's, the most telling first.
type causes struct {
	pose     []string
	other    []string
	evidence evidence
}

func findCauses(was, is *State) causes {
	var c causes
	if was == nil || is == nil {
		return c
	}
	for _, old := range was.Models {
		if is.model(old.Alias) == nil {
			c.pose = append(c.pose, "model "+old.Alias+" is gone")
		}
	}
	for _, model := range is.Models {
		old := was.model(model.Alias)
		if old == nil {
			c.pose = append(c.pose, "model "+model.Alias+" is new")
			continue
		}
		for _, cause := range append(boneCauses(old.Bones, model.Bones), morphCauses(old.Morphs, model.Morphs)...) {
			if len(is.Models) > 1 {
				cause = model.Alias + ": " + cause
			}
			c.pose = append(c.pose, cause)
		}
	}
	c.other = valueCauses(was.Values, is.Values)
	switch sampledAlike := was.Renderer == is.Renderer && was.Samples == is.Samples; {
	case sampledAlike && len(c.pose) > 0:
		c.evidence = edgesMoved
	case !sampledAlike && len(c.pose)+len(c.other) == 0:
		c.evidence = edgesInPlace
	}
	return c
}

// explain says in phrases why a picture that failed looks different.
func (c causes) explain(was, is *State, alphaOnly bool) []string {
	if was == nil || is == nil {
		if alphaOnly {
			return []string{"only alpha differs"}
		}
		return []string{"the baseline is a plain PNG, with no pose to compare"}
	}
	phrases := slices.Clone(c.pose)
	switch {
	case len(c.pose) > 0:
	case alphaOnly:
		phrases = []string{"pose identical, only alpha differs"}
	case len(c.other) > 0:
		phrases = []string{"pose identical"}
	default:
		phrases = []string{"pose identical, shading differs"}
	}
	phrases = append(phrases, c.other...)
	if was.Samples != is.Samples {
		phrases = append(phrases, fmt.Sprintf("anti-aliasing samples %d → %d", was.Samples, is.Samples))
	}
	if was.Renderer != is.Renderer {
		phrases = append(phrases, fmt.Sprintf("the baseline came from another renderer (%s, now %s)", was.Renderer, is.Renderer))
	}
	return phrases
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
		phrase += fmt.Sprintf(" (and %s)", count(len(changes)-1, "more "+noun))
	}
	return []string{phrase}
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

func boneCauses(was, is []Bone) []string {
	unmatched := map[string][]int{} // a model may repeat a name
	for i, bone := range was {
		unmatched[bone.Name] = append(unmatched[bone.Name], i)
	}
	var moved, turned, added, removed []change
	for _, bone := range is {
		if len(unmatched[bone.Name]) == 0 {
			added = append(added, change{phrase: "bone " + bone.Name + " is new"})
			continue
		}
		old := was[unmatched[bone.Name][0]]
		unmatched[bone.Name] = unmatched[bone.Name][1:]
		if distance := length(old.Position[:], bone.Position[:], -1); distance >= leastMove {
			moved = append(moved, change{distance, fmt.Sprintf("%s moved %s cm", bone.Name, rounded(distance))})
		} else if angle := degreesBetween(old.Rotation, bone.Rotation); angle >= leastTurn {
			turned = append(turned, change{angle, fmt.Sprintf("%s turned %s°", bone.Name, rounded(angle))})
		}
	}
	for i, bone := range was {
		if slices.Contains(unmatched[bone.Name], i) {
			removed = append(removed, change{phrase: "bone " + bone.Name + " is gone"})
		}
	}
	if len(moved) > 0 { // whatever moves a bone turns its parent, which is no news
		turned = nil
	}
	return slices.Concat(largest(moved, "bone"), largest(turned, "bone"), largest(added, "bone"), largest(removed, "bone"))
}

// length returns |a + sign*b|.
func length(a, b []float64, sign float64) float64 {
	sum := 0.0
	for i := range a {
		sum = math.Hypot(sum, a[i]+sign*b[i])
	}
	return sum
}

// degreesBetween works from the chord, because the arc cosine of rounded quaternions is mostly noise near zero.
func degreesBetween(a, b [4]float64) float64 {
	chord := min(length(a[:], b[:], -1), length(a[:], b[:], 1))
	return 4 * math.Asin(min(1, chord/2)) * 180 / math.Pi
}

func rounded(size float64) string {
	if size < 0.95 {
		return fmt.Sprintf("%.2f", size)
	}
	return fmt.Sprintf("%.1f", size)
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
