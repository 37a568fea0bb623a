package message

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/loaders/text"
	"github.com/kazami/kazami/sim"
)

// Recording is what the comment at the head of a recording says.
type Recording struct {
	Headed bool // the file has such a comment
	// StartSolver is that of inputs that choose none. Release 1 had only Kawaii.
	StartSolver *sim.Solver
	Inputs      []string
	Seed        *int
	Solver      *sim.Solver
	NoPhysics   bool
	Length      int // in steps; 0 if it is not given
}

// RecordingLength returns the comment, for the end of a recording, that gives its length.
func RecordingLength(steps int) string { return lengthComment + strconv.Itoa(steps) + "\n" }

const (
	// RecordingHeading is the first line of a recording.
	RecordingHeading = "# Recorded by Kazami, version 2. Replay it with --cues, over:"
	release1Heading  = "# Recorded by Kazami. Replay it with --cues, over:"
	lengthComment    = "# Length in steps: "
)

// ParseRecording reads the comments of a cue file. The inputs' names start from its folder.
func ParseRecording(name string, data []byte) (r Recording, err error) {
	inHeading, number := false, 0
	for line := range strings.Lines(text.Decode(data)) {
		line, number = strings.TrimSpace(line), number+1
		item, indented := strings.CutPrefix(line, "#  ")
		item, inHeading = strings.TrimSpace(item), inHeading && indented
		seed, isSeed := strings.CutPrefix(item, "--seed ")
		solver, isSolver := strings.CutPrefix(item, "--solver ")
		length, isLength := strings.CutPrefix(line, lengthComment)
		switch {
		case line == RecordingHeading && !r.Headed:
			r.Headed, inHeading = true, true
		case line == release1Heading && !r.Headed:
			r.Headed, inHeading, r.StartSolver = true, true, new(sim.Kawaii)
		case isLength:
			r.Length, err = ParseTime(length)
		case !inHeading:
		case isSeed:
			r.Seed = new(int)
			if *r.Seed, err = strconv.Atoi(seed); err != nil {
				err = fmt.Errorf("the seed %q is not a whole number", seed)
			}
		case isSolver:
			r.Solver = new(sim.Solver)
			*r.Solver, err = sim.ParseSolver(solver)
		case item == "--no-physics":
			r.NoPhysics = true
		case asset.IsDemo(item):
			r.Inputs = append(r.Inputs, item)
		default:
			r.Inputs = append(r.Inputs, asset.Join(asset.Folder(name), item))
		}
		if err != nil {
			return r, fmt.Errorf("%s:%d: %w", name, number, err)
		}
	}
	return r, nil
}
