package scene

import (
	"slices"

	"github.com/kazami/kazami/loaders/tomlfile"
)

// Decode reads a scene file, and checks it against the models and motions that it names.
// Its relative paths start from the folder of name. An error reads "name:line: cause".
func Decode(cache *Cache, name string, data []byte) (*Document, error) {
	var doc Document
	lines, err := tomlfile.Decode(name, data, FormatVersion, &doc)
	if err != nil {
		return nil, err
	}
	doc.mapFiles(func(file string) string { return joinPath(folderOf(name), file) })
	trial := doc
	trial.Script = "" // it may depend on the environment, and reports its own lines
	if _, err := New(cache, &trial, Options{}); err != nil {
		return nil, lines.Errorf(pathOf(err), "%w", err)
	}
	return &doc, nil
}

// Encode writes the scene file that will be stored as name, with paths relative to it.
func (d *Document) Encode(name string) ([]byte, error) {
	doc := d.Clone()
	doc.Version = FormatVersion
	doc.mapFiles(func(file string) string { return RelativePath(folderOf(name), file) })
	return tomlfile.Encode(*doc)
}

// mapFiles renames every file that the document names. It may write to the lists that Clone copies.
func (d *Document) mapFiles(rename func(string) string) {
	inMessages := func(messages []Message) []Message {
		messages = slices.Clone(messages)
		for i, message := range messages {
			messages[i] = message.mapFiles(rename)
		}
		return messages
	}
	names := []*string{&d.Script, &d.Stage.Model, &d.Stage.Floor, &d.Stage.Wall, &d.Stage.Border}
	d.Start, d.PresetFiles = inMessages(d.Start), slices.Clone(d.PresetFiles)
	for i := range d.PresetFiles {
		names = append(names, &d.PresetFiles[i])
	}
	if d.Camera != nil {
		d.Camera = new(*d.Camera)
		names = append(names, &d.Camera.Motion)
	}
	for i, m := range d.Models {
		names = append(names, &d.Models[i].File)
		for j := range m.Motions {
			names = append(names, &m.Motions[j].File)
		}
	}
	for i, key := range d.Keys {
		d.Keys[i].Messages = inMessages(key.Messages)
	}
	for _, name := range names {
		if *name != "" {
			*name = rename(*name)
		}
	}
}
