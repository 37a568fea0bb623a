//go:build !headless

package modelpanel

import (
	"math"
	"path"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/ui/internal/gizmo"
	"github.com/kazami/kazami/ui/internal/kit/kittest"
)

func TestAddPlaceAttachAndRemove(t *testing.T) {
	b := kittest.Open(t, &Panel{}, kittest.Tower(t, 3))
	b.Choice = kittest.Mascot
	b.Click("Add a model…")
	kittest.Equal(b, "the selection", b.Context.Model().Alias(), "mascot")
	b.Enter("##position Z", "4")
	b.Enter("##rotation Y", "135")
	b.Enter("##rotation X", "10")
	b.Step(1)
	kittest.Equal(b, "the place", param.VectorOf(b.Context.Model().Placement().Pos), param.Vector{10, 0, 4})
	kittest.Equal(b, "the saved rotation", *kittest.Saved(b).Model("mascot").Rotation, param.Vector{10, 135, 0})

	b.Click("tower")
	b.Click("Rides on")
	b.Click("mascot", 1)
	kittest.Pick(b, "Bone", "頭")
	rider, parent := b.Context.Scene().Model("tower"), b.Context.Scene().Model("mascot")
	kittest.Equal(b, "the rider's place", rider.Placement().Pos, parent.World(parent.Rig().Skeleton.Find("頭")).Pos)

	b.Click("Remove the model")
	kittest.Equal(b, "the number of models", len(b.Context.Scene().Models()), 0)
	b.Context.Session.Undo()
	b.Frames(1)
	kittest.Equal(b, "the number after undo", len(b.Context.Scene().Models()), 2)
}

func TestAScriptsModelIsPlacedAndRemoved(t *testing.T) {
	b := kittest.Open(t, &Panel{}, kittest.Write(t, "a.fst", []byte("0 1 <eps> MODEL_ADD|hero|"+kittest.Mascot+"\n")))
	b.Enter("##position X", "3")
	kittest.Equal(b, "the saved position", *kittest.Saved(b).Model("hero").Position, param.Vector{3, 0, 0})
	b.Click("Remove the model")
	b.Step(40)
	kittest.Equal(b, "the number of models", len(b.Context.Scene().Models()), 0)
}

func TestWarningsAndMaterials(t *testing.T) {
	file := kittest.Tower(t, 3)
	b := kittest.Open(t, &Panel{}, file)
	kittest.MustShow(b, path.Dir(file)+"/gone.png", "3 vertices, 1 triangles, 3 bones")
	b.Choice = kittest.Write(t, "broken.pmx", []byte("PMX "))
	b.Click("Add a model…")
	kittest.TakeNotice(b, "broken.pmx")

	b.Click("Materials")
	b.Click("1  %s%n##a###b|c d (gone.png)")
	kittest.Equal(b, "hidden", b.Context.Scene().Model("tower").Hides(0), true)
	saved, err := b.Context.Session.Document().Encode("a.kazami.toml")
	kittest.Equal(b, "it is saved", err == nil && strings.Contains(string(saved), `hidden = ["#1"]`), true)
	b.Click("Show every material")
	kittest.Equal(b, "hidden", b.Context.Scene().Model("tower").Hides(0), false)
}

func TestTheGizmoMovesTurnsAndScales(t *testing.T) {
	panel := &Panel{}
	b := kittest.Open(t, panel, kittest.Mascot)
	b.Click("mascot")
	cross := func() gizmo.Cross {
		c, _ := gizmo.At(b.Viewport, b.Context.Model().Placement(), true)
		return c
	}
	from := cross()
	b.DragAt(from.Centre, from.Centre.Add(imgui.Vec2{X: 60}))
	b.Step(1)
	if moved := cross().Centre.Sub(from.Centre); math.Abs(float64(moved.X-60)) > 1 || b.Context.Model().Placement().Pos.Y != 0 {
		t.Errorf("it has moved by %v pixels, to %v", moved, b.Context.Model().Placement().Pos)
	}
	b.DragAt(knobAt(cross(), turnKnob), knobAt(cross(), turnKnob).Add(imgui.Vec2{X: 30}))
	b.DragAt(knobAt(cross(), scaleKnob), knobAt(cross(), scaleKnob).Add(imgui.Vec2{Y: -100}))
	saved := kittest.Saved(b).Models[0]
	kittest.Equal(b, "the rotation", *saved.Rotation, param.Vector{0, 30, 0})
	kittest.Equal(b, "the scale", *saved.Scale, 2)
	b.Context.Session.Undo()
	b.Step(1)
	kittest.Equal(b, "the scale after an undo", b.Context.Model().Scale(), 1)
}
