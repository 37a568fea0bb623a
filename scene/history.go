package scene

import (
	"fmt"
	"reflect"

	"github.com/kazami/kazami/motion"
)

// maxUndo is how many edits can be undone.
const maxUndo = 1000

// revision is the document as it was before or after an edit.
type revision struct {
	label   string
	doc     *Document
	patches []Cue
}

type history struct {
	undone, done              []revision
	editing                   bool // further edits join the last one
	saved                     *Document
	patches, referencePatches []Cue
}

// Document returns a copy of the document, with the viewer's camera if that is shown.
func (s *Session) Document() *Document {
	doc := s.main.doc.Clone()
	if s.view != nil && (doc.Camera == nil || doc.Camera.Motion == "") {
		doc.Camera = s.view.Def()
	}
	return doc
}

// Modified reports whether the document differs from the one last opened or saved.
func (s *Session) Modified() bool { return !reflect.DeepEqual(s.main.doc, s.saved) }

// SetModified with false records that the document has been saved; true marks it as never saved.
func (s *Session) SetModified(modified bool) {
	if s.saved = s.main.doc; modified {
		s.saved = nil
	}
}

// IsEdit reports whether a message changes something that a document holds.
func (m Message) IsEdit() bool { return commands[m.Type].edits }

// Edit applies messages to the document and to the running scene, without a reset. If one
// fails, none has any effect. Edits count as one for Undo until EndEdit is called.
// While recording they go into the log instead.
func (s *Session) Edit(messages ...Message) error {
	live := s.main.live
	if s.recording {
		live = live.Fork(live.Snapshot()) // only to try them out
	}
	before := live.doc
	err := live.tune(messages)
	if !s.recording && (err == nil || len(messages) > 1) {
		s.main.exact = false // even if the document stays as it is, a model may have moved or a group restarted
	}
	if err != nil {
		return err
	}
	if s.recording {
		for _, message := range messages {
			s.append(message, true)
		}
		return nil
	}
	if reflect.DeepEqual(before, live.doc) {
		return nil
	}
	s.remember(messages[0].Type)
	s.main.doc = carryStaging(before, live.doc, carry(before, live.doc, s.main.doc))
	s.stageReference(messages)
	for _, message := range messages {
		s.patch(message, live.retuned)
	}
	s.documentChanged()
	s.showEdit()
	return nil
}

// showEdit makes an edit visible while no step is coming to do that.
func (s *Session) showEdit() {
	if s.paused {
		s.main.live.repose()
	}
}

// tune performs edits between two steps.
func (s *Scene) tune(messages []Message) error {
	before := s.doc
	var mixers []*motion.Mixer
	var placements []placement
	if len(messages) > 1 { // a message that fails by itself has changed no staging
		for _, m := range s.models {
			mixers, placements = append(mixers, m.mixer.Clone()), append(placements, m.placement)
		}
	}
	for _, message := range messages {
		act, err := message.compile(nil)
		if err == nil && !message.IsEdit() {
			err = fmt.Errorf("%s is not an edit", message.Type)
		}
		if err == nil {
			err = act(s)
		}
		if err != nil {
			_ = s.adopt(before) // it was running a moment ago
			for i, mixer := range mixers {
				s.models[i].mixer, s.models[i].placement = mixer, placements[i]
			}
			return err
		}
	}
	return nil
}

// EndEdit ends a drag or another run of edits, which Undo then takes back as one.
func (s *Session) EndEdit() { s.editing = false }

func (s *Session) remember(label string) {
	if !s.editing {
		s.done = append(s.done[max(0, len(s.done)+1-maxUndo):], revision{label, s.main.doc, s.patches})
	}
	s.undone, s.editing = nil, true
}

func (s *Session) documentChanged() {
	s.main.options.Cues = withPatches(s.log, s.patches)
	s.main.invalidate(0)
	s.sinceEdit = 0
}

// Change replaces the document, as one edit. Differences in tuning act without a reset; others,
// such as a new model, replay to the present step.
func (s *Session) Change(label string, change func(*Document)) error {
	if s.recording {
		return errRecording
	}
	doc := s.main.doc.Clone()
	change(doc)
	if reflect.DeepEqual(doc, s.main.doc) {
		return nil
	}
	if _, err := New(s.main.cache, doc, Options{Env: s.main.options.Env}); err != nil {
		return err
	}
	s.EndEdit()
	s.remember(label)
	s.EndEdit()
	s.revert(revision{doc: doc, patches: s.patchesFor(doc)})
	return nil
}

// revert makes a revision the present one.
func (s *Session) revert(to revision) {
	from, live := s.main.doc, s.main.live
	s.main.doc, s.patches = to.doc, to.patches
	s.documentChanged()
	if !sameStructure(from, to.doc) {
		if r := s.reference; r != nil { // the comparison stays one of tunings
			r.doc = carry(from, r.doc, to.doc)
			r.invalidate(0)
			r.seek(r.position(), 0)
		}
	} else if len(live.retuned) == 0 && live.adopt(carry(from, to.doc, live.doc)) == nil {
		s.showEdit()
		return
	}
	s.Seek(s.Now())
}

// Undo takes back the last edit, if there is one and no recording is running.
func (s *Session) Undo() { s.travel(&s.done, &s.undone) }

// Redo repeats the edit that was last undone.
func (s *Session) Redo() { s.travel(&s.undone, &s.done) }

func (s *Session) travel(from, to *[]revision) {
	if len(*from) == 0 || s.recording {
		return
	}
	s.EndEdit()
	next := (*from)[len(*from)-1]
	*from = (*from)[:len(*from)-1]
	*to = append(*to, revision{next.label, s.main.doc, s.patches})
	if r := s.reference; next.label == swapLabel && r != nil && r.doc == next.doc {
		s.swapSides()
		return
	}
	s.revert(next)
}

// UndoLabels names what Undo and Redo would act on: a message type or the label of a Change.
// A label is empty where there is nothing to do.
func (s *Session) UndoLabels() (undo, redo string) {
	last := func(list []revision) string {
		if len(list) == 0 || s.recording {
			return ""
		}
		return list[len(list)-1].label
	}
	return last(s.done), last(s.undone)
}
