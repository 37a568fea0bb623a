//go:build !headless

package rigpanel

import (
	"fmt"
	"math"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/ik"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/ui/internal/kit/kittest"
)

const mainArm, subArm = "Main Arm End", "Sub Arm End"

func statusOf(b *kittest.Bench, name string) ik.Status {
	b.T.Helper()
	model := b.Context.Model()
	for _, status := range model.Solver().Statuses(model.Pose()) {
		if status.Controller.Name == name {
			return status
		}
	}
	b.T.Fatalf("there is no controller %q", name)
	return ik.Status{}
}

func TestBreakAndFixTheOrder(t *testing.T) {
	b := open(t, &IK{}, "demo:ik-depth")
	b.Step(30)
	shows(b, "1  "+mainArm, "2  "+subArm, "The order is right.")
	b.Click("Solve earlier", 1)
	b.Click("Solve earlier", 1)
	b.Step(1)
	shows(b, "1  "+subArm, "“Sub Arm End” is solved before “Main Arm End”, which then moves its goal.", "Sub Arm End: depth -1 → 1")
	if gap := statusOf(b, subArm).Distance; gap < 0.3 {
		t.Errorf("in the wrong order the gap is %v", gap)
	}
	b.Click("Fix order")
	b.Step(1)
	shows(b, "2  "+subArm, "The order is right.")
	if gap := statusOf(b, subArm).Distance; gap > 0.02 {
		t.Errorf("after the fix the gap is %v", gap)
	}
}

func TestDepthFieldMovesWithItsRow(t *testing.T) {
	b := open(t, &IK{}, "demo:ik-depth")
	b.Enter("##depth", "-25", 1)
	equal(b, "the typed depth", statusOf(b, subArm).Controller.Depth, -25)
	b.Drag("##depth", -4, 1)
	equal(b, "the depth that was not dragged", statusOf(b, subArm).Controller.Depth, -25)
	if depth := statusOf(b, mainArm).Controller.Depth; depth >= 0 {
		t.Errorf("the dragged depth is %d", depth)
	}
}

func TestACycleIsNotOfferedAFix(t *testing.T) {
	b := open(t, &IK{}, "demo:ik-depth")
	b.Click("1  " + mainArm)
	choice(b, "Goal", "Sub Arm 2")
	shows(b, "Cycle: Main Arm End, Sub Arm End move each other")
	lacks(b, "Fix order")
}

func TestSwitchesSayWhoSwitched(t *testing.T) {
	b := open(t, &IK{}, mascot)
	name := b.Context.Model().Solver().Statuses(b.Context.Model().Pose())[0].Controller.Name
	b.Click("##enabled")
	b.Enter("##weight", "0", 1)
	b.Step(1)
	shows(b, "switched off", "weight is 0")
	b.Click("1  " + name)
	lacks(b, "Delete controller")
	b.Click("Revert to the model's settings")
	equal(b, "enabled", statusOf(b, name).Controller.Enabled, true)

	post(b, "MOTION_ADD", "*", "kneel", clipFile(t, name, "x"), "FULL", "LOOP")
	shows(b, "off by motion kneel")
}

func TestCreateEditAndDelete(t *testing.T) {
	b := open(t, &IK{}, tower(t, 5))
	tip := "4" + awkward
	b.Click("New controller")
	choice(b, "Tip", tip)
	b.Click("Create")
	def := statusOf(b, tip).Controller
	equal(b, "the head", def.Head, "2"+awkward)
	equal(b, "the goal", def.GoalOffset, rig.V(0, 4, 0))

	b.Click("Solver")
	choice(b, "Method", "CCD")
	b.Enter("Iterations", "5000")
	choice(b, "Weight morph", "3"+awkward)
	b.Click("Solve after physics")
	b.Enter("Goal point Z", "1.5")
	b.Click("Limits and bend")
	b.Click("Limit its angles")
	b.Enter("Lower limit X", "120")
	b.Enter("Preferred bend Z", "15")
	table := saved(b).Models[0].IK[0]
	equal(b, "the method", *table.Method, "CCD")
	equal(b, "the iterations", *table.Iterations, ik.MaxIterations)
	equal(b, "the morph", *table.WeightMorph, "3"+awkward)
	equal(b, "after physics", *table.AfterPhysics, true)
	equal(b, "the offset", *table.Offset, scene.Vector{0, 4, 1.5})
	equal(b, "the limited bone", table.Limits[0].Bone, "3"+awkward)
	equal(b, "the lower limit", *table.Limits[0].Min, scene.Vector{120, -90, -90})
	equal(b, "the upper limit", *table.Limits[0].Max, scene.Vector{120, 90, 90})
	equal(b, "the bend", *table.Limits[0].Bend, scene.Vector{0, 0, 15})

	b.Click("LookAt")
	b.Enter("Aim Y", "1")
	choice(b, "Chain head", tip)
	def = statusOf(b, tip).Controller
	equal(b, "the aim", def.Aim, rig.V(0, 1, 0))
	equal(b, "the number of limits once their bone is out of the chain", len(def.Joints), 0)
	b.Click("Position")
	equal(b, "the head of a Position chain", statusOf(b, tip).Controller.Head, "3"+awkward)

	b.Click("Delete controller")
	shows(b, "This model has no IK controller.")
}

