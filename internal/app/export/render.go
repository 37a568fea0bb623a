// Package export writes what a scene does to files: videos, GIFs, numbered pictures and baked
// motions. A file appears only once it is complete, so a failure leaves an older one as it was.
package export

import (
	"context"
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"strings"

	"github.com/kazami/kazami/internal/app/atomicfile"
	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/render"
)

// Progress is told how many of the frames are done. It may be nil.
type Progress func(done, total int)

func (p Progress) report(done, total int) {
	if p != nil {
		p(done, total)
	}
}

// Painter draws a frame that was captured from a scene; capture.Studio is one.
type Painter interface {
	Frame(subject *engine.Scene, frame *display.Frame, options render.Options) (*image.NRGBA, error)
}

// Movie says what Render writes.
type Movie struct {
	Output         string  // its extension chooses the format: .mp4, .webm, .gif or .png
	From, Duration int     // in steps
	FPS            float64 // pictures a second, up to the scene's rate
	Loop           bool    // the last frame leads into the first
	Picture        render.Options
	Camera         *engine.Camera // nil is the scene's
	Progress       Progress
	Warn           func(string) // may be nil
}

// reel takes pictures in order. Its output is in place after commit; discard cleans up otherwise.
type reel interface {
	add(picture *image.NRGBA) error
	commit() error
	discard()
}

func (m Movie) frames() int { return rateOf(m.FPS).framesIn(m.Duration) }

// Render plays a scene, which must not be past m.From, and writes its pictures.
func Render(ctx context.Context, subject *engine.Scene, painter Painter, m Movie) error {
	switch {
	case !(m.FPS >= 1 && m.FPS <= message.StepsPerSecond):
		return fmt.Errorf("%v frames a second is not from 1 to %d", m.FPS, message.StepsPerSecond)
	case m.Duration < 1:
		return errors.New("the duration is zero")
	}
	if err := m.keepSources(subject); err != nil {
		return err
	}
	heardIn := func(subject *engine.Scene) soundtrack {
		return soundtrack{voices: subject.Sounds(), from: float64(m.From) / message.StepsPerSecond, length: float64(m.frames()) / m.FPS}
	}
	if err := checkSoundEncoder(ctx, m.Output, func() (soundtrack, error) {
		scout := subject.Fork(subject.Snapshot())
		err := RunTo(ctx, scout, m.From+m.Duration)
		return heardIn(scout), err
	}); err != nil {
		return err
	}
	shot := &film{Movie: m, subject: subject, painter: painter}
	if m.Loop {
		engine.ControlOf(subject).ShowFrom(m.Camera)
		if err := RunTo(ctx, subject, m.From); err != nil {
			return err
		}
		if err := shot.captureSequel(ctx); err != nil {
			return err
		}
	}
	heard := func() soundtrack { return heardIn(subject) }
	out, err := openReel(ctx, m, heard, func() ([]*image.NRGBA, error) { return shot.samples(ctx) })
	if err != nil {
		return err
	}
	defer out.discard()
	for frame := range m.frames() {
		picture, err := shot.picture(ctx, frame)
		if err == nil {
			err = out.add(picture)
		}
		if err != nil {
			return firstCause(ctx, err)
		}
		m.Progress.report(frame+1, m.frames())
	}
	if err := m.keepSources(subject); err != nil { // a script may have read more by now
		return err
	}
	return firstCause(ctx, out.commit())
}

func (m Movie) keepSources(subject *engine.Scene) error {
	guard := Guard(subject)
	if !strings.EqualFold(filepath.Ext(m.Output), ".png") {
		return guard.Check(m.Output)
	}
	for frame := range m.frames() {
		if err := guard.Check(numberedPath(m.Output, frame)); err != nil {
			return err
		}
	}
	return nil
}

func openReel(ctx context.Context, m Movie, heard func() soundtrack, samples func() ([]*image.NRGBA, error)) (reel, error) {
	switch extension := strings.ToLower(filepath.Ext(m.Output)); extension {
	case ".mp4", ".webm":
		return openVideo(ctx, m, extension, heard)
	case ".gif":
		return openGIF(m, samples)
	case ".png":
		return openSequence(m.Output, m.Warn)
	}
	return nil, fmt.Errorf("%s: the name must end in .mp4, .webm, .gif or .png", m.Output)
}

// RunTo is Scene.RunTo that can be interrupted.
func RunTo(ctx context.Context, subject *engine.Scene, step int) error {
	for subject.Now() < step && ctx.Err() == nil {
		if err := subject.Step(); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// firstCause blames an interruption, if there was one, for an error that it led to.
func firstCause(ctx context.Context, err error) error {
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

// Guard protects the files that a scene reads, now or when a key is pressed.
func Guard(subject *engine.Scene) *atomicfile.Guard {
	guard := &atomicfile.Guard{}
	for _, source := range subject.Sources() {
		guard.Protect("the scene reads this file", loaders.DiskFile(source))
	}
	return guard
}
