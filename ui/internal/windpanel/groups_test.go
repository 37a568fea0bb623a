//go:build !headless

package windpanel

import (
	"fmt"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/bodies"
)

func openSkirt(t *testing.T) bench {
	t.Helper()
	b := open(t, &groupsPanel{}, mascot)
	b.Context.Selection.Bone = bonesOf(b.group("Skirt"))()[2]
	b.Frames(3)
	want(t, "the clicked bone's group", b.Context.Selection.Group, "Skirt")
	return b
}

func (b bench) skirt() sim.GroupDef { return b.group("Skirt").Sim().Def() }

func TestSettingsAreSetAndTakenBack(t *testing.T) {
	b := openSkirt(t)
	fitted := b.skirt().Settings
	b.edit("WIND_PRESET|*|Storm", "WIND_ADD|*|ConstantForce=3")
	for setting := range sim.SettingCount {
		b.Enter("##"+setting.String(), "2")
		want(t, setting.String(), b.skirt().Settings.Get(setting), 2)
	}
	b.Enter("##Gravity", "500")
	want(t, "gravity", b.skirt().Gravity.Y, -500)
	b.Click("Take back this change")
	want(t, "one taken back", b.skirt().Settings.Stiffness == fitted.Stiffness && b.skirt().Settings.Damping == 2, true)
	b.Click("Revert all")
	want(t, "all taken back", b.skirt().Settings, fitted)
	winds := b.skirt().Winds
	want(t, "its winds stay", len(winds) == 2 && winds[0].ConstantForce == 15 && winds[1].ConstantForce == 3, true)
}

func TestRowSwitchesAGroupAndItsWind(t *testing.T) {
	b := open(t, &groupsPanel{}, mascot)
	b.Context.Selection.Group = groupsByTag(b.Context.Model())[0].Tag()
	b.Frames(3)
	b.clicks("Wind", "##simulated")
	first, second := groupsByTag(b.Context.Model())[0], groupsByTag(b.Context.Model())[1]
	want(t, "the first", !first.Enabled() && !*first.Describe().Winds[0].Enabled, true)
	want(t, "the second", second.Enabled() && *second.Describe().Winds[0].Enabled, true)
}

func TestCurveKeysAreAddedDraggedAndRemoved(t *testing.T) {
	b := openSkirt(t)
	b.clicks("DampingCurve", "DampingCurve editor")
	curve := func() sim.Curve { return b.skirt().Curves[sim.Damping] }
	want(t, "a key and two ends", len(curve()), 3)
	middle := b.Center("DampingCurve editor")
	b.DragAt(middle, middle.Add(imgui.Vec2{Y: -22}))
	want(t, "dragged", curve()[1], sim.Key{Time: 0.5, Value: 1.5})
	b.Context.Session.Undo()
	want(t, "one undo for the drag", curve()[1].Value, 1)
	b.ClickAt(middle, imgui.MouseButtonRight)
	want(t, "removed", len(curve()), 2)
	b.Click("Falling")
	want(t, "falling", curve().At(1), 0)
	b.Click("No curve")
	want(t, "cleared", len(curve()), 0)
}

func TestCollidersOfEveryShape(t *testing.T) {
	b := openSkirt(t)
	fitted := len(b.skirt().Colliders)
	first := bodies.Of(b.group("Skirt"), b.group("Skirt").Describe().Colliders)[0]
	b.clicks("Colliders", "##in use")
	want(t, "switched off", len(b.skirt().Colliders), fitted-len(first.Copies))
	b.Click("Delete it, or take back the changes to a fitted one")
	for _, shape := range shapeOptions() {
		b.clicks("##NewCollider", shape.label)
		b.Enter("##OffsetLocation Z", "4")
		added := b.skirt().Colliders[fitted]
		want(t, shape.word, added.Shape.String() == shape.word && added.Offset.Pos.Z == -4 && added.Bone != rig.None, true)
		b.Click("Delete it, or take back the changes to a fitted one")
	}
	want(t, "modified", b.Context.Session.Modified(), false)
}

func TestFloorAndSceneColliders(t *testing.T) {
	b := openSkirt(t)
	floor := *b.Context.Scene().Stage().FloorCollision
	b.clicks("Floor and scene colliders", "Chains stay above the floor", "##NewCollider", "Capsule")
	b.Enter("##Length", "33")
	want(t, "floor", *b.Context.Scene().Stage().FloorCollision, !floor)
	want(t, "length", b.Context.Scene().WorldColliders()[0].Length, 33)
	b.Click("Delete the collider")
	want(t, "deleted", len(b.Context.Scene().WorldColliders()), 0)
}

func TestLinksAndSchedule(t *testing.T) {
	b := openSkirt(t)
	bones := bonesOf(b.group("Skirt"))()
	b.clicks("Sideways links", "Use the fitted links", "From bone", bones[1], "To bone", bones[5], "Add the link", bones[1]+" - "+bones[5])
	b.Enter("##Slack", "2")
	links := b.skirt().Links
	want(t, "links", len(links) == 1 && links[0].Slack == 2, true)
	b.clicks("Steps, forces and jumps", "Suspended")
	b.Enter("##Interval", "3")
	suspended, interval := b.group("Skirt").Sim().Schedule()
	want(t, "schedule", suspended && interval == 3, true)
}

func TestLongListOfBonesUnfolds(t *testing.T) {
	b := openSkirt(t)
	roots := *b.group("Skirt").Describe().Roots
	last := roots[len(roots)-1] + " ×"
	b.Click("Bones and tips")
	b.wantShown(last, false)
	b.clicks(fmt.Sprintf("%d more…", len(roots)-4), last)
	want(t, "roots", len(b.skirt().Roots), len(roots)-1)
}

func TestOnlyReinitialisingDropsGusts(t *testing.T) {
	b := openSkirt(t)
	b.edit("GUST_START|*|g|10|5|0|0")
	b.Click("Settle")
	b.Step(2)
	want(t, "after a reset", len(b.effects()), 1)
	b.Click("Re-initialise")
	b.Step(2)
	want(t, "after re-initialising", len(b.effects()), 0)
}

func TestGroupIsMadeFromTheSelectedBone(t *testing.T) {
	b := open(t, &groupsPanel{}, mascot)
	b.Context.Selection.Bone = "左ひじ"
	b.Frames(2)
	b.wantShown("is in no group", true)
	b.Click("New group")
	b.Enter("Tag", "Limp arm")
	b.Click("Make the group")
	want(t, "root", bonesOf(b.group("Limp_arm"))()[0], "左ひじ")
	want(t, "selected", b.Context.Selection.Group, "Limp_arm")
	b.Click("Delete group")
	want(t, "modified", b.Context.Session.Modified(), false)
}

func TestSettingsSurviveTheClipboard(t *testing.T) {
	b := openSkirt(t)
	copied := b.skirt().Settings
	b.clicks("Unreal text", "Copy")
	b.Context.Selection.Group = b.group("Hair").Tag()
	b.Frames(2)
	b.Click("Paste")
	want(t, "pasted", b.group("Hair").Sim().Def().Settings, copied)
}
