// Package capture turns inputs and cues into scenes, and scenes into pictures, without a display.
package capture

import (
	"cmp"
	"os"

	"github.com/kazami/kazami/assets"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/sim"
)

// Files returns the disk together with the built-in demos.
func Files() loaders.Files { return scene.WithDemos(loaders.Disk{}, assets.Demos()) }

// NewCache returns an empty cache of Files.
func NewCache() *scene.Cache { return scene.NewCache(Files()) }

// Source is all that a run depends on.
type Source struct {
	Inputs    []string
	Cues      []scene.Cue
	Seed      *int // nil leaves the document's
	NoPhysics bool
	// Version chooses the defaults of inputs that have no version of their own: 1 for release 1's, 0 for the latest.
	Version int
	Solver  *sim.Solver // of the groups that name none; nil leaves the document's
}

// Prepare returns the source's document, and options completed with its cues and switches.
func (s Source) Prepare(cache *scene.Cache, options scene.Options) (*scene.Document, scene.Options, error) {
	if options.Cues, options.NoPhysics = s.Cues, s.NoPhysics; options.Env == nil {
		options.Env = os.Getenv
	}
	doc := &scene.Document{Version: s.DefaultsVersion()}
	add := doc.Add
	if options.Lenient {
		add = doc.AddUnchecked
	}
	if err := add(cache, "", s.Inputs...); err != nil {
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

// DefaultsVersion is Version, or else that of a recording among the cues.
func (s Source) DefaultsVersion() int {
	version := s.Version
	for _, cue := range s.Cues {
		version = cmp.Or(version, cue.Version)
	}
	return version
}

// Open returns the scene as it is before step 0.
func (s Source) Open(cache *scene.Cache, options scene.Options) (*scene.Scene, error) {
	doc, options, err := s.Prepare(cache, options)
	if err != nil {
		return nil, err
	}
	return scene.New(cache, doc, options)
}

// OpenSession returns a session at step 0.
func (s Source) OpenSession(cache *scene.Cache, options scene.Options) (*scene.Session, error) {
	doc, options, err := s.Prepare(cache, options)
	if err != nil {
		return nil, err
	}
	return scene.NewSession(cache, doc, options)
}

// PlaySession returns a session that has been played to a step and paused there.
func (s Source) PlaySession(cache *scene.Cache, step int) (*scene.Session, error) {
	session, err := s.OpenSession(cache, scene.Options{})
	if err != nil {
		return nil, err
	}
	for session.SetPaused(true); session.Now() < step; {
		session.StepOnce()
	}
	return session, nil
}
