package scene_test

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/scene"
)

func TestAVersion1FileOpensWhole(t *testing.T) {
	const name = "testdata/version1.kazami.toml"
	r := start(t, demos(), []string{name}).to(2)
	if r.said(engine.LevelWarning, "") != 0 {
		t.Errorf("notes: %v", r.notes)
	}
	arm, guest := r.group("hero:Arm").Describe(), r.group("guest").Describe()
	if *arm.Winds[0].ConstantForce != 8 || *guest.Damping != 0.3 || windOf(r.group("doll")).ConstantForce != 21 || r.Camera().Distance != 50 {
		t.Errorf("arm %v, guest %v, camera %v", param.Assignments(arm), *guest.Damping, r.Camera())
	}
	stored, err := os.ReadFile(name)
	must(t, err)
	written, err := r.Document().Encode(name)
	must(t, err)
	migrated := strings.NewReplacer("[defaults]\nsolver = \"Kawaii\"\n\n", "", "FollowBone = \"-\"\n", "", "version = 2", "version = 1")
	if diff := cmp.Diff(string(stored), migrated.Replace(string(written))); diff != "" || *arm.Solver != "Kawaii" {
		t.Error(diff)
	}
}

// someEdits has one of each kind of edit; %v stands for a number from 0 to 1.
var someEdits = []string{
	"WIND_PRESET|*|Storm", "WIND_SET|*:Skirt|SwayForce=%v|WindDirection=%v,0,-1", "WIND_ADD|*:Hair|ConstantForce=%v", "WIND_ADD|*:Skirt",
	"WIND_DELETE|*|Wind=1", "WIND_SET|*|ForceRateByBoneLengthRate=0,%v;1,1", "SHARED_WIND_SET|Default|RandomForce=%v", "SHARED_WIND_PRESET|*|Breeze",
	"SHARED_WIND_DELETE|Default", "PRESET_SET|Mine|ConstantForce=%v", "PRESET_DELETE|Mine", "GROUP_ADD|mascot|Arm|左ひじ",
	"GROUP_SET|*|Damping=%v|StiffnessCurve=()|Support=0", "GROUP_SET|*:Skirt|Enabled=false", "GROUP_DELETE|*:Arm",
	"COLLIDER_SET|*:Skirt|a \"b\"|OffsetRotation=%v,20,30|DrivingBone=下半身", "COLLIDER_DELETE|*|a \"b\"", "LINK_SET|*:Arm|左ひじ|左手首|Slack=%v",
	"WORLD_COLLIDER_SET|ball|OffsetLocation=0,70,%v|Radius=20", "NOTIFY_SET|mascot|n|Frame=2|Strength=30|Duration=%v", "NOTIFY_DELETE|mascot|n",
	"IK_DEPTH|*|" + legIK + "|-2", "IK_ADD|mascot|右手首|右腕|頭|weight=%v", "IK_LIMIT|*|右手首|右ひじ|bend=0,%v,0", "IK_SET|*|" + legIK + "|offset=0,%v,0",
	"IK_DELETE|*|右手首", "IK_FIX_ORDER|*", "MORPH_SET|*|" + blink + "|%v", "STAGE_SET|floor_collision=false|edge_width=%v",
	`KEY_BIND|1|Go|q"GUST_START|*|g|%v|1|0|0"`, "KEY_UNBIND|1",
}

func drawEdit(t *rapid.T) scene.Message {
	number := param.FormatNumber(rapid.Float64Range(0, 1).Draw(t, "number"))
	return parsed(t, strings.ReplaceAll(rapid.SampledFrom(someEdits).Draw(t, "edit"), "%v", number))
}

