package editor

import (
	"sync/atomic"
	"time"

	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
)

// The length of a sketch, in steps, is what fits into its budget on this machine.
const (
	sketchBudget                  = 90 * time.Millisecond
	shortestSketch, longestSketch = 20, 3 * message.StepsPerSecond
)

type preview struct {
	at       int  // the step that it is of
	runUp    *run // a snapshot from before that step; it may have none
	primed   bool
	stepCost time.Duration

	stale   bool               // the live scene is to be replaced by an exact one
	pending *document.Document // the tuning that the next sketch is to have
	job     *sketch
	shown   *engine.Scene
}

type sketch struct {
	cancelled atomic.Bool
	done      chan struct{}
	// Valid once done is closed.
	scene    *engine.Scene // nil if it only makes the run-up
	runUp    *run
	stepCost time.Duration
}

func (p *preview) length() int {
	if p.stepCost == 0 {
		return message.StepsPerSecond
	}
	return min(max(int(sketchBudget/p.stepCost), shortestSketch), longestSketch)
}

// drop ends the sketching, and keeps the run-up.
func (p *preview) drop() {
	if p.job != nil {
		p.job.cancelled.Store(true)
	}
	p.job, p.pending, p.shown = nil, nil, nil
}

// keepRunUp takes a snapshot from the store, before a change empties that.
func (s *playback) keepRunUp() {
	p := &s.preview
	if !s.paused || p.at != s.Now() {
		p.drop()
		*p = preview{at: s.Now(), stepCost: p.stepCost}
	}
	if s.paused && p.runUp == nil {
		p.runUp, _ = s.main.Snapshot(max(p.at-p.length(), 0))
	}
}

// requestPreview follows a change while paused. One that does not concern hair or cloth needs no sketch.
func (s *playback) requestPreview(tuning *document.Document, sways bool) {
	if p := &s.preview; s.paused && !s.setup.NoPhysics {
		if p.stale, p.pending = true, tuning; !sways {
			p.drop()
		}
		s.advancePreview()
	}
}

func swaysChains(edit engine.Applied) bool {
	return edit.Reach != message.Models && !edit.Is(param.Stage) && !edit.Is(param.Look) && !edit.Is(param.Camera) && !edit.Is(param.Keys) || edit.Is(param.Notifies) || edit.Is(param.Cloths) || edit.Is(param.Groups)
}

func (s *playback) advancePreview() {
	p := &s.preview
	if s.keepRunUp(); !s.paused {
		return
	}
	if p.job != nil {
		select {
		case <-p.job.done:
			p.runUp, p.stepCost, p.shown, p.job = p.job.runUp, p.job.stepCost, p.job.scene, nil
		default:
			return
		}
	}
	switch exact := s.main.Exact && !s.main.Seeking(); {
	case exact && p.stale: // the store has a run-up with the edit now
		*p = preview{at: p.at, stepCost: p.stepCost}
	case exact && !p.primed:
		p.primed = true
		s.startSketch(nil)
	case exact:
	case p.pending != nil && p.runUp != nil:
		s.startSketch(p.pending)
	case p.stale:
		s.main.Refine()
	}
}

// startSketch plays up to the present step with a tuning, or with none only to where later sketches start.
func (s *playback) startSketch(tuning *document.Document) {
	p := &s.preview
	if p.pending = nil; p.runUp == nil {
		return
	}
	job := &sketch{done: make(chan struct{}), runUp: p.runUp, stepCost: p.stepCost}
	p.job = job
	source, start, end := s.source(s.main.doc), p.at-p.length(), p.at
	if tuning == nil {
		end = start
	}
	go func() {
		defer close(job.done)
		playing := source.Resume(job.runUp)
		if tuning != nil {
			playing.Glide(playing.Tuned().WithTuningOf(tuning)) // the exact replay reports what does not fit
			job.scene = playing.Scene
		}
		first, began := playing.Now(), time.Now()
		for playing.Now() < end && !job.cancelled.Load() {
			if _ = playing.Step(); playing.Now() == start {
				job.runUp = playing.Copy()
			}
		}
		if steps := playing.Now() - first; steps >= shortestSketch/2 {
			job.stepCost = max(time.Since(began)/time.Duration(steps), 1)
		}
	}()
}

// runUpDocument returns the tuning that a sketch starts with anyway, or nil.
func (p *preview) runUpDocument() *document.Document {
	if p.runUp == nil {
		return nil
	}
	return p.runUp.Tuned()
}

// lendBones puts the sketch's poses and particles into a frame.
func (p *preview) lendBones(frame *display.Frame) {
	if p.shown != nil {
		p.shown.Air().CaptureParticles(&frame.Particles)
	}
	for i := 0; i < len(frame.Figures) && p.shown != nil; i++ {
		figure := &frame.Figures[i]
		if m := p.shown.Model(figure.Alias); m != nil && m.Rig() == figure.Model {
			copy(figure.Bones, m.Pose().World)
		}
	}
}