func TestANewControllerScrollsIntoView(t *testing.T) {
	b := open(t, &IK{}, tower(t, 20))
	for bone := 2; bone < 20; bone++ {
		b.Click("New controller")
		b.Context.Selection.Bone = fmt.Sprint(bone, awkward) // as a click in the viewport does
		b.Frames(2)
		b.Click("Create")
	}
	shows(b, "18  19"+awkward)
	lacks(b, "5  6"+awkward)
}

func goalOnScreen(b *kittest.Bench) imgui.Vec2 {
	at, _ := b.Viewport.Project(b.Context.Model().Placement().Apply(statusOf(b, mainArm).Goal))
	return at
}

// turnedRobot is paused, and stands so that its own axes are not the world's.
func turnedRobot(t *testing.T) *kittest.Bench {
	b := open(t, &IK{}, "demo:ik-depth")
	b.Context.Session.SetPaused(true)
	b.Context.Edit(message("MODEL_PLACE", "*", "1,0,0", "0,35,0"))
	b.Frames(2)
	return b
}

func TestDragAGoalAcrossTheView(t *testing.T) {
	b := turnedRobot(t)
	from, tip := goalOnScreen(b), statusOf(b, mainArm).Tip
	b.ClickAt(from, imgui.MouseButtonLeft)
	equal(b, "the selection", b.Context.Selection.Controller, mainArm)
	equal(b, "the offset after a click", statusOf(b, mainArm).Controller.GoalOffset, rig.Vec3{})

	to := from.Add(imgui.Vec2{X: -40, Y: 30})
	b.DragAt(from, to)
	if at := goalOnScreen(b); length(at.Sub(to)) > 1.5 || statusOf(b, mainArm).Tip == tip {
		t.Errorf("the goal is at %v, want %v, and the tip has to follow", at, to)
	}
	b.Context.Session.Undo()
	equal(b, "the offset after one undo", statusOf(b, mainArm).Controller.GoalOffset, rig.Vec3{})
	b.Context.Session.Redo()
	b.Frames(1)
	b.Click("Reset the goal")
	equal(b, "the offset after a reset", statusOf(b, mainArm).Controller.GoalOffset, rig.Vec3{})
}

func TestDragAGoalAlongEachAxis(t *testing.T) {
	b := turnedRobot(t)
	b.Click("1  " + mainArm)
	for axis := range axes {
		g := gizmosOf(b.Context, b.Viewport, b.Context.Model())[0]
		grip := g.centre.Add(g.arrows[axis].Mul(0.8))
		b.DragAt(grip, grip.Add(g.arrows[axis]))
		got, want := scene.VectorOf(statusOf(b, mainArm).Controller.GoalOffset), scene.Vector{}
		if want[axis] = got[axis]; got != want || math.Abs(got[axis]/g.reach-1) > 0.05 {
			t.Errorf("axis %d: the offset is %v, want %v along it", axis, got, g.reach)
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
	if b.Step(40); length(goalOnScreen(b).Sub(to)) > 1.5 {
		t.Errorf("the goal is at %v, want %v", goalOnScreen(b), to)
	}
	b.Press(imgui.KeyEscape)
	b.Move(to.Add(imgui.Vec2{X: 20}))
	b.Button(imgui.MouseButtonLeft, false)
	equal(b, "the offset after Escape", statusOf(b, mainArm).Controller.GoalOffset, rig.Vec3{})
}
