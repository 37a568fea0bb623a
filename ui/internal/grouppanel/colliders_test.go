//go:build !headless

package grouppanel

import (
	"math"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/picture/overlay"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/kit/kittest"
)

func TestHandlesShapeAClickedCollider(t *testing.T) {
	b := openSkirt(t)
	c, hair := b.Context, "Hair.Front"
	for _, tag := range []string{"Skirt", hair} {
		for name, x := range map[string]string{"左rod": "60", "右rod": "-60"} {
			c.Edit(message.New("COLLIDER_SET", b.Group(tag).Selector(), name, "Shape=Capsule", "Radius=8", "Length=30", "OffsetLocation="+x+",90,0"))
		}
	}
	c.Session.EndEdit()
	c.View.Overlays = overlay.Physics
	c.Session.Look(engine.Camera{Target: param.Vector{0, 11, 0}, Distance: 70, FieldOfView: 27})
	b.Step(1)
	rod := func(tag, name string) sim.Collider {
		for _, collider := range b.Group(tag).Sim().Def().Colliders {
			if collider.Name == name {
				return collider
			}
		}
		return sim.Collider{}
	}
	screen := func(local rig.Vec3) imgui.Vec2 { // in the hair's copy
		at, _ := b.Viewport.Project(b.Group(hair).Model().Placement().Apply(rod(hair, "左rod").Offset.Apply(local).Scale(1.0 / rig.CentimetresPerUnit)))
		return at
	}
	near := func(what string, got, wanted imgui.Vec2) {
		t.Helper()
		if math.Hypot(float64(got.X-wanted.X), float64(got.Y-wanted.Y)) > 2 {
			t.Errorf("%s is at %v, want %v", what, got, wanted)
		}
	}
	panel := b.Panel().(*Panel)
	kittest.Want(t, "a miss", panel.Click(c, b.Viewport, screen(rig.V(12, 0, 0)), nil), false)
	kittest.Want(t, "a hit", panel.Click(c, b.Viewport, screen(rig.V(6, 0, 0)), nil), true)
	b.Frames(6)
	b.WantShown("Copy to the other side", true)
	b.Click("Mirror")

	from := screen(rig.Vec3{})
	b.DragAt(from, from.Add(imgui.Vec2{X: 30, Y: -20}))
	near("the centre", screen(rig.Vec3{}), from.Add(imgui.Vec2{X: 30, Y: -20}))
	from = screen(rig.Vec3{})
	b.DragAt(from.Add(imgui.Vec2{Y: -50}), from.Add(imgui.Vec2{X: 25, Y: -10}))
	near("the centre after the Y arrow", screen(rig.Vec3{}), from.Add(imgui.Vec2{Y: 40}))

	b.Click("Resize")
	from = screen(rig.V(8, 0, 0))
	b.DragAt(from, from.Add(imgui.Vec2{X: 20}))
	near("the side", screen(rig.V(rod(hair, "左rod").Radius, 0, 0)), from.Add(imgui.Vec2{X: 20}))

	b.Click("Turn")
	from = screen(rig.Vec3{}).Add(imgui.Vec2{X: 45, Y: -45}) // on the ring that faces the eye
	b.DragAt(from, from.Add(imgui.Vec2{X: 24, Y: 24}))
	if top := screen(rig.V(0, 15, 0)).Sub(screen(rig.Vec3{})); math.Abs(math.Atan2(float64(top.X), float64(-top.Y))-34.0/64) > 0.08 {
		t.Errorf("after a clockwise drag the top lies %v from the centre", top)
	}

	left, right := rod("Skirt", "左rod"), rod("Skirt", "右rod")
	top := right.Offset.Apply(rig.V(0, 15, 0))
	top.X = -top.X
	kittest.Want(t, "the other side", left.Radius == right.Radius && left.Offset.Apply(rig.V(0, 15, 0)).Sub(top).Len() < 1e-6, true)
	for range 4 {
		c.Session.Undo()
	}
	kittest.Want(t, "after one undo for each drag", rod(hair, "右rod").Offset.Pos == rig.V(-60, 90, 0) && rod(hair, "右rod").Radius == 8, true)
}
