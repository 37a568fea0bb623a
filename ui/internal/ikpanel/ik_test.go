//go:build !headless

package ikpanel

import (
	"fmt"
	"math"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/ik"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/ui/internal/gizmo"
	"github.com/kazami/kazami/ui/internal/kit/kittest"
)

const mainArm, subArm = "Main Arm End", "Sub Arm End"

func TestBreakAndFixTheOrder(t *testing.T) {
	b := kittest.Open(t, &Panel{}, "demo:ik-depth")
	b.Step(30)
	kittest.MustShow(b, "1  "+mainArm, "2  "+subArm, "The order is right.")
	b.Click("Solve earlier", 1)
	b.Click("Solve earlier", 1)
	b.Step(1)
	kittest.MustShow(b, "1  "+subArm, "“Sub Arm End” is solved before “Main Arm End”, which then moves its goal.", "Sub Arm End: depth -1 → 1")
	if gap := kittest.StatusOf(b, subArm).Distance; gap < 0.3 {
		t.Errorf("in the wrong order the gap is %v", gap)
	}
	b.Click("Fix order")
	b.Step(1)
	kittest.MustShow(b, "2  "+subArm, "The order is right.")
	if gap := kittest.StatusOf(b, subArm).Distance; gap > 0.02 {
		t.Errorf("after the fix the gap is %v", gap)
	}
}

func TestRowsStandStillUnderTheMouse(t *testing.T) {
	b := kittest.Open(t, &Panel{}, "demo:ik-depth")
	b.Enter("##depth", "-25", 1)
	kittest.Equal(b, "the typed depth", kittest.StatusOf(b, subArm).Controller.Depth, -25)
	b.Click("Solve later", 1)
	kittest.Equal(b, "the depth after a click in the same row", kittest.StatusOf(b, subArm).Controller.Depth, -24)
	b.Move(b.Viewport.Min.Add(b.Viewport.Max).Div(2))
	b.Frames(2)
	b.Drag("##depth", -4, 1)
	kittest.Equal(b, "the depth that was not dragged", kittest.StatusOf(b, subArm).Controller.Depth, -24)
	if depth := kittest.StatusOf(b, mainArm).Controller.Depth; depth >= 0 {
		t.Errorf("the dragged depth is %d", depth)
	}
}

func TestACycleIsNotOfferedAFix(t *testing.T) {
	b := kittest.Open(t, &Panel{}, "demo:ik-depth")
	b.Click("1  " + mainArm)
	kittest.Pick(b, "Goal", "Sub Arm 2")
	kittest.MustShow(b, "Cycle: Main Arm End, Sub Arm End move each other")
	kittest.MustLack(b, "Fix order")
}

func TestSwitchesSayWhoSwitched(t *testing.T) {
	b := kittest.Open(t, &Panel{}, kittest.Mascot)
	name := b.Context.Model().Solver().Statuses(b.Context.Model().Pose())[0].Controller.Name
	b.Click("##enabled")
	b.Enter("##weight", "0", 1)
	b.Step(1)
	kittest.MustShow(b, "switched off", "weight is 0")
	b.Click("1  " + name)
	kittest.MustLack(b, "Delete controller")
	b.Click("Revert to the model's settings")
	kittest.Equal(b, "enabled", kittest.StatusOf(b, name).Controller.Enabled, true)

	kittest.Post(b, "MOTION_ADD", "*", "kneel", kittest.ClipFile(t, name, "x"), "FULL", "LOOP")
	kittest.MustShow(b, "off by motion kneel")
}

func TestCreateEditAndDelete(t *testing.T) {
	b := kittest.Open(t, &Panel{}, kittest.Tower(t, 5))
	tip := "4" + kittest.Awkward
	b.Click("New controller")
	kittest.Pick(b, "Tip", tip)
	b.Click("Create")
	def := kittest.StatusOf(b, tip).Controller
	kittest.Equal(b, "the head", def.Head, "2"+kittest.Awkward)
	kittest.Equal(b, "the goal", def.GoalOffset, rig.V(0, 4, 0))

	b.Click("Solver")
	kittest.Pick(b, "##method", "CCD")
	b.Enter("##iterations", "1000")
	kittest.Pick(b, "##weight_morph", "3"+kittest.Awkward)
	b.Click("Solve after physics")
	b.Enter("Goal point Z", "1.5")
	b.Click("Limits and bend")
	b.Click("Limit its angles")
	b.Enter("Lower limit X", "120")
	b.Enter("Preferred bend Z", "15")
	table := kittest.Saved(b).Models[0].IK[0]
	kittest.Equal(b, "the method", *table.Method, "CCD")
	kittest.Equal(b, "the iterations", *table.Iterations, ik.MaxIterations)
	kittest.Equal(b, "the morph", *table.WeightMorph, "3"+kittest.Awkward)
	kittest.Equal(b, "after physics", *table.AfterPhysics, true)
	kittest.Equal(b, "the offset", *table.Offset, param.Vector{0, 4, 1.5})
	kittest.Equal(b, "the limited bone", table.Limits[0].Bone, "3"+kittest.Awkward)
	kittest.Equal(b, "the lower limit", *table.Limits[0].Min, param.Vector{120, -90, -90})
	kittest.Equal(b, "the upper limit", *table.Limits[0].Max, param.Vector{120, 90, 90})
	kittest.Equal(b, "the bend", *table.Limits[0].Bend, param.Vector{0, 0, 15})

	b.Click("LookAt")
	b.Enter("##aim Y", "1")
	kittest.Pick(b, "Chain head", tip)
	def = kittest.StatusOf(b, tip).Controller
	kittest.Equal(b, "the aim", def.Aim, rig.V(0, 1, 0))
	kittest.Equal(b, "the number of limits once their bone is out of the chain", len(def.Joints), 0)
	b.Click("Position")
	kittest.Equal(b, "the head of a Position chain", kittest.StatusOf(b, tip).Controller.Head, "3"+kittest.Awkward)

	b.Click("Delete controller")
	kittest.MustShow(b, "This model has no IK controller.")
}

