package editor

import (
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/param"
)

// Music returns the document's music.
func (s *Session) Music() param.Music { return s.main.doc.Music }

// SetMusic changes the document's music. It joins Edit's changes for Undo.
func (s *Session) SetMusic(music param.Music) error {
	if s.recording {
		return errRecording
	}
	if err := param.Check(&music); err != nil {
		return err
	}
	doc := *s.main.doc
	if music.File != "" && music.File != doc.Music.File { // a dance now stays at its end
		if err := doc.Add(document.Opening{Cache: s.cache}, music.File); err != nil {
			return err
		}
	}
	doc.Music = music
	s.commit("Change the music", editing, revision{&doc, s.take})
	return nil
}
