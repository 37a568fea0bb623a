package sim

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/simtest"
)

func TestMain(m *testing.M) {
	// Set before the command line is read, which can still choose another seed.
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")); err != nil {
		panic(err)
	}
	m.Run()
}

var near, nearPoint = simtest.Near, simtest.NearPoint

const tick = 1.0 / 60

// bench is a group with the pose that it is given.
type bench struct {
	*Group
	model            *rig.Model
	animated, solved *rig.Pose
	place            rig.Transform
	world            []Collider
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func accept(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func refusedBy(t *testing.T, name string, err error) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), name) {
		t.Errorf("error %v does not name %s", err, name)
	}
}

func units(centimetres rig.Vec3) rig.Vec3 { return centimetres.Scale(1.0 / rig.CentimetresPerUnit) }

// hangingChains returns a model of chains that hang side by side along X, with bones 10 cm apart, and their roots.
func hangingChains(count, bones int) (*rig.Model, []int) {
	var all []rig.Bone
	var roots []int
	for chain := range count {
		roots = append(roots, len(all))
		for i := range bones {
			bone := rig.Bone{Name: fmt.Sprintf("c%d_%d", chain, i), Parent: len(all) - 1, Position: units(rig.V(float64(10*chain), float64(-10*i), 0))}
			if i == 0 {
				bone.Parent = rig.None
			}
			all = append(all, bone)
		}
	}
	return &rig.Model{Skeleton: must(rig.NewSkeleton(all))}, roots
}

func newBench(model *rig.Model, def GroupDef) *bench {
	return &bench{must(NewGroup(model.Skeleton, def)), model, rig.NewPose(model), rig.NewPose(model), rig.Identity(), nil}
}

// solverOfChains is the solver that chain and chains use.
var solverOfChains = Kawaii

// bySolver returns the value for solverOfChains.
func bySolver(kawaii, natural float64) float64 {
	return [...]float64{Kawaii: kawaii, Natural: natural}[solverOfChains]
}

// eddyShare is how far Natural's eddies may turn a steady wind aside.
const eddyShare = 0.25

// chain returns one hanging chain with default settings and a still wind, after edits to its definition.
func chain(bones int, edits ...func(*GroupDef)) *bench { return hung(1, bones, edits...) }

func hung(count, bones int, edits ...func(*GroupDef)) *bench {
	model, roots := hangingChains(count, bones)
	def := DefaultGroupDef()
	def.Solver, def.Tag, def.Roots, def.Winds = solverOfChains, "Hair", roots, []Wind{DefaultWind()}
	for _, edit := range edits {
		edit(&def)
	}
	return newBench(model, def)
}

func steady(force float64) func(*GroupDef) {
	return func(d *GroupDef) { d.Winds[0].ConstantForce = force }
}

func stormy(d *GroupDef) {
	d.Winds[0].WindParams = d.Winds[0].With(must(Presets{}.Find(Storm)).Update())
}

func heavy(d *GroupDef) { d.Gravity = rig.Vec3{Y: -980} }

func tagged(tag string) func(*GroupDef) { return func(d *GroupDef) { d.Tag = tag } }

func (b *bench) pass(dt float64) {
	copy(b.solved.World, b.animated.World)
	b.Evaluate(dt, b.solved, b.place, b.world)
}

func (b *bench) run(steps int) *bench {
	for range steps {
		b.pass(tick)
	}
	return b
}

func (b *bench) fork() *bench {
	return &bench{b.Clone(), b.model, b.animated.Clone(), b.solved.Clone(), b.place, b.world}
}

func (b *bench) edit(tb testing.TB, change func(*GroupDef)) {
	tb.Helper()
	def := b.Def()
	change(&def)
	accept(tb, b.Retune(def))
}

// moveAll moves the whole animated pose, in centimetres.
func (b *bench) moveAll(by rig.Transform) {
	by.Pos = units(by.Pos)
	for i, bone := range b.animated.World {
		b.animated.World[i] = by.Mul(bone)
	}
}

// offset returns how far a bone is from its pose, in centimetres.
func (b *bench) offset(bone int) rig.Vec3 {
	return b.solved.World[bone].Pos.Sub(b.animated.World[bone].Pos).Scale(rig.CentimetresPerUnit)
}

func (b *bench) tipOffset() rig.Vec3 { return b.offset(len(b.solved.World) - 1) }

func (b *bench) settings() Settings { return b.AppendParticles(nil)[1].Settings }

func (b *bench) effects() []Effect { return b.AppendEffects(nil) }

func (b *bench) wind() WindState {
	state, _ := b.WindState(0)
	return state
}

func (b *bench) handles() []Handle {
	var handles []Handle
	for _, effect := range b.effects() {
		handles = append(handles, effect.Handle)
	}
	return handles
}

func samePose(t *testing.T, what string, a, b *bench) {
	t.Helper()
	if !slices.Equal(a.solved.World, b.solved.World) {
		t.Errorf("%s: the poses differ, with tips at %v and %v", what, a.tipOffset(), b.tipOffset())
	}
}

func update(param WindParam, value ...float64) WindUpdate {
	var u WindUpdate
	var v WindValue
	copy(v[:], value)
	u.Values.Store(param, v)
	u.Override[param] = true
	return u
}

func damped(scale float64) Settings {
	s := UnitScale()
	s.Damping = scale
	return s
}
