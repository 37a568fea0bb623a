package engine

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/script"
	"github.com/kazami/kazami/internal/core/show"
	"github.com/kazami/kazami/internal/core/timeline"
	"github.com/kazami/kazami/rig"
)

// Options are a scene's inputs other than its document.
type Options struct {
	Cues      []message.Cue // handled after the document's own
	NoPhysics bool
	// NoTextures leaves models' images unread, for a scene that will not be drawn.
	NoTextures bool
	// NoMusic leaves the music undecoded, for a scene that will not be heard. It then adds nothing to [Scene.Length].
	NoMusic bool
	// Lenient runs what it can of a document that names files, bones or morphs which are not there: see
	// [Scene.Missing]. Failed messages are then only notes, and no step returns an error.
	Lenient bool
	// Env gives scripts their %ENV values. It must answer the same way for the scene's whole life.
	Env func(name string) string
	// OnNote is told of every message, event and problem.
	OnNote func(Note)
	// OnFile is told of each file that the scene reads or looks for, also when the cache has it already.
	// A session calls it from other goroutines too.
	OnFile func(name string)
	// Profile measures the time of each stage: see [Scene.Timings].
	Profile bool
}

// Scene is models, winds and scripts that advance together. Use it from one goroutine at a time.
type Scene struct {
	state
	cache    *asset.Cache
	options  Options
	schedule timeline.Schedule
	authored *document.Document // whose timeline it plays

	blocking bool   // loads wait for their file
	current  queued // the message that is being handled
	failures []error
	gliding  bool          // a track is setting values, so waves keep their phase and chains feel the travel
	eye      rig.Transform // of the camera, for goals
	viewer   rig.Transform // of a camera that is shown in its place, or zero
	timings  Timings
	batch    batch
}

// state is everything that a snapshot holds. What a field points to and may change is copied by clone.
type state struct {
	doc     *document.Document // as tuned so far; replaced, never changed. Its cues are not kept up to date
	next    int                // the step that runs next
	journal Journal            // may be nil
	missing []Missing

	messageQueue
	scripts      script.Runner
	window       windowWish
	seen         map[sighting]bool
	lookAtPlugin bool

	models       []*Model
	shared       sharedState
	air          Air
	camera       cameraState
	surroundings surroundings
	sounds       []playedSound // replaced, never changed

	// These are replaced, never written into.
	show       show.State
	keys       keyState
	beforeCues []*state // as it was before each entry of the cue list that has been fired
}

func (s *state) clone() state {
	c := *s
	c.queue, c.handled, c.posted = slices.Clone(s.queue[s.handled:]), 0, slices.Clone(s.posted)
	if s.journal != nil {
		c.journal = s.journal.Clone()
	}
	c.scripts, c.seen, c.shared = s.scripts.Clone(), maps.Clone(s.seen), s.shared.clone()
	c.models, c.air = slices.Clone(s.models), s.air.clone()
	for i, m := range s.models {
		c.models[i] = m.clone()
	}
	c.linkModels()
	return c
}

// Snapshot is all of a scene's changing state at one moment. It can be restored any number of times.
type Snapshot struct{ state state }

// Step returns the last step that had run when the snapshot was taken.
func (s *Snapshot) Step() int { return s.state.next - 1 }

// Snapshot saves the scene as it is between two steps.
func (s *Scene) Snapshot() *Snapshot { return &Snapshot{s.clone()} }

// Restore returns the scene to a snapshot. Models obtained before are no longer the scene's.
func (s *Scene) Restore(snapshot *Snapshot) { s.state = snapshot.state.clone() }

// Fork returns a second scene, with the same cues, that goes on from a snapshot and sends no notes.
func (s *Scene) Fork(snapshot *Snapshot) *Scene { return s.forkFrom(&snapshot.state) }

func (s *Scene) forkFrom(from *state) *Scene {
	fork := blank(s.cache, s.options)
	fork.state, fork.schedule, fork.authored, fork.options.OnNote = from.clone(), s.schedule, s.authored, nil
	return fork
}

// sighting is something that is remembered once it has been met.
type sighting struct{ kind, name string }

// firstSighting records something and reports whether it is new.
func (s *Scene) firstSighting(kind, name string) bool {
	const mostSightings = 65536
	if s.seen[sighting{kind, name}] || len(s.seen) >= mostSightings {
		return false
	}
	s.seen[sighting{kind, name}] = true
	return true
}

func blank(cache *asset.Cache, options Options) *Scene {
	return &Scene{cache: cache, options: options, blocking: true}
}

func (s *Scene) loader() asset.Loader {
	return asset.Loader{Cache: s.cache, NoWait: !s.blocking, OnFile: s.options.OnFile}
}

// Now returns the last step that has run, or -1 before the first.
func (s *Scene) Now() int { return s.next - 1 }

// Document returns a copy of the document with the tuning that is in force now.
func (s *Scene) Document() *document.Document { return s.doc.WithTimelineOf(s.authored).Clone() }

// Cache returns the files that the scene reads from.
func (s *Scene) Cache() *asset.Cache { return s.cache }

// Physics reports whether chains and wind are simulated.
func (s *Scene) Physics() bool { return !s.options.NoPhysics }

// PictureSize returns the window size that the content asks for, or zeros.
func (s *Scene) PictureSize() (width, height int) { return s.window.size[0], s.window.size[1] }

// FullScreen reports whether the content asks to fill the screen.
func (s *Scene) FullScreen() bool { return s.window.fullScreen }

// Models returns the models in the order that they were added. The slice is read-only.
func (s *Scene) Models() []*Model { return s.models }

// Model returns the model with that alias, or nil.
func (s *Scene) Model(alias string) *Model {
	if at := slices.IndexFunc(s.models, func(m *Model) bool { return m.alias == alias }); at >= 0 {
		return s.models[at]
	}
	return nil
}

// Step handles the messages that are due and updates every model once, waiting for any file that
// they need. The step always completes. Its error joins the failures of cues and posted messages,
// and of scripts that broke a limit; lesser problems are only notes.
func (s *Scene) Step() error {
	s.blocking = true
	_, err := advance(s)
	return err
}

// TryStep is Step that never waits. While a file is loading it returns false, and the next call
// goes on with the same step, so the result does not depend on how long the load takes.
func (s *Scene) TryStep() (done bool, err error) {
	s.blocking = false
	done, err = advance(s)
	s.blocking = true
	return done, err
}

// RunTo steps until the given step has run, or until the first error.
func (s *Scene) RunTo(step int) error {
	for s.Now() < step {
		if err := s.Step(); err != nil {
			return err
		}
	}
	return nil
}

func advance(s *Scene) (done bool, err error) {
	watch := s.startStopwatch()
	if !deliver(s) {
		return false, nil
	}
	watch.lap(&s.timings.Messages)
	s.eye = cmp.Or(s.viewer, comingEye(s))
	aimGazes(s)
	stepShared(s)
	placeFans(s)
	stepModels(s)
	stepAir(s, stepSeconds)
	stepCamera(s)
	stepLight(s)
	stepShadow(s)
	s.next++
	s.timings.Steps++
	err, s.failures = errors.Join(s.failures...), nil
	return true, err
}
