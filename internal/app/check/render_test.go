package check

import (
	"fmt"
	"image"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kazami/kazami/internal/app/capture"
	"github.com/kazami/kazami/internal/app/check/baseline"
	"github.com/kazami/kazami/internal/app/check/pixels"
	"github.com/kazami/kazami/internal/app/check/report"
	"github.com/kazami/kazami/internal/app/check/suite"
	"github.com/kazami/kazami/sim"
)

// mascotShot is the whole mascot, small, in a light wind.
func mascotShot(cue, key string) string {
	cues := `"0 WIND_SET|*|ConstantForce=8"`
	if cue != "" {
		cues += fmt.Sprintf(", %q", cue)
	}
	return fmt.Sprintf("%sinputs = ['demo:/mascot.pmd']\nsize = '320x240'\nat = 40\ncues = [%s]\n%s", oneShot, cues, key)
}

func TestDeliberateChangesAreCaughtAndExplained(t *testing.T) {
	needOpenGL(t)
	path := writeSuite(t, mascotShot("", ""))
	expect(t, path, Options{Update: UpdateAll}, report.Updated, "")
	options := Options{NewPhotographer: oneContext(t, path)}
	for _, c := range []struct{ cue, key, cause string }{
		{"", "", ""},
		{"40 MODEL_BINDBONE|mascot|右ひじ|0,0,0|0,0,15", "", `^右ひじ turned 15.0°, and below it 右\S+ moved [\d.]+ cm`},
		{"40 MODEL_BINDFACE|mascot|まばたき|0.2", "", `^morph まばたき 0 → 0.2; cue "40 MODEL_BINDFACE.*" is new$`},
		{"0 WIND_SET|*|ConstantForce=9", "", ` moved .*; ConstantForce 8 → 9; cue `},
		{"20 GUST_START|mascot:Skirt|puff|10|1|0.1|0.1", "", `^スカート.*; gusts and multipliers none → puff 10 \(Skirt\); cue `},
		{"0 LIGHTDIRECTION|-0.5,1,0.5", "", `^pose identical; light direction `},
		{"", "transparent = true", `^pose identical.*transparent false → true$`},
		{"", "overlays = ['ik']", `^pose identical; overlays none → ik$`},
		{"", "camera.fov = 26.5", `^pose identical; camera fov \d+ → 26.5$`},
		{"30 MOTION_ADD|mascot|wave|demo:/wave.vmd|PART", "", `demo:/wave.vmd newly used.*layer wave is new`},
		{"", "", ""},
	} {
		writeFile(t, path, "version = 1\n"+mascotShot(c.cue, c.key))
		got := runSuite(t, path, options).Shots[0]
		if c.cause == "" && (got.Status != report.Passed || got.Difference.Changed+got.Difference.Antialiased > 0) ||
			c.cause != "" && (got.Status != report.Failed || !regexp.MustCompile(c.cause).MatchString(got.Cause())) {
			t.Errorf("%s%s: %s: %s; %s", c.cue, c.key, got.Status, got.Cause(), got.Measure)
		}
	}
}

func TestAnotherSampleCountPasses(t *testing.T) {
	needOpenGL(t)
	path := writeSuite(t, oneShot+"inputs = ['a.mdf', 'demo:/mascot.pmd']\nsize = '320x240'")
	for _, samples := range []string{"4", "0"} {
		writeFile(t, beside(path, "a.mdf"), "max_multi_sampling="+samples)
		got := runSuite(t, path, Options{Update: map[string]Update{"4": UpdateAll}[samples]}).Shots[0]
		if samples == "0" && (got.Status != report.Passed || got.Difference.Antialiased < 500) {
			t.Errorf("%s: %s; %+v", got.Status, got.Cause(), got.Difference)
		}
	}
}

