package scene

import (
	"fmt"
	"slices"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/timeline"
	"github.com/kazami/kazami/loaders/tomlfile"
)

// sceneFile is a document as it is written.
type sceneFile struct {
	Document
	Timeline []cueTable `toml:"cue,omitempty"`
}

type cueTable struct {
	At      message.Time `toml:"at,required" help:"A step, or seconds such as \"1.5s\"."`
	Message Message      `toml:"message,required"`
	Last    bool         `toml:"last,omitempty" help:"It is handled after all else in its step, and its failure is only a warning."`
}

// Decode reads a scene file, and checks it against the models and motions that it names.
// Its relative paths start from the folder of name. An error reads "name:line: cause".
func Decode(cache *Cache, name string, data []byte) (*Document, error) {
	doc, lines, err := decode(name, data)
	if err != nil {
		return nil, err
	}
	trial := *doc
	trial.Script = "" // it may depend on the environment, and reports its own lines
	if _, err := New(cache, &trial, Options{}); err != nil {
		return nil, lines.Errorf(param.PathOf(err), "%w", err)
	}
	return doc, nil
}

// DecodeUnchecked is Decode that opens no other file, so the models and motions need not be at hand.
func DecodeUnchecked(name string, data []byte) (*Document, error) {
	doc, _, err := decode(name, data)
	return doc, err
}

func decode(name string, data []byte) (*Document, tomlfile.Lines, error) {
	var file sceneFile
	lines, err := tomlfile.Decode(name, data, LatestVersion, &file)
	if err != nil {
		return nil, lines, err
	}
	doc := &file.Document
	for i, cue := range file.Timeline {
		source := fmt.Sprintf("%s:%d", name, lines.Line(fmt.Sprintf("cue[%d].message", i)))
		doc.Cues = append(doc.Cues, Cue{Step: int(cue.At), Message: cue.Message, Last: cue.Last, Source: source})
	}
	for i := range doc.Tracks {
		doc.Tracks[i].Source = fmt.Sprintf("%s:%d", name, lines.Line(fmt.Sprintf("track[%d]", i)))
	}
	slices.SortStableFunc(doc.Markers, func(a, b Marker) int { return int(a.At - b.At) })
	doc.Cues = timeline.Sorted(doc.Cues)
	if err := doc.check(); err != nil {
		return nil, lines, lines.Errorf(param.PathOf(err), "%w", err)
	}
	folder := asset.Folder(name)
	doc.mapFiles(func(file string) string { return asset.Join(folder, file) })
	return doc, lines, nil
}

// Encode writes the scene file that will be stored as name, with paths relative to it. It is of the
// latest version, and spells out the defaults in which the document's version differs from that.
func (d *Document) Encode(name string) ([]byte, error) {
	file, folder := sceneFile{Document: *d.Clone()}, asset.Folder(name)
	file.Version, file.Defaults = LatestVersion, param.Departures(d.defaultsFor(""), param.DefaultsOf(LatestVersion))
	file.mapFiles(func(file string) string { return asset.Relative(folder, file) })
	for _, cue := range timeline.Sorted(file.Cues) {
		file.Timeline = append(file.Timeline, cueTable{message.Time(cue.Step), cue.Message, cue.Last})
	}
	return tomlfile.Encode(file)
}
