package suite

import (
	"maps"
	"slices"

	"github.com/kazami/kazami/internal/app/atomicfile"
)

// Guard protects the suite, its baselines and the files that it names.
func (s *Suite) Guard() *atomicfile.Guard {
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
