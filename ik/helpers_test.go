package ik_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/kazami/kazami/ik"
	"github.com/kazami/kazami/rig"
)

var methods = []ik.Method{ik.FABRIK, ik.CCD}

// bones builds a skeleton by name.
type bones []rig.Bone

func (b bones) index(name string) int {
	for i := range b {
		if b[i].Name == name {
			return i
		}
	}
	return rig.None
}

func (b bones) add(name, parent string, x, y, z float64) bones {
	return append(b, rig.Bone{Name: name, Parent: b.index(parent), Position: rig.V(x, y, z)})
}

// line adds bones named prefix 1, prefix 2, ..., prefix End, each the child of the one before.
func (b bones) line(prefix, parent string, points ...rig.Vec3) bones {
	for i, p := range points {
		name := fmt.Sprintf("%s %d", prefix, i+1)
		if i == len(points)-1 {
			name = prefix + " End"
		}
		b, parent = b.add(name, parent, p.X, p.Y, p.Z), name
	}
	return b
}

func (b bones) model(own ...rig.IKChain) *rig.Model {
	skeleton, err := rig.NewSkeleton(b)
	if err != nil {
		panic(err)
	}
	return &rig.Model{Skeleton: skeleton, IK: own}
}

func xy(x, y float64) rig.Vec3 { return rig.V(x, y, 0) }

// puppet is a model with its solver and both poses.
type puppet struct {
	*ik.Solver
	tb               testing.TB
	model            *rig.Model
	animated, solved *rig.Pose
	inputs           ik.Inputs
}

func newPuppet(tb testing.TB, model *rig.Model, controllers ...ik.Controller) *puppet {
	tb.Helper()
	p := &puppet{Solver: ik.NewSolver(model), tb: tb, model: model, animated: rig.NewPose(model), solved: rig.NewPose(model)}
	for _, c := range controllers {
		if err := p.Add(c); err != nil {
			tb.Fatal(err)
		}
	}
	return p
}

func (p *puppet) step() {
	p.Solve(p.animated, p.solved, p.inputs)
	p.AfterPhysics(p.solved)
}

func (p *puppet) bone(name string) int      { return p.model.Skeleton.Find(name) }
func (p *puppet) at(name string) rig.Vec3   { return p.solved.World[p.bone(name)].Pos }
func (p *puppet) turn(name string) rig.Quat { return p.solved.World[p.bone(name)].Rot }
func (p *puppet) gap(a, b string) float64   { return p.at(a).Sub(p.at(b)).Len() }

// place moves a bone that has no moving parent.
func (p *puppet) place(name string, to rig.Vec3) {
	bone := p.bone(name)
	p.animated.Local[bone].Pos = to.Sub(p.model.Skeleton.Bones()[bone].Position)
}

func (p *puppet) edit(name string, change func(*ik.Controller)) {
	p.tb.Helper()
	c, err := p.Controller(name)
	if err == nil {
		change(&c)
		err = p.Update(name, c)
	}
	if err != nil {
		p.tb.Fatal(err)
	}
}

func (p *puppet) order() (names []string) {
	for _, status := range p.Statuses(p.solved) {
		names = append(names, status.Controller.Name)
	}
	return names
}

// checkSound fails unless every bone is finite and as long as it was animated to be.
func (p *puppet) checkSound() {
	p.tb.Helper()
	for i, bone := range p.model.Skeleton.Bones() {
		world := p.solved.World[i]
		if !world.Pos.Finite() || !(math.Abs(world.Rot.Dot(world.Rot)-1) < 1e-9) {
			p.tb.Fatalf("%s is at %v", bone.Name, world)
		}
		if bone.Parent == rig.None {
			continue
		}
		want := p.model.Skeleton.Offsets()[i].Add(p.animated.Local[i].Pos).Len()
		if got := world.Pos.Sub(p.solved.World[bone.Parent].Pos).Len(); math.Abs(got-want) > 1e-8 {
			p.tb.Fatalf("%s is %v long, want %v", bone.Name, got, want)
		}
	}
}

func with(c ik.Controller, method ik.Method, joints ...ik.Joint) ik.Controller {
	c.Method, c.Joints = method, joints
	return c
}

