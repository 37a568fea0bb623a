package scene

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/kazami/kazami/loaders/text"
)

// MaxStep is the latest time that can be named: 24 hours.
const MaxStep = 24 * 60 * 60 * StepsPerSecond

// Cue is a message and the step that handles it.
type Cue struct {
	Step    int
	Message Message
	Source  string // where it was written, such as "show.cues:3"; used in errors
}

// String returns the cue as a line of a cue file.
func (c Cue) String() string { return strconv.Itoa(c.Step) + " " + c.Message.String() }

// ParseTime reads a step ("90") or seconds ("1.5s"), which round to the nearest step.
func ParseTime(time string) (step int, err error) {
	number, inSeconds := strings.CutSuffix(strings.TrimSpace(time), "s")
	value, err := strconv.ParseFloat(number, 64)
	if inSeconds {
		value = math.Round(value * StepsPerSecond)
	}
	switch {
	case err != nil || math.IsNaN(value):
		return 0, fmt.Errorf("time %q is neither a step such as 90 nor seconds such as 1.5s", time)
	case value < 0 || value > MaxStep:
		return 0, fmt.Errorf("time %q is not between 0 and 24 hours", time)
	case value != math.Trunc(value):
		return 0, fmt.Errorf("time %q is not a whole step; for seconds write %ss", time, number)
	}
	return int(value), nil
}

// ParseCue reads "TIME MESSAGE", whose relative file names start from the folder dir.
func ParseCue(line, dir string) (Cue, error) {
	line = strings.TrimLeftFunc(line, unicode.IsSpace)
	gap := strings.IndexFunc(line, unicode.IsSpace)
	if gap < 0 || strings.Contains(line[:gap], "|") {
		return Cue{}, fmt.Errorf("%q is not a time followed by a message, such as \"1.5s KEY|1\"", line)
	}
	step, err := ParseTime(line[:gap])
	if err != nil {
		return Cue{}, err
	}
	written := strings.TrimSpace(line[gap:])
	if written == "KEY|" && strings.Contains(line, "KEY| ") {
		written += " " // the space bar
	}
	var message Message
	if err := message.UnmarshalText([]byte(written)); err != nil {
		return Cue{}, err
	}
	return Cue{Step: step, Message: message.Resolve(dir)}, nil
}

// ParseCues reads a cue file: one cue on each line, and comments that start with #.
func ParseCues(name string, data []byte) ([]Cue, error) {
	var cues []Cue
	for i, line := range strings.Split(text.Decode(data), "\n") {
		if bare := strings.TrimSpace(line); bare == "" || bare[0] == '#' {
			continue
		}
		source := fmt.Sprintf("%s:%d", name, i+1)
		cue, err := ParseCue(trailingComment.ReplaceAllString(line, ""), folderOf(name))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", source, err)
		}
		cue.Source = source
		cues = append(cues, cue)
	}
	return cues, nil
}

// trailingComment starts at a # after white space, unless a digit follows as in "take #2.vmd".
var trailingComment = regexp.MustCompile(`[ \t]#(\D.*)?$`)

// FormatCues writes the cue file that will be stored as name.
func FormatCues(name string, cues []Cue) []byte {
	var file []byte
	for _, cue := range cues {
		cue.Message = cue.Message.Relative(folderOf(name))
		file = append(append(file, cue.String()...), '\n')
	}
	return file
}

// inStepOrder returns a sorted copy in which the cues of one step keep their order.
func inStepOrder(cues []Cue) []Cue {
	cues = slices.Clone(cues)
	slices.SortStableFunc(cues, func(a, b Cue) int { return cmp.Compare(a.Step, b.Step) })
	return cues
}

// firstCueFrom returns the index of the first sorted cue at or after step.
func firstCueFrom(cues []Cue, step int) int {
	at, _ := slices.BinarySearchFunc(cues, step, func(c Cue, step int) int { return cmp.Compare(c.Step, step) })
	return at
}
