package suite

import (
	"maps"
	"slices"

	"github.com/kazami/kazami/internal/app/atomicfile"
)

// FileGuard protects the suite, its baselines and the files that it names.
func (s *Suite) FileGuard() *atomicfile.Guard {
	guard, read := &atomicfile.Guard{}, map[string]bool{}
	guard.Protect("this is the suite", s.Path)
	for _, shot := range s.Shots {
		guard.Protect("this is a baseline", shot.Baseline)
		for _, file := range slices.Concat(shot.Inputs, shot.CueFiles) {
			read[file] = true
		}
	}
	guard.Protect("a shot reads this file", slices.Collect(maps.Keys(read))...)
	return guard
}

// Guard is FileGuard that also protects whatever those files may name, for outputs that the user places.
func (s *Suite) Guard() *atomicfile.Guard {
	guard := s.FileGuard()
	guard.ProtectKinds("a shot may read this kind of file",
		".toml", ".cues", ".pmd", ".pmx", ".x", ".vmd", ".vpd", ".mdf", ".fst", ".zip", ".csv",
		".png", ".jpg", ".jpeg", ".bmp", ".tga", ".dds", ".sph", ".spa", ".wav", ".mp3", ".ogg", ".flac")
	return guard
}
