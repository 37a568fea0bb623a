package sim

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/kazami/kazami/internal/corpus"
	"github.com/kazami/kazami/rig"
)

// TestReference replays the inputs and expected values taken from KawaiiPhysics' own tests.
func TestReference(t *testing.T) {
	kinds := map[string]func(*testing.T, []byte){
		"simulation": checkSimulation, "teleport": checkTeleport, "step": eachCase(checkStep), "collision": eachCase(checkCollision),
		"envelope": eachCase(checkEnvelope), "hash": eachCase(checkHash), "wind_sample": eachCase(checkWindSample),
		"wind_gust": eachCase(checkWindGust), "multiplier": eachCase(checkMultiplier), "transient": eachCase(checkTransient),
	}
	for _, path := range corpus.Files(t, "traces/kawaii", ".json") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			data := must(os.ReadFile(path))
			kind := decode[struct{ Kind string }](t, data).Kind
			if kinds[kind] == nil {
				t.Fatalf("no check for the kind %q", kind)
			}
			kinds[kind](t, data)
		})
	}
}

func decode[T any](t *testing.T, data []byte) (value T) {
	t.Helper()
	accept(t, json.Unmarshal(data, &value))
	return value
}

func eachCase[C any](check func(*testing.T, C, float64)) func(*testing.T, []byte) {
	return func(t *testing.T, data []byte) {
		file := decode[struct {
			Tolerance float64
			Cases     []C
		}](t, data)
		if len(file.Cases) == 0 {
			t.Fatal("no cases")
		}
		for i, c := range file.Cases {
			t.Run(fmt.Sprint(i), func(t *testing.T) { check(t, c, file.Tolerance) })
		}
	}
}

// triple is a vector in Unreal's axes.
type triple [3]float64

func (v triple) ours() rig.Vec3 { return fromUnreal(rig.V(v[0], v[1], v[2])) }

type tracedCollider struct {
	Shape, LimitType                 string
	Centre, Extent                   triple
	Radius, Radius0, Radius1, Length float64
	Turn                             float64 `json:"turn_about_z_degrees"`
}

func (c tracedCollider) ours() Collider {
	shapes := map[string]Shape{"sphere": Sphere, "capsule": Capsule, "tapered_capsule": TaperedCapsule, "box": Box, "plane": Plane}
	collider := Collider{
		Shape: shapes[c.Shape], Bone: rig.None, Offset: rig.Transform{Pos: c.Centre.ours(), Rot: rig.AxisAngle(rig.Vec3{Y: 1}, c.Turn*degree)},
		Radius: c.Radius + c.Radius0, EndRadius: c.Radius1, Length: c.Length, Extent: rig.V(c.Extent[0], c.Extent[2], c.Extent[1]),
	}
	if c.LimitType == "Inner" {
		collider.Shape = InnerSphere
	}
	return collider
}

type tracedChain struct {
	Particles []struct {
		Parent int
		Pose   triple
	}
	Settings    Settings
	Frames      int
	Framerate   int     `json:"target_framerate"`
	MaxSubsteps int     `json:"max_substeps"`
	PerSecond   float32 `json:"frames_per_second"`
}

func (c tracedChain) build() (*rig.Model, GroupDef) {
	def := DefaultGroupDef()
	def.Settings, def.Framerate, def.MaxSubsteps = c.Settings, c.Framerate, c.MaxSubsteps
	var bones []rig.Bone
	for i, p := range c.Particles {
		if bones = append(bones, rig.Bone{Parent: p.Parent, Position: units(p.Pose.ours())}); p.Parent == rig.None {
			def.Roots = append(def.Roots, i)
		}
	}
	return &rig.Model{Skeleton: must(rig.NewSkeleton(bones))}, def
}

func checkSimulation(t *testing.T, data []byte) {
	trace := decode[struct {
		tracedChain
		Gravity     triple
		Legacy      bool `json:"legacy_gravity"`
		Substepping bool `json:"fixed_substepping"`
		Move        struct {
			Translation triple
			Turn        float64 `json:"turn_about_z_radians"`
		} `json:"move_per_frame"`
		Colliders   []tracedCollider
		Constraints []Link
		Compliance  string
		Before      int      `json:"passes_before_collision"`
		After       int      `json:"passes_after_collision"`
		Tolerance   float64  `json:"tolerance_cm"`
		Positions   []triple `json:"expected_positions"`
		Tip         *triple  `json:"expected_tip"`
	}](t, data)
	model, def := trace.build()
	def.Gravity, def.LegacyGravity, def.Substepping = trace.Gravity.ours(), trace.Legacy, trace.Substepping
	def.Links, def.Compliance = trace.Constraints, must(ParseCompliance(trace.Compliance))
	def.PassesBefore, def.PassesAfter = trace.Before, trace.After
	for _, c := range trace.Colliders {
		def.Colliders = append(def.Colliders, c.ours())
	}
	b := newBench(model, def)
	b.pass(0)
	// The recorded runs hand the solver the same movement in every frame, with no remainder carried over.
	moved := movement{trace.Move.Translation.ours(), rig.AxisAngle(rig.Vec3{Y: 1}, trace.Move.Turn)}
	for range trace.Frames {
		b.advance(frame{bones: b.animated.World, toModel: rig.NoRotation()}, float64(1/trace.PerSecond), moved)
	}
	for i, want := range trace.Positions {
		nearPoint(t, fmt.Sprint("particle ", i), b.x[i], want.ours(), trace.Tolerance)
	}
	if trace.Tip != nil {
		nearPoint(t, "tip", b.x[len(b.x)-1], trace.Tip.ours(), trace.Tolerance)
	} else if len(trace.Positions) != len(b.x) {
		t.Errorf("%d expected positions for %d particles", len(trace.Positions), len(b.x))
	}
}

