package workspace

import (
	"bytes"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kazami/kazami/internal/app/capture"
	"github.com/kazami/kazami/internal/app/check/suite"
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/picture/overlay"
	"github.com/kazami/kazami/render"
	"github.com/kazami/kazami/ui/host"
)

func TestASavedTestReproducesAnEditedScene(t *testing.T) {
	studioFolder(t)
	must(t, os.Mkdir("tests", 0o755))
	u := start(t, "mascot.pmd", "walk.vmd")
	u.play(10)
	u.storm()
	must(t, u.session.Send(message.New("MOTION_ADD", "mascot", "wave", "wave.vmd", "PART")))
	u.play(20)
	must(t, u.SaveTest("tests/suite.toml", "storm", overlay.Bones))
	for _, name := range []string{"storm", "../out", ""} {
		if u.SaveTest("tests/suite.toml", name, 0) == nil {
			t.Errorf("the name %q was accepted", name)
		}
	}
	if files, _ := os.ReadDir("tests"); len(files) != 2 {
		t.Errorf("the folder holds %v; want the suite and one scene", files)
	}

	loaded, err := suite.Load("tests/suite.toml")
	must(t, err)
	shot := loaded.Shots[0]
	subject, err := shot.Source().Open(capture.NewCache(), engine.Options{})
	must(t, err)
	must(t, subject.RunTo(shot.Step))
	if u.settle(); shot.Step != 30 || shot.Overlays != overlay.Bones || !samePose(subject, u.session.Scene()) {
		t.Errorf("the shot %+v is not what the window shows", shot)
	}
}

func TestASavedTestShowsWhatTheWindowDidInASuiteOfAnyVersion(t *testing.T) {
	studioFolder(t)
	must(t, os.WriteFile("old.toml", []byte("version = 1\n"), 0o644))
	u := start(t, "mascot.pmd", "walk.vmd")
	u.play(30)
	for path, version := range map[string]int{"old.toml": 1, "new.toml": 2} {
		must(t, u.SaveTest(path, "walk", 0))
		loaded, err := suite.Load(path)
		must(t, err)
		shot := loaded.Shots[0]
		subject, err := shot.Source().Open(capture.NewCache(), engine.Options{})
		must(t, err)
		must(t, subject.RunTo(shot.Step))
		stored := strings.HasSuffix(shot.Inputs[0], asset.SceneExtension)
		if u.settle(); stored != (version == 1) || !samePose(subject, u.session.Scene()) {
			t.Errorf("%s: the shot %+v is not what the window shows", path, shot)
		}
	}
}

func TestExports(t *testing.T) {
	studioFolder(t)
	u := start(t, "ik-claw.kazami.toml")
	u.play(12)
	u.session.Look(engine.Camera{Rotation: param.Vector{20, 70, 0}, Distance: 60, FieldOfView: 30})
	picture := render.Options{Width: 96, Height: 64}
	u.Screenshot("shot.png", picture)
	u.hear("Saved shot.png")
	u.Render(host.Movie{Path: "frame%d.png", Span: host.Span{From: 12, Duration: 1}, FPS: 60, Picture: picture})
	u.hear("Saved frame")
	frames, _ := filepath.Glob("frame*.png")
	if len(frames) != 1 || contentOf(frames[0]) != contentOf("shot.png") {
		t.Errorf("the frames %q are not the screenshot of their step", frames)
	}
	if size, err := png.DecodeConfig(bytes.NewBufferString(contentOf("shot.png"))); err != nil || size.Width != 96 {
		t.Errorf("the screenshot is %+v, %v", size, err)
	}

	u.Bake(host.Baking{Path: "ik-claw.vmd", Span: host.Span{Duration: 10}})
	u.hear("ik-claw.vmd: ")
	u.Bake(host.Baking{Path: "baked.vmd", Span: host.Span{Duration: 10}})
	if u.hear("Saved baked.vmd"); !strings.HasPrefix(contentOf("baked.vmd"), "Vocaloid Motion Data") {
		t.Error("the baked file is no motion")
	}

	must(t, os.WriteFile("long.gif", []byte("older"), 0o644))
	u.Render(host.Movie{Path: "long.gif", Span: host.Span{Duration: 36_000}, FPS: 30, Picture: picture})
	u.until("progress", func() bool { return len(u.state.Jobs) == 1 && u.state.Jobs[0].Progress > 0 })
	u.state.Jobs[0].Stop()
	if u.hear("Stopped"); contentOf("long.gif") != "older" {
		t.Error("a stopped render replaced the older file")
	}
}
