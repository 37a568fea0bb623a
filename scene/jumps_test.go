package scene_test

import (
	"testing"

	"github.com/kazami/kazami/rig"
)

// whip returns how far any swaying bone moves against the head in one step, between two steps.
func whip(r *run, from, to int) (most float64) {
	head := r.hero().Rig().Skeleton.Find("頭")
	offsets := func() (list []rig.Vec3) {
		for _, bone := range r.group("*:Hair").Sim().Bones() {
			list = append(list, r.hero().World(bone).Pos.Sub(r.hero().World(head).Pos))
		}
		return list
	}
	for r.to(from); r.Now() < to; {
		before := offsets()
		r.to(r.Now() + 1)
		for i, after := range offsets() {
			most = max(most, after.Sub(before[i]).Len())
		}
	}
	return most
}

func TestAJumpDoesNotWhipTheChains(t *testing.T) {
	const reposition = "200 MOTION_ADD|*|step|" + walk + "|FULL|ONCE|ON|ON"
	for _, lines := range [][]string{
		{"200 MODEL_PLACE|*|10,0,0|0,0,0"},
		{"200 MOVE_START|*|10,0,0|GLOBAL|1000"},
		{"0 MODEL_BINDBONE|*|センター|1,0,0|0,0,0", "200 MODEL_UNBINDBONE|*|センター", reposition},
		{"0 MODEL_BINDBONE|*|センター|9,0,0|0,0,0", "200 MODEL_UNBINDBONE|*|センター", reposition},
	} {
		r := start(t, demos(), []string{mascot}, lines...)
		if got := whip(r, 199, 203); got > 0.02 || r.hero().Placement().Pos.X < 1 {
			t.Errorf("%s: the hair moves %v units in a step, on a model at %v", lines[0], got, r.hero().Placement().Pos)
		}
	}
}

func TestAGroupBelowAnotherStaysAttached(t *testing.T) {
	r := walking(t, "0 WIND_PRESET|*|Storm").to(0)
	skeleton, bones := r.hero().Rig().Skeleton, r.group("*:Skirt").Sim().Bones()
	root, parent := bones[1], bones[0]
	r.Post(parsed(t, "GROUP_ADD|*|Hem|"+skeleton.Bones()[root].Name))
	m := r.to(40).hero()
	if want := m.World(parent).Apply(skeleton.Offsets()[root]); !near(m.World(root).Pos, want) {
		t.Errorf("its root is at %v, want %v", m.World(root).Pos, want)
	}
}

func TestASlowMoveIsGentlerThanAStorm(t *testing.T) {
	sway := func(line string) (most float64) {
		still, stirred := start(t, demos(), []string{mascot}).to(100), start(t, demos(), []string{mascot}, line).to(100)
		for bone, joint := range stirred.hero().Pose().World {
			most = max(most, joint.Pos.Sub(still.hero().Pose().World[bone].Pos).Len())
		}
		return most
	}
	if move, storm := sway("0 MOVE_START|*|0,0,100|GLOBAL|5"), sway("0 WIND_PRESET|*|Storm"); move == 0 || move > storm/2 {
		t.Errorf("40 cm a second sways the chains by %v units, and Storm by %v", move, storm)
	}
}
