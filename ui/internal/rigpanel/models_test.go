//go:build !headless

package rigpanel

import (
	"math"
	"path"
	"testing"

	"github.com/kazami/kazami/scene"
)

func TestAddPlaceAttachAndRemove(t *testing.T) {
	b := open(t, &Models{}, tower(t, 3))
	b.Choice = mascot
	b.Click("Add a model…")
	equal(b, "the selection", b.Context.Model().Alias(), "mascot")
	b.Enter("Position Z", "4")
	b.Enter("Rotation Y", "135")
	b.Enter("Rotation X", "10")
	b.Step(1)
	equal(b, "the place", scene.VectorOf(b.Context.Model().Placement().Pos), scene.Vector{10, 0, 4})
	equal(b, "the saved rotation", *saved(b).Model("mascot").Rotation, scene.Vector{10, 135, 0})

	b.Click("tower")
	b.Click("Rides on")
	b.Click("mascot", 1)
	choice(b, "Bone", "頭")
	rider, parent := b.Context.Scene().Model("tower"), b.Context.Scene().Model("mascot")
	equal(b, "the rider's place", rider.Placement().Pos, parent.World(parent.Rig().Skeleton.Find("頭")).Pos)

	b.Click("Remove the model")
	equal(b, "the number of models", len(b.Context.Scene().Models()), 0)
	b.Context.Session.Undo()
	b.Frames(1)
	equal(b, "the number after undo", len(b.Context.Scene().Models()), 2)
}

func TestAScriptsModelIsPlacedAndRemoved(t *testing.T) {
	b := open(t, &Models{}, write(t, "a.fst", []byte("0 1 <eps> MODEL_ADD|hero|"+mascot+"\n")))
	b.Enter("Position X", "3")
	equal(b, "the saved position", *saved(b).Model("hero").Position, scene.Vector{3, 0, 0})
	b.Click("Remove the model")
	b.Step(40)
	equal(b, "the number of models", len(b.Context.Scene().Models()), 0)
}

func TestWarningsAndMaterials(t *testing.T) {
	file := tower(t, 3)
	b := open(t, &Models{}, file)
	shows(b, path.Dir(file)+"/gone.png", "3 vertices, 1 triangles, 3 bones")
	b.Choice = write(t, "broken.pmx", []byte("PMX "))
	b.Click("Add a model…")
	takeNotice(b, "broken.pmx")

	b.Click("Materials")
	b.Click("1  %s%n##a###b|c d (gone.png)")
	equal(b, "hidden", b.Context.View.IsHidden("tower", 0), true)
	b.Click("Show every material")
	equal(b, "hidden", b.Context.View.IsHidden("tower", 0), false)
}

func TestStageAndLight(t *testing.T) {
	b := open(t, &Models{}, mascot)
	b.Click("Stage")
	b.Click("Light and shadows")
	b.Enter("Background", "FF0000")
	b.Click("Floor grid")
	b.Enter("Light from", "90")
	b.Enter("Light height", "30")
	b.Enter("Ground shadow", "0.8")
	b.Click("Self shadow")
	b.Choice = "demo:/island_lawn.png"
	b.Click("Choose…", 1)
	frame := b.Context.Session.Frame()
	equal(b, "the background", frame.Stage.Background, [3]float32{1, 0, 0})
	equal(b, "the look", frame.Look, scene.Look{EdgeWidth: 1, ShadowDensity: 0.8, SelfShadow: true, Samples: 4})
	if toward := frame.Light.Toward; math.Abs(toward.Y-0.5)+math.Abs(toward.Z) > 1e-3 || toward.X < 0 || frame.Stage.Floor == nil || frame.Stage.Grid {
		t.Errorf("the light is toward %v; floor %v, grid %v", toward, frame.Stage.Floor != nil, frame.Stage.Grid)
	}
	b.Click("Clear")
	equal(b, "the saved floor", saved(b).Stage.Floor, "")
}
