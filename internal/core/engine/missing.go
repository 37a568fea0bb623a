package engine

import (
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
)

// Missing is a part of a document that cannot be used. The document keeps it.
type Missing struct {
	File string // if that is what cannot be read
	Text string // what is wrong, and where
}

// buildAvailable builds a scene from as much of a document as works.
func buildAvailable(cache *asset.Cache, doc *document.Document, options Options) (*Scene, error) {
	var missing []Missing
	for {
		var notes []Note
		quiet := options
		quiet.OnNote = func(note Note) { notes = append(notes, note) }
		s, err := build(cache, doc, quiet)
		if err == nil {
			s.options, s.missing = options, missing
			for _, part := range missing {
				s.note(LevelWarning, "left out: "+part.Text)
			}
			for i := 0; i < len(notes) && options.OnNote != nil; i++ {
				options.OnNote(notes[i])
			}
			return s, nil
		}
		if len(missing) == 0 {
			doc = doc.Clone()
		}
		entry, file, omitted := param.Omit(doc, param.PathOf(err))
		if !omitted {
			return nil, err
		}
		text := err.Error()
		if file == "" {
			text = entry.String() + ": " + param.Cause(err).Error()
		}
		missing = append(missing, Missing{file, rig.Printable(text)})
	}
}

// Missing lists what has been left out of the scene (see [Options].Lenient), and then the files of its keys
// and cues that are not there, which it looks for on the disk. Each file is listed once.
func (s *Scene) Missing() (list []Missing) {
	seen := map[string]bool{}
	for _, part := range s.missing {
		if part.File == "" || !seen[part.File] {
			list, seen[part.File] = append(list, part), true
		}
	}
	s.Document().MapMessages(func(m message.Message) message.Message {
		for _, name := range message.Files(m) {
			if seen[name] {
				continue
			}
			seen[name] = true
			if _, err := asset.Find(s.cache, name); err != nil {
				list = append(list, Missing{name, rig.Printable(err.Error())})
			}
		}
		return m
	})
	return list
}