func TestSaveThenLoadGivesTheSamePoses(t *testing.T) {
	const name = "/work, in progress/a.kazami.toml"
	posesAfter := func(t *rapid.T, doc *scene.Document) *scene.Scene {
		s, err := scene.New(demos(), doc, scene.Options{NoTextures: true, Cues: cues(t, "3 KEY|1")})
		must(t, err)
		must(t, s.RunTo(12))
		return s
	}
	rapid.Check(t, func(t *rapid.T) {
		session := open(t, demos(), mascot, walk)
		for range rapid.IntRange(1, 10).Draw(t, "edits") {
			_ = session.Edit(drawEdit(t)) // one that does not apply changes nothing
		}
		saved, err := session.Document().Encode(name)
		must(t, err)
		loaded, err := document.Decode(name, saved, engine.Opening(demos(), "").Verify)
		must(t, err)
		samePoses(t, string(saved), posesOf(posesAfter(t, loaded)), posesOf(posesAfter(t, session.Document())))
		if again, err := loaded.Encode(name); string(again) != string(saved) || err != nil {
			t.Fatal(err, cmp.Diff(string(saved), string(again)))
		}
	})
}

func TestPathsAreRelativeToTheSceneFile(t *testing.T) {
	doc := &scene.Document{
		Models: []document.ModelDef{{Alias: "a", File: "/art/models/a.pmx"}},
		Keys:   []message.Key{{Key: "1", Messages: []scene.Message{parsed(t, "MOTION_ADD|a|b|/art/scenes/wave.vmd")}}},
	}
	data, err := doc.Encode("/art/scenes/a.kazami.toml")
	must(t, err)
	if text := string(data); !strings.Contains(text, `"../models/a.pmx"`) || !strings.Contains(text, `"MOTION_ADD|a|b|wave.vmd"`) {
		t.Error(text)
	}
	if doc.Models[0].File != "/art/models/a.pmx" || doc.Keys[0].Messages[0].Args[2] != "/art/scenes/wave.vmd" {
		t.Error("encoding changed the document")
	}
}

func TestSceneFileErrorsGiveTheLine(t *testing.T) {
	const opening = "version = 1\n[[model]]\nalias = \"a\"\nfile = \"" + mascot + "\"\n"
	for rest, want := range map[string][]string{
		"posiion = [0, 0, 0]": {":5: ", `the nearest is "position"`},
		"[[model.ik]]\ngoal = \"頭\"\ntip = \"左手くび\"":                                             {":7: ", `the nearest is "左手`},
		"[[model.ik]]\ntip = \"左手首\"\nhead = \"右腕\"\ngoal = \"頭\"":                               {":7: ", "ancestor"},
		"[[model.ik]]\ntip = \"左手首\"\ngoal = \"頭\"\n[[model.ik.limit]]\nbone = \"x\"":            {":8: ", `"x"`},
		"[[model.ik]]\ntip = \"左手首\"\ngoal = \"頭\"\ntype = \"Aim\"":                              {":8: ", "Position, LookAt"},
		"[[model.ik]]\nname = \"左足IK\"":                                                          {":6: ", legIK},
		"[[model.group]]\ntag = \"Skirt\"\n[[model.group.wind]]\nSwayPeriod = 0":                 {":8: ", "SwayPeriod"},
		"[[model.group]]\ntag = \"Skirt\"\nRadius = 1\nDamping = -1":                             {":8: ", "Damping"},
		"[[model.group]]\ntag = \"New\"\nRoots = [\"x\"]":                                        {":7: ", `unknown bone "x"`},
		"[[model.motion]]\nalias = \"b\"\nfile = \"gone.vmd\"":                                   {":7: ", "gone.vmd"},
		"rotation = [0, 1e30, 0]":                                                                {":5: ", "out of range"},
		"[[model]]\nalias = \"a\"":                                                               {":5: ", "twice"},
		"[[key]]\nkey = \"1\"\nmessages = [\"WIND_PRESET|*\"]":                                   {":7: ", "the preset is missing"},
		"[[model.group]]\ntag = \"Skirt\"\nRadius = 1\nDamping = 0\nTargetFramerate = 0":         {":9: ", "TargetFramerate: 0 is not from 1 to 1000"},
		"[[model.group]]\ntag = \"*\"\nRadius = 1\nSupportCurve = [[1, 0], [0, 1]]\nDamping = 0": {":8: ", "SupportCurve"},
		"[[model.group]]\ntag = \"*\"\nRadius = 1\nFollowBone = \"x\"":                           {":8: ", `unknown bone "x"`},
		"[[model.notify]]\nname = \"n\"\nKind = \"Range\"\nBlendIn = -1":                         {":8: ", "BlendIn"},
		"[[cue]]\nmessage = \"KEY|1\"\nat = \"soon\"":                                            {":7: ", "soon"},
		"[[shared_wind]]\nPreset = \"Gale\"":                                                     {":6: ", "Gale"},
	} {
		_, err := document.Decode("a.kazami.toml", []byte(opening+rest), engine.Opening(demos(), "").Verify)
		wantError(t, err, "a.kazami.toml"+want[0], want[1])
	}
	_, err := document.Decode("a.kazami.toml", []byte("version = 3\nfuture = 1"), engine.Opening(demos(), "").Verify)
	wantError(t, err, "a.kazami.toml:1: ", "version 3")
}