func TestSharedTimelineGivesTheSamePictures(t *testing.T) {
	needOpenGL(t)
	path := writeSuite(t, `
[defaults]
inputs = ["demo:/mascot.pmd", "demo:/walk.vmd"]
cues = ["0 WIND_PRESET|*|Storm", "25 MOTION_ADD|mascot|x|gone.vmd"]
size = "160x120"
tolerance = { color = 0, tile_percent = 0, image_percent = 0, antialiasing = false }

[[shot]]
name = "side"
at = 5
camera.rotation = [0, 90, 0]

[[shot]]
name = "front"
at = [20, 10, 30, 40]`)
	options := Options{NewPhotographer: oneContext(t, path), Update: UpdateAll}
	if got := runSuite(t, path, options).Summary(); got != "2 errors, 3 updated" {
		t.Errorf("a cue that fails must fail every later shot: %s", got)
	}
	for _, name := range []string{"front@20", "front@10", "side"} { // backwards, so that each starts afresh
		if options.Only = []string{name}; runSuite(t, path, options).Count(report.Passed) != 1 {
			t.Errorf("%s differs when it is taken alone", name)
		}
	}
	if got := runSuite(t, path, Options{Jobs: 3}).Summary(); got != "2 errors, 3 passed" {
		t.Errorf("in three contexts: %s", got)
	}
}

const small = "version = 2\n[defaults]\nsize = '96x72'\n"

func TestAFaultWritesNothingUnlessItIsAllowed(t *testing.T) {
	needOpenGL(t)
	const mascot = "inputs = ['demo:/mascot.pmd']\n"
	path := writeSuite(t, "")
	copyDemos(t, path)
	must(t, os.Remove(beside(path, "mascot_hair.png")))
	writeFile(t, beside(path, "gone.fst"), "0 1 <eps> MODEL_ADD|hero|gone.pmd\n")
	writeFile(t, beside(path, "damaged.fst"), "0 1 <eps> MOTION_ADD|mascot|x|gone.fst\n")
	writeFile(t, beside(path, "tidy.fst"), "0 1 <eps> MOTION_DELETE|mascot|ended\n1 2 MY_OWN <eps>\n")
	options := Options{NewPhotographer: oneContext(t, path), Update: UpdateAll}
	for _, c := range []struct{ shot, fault, names string }{
		{"inputs = ['demo:/mascot.pmd', 'gone.fst']", "missing-file", "gone.pmd"},
		{"inputs = ['demo:/mascot.pmd', 'damaged.fst']", "missing-file", "gone.fst"},
		{"inputs = ['mascot.pmd']", "missing-texture", "mascot_hair.png"},
		{mascot + "cues = ['0 WIND_PRESTE|*|Storm']", "unknown-message", "WIND_PRESET"},
		{mascot + "cues = ['0 BLOW_HARD']", "unknown-message", "BLOW_HARD"},
		{mascot + "cues = ['0 WIND_PRESET|mascot:Hiar|Storm']", "failed-cue", "Hiar"},
		{mascot + "at = 9\ncues = ['10 WIND_PRESET|*|Storm']", "late-cue", "step 10"},
		{mascot + "camera = { target = [300, 10, 0], distance = 30 }", "no-model-in-view", "sees no model"},
		{mascot + "camera = { target = [0, 10, 50], distance = 5, rotation = [0, 180, 0] }", "no-model-in-view", "sees no model"},
		{"inputs = ['ik-claw.pmd', 'walk.vmd']", "unmatched-motion", "walk.vmd"},
		{"", "no-inputs", "no inputs"},
		{"at = 40\ncues = ['0 MODEL_ADD|hero|demo:/mascot.pmd']", "", ""},
		{"inputs = ['demo:/mascot.pmd', 'tidy.fst']\ncues = ['0 MY_OWN']", "", ""},
		{mascot + "at = [0, 9]\ncues = ['9 WIND_PRESET|*|Storm']", "", ""},
	} {
		run := func(heading, more string) report.Shot {
			must(t, os.RemoveAll(beside(path, "baselines")))
			writeFile(t, path, heading+oneShot+c.shot+"\n"+more)
			return runSuite(t, path, options).Shots[0]
		}
		got := run(small, "")
		if c.fault == "" {
			if got.Status != report.Updated {
				t.Errorf("%s: %s: %s", c.shot, got.Status, got.Cause())
			}
			continue
		}
		if got.Status != report.Errored || fmt.Sprint(got.Faults) != "["+c.fault+"]" || !strings.Contains(got.Cause(), c.names) || got.Acceptable() || exists(beside(path, "baselines")) {
			t.Errorf("%s: %s %v: %s", c.shot, got.Status, got.Faults, got.Cause())
		}
		if got = run(small, "allow = '"+c.fault+"'"); got.Status != report.Updated {
			t.Errorf("%s, allowed: %s: %s", c.shot, got.Status, got.Cause())
		}
		if got = run(strings.Replace(small, "2", "1", 1), ""); strings.HasPrefix(c.fault, "no-") || c.fault == "unmatched-motion" {
			if got.Status != report.Errored {
				t.Errorf("%s, in version 1: %s", c.shot, got.Status)
			}
		} else if got.Status != report.Updated || len(got.Warnings) != 1 || !strings.Contains(got.Warnings[0], c.names) {
			t.Errorf("%s, in version 1: %s: %q", c.shot, got.Status, got.Warnings)
		}
	}
}

