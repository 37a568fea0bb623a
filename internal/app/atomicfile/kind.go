package atomicfile

import (
	"bytes"
	"cmp"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/loaders/text"
	"github.com/kazami/kazami/loaders/vmd"
)

// Kind is what a file holds, in words for the user. An output replaces only a file of its own kind.
type Kind string

// The kinds of output that may have any name.
const (
	Cues        Kind = "a cue file"
	UnrealNodes Kind = "Unreal's nodes"
	HTMLReport  Kind = "the HTML report"
	JSONReport  Kind = "the JSON report"
	JUnitReport Kind = "the JUnit report"
	Summary     Kind = "the summary of a report"
)

const (
	png         Kind = "a PNG picture"
	gif         Kind = "a GIF"
	mp4         Kind = "an MP4"
	webm        Kind = "a WebM"
	bakedMotion Kind = "a baked motion"
	bakedModel  Kind = "a baked GLB"
	scene       Kind = "a scene"
	presets     Kind = "a file of presets"
	otherFile   Kind = "a file of another kind"
)

var kindsByExtension = map[string]Kind{
	".png": png, ".gif": gif, ".mp4": mp4, ".webm": webm, ".vmd": bakedMotion, ".glb": bakedModel,
	".cues": Cues, asset.SceneExtension: scene, asset.PresetExtension: presets,
}

var binarySignatures = []struct {
	kind  Kind
	at    int
	bytes string
}{
	{png, 0, "\x89PNG"}, {gif, 0, "GIF8"}, {mp4, 4, "ftyp"}, {webm, 0, "\x1a\x45\xdf\xa3"},
	{"a model", 0, "Pmd"}, {"a model", 0, "PMX"}, {"a model", 0, "xof "}, {"a pose", 0, "Vocaloid Pose"}, {"an archive", 0, "PK\x03\x04"},
	{"a JPEG picture", 0, "\xff\xd8\xff"}, {"a BMP picture", 0, "BM"}, {"a DDS picture", 0, "DDS "}, {"a Photoshop picture", 0, "8BPS"},
	{"a sound", 8, "WAVE"}, {"a sound", 0, "ID3"}, {"a sound", 0, "fLaC"}, {"a sound", 0, "OggS"},
}

var textSignatures = []struct {
	kind  Kind
	start *regexp.Regexp
}{
	{Cues, regexp.MustCompile(`^# Recorded by Kazami`)},
	{UnrealNodes, regexp.MustCompile(`^Begin Object Class=/Script/KawaiiPhysicsEd\.`)},
	{HTMLReport, regexp.MustCompile(`(?s)^<!doctype html>.* · Kazami</title>`)},
	{JSONReport, regexp.MustCompile(`^\{\s*"suite": ".*",\s*"renderer":`)},
	{JUnitReport, regexp.MustCompile(`^<\?xml[^>]*>\s*<testsuites\b`)},
	{Summary, regexp.MustCompile("^### [✅🆕❌⛔] `")},
}

const headBytes = 32 << 10

// KindOf goes by a file's first bytes, and where those say nothing, by its name.
func KindOf(name string, data []byte) Kind {
	head := data[:min(len(data), headBytes)]
	switch {
	case bytes.HasPrefix(head, []byte(vmd.Signature)) && !vmd.StartsKeyed(head):
		return "a motion that Kazami did not bake"
	case bytes.HasPrefix(head, []byte("glTF")) && !bytes.Contains(head, []byte(`"generator":"Kazami"`)):
		return "a GLB that Kazami did not bake"
	case bytes.HasPrefix(head, []byte(vmd.Signature)):
		return bakedMotion
	case bytes.HasPrefix(head, []byte("glTF")):
		return bakedModel
	}
	for _, signature := range binarySignatures {
		if bytes.HasPrefix(head[min(signature.at, len(head)):], []byte(signature.bytes)) {
			return signature.kind
		}
	}
	// The cut may have split a character.
	start := text.Decode(bytes.ToValidUTF8(head, nil))
	for _, signature := range textSignatures {
		if signature.start.MatchString(start) {
			return signature.kind
		}
	}
	return cmp.Or(kindsByExtension[strings.ToLower(extensionOf(name))], otherFile)
}

// kindAt is KindOf for the file that a path leads to.
func kindAt(path string) (Kind, error) {
	target, err := followLinks(path)
	if err != nil {
		return "", err
	}
	file, err := os.Open(target)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }() // it was only read
	head, err := io.ReadAll(io.LimitReader(file, headBytes))
	return KindOf(target, head), err
}

// extensionOf knows those that have two parts.
func extensionOf(path string) string {
	for _, double := range []string{asset.SceneExtension, asset.PresetExtension} {
		if at := len(path) - len(double); at >= 0 && strings.EqualFold(path[at:], double) {
			return path[at:]
		}
	}
	return filepath.Ext(path)
}
