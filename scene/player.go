package scene

import (
	"time"

	"github.com/kazami/kazami/internal/core/timeline"
	"github.com/kazami/kazami/rig"
)

// seekPatience is how long a seek may hold up its caller before it goes on in the background.
const seekPatience = 40 * time.Millisecond

// run is a scene as package timeline steps it.
type run struct{ *Scene }

func (r run) OpenStep() int { return r.openStep() }

func (r run) Copy() run { return run{&Scene{state: r.clone()}} }

func (r run) Bones() (count int) {
	for _, m := range r.models {
		count += m.Rig().Skeleton.Len()
	}
	return count
}

// source makes the scenes of a replay, which keep their problems for the session to collect.
type source struct {
	cache   *Cache
	doc     *Document
	take    []Cue
	options Options
}

func (s *Session) source(doc *Document) timeline.Source[run] {
	return &source{s.cache, doc, s.take, s.options}
}

func (o *source) Start() (run, error) {
	var early Scene
	options := o.options
	options.OnNote = early.keepProblem
	s, err := start(o.cache, o.doc, o.take, options)
	if err == nil {
		s.replayNotes, s.options.OnNote = early.replayNotes, s.keepProblem
	}
	return run{s}, err
}

func (o *source) Resume(snapshot run) run {
	s := blank(o.cache, o.options)
	s.state, s.options.OnNote = snapshot.clone(), s.keepProblem
	s.follow(o.doc, o.take)
	return run{s}
}

func (s *Scene) keepProblem(note Note) {
	const mostNotes = 100
	if note.Level >= LevelWarning && len(s.replayNotes) < mostNotes {
		s.replayNotes = append(s.replayNotes, note)
	}
}

// player is one side of a session: a document, its scene, and the picture of that.
type player struct {
	*timeline.Player[run]
	doc *Document

	previous, frame Frame
	continuous      bool // previous is the step before the live one
}

func (s *Session) newPlayer(playing *timeline.Player[run], doc *Document) *player {
	p := &player{Player: playing, doc: doc}
	p.OnArrival = func(err error) {
		notes := p.Live.replayNotes
		if err != nil {
			s.preview.stale = false
			notes = []Note{{Step: p.Live.Now(), Level: LevelError, Text: rig.Printable(err.Error()), Err: err}}
		}
		p.Live.replayNotes, p.continuous = nil, false
		s.connect(p)
		for i := 0; i < len(notes) && p == s.main; i++ {
			s.addNote(notes[i])
		}
	}
	return p
}

// connect gives a side's live scene the present cues, and the session's console if it is the main one.
func (s *Session) connect(p *player) {
	p.Live.follow(p.doc, s.take)
	p.Live.options.OnNote = nil
	if p == s.main {
		p.Live.options.OnNote = s.options.OnNote
	}
}

// use gives a side a document and the session's take, which differ from what it had from a step on.
func (s *Session) use(p *player, doc *Document, from int) {
	p.doc, s.sinceEdit = doc, 0
	if from != timeline.Never {
		s.changes++
	}
	s.connect(p)
	p.Change(s.source(doc), from)
}

// step runs the live scene once, unless it has to wait for a file.
func (p *player) step(keepPrevious bool) bool {
	if keepPrevious {
		p.Live.Capture(&p.previous)
	}
	done := p.Step()
	p.continuous = keepPrevious && done
	return done
}

// picture returns the frame that lies share of the way from the previous step to this one.
func (p *player) picture(share float64) *Frame {
	p.Live.Capture(&p.frame)
	if p.continuous && share < 1 {
		p.frame.blendFrom(&p.previous, share, !p.Live.camera.cut)
	}
	return &p.frame
}
