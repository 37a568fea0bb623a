package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/kazami/kazami/internal/app/capture"
	"github.com/kazami/kazami/internal/app/export"
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/engine"
)

// spanFlags are the stretch of time that is exported.
type spanFlags struct {
	From     timeFlag `default:"0" placeholder:"TIME" help:"Where to start."`
	Duration timeFlag `placeholder:"TIME" help:"How long to go on. A recording, or a scene with music or a length, goes on to its end."`
}

// complete gives the span the scene's own length, if it needs one.
func (f *spanFlags) complete(subject *engine.Scene) error {
	if f.Duration > 0 {
		return nil
	}
	if doc := subject.Document(); doc.Length == 0 && doc.Music.File == "" {
		return errors.New("--duration is missing or zero; only a recording, or a scene with music or a length, can do without")
	}
	if f.Duration = timeFlag(subject.Length()) - f.From; f.Duration < 1 {
		return fmt.Errorf("--from is not before the scene's end, at step %d; give a --duration", subject.Length())
	}
	return nil
}

type renderCommand struct {
	Scene   sceneFlags   `embed:""`
	Span    spanFlags    `embed:""`
	Output  string       `short:"o" required:"" placeholder:"FILE" help:"An .mp4 or .webm (through ffmpeg), a .gif, or a .png whose name gets each frame's number."`
	FPS     float64      `name:"fps" placeholder:"N" help:"Frames a second, up to 60, such as 24 or 29.97. By default 30."`
	Loop    bool         `help:"Blend what follows the end into the start, so that the last frame leads into the first."`
	Picture pictureFlags `embed:""`
}

func (*renderCommand) Help() string {
	return "The scene's [export] table gives what no option does.\n\n" +
		"Examples:\n\n\tkazami render hero.pmx dance.vmd --duration 10s --supersample 2 -o dance.mp4\n" +
		"\tkazami render demo:wind --duration 2s --transparent -o frames/%04d.png"
}

func (c *renderCommand) Run(env *environment, line *kong.Context) error {
	ctx, stop := interruptible()
	defer stop()
	studio := capture.NewStudio()
	defer studio.Close()
	silent := slices.Contains([]string{".gif", ".png"}, asset.Extension(c.Output))
	subject, err := c.Scene.open(env, engine.Options{NoMusic: silent && c.Span.Duration > 0})
	if err != nil {
		return err
	}
	c.startFrom(engine.ExportOf(subject), line)
	if err := c.Span.complete(subject); err != nil {
		return err
	}
	options, err := c.Picture.options(subject)
	if err != nil {
		return err
	}
	return export.Render(ctx, subject, studio, export.Movie{
		Output: c.Output, From: int(c.Span.From), Duration: int(c.Span.Duration), FPS: c.FPS, Loop: c.Loop,
		Picture: options, Progress: env.progress("rendering"), Warn: func(warning string) { env.say("warning", warning) },
	})
}

// startFrom takes from a scene's table whatever the command line leaves open.
func (c *renderCommand) startFrom(stored document.Export, line *kong.Context) {
	p := &c.Picture
	for flag, take := range map[string]func(){
		"size":             func() { p.Size = stored.Size },
		"fps":              func() { c.FPS = cmp.Or(stored.FPS, document.DefaultFPS) },
		"from":             func() { c.Span.From = timeFlag(stored.From) },
		"duration":         func() { c.Span.Duration = timeFlag(stored.Duration) },
		"loop":             func() { c.Loop = stored.Loop },
		"supersample":      func() { p.Supersample = max(stored.Supersample, 1) },
		"transparent":      func() { p.Transparent = stored.Transparent && !strings.EqualFold(filepath.Ext(c.Output), ".mp4") },
		"no-ground-shadow": func() { p.NoGroundShadow = stored.NoGroundShadow },
		"overlay":          func() { p.Overlay = stored.Overlays.Names() },
		"wireframe":        func() { p.Wireframe = stored.Wireframe },
	} {
		if !slices.ContainsFunc(line.Path, func(word *kong.Path) bool { return word.Flag != nil && word.Flag.Name == flag }) {
			take()
		}
	}
}

// progress returns a bar on a terminal. A log gets a line for each quarter of a long job instead.
func (e *environment) progress(label string) export.Progress { return e.progressIn("frames", label) }

func (e *environment) progressIn(unit, label string) export.Progress {
	if file, isFile := e.stderr.(*os.File); !isFile || !term.IsTerminal(int(file.Fd())) {
		return func(done, total int) {
			const long = 100
			if total >= long && done*4/total > (done-1)*4/total {
				fmt.Fprintf(e.stderr, "%s: %d of %d %s\n", label, done, total, unit)
			}
		}
	}
	var bar *progressbar.ProgressBar
	return func(done, total int) {
		if bar == nil {
			bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(e.stderr), progressbar.OptionSetDescription(label),
				progressbar.OptionShowCount(), progressbar.OptionClearOnFinish())
		}
		_ = bar.Set(done) // a terminal that has gone does not stop the export
	}
}
