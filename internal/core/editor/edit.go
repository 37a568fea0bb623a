package editor

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/timeline"
	"github.com/kazami/kazami/internal/core/track"
)

// Edit is Apply for edits that are given as messages.
func (s *Session) Edit(messages ...message.Message) error {
	edits, err := message.ReadEdits(messages...)
	if err != nil {
		return err
	}
	return s.Apply(edits...)
}

// Apply makes edits to the document and to the running scene, without a reset. If one
// fails, none has any effect. Edits count as one for Undo until EndEdit is called.
//
// Each field goes to whatever supplies it at the present step: the base, or the document's cue that sets it.
// If a key, a script, a preset or the take set it, it becomes a cue right after that: see TimedEdits.
// While recording, edits go into the take instead.
func (s *Session) Apply(edits ...*message.Edit) error {
	if len(edits) == 0 {
		return nil
	}
	s.settle()
	if s.recording {
		return s.record(edits)
	} else if s.writing {
		return s.write(edits)
	}
	live := s.main.Live
	untimed := live.Tuned() == s.main.doc && !live.suppliers().Any()
	applied, err := live.Tune(edits...)
	if err == nil || len(edits) > 1 {
		s.main.Exact = false // even if the document stays as it is, a group may have restarted
	}
	if err != nil {
		return err
	}
	store := editStore{live: live, doc: s.main.doc, newID: s.newID, needsTake: -1}
	if untimed {
		store.doc = live.Tuned()
	}
	for i := 0; i < len(applied) && !untimed; i++ {
		store.store(applied[i])
	}
	next := revision{store.doc, s.take}.kept(func(cue message.Cue) bool {
		return cue.Step <= store.needsTake && slices.Contains(live.suppliers().NeededSteps, cue.Step)
	})
	kept := len(next.take) < len(s.take)
	if firstDifference(s.revision(), next) != timeline.Never {
		s.history.Remember(edits[0].Type(), editing, s.revision())
	}
	s.install(next)
	if len(store.added) > 0 {
		s.timedEdits = slices.Compact(store.added)
	}
	s.stageReference(applied)
	s.showEdit(s.main)
	if store.replay || kept {
		s.Seek(s.Now())
	}
	s.requestPreview(live.Tuned(), slices.ContainsFunc(applied, swaysChains))
	return nil
}

// settle waits until the live scene is at the present step, if what supplies a value depends on that.
func (s *Session) settle() {
	doc := s.main.doc
	if !s.recording && len(s.take)+len(doc.Cues)+len(doc.Tracks)+len(doc.Start)+len(doc.Script) == 0 {
		return
	}
	for s.main.Seeking() || s.main.Live.Loading() {
		if s.Wait(); s.main.Live.Loading() {
			time.Sleep(time.Millisecond) // a file is loading
			s.play(1)
		}
	}
}

// showEdit makes an edit visible while no step is coming to do that.
func (s *playback) showEdit(p *player) {
	if s.paused {
		p.Live.Repose()
	}
}

// EndEdit ends a drag or another run of edits, which Undo then takes back as one.
func (s *Session) EndEdit() { s.history.EndGesture() }

// Change replaces the document, as one edit. Differences in tuning act without a reset; others,
// such as a new model, replay to the present step.
func (s *Session) Change(label string, change func(*document.Document)) error {
	if s.recording {
		return errRecording
	}
	doc := s.main.doc.Clone()
	change(doc)
	doc.Cues = timeline.Sorted(doc.Cues)
	if document.Same(doc, s.main.doc) {
		return nil
	}
	if err := s.checkChange(doc); err != nil {
		return err
	}
	doc.Cues = timeline.Without(doc.Cues, func(cue message.Cue) bool { return cue.Last && editsRemovedModel(cue.Message, s.main.doc, doc) })
	doc.Tracks = slices.DeleteFunc(doc.Tracks, func(t track.Track) bool { return editsRemovedModel(t.Message(), s.main.doc, doc) })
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
func (s *Session) checkChange(doc *document.Document) error {
	for _, cue := range doc.Cues {
		if err := cue.Message.Check(); err != nil {
			return err
		}
	}
	setup := engine.Setup{Options: engine.Options{Env: s.setup.Env, NoTextures: s.setup.NoTextures}}
	_, err := engine.Start(s.cache, doc, setup)
	if err == nil {
		return nil
	}
	setup.OmitMissing = true
	was, _ := engine.Start(s.cache, s.main.doc, setup)
	is, _ := engine.Start(s.cache, doc, setup)
	if was == nil || is == nil || len(engine.ControlOf(was).Omitted()) == 0 {
		return err
	}
	// What a file that has been found turns out to lack is no reason to refuse it.
	for _, part := range engine.ControlOf(is).Omitted() {
		if part.File != "" && !slices.Contains(s.main.doc.Files(), part.File) {
			return errors.New(part.Text)
		}
	}
	return nil
}

func editsRemovedModel(m message.Message, before, after *document.Document) bool {
	edit := message.DecodeEdit(m)
	return edit != nil && edit.Reach != message.SharedWinds && slices.ContainsFunc(before.Models, func(def document.ModelDef) bool {
		return def.File != "" && after.Model(def.Alias) == nil && (edit.Target == def.Alias || strings.HasPrefix(edit.Target, def.Alias+":"))
	})
}
