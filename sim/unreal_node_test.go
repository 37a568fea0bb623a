package sim

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/spec"
)

// everyNode sets all that a node can hold to something other than its default.
func everyNode() (GroupDef, *rig.Skeleton) {
	model, roots := hangingChains(3, 4)
	def := DefaultGroupDef()
	def.Tag, def.Roots, def.Exclude, def.Settings = "Skirt.Long", roots, []int{11}, Settings{Damping: 0.2, Stiffness: 0.3, WorldDampingLocation: 0.4, WorldDampingRotation: 0.5, Radius: 2, LimitAngle: 40}
	def.Curves[spec.Radius], def.Gravity, def.SimpleForce, def.LegacyGravity = Curve{{Time: 0, Value: 0.5}, {Time: 1, Value: 2}}, rig.V(1, -980, 2), rig.V(3, 4, 5), true
	def.Planar, def.MoveScale, def.Framerate, def.TimeScale, def.WarmUp = spec.AxisY, rig.V(1, 0, 0.5), 30, 0.5, 9
	def.Compliance, def.LinkTips, def.PassesBefore, def.PassesAfter, def.TeleportAngle, def.TeleportDistance = spec.Rubber, false, 0, 3, 7, 8
	def.Links, def.Winds = []Link{{A: 1, B: 5}, {A: 2, B: 6, Compliance: Fat}}, []Wind{{WindParams: distinct(), Reach: spec.Reach{Space: BoneSpace, Rate: Curve{{Time: 0, Value: 1}}, Only: []int{1}, Ignore: []int{2}}, Source: Local, SharedTag: DefaultSharedTag}}
	for shape := Sphere; shape <= Plane; shape++ {
		s := DefaultCollider(shape)
		s.Bone, s.Offset = 4, rig.Transform{Pos: rig.V(1, 2, 3), Rot: rig.EulerYXZ(rig.V(0.1, 0.2, 0.3))}
		switch shape {
		case Box:
			s.Extent = rig.V(1, 2, 3)
		case TaperedCapsule:
			s.Radius, s.EndRadius, s.Length = 2, 3, 4
		}
		def.Colliders = append(def.Colliders, s)
	}
	basic, curve, gravity := DefaultForce(BasicForce), DefaultForce(CurveForce), DefaultForce(GravityForce)
	basic.Vector, basic.Interval, basic.Space, basic.Enabled, gravity.Vector = rig.V(1, 2, 3), 2, ComponentSpace, false, rig.V(0, 0, 1)
	curve.Curves, curve.Sampling, curve.Samples, curve.TimeScale = [3]Curve{nil, {{Value: 1}}, {{Value: 2}, {Time: 1, Value: 3}}}, spec.SampleMax, 3, 2
	def.Forces = []Force{basic, curve, gravity}
	def.Subdivision = Subdivision{Bones: 2, Simulated: true, ByRadius: true, Links: 3, Feedback: 0.5}
	def.SyncBones = []SyncBone{{
		Bone: 9, Targets: []int{1, 5}, Rate: Curve{{Time: 0, Value: 1}}, Scale: rig.V(1, 2, 3), ByDistance: Curve{{Time: 5, Value: 1}},
		Directions: [3]spec.SyncDirection{spec.SyncNone, spec.SyncBoth, spec.SyncNegative}, Attenuate: true, Inner: 1, Outer: 2, Attenuation: 0.5,
	}}
	return def, model.Skeleton
}

func TestNodeTextRoundTrips(t *testing.T) {
	def, skeleton := everyNode()
	want := []GroupDef{def, DefaultGroupDef()}
	text := "\ufeff" + strings.ReplaceAll(FormatNodes(want, skeleton), "\n", "\r\n")
	if diff := cmp.Diff(want, must(ParseNodes(text, skeleton)), cmpopts.EquateApprox(0, 1e-6), cmpopts.EquateEmpty(), cmpopts.IgnoreUnexported(def)); diff != "" {
		t.Error(diff)
	}
	_, err := ParseNodes(strings.Replace(text, "c1_1", "gone", 1), skeleton)
	refusedBy(t, `line 2: Bone2: unknown bone "gone"`, err)
}

func TestNodeTextUsesUnrealsNamesAndAxes(t *testing.T) {
	def, skeleton := everyNode()
	text := FormatNodes([]GroupDef{def, def}, skeleton)
	for _, want := range []string{
		`Begin Object Class=/Script/KawaiiPhysicsEd.AnimGraphNode_KawaiiPhysics Name="AnimGraphNode_KawaiiPhysics_1"`,
		`Node=(RootBone=(BoneName="c0_0"),AdditionalRootBones=((RootBone=(BoneName="c1_0")),(RootBone=(BoneName="c2_0"))),`,
		",Gravity=(X=1,Y=-2,Z=-980),", ",PlanarConstraint=Z,", ",ApplyDirectionY=Positive,", ",WarmUpFrames=9,bNeedWarmUp=True,", "(Radius=5,LimitType=Inner,", "(Radius0=2,Radius1=3,Length=4,",
		`BoxLimits=((Extent=(X=1,Y=3,Z=2),DrivingBone=(BoneName="c1_0"),OffsetLocation=(X=1,Y=-3,Z=2),`, "VectorCurves[0]=(Keys=),",
		"ExternalForces=(/Script/KawaiiPhysics.KawaiiPhysics_ExternalForce_ProceduralWind(ParameterMode=",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("the text lacks %s", want)
		}
	}
	for _, link := range strings.Split(text, "LinkedTo=(")[1:] {
		if pin := strings.Fields(link)[1][:32]; strings.Count(text, "PinId="+pin) != 1 || strings.Count(text, "LinkedTo") != 2 {
			t.Errorf("a link leads to %s", pin)
		}
	}
}