func checkTeleport(t *testing.T, data []byte) {
	trace := decode[tracedChain](t, data)
	eachCase(func(t *testing.T, c struct {
		TeleportDistanceThreshold, TeleportRotationThreshold float64

		Substepping bool     `json:"fixed_substepping"`
		Translation triple   `json:"model_translation"`
		Turn        float64  `json:"model_turn_about_x_degrees"`
		Below       *float64 `json:"max_tip_deviation_below"`
		Above       *float64 `json:"max_tip_deviation_above"`
		Remembered  *triple  `json:"remembered_origin_after_first_frame"`
	}, tolerance float64,
	) {
		model, def := trace.build()
		def.Substepping, def.TeleportDistance, def.TeleportAngle = c.Substepping, c.TeleportDistanceThreshold, c.TeleportRotationThreshold
		b := newBench(model, def)
		b.pass(0)
		b.place = rig.Transform{Pos: units(c.Translation.ours()), Rot: rig.AxisAngle(rig.Vec3{X: 1}, c.Turn*degree)}
		deviation, tip := 0.0, len(b.x)-1
		for i := range trace.Frames {
			b.pass(float64(1 / trace.PerSecond))
			if deviation = max(deviation, b.x[tip].Sub(b.pose[tip]).Len()); i == 0 && c.Remembered != nil {
				nearPoint(t, "remembered origin", b.felt.Pos, c.Remembered.ours(), tolerance)
			}
		}
		if c.Below != nil && deviation >= *c.Below || c.Above != nil && deviation <= *c.Above {
			t.Errorf("the tip strayed by %v", deviation)
		}
	})(t, data)
}

func checkStep(t *testing.T, c struct {
	Test, Compliance                        string
	Position, Previous, Gravity, Pose, A, B triple
	Expected                                triple
	Damping, H, LimitAngle, Length          float64

	HOld           float64 `json:"h_old"`
	Legacy         bool    `json:"legacy_gravity"`
	Wind           triple  `json:"wind_velocity"`
	Simple         triple  `json:"simple_external_force"`
	ParentPosition triple  `json:"parent_position"`
	ParentPose     triple  `json:"parent_pose"`
	PerSecond      float64 `json:"steps_per_second"`
	Distance       float64 `json:"expected_distance"`
}, tolerance float64,
) {
	b := chain(2, func(d *GroupDef) {
		d.Settings = Settings{Damping: c.Damping, LimitAngle: c.LimitAngle}
		// A wind velocity shifts a particle just as the simple force does.
		d.Gravity, d.LegacyGravity, d.SimpleForce = c.Gravity.ours(), c.Legacy, c.Wind.ours().Add(c.Simple.ours())
	})
	b.pass(0)
	b.tune(c.H)
	b.x[0], b.x[1], b.previous[1] = c.ParentPosition.ours(), c.Position.ours(), c.Previous.ours()
	target := []rig.Vec3{c.ParentPose.ours(), c.Pose.ours()}
	switch c.Test {
	case "integrate":
		b.gatherForces(frame{bones: b.animated.World, toModel: rig.NoRotation()}, c.H, true)
		b.integrate(target, c.H/c.HOld, stillness())
	case "angle_limit":
		b.restore(b.animated.World, target)
	case "constraint_pass":
		x := []rig.Vec3{c.A.ours(), c.B.ours()}
		ties := []tie{{b: 1, length: c.Length, compliance: complianceValues[must(ParseCompliance(c.Compliance))]}}
		relax(ties, x, make([]float64, 1), 1, 1/c.PerSecond)
		near(t, "distance", x[1].Sub(x[0]).Len(), c.Distance, tolerance)
		return
	default:
		t.Fatalf("unknown test %q", c.Test)
	}
	nearPoint(t, c.Test, b.x[1], c.Expected.ours(), tolerance)
}

func checkCollision(t *testing.T, c struct {
	Collider                     tracedCollider
	Radius                       float64 `json:"particle_radius"`
	Position, Previous, Expected triple
}, tolerance float64,
) {
	collider := c.Collider.ours()
	touch := contact{[]rig.Vec3{c.Position.ours()}, []rig.Vec3{c.Previous.ours()}, []float64{c.Radius}, []int32{0}}
	touch.resolve(&collider, collider.Offset)
	nearPoint(t, c.Collider.Shape, touch.x[0], c.Expected.ours(), tolerance)
}
