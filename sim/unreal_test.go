package sim

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/spec"
)

func TestWindTextRoundTrips(t *testing.T) {
	skeleton := must(rig.NewSkeleton([]rig.Bone{{Name: `髪,"1")\`, Parent: rig.None}, {Name: "b"}}))
	want := Wind{WindParams: distinct(), Reach: spec.Reach{Space: BoneSpace, Rate: Curve{{Time: 0, Value: 0.2}, {Time: 1, Value: 1}}, Only: []int{0, 1}, Ignore: []int{0}}, Source: Auto, SharedTag: "My.Wind"}
	if diff := cmp.Diff(want, must(ParseWind(FormatWind(want, skeleton), skeleton))); diff != "" {
		t.Error(diff)
	}
}

func TestWindTextUsesUnrealsNamesAndAxes(t *testing.T) {
	wind := DefaultWind()
	wind.WindParams = must(Presets{}.Find(Breeze)).Wind
	wind.Direction = rig.V(0, 0.5, -1)
	text := FormatWind(wind, nil)
	for _, want := range []string{
		"KawaiiPhysicsProceduralWind:\n(", "WindDirection=(X=0,Y=1,Z=0.5),", ",StrengthCycleRange=(Min=0.6,Max=1),",
		",bIsEnabled=True,", ",RipplePeriod=1.2,", ",ExternalForceSpace=WorldSpace)",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("%s lacks %s", text, want)
		}
	}
}

func TestPastedWindMayOmitDefaultsAndHoldUnknownNames(t *testing.T) {
	got := must(ParseWind(WindMarker+"\r\n ( Later=(A=(1,2),B=\"x)\"), SwayPeriod=0.010000, bIsEnabled=False,WindDirection=(Z=1.000000),"+
		`StrengthCycleRange=(Max=2.000000),ExternalForceSpace=EExternalForceSpace::BoneSpace,ApplyBoneFilter=,)`+"\n", nil))
	want := DefaultWind()
	want.SwayPeriod, want.Enabled, want.Direction, want.StrengthCycleMax, want.Space = 0.01, false, rig.Vec3{Y: 1}, 2, BoneSpace
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestBadWindTextIsRefusedWithItsCause(t *testing.T) {
	for text, cause := range map[string]string{
		"":                                   "opening bracket",
		"(ConstantForce=1":                   "closing bracket",
		"(ConstantForce=1) x":                "follows",
		`(A="x)`:                             "quotation mark",
		"(A=(1)(2))":                         "comma",
		strings.Repeat("(", 999):             "nested",
		"(ConstantForce=nan)":                "ConstantForce",
		"(SwayForce=much)":                   "SwayForce",
		"(Seed=1.5)":                         "Seed",
		"(bIsEnabled=Maybe)":                 "bIsEnabled",
		"(WindDirection=1)":                  "WindDirection",
		"(WindDirection=(X=a))":              "WindDirection.X",
		"(ExternalForceSpace=Outer)":         "force space",
		`(ApplyBoneFilter=((BoneName="x")))`: "unknown bone",
	} {
		_, err := ParseWind(WindMarker+text, forked().Skeleton)
		refusedBy(t, cause, err)
	}
	_, err := ParseWind("(ConstantForce=1)", nil)
	refusedBy(t, WindMarker, err)
}

func TestSettingsText(t *testing.T) {
	const text = "(Damping=0.1,Stiffness=0.05,WorldDampingLocation=0.8,WorldDampingRotation=0.8,Radius=3,LimitAngle=0)"
	if got := FormatSettings(spec.DefaultSettings()); got != text {
		t.Errorf("wrote %s", got)
	}
	if got := must(ParseSettings("(Radius=7.500000,Newer=1)")); got != (Settings{Damping: 0.1, Stiffness: 0.05, WorldDampingLocation: 0.8, WorldDampingRotation: 0.8, Radius: 7.5, LimitAngle: 0}) {
		t.Errorf("read %+v", got)
	}
	for text, cause := range map[string]string{"(Damping=-1)": "Damping", "(X=1,Y=2)": "none of the six"} {
		_, err := ParseSettings(text)
		refusedBy(t, cause, err)
	}
}

func TestPresetTextRoundTrips(t *testing.T) {
	for _, want := range BuiltinPresets() {
		if got := must(ParsePreset(FormatPreset(want))); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	if got := must(ParsePreset(`(PresetTag=(TagName="A"),PresetName=NSLOCTEXT("", "1F", "Calm"))`)); got.Name != "Calm" {
		t.Errorf("the name is %q", got.Name)
	}
}

func TestSteppedAndCubicKeysAreFollowed(t *testing.T) {
	curve := must(ParseCurve("(EditorCurveData=(Keys=((InterpMode=RCIM_Constant,Value=2),(InterpMode=RCIM_Cubic,Time=1),(Time=2,Value=1,ArriveTangent=3))))"))
	for time, want := range map[float64]float64{0.99: 2, 1: 0, 1.5: 0.125, 3: 1} {
		near(t, "value", curve.At(time), want, 1e-9)
	}
}

func FuzzParseWind(f *testing.F) {
	f.Add(FormatWind(Wind{WindParams: distinct(), Reach: spec.Reach{Rate: Curve{{Time: 0, Value: 1}}, Only: []int{1}}, Source: Auto, SharedTag: "A"}, forked().Skeleton))
	f.Fuzz(func(t *testing.T, text string) {
		skeleton := forked().Skeleton
		if wind, err := ParseWind(text, skeleton); err == nil {
			_, err = ParseWind(FormatWind(wind, skeleton), skeleton)
			accept(t, err)
		}
	})
}
