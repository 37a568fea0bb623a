package scene

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/timeline"
)

// revision is all three layers. It never changes.
type revision struct {
	doc  *Document
	take []Cue
}

// The gestures, whose changes are undone together until EndEdit.
const (
	editing  = "edit"
	sending  = "send"
	retiming = "retime"
)

func (s *Session) revision() revision { return revision{s.main.doc, s.take} }

func (r revision) schedule() timeline.Schedule {
	return timeline.Schedule{Cues: r.doc.Cues, Take: r.take, Tracks: r.doc.Tracks}
}

// firstDifference returns the earliest step in which two revisions differ, or timeline.Never.
func firstDifference(a, b revision) int {
	if !sameBase(a.doc, b.doc) {
		return 0
	}
	from := timeline.FirstDifference(a.schedule(), b.schedule())
	if !sameAnnotations(a.doc, b.doc) {
		return min(from, MaxStep+1)
	}
	return from
}

// Document returns a copy of the document, with the viewer's camera if that is shown.
func (s *Session) Document() *Document {
	doc := s.main.doc.Clone()
	if s.view != nil && (doc.Camera == nil || doc.Camera.Motion == "" && !doc.Camera.Locked) {
		doc.Camera = s.view.Def()
	}
	return doc
}

// Modified reports whether the document differs from the one last opened or saved.
func (s *Session) Modified() bool { return s.saved == nil || !sameDocument(s.main.doc, s.saved) }

// SetModified with false records that the document has been saved; true marks it as never saved.
func (s *Session) SetModified(modified bool) {
	s.saved = s.main.doc
	if modified {
		s.saved = nil
	}
}

// Edit applies messages to the document and to the running scene, without a reset. If one
// fails, none has any effect. Edits count as one for Undo until EndEdit is called.
//
// Each field goes to whatever supplies it at the present step: the base, or the document's cue that sets it.
// If a key, a script, a preset or the take set it, it becomes a cue right after that: see TimedEdits.
// While recording, edits go into the take instead.
func (s *Session) Edit(messages ...Message) error {
	if len(messages) == 0 {
		return nil
	}
	s.settle()
	if s.recording {
		return s.record(messages)
	} else if s.writing {
		return s.write(messages)
	}
	live := s.main.Live.Scene
	untimed := live.doc == s.main.doc && !live.suppliers.Any()
	applied, err := live.tune(messages)
	if err == nil || len(messages) > 1 {
		s.main.Exact = false // even if the document stays as it is, a model may have moved or a group restarted
	}
	if err != nil {
		return err
	}
	store := editStore{live: live, doc: s.main.doc, newID: s.newID, needsTake: -1}
	if untimed {
		store.doc = live.doc
	}
	for i := 0; i < len(applied) && !untimed; i++ {
		store.store(applied[i])
	}
	next := revision{store.doc, s.take}.kept(func(cue Cue) bool {
		return cue.Step <= store.needsTake && slices.Contains(live.suppliers.NeededSteps, cue.Step)
	})
	kept := len(next.take) < len(s.take)
	if firstDifference(s.revision(), next) != timeline.Never {
		s.history.Remember(messages[0].Type, editing, s.revision())
	}
	s.install(next)
	if len(store.added) > 0 {
		s.timedEdits = slices.Compact(store.added)
	}
	s.replayAfterEdit = s.replayAfterEdit || store.scattered
	s.stageReference(applied)
	s.showEdit(s.main)
	if store.replay || kept {
		s.Seek(s.Now())
	}
	s.requestPreview(live.doc, slices.ContainsFunc(applied, swaysChains))
	return nil
}

// settle waits until the live scene is at the present step, if what supplies a value depends on that.
func (s *Session) settle() {
	doc := s.main.doc
	if !s.recording && len(s.take)+len(doc.Cues)+len(doc.Tracks)+len(doc.Start)+len(doc.Script) == 0 {
		return
	}
	for s.main.Seeking() || s.main.Live.begun {
		if s.Wait(); s.main.Live.begun {
			time.Sleep(time.Millisecond) // a file is loading
			s.play(1)
		}
	}
}

// showEdit makes an edit visible while no step is coming to do that.
func (s *Session) showEdit(p *player) {
	if s.paused {
		p.Live.repose()
	}
}

