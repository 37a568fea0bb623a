package scene_test

import (
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/sim"
)

// drift returns where the hair's particles lie on average, in the user's axes.
func drift(r *run) rig.Vec3 {
	groups, err := r.Groups("mascot:Hair")
	must(r.t, err)
	var particles []sim.Particle
	for _, g := range groups {
		particles = g.Sim().AppendParticles(particles)
	}
	var sum rig.Vec3
	for _, particle := range particles {
		sum = sum.Add(particle.Position.Mirror())
	}
	return sum.Scale(1 / float64(len(particles)))
}

func TestDirectionsAreRightHanded(t *testing.T) {
	standing := func(lines ...string) rig.Vec3 { return drift(start(t, demos(), []string{mascot}, lines...).to(90)) }
	still := standing()
	for cue, want := range map[string]rig.Vec3{
		"WIND_SET|*|ConstantForce=10":                          rig.V(1, 0, 0),
		"WIND_SET|*|ConstantForce=10|WindDirection=0,0,-1":     rig.V(0, 0, -1),
		"GUST_START|*|g|10|5|0|0|0,0,-1":                       rig.V(0, 0, -1),
		"FORCE_START|*|f|5|Vector=-10,0,0":                     rig.V(-1, 0, 0),
		"FORCE_START|*|f|5|Kind=Curve|CurveZ=0,-10;9,-10":      rig.V(0, 0, -1),
		"GROUP_SET|*|SimpleExternalForce=0,0,-10":              rig.V(0, 0, -1),
		"NOTIFY_SET|*|never|Strength=10|Duration=5|Motion=odd": {},
	} {
		if moved := standing("0 " + cue).Sub(still); moved.Dot(want) < want.Len() || want == (rig.Vec3{}) && moved != want {
			t.Errorf("%s moved the hair by %v cm", cue, moved)
		}
	}
}

func TestSelectors(t *testing.T) {
	r := walking(t, "0 MODEL_ADD|doll|"+mascot+"|0,0,0|0,0,0|ON|mascot", "0 MODEL_ADD|c:d|"+mascot).to(0)
	each := len(r.hero().Groups())
	for selector, want := range map[string]int{
		"*": 3 * each, "mascot": 2 * each, "doll": each, "c:d": each, "c:d:Skirt": 1, "*:=Skirt": 3, "doll:Ski": 0, "doll:=Hair": 0, "doll:Skirt,Wing": 1,
	} {
		if got, err := r.Groups(selector); len(got) != want || err != nil {
			t.Errorf("%s reaches %d groups (%v), want %d", selector, len(got), err, want)
		}
	}
}

func TestWindMessagesChangeOnlyWhatTheyName(t *testing.T) {
	r := walking(t, "0 WIND_SET|*|WindDirection=0,0,1|timescale=2", "0 WIND_ADD|*:Skirt|SwayForce=3", "1 WIND_PRESET|mascot|Strong|Wind=1",
		"2 WIND_SET|mascot:Skirt|ConstantForce=1|bIsEnabled=False", "3 WIND_SET|*|TimeScale=", "3 WIND_DELETE|*:Skirt|Wind=2")
	skirt, hair := r.to(2).group("*:Skirt").Describe().Winds, windOf(r.group("*:Hair"))
	if hair.ConstantForce != 8 || hair.TimeScale != 2 || hair.Direction != rig.V(0, 0, -1) || !hair.Enabled {
		t.Errorf("hair: %+v", hair)
	}
	if *skirt[0].SwayForce != 4 || *skirt[1].SwayForce != 3 || *skirt[0].ConstantForce != 1 || *skirt[1].ConstantForce != 1 || *skirt[1].Enabled {
		t.Errorf("skirt: %v and %v", param.Assignments(skirt[0]), param.Assignments(skirt[1]))
	}
	if g := r.to(3).group("*:Skirt"); windOf(g).TimeScale != 1 || g.Sim().WindCount() != 1 {
		t.Errorf("%d winds: %+v", g.Sim().WindCount(), windOf(g))
	}
}

