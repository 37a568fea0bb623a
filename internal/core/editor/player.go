package editor

import (
	"time"

	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/timeline"
	"github.com/kazami/kazami/rig"
)

// seekPatience is how long a seek may hold up its caller before it goes on in the background.
const seekPatience = 40 * time.Millisecond

// player is one side of a session: a document, its scene, and the picture of that.
type player struct {
	*timeline.Player[*run]
	doc *document.Document

	previous, frame display.Frame
	continuous      bool // previous is the step before the live one
}

func (s *playback) newPlayer(playing *timeline.Player[*run], doc *document.Document) *player {
	p := &player{Player: playing, doc: doc}
	p.OnArrival = func(err error) {
		notes := p.Live.problems
		if err != nil {
			s.preview.stale = false
			notes = []engine.Note{{Step: p.Live.Now(), Level: engine.LevelError, Text: rig.Printable(err.Error()), Err: err}}
		}
		p.Live.problems, p.continuous = nil, false
		s.connect(p)
		for i := 0; i < len(notes) && p == s.main; i++ {
			s.addNote(notes[i])
		}
	}
	return p
}

// connect gives a side's live scene the present cues, and the session's console if it is the main one.
func (s *playback) connect(p *player) {
	p.Live.Follow(p.doc, s.take)
	p.Live.listener = nil
	if p == s.main {
		p.Live.listener = s.addNote
	}
}

// use gives a side a document and the session's take, which differ from what it had from a step on.
func (s *playback) use(p *player, doc *document.Document, from int) {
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
func (p *player) picture(share float64) *display.Frame {
	p.Live.Capture(&p.frame)
	if p.continuous && share < 1 {
		p.frame.BlendFrom(&p.previous, share)
	}
	return &p.frame
}
