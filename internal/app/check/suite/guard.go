package suite

import (
	"maps"
	"path/filepath"
	"slices"

	"github.com/kazami/kazami/internal/app/atomicfile"
)

// ReportFolder is the folder beside a suite that takes its reports, unless the user names another.
const ReportFolder = "kazami-report"

// LinkGuard refuses links among the suite's baselines and reports.
func (s *Suite) LinkGuard() *atomicfile.Guard {
	guard := &atomicfile.Guard{}
	guard.RefuseLinks(filepath.Join(filepath.Dir(s.Path), BaselineFolder), filepath.Join(filepath.Dir(s.Path), ReportFolder))
	return guard
}

// Guard is LinkGuard that also protects the suite, its baselines and the files that it names.
func (s *Suite) Guard() *atomicfile.Guard {
	guard, read := s.LinkGuard(), map[string]bool{}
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