func TestARefusedValueLeavesTheWindAsItWas(t *testing.T) {
	r := walking(t, "0 WIND_PRESET|*|Breeze").to(5)
	r.Post(parsed(t, "WIND_SET|*|ConstantForce=9|SwayPeriod=-1"))
	r.Post(parsed(t, "WIND_SET|*|ConstantForce=9|ApplyBoneFilter=nobone"))
	r.Post(parsed(t, "GROUP_SET|*|Damping=0.9|MaxSubsteps=0"))
	wantError(t, r.Step(), "SwayPeriod", "nobone", "MaxSubsteps")
	samePoses(t, "after the refusals", posesOf(r.to(20).Scene), posesOf(walking(t, "0 WIND_PRESET|*|Breeze").to(20).Scene))
}

func TestAnEditDoesNotResetTheChains(t *testing.T) {
	plain := walking(t, "0 WIND_PRESET|*|Storm")
	edited := walking(t, "0 WIND_PRESET|*|Storm", "30 GROUP_SET|*|TeleportDistanceThreshold=299", "30 IK_DEPTH|*|"+legIK+"|0", "30 SHARED_WIND_SET|Other")
	samePoses(t, "after an edit that changes nothing visible", posesOf(edited.to(40).Scene), posesOf(plain.to(40).Scene))
}

func TestDescribedValuesCanBeSentBack(t *testing.T) {
	r := walking(t).to(0)
	want := r.group("*:Skirt").Describe()
	r.Post(scene.NewMessage("GROUP_SET", append([]string{"*:Skirt"}, param.Assignments(want)...)...))
	r.Post(scene.NewMessage("WIND_SET", append([]string{"*:Skirt"}, param.Assignments(want.Winds[0])...)...))
	for _, collider := range want.Colliders {
		r.Post(scene.NewMessage("COLLIDER_SET", append([]string{"*:Skirt", collider.Name}, param.Assignments(collider)...)...))
	}
	if diff := cmp.Diff(want, r.to(1).group("*:Skirt").Describe()); diff != "" {
		t.Error(diff)
	}
}

func TestGroupsCollidersAndLinksByMessage(t *testing.T) {
	r := walking(t, "1 GROUP_ADD|mascot|Arm|左ひじ", "1 COLLIDER_SET|*:Arm|ball|Shape=Box|DrivingBone=頭|OffsetLocation=0,0,8",
		"1 LINK_SET|*:Arm|左ひじ|左手首|Slack=2", "1 GROUP_SET|*:Skirt|Enabled=false", "1 WORLD_COLLIDER_SET|wall|Shape=Plane|OffsetRotation=90,0,0",
		"2 COLLIDER_SET|*:Arm|ball|Enabled=false", "2 LINK_DELETE|*:Arm|左手首|左ひじ", "3 GROUP_DELETE|*:Arm,Skirt", "3 WORLD_COLLIDER_DELETE|wall").to(0)
	before := r.Document()
	hasBall := func(def sim.GroupDef) bool {
		return slices.ContainsFunc(def.Colliders, func(c sim.Collider) bool { return c.Shape == sim.Box && c.Offset.Pos == rig.V(0, 0, -8) })
	}
	if def := r.to(1).group("*:Arm").Sim().Def(); !hasBall(def) || len(def.Links) != 1 || r.group("*:Skirt").Enabled() {
		t.Errorf("arm: %+v", def)
	}
	if normal := r.WorldColliders()[0].Offset.Rot.Rotate(rig.V(0, 1, 0)).Mirror(); !near(normal, rig.V(0, 0, 1)) {
		t.Errorf("the wall faces %v", normal)
	}
	if def := r.to(2).group("*:Arm").Sim().Def(); hasBall(def) || len(def.Links) != 0 {
		t.Errorf("arm: %+v", def)
	}
	if diff := cmp.Diff(before, r.to(3).Document()); diff != "" {
		t.Error(diff)
	}
}

