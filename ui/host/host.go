// Package host describes what the window asks of the program around it: files, exports and
// settings. It needs neither ImGui nor OpenGL to be running, so a host can be tested without them.
package host

import (
	"time"

	"github.com/kazami/kazami/internal/core/editor"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/picture/overlay"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/render"
)

// Host keeps the open scene. The window calls it from one goroutine. A method with no result
// works in the background, and reports through the notices of a later Poll.
type Host interface {
	// Poll finishes background work and does what is due by now. Call it at least twice a second.
	Poll(now time.Time) State
	// SetWake gives a function that any goroutine calls when Poll has something to do.
	SetWake(wake func())
	// Settings are changed in place, and stored by Poll.
	Settings() *Settings

	// Open replaces the scene, unless that fails. With no inputs the new scene is empty.
	Open(inputs ...string)
	// Add adds inputs to the scene as one edit. Motions are layered on the model with that alias.
	Add(model string, inputs ...string)
	// Play makes a motion the only one of a model.
	Play(model, motion string)
	// ApplyTuning gives a model as much as fits of the tuning in a scene file.
	ApplyTuning(model, path string)
	// Reload reads every file again.
	Reload()
	// Save writes the scene file, whose name must end in asset.SceneExtension.
	Save(path string) error
	// ChangedElsewhere reports whether another program has written State.Path since it was read or saved.
	ChangedElsewhere() bool
	// Recover opens one of State.Drafts, by its ID.
	Recover(draft string)
	// DropDraft takes one of State.Drafts off the list, and with discard off the disk.
	DropDraft(draft string, discard bool)

	// Record starts to write what happens to a cue file. An empty path stops.
	Record(path string) error
	// SaveTest adds the present moment to a suite.
	SaveTest(suite, name string, overlays overlay.Set) error
	Screenshot(path string, picture render.Options)
	Render(movie Movie)
	Bake(baking Baking)

	// Files are the disk and the built-in demos.
	Files() loaders.Files
	// WriteFile replaces a file atomically, and refuses a model, a motion or the like.
	WriteFile(path string, data []byte) error
	// Background runs work on another goroutine. Poll then calls done, or reports the error.
	Background(label string, work func() error, done func())
}

// State is what the window shows of its host.
type State struct {
	Session   *editor.Session
	Name      string // of the scene
	Path      string // of its scene file, or empty
	Folder    string // where its files are, or empty
	Recording string // the cue file that is being written
	Demos     []string
	Drafts    []Draft
	Jobs      []Job

	Starting bool  // the first scene is still loading, and Session is empty
	Failure  error // the first scene did not load
	// Choice is set once, if the first scene is an archive of which the user has to choose a file.
	Choice *Choice

	Changed bool     // something has happened since the last Poll
	Notices []Phrase // likewise
}

// Choice is a question of which file in an archive to open.
type Choice struct {
	Archive string
	Files   []string
	Open    func(file string)
}

// Draft is unsaved work that a program left when it was killed.
type Draft struct {
	ID   string
	Name string
	Time time.Time
}

// Job is work in the background.
type Job struct {
	Label    Phrase
	Progress float64 // from 0 to 1; negative if unknown
	Stop     func()  // nil if it cannot be stopped
	Writing  bool    // it makes a file, which quitting would lose
}

// Phrase is a line for the user, in a form that can be translated.
type Phrase struct {
	Level   engine.Level
	Format  string // English, with one %s
	Subject string
}

// N marks a literal as a Format, so that a test can ask for its translation.
func N(format string) string { return format }

// Span is a stretch of time, in steps.
type Span struct{ From, Duration int }

// Movie asks for a video, a GIF or numbered pictures, by the extension of Path.
type Movie struct {
	Path string
	Span
	FPS     float64
	Loop    bool
	Picture render.Options
}

// Baking asks for one model's final poses as a VMD file, or with the model as a GLB, by the extension of Path.
type Baking struct {
	Path string
	Span
	Model       string
	Tolerance   float64 // 0 drops keys only if MikuMikuDance could not hold them all
	SwayingOnly bool
	Loop        bool
	KeepFrames  bool
	ShortNames  bool
}

// Settings outlast a run. Zero values mean the defaults.
type Settings struct {
	Japanese bool    `toml:"japanese"`
	Zoom     float32 `toml:"zoom"`   // multiplies the display's own scale
	Jagged   bool    `toml:"jagged"` // the viewport goes without anti-aliasing, for speed
	// The window's size, on a display of ordinary density.
	Width     int  `toml:"width"`
	Height    int  `toml:"height"`
	Maximized bool `toml:"maximized"`

	FontAdviceGiven bool    `toml:"font_advice_given"` // on what to install for missing letters
	LanesHeight     float32 `toml:"lanes_height"`      // of the timeline

	Recent      [][]string      `toml:"recent,multiline"` // lists of inputs, the latest first
	Suite       string          `toml:"suite"`            // that a test was last added to
	Panels      map[string]bool `toml:"panels"`           // open or closed, by ID
	LayoutScale float32         `toml:"layout_scale"`
	Layout      string          `toml:"layout,multiline"` // in ImGui's own format
}