func TestRequiredEvents(t *testing.T) {
	needOpenGL(t)
	path := writeSuite(t, small+`inputs = ["demo:/mascot.pmd"]
cues = ["0 TIMER_START|tea|0.25"]
require.events = ["TIMER_EVENT_STOP|t*"]
[[shot]]
name = "a"
at = [5, 30]
[[shot]]
name = "other"
at = 30
require.events = ["TIMER_EVENT_START", "TIMER_EVENT_STOP|coffee"]`)
	got := runSuite(t, path, Options{Update: UpdateAll}).Shots
	if got[0].Status != report.Failed || got[0].Acceptable() || exists(got[0].Baseline) || got[1].Status != report.Updated {
		t.Errorf("%+v", got[:2])
	}
	if want := "TIMER_EVENT_STOP|coffee had not happened by step 30, though there was TIMER_EVENT_STOP|tea"; got[2].Causes[0] != want {
		t.Error(got[2].Causes)
	}
}

func TestAFilmstripIsItsMomentsSideBySide(t *testing.T) {
	needOpenGL(t)
	const body = small + "inputs = ['demo:/mascot.pmd', 'demo:/walk.vmd']\nat = [40, 0, 10, 20, 30]\n%s\n[[shot]]\nname = 'strip'\nfilmstrip = true\n[[shot]]\nname = 'one'"
	path := writeSuite(t, fmt.Sprintf(body, ""))
	runSuite(t, path, Options{Update: UpdateAll})
	read := func(name string) *image.NRGBA {
		picture, err := baseline.Decode(name, []byte(contentOf(t, beside(path, "baselines/"+name+".png"))))
		must(t, err)
		return picture.Image
	}
	strip := read("strip")
	if strip.Rect.Size() != image.Pt(3*96, 2*72) {
		t.Fatal(strip.Rect)
	}
	for i := range 5 {
		cell := &image.NRGBA{Pix: strip.Pix[strip.PixOffset(i%3*96, i/3*72):], Stride: strip.Stride, Rect: image.Rect(0, 0, 96, 72)}
		if label := image.Rect(0, 0, 41, 16); !pixels.Same(cell, read(fmt.Sprint("one@", 10*i)), []image.Rectangle{label}) {
			t.Errorf("frame %d is not the picture of its step", i)
		}
	}
	writeFile(t, path, fmt.Sprintf(body, "cues = ['15 MODEL_BINDBONE|mascot|右ひじ|0,0,0|0,0,60']"))
	expect(t, path, Options{Only: []string{"strip"}}, report.Failed, "from the frame at step 20, 右ひじ turned")
}

