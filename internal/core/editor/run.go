package editor

import (
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/engine"
)

// run is a scene as package timeline steps it, with what it has had to say.
type run struct {
	*engine.Scene
	engine.Control

	listener   func(engine.Note) // nil in the background
	problems   []engine.Note     // those met in the background
	failedCues []int             // by ID
}

func (r *run) take(s *engine.Scene) *run {
	r.Scene, r.Control = s, engine.ControlOf(s)
	r.Listen(r.hear)
	return r
}

func (r *run) hear(note engine.Note) {
	const mostProblems = 100
	if note.Level == engine.LevelError && note.Cue != 0 {
		r.failedCues = append(r.failedCues, note.Cue)
	}
	if r.listener != nil {
		r.listener(note)
	} else if note.Level >= engine.LevelWarning && len(r.problems) < mostProblems {
		r.problems = append(r.problems, note)
	}
}

func (r *run) Copy() *run { return new(run).take(r.Clone()) }

func (r *run) Bones() (count int) {
	for _, m := range r.Models() {
		count += m.Rig().Skeleton.Len()
	}
	return count
}

func (r *run) suppliers() *suppliers { return r.Journal().(*suppliers) }

// source makes the scenes of one document and take.
type source struct {
	cache *asset.Cache
	doc   *document.Document
	setup engine.Setup // its cues are the take
}

func (s *playback) source(doc *document.Document) *source {
	o := &source{s.cache, doc, s.setup}
	o.setup.Cues = s.take
	return o
}

func (o *source) Start() (*run, error) { return o.start(nil) }

func (o *source) start(listener func(engine.Note)) (*run, error) {
	r, setup := &run{listener: listener}, o.setup
	setup.OnNote, setup.Journal = r.hear, newSuppliers()
	s, err := engine.Start(o.cache, o.doc, setup)
	if err != nil {
		return nil, err
	}
	return r.take(s), nil
}

func (o *source) Resume(snapshot *run) *run {
	r := snapshot.Copy()
	r.Follow(o.doc, o.setup.Cues)
	return r
}
