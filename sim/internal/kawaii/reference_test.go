package kawaii

import (
	"fmt"
	"slices"
	"testing"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/chains"
	"github.com/kazami/kazami/sim/internal/simtest"
	"github.com/kazami/kazami/sim/internal/spec"
)

// TestReference replays the inputs and expected values taken from KawaiiPhysics' own tests.
func TestReference(t *testing.T) {
	simtest.Traces(t, "simulation", checkSimulation)
	simtest.Traces(t, "teleport", checkTeleport)
	simtest.Cases(t, "step", checkStep)
	simtest.Cases(t, "collision", checkCollision)
}

func TestEachSixtiethOfASecondIsOneStepShownWithoutLag(t *testing.T) {
	skeleton, def := pendulum()
	def.SimpleForce.X = 8
	b := newBench(skeleton, def)
	for range 5000 {
		b.pass(1.0 / 60)
		if b.accumulator != 0 || !slices.Equal(b.Shown, b.x) {
			t.Fatalf("the accumulator holds %v", b.accumulator)
		}
	}
}

// bench is a group in still air that has started on the rest pose.
type bench struct {
	*Group
	frame chains.Frame
	rest  []rig.Transform
}

type stillAir struct{}

func (stillAir) Advance(float64, bool)               {}
func (stillAir) AddForces([]rig.Vec3, float64, bool) {}
func (stillAir) Blow(*chains.Probes, float64, bool)  {}
func (stillAir) SpendOneShots() bool                 { return false }

func newBench(skeleton *rig.Skeleton, def spec.GroupDef) *bench {
	b := &bench{Group: New(chains.NewPlan(skeleton, def)), rest: rig.NewPose(&rig.Model{Skeleton: skeleton}).World}
	b.frame = chains.Frame{Placement: rig.Identity(), ToModel: rig.NoRotation(), Scale: spec.UnitScale(), Weather: stillAir{}}
	b.pass(0)
	return b
}

func (b *bench) pass(dt float64) {
	b.frame.Bones = append(b.frame.Bones[:0], b.rest...)
	b.Evaluate(&b.frame, dt)
}

