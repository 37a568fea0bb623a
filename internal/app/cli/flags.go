package cli

import (
	"cmp"
	"fmt"
	"path/filepath"

	"github.com/kazami/kazami/internal/app/capture"
	"github.com/kazami/kazami/internal/app/check/suite"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/show"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/render"
	"github.com/kazami/kazami/sim"
)

// sceneFlags are shared by every command that runs a scene.
type sceneFlags struct {
	Inputs    []string    `arg:"" optional:"" name:"input" sep:"none" help:"Models, motions, scripts, scenes or demo:NAME."`
	Cue       []string    `sep:"none" placeholder:"'TIME MESSAGE'" help:"Send a message at a time. Repeatable."`
	Cues      []string    `sep:"none" placeholder:"FILE" help:"Read cues from a file, one on each line."`
	Seed      *int        `placeholder:"N" help:"Seed of the wind's noise and of scripts' random values."`
	Solver    *solverFlag `placeholder:"NAME" help:"natural or kawaii: the solver of the groups that name none."`
	NoPhysics bool        `help:"Leave out chains and wind."`
	envFlag
}

type envFlag struct {
	Env []string `sep:"none" placeholder:"NAME" help:"Let scripts read this environment variable. Repeatable."`
}

// source parses the cues: those of files first, then those given directly.
func (f *sceneFlags) source() (capture.Source, error) {
	source := capture.Source{Inputs: f.Inputs, Seed: f.Seed, NoPhysics: f.NoPhysics, Env: f.Env, Solver: (*sim.Solver)(f.Solver)}
	for _, file := range f.Cues {
		cues, solver, err := readRecording(file)
		if err != nil {
			return source, err
		}
		source.Cues, source.StartSolver = append(source.Cues, cues...), cmp.Or(source.StartSolver, solver)
	}
	for _, line := range f.Cue {
		cue, err := message.ParseCue(line, "")
		if cue.Source = fmt.Sprintf("--cue %q", line); err != nil {
			return source, fmt.Errorf("%s: %w", cue.Source, err)
		}
		source.Cues = append(source.Cues, cue)
	}
	return source, nil
}

// readRecording reads a cue file, and the solver that it starts from if it is a recording.
func readRecording(file string) (cues []message.Cue, solver *sim.Solver, err error) {
	data, err := loaders.Disk{}.ReadFile(filepath.ToSlash(file))
	if err != nil {
		return nil, nil, err
	}
	cues, err = message.ParseCues(file, data)
	head, _ := message.ParseRecording(file, data) // only its first line counts here
	return cues, head.StartSolver, err
}

func readCues(file string) ([]message.Cue, error) {
	cues, _, err := readRecording(file)
	return cues, err
}

// open returns the scene before step 0. Its warnings go to standard error.
func (f *sceneFlags) open(env *environment, options engine.Options) (*engine.Scene, error) {
	source, err := f.source()
	if err != nil {
		return nil, err
	}
	options.OnNote = env.note
	return source.Open(capture.NewCache(), options)
}

// note prints what a user should know of, once however often a script's loop meets it. Errors are
// left to the command, which returns them.
func (e *environment) note(note engine.Note) {
	if note.Level != engine.LevelInfo && note.Level != engine.LevelWarning || e.noted[note.Text] {
		return
	}
	if e.noted == nil {
		e.noted = map[string]bool{}
	}
	if e.noted[note.Text] = true; note.Level == engine.LevelInfo {
		e.say("note", note.Text)
	} else {
		e.say("warning", note.Text)
	}
}

type solverFlag sim.Solver

func (s *solverFlag) UnmarshalText(text []byte) error {
	solver, err := sim.ParseSolver(string(text))
	*s = solverFlag(solver)
	return err
}

// timeFlag is a step, written as a TIME.
type timeFlag int

func (t *timeFlag) UnmarshalText(text []byte) error {
	step, err := message.ParseTime(string(text))
	*t = timeFlag(step)
	return err
}

var defaultSize = suite.Size{X: 1280, Y: 720}

// pictureFlags are shared by the commands that draw.
type pictureFlags struct {
	Size           suite.Size `placeholder:"WxH" help:"In pixels. By default the content's window_size, or 1280x720."`
	Overlay        []string   `sep:"none" placeholder:"LIST" help:"Any of bones, physics and ik, separated by commas."`
	Transparent    bool       `help:"Leave out the background, the grid and the stage's images."`
	NoGroundShadow bool       `help:"Leave out the shadow on the floor."`
	Supersample    int        `default:"1" placeholder:"N" help:"Draw N times larger, up to 4, and average down."`
	Wireframe      bool       `help:"Draw the triangles' edges."`
}

// options returns how to draw a scene.
func (f *pictureFlags) options(subject *engine.Scene) (render.Options, error) {
	options := render.Options{Width: f.Size.X, Height: f.Size.Y, Transparent: f.Transparent, Supersample: f.Supersample, Wireframe: f.Wireframe}
	options.NoGroundShadow = f.NoGroundShadow
	if options.Width == 0 {
		options.Width, options.Height = subject.PictureSize()
	}
	if options.Width == 0 || options.Height == 0 {
		options.Width, options.Height = defaultSize.X, defaultSize.Y
	}
	if f.Supersample < 1 || f.Supersample > render.MaxSupersample {
		return options, fmt.Errorf("--supersample: %d is not from 1 to %d", f.Supersample, render.MaxSupersample)
	}
	for _, list := range f.Overlay {
		overlays, err := show.ParseDiagrams(list)
		if err != nil {
			return options, fmt.Errorf("--overlay: %w", err)
		}
		options.Overlay.Shown |= overlays
	}
	return options, nil
}