func TestInputs(t *testing.T) {
	doc, err := scene.Open(demos(), walk, mascot, wave, mascot, wave)
	must(t, err)
	want := []document.ModelDef{
		{Alias: "mascot", File: mascot, Motions: []param.MotionDef{{Alias: "base", File: walk, Loop: true}, {Alias: "wave", File: wave, Loop: true, Part: true}}},
		{Alias: "mascot-2", File: mascot, Motions: []param.MotionDef{{Alias: "base", File: wave, Loop: true}}},
	}
	if diff := cmp.Diff(want, doc.Models); diff != "" {
		t.Error(diff)
	}
	for input, cause := range map[string]string{walk: "no model", "a.txt": "not a kind of file", "a.RAR": "unpack it", "demo:wnd": "wind", "gone.kazami.toml": "no such file"} {
		_, err := scene.Open(demos(), input)
		wantError(t, err, input, cause)
	}
}

func FuzzSceneFile(f *testing.F) {
	stored, err := os.ReadFile("testdata/version1.kazami.toml")
	must(f, err)
	f.Add(strings.Replace(string(stored), `preset_files = ["version1.presets.toml"]`, "", 1))
	f.Add(demoFile(f, "ik-depth.kazami.toml"))
	files := texts{}.cache()
	f.Fuzz(func(t *testing.T, text string) {
		doc, err := document.Decode("demo:/a.kazami.toml", []byte(text), engine.Opening(files, "").Verify)
		if err != nil {
			return
		}
		saved, err := doc.Encode("demo:/a.kazami.toml")
		must(t, err)
		_, err = document.Decode("demo:/a.kazami.toml", saved, engine.Opening(files, "").Verify)
		must(t, err)
	})
}

func TestDecomposedNamesAreFound(t *testing.T) {
	r := walking(t, "0 MORPH_SET|mascot|まは\u3099たき|1", "0 MODEL_BINDBONE|mascot|左ひし\u3099|0,0,0|0,0,0").to(0)
	if m := r.hero(); m.Pose().Morphs[m.Rig().FindMorph(blink)] != 1 {
		t.Error("the morph is not held")
	}
}

func TestTheFirstMotionIsTheBaseEvenAfterAPose(t *testing.T) {
	doc, err := scene.Open(texts{"sit.vpd": "Vocaloid Pose Data file\nm.osm;\n0;\n"}.cache(), mascot, "sit.vpd", walk)
	must(t, err)
	want := []param.MotionDef{{Alias: "sit", File: "sit.vpd", Loop: true, Smooth: new(false)}, {Alias: "base", File: walk, Loop: true}}
	if diff := cmp.Diff(want, doc.Models[0].Motions); diff != "" {
		t.Error(diff)
	}
}

func TestAWindThatAllGroupsShareIsSavedOnce(t *testing.T) {
	r := walking(t, "0 WIND_PRESET|*|Strong", "1 WIND_SET|*:Skirt|SwayForce=1.0f", "2 GROUP_ADD|mascot|Arm|左ひじ").to(2)
	saved, err := r.Document().Encode("a.kazami.toml")
	must(t, err)
	skirt, hair, arm := windOf(r.group("*:Skirt")), windOf(r.group("*:Hair")), windOf(r.group("*:Arm"))
	if strings.Count(string(saved), "ConstantForce") != 1 || skirt.SwayForce != 1 || hair.SwayForce != 4 || arm.ConstantForce != 8 {
		t.Errorf("sway %v and %v, a new group's force %v, in:\n%s", skirt.SwayForce, hair.SwayForce, arm.ConstantForce, saved)
	}
}
