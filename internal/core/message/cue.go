package message

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/loaders/text"
)

// StepsPerSecond is the fixed rate of a scene.
const StepsPerSecond = 60

// MaxStep is the latest time that can be named: 24 hours.
const MaxStep = 24 * 60 * 60 * StepsPerSecond

// StepsIn returns how many steps something lasts: at least one, and enough for those seconds.
func StepsIn(seconds float64) int {
	const slack = 1e-9 // or 0.1 s would round up to 7 steps
	return int(min(max(math.Ceil(seconds*StepsPerSecond-slack), 1), MaxStep+1))
}

// Cue is a message and the step that handles it.
type Cue struct {
	Step    int
	Message Message
	Source  string // where it was written, such as "show.cues:3"; used in errors
	ID      int    // within a session, for as long as it lasts; 0 elsewhere
	// Last marks a document's cue that holds an edit of what a key, a script or another cue set. It is handled
	// after all else in its step, and its failure is only a warning.
	Last bool
	// SentAs is what a program called the message's file, of which the message names a copy.
	SentAs string
}

// sentAsComment gives the SentAs of the next line of a cue file.
const sentAsComment = "# Sent as: "

// Sent returns a message with its file under the name that it was sent as, if there is one.
func Sent(m Message, sentAs string) Message {
	if sentAs == "" {
		return m
	}
	return MapFiles(m, func(string) string { return sentAs })
}

// String returns the cue as a line of a cue file.
func (c Cue) String() string { return strconv.Itoa(c.Step) + " " + c.Message.String() }

// ParseTime reads a step ("90"), or seconds ("1.5s"), frames of MMD ("45f") or a clock ("0:01.50"), which round to the nearest step.
func ParseTime(time string) (step int, err error) {
	number := param.Narrow(time)
	value, err := stepsIn(number)
	switch {
	case err != nil || math.IsNaN(value):
		return 0, fmt.Errorf("time %q is neither a step such as 90 nor seconds such as 1.5s, frames such as 45f or a clock such as 0:01.50", time)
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
	if gap < 0 || strings.ContainsAny(line[:gap], "|"+wideBar) {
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
	lines := strings.Split(text.Decode(data), "\n")
	for i, line := range lines {
		if bare := strings.TrimSpace(line); bare == "" || bare[0] == '#' {
			continue
		}
		source := fmt.Sprintf("%s:%d", name, i+1)
		cue, err := ParseCue(trailingComment.ReplaceAllString(line, ""), asset.Folder(name))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", source, err)
		}
		cue.Source = source
		if sentAs, found := strings.CutPrefix(strings.TrimSpace(lines[max(i-1, 0)]), sentAsComment); found {
			cue.SentAs = sentAs
		}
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
		if cue.SentAs != "" {
			file = append(file, sentAsComment+cue.SentAs+"\n"...)
		}
		cue.Message = cue.Message.Relative(asset.Folder(name))
		file = append(append(file, cue.String()...), '\n')
	}
	return file
}

// Time is a step as a file writes it: in seconds where those are short, and else as a number.
type Time int

// MarshalText gives the written form.
func (t Time) MarshalText() ([]byte, error) {
	if t == 0 || t%(StepsPerSecond/10) != 0 {
		return strconv.AppendInt(nil, int64(t), 10), nil
	}
	return []byte(param.FormatNumber(float64(t)/StepsPerSecond) + "s"), nil
}

// UnmarshalText is ParseTime.
func (t *Time) UnmarshalText(text []byte) error {
	step, err := ParseTime(string(text))
	*t = Time(step)
	return err
}