func hingeZ(bone string, low, high float64) ik.Joint {
	return ik.Joint{Bone: bone, Limited: true, Min: rig.V(0, 0, low), Max: rig.V(0, 0, high)}
}

func eachMethod(t *testing.T, test func(*testing.T, ik.Method)) {
	t.Helper()
	for _, method := range methods {
		t.Run(method.String(), func(t *testing.T) { test(t, method) })
	}
}

func near(tb testing.TB, what string, got, want rig.Vec3, tolerance float64) {
	tb.Helper()
	if !(got.Sub(want).Len() <= tolerance) {
		tb.Errorf("%s is %v, want %v within %v", what, got, want, tolerance)
	}
}

func sameTurn(tb testing.TB, what string, got, want rig.Quat) {
	tb.Helper()
	if !(got.Mul(want.Inverse()).Angle() < 1e-7) {
		tb.Errorf("%s is turned by %v, want %v", what, got, want)
	}
}

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 1)) }

func scatter(r *rand.Rand, size float64) rig.Vec3 {
	return rig.V(2*r.Float64()-1, 2*r.Float64()-1, 2*r.Float64()-1).Scale(size)
}

func aboutZ(radians float64) rig.Quat { return rig.AxisAngle(rig.V(0, 0, 1), radians) }

// randomTree returns bones whose parents may come anywhere in the list.
func randomTree(r *rand.Rand, count int) bones {
	b, order := make(bones, count), r.Perm(count)
	for i, bone := range order {
		b[bone] = rig.Bone{Name: fmt.Sprint("bone ", bone), Parent: rig.None, Position: scatter(r, 5)}
		if i > 0 {
			b[bone].Parent = order[max(0, i-1-r.IntN(5))]
		}
	}
	return b
}

// randomControllers returns short chains on distinct tips, with depths from -spread to spread.
func randomControllers(r *rand.Rand, b bones, count, spread int) (controllers []ik.Controller) {
	for _, tip := range r.Perm(len(b)) {
		head := b[tip].Parent
		if head == rig.None || len(controllers) == count {
			continue
		}
		if b[head].Parent != rig.None && r.IntN(2) == 0 {
			head = b[head].Parent
		}
		c := ik.Default(b[head].Name, b[tip].Name, b[r.IntN(len(b))].Name)
		c.Name, c.Depth = c.Tip, r.IntN(2*spread+1)-spread
		controllers = append(controllers, c)
	}
	return controllers
}

// legModel is a leg as MMD models have it: IK for the ankle, IK for the toe, and "D" bones that copy both.
func legModel(knee rig.Link, kneeZ float64) *rig.Model {
	b := bones{}.add("centre", "", 0, 11, 0).add("thigh", "centre", 1, 10, 0).add("knee", "thigh", 1, 5.5, kneeZ).
		add("ankle", "knee", 1, 1, 0).add("toe", "ankle", 1, 0, -2).
		add("leg IK", "", 1, 1, 0).add("toe IK", "leg IK", 1, 0, -2).
		add("thigh D", "centre", 1, 10, 0).add("knee D", "thigh D", 1, 5.5, kneeZ).add("ankle D", "knee D", 1, 1, 0)
	for _, name := range []string{"thigh", "knee", "ankle"} {
		b[b.index(name+" D")].Inherit = rig.Inherit{Source: b.index(name), Ratio: 1, Rotation: true, Chained: true}
	}
	knee.Bone = 2
	return b.model(
		rig.IKChain{Goal: 5, Tip: 3, Links: []rig.Link{knee, {Bone: 1}}, Iterations: 40, StepAngle: 2},
		rig.IKChain{Goal: 6, Tip: 4, Links: []rig.Link{{Bone: 3}}, Iterations: 3, StepAngle: 4},
	)
}

var (
	pmdKnee   = rig.Link{Knee: true}
	looseKnee = rig.Link{Limited: true, Min: rig.V(-2.9, 0, 0), Max: rig.V(0.17, 0, 0)}
	pmxKnee   = rig.Link{Limited: true, Min: rig.V(-math.Pi, 0, 0), Max: rig.V(-0.008, 0, 0)}
)
