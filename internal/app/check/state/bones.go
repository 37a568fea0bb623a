package state

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/kazami/kazami/rig"
)

// shift is how one bone differs.
type shift struct {
	distance, angle float64 // cm and degrees
}

func (s shift) moved() bool   { return s.distance >= leastMove }
func (s shift) changed() bool { return s.moved() || s.angle >= leastTurn }

func (s shift) tell(bone string) string {
	if s.moved() {
		return fmt.Sprintf("%s moved %s cm", bone, rounded(s.distance))
	}
	return fmt.Sprintf("%s turned %s°", bone, rounded(s.angle))
}

func boneCauses(was, is []Bone) []string {
	unmatched := map[string][]int{} // a model may repeat a name
	for i, bone := range was {
		unmatched[bone.Name] = append(unmatched[bone.Name], i)
	}
	shifts := make([]shift, len(is))
	var added, removed []change
	for i, bone := range is {
		if len(unmatched[bone.Name]) == 0 {
			added = append(added, change{phrase: "bone " + bone.Name + " is new"})
			continue
		}
		old := was[unmatched[bone.Name][0]]
		unmatched[bone.Name] = unmatched[bone.Name][1:]
		shifts[i] = shift{length(old.Position[:], bone.Position[:], -1), degreesBetween(old.Rotation, bone.Rotation)}
	}
	for i, bone := range was {
		if slices.Contains(unmatched[bone.Name], i) {
			removed = append(removed, change{phrase: "bone " + bone.Name + " is gone"})
		}
	}
	return slices.Concat(tellShifts(is, shifts), largest(added, "bone"), largest(removed, "bone"))
}

// branch is a bone that changed though none above it did, with the bone from there down that moved furthest.
type branch struct{ top, furthest, depth int }

// tellShifts names the highest bone that changed, since those below it only follow, and how far that carried.
func tellShifts(bones []Bone, shifts []shift) []string {
	branches, changed := findBranches(bones, shifts)
	if len(branches) == 0 {
		return nil
	}
	// Hair answers to the body, and not the body to hair.
	if posed := slices.DeleteFunc(slices.Clone(branches), func(b branch) bool { return bones[b.top].Sways }); len(posed) > 0 {
		branches = posed
	}
	byReach := func(a, b branch) int {
		return cmp.Or(cmp.Compare(shifts[a.furthest].distance, shifts[b.furthest].distance), cmp.Compare(shifts[a.top].angle, shifts[b.top].angle))
	}
	chosen := slices.MaxFunc(branches, byReach)
	if least := shifts[chosen.furthest].distance / 4; !bones[chosen.top].Sways && least > 0 {
		// An IK goal lies above the limb that it pulls, whose tip may go further.
		branches = slices.DeleteFunc(branches, func(b branch) bool { return shifts[b.furthest].distance < least })
		chosen = slices.MaxFunc(branches, func(a, b branch) int { return cmp.Or(b.depth-a.depth, byReach(a, b)) })
	}
	phrase, others := shifts[chosen.top].tell(bones[chosen.top].Name), changed-1
	if chosen.furthest != chosen.top {
		phrase, others = phrase+", and below it "+shifts[chosen.furthest].tell(bones[chosen.furthest].Name), others-1
	}
	if others > 0 {
		phrase += fmt.Sprintf(" (and %s)", Count(others, "more bone"))
	}
	return []string{phrase}
}

func findBranches(bones []Bone, shifts []shift) (branches []branch, changed int) {
	byTop := map[int]int{}
	for bone, s := range shifts {
		if !s.changed() {
			continue
		}
		top, depth := bone, 0
		for above := bones[bone].Parent; above != rig.None; above = bones[above].Parent {
			if depth++; shifts[above].changed() {
				top, depth = above, 0
			}
		}
		if _, known := byTop[top]; !known {
			byTop[top], branches = len(branches), append(branches, branch{top, top, depth})
		}
		if b := &branches[byTop[top]]; s.distance >= shifts[b.furthest].distance+leastMove {
			b.furthest = bone
		}
		changed++
	}
	return branches, changed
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
