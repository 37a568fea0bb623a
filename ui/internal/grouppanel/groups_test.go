//go:build !headless

package grouppanel

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/bodies"
	"github.com/kazami/kazami/ui/internal/form"
	"github.com/kazami/kazami/ui/internal/kit"
	"github.com/kazami/kazami/ui/internal/kit/kittest"
)

func openSkirt(t *testing.T) *kittest.Bench {
	t.Helper()
	b := kittest.New(t, kittest.Cache, &Panel{}, kittest.Mascot)
	b.Context.Selection.Bone = kit.BonesOf(b.Group("Skirt"))()[2]
	b.Frames(3)
	kittest.Want(t, "the clicked bone's group", b.Context.Selection.Group, "Skirt")
	return b
}

func skirt(b *kittest.Bench) sim.GroupDef { return b.Group("Skirt").Sim().Def() }

func TestSettingsAreSetAndTakenBack(t *testing.T) {
	b := openSkirt(t)
	fitted := skirt(b).Settings
	b.Perform("WIND_PRESET|*:Skirt|Storm", "WIND_ADD|*|ConstantForce=3")
	for setting := range sim.SettingCount {
		b.Enter("##"+setting.String(), "2")
		kittest.Want(t, setting.String(), skirt(b).Settings.Get(setting), 2)
	}
	b.Enter("##Gravity", "500")
	kittest.Want(t, "gravity", skirt(b).Gravity.Y, -500)
	b.Click("Take back this change")
	kittest.Want(t, "one taken back", skirt(b).Settings.Stiffness == fitted.Stiffness && skirt(b).Settings.Damping == 2, true)
	b.Click("Revert all")
	kittest.Want(t, "all taken back", skirt(b).Settings, fitted)
	winds := skirt(b).Winds
	kittest.Want(t, "its winds stay", len(winds) == 2 && winds[0].ConstantForce == 15 && winds[1].ConstantForce == 3, true)
}

func TestRowSwitchesAGroupAndItsWind(t *testing.T) {
	b := kittest.New(t, kittest.Cache, &Panel{}, kittest.Mascot)
	b.Context.Selection.Group = kit.GroupsByTag(b.Context.Model())[0].Tag()
	b.Frames(3)
	b.Enter("##WindAmount", "30")
	b.Click("##simulated")
	first, second := kit.GroupsByTag(b.Context.Model())[0], kit.GroupsByTag(b.Context.Model())[1]
	kittest.Want(t, "the first", !first.Enabled() && first.WindAmount() == 0.3, true)
	kittest.Want(t, "the second", second.Enabled() && second.WindAmount() == 1, true)
}

func TestCurveKeysAreAddedDraggedAndRemoved(t *testing.T) {
	b := openSkirt(t)
	b.Clicks("DampingCurve", "DampingCurve editor")
	curve := func() sim.Curve { return skirt(b).Curves[sim.Damping] }
	kittest.Want(t, "a key and two ends", len(curve()), 3)
	middle := b.Center("DampingCurve editor")
	b.DragAt(middle, middle.Add(imgui.Vec2{Y: -22}))
	kittest.Want(t, "dragged", curve()[1], sim.Key{Time: 0.5, Value: 1.5})
	b.Context.Session.Undo()
	kittest.Want(t, "one undo for the drag", curve()[1].Value, 1)
	b.ClickAt(middle, imgui.MouseButtonRight)
	kittest.Want(t, "removed", len(curve()), 2)
	b.Click("Falling")
	kittest.Want(t, "falling", curve().At(1), 0)
	b.Click("No curve")
	kittest.Want(t, "cleared", len(curve()), 0)
}

func TestCollidersOfEveryShape(t *testing.T) {
	b := openSkirt(t)
	fitted := len(skirt(b).Colliders)
	first := bodies.Of(b.Group("Skirt"), b.Group("Skirt").Describe().Colliders)[0]
	b.Clicks("Colliders", "##in use")
	kittest.Want(t, "switched off", len(skirt(b).Colliders), fitted-len(first.Copies))
	b.Click("Delete it, or take back the changes to a fitted one")
	for _, shape := range form.Options(param.SchemaOf[param.Collider]().Field("Shape")) {
		b.Clicks("Add a collider", shape.Label)
		b.Enter("##OffsetLocation Z", "4")
		added := skirt(b).Colliders[fitted]
		kittest.Want(t, shape.Word, added.Shape.String() == shape.Word && added.Offset.Pos.Z == -4 && added.Bone != rig.None, true)
		b.Click("Delete it, or take back the changes to a fitted one")
	}
	kittest.Want(t, "modified", b.Context.Session.Modified(), false)
}

func TestFloorAndSceneColliders(t *testing.T) {
	b := openSkirt(t)
	floor := *b.Context.Scene().Stage().FloorCollision
	b.Clicks("Floor and scene colliders", "Hair and cloth stay above the floor", "Add a collider", "Capsule")
	b.Enter("##Length", "33")
	kittest.Want(t, "floor", *b.Context.Scene().Stage().FloorCollision, !floor)
	kittest.Want(t, "length", b.Context.Scene().WorldColliders()[0].Length, 33)
	b.Click("Delete the collider")
	kittest.Want(t, "deleted", len(b.Context.Scene().WorldColliders()), 0)
}

