package scene

import (
	"errors"
	"math/rand/v2"
	"slices"
)

// Options are a scene's inputs other than its document.
type Options struct {
	Cues      []Cue
	NoPhysics bool
	// NoTextures leaves models' images unread, for a scene that will not be drawn.
	NoTextures bool
	// Env gives scripts their %ENV values. It must answer the same way for the scene's whole life.
	Env func(name string) string
	// OnNote is told of every message, event and problem.
	OnNote func(Note)
	// Profile measures the time of each stage: see [Scene.Timings].
	Profile bool

	refit bool // tuning that no longer fits a reloaded model is left out, with a warning
}

// Scene is models, winds and scripts that advance together. Use it from one goroutine at a time.
type Scene struct {
	state
	cache   *Cache
	options Options

	blocking bool   // loads wait for their file
	current  queued // the message that is being handled
	failures []error
	timings  Timings
	batch    batch
}

// state is everything that a snapshot holds.
type state struct {
	doc  *Document // as tuned so far; replaced, never changed
	next int       // the step that runs next
	// retuned is, by family of edits, the last step in which the timeline made one.
	retuned map[string]int

	mailbox
	scripts []runningScript
	content string // the folder that scripts' file names start from
	window  windowWish
	alarms  []alarm
	values  map[string]value
	globals map[string]string
	seen    map[sighting]bool
	random  rand.PCG

	models       []*Model
	air          air
	director     director
	surroundings surroundings
}

// sighting is something that is remembered once it has been met.
type sighting struct{ kind, name string }

// firstSighting records something and reports whether it is new.
func (s *Scene) firstSighting(kind, name string) bool {
	if s.seen[sighting{kind, name}] || len(s.seen) >= maxValues {
		return false
	}
	s.seen[sighting{kind, name}] = true
	return true
}

func blank(cache *Cache, options Options) *Scene {
	return &Scene{cache: cache, options: options, blocking: true}
}

// New loads a document's files and returns the scene as it is before step 0.
func New(cache *Cache, doc *Document, options Options) (*Scene, error) {
	options.Cues = inStepOrder(options.Cues)
	s := blank(cache, options)
	s.state = state{
		doc: &Document{}, retuned: map[string]int{}, surroundings: defaultSurroundings(),
		values: map[string]value{}, globals: map[string]string{}, seen: map[sighting]bool{},
	}
	s.random.Seed(uint64(doc.Seed), 0)
	s.frameModels()
	if err := s.build(doc.Clone()); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Scene) build(doc *Document) error {
	if err := doc.check(); err != nil {
		return err
	}
	s.doc.Stage = doc.Stage // buildStage applies it, over what the content sets
	if err := s.adopt(doc); err != nil {
		return err
	}
	if doc.Script != "" {
		if err := s.openContent(doc.Script); err != nil {
			return err
		}
	}
	if err := s.buildStage(); err != nil {
		return at(err, "stage")
	}
	for i := range doc.Models {
		if err := s.buildModel(&doc.Models[i]); err != nil {
			return within(err, "model", i)
		}
	}
	for _, message := range doc.Start {
		s.enqueue(queued{message: message, origin: fromUser, source: "start"})
	}
	if doc.Camera != nil && doc.Camera.Motion != "" {
		return at(s.playCamera(doc.Camera.Motion), "camera.motion")
	}
	return nil
}

// Now returns the last step that has run, or -1 before the first.
func (s *Scene) Now() int { return s.next - 1 }

// Document returns a copy of the document with the tuning that is in force now.
func (s *Scene) Document() *Document { return s.doc.Clone() }

// Cache returns the files that the scene reads from.
func (s *Scene) Cache() *Cache { return s.cache }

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
	_, err := s.advance()
	return err
}

// TryStep is Step that never waits. While a file is loading it returns false, and the next call
// goes on with the same step, so the result does not depend on how long the load takes.
func (s *Scene) TryStep() (done bool, err error) {
	s.blocking = false
	done, err = s.advance()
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

func (s *Scene) advance() (done bool, err error) {
	watch := s.stopwatch()
	if !s.deliver() {
		return false, nil
	}
	watch.lap(&s.timings.Messages)
	s.stepAir()
	s.stepModels()
	s.stepCamera()
	s.next++
	s.timings.Steps++
	err, s.failures = errors.Join(s.failures...), nil
	return true, err
}
