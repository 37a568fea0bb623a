package document

import (
	"fmt"
	"slices"

	"github.com/kazami/kazami/internal/core/arrange"
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/timeline"
	"github.com/kazami/kazami/loaders/tomlfile"
)

// sceneFile is a document as it is written.
type sceneFile struct {
	Version int `toml:"version"`
	Document
	Timeline []cueTable `toml:"cue,omitempty"`
}

type cueTable struct {
	At      message.Time    `toml:"at,required" help:"A step, or seconds such as \"1.5s\"."`
	Message message.Message `toml:"message,required"`
	Last    bool            `toml:"last,omitempty" help:"It is handled after all else in its step, and its failure is only a warning."`
}

// Verifier checks a document against the files that it names. Its error has a path: see [param.PathOf].
type Verifier func(*Document) error

// Decode reads a scene file, whose relative paths start from the folder of name. An error reads "name:line: cause".
// Without a verifier it opens no other file.
func Decode(name string, data []byte, verify Verifier) (*Document, error) {
	doc, lines, err := decode(name, data)
	if err != nil || verify == nil {
		return doc, err
	}
	if err := verify(doc); err != nil {
		return nil, lines.Errorf(param.PathOf(err), "%w", err)
	}
	return doc, nil
}

func decode(name string, data []byte) (*Document, tomlfile.Lines, error) {
	var file sceneFile
	lines, err := tomlfile.DecodeMigrating(name, data, latestVersion, migrate, &file)
	if err != nil {
		return nil, lines, err
	}
	doc := &file.Document
	if doc.Folder = asset.Folder(name); !asset.IsDemo(name) && tomlfile.CommentsOf(data) != "" {
		doc.Comments = []tomlfile.Comments{tomlfile.CommentsOf(data)}
	}
	for i, cue := range file.Timeline {
		source := fmt.Sprintf("%s:%d", name, lines.Line(fmt.Sprintf("cue[%d].message", i)))
		doc.Cues = append(doc.Cues, message.Cue{Step: int(cue.At), Message: cue.Message, Last: cue.Last, Source: source})
	}
	for i := range doc.Tracks {
		doc.Tracks[i].Source = fmt.Sprintf("%s:%d", name, lines.Line(fmt.Sprintf("track[%d]", i)))
	}
	slices.SortStableFunc(doc.Markers, func(a, b arrange.Marker) int { return int(a.At - b.At) })
	doc.Cues = timeline.Sorted(doc.Cues)
	if err := doc.Check(); err != nil {
		return nil, lines, lines.Errorf(param.PathOf(err), "%w", err)
	}
	folder := asset.Folder(name)
	doc.MapFiles(func(file string) string { return asset.Join(folder, file) })
	return doc, lines, nil
}

// Encode writes the scene file that will be stored as name, with paths relative to it.
func (d *Document) Encode(name string) ([]byte, error) {
	file, folder := sceneFile{Version: latestVersion, Document: *d.Clone()}, asset.Folder(name)
	file.MapFiles(func(file string) string { return asset.Relative(folder, file) })
	for _, cue := range timeline.Sorted(file.Cues) {
		file.Timeline = append(file.Timeline, cueTable{message.Time(cue.Step), cue.Message, cue.Last})
	}
	data, err := tomlfile.Encode(file)
	for _, comments := range d.Comments {
		data = comments.AddTo(data)
	}
	return data, err
}
