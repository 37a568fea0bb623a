package show

import (
	"cmp"
	"fmt"
	"image/color"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kazami/kazami/loaders/text"
)

// Caption is text that is fixed to the view.
type Caption struct {
	Name
	Style      string
	Lines      []Line  // in order of time
	Size       float64 // a line's height, in thirtieths of the view's longer side
	Align      float64 // 0 is left and 1 right
	Height     float64 // of the first baseline: 0 is the bottom and 1 the top
	Start, End int
}

// Line is what a caption says from some seconds after its start.
type Line struct {
	Seconds float64
	Text    string
}

// TextAt returns what the caption says that many seconds after its start.
func (c *Caption) TextAt(seconds float64) (current string) {
	for _, line := range c.Lines {
		if line.Seconds > seconds {
			break
		}
		current = line.Text
	}
	return current
}

// CaptionText returns what a caption says now.
func (s *State) CaptionText(c *Caption) string {
	const stepsPerSecond = 60
	return c.TextAt(float64(s.Now-c.Start) / stepsPerSecond)
}

// DefaultStyle names the style that needs no definition.
const DefaultStyle = "_default"

// EdgeWidth converts MMDAgent-EX's thickness, which is in pixels of a 36 pixel font.
func EdgeWidth(thickness float64) float64 { return min(thickness/36, 1) }

// NewStyle returns a style with a white edge, and around that one of the ink's own colour.
func NewStyle(alias string, ink color.NRGBA) Style {
	lighter := func(channel uint8) uint8 { return channel + uint8(0.35*float64(255-channel)) }
	outer := color.NRGBA{lighter(ink.R), lighter(ink.G), lighter(ink.B), 204}
	edges := [2]Edge{{color.NRGBA{255, 255, 255, 255}, EdgeWidth(4)}, {outer, EdgeWidth(8)}}
	return Style{Name: Name{alias}, Look: Look{Ink: ink, Edges: edges}}
}

// Style returns the caption style of that name.
func (s *State) Style(alias string) (Style, error) {
	if alias == DefaultStyle && !s.Styles.Has(alias) {
		return NewStyle(alias, color.NRGBA{255, 128, 0, 255}), nil
	}
	return s.Styles.Get("caption style", alias)
}

var timeTag = regexp.MustCompile(`^\s*\[(\d{1,4}):(\d{1,2}(?:[.:]\d+)?)\]`)

// ParseLyrics reads an .lrc file: lines of "[mm:ss.xx]text", where a text may have several times.
func ParseLyrics(name string, data []byte) ([]Line, error) {
	source, err := text.Read(name, data)
	if err != nil {
		return nil, err
	}
	var lines []Line
	for line := range strings.SplitSeq(source, "\n") {
		first := len(lines)
		for tag := timeTag.FindStringSubmatch(line); tag != nil; tag = timeTag.FindStringSubmatch(line) {
			minutes, _ := strconv.Atoi(tag[1]) // the pattern admits only numbers
			seconds, _ := strconv.ParseFloat(strings.Replace(tag[2], ":", ".", 1), 64)
			lines, line = append(lines, Line{Seconds: float64(60*minutes) + seconds}), line[len(tag[0]):]
		}
		for i := first; i < len(lines); i++ {
			lines[i].Text = strings.TrimSpace(line)
		}
	}
	if len(lines) == 0 {
		return nil, fmt.Errorf("%s: no line starts with a time such as [00:12.50]", name)
	}
	slices.SortStableFunc(lines, func(a, b Line) int { return cmp.Compare(a.Seconds, b.Seconds) })
	return lines, nil
}