func TestEffectsGoByAlias(t *testing.T) {
	r := walking(t, "0 GUST_START|*|puff|10|9|0|0", "0 MULTIPLIER_START|*|soft|-1|0|0|Radius=2", "0 MULTIPLIER_PUSH|*|held|0.5|3|0|Radius=3",
		"5 GUST_STOP|*|puff|0", "6 MULTIPLIER_STOP|*|soft|0", "7 FORCE_START|*|lift|9|Kind=Gravity", "8 GROUP_RESET|*", "9 GROUP_REINIT|*")
	for step, want := range [][]string{{"puff", "held", "soft"}, 4: {"puff", "soft"}, {"soft"}, {}, {"lift"}, {"lift"}, {}} {
		got := []string{}
		for _, effect := range r.to(step).group("*").Sim().AppendEffects(nil) {
			got = append(got, r.Alias(effect.Handle))
		}
		if slices.Sort(got); want != nil && !slices.Equal(got, slices.Sorted(slices.Values(want))) {
			t.Errorf("step %d: %v, want %v", step, got, want)
		}
	}
}

func TestANotifyFiresOnItsFrameInEveryLoop(t *testing.T) {
	r := walking(t, "0 NOTIFY_SET|mascot|puff|Frame=5|Strength=10|Duration=0.1|FilterTags=Skirt").to(0)
	loop := 2 * int(r.hero().Mixer().Layer(0).Length)
	var starts []int
	for step, was := 1, 0; step < loop+20; step++ {
		is := len(r.to(step).group("*:Skirt").Sim().AppendEffects(nil))
		if is > was {
			starts = append(starts, step)
		}
		if was = is; len(r.group("*:Hair").Sim().AppendEffects(nil)) > 0 {
			t.Fatal("the filter let the gust through to the hair")
		}
	}
	if !slices.Equal(starts, []int{10, loop + 10}) {
		t.Errorf("fired in steps %v of a loop of %d", starts, loop)
	}
}

func TestASharedWindServesItsOwnerAndAttachments(t *testing.T) {
	r := walking(t, "0 MODEL_ADD|doll|"+mascot+"|0,0,0|0,0,0|ON|mascot", "0 MODEL_ADD|other|"+mascot, "0 SHARED_WIND_SET|Default|Model=mascot",
		"1 WIND_PRESET|mascot|Strong", "2 WIND_SET|doll|ConstantForce=1", "3 SHARED_WIND_ENABLE|*|OFF", "3 SHARED_WIND_COLLISION|*|OFF",
		"4 SHARED_WIND_REINIT|Default", "5 SHARED_WIND_DELETE|Default")
	force := func(model string) float64 { return windOf(r.group(model)).ConstantForce }
	if r.to(2); force("mascot") != 8 || force("doll") != 1 || force("other") != 0 {
		t.Errorf("forces %v, %v and %v", force("mascot"), force("doll"), force("other"))
	}
	if info := r.to(3).SharedWinds()[0].Info(); info.Enabled || info.Collision.Floor {
		t.Errorf("overridden: %+v", info)
	}
	if info := r.to(4).SharedWinds()[0].Info(); !info.Enabled || !info.Collision.Floor || windOf(r.group("doll")).SwayForce != 4 {
		t.Errorf("re-initialised: %+v", info)
	}
	if r.to(5); force("mascot") != 0 || force("doll") != 1 {
		t.Errorf("on their own: %v and %v", force("mascot"), force("doll"))
	}
}

