package ik_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kazami/kazami/ik"
	"github.com/kazami/kazami/rig"
)

func TestDepthThenAncestryOrderControllers(t *testing.T) {
	for seed := range 200 {
		r := seeded(seed)
		b := randomTree(r, 30)
		p := newPuppet(t, b.model(), randomControllers(r, b, 12, 1)...)
		statuses := p.Statuses(p.solved)
		for i, earlier := range statuses {
			for _, later := range statuses[i+1:] {
				x, y := earlier.Controller, later.Controller
				if x.Depth > y.Depth {
					t.Fatalf("seed %d: depth %d is solved before depth %d", seed, x.Depth, y.Depth)
				}
				if x.Depth == y.Depth && p.model.Skeleton.IsAncestor(p.bone(y.Tip), p.bone(x.Tip)) {
					t.Fatalf("seed %d: %s is solved before its ancestor %s", seed, x.Tip, y.Tip)
				}
			}
		}
	}
}

// Tips lie at all levels of the tree, so this also shows that the level never decides.
func TestUnrelatedControllersKeepTheirOrder(t *testing.T) {
	for seed := range 200 {
		r := seeded(seed)
		b := randomTree(r, 30)
		model := b.model()
		var controllers []ik.Controller
		var want []string
		for _, c := range randomControllers(r, b, 20, 0) {
			// With no parent defined after its child, ancestry has nothing to change.
			if !slices.ContainsFunc(want, func(earlier string) bool { return model.Skeleton.IsAncestor(b.index(c.Tip), b.index(earlier)) }) {
				controllers, want = append(controllers, c), append(want, c.Tip)
			}
		}
		if diff := cmp.Diff(want, newPuppet(t, model, controllers...).order()); diff != "" {
			t.Fatalf("seed %d: %s", seed, diff)
		}
	}
}

func TestHierarchyLevelNeverDecides(t *testing.T) {
	for seed := range 100 {
		r := seeded(seed)
		b := randomTree(r, 30)
		controllers := randomControllers(r, b, 12, 1)
		want := newPuppet(t, slices.Clone(b).model(), controllers...).order()
		// Spacers above some bones push them down the hierarchy, and change nobody's ancestors.
		for range 20 {
			bone := r.IntN(30)
			b = append(b, rig.Bone{Name: "spacer", Parent: b[bone].Parent})
			b[bone].Parent = len(b) - 1
		}
		if diff := cmp.Diff(want, newPuppet(t, b.model(), controllers...).order()); diff != "" {
			t.Fatalf("seed %d: %s", seed, diff)
		}
	}
}

func TestFixOrderOnTheTwoArmRig(t *testing.T) {
	p := twoArmRig(t, ik.FABRIK, -1)
	want := []ik.Problem{{Kind: ik.GoalMoved, Controllers: []string{"Sub Arm End", "Main Arm End"}, Fixable: true}}
	if diff := cmp.Diff(want, p.Diagnose()); diff != "" {
		t.Fatal(diff)
	}
	if text := want[0].String(); !strings.Contains(text, `"Sub Arm End" is solved before "Main Arm End", which then moves its goal`) {
		t.Error(text)
	}
	if diff := cmp.Diff([]ik.DepthChange{{Controller: "Sub Arm End", From: -1, To: 1}}, p.FixOrder()); diff != "" {
		t.Error(diff)
	}
	if problems, changes := p.Diagnose(), p.FixOrder(); len(problems)+len(changes) > 0 {
		t.Errorf("after the fix there remain %v and %v", problems, changes)
	}
}

func TestAParentSolvedLateMovesTheChain(t *testing.T) {
	for parent, p := range map[string]*puppet{"Parent Arm End": seriesRig(t, ik.CCD), "Arm 3": clawRig(t, ik.CCD)} {
		p.edit(parent, func(c *ik.Controller) { c.Depth = 3 })
		if problems := p.Diagnose(); len(problems) != 1 || problems[0].Kind != ik.ChainMoved || problems[0].Controllers[1] != parent {
			t.Errorf("%s: %v", parent, problems)
		}
		if diff := cmp.Diff([]ik.DepthChange{{Controller: parent, From: 3, To: 0}}, p.FixOrder()); diff != "" {
			t.Error(diff)
		}
	}
}

func TestCycles(t *testing.T) {
	p := twoArmRig(t, ik.FABRIK, 1)
	p.edit("Main Arm End", func(c *ik.Controller) { c.Goal = "Sub Arm 2" })
	if diff := cmp.Diff([]ik.Problem{{Kind: ik.Cycle, Controllers: []string{"Main Arm End", "Sub Arm End"}}}, p.Diagnose()); diff != "" {
		t.Error(diff)
	}
	if changes := p.FixOrder(); len(changes) > 0 {
		t.Errorf("no depth helps a cycle, yet %v", changes)
	}
	p.edit("Main Arm End", func(c *ik.Controller) { c.Goal = "Sub Target" })
	if problems := p.Diagnose(); len(problems) != 1 || problems[0].String() != `cycle: IK controller "Main Arm End" moves its own goal` {
		t.Error(problems)
	}
	p.edit("Main Arm End", func(c *ik.Controller) { c.Enabled = false })
	if problems := p.Diagnose(); len(problems) > 0 {
		t.Errorf("a controller that is off causes %v", problems)
	}
}

func TestDiagnosisOfALeg(t *testing.T) {
	p := newPuppet(t, legModel(pmdKnee, -0.2))
	if problems := p.Diagnose(); len(problems) > 0 {
		t.Errorf("false alarm: %v", problems)
	}
	p.edit("leg IK", func(c *ik.Controller) { c.AfterPhysics = true })
	if diff := cmp.Diff([]ik.Problem{{Kind: ik.ChainMoved, Controllers: []string{"toe IK", "leg IK"}}}, p.Diagnose()); diff != "" {
		t.Error(diff)
	}
	// The leg moves its D bones only through inheritance.
	watcher := ik.Controller{Kind: ik.LookAt, Tip: "toe IK", Name: "watcher", Goal: "ankle D", Enabled: true, Weight: 1, Iterations: 1, Depth: -1}
	p = newPuppet(t, legModel(pmdKnee, -0.2), watcher)
	if diff := cmp.Diff([]ik.Problem{{Kind: ik.GoalMoved, Controllers: []string{"watcher", "leg IK"}, Fixable: true}}, p.Diagnose()); diff != "" {
		t.Error(diff)
	}
}

func TestFixOrderLeavesOnlyCycles(t *testing.T) {
	fixed := 0
	for seed := range 300 {
		r := seeded(seed)
		b := randomTree(r, 40)
		p := newPuppet(t, b.model(), randomControllers(r, b, 2+r.IntN(7), 3)...)
		fixed += len(p.FixOrder())
		for _, problem := range p.Diagnose() {
			if problem.Kind != ik.Cycle {
				t.Fatalf("seed %d: %v", seed, problem)
			}
		}
		p.step()
		p.checkSound()
	}
	if fixed < 100 {
		t.Errorf("only %d depths needed fixing", fixed)
	}
}
