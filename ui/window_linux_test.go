//go:build !headless

package ui_test

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/kazami/kazami/internal/app/capture"
	"github.com/kazami/kazami/internal/app/workspace"
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/picture/overlay"
	"github.com/kazami/kazami/render"
)

// locate lays the window out without a display, to learn where the real one has its parts.
func locate(t *testing.T, demo, configFolder string, labels ...string) (viewport image.Rectangle, places map[string]image.Point) {
	places = map[string]image.Point{}
	found := t.Run("layout", func(t *testing.T) {
		d := sitWith(t, workspace.Options{Source: capture.Source{Inputs: []string{demo}}, Folder: configFolder})
		view := d.shell.Viewport()
		viewport = image.Rect(int(view.Min.X), int(view.Min.Y), int(view.Max.X), int(view.Max.Y))
		for _, label := range labels {
			at := d.Center(label)
			places[label] = image.Pt(int(at.X), int(at.Y))
		}
	})
	if !found {
		t.FailNow()
	}
	return viewport, places
}

// differing counts the pixels that are clearly not the same.
func differing(a, b *image.NRGBA) (count int) {
	apart := func(i int) bool { return max(a.Pix[i], b.Pix[i])-min(a.Pix[i], b.Pix[i]) > 40 }
	for i := 0; i < len(a.Pix); i += 4 {
		if apart(i) || apart(i+1) || apart(i+2) {
			count++
		}
	}
	return count
}

// take is a window that is being recorded.
type take struct {
	*screen
	file  string
	marks int
}

// mark types a key that means nothing and waits for it to be recorded. It returns what was
// recorded but for the marks, and the step that the paused window shows.
func (k *take) mark() (cues []message.Cue, step int) {
	k.do("type", "z")
	k.marks++
	isMark := func(cue message.Cue) bool { return cue.Message.String() == "KEY|z" }
	eventually(k.t, "the recording", func() bool {
		data, _ := os.ReadFile(k.file) // it may not be there yet
		all, err := message.ParseCues(k.file, data)
		if err != nil {
			k.t.Fatal(err)
		}
		if cues = slices.DeleteFunc(slices.Clone(all), isMark); len(all)-len(cues) < k.marks {
			return false
		}
		step = all[len(all)-1].Step - 1
		return true
	})
	return cues, step
}

// The scene is paused and stepped by key, so nothing here depends on the machine's speed. After each
// action the screen must show what a replay of the recording shows, and not what it would without the action.
func TestTheRealWindow(t *testing.T) {
	const demo, steps = "demo:layers", 30
	viewport, places := locate(t, demo, "", "Storm", "Blast (l)", "##Strength")
	window := &take{screen: newScreen(t), file: filepath.Join(t.TempDir(), "take.cues")}
	program, stderr := window.open("^"+demo, demo, "--record", window.file)
	window.do("key", "space", "Home")

	studio, cache := capture.NewStudio(), capture.NewCache()
	defer studio.Close()
	replay := func(cues []message.Cue, step int, overlays overlay.Set) *image.NRGBA {
		subject, err := capture.Source{Inputs: []string{demo}, Cues: cues}.Open(cache, engine.Options{})
		if err == nil {
			err = subject.RunTo(step)
		}
		if err != nil {
			t.Fatal(err)
		}
		picture, err := studio.Picture(subject, nil, render.Options{Width: viewport.Dx(), Height: viewport.Dy(), Overlay: overlay.Options{Shown: overlays}, Scale: 1})
		if err != nil {
			t.Fatal(err)
		}
		return picture
	}

	var earlier []message.Cue
	var shown overlay.Set
	for i, action := range []struct {
		do       func()
		records  string
		overlays overlay.Set
	}{
		{func() { window.do("type", "1") }, "KEY|1", 0},
		{func() { window.do("type", "2") }, "KEY|2", 0},
		{func() { window.click(places["Storm"]) }, "Storm", 0},
		{func() { window.click(places["Blast (l)"]) }, "GUST_START|", 0},
		{func() { window.do("type", "b") }, "OVERLAY|bones|ON", overlay.Bones},
	} {
		action.do()
		window.do("type", strings.Repeat(".", steps))
		var cues []message.Cue
		var step int
		eventually(t, "the steps, which may wait for a motion to load", func() bool {
			cues, step = window.mark()
			return step == (i+1)*steps
		})
		if len(cues) == len(earlier) || !strings.Contains(cues[len(cues)-1].String(), action.records) {
			t.Fatalf("the recording is %v; want %s at its end", cues, action.records)
		}
		with, without := replay(cues, step, action.overlays), replay(earlier, step, shown)
		if differing(with, without) < 200 {
			t.Fatalf("%s has no visible effect", action.records)
		}
		eventually(t, "the effect of "+action.records, func() bool {
			seen := window.pixels(viewport)
			return 2*differing(seen, with) < differing(seen, without)
		})
		earlier, shown = cues, action.overlays
	}

	window.do("keydown", "ctrl")
	window.click(places["##Strength"])
	window.do("key", "v") // pastes the empty clipboard
	window.do("keyup", "ctrl", "type", "9")
	window.do("key", "Return")
	cues, _ := window.mark()
	if added := cues[len(earlier):]; len(added) != 1 || !strings.Contains(added[0].String(), "ConstantForce=25|") {
		t.Errorf("typing 9 m/s in a field recorded %v", added)
	}

	window.do("key", "ctrl+q")
	if err := program.Wait(); err != nil || stderr.Len() > 0 {
		t.Errorf("quitting gave %v and %q", err, stderr)
	}
}

