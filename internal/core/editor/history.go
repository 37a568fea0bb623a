package editor

import (
	"slices"

	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/timeline"
)

// revision is all three layers. It never changes.
type revision struct {
	doc  *document.Document
	take []message.Cue
}

// The gestures, whose changes are undone together until EndEdit.
const (
	editing  = "edit"
	sending  = "send"
	retiming = "retime"
)

func (s *playback) revision() revision { return revision{s.main.doc, s.take} }

func (r revision) schedule() timeline.Schedule { return r.doc.Schedule(r.take) }

// firstDifference returns the earliest step in which two revisions differ, or timeline.Never.
func firstDifference(a, b revision) int {
	if !document.SameBase(a.doc, b.doc) {
		return 0
	}
	from := timeline.FirstDifference(a.schedule(), b.schedule())
	if !document.SameAnnotations(a.doc, b.doc) {
		return min(from, message.MaxStep+1)
	}
	return from
}

// Document returns a copy of the document.
func (s *playback) Document() *document.Document { return s.main.doc.Clone() }

// Modified reports whether the document differs from the one last opened or saved.
func (s *Session) Modified() bool { return s.saved == nil || !document.Same(s.main.doc, s.saved) }

// SetModified with false records that the document has been saved; true marks it as never saved.
func (s *Session) SetModified(modified bool) {
	s.saved = s.main.doc
	if modified {
		s.saved = nil
	}
}

// install makes a revision the present one, and returns the first step that differs on each side. It shows nothing.
func (s *playback) install(next revision) (from, referenceFrom int) {
	s.keepRunUp()
	was := s.revision()
	from, referenceFrom = firstDifference(was, next), timeline.Never
	s.take, s.main.doc = next.take, next.doc
	if from != timeline.Never {
		s.use(s.main, next.doc, from)
	}
	if s.reference != nil {
		referenceFrom = s.updateReference(was, next)
	}
	return from, referenceFrom
}

// show installs a revision and brings the scenes in line with it: at once if only the tuning differs, and else by a replay.
func (s *playback) show(next revision) {
	was, live := s.revision(), s.main.Live
	from, referenceFrom := s.install(next)
	retimed := timeline.FirstDifference(was.schedule(), next.schedule())
	s.forgetMarks(retimed)
	if r := s.reference; r != nil && referenceFrom < r.Live.OpenStep() {
		r.Seek(r.Position(), 0)
	}
	if from >= live.OpenStep() {
		return
	}
	onlyTuning := retimed == timeline.Never && document.SameStructure(was.doc, next.doc)
	if onlyTuning && !live.suppliers().Any() && len(live.Omitted()) == 0 && live.Adopt(next.doc) == nil {
		s.showEdit(s.main)
	} else {
		s.Seek(s.Now())
	}
	if document.SameBase(was.doc, next.doc) {
		s.requestPreview(s.preview.runUpDocument(), true)
	} else {
		s.requestPreview(next.doc, document.SameStructure(was.doc, next.doc))
	}
}

// commit is show as a change that can be undone.
func (s *Session) commit(label, gesture string, next revision) {
	if firstDifference(s.revision(), next) != timeline.Never {
		s.history.Remember(label, gesture, s.revision())
		s.show(next)
	}
}

// Undo takes back the last change to the document or the take, if there is one and no recording is running.
func (s *Session) Undo() { s.travel(s.history.Undo) }

// Redo repeats the change that was last undone.
func (s *Session) Redo() { s.travel(s.history.Redo) }

func (s *Session) travel(step func(revision) (timeline.Revision[revision], bool)) {
	if s.recording {
		return
	}
	next, found := step(s.revision())
	switch r := s.reference; {
	case !found:
	case next.Label == swapLabel && r != nil && document.Same(r.doc, next.State.doc):
		s.swapSides()
	default:
		s.show(revision{next.State.doc, slices.Clip(next.State.take)})
	}
}

// UndoLabels names what Undo and Redo would act on: a message type or the label of a Change.
// A label is empty where there is nothing to do.
func (s *Session) UndoLabels() (undo, redo string) {
	if s.recording {
		return "", ""
	}
	return s.history.Labels()
}
