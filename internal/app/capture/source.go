// Package capture turns inputs and cues into scenes, and scenes into pictures, without a display.
package capture

import (
	"github.com/kazami/kazami/assets"
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/editor"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/sim"
)

// Files returns the disk together with the built-in demos.
func Files() loaders.Files { return asset.WithDemos(loaders.Disk{}, assets.Demos()) }

// NewCache returns an empty cache of Files.
func NewCache() *asset.Cache { return asset.NewCache(Files()) }

// Source is all that a run depends on.
type Source struct {
	Inputs      []string
	Cues        []message.Cue
	Seed        *int // nil leaves the document's
	NoPhysics   bool
	FindTempo   bool // of a song among the inputs
	Env         Env
	StartSolver *sim.Solver // of inputs that choose none; nil is Natural
	Solver      *sim.Solver // of the groups that name none; nil leaves the document's
}

// Prepare returns the source's document, and options completed with its cues and switches.
func (s Source) Prepare(cache *asset.Cache, options engine.Options) (*document.Document, engine.Options, error) {
	if options.Cues, options.NoPhysics = s.Cues, s.NoPhysics; options.Env == nil {
		options.Env = s.Env.Get
	}
	doc, opening := &document.Document{}, engine.Opening(cache, "")
	opening.FindTempo = s.FindTempo
	if s.StartSolver != nil {
		doc.SetSolver(*s.StartSolver)
	}
	if opening.NoMusic = options.NoMusic; options.Lenient {
		opening.Verify = nil
	}
	if err := doc.Add(opening, s.Inputs...); err != nil {
		return nil, options, err
	}
	if s.Seed != nil {
		doc.Seed = *s.Seed
	}
	if s.Solver != nil {
		doc.SetSolver(*s.Solver)
	}
	return doc, options, nil
}

// Open returns the scene as it is before step 0.
func (s Source) Open(cache *asset.Cache, options engine.Options) (*engine.Scene, error) {
	doc, options, err := s.Prepare(cache, options)
	if err != nil {
		return nil, err
	}
	return engine.New(cache, doc, options)
}

// OpenSession returns a session at step 0.
func (s Source) OpenSession(cache *asset.Cache, options engine.Options) (*editor.Session, error) {
	doc, options, err := s.Prepare(cache, options)
	if err != nil {
		return nil, err
	}
	return editor.NewSession(cache, doc, options)
}

// PlaySession returns a session that has been played to a step and paused there.
func (s Source) PlaySession(cache *asset.Cache, step int) (*editor.Session, error) {
	session, err := s.OpenSession(cache, engine.Options{})
	if err != nil {
		return nil, err
	}
	for session.SetPaused(true); session.Now() < step; {
		session.StepOnce()
	}
	return session, nil
}