func TestWorkSurvivesAKill(t *testing.T) {
	_, places := locate(t, "demo:layers", "", "Storm")
	screen := newScreen(t)
	program, _ := screen.open("^demo:layers", "demo:layers")
	screen.do("key", "space")
	screen.click(places["Storm"])
	eventually(t, "a draft", func() bool {
		drafts, _ := filepath.Glob(filepath.Join(screen.folder, "kazami", "drafts", "[^.]*"+asset.SceneExtension))
		return len(drafts) > 0
	})
	if err := program.Process.Signal(syscall.SIGKILL); err != nil {
		t.Fatal(err)
	}
	_ = program.Wait()

	_, places = locate(t, "demo:ik-claw", filepath.Join(screen.folder, "kazami"), "Recover")
	screen.open("^demo:ik-claw", "demo:ik-claw")
	eventually(t, "the draft to be recovered", func() bool {
		screen.click(places["Recover"])
		id, _ := screen.xdotool("search", "--name", `^demo:layers \*`) // it fails until there is one
		return id != ""
	})
}

func TestAWindowThatCannotOpenIsOneLine(t *testing.T) {
	nowhere := func(t *testing.T) []string { return isolatedEnv(t.TempDir()) }
	display := func(t *testing.T) []string { return newScreen(t).env }
	for _, c := range []struct {
		name      string
		env       func(*testing.T) []string
		arguments []string
		want      string
	}{
		{"no display", nowhere, nil, "no display"},
		{"no display and no file", nowhere, []string{"missing.pmx"}, "missing.pmx"},
		{"no file", display, []string{"missing.pmx"}, "missing.pmx"},
		{"no folder to record in", display, []string{"--record", "missing/take.cues"}, "take.cues"},
		{"no OpenGL", func(t *testing.T) []string { return newScreen(t, "-extension", "GLX").env }, nil, "OpenGL 3.3"},
		{"old OpenGL", func(t *testing.T) []string { return append(display(t), "MESA_GL_VERSION_OVERRIDE=3.0") }, nil, "OpenGL 3.3"},
	} {
		t.Run(c.name, func(t *testing.T) {
			command, stderr := kazami(c.env(t), c.arguments...)
			_ = command.Run() // its status is checked
			if line := stderr.String(); command.ProcessState.ExitCode() != 2 || strings.Count(line, "\n") != 1 || !strings.Contains(line, c.want) {
				t.Errorf("status %d and %q; want 2 and a line with %q", command.ProcessState.ExitCode(), line, c.want)
			}
		})
	}
}