// pendulum returns one bone of 10 cm.
func pendulum() (*rig.Skeleton, spec.GroupDef) {
	def := spec.DefaultGroupDef()
	def.Roots = []int{0}
	return must(rig.NewSkeleton([]rig.Bone{{Parent: rig.None}, {Position: units(rig.Vec3{Y: -10})}})), def
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
func units(centimetres rig.Vec3) rig.Vec3 { return centimetres.Scale(1.0 / rig.CentimetresPerUnit) }

type tracedCollider struct {
	Shape, LimitType                 string
	Centre, Extent                   simtest.Triple
	Radius, Radius0, Radius1, Length float64
	Turn                             float64 `json:"turn_about_z_degrees"`
}

func (c tracedCollider) Ours() spec.Collider {
	shapes := map[string]spec.Shape{"sphere": spec.Sphere, "capsule": spec.Capsule, "tapered_capsule": spec.TaperedCapsule, "box": spec.Box, "plane": spec.Plane}
	collider := spec.Collider{
		Shape: shapes[c.Shape], Bone: rig.None, Offset: rig.Transform{Pos: c.Centre.Ours(), Rot: rig.AxisAngle(rig.Vec3{Y: 1}, c.Turn*spec.Degree)},
		Radius: c.Radius + c.Radius0, EndRadius: c.Radius1, Length: c.Length, Extent: rig.V(c.Extent[0], c.Extent[2], c.Extent[1]),
	}
	if c.LimitType == "Inner" {
		collider.Shape = spec.InnerSphere
	}
	return collider
}

type tracedChain struct {
	Particles []struct {
		Parent int
		Pose   simtest.Triple
	}
	Settings    spec.Settings
	Frames      int
	Framerate   int     `json:"target_framerate"`
	MaxSubsteps int     `json:"max_substeps"`
	PerSecond   float32 `json:"frames_per_second"`
}

func (c tracedChain) build() (*rig.Skeleton, spec.GroupDef) {
	def := spec.DefaultGroupDef()
	def.Settings, def.Framerate, def.MaxSubsteps = c.Settings, c.Framerate, c.MaxSubsteps
	var bones []rig.Bone
	for i, p := range c.Particles {
		if bones = append(bones, rig.Bone{Parent: p.Parent, Position: units(p.Pose.Ours())}); p.Parent == rig.None {
			def.Roots = append(def.Roots, i)
		}
	}
	return must(rig.NewSkeleton(bones)), def
}

func checkSimulation(t *testing.T, trace struct {
	tracedChain
	Gravity     simtest.Triple
	Legacy      bool `json:"legacy_gravity"`
	Substepping bool `json:"fixed_substepping"`
	Move        struct {
		Translation simtest.Triple
		Turn        float64 `json:"turn_about_z_radians"`
	} `json:"move_per_frame"`
	Colliders   []tracedCollider
	Constraints []spec.Link
	Compliance  string
	Before      int              `json:"passes_before_collision"`
	After       int              `json:"passes_after_collision"`
	Tolerance   float64          `json:"tolerance_cm"`
	Positions   []simtest.Triple `json:"expected_positions"`
	Tip         *simtest.Triple  `json:"expected_tip"`
},
) {
	skeleton, def := trace.build()
	def.Gravity, def.LegacyGravity, def.Substepping = trace.Gravity.Ours(), trace.Legacy, trace.Substepping
	def.Links, def.Compliance = trace.Constraints, must(spec.ParseCompliance(trace.Compliance))
	def.PassesBefore, def.PassesAfter = trace.Before, trace.After
	for _, c := range trace.Colliders {
		def.Colliders = append(def.Colliders, c.Ours())
	}
	b := newBench(skeleton, def)
	// The recorded runs hand the solver the same movement in every frame, with no remainder carried over.
	moved := chains.Movement{Travel: trace.Move.Translation.Ours(), Turn: rig.AxisAngle(rig.Vec3{Y: 1}, trace.Move.Turn)}
	for range trace.Frames {
		b.advance(&b.frame, float64(1/trace.PerSecond), moved)
	}
	for i, want := range trace.Positions {
		simtest.NearPoint(t, fmt.Sprint("particle ", i), b.x[i], want.Ours(), trace.Tolerance)
	}
	if trace.Tip != nil {
		simtest.NearPoint(t, "tip", b.x[len(b.x)-1], trace.Tip.Ours(), trace.Tolerance)
	} else if len(trace.Positions) != len(b.x) {
		t.Errorf("%d expected positions for %d particles", len(trace.Positions), len(b.x))
	}
}

type teleportCase struct {
	TeleportDistanceThreshold, TeleportRotationThreshold float64

	Substepping bool            `json:"fixed_substepping"`
	Translation simtest.Triple  `json:"model_translation"`
	Turn        float64         `json:"model_turn_about_x_degrees"`
	Below       *float64        `json:"max_tip_deviation_below"`
	Above       *float64        `json:"max_tip_deviation_above"`
	Remembered  *simtest.Triple `json:"remembered_origin_after_first_frame"`
}

func checkTeleport(t *testing.T, trace struct {
	tracedChain
	Tolerance float64
	Cases     []teleportCase
},
) {
	for n, c := range trace.Cases {
		skeleton, def := trace.build()
		def.Substepping, def.TeleportDistance, def.TeleportAngle = c.Substepping, c.TeleportDistanceThreshold, c.TeleportRotationThreshold
		b := newBench(skeleton, def)
		b.frame.Placement = rig.Transform{Pos: c.Translation.Ours(), Rot: rig.AxisAngle(rig.Vec3{X: 1}, c.Turn*spec.Degree)}
		b.frame.ToModel = b.frame.Placement.Rot.Inverse()
		deviation, tip := 0.0, len(b.x)-1
		for i := range trace.Frames {
			b.pass(float64(1 / trace.PerSecond))
			deviation = max(deviation, b.x[tip].Sub(b.Pose[tip]).Len())
			if i == 0 && c.Remembered != nil {
				simtest.NearPoint(t, "remembered origin", b.felt.Pos, c.Remembered.Ours(), trace.Tolerance)
			}
		}
		if c.Below != nil && deviation >= *c.Below || c.Above != nil && deviation <= *c.Above {
			t.Errorf("in case %d the tip strayed by %v", n, deviation)
		}
	}
}

func checkStep(t *testing.T, c struct {
	Test, Compliance                        string
	Position, Previous, Gravity, Pose, A, B simtest.Triple
	Expected                                simtest.Triple
	Damping, H, LimitAngle, Length          float64

	HOld           float64        `json:"h_old"`
	Legacy         bool           `json:"legacy_gravity"`
	Wind           simtest.Triple `json:"wind_velocity"`
	Simple         simtest.Triple `json:"simple_external_force"`
	ParentPosition simtest.Triple `json:"parent_position"`
	ParentPose     simtest.Triple `json:"parent_pose"`
	PerSecond      float64        `json:"steps_per_second"`
	Distance       float64        `json:"expected_distance"`
}, tolerance float64,
) {
	skeleton, d := pendulum()
	d.Settings = spec.Settings{Damping: c.Damping, LimitAngle: c.LimitAngle}
	// A wind velocity shifts a particle just as the simple force does.
	d.Gravity, d.LegacyGravity, d.SimpleForce = c.Gravity.Ours(), c.Legacy, c.Wind.Ours().Add(c.Simple.Ours())
	b := newBench(skeleton, d)
	b.tune(&b.frame, c.H)
	b.x[0], b.x[1], b.previous[1] = c.ParentPosition.Ours(), c.Position.Ours(), c.Previous.Ours()
	target := []rig.Vec3{c.ParentPose.Ours(), c.Pose.Ours()}
	switch c.Test {
	case "integrate":
		b.gatherForces(&b.frame, c.H, true)
		b.integrate(target, c.H/c.HOld, chains.Stillness())
	case "angle_limit":
		b.restore(b.frame.Bones, target)
	case "constraint_pass":
		x := []rig.Vec3{c.A.Ours(), c.B.Ours()}
		ties := []chains.Tie{{B: 1, Length: c.Length, Compliance: spec.ComplianceValues[must(spec.ParseCompliance(c.Compliance))]}}
		relax(ties, x, make([]float64, 1), 1, 1/c.PerSecond)
		simtest.Near(t, "distance", x[1].Sub(x[0]).Len(), c.Distance, tolerance)
		return
	default:
		t.Fatalf("unknown test %q", c.Test)
	}
	simtest.NearPoint(t, c.Test, b.x[1], c.Expected.Ours(), tolerance)
}

func checkCollision(t *testing.T, c struct {
	Collider                     tracedCollider
	Radius                       float64 `json:"particle_radius"`
	Position, Previous, Expected simtest.Triple
}, tolerance float64,
) {
	collider := c.Collider.Ours()
	touch := contact{[]rig.Vec3{c.Position.Ours()}, []rig.Vec3{c.Previous.Ours()}, []float64{c.Radius}, []int32{0}}
	touch.resolve(&collider, collider.Offset)
	simtest.NearPoint(t, c.Collider.Shape, touch.x[0], c.Expected.Ours(), tolerance)
}
