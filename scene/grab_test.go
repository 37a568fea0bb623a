package scene_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/sim"
)

func TestGrabPullsATipUntilItIsReleased(t *testing.T) {
	for _, solver := range []string{"Kawaii", "Natural"} {
		standing := func(lines ...string) *run {
			return start(t, texts{}.cache(), []string{"demo:/mascot.pmd"}, append(lines, "0 GROUP_SET|*|Solver="+solver, "0 MODEL_PLACE|mascot|5,0,3|0,40,0")...)
		}
		tip := func(r *run) (bone string, at rig.Vec3) {
			particles := r.group("*:Hair.Side.Long").Sim().AppendParticles(nil)
			last := slices.MinFunc(particles, func(a, b sim.Particle) int {
				return int(a.Position.Y-a.Position.X/10) - int(b.Position.Y-b.Position.X/10)
			})
			return r.hero().Rig().Skeleton.Bones()[particles[last.Parent].Bone].Name, last.Position
		}
		r := standing().to(120)
		bone, rest := tip(r)
		index := slices.IndexFunc(r.group("*:Hair.Side.Long").Sim().AppendParticles(nil), func(p sim.Particle) bool { return p.Position == rest })
		place := func(r *run) rig.Vec3 {
			return r.hero().Placement().Apply(r.group("*:Hair.Side.Long").Sim().AppendParticles(nil)[index].Position.Scale(1.0 / rig.CentimetresPerUnit))
		}
		hanging := place(r)
		hand := hanging.Add(r.hero().Placement().Rot.Rotate(rig.V(2, 2, 0)))
		r = standing(fmt.Sprintf("120 GRAB|mascot|%s|%s", bone, param.VectorOf(hand)), "240 GRAB_RELEASE|mascot")
		if miss := place(r.to(239)).Sub(hand).Len(); miss > 0.4 {
			t.Errorf("%s: the tip is %.2f units from the hand", solver, miss)
		}
		if away := place(r.to(600)).Sub(hanging).Len(); away > 0.4 {
			t.Errorf("%s: the tip stays %.2f units from where it hung", solver, away)
		}
	}
	s := walking(t).to(0)
	s.Post(scene.NewMessage("GRAB", s.hero().Alias(), "頭", "0,0,0"))
	wantError(t, s.Step(), "does not sway")
}