func TestTheFileThatChangedIsNamed(t *testing.T) {
	needOpenGL(t)
	path := writeSuite(t, small+"[[shot]]\nname = 'a'\ninputs = ['mascot.pmd']\nat = 30\nmatrix.motions = ['walk.vmd', 'wave.vmd']")
	copyDemos(t, path)
	runSuite(t, path, Options{Update: UpdateAll, Only: []string{"a@wave"}})
	runSuite(t, path, Options{Update: UpdateAll})
	writeFile(t, beside(path, "mascot_skirt.png"), contentOf(t, beside(path, "island_lawn.png")))
	for _, got := range runSuite(t, path, Options{}).Shots {
		if got.Topic != "mascot_skirt.png changed" || !slices.Equal(got.Causes, []string{"pose identical", got.Topic, "textures changed"}) {
			t.Errorf("%s: %s: %q", got.Name, got.Topic, got.Causes)
		}
	}
}

func TestAShotsFilesDoNotDependOnTheShotsBeforeIt(t *testing.T) {
	needOpenGL(t)
	path := writeSuite(t, small+`inputs = ["mascot.pmd", "coast.presets.toml", "walk.vmd", "layers.kazami.toml"]
cue_files = ["a.cues"]
[[shot]]
name = "first"
cues = ["0 MOTION_ADD|mascot|extra|wind.vmd|PART"]
[[shot]]
name = "second"`)
	copyDemos(t, path)
	writeFile(t, beside(path, "wind.vmd"), contentOf(t, beside(path, "bow.vmd")))
	writeFile(t, beside(path, "a.cues"), "0 WIND_SET|*|ConstantForce=3")
	writeFile(t, beside(path, "coast.presets.toml"), "version = 1\n")
	writeFile(t, beside(path, "layers.kazami.toml"), "version = 2\n[[key]]\nkey = '1'\nmessages = ['MOTION_ADD|mascot|x|wave.vmd']\n")
	filesOf := func(names ...string) string {
		must(t, os.RemoveAll(beside(path, "baselines")))
		if got := runSuite(t, path, Options{Update: UpdateAll, Only: names}).Shots[0]; got.Status != report.Updated {
			t.Fatal(got.Cause())
		}
		return fmt.Sprint(baseline.StateOf([]byte(contentOf(t, beside(path, "baselines/second.png")))).Files)
	}
	alone, after := filesOf("second"), filesOf("first", "second")
	for _, name := range []string{"mascot.pmd", "mascot_hair.png", "coast.presets.toml", "walk.vmd", "layers.kazami.toml", "a.cues"} {
		if alone != after || !strings.Contains(after, name) {
			t.Fatalf("looking for %s\nalone %s\nafter %s", name, alone, after)
		}
	}
}

func TestASuiteOfVersion1StartsFromTheKawaiiSolver(t *testing.T) {
	for heading, want := range map[string]bool{"version = 1\n": true, "version = 2\n": false} {
		solver := load(t, writeSuite(t, heading+oneShot)).Shots[0].Source().StartSolver
		if kawaii := solver != nil && *solver == sim.Kawaii; kawaii != want {
			t.Errorf("%sKawaii: %t", heading, kawaii)
		}
	}
}

