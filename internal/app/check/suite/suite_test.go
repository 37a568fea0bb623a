package suite

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"github.com/kazami/kazami/internal/app/check/pixels"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/picture/overlay"
	"github.com/kazami/kazami/sim"
)

const busyDefaults = `
[defaults] # 風
inputs = ['models\hero.pmd', "demo:wind"]
cues = ["0 KEY|1"]
size = "320x240"
overlays = ["bones"]
physics = false
transparent = true
camera = { distance = 30, fov = 20 }
tolerance = { color = 9 }
`

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// writeSuite puts a suite in a new folder, with empty files beside it, and returns its path. It is of version 1 unless it says otherwise.
func writeSuite(t *testing.T, body string, files ...string) string {
	path := filepath.Join(t.TempDir(), "odd [folder]", "suite.toml")
	if !strings.HasPrefix(body, "version") {
		body = "version = 1\n" + body
	}
	for _, file := range append(files, "suite.toml") {
		file = filepath.Join(filepath.Dir(path), file)
		must(t, os.MkdirAll(filepath.Dir(file), 0o777))
		must(t, os.WriteFile(file, nil, 0o666))
	}
	must(t, os.WriteFile(path, []byte(body), 0o666))
	return path
}

func dealt(shots []Shot, shard Shard) (kept []Shot) {
	for _, i := range shard.Deal(shots) {
		kept = append(kept, shots[i])
	}
	return kept
}

func names(shots []Shot) string {
	var list []string
	for _, shot := range shots {
		list = append(list, shot.Name)
	}
	return strings.Join(list, " ")
}

func TestDefaultsAndOverrides(t *testing.T) {
	path := writeSuite(t, busyDefaults+`
[[shot]]
name = "plain"

[[shot]]
name = "own"
at = [30, "1.5s"]
cue_files = "more.cues"
cues = ["1s MOTION_ADD|hero|wave|wave.vmd"]
overlays = []
physics = true
seed = 4
camera.distance = 10
tolerance.tile_percent = 0
`)
	folder := filepath.Dir(path)
	must(t, os.WriteFile(filepath.Join(folder, "more.cues"), []byte("5 KEY|2\n"), 0o666))
	suite, err := Load(path)
	must(t, err)
	if got := names(suite.Shots); got != "plain own@30 own@1.5s" {
		t.Fatal(got)
	}
	plain := Shot{
		Name: "plain", Entry: "plain", Variant: "plain", Warned: []Fault{MissingFile, MissingTexture, UnknownMessage, FailedCue, LateCue}, StartSolver: new(sim.Kawaii), Line: 13, Baseline: filepath.Join(folder, "baselines", "plain.png"),
		Inputs: []string{filepath.Join(folder, "models", "hero.pmd"), "demo:wind"}, NoPhysics: true, Transparent: true,
		Cues: []message.Cue{{Message: message.New("KEY", "1"), Source: path + ":5"}},
		Size: Size{X: 320, Y: 240}, Overlays: overlay.Bones, Camera: Camera{Distance: new(30.0), FieldOfView: new(20.0)},
		Tolerance: pixels.DefaultTolerance,
	}
	plain.Tolerance.Color = 9
	own := plain
	own.Name, own.Entry, own.Line, own.Baseline = "own@1.5s", "own", 16, filepath.Join(folder, "baselines", "own@1.5s.png")
	own.Step, own.Overlays, own.NoPhysics, own.Seed, own.Camera.Distance, own.Tolerance.TilePercent = 90, 0, false, new(4), new(10.0), 0
	own.Variant, own.LastStep, own.CueFiles = "own", 90, []string{filepath.Join(folder, "more.cues")}
	own.Cues = []message.Cue{
		{Step: 5, Message: message.New("KEY", "2"), Source: filepath.ToSlash(folder) + "/more.cues:1"},
		{Step: 60, Message: message.New("MOTION_ADD", "hero", "wave", filepath.ToSlash(folder)+"/wave.vmd"), Source: path + ":20"},
	}
	if diff := cmp.Diff([]Shot{plain, own}, []Shot{suite.Shots[0], suite.Shots[2]}, cmpopts.IgnoreFields(Shot{}, "Timeline")); diff != "" {
		t.Error(diff)
	}
}

func TestBadSuites(t *testing.T) {
	const shot = "[[shot]]\nname = 'a'\n"
	for body, want := range map[string]string{
		"":                                       " the suite has no [[shot]]",
		"[[shot]]\nat = 1":                       `2: shot[0] has no "name"`,
		"[[shot]]\nname = '../a'":                `3: the name "../a" is a path`,
		"[[shot]]\nname = '..\\a'":               "3: the name",
		"[[shot]]\nname = '/tmp/a'":              "3: the name",
		"[[shot]]\nname = ''":                    "3: a shot's name cannot be empty",
		"[[shot]]\nname = \"\\u001b[2J\"":        "3: the name",
		shot + "[[shot]]\nname = 'A'":            `5: the name "A" is already used on line 3`,
		shot + "at = [1, 1]":                     `3: the name "a@1" is already used`,
		shot + "at = []":                         "4: at needs at least one time",
		shot + "at = 1.5":                        `4: at: time "1.5" is not a whole step`,
		shot + "size = '0x9'":                    `4: size: "0x9" is not a size`,
		shot + "overlay = ['ik']":                `4: unknown key "overlay"; the nearest is "overlays"`,
		shot + "overlays = ['bone']":             `4: unknown overlay "bone"`,
		shot + "cues = ['0 KEY|1',\n'KEY|1']":    `5: "KEY|1" is not a time followed by`,
		shot + "cue_files = ['gone']":            "4: FOLDER/gone: no such file",
		shot + "camera.fov = 0":                  "4: fov must lie",
		"[defaults.tolerance]\ncolor = 300":      "3: color: 300 is out of range",
		"[defaults.tolerance]\ntile_percent=101": "3: tile_percent must be from 0 to 100",
	} {
		path := writeSuite(t, body)
		want = strings.Replace(want, "FOLDER", filepath.ToSlash(filepath.Dir(path)), 1)
		if _, err := Load(path); err == nil || !strings.HasPrefix(err.Error(), path+":"+want) {
			t.Errorf("%q:\n got %v\nwant %s", body, err, want)
		}
	}
}

