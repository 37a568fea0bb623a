package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/kazami/kazami/internal/app/atomicfile"
	"github.com/kazami/kazami/internal/app/capture"
	"github.com/kazami/kazami/internal/app/export"
	"github.com/kazami/kazami/internal/app/pipe"
	"github.com/kazami/kazami/internal/core/editor"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
)

type runCommand struct {
	Scene    sceneFlags `embed:""`
	Duration *timeFlag  `placeholder:"TIME" help:"The last step. A recording or a scene with a length goes on to its end, and --pipe until the input ends."`
	Pipe     bool       `help:"Take messages from standard input, and keep to real time while that is open."`
	Record   string     `placeholder:"FILE" help:"Write the cues and the piped messages to a cue file, which --cues replays."`
}

func (*runCommand) Help() string {
	return "Each line is STEP MESSAGE. Example:\n\n\tkazami run show.mdf --duration 10s --cue \"1s KEY|1\""
}

func (c *runCommand) Run(env *environment) error {
	source, err := c.Scene.source()
	if err != nil {
		return err
	}
	r := &runner{command: c, source: source, link: pipe.NewLink(os.Stdin, env.stdout, env.stderr), out: bufio.NewWriter(env.stdout)}
	env.stderr, r.listener = r.link, r.link.Note
	r.session, err = source.OpenSession(capture.NewCache(), engine.Options{NoMusic: true, NoTextures: true, OnNote: func(note engine.Note) {
		env.note(note)
		r.listener(note)
	}})
	if err != nil {
		return err
	}
	defer r.session.Close()
	piped := c.Pipe || r.session.Scene().WantsPipe()
	if length := r.session.Document().Length; c.Duration == nil && !piped && length > 0 {
		c.Duration = new(timeFlag(length - 1))
	} else if c.Duration == nil && !piped {
		return errors.New("--duration is needed, except with --pipe, a recording or a scene with a length")
	}
	if err := r.startRecording(); err != nil {
		return err
	}
	if piped {
		const patience = 5 * time.Second
		r.link.Start(true)
		defer r.link.Close(patience)
	} else {
		r.listener = r.print
		for _, note := range r.link.Decline() {
			r.print(note)
		}
	}
	ctx, stop := interruptible()
	defer stop()
	return errors.Join(r.play(ctx), r.out.Flush(), r.record())
}

// runner plays a session without a window.
type runner struct {
	command  *runCommand
	source   capture.Source
	session  *editor.Session
	link     *pipe.Link
	listener func(engine.Note)

	out     *bufio.Writer // without a pipe
	failure error         // likewise: with one, an error is reported and the run goes on

	recorded int // the session's revision that the recording holds
}

func (r *runner) print(note engine.Note) {
	if note.Level == engine.LevelError {
		r.failure = cmp.Or(r.failure, errors.New(note.Text))
	} else if note.Level <= engine.LevelCommand {
		fmt.Fprintln(r.out, pipe.Format(note))
	}
}

func (r *runner) play(ctx context.Context) error {
	const stepTime, recordEvery = time.Second / message.StepsPerSecond, message.StepsPerSecond / 2
	last := message.MaxStep
	if r.command.Duration != nil {
		last = int(*r.command.Duration)
	}
	r.session.SetPaused(true) // which has each message tried out before it is taken
	clock := time.NewTicker(stepTime)
	defer clock.Stop()
	for r.session.Now() < last && r.failure == nil {
		if r.link.Open() {
			<-clock.C
		}
		if r.link.Started() && !r.link.Ended() {
			if r.link.Drive(r.session); r.link.Ended() && r.command.Duration == nil {
				last = r.session.Now() + 1
			}
		}
		for from := r.session.Now(); r.session.Now() == from && ctx.Err() == nil; r.session.Wait() {
			if r.session.StepOnce(); r.session.Now() == from {
				time.Sleep(time.Millisecond) // a file is loading
			}
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		if r.session.Now()%recordEvery == 0 && r.session.Revision() != r.recorded {
			if err := r.record(); err != nil {
				return err
			}
		}
	}
	return r.failure
}

func (r *runner) startRecording() error {
	path := r.command.Record
	if path == "" {
		return nil
	}
	guard := export.Guard(r.session.Scene())
	guard.Protect("it is an input", slices.Concat(r.source.Inputs, r.command.Scene.Cues)...)
	if err := guard.CheckAs(atomicfile.Cues, path); err != nil {
		return err
	}
	if _, err := atomicfile.KeepEarlier(path); err != nil {
		return err
	}
	return r.record()
}

func (r *runner) record() error {
	path := r.command.Record
	if r.recorded = r.session.Revision(); path == "" {
		return nil
	}
	cues, err := pipe.Recording(r.session.Cache(), path, r.session.Log())
	if err != nil {
		return err
	}
	heading := r.source.RecordingHeading(filepath.Dir(path))
	length := message.RecordingLength(r.session.Now() + 1)
	return atomicfile.Write(path, slices.Concat([]byte(heading), cues, []byte(length)))
}