func TestTheCacheSkipsOnlyWhatIsUnchanged(t *testing.T) {
	needOpenGL(t)
	const body = small + "[[shot]]\nname = 'a'\ninputs = ['mascot.pmd', 'a.fst']\nat = 20\n"
	path := writeSuite(t, body)
	copyDemos(t, path)
	writeFile(t, beside(path, "a.fst"), "0 1 <eps> MODEL_BINDFACE|mascot|まばたき|0\n1 2 <eps> NOTE|${%ENV{KAZAMI_TEST_WORD}}\n")
	cache := t.TempDir()
	runSuite(t, path, Options{Update: UpdateAll, Cache: cache, Env: capture.Env{"KAZAMI_TEST_WORD"}})
	appendTo := func(name string) func() {
		return func() { writeFile(t, beside(path, name), contentOf(t, beside(path, name))+"\n") }
	}
	for _, c := range []struct {
		change string
		make   func()
		cached bool
	}{
		{"nothing", func() {}, true},
		{"a report", func() {
			writeFile(t, beside(path, "kazami-report/suite.html"), "")
			writeFile(t, beside(path, "junit.xml"), "")
		}, true},
		{"a file that is not read", appendTo("bow.vmd"), true},
		{"a comment in the suite", func() { writeFile(t, path, "# why\n"+body) }, true},
		{"the checkout's place", func() {
			moved := t.TempDir()
			must(t, os.CopyFS(moved, os.DirFS(beside(path, "."))))
			path = moved + "/suite.toml"
		}, true},
		{"a texture", appendTo("mascot_hair.png"), false},
		{"the script", appendTo("a.fst"), false},
		{"a new sub-script", func() { writeFile(t, beside(path, "a.fst.more.fst"), "0 1 <eps> NOTE\n") }, false},
		{"a file that was looked for", func() { writeFile(t, beside(path, "mascot.pmd.loadmessage"), "NOTE") }, false},
		{"a variable", func() { t.Setenv("KAZAMI_TEST_WORD", "x") }, false},
		{"a setting of the driver", func() { t.Setenv("MESA_KAZAMI_TEST", "1") }, false},
		{"the baseline", appendTo("baselines/a.png"), false},
		{"the tolerance", func() { writeFile(t, path, body+"tolerance.color = 3") }, false},
		{"an entry that is cut short", func() {
			entries, _ := os.ReadDir(cache)
			writeFile(t, cache+"/"+entries[0].Name(), `{"key":`)
		}, false},
		{"nothing again", func() {}, true},
	} {
		c.make()
		if got := runSuite(t, path, Options{Cache: cache, Env: capture.Env{"KAZAMI_TEST_WORD"}}).Shots[0]; got.Cached != c.cached || got.Status != report.Passed || got.Thumbnail == nil {
			t.Errorf("after %s: cached %v, %s: %s", c.change, got.Cached, got.Status, got.Cause())
		}
	}
	writeFile(t, beside(path, "mascot_skirt.png"), contentOf(t, beside(path, "island_lawn.png")))
	expect(t, path, Options{Cache: cache, Env: capture.Env{"KAZAMI_TEST_WORD"}}, report.Failed, "mascot_skirt.png")
	expect(t, path, Options{Cache: cache, Env: capture.Env{"KAZAMI_TEST_WORD"}}, report.Failed, "mascot_skirt.png")
}

func TestALimitOnClipping(t *testing.T) {
	needOpenGL(t)
	const body = small + `inputs = ["demo:/mascot.pmd"]
cues = ["0 GROUP_SET|*|Enabled=false", "12 GROUP_SET|*:Skirt|Enabled=true|Solver=Kawaii|Gravity=0,-900,-6000|Stiffness=0|LimitAngle=0|Radius=0|DerivedLinks=false"]
require.clipping = %v
[[shot]]
name = "a"
at = [10, 60]
[[shot]]
name = "lenient"
at = 60
require.clipping = 5000`
	got := runSuite(t, writeSuite(t, fmt.Sprintf(body, 20)), Options{Update: UpdateAll}).Shots
	if got[0].Status != report.Updated || got[1].Status != report.Failed || got[2].Status != report.Updated {
		t.Fatalf("%+v", got)
	}
	if cause := got[1].Causes[0]; !strings.Contains(cause, "through Skirt, 0:00.") || !strings.HasSuffix(cause, "the limit on clipping is 20") {
		t.Error(cause)
	}
	if _, err := suite.Load(writeSuite(t, fmt.Sprintf(body, -1))); err == nil || !strings.Contains(err.Error(), "clipping must be") {
		t.Errorf("a negative limit gives %v", err)
	}
}
