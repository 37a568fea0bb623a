package check

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/kazami/kazami/internal/corpus"
)

func openPhotographer(t *testing.T) *Photographer {
	photographer := NewPhotographer()
	t.Cleanup(photographer.Close)
	if _, err := photographer.studio.Renderer(); err != nil {
		t.Skip(err)
	}
	return photographer
}

// mascotShot is the whole mascot, small, in a light wind.
func mascotShot(cue, key string) string {
	cues := `"0 WIND_SET|*|ConstantForce=8"`
	if cue != "" {
		cues += fmt.Sprintf(", %q", cue)
	}
	return fmt.Sprintf("%sinputs = ['demo:/mascot.pmd']\nsize = '320x240'\nat = 40\ncues = [%s]\n%s", oneShot, cues, key)
}

func TestDeliberateChangesAreCaughtAndExplained(t *testing.T) {
	suite := writeSuite(t, mascotShot("", ""))
	expect(t, suite, Options{Take: openPhotographer(t).Take, Update: true}, Updated, "")
	options := Options{Take: openPhotographer(t).Take}
	for _, c := range []struct{ cue, key, cause string }{
		{"", "", ""},
		{"40 MODEL_BINDBONE|mascot|アホ毛2|0,0,0|0,0,15", "", `^アホ毛\S+ moved [\d.]+ cm \(and \d more bones?\)$`},
		{"40 MODEL_BINDFACE|mascot|まばたき|0.2", "", `^morph まばたき 0 → 0.2$`},
		{"0 WIND_SET|*|ConstantForce=9", "", ` moved .*; ConstantForce 8 → 9$`},
		{"20 GUST_START|mascot:Skirt|puff|10|1|0.1|0.1", "", `^スカート.*; gusts and multipliers none → puff 10 \(Skirt\)$`},
		{"30 MOTION_ADD|mascot|wave|demo:/wave.vmd|PART", "", `layer wave is new`},
		{"0 LIGHTDIRECTION|-0.5,1,0.5", "", `^pose identical; light direction `},
		{"", "transparent = true", `^pose identical.*transparent false → true$`},
		{"", "overlays = ['ik']", `^pose identical; overlays none → ik$`},
		{"", "camera.fov = 26.5", `^pose identical; camera fov \d+ → 26.5$`},
		{"", "", ""},
	} {
		must(t, os.WriteFile(suite, []byte("version = 1\n"+mascotShot(c.cue, c.key)), 0o666))
		got := runSuite(t, suite, options).Results[0]
		if c.cause == "" && (got.Status != Passed || got.Difference.Changed+got.Difference.Antialiased > 0) ||
			c.cause != "" && (got.Status != Failed || !regexp.MustCompile(c.cause).MatchString(got.Cause())) {
			t.Errorf("%s%s: %s: %s; %s", c.cue, c.key, got.Status, got.Cause(), got.Measure())
		}
	}
}

func TestAnotherSampleCountPasses(t *testing.T) {
	suite := writeSuite(t, oneShot+"inputs = ['a.mdf', 'demo:/mascot.pmd']\nsize = '320x240'")
	for _, samples := range []string{"4", "0"} {
		must(t, os.WriteFile(filepath.Join(filepath.Dir(suite), "a.mdf"), []byte("max_multi_sampling="+samples), 0o666))
		got := runSuite(t, suite, Options{Take: openPhotographer(t).Take, Update: samples == "4"}).Results[0]
		if samples == "0" && (got.Status != Passed || got.Difference.Antialiased < 500) {
			t.Errorf("%s: %s; %+v", got.Status, got.Cause(), got.Difference)
		}
	}
}

func TestSharedTimelineGivesTheSamePictures(t *testing.T) {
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
	options := Options{Take: openPhotographer(t).Take, Update: true}
	if got := runSuite(t, path, options).Summary(); got != "2 errors, 3 updated" {
		t.Errorf("a cue that fails must fail every later shot: %s", got)
	}
	for _, name := range []string{"front@20", "front@10", "side"} { // backwards, so that each starts afresh
		suite, err := Load(path)
		must(t, err)
		must(t, suite.Select([]string{name}, nil, Shard{}))
		if report, err := suite.Run(t.Context(), options); err != nil || report.Count(Passed) != 1 {
			t.Errorf("%s differs when it is taken alone: %v", name, err)
		}
	}
}

func builtHeadless() bool {
	info, found := debug.ReadBuildInfo()
	return found && slices.ContainsFunc(info.Settings, func(s debug.BuildSetting) bool {
		return s.Key == "-tags" && strings.Contains(s.Value, "headless")
	})
}

func TestRepositorySuite(t *testing.T) {
	suite, err := Load(filepath.Join(corpus.Root(t), "testdata", "suite", "suite.toml"))
	must(t, err)
	if builtHeadless() {
		must(t, suite.Select(nil, []string{"panels-*"}, Shard{}))
	}
	report, err := suite.Run(t.Context(), Options{Take: openPhotographer(t).Take})
	must(t, err)
	for _, result := range report.Results {
		if result.Status != Passed || len(result.Warnings) > 0 {
			t.Errorf("%s %s: %s %s %s", result.Shot.Name, result.Status, result.Cause(), result.Measure(), result.Warnings)
		}
	}
	if page := DefaultReport(suite.Path, Shard{}); t.Failed() {
		must(t, Save(page, report.HTML, nil))
		t.Log("see", page)
	}
}
