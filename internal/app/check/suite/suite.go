// Package suite reads suite files, and turns their entries into shots.
package suite

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"image"
	"path/filepath"
	"strings"

	"github.com/kazami/kazami/internal/app/capture"
	"github.com/kazami/kazami/internal/app/check/pixels"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/picture/overlay"
	"github.com/kazami/kazami/sim"
)

// Suite is a suite file with its defaults applied and its globs expanded.
type Suite struct {
	Path      string
	Baselines string // their folder
	Shots     []Shot // all of them, whatever is selected
	Warnings  []error
}

// Shot is one picture to check. Its paths are absolute or start from the working directory.
type Shot struct {
	Name      string // the entry's, followed by "@" and each thing that the entry varies
	Inputs    []string
	Cues      []message.Cue
	Seed      *int // nil leaves the scene's own
	NoPhysics bool
	Step      int // of a filmstrip, the last

	Size        Size // of a filmstrip, that of each frame
	Camera      Camera
	Overlays    overlay.Set
	UI          bool
	Transparent bool

	// These come from the suite; AddShot ignores them.
	Entry       string // the name of its [[shot]]
	Variant     string // its name without the camera and the time
	Timeline    string // equal for shots of one simulation, in any checkout
	Line        int
	LastStep    int   // the latest of its entry's times
	Filmstrip   []int // the steps of its frames, in order; nil for a plain picture
	CueFiles    []string
	Baseline    string
	Tolerance   pixels.Tolerance
	Masks       []image.Rectangle // in each frame
	Allow       []Fault
	Require     Requirements
	Warned      []Fault     // which only warn
	StartSolver *sim.Solver // as in capture.Source
}

// Source returns what the shot's scene is made from.
func (s Shot) Source() capture.Source {
	return capture.Source{Inputs: s.Inputs, Cues: s.Cues, Seed: s.Seed, NoPhysics: s.NoPhysics, StartSolver: s.StartSolver}
}

// Steps returns the moments that the picture shows, in order.
func (s Shot) Steps() []int {
	if s.Filmstrip != nil {
		return s.Filmstrip
	}
	return []int{s.Step}
}

// Frames returns where each of Steps is in the picture: in even rows of at most four.
func (s Shot) Frames() []image.Rectangle {
	const widest = 4
	frames := make([]image.Rectangle, len(s.Steps()))
	rows := (len(frames) + widest - 1) / widest
	columns := (len(frames) + rows - 1) / rows
	for i := range frames {
		frames[i] = image.Rectangle{Max: image.Point(s.Size)}.Add(image.Pt(i%columns*s.Size.X, i/columns*s.Size.Y))
	}
	return frames
}

// PictureSize returns the size of the whole picture.
func (s Shot) PictureSize() Size {
	var whole image.Rectangle
	for _, frame := range s.Frames() {
		whole = whole.Union(frame)
	}
	return Size(whole.Max)
}

// Masked returns the parts of the whole picture that are not compared.
func (s Shot) Masked() (areas []image.Rectangle) {
	for _, frame := range s.Frames() {
		for _, mask := range s.Masks {
			areas = append(areas, mask.Add(frame.Min).Intersect(frame))
		}
	}
	return areas
}

// PictureKey is equal for shots that draw the same picture from the same files.
func (s Shot) PictureKey() string {
	camera, _ := json.Marshal(s.Camera) // its numbers are finite
	return digest(fmt.Sprintln(s.Timeline, s.Steps(), s.Filmstrip != nil, s.Size, string(camera), s.Overlays, s.UI, s.Transparent))
}

// Key is equal for shots that are also judged alike.
func (s Shot) Key() string {
	rules, _ := json.Marshal(s.Require)
	return digest(fmt.Sprintln(s.Name, s.PictureKey(), s.LastStep, s.Tolerance, s.Masks, s.Allow, s.Warned, string(rules)))
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%x", sum[:16])
}

// Stem returns a suite's file name without the extension.
func Stem(path string) string {
	return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
}