// stageReference shows, on the other side of a comparison, where models stand and how their layers mix.
func (s *Session) stageReference(applied []appliedEdit) {
	for _, edit := range applied {
		if s.reference != nil && edit.Staging {
			_, _ = s.reference.Live.tune([]Message{edit.message}) // its document has the change, for the next seek
			s.showEdit(s.reference)
		}
	}
}

// EndEdit ends a drag or another run of edits, which Undo then takes back as one.
func (s *Session) EndEdit() {
	s.history.EndGesture()
	if s.replayAfterEdit {
		s.replayAfterEdit = false
		s.Seek(s.Now())
	}
}

// install makes a revision the present one, and returns the first step that differs on each side. It shows nothing.
func (s *Session) install(next revision) (from, referenceFrom int) {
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
func (s *Session) show(next revision) {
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
	onlyTuning := retimed == timeline.Never && sameStructure(was.doc, next.doc) && param.Equal(&was.doc.Stage, &next.doc.Stage)
	if onlyTuning && !live.suppliers.Any() && len(live.missing) == 0 && live.adopt(next.doc) == nil {
		s.showEdit(s.main)
	} else {
		s.Seek(s.Now())
	}
	if sameBase(was.doc, next.doc) {
		s.requestPreview(s.preview.runUpDocument(), true)
	} else {
		s.requestPreview(next.doc, sameStructure(was.doc, next.doc))
	}
}

// commit is show as a change that can be undone.
func (s *Session) commit(label, gesture string, next revision) {
	if firstDifference(s.revision(), next) != timeline.Never {
		s.history.Remember(label, gesture, s.revision())
		s.show(next)
	}
}

// Change replaces the document, as one edit. Differences in tuning act without a reset; others,
// such as a new model, replay to the present step.
func (s *Session) Change(label string, change func(*Document)) error {
	if s.recording {
		return errRecording
	}
	doc := s.main.doc.Clone()
	change(doc)
	doc.Version, doc.Cues = cmp.Or(doc.Version, LatestVersion), timeline.Sorted(doc.Cues)
	if sameDocument(doc, s.main.doc) {
		return nil
	}
	if err := s.checkChange(doc); err != nil {
		return err
	}
	doc.Cues = timeline.Without(doc.Cues, func(cue Cue) bool { return cue.Last && editsRemovedModel(cue.Message, s.main.doc, doc) })
	doc.Tracks = slices.DeleteFunc(doc.Tracks, func(t Track) bool { return editsRemovedModel(t.Message(), s.main.doc, doc) })
	known := map[int]bool{0: true}
	for _, cue := range s.take {
		known[cue.ID] = true
	}
	for i, cue := range doc.Cues {
		if known[cue.ID] || cue.ID > s.lastID {
			doc.Cues[i].ID = s.newID()
		}
		known[doc.Cues[i].ID] = true
	}
	s.commit(label, "", revision{doc, s.take})
	return nil
}

// checkChange refuses a document that would not open, unless that is only for what the present one lacks too.
func (s *Session) checkChange(doc *Document) error {
	for _, cue := range doc.Cues {
		if err := cue.Message.Check(); err != nil {
			return err
		}
	}
	options := Options{Env: s.options.Env, NoTextures: s.options.NoTextures}
	_, err := start(s.cache, doc, nil, options)
	if err == nil {
		return nil
	}
	options.omitMissing = true
	was, _ := start(s.cache, s.main.doc, nil, options)
	is, _ := start(s.cache, doc, nil, options)
	if was == nil || is == nil || len(was.missing) == 0 {
		return err
	}
	// What a file that has been found turns out to lack is no reason to refuse it.
	for _, part := range is.missing {
		if part.File != "" && !slices.Contains(s.main.doc.files(), part.File) {
			return errors.New(part.Text)
		}
	}
	return nil
}

func (d *Document) files() (names []string) {
	d.Clone().mapFiles(func(name string) string {
		names = append(names, name)
		return name
	})
	return names
}

func editsRemovedModel(m Message, before, after *Document) bool {
	edit := message.DecodeEdit(m)
	return edit != nil && edit.Reach != message.SharedWinds && slices.ContainsFunc(before.Models, func(def ModelDef) bool {
		return def.File != "" && after.Model(def.Alias) == nil && (edit.Target == def.Alias || strings.HasPrefix(edit.Target, def.Alias+":"))
	})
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
	case next.Label == swapLabel && r != nil && sameDocument(r.doc, next.State.doc):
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