func TestLinksAndSchedule(t *testing.T) {
	b := openSkirt(t)
	bones := kit.BonesOf(b.Group("Skirt"))()
	b.Clicks("Sideways links", "Use the fitted links", "From bone", bones[1], "To bone", bones[5], "Add the link", bones[1]+" - "+bones[5])
	b.Enter("##Slack", "2")
	links := skirt(b).Links
	kittest.Want(t, "links", len(links) == 1 && links[0].Slack == 2, true)
	b.Clicks("Steps, forces and jumps", "Suspended")
	b.Enter("##Interval", "3")
	suspended, interval := b.Group("Skirt").Sim().Schedule()
	kittest.Want(t, "schedule", suspended && interval == 3, true)
}

func TestLongListOfBonesUnfolds(t *testing.T) {
	b := openSkirt(t)
	roots := *b.Group("Skirt").Describe().Roots
	last := roots[len(roots)-1] + " ×"
	b.Click("Bones and tips")
	b.WantShown(last, false)
	b.Clicks(fmt.Sprintf("%d more…", len(roots)-4), last)
	kittest.Want(t, "roots", len(skirt(b).Roots), len(roots)-1)
}

func TestOnlyReinitialisingDropsGusts(t *testing.T) {
	b := openSkirt(t)
	b.Perform("GUST_START|*|g|10|5|0|0")
	b.Click("Settle")
	b.Step(2)
	kittest.Want(t, "after a reset", len(b.Effects("Skirt")), 1)
	b.Click("Re-initialise")
	b.Step(2)
	kittest.Want(t, "after re-initialising", len(b.Effects("Skirt")), 0)
}

func TestGroupIsMadeFromTheSelectedBone(t *testing.T) {
	b := kittest.New(t, kittest.Cache, &Panel{}, kittest.Mascot)
	b.Context.Selection.Bone = "左ひじ"
	b.Frames(2)
	b.WantShown("is in no group", true)
	b.Click("New group")
	b.Enter("Tag", "Limp arm")
	b.Click("Make the body swing anyway")
	kittest.Want(t, "root", kit.BonesOf(b.Group("Limp_arm"))()[0], "左ひじ")
	kittest.Want(t, "selected", b.Context.Selection.Group, "Limp_arm")
	b.Click("Delete group")
	kittest.Want(t, "modified", b.Context.Session.Modified(), false)
}

func TestSettingsSurviveTheClipboard(t *testing.T) {
	b := openSkirt(t)
	copied := skirt(b).Settings
	b.Clicks("Unreal text", "Copy")
	b.Context.Selection.Group = b.Group("Hair").Tag()
	b.Frames(2)
	b.Click("Paste")
	kittest.Want(t, "pasted", b.Group("Hair").Sim().Def().Settings, copied)
}

func TestEmptySceneSaysWhatToDo(t *testing.T) {
	kittest.New(t, kittest.Cache, &Panel{}).WantShown("Open a model", true)
}

// sections are in the order from the bottom up, so that unfolding one does not move the next.
var sections = []string{"Unreal text", "Steps, forces and jumps", "Sideways links", "Bones and tips", "Colliders"}

func TestLookingChangesNothingAndFitsTheColumn(t *testing.T) {
	kittest.New(t, kittest.Cache, &Panel{}, "demo:wind").FitsTheColumn(append([]string{"New group", "Floor and scene colliders", "StiffnessCurve"}, sections...)...)
}

func TestEachSolverShowsTheRowsThatItReads(t *testing.T) {
	b := openSkirt(t)
	b.Clicks(sections...)
	for _, solver := range []string{"Natural", "Kawaii"} {
		b.Perform("GROUP_SET|*|BoneSubdivisionCount=1|BoneConstraintSubdivisionCount=1|Solver=" + solver)
		if solver == "Kawaii" {
			b.Click("Legs through a skirt")
		}
		for _, row := range param.SchemaOf[param.Group]().Fields {
			shown := slices.Contains(b.Labels(), row.Label) || slices.ContainsFunc(b.Labels(), func(label string) bool {
				return label == "##"+row.Key || label == "##"+row.Key+" X"
			})
			if row.Label != "" && shown != row.ReadBy(solver) {
				t.Errorf("under %s, %s is shown: %v", solver, row.Key, shown)
			}
		}
	}
}

// The solvers themselves say whether the schema is right about what they ignore.
func TestASolverIgnoresTheOthersRows(t *testing.T) {
	swing := func(edit string) []rig.Transform {
		doc, err := engine.Open(kittest.Cache, kittest.Mascot, kittest.Walk)
		if err != nil {
			t.Fatal(err)
		}
		var cues []message.Cue
		for _, text := range []string{"WIND_PRESET|*|Storm", edit} {
			m, _ := message.Parse(text)
			cues = append(cues, message.Cue{Message: m})
		}
		live, err := engine.New(kittest.Cache, doc, engine.Options{Cues: cues, NoTextures: true})
		for step := 0; step < 20 && err == nil; step++ {
			err = live.Step()
		}
		if err != nil {
			t.Fatal(err)
		}
		return live.Models()[0].Pose().World
	}
	for _, solver := range []string{"Natural", "Kawaii"} {
		plain := "GROUP_SET|*|Solver=" + solver
		edit := plain
		for _, row := range param.SchemaOf[param.Group]().Fields {
			if !row.ReadBy(solver) && row.InMessages {
				edit += "|" + row.Key + "=" + map[reflect.Kind]string{reflect.Bool: "false", reflect.Int: "3", reflect.Float64: "0.9"}[row.Type.Kind()]
			}
		}
		if edit == plain || !slices.Equal(swing(edit), swing(plain)) {
			t.Errorf("%s changes the motion, or nothing is marked as the other solver's", edit)
		}
	}
}