func TestAnExactTagStopsAtTheModelsOwnGroup(t *testing.T) {
	r := walking(t, "0 MODEL_ADD|doll|"+mascot+"|0,0,0|0,0,0|ON|mascot", "0 GROUP_ADD|doll|Arm|左腕").to(1)
	for selector, want := range map[string]string{
		"mascot:=Skirt": "mascot ", "doll:=Skirt": "doll ", "mascot:=Arm": "doll ", "mascot:Skirt": "mascot doll ", "*:=Skirt": "mascot doll ",
	} {
		groups, err := r.Groups(selector)
		must(t, err)
		got := ""
		for _, g := range groups {
			got += g.Model().Alias() + " "
		}
		if got != want {
			t.Errorf("%s reaches %q, want %q", selector, got, want)
		}
	}
}

func TestASharedWindOutlastsItsPreset(t *testing.T) {
	files := texts{"sea.presets.toml": "version = 1\n[[preset]]\ntag = \"Gale\"\nConstantForce = 21"}
	for name, r := range map[string]*run{
		"as an input": start(t, files.cache(), []string{"demo:wind", "sea.presets.toml"}),
		"by message":  start(t, files.cache(), []string{"demo:wind"}, "0 PRESET_FILES|sea.presets.toml"),
	} {
		if force := windOf(r.to(2).group("*:Skirt")).ConstantForce; force != 2 || len(r.Presets()) != 1 {
			t.Errorf("%s: a force of %v, and the presets %v", name, force, r.Presets())
		}
	}
}

func TestAPresetFileHasNoFallBack(t *testing.T) {
	data, err := document.EncodePresets([]param.Preset{{Tag: "Sea.Gale", WindShape: param.WindShape{ConstantForce: new(21.0)}}})
	must(t, err)
	files := texts{"sea.presets.toml": string(data), "bad.presets.toml": "version = 1\n[[preset]]\ntag = \"A\"\nSwayPeriod = 0"}
	r := start(t, files.cache(), []string{mascot, "sea.presets.toml"},
		"0 WIND_PRESET|*|Sea.Gale", "1 WIND_PRESET|*|Storm", "2 WIND_PRESET|*|Sea", "3 PRESET_FILES", "3 PRESET_SET|Own|SwayForce=2", "3 WIND_PRESET|*|Storm",
		"4 WIND_PRESET|*|Own", "5 PRESET_FILES|bad.presets.toml")
	if force := windOf(r.to(0).group("*")).ConstantForce; force != 21 {
		t.Errorf("force %v", force)
	}
	wantError(t, r.Step(), "Storm")
	wantError(t, r.Step(), "Sea")
	if wind := windOf(r.to(4).group("*")); wind.ConstantForce != 0 || wind.SwayForce != 2 {
		t.Errorf("wind %+v", wind)
	}
	wantError(t, r.Step(), "bad.presets.toml:4: ", "SwayPeriod")
}

func TestControllersByMessage(t *testing.T) {
	r := start(t, demos(), []string{mascot}).to(0)
	m := r.hero()
	wrist, shoulder := m.Rig().Skeleton.Find("左手首"), m.World(m.Rig().Skeleton.Find("左腕")).Pos
	rest := m.World(wrist).Pos
	goal := shoulder.Add(rig.V(0.3, 0, -0.7).Scale(rest.Sub(shoulder).Len()))
	for _, c := range []struct {
		message string
		steps   int
		want    rig.Vec3
	}{
		{"IK_ADD|mascot|左手首|左腕|-|offset=" + param.VectorOf(goal).String(), 1, goal},
		{"IK_WEIGHT|mascot|左手首|0|0.5", 30, rest},
		{"IK_SET|mascot|左手首|Method=CCD", 1, rest},
		{"IK_SET|mascot|左手首|Weight=1", 1, goal},
		{"IK_DELETE|mascot|左手首", 1, rest},
	} {
		r.Post(parsed(t, c.message))
		if got := r.to(r.Now() + c.steps).hero().World(wrist).Pos; got.Sub(c.want).Len() > 0.02 {
			t.Errorf("%s: the wrist is at %v, want %v", c.message, got, c.want)
		}
	}
}

