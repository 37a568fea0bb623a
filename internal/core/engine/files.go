package engine

import (
	"cmp"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/message"
)

// locate resolves a file name in the message that is being handled. Only a script's are not complete yet.
func (s *Scene) locate(name string) string {
	if s.current.origin == fromScript {
		return asset.Join(s.current.folder, name)
	}
	return asset.Join("", name)
}

// locateText is locate for a file whose words will be shown. Content is often someone else's, and pictures are
// shared, so it shows only the text that it came with.
func locateText(s *Scene, name string) (string, error) {
	file, folder := s.locate(name), s.current.folder
	ofItsScript := folder == s.doc.Folder && s.scripts.Folder != "" && asset.IsUnder(s.scripts.Folder, file)
	if folder == "" || ofItsScript || asset.IsUnder(folder, file) {
		return file, nil
	}
	return "", message.Warningf("%s is not shown: content shows only the text under its own folder, %s", file, folder)
}

// contentFolder returns where the names start from in a message of a script, or of the file that comes with a model:
// from the main script's folder, unless that would lead out of the file's archive.
func contentFolder(s *Scene, file string) string {
	own := asset.Folder(file)
	if archive := asset.ArchiveOf(own); archive != "" && archive != asset.ArchiveOf(s.scripts.Folder) {
		return own
	}
	return cmp.Or(s.scripts.Folder, own)
}
