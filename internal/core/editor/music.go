package editor

import (
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/param"
)

// Music returns the document's music.
func (s *Session) Music() param.Music { return s.main.doc.Music }

// SetMusic changes the document's music, which needs no replay. It joins Edit's changes for Undo.
func (s *Session) SetMusic(music param.Music) error {
	if s.recording {
		return errRecording
	}
	if err := param.Check(&music); err != nil {
		return err
	}
	if music.File != "" && music.File != s.Music().File {
		if _, err := (asset.Loader{Cache: s.cache, OnFile: s.setup.OnFile}).Sound(music.File); err != nil {
			return err
		}
	}
	doc := *s.main.doc
	doc.Music = music
	s.commit("Change the music", editing, revision{&doc, s.take})
	return nil
}