func TestSupportAndLocalGravityConvertExactly(t *testing.T) {
	own := chain(4, heavy, stormy, func(d *GroupDef) {
		d.Support, d.SupportCurve, d.TipLength, d.LegacyGravity = 0.7, Curve{{Time: 0, Value: 1}, {Time: 1, Value: 0.2}}, 5, true
		d.Forces = []Force{DefaultForce(GravityForce)}
		d.Forces[0].Space, d.Forces[0].Vector = BoneSpace, rig.V(0, 0, 2)
	})
	def, changes := ForUnreal(own.Def(), own.model.Skeleton)
	converted := newBench(own.model, def)
	for _, b := range []*bench{own, converted} {
		b.moveAll(rig.Transform{Rot: rig.AxisAngle(rig.V(1, 0, 0), 1)})
		b.run(60)
	}
	nearPoint(t, "the tip", converted.tipOffset(), own.tipOffset(), 1e-6)
	if def.Support != 0 || def.Forces[0].Kind != BasicForce || len(def.Tips) != 1 || len(changes) > 0 {
		t.Errorf("got %+v, with the changes %q", def, changes)
	}
}

func TestAColliderForSomeBonesIsCutBackFromTheOthers(t *testing.T) {
	for _, shape := range []Shape{Sphere, Capsule, TaperedCapsule, Box} {
		s := Collider{Name: "leg", Shape: shape, Bone: 0, Radius: 6, EndRadius: 6, Length: 30, Extent: rig.V(6, 20, 6), Only: []int{3}}
		s.Offset = rig.Transform{Pos: rig.V(6, -14, 0), Rot: rig.AxisAngle(rig.V(0, 0, 1), 0.5)}
		own := chain(4, func(d *GroupDef) { d.Colliders, d.WorldCollision = []Collider{s, s}, true })
		def, changes := ForUnreal(own.Def(), own.model.Skeleton)
		if len(def.Colliders) != 1 || len(changes) != 1 || !strings.HasSuffix(changes[0], ": leg") {
			t.Fatalf("%v: colliders %+v, changes %q", shape, def.Colliders, changes)
		}
		cut := def.Colliders[0]
		gap := func(y float64) float64 { return cut.Distance(cut.Offset.Inverse().Apply(rig.V(0, y, 0))) }
		near(t, shape.String()+": the room for the nearest particle", min(gap(-10), gap(-20)), def.Settings.Radius, 0.011)
		thickness := cut.Radius
		if shape == Box {
			thickness = min(cut.Extent.X, cut.Extent.Y, cut.Extent.Z)
		}
		if s.Distance(s.Offset.Inverse().Apply(cut.Offset.Pos)) > -thickness+1e-9 {
			t.Errorf("%v: %+v reaches out of the original", shape, cut)
		}
	}
}

func TestTheFloorBecomesAPlaneUnderAStandingModel(t *testing.T) {
	def := DefaultGroupDef()
	def.Roots, def.WorldCollision = []int{0}, true
	for height, planes := range map[float64]int{1: 1, -1: 0} {
		skeleton := must(rig.NewSkeleton([]rig.Bone{{Parent: rig.None, Position: rig.V(0, 2, 0)}, {Position: rig.V(0, height, 0)}}))
		if converted, _ := ForUnreal(def, skeleton); len(converted.Colliders) != planes || converted.WorldCollision {
			t.Errorf("a chain that ends at %v gets %+v", height, converted.Colliders)
		}
	}
}

func TestAnEmptyCurveHasNoKeyInUnreal(t *testing.T) {
	if text := FormatCurve(nil); text != "(EditorCurveData=(Keys=))" || len(must(ParseCurve(text))) != 0 {
		t.Errorf("wrote %s", text)
	}
}

func TestAPresetsOmittedFieldsAreThoseOfUnrealsPreset(t *testing.T) {
	got := must(ParsePreset(`(PresetTag=(TagName="A"),SwayForce=7,StrengthCycleRange=(Max=2))`)).Wind
	if got.ConstantForce != 2 || got.SwayForce != 7 || got.RippleTipPhaseDelay != 90 || got.StrengthCycleMin != 0.6 || got.StrengthCycleMax != 2 {
		t.Errorf("read %+v", got)
	}
}

func FuzzParseNodes(f *testing.F) {
	def, skeleton := everyNode()
	f.Add(FormatNodes([]GroupDef{def}, skeleton))
	f.Fuzz(func(t *testing.T, text string) {
		if groups, err := ParseNodes(text, skeleton); err == nil {
			_, err = ParseNodes(FormatNodes(groups, skeleton), skeleton)
			accept(t, err)
		}
	})
}