func TestLimitsAreRightHandedDegrees(t *testing.T) {
	r := start(t, demos(), []string{mascot}, "0 IK_ADD|mascot|左手首|左ひじ|頭", "0 IK_LIMIT|mascot|左手首|左ひじ|min=0,-30,0|max=0,-30,0").to(0)
	turn := r.hero().Pose().Local[r.hero().Rig().Skeleton.Find("左ひじ")].Rot.Mirror()
	if want := rig.AxisAngle(rig.V(0, 1, 0), -math.Pi/6); turn.Inverse().Mul(want).Angle() > 1e-6 {
		t.Errorf("the elbow turns by %v", turn)
	}
	def, err := r.hero().Solver().Controller("左手首")
	must(t, err)
	if limit := param.ControllerOf(def).Limits[0]; *limit.Min != (scene.Vector{0, -30, 0}) {
		t.Errorf("described as %v", param.Assignments(limit))
	}
}

func TestFixOrder(t *testing.T) {
	r := start(t, demos(), []string{mascot}, "0 IK_ADD|mascot|左手首|左腕|右手首", "0 IK_ADD|mascot|右手首|右腕|頭", "1 IK_FIX_ORDER|*")
	if before, after := r.to(0).Lint(), r.to(1).Lint(); len(before) != 1 || len(after) != 0 {
		t.Errorf("problems %q, then %q", before, after)
	}
}

func TestATuningFitsAnotherModelByTag(t *testing.T) {
	r := walking(t).to(0)
	fitted, leftOut := engine.FitTuning(document.Tuning{
		Groups: []param.Group{
			{Tag: "Hair.Elsewhere", Roots: &[]string{"foreign"}, Settings: param.Settings{Damping: new(0.5)}},
			{Tag: "Skirt", Settings: param.Settings{Damping: new(0.7)}, Exclude: &[]string{"foreign"}},
			{Tag: "Wing", Settings: param.Settings{Damping: new(0.9)}},
			{Tag: "Fin", Roots: &[]string{"foreign"}},
		},
		IK: []param.Controller{{Name: legIK, Depth: new(2)}, {Name: "tentacle", Depth: new(1)}},
	}, r.hero())
	doc := r.Document()
	doc.Models[0].Tuning = fitted
	s, err := scene.New(demos(), doc, scene.Options{NoTextures: true})
	must(t, err)
	hair, skirt := firstGroup(t, s, "*:Hair").Describe(), firstGroup(t, s, "*:Skirt").Describe()
	if *hair.Damping != 0.5 || *skirt.Damping != 0.7 || len(fitted.IK) != 1 || len(leftOut) != 3 ||
		leftOut[0] != `the model has no group like "Wing", "Fin"` {
		t.Errorf("damping %v and %v, %d controllers, left out %q", *hair.Damping, *skirt.Damping, len(fitted.IK), leftOut)
	}
}

func TestForcesAndSharedGustsStop(t *testing.T) {
	r := walking(t, "0 SHARED_WIND_SET|Default", "0 SHARED_GUST_START|Default|10|9|0|0", "0 FORCE_START|*|lift|9|Kind=Gravity",
		"5 SHARED_GUST_STOP|*|0", "5 FORCE_STOP|*|lift|0")
	running := func(step int) (gusts int, lifts bool) {
		effects := r.to(step).group("*").Sim().AppendEffects(nil)
		return r.SharedWinds()[0].Info().Gusts, slices.ContainsFunc(effects, func(e sim.Effect) bool { return r.Alias(e.Handle) == "lift" })
	}
	if gusts, lifts := running(4); gusts != 1 || !lifts {
		t.Errorf("before: %d gusts, force %v", gusts, lifts)
	}
	if gusts, lifts := running(6); gusts != 0 || lifts {
		t.Errorf("after: %d gusts, force %v", gusts, lifts)
	}
}