func TestANewControllerScrollsIntoView(t *testing.T) {
	b := kittest.Open(t, &Panel{}, kittest.Tower(t, 20))
	for bone := 2; bone < 20; bone++ {
		b.Click("New controller")
		b.Context.Selection.Bone = fmt.Sprint(bone, kittest.Awkward) // as a click in the viewport does
		b.Frames(2)
		b.Click("Create")
	}
	kittest.MustShow(b, "18  19"+kittest.Awkward)
	kittest.MustLack(b, "5  6"+kittest.Awkward)
}

func goalOnScreen(b *kittest.Bench) imgui.Vec2 {
	at, _ := b.Viewport.Project(b.Context.Model().Placement().Apply(kittest.StatusOf(b, mainArm).Goal))
	return at
}

// turnedRobot is paused, and stands so that its own axes are not the world's.
func turnedRobot(t *testing.T) *kittest.Bench {
	b := kittest.Open(t, &Panel{}, "demo:ik-depth")
	b.Context.Session.SetPaused(true)
	b.Context.Edit(message.New("MODEL_PLACE", "*", "1,0,0", "0,35,0"))
	b.Frames(2)
	return b
}

func TestDragAGoalAcrossTheView(t *testing.T) {
	b := turnedRobot(t)
	from, tip := goalOnScreen(b), kittest.StatusOf(b, mainArm).Tip
	b.ClickAt(from, imgui.MouseButtonLeft)
	kittest.Equal(b, "the selection", b.Context.Selection.Controller, mainArm)
	kittest.Equal(b, "the offset after a click", kittest.StatusOf(b, mainArm).Controller.GoalOffset, rig.Vec3{})

	to := from.Add(imgui.Vec2{X: -40, Y: 30})
	b.DragAt(from, to)
	if at := goalOnScreen(b); gizmo.Length(at.Sub(to)) > 1.5 || kittest.StatusOf(b, mainArm).Tip == tip {
		t.Errorf("the goal is at %v, want %v, and the tip has to follow", at, to)
	}
	b.Context.Session.Undo()
	kittest.Equal(b, "the offset after one undo", kittest.StatusOf(b, mainArm).Controller.GoalOffset, rig.Vec3{})
	b.Context.Session.Redo()
	b.Frames(1)
	b.Click("Reset the goal")
	kittest.Equal(b, "the offset after a reset", kittest.StatusOf(b, mainArm).Controller.GoalOffset, rig.Vec3{})
}

func TestDragAGoalAlongEachAxis(t *testing.T) {
	b := turnedRobot(t)
	b.Click("1  " + mainArm)
	for axis := range 3 {
		g := gizmosOf(b.Context, b.Viewport, b.Context.Model())[0]
		grip := g.Centre.Add(g.Arrows[axis].Mul(0.8))
		b.DragAt(grip, grip.Add(g.Arrows[axis]))
		got, want := param.VectorOf(kittest.StatusOf(b, mainArm).Controller.GoalOffset), param.Vector{}
		if want[axis] = got[axis]; got != want || math.Abs(got[axis]/g.Size-1) > 0.05 {
			t.Errorf("axis %d: the offset is %v, want %v along it", axis, got, g.Size)
		}
		b.Click("Reset the goal")
	}
}

func TestAGoalStaysUnderTheMouseWhilePlaying(t *testing.T) {
	b := turnedRobot(t)
	to := goalOnScreen(b).Add(imgui.Vec2{X: 20})
	b.Move(goalOnScreen(b))
	b.Button(imgui.MouseButtonLeft, true)
	b.Move(to)
	if b.Step(40); gizmo.Length(goalOnScreen(b).Sub(to)) > 1.5 {
		t.Errorf("the goal is at %v, want %v", goalOnScreen(b), to)
	}
	b.Press(imgui.KeyEscape)
	b.Move(to.Add(imgui.Vec2{X: 20}))
	b.Button(imgui.MouseButtonLeft, false)
	kittest.Equal(b, "the offset after Escape", kittest.StatusOf(b, mainArm).Controller.GoalOffset, rig.Vec3{})
}

func TestAHeadFoundInEnglishLooksAtTheCameraWithinLimits(t *testing.T) {
	b := kittest.Open(t, &Panel{}, kittest.Mascot)
	b.Click("New controller")
	b.Click("LookAt")
	b.Click("Tip")
	b.Type("wrist")
	kittest.MustShow(b, "左手首")
	b.Enter("##search", "head")
	b.Click("Create")
	kittest.Pick(b, "Goal is on", "The camera")
	for orbit, want := range map[string]float64{"30": 30, "90": 55, "180": 0} {
		kittest.Post(b, "CAMERA", "0,15,0", "0,"+orbit+",0", "1000", "30", "0")
		bones := kittest.StatusOf(b, "頭").Bones
		facing := b.Context.Model().World(bones[len(bones)-1]).Rot.Rotate(rig.V(0, 0, -1))
		if turn := math.Abs(math.Atan2(facing.X, -facing.Z)) * 180 / math.Pi; math.Abs(turn-want) > 6 {
			t.Errorf("with the camera at %s° the head turns by %.0f°, want %g°", orbit, turn, want)
		}
	}
}
