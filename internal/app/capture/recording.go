package capture

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/rig"
)

// RecordingHeading returns the comment that says what a recording in a folder is played over.
func (s Source) RecordingHeading(folder string) string {
	heading := message.RecordingHeading + "\n"
	for _, input := range s.Inputs {
		heading += fmt.Sprintf("#   %s\n", rig.Printable(asset.Relative(folder, input)))
	}
	if s.Seed != nil {
		heading += fmt.Sprintf("#   --seed %d\n", *s.Seed)
	}
	if solver := cmp.Or(s.Solver, s.StartSolver); solver != nil {
		heading += "#   --solver " + strings.ToLower(solver.String()) + "\n"
	}
	if s.NoPhysics {
		heading += "#   --no-physics\n"
	}
	return heading
}
