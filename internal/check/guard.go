package check

import (
	"maps"
	"slices"
	"strings"

	"github.com/kazami/kazami/internal/atomicfile"
)

// Guard protects what a run reads from its reports. Call it before Select, so that it covers every shot.
func (s *Suite) Guard() *atomicfile.Guard {
	guard, cueFiles := &atomicfile.Guard{}, map[string]bool{}
	guard.Protect("this is the suite", s.Path)
	for _, shot := range s.Shots {
		guard.Protect("this is a baseline", shot.Baseline)
		guard.Protect("a shot reads this file", shot.Inputs...)
		for _, cue := range shot.Cues {
			cueFiles[cue.Source[:max(strings.LastIndex(cue.Source, ":"), 0)]] = true
		}
	}
	guard.Protect("a shot reads this file", slices.Collect(maps.Keys(cueFiles))...)
	guard.ProtectKinds("a shot may read this kind of file",
		".toml", ".cues", ".pmd", ".pmx", ".x", ".vmd", ".vpd", ".mdf", ".fst", ".zip", ".csv",
		".png", ".jpg", ".jpeg", ".bmp", ".tga", ".dds", ".sph", ".spa", ".wav", ".mp3", ".ogg", ".flac")
	return guard
}
