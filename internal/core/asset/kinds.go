package asset

import (
	"slices"
	"strings"

	"github.com/kazami/kazami/internal/core/sound"
)

// Kind is what a file holds, as its name tells.
type Kind uint8

// The kinds of file.
const (
	Unknown Kind = iota
	ModelFile
	MotionFile
	ScriptFile
	PresetsFile
	SceneFile
	ImageFile
	ArchiveFile
	SoundFile
	CuesFile
	LyricsFile
)

// The endings of Kazami's own files.
const (
	SceneExtension  = ".kazami.toml"
	PresetExtension = ".presets.toml"
)

// kinds is the one table of file kinds. An input is a file that a scene can be made from.
var kinds = []struct {
	kind       Kind
	input      bool
	extensions []string
}{
	{SceneFile, true, []string{SceneExtension}},
	{ModelFile, true, []string{".pmx", ".pmd", ".x"}},
	{MotionFile, true, []string{".vmd", ".vpd"}},
	{ScriptFile, true, []string{".mdf", ".fst"}},
	{PresetsFile, true, []string{PresetExtension}},
	{SoundFile, true, sound.Extensions},
	{CuesFile, true, []string{".cues"}},
	{SceneFile, false, []string{".toml"}}, // opened when it is named, but it may as well be a suite
	{ImageFile, false, []string{".png", ".jpg", ".jpeg", ".bmp", ".tga", ".dds"}},
	{ArchiveFile, true, []string{".zip"}},
	{ArchiveFile, false, []string{".rar", ".7z", ".lzh"}},
	{LyricsFile, false, []string{".lrc"}},
}

// KindOf returns the first kind whose extension a name has, in any letter case.
func KindOf(name string) Kind {
	name = strings.ToLower(name)
	for _, row := range kinds {
		if slices.ContainsFunc(row.extensions, func(extension string) bool { return strings.HasSuffix(name, extension) }) {
			return row.kind
		}
	}
	return Unknown
}

// Extensions returns those of a kind.
func Extensions(kind Kind) (extensions []string) {
	for _, row := range kinds {
		if row.kind == kind {
			extensions = append(extensions, row.extensions...)
		}
	}
	return extensions
}

// InputExtensions returns those of the files that a scene can be made from.
func InputExtensions() (extensions []string) {
	for _, row := range kinds {
		if row.input {
			extensions = append(extensions, row.extensions...)
		}
	}
	return extensions
}