func TestSelect(t *testing.T) {
	path := writeSuite(t, `shot = [{name="wind",at=[1,2]}, {name="wind-2"}, {name="panel-a"}, {name="panel-b"}, {name="w[1]"}]`)
	for _, c := range []struct{ only, skip, shard, want string }{
		{"wind", "", "1/1", "wind@1 wind@2"},
		{"wind@2 w[1]", "", "1/1", "wind@2 w[1]"},
		{"w*", "*@?", "1/1", "wind-2 w[1]"},
		{"", "panel-* unmatched", "1/2", "wind@1 wind@2 w[1]"},
		{"", "panel-*", "2/2", "wind-2"},
		{"", "", "6/6", ""},
		{"wind panel-c", "", "1/1", path + `: unknown shot "panel-c"; the nearest is "panel-a"`},
		{"", "*", "1/1", path + ": the filters leave no shot to check"},
	} {
		suite, err := Load(path)
		must(t, err)
		var shard Shard
		must(t, shard.UnmarshalText([]byte(c.shard)))
		selected, err := suite.Select(strings.Fields(c.only), strings.Fields(c.skip))
		if got := names(dealt(selected, shard)); err == nil && got != c.want || err != nil && err.Error() != c.want {
			t.Errorf("%+v gives %q, %v", c, got, err)
		}
	}
	for _, bad := range []string{"0/2", "3/2", "1", "a/b", "1/2/3"} {
		if new(Shard).UnmarshalText([]byte(bad)) == nil {
			t.Errorf("the shard %q was accepted", bad)
		}
	}
}

func TestAddShotKeepsTheTextAndOverridesTheDefaults(t *testing.T) {
	for _, saved := range []encoding.Encoding{unicode.UTF8, japanese.ShiftJIS, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)} {
		path := writeSuite(t, "")
		before, err := saved.NewEncoder().Bytes([]byte(strings.ReplaceAll("version = 1"+busyDefaults+"# no line end", "\n", "\r\n")))
		must(t, err)
		must(t, os.WriteFile(path, before, 0o666))
		folder := filepath.Dir(path)
		shot := Shot{
			Name: "前髪 it's", Inputs: []string{filepath.Join(folder, "..", "a.pmx"), "demo:wind"}, Step: 75, Seed: new(3),
			Cues: []message.Cue{{Step: 75, Message: message.New("MOTION_ADD", "a", "b", filepath.ToSlash(folder)+"/c.vmd")}},
			Size: Size{X: 320, Y: 240}, UI: true, Overlays: overlay.IK | overlay.Physics,
			Camera: CameraOf(engine.Camera{Target: param.Vector{0, 1.5, 0}, Distance: 20, FieldOfView: 30}),
		}
		must(t, AddShot(path, shot))
		must(t, AddShot(path, Shot{Name: "bare"}))
		suite, err := Load(path)
		must(t, err)
		ignored := cmp.Options{cmpopts.IgnoreFields(Shot{}, "Warned", "StartSolver", "Entry", "Variant", "Timeline", "LastStep", "Line", "Baseline", "Tolerance"), cmpopts.IgnoreFields(message.Cue{}, "Source")}
		if diff := cmp.Diff(shot, suite.Shots[0], ignored); diff != "" || len(suite.Shots[1].Cues) > 0 {
			t.Errorf("%v: %s %v", saved, diff, suite.Shots[1].Cues)
		}
		after, _ := os.ReadFile(path)
		if !bytes.HasPrefix(after, before) || bytes.Contains(after, []byte(folder)) || bytes.Count(after, []byte("\r")) != bytes.Count(after, []byte("\n")) {
			t.Errorf("%v: the file became\n%s", saved, after)
		}
	}
}

func TestAddShotCreatesASuiteAndRefusesBadShots(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "suite.toml")
	must(t, AddShot(path, Shot{Name: "a", Inputs: []string{"demo:wind"}, Step: 90}))
	errs := []error{AddShot(path, Shot{Name: "A"}), AddShot(path, Shot{Name: "../b"}), AddShot(path, Shot{Name: "c", Size: Size{X: -1, Y: 1}})}
	const want = "version = 2\n\n[[shot]]\nname = \"a\"\ninputs = [\"demo:wind\"]\nat = [90]\n"
	if got, _ := os.ReadFile(path); string(got) != want || slices.Contains(errs, nil) {
		t.Error(fmt.Sprint(errs), string(got))
	}
}
