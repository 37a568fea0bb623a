package scene

import (
	"io/fs"

	"github.com/kazami/kazami/ik"
	"github.com/kazami/kazami/internal/core/arrange"
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/editor"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/sound"
	"github.com/kazami/kazami/internal/core/track"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/rig"
)

// The tables of a document. Their fields are the keys of a scene file, which docs/settings.md lists.
// Physics values are named as in KawaiiPhysics, with lengths in centimetres.
type (
	// Vector is a right-handed position or direction, three angles in degrees, or a colour.
	Vector = param.Vector
	// Curve is pairs of position and value, joined by straight lines.
	Curve = param.Curve
	// Defaults are the choices that differ between the versions of scene files.
	Defaults = param.Defaults
	// CameraDef is the camera at step 0. It overrides what a script sets in that step.
	CameraDef = param.CameraDef
	// StageDef is the surroundings and the light.
	StageDef = param.StageDef
	// MotionDef is a layer that plays from step 0, or from when a message adds its model.
	MotionDef = param.MotionDef
	// MorphWeight holds a morph at a weight, whatever the motions say.
	MorphWeight = param.MorphWeight
	// Group tunes the derived group with that tag or, given Roots, defines a new one. The tag "*"
	// tunes every group, and "Hair.*" all from Hair down.
	Group = param.Group
	// Settings are a group's six settings, or a multiplier's scales for them.
	Settings = param.Settings
	// Wind is a procedural wind on a group.
	Wind = param.Wind
	// WindValues is every parameter of a procedural wind.
	WindValues = param.WindValues
	// WindShape is the 11 parameters that a preset sets.
	WindShape = param.WindShape
	// Reach is where a wind or a force acts.
	Reach = param.Reach
	// SharedWind is one wind for a model with its attachments, or for the whole scene.
	SharedWind = param.SharedWind
	// Preset is a named wind. A value that it leaves out is that of still air.
	Preset = param.Preset
	// Force is a push other than wind.
	Force = param.Force
	// Collider changes the derived collider of that name, or adds one.
	Collider = param.Collider
	// Link ties two bones of a group sideways.
	Link = param.Link
	// SyncBone moves the pose that a group aims for along with a bone.
	SyncBone = param.SyncBone
	// Notify ties a gust or a multiplier to a frame or a range of a motion.
	Notify = param.Notify
	// Controller changes the model's own IK of that name or, given a tip, defines a new one.
	Controller = param.Controller
	// Limit restricts one bone of a controller's chain, in degrees about X, Y and Z.
	Limit = param.Limit
	// Key binds a typed character to messages.
	Key = message.Key
)

// Table is a part of a document whose values messages can set by name.
type Table interface {
	Wind | WindValues | WindShape | SharedWind | Preset | Group | Settings | Collider | Link | SyncBone | Force |
		Controller | Limit | Notify | StageDef | MotionDef
}

// VectorOf converts from file coordinates.
func VectorOf(v rig.Vec3) Vector { return param.VectorOf(v) }

// ControllerOf describes a controller of package ik, as messages take it.
func ControllerOf(def ik.Controller) Controller { return param.ControllerOf(def) }

type (
	// Message is a command or an event: a Type and its Args, written TYPE|argument|argument.
	Message = message.Message
	// Cue is a Message and the Step that handles it.
	Cue = message.Cue
)

// NewMessage returns a message whose arguments may hold any text.
func NewMessage(kind string, args ...string) Message { return message.New(kind, args...) }

// ParseMessage reads the written form. Empty arguments are dropped, and so are spaces round a bar.
func ParseMessage(text string) (Message, error) { return message.Parse(text) }

// FormatNumber writes a number for a message, exactly and as briefly as possible.
func FormatNumber(value float64) string { return param.FormatNumber(value) }

// Misspelt returns the known message type that kind is probably a slip for. It returns "" for a
// known type, and for one far from all of them, which may be a script's own.
func Misspelt(kind string) string { return message.Misspelt(kind) }

// ParseTime reads a step ("90") or seconds ("1.5s"), which round to the nearest step.
func ParseTime(time string) (step int, err error) { return message.ParseTime(time) }

// ParseCue reads "TIME MESSAGE", whose relative file names start from the folder dir.
func ParseCue(line, dir string) (Cue, error) { return message.ParseCue(line, dir) }

// ParseCues reads a cue file: one cue on each line, and comments that start with #.
func ParseCues(name string, data []byte) ([]Cue, error) { return message.ParseCues(name, data) }

// FormatCues writes the cue file that will be stored as name.
func FormatCues(name string, cues []Cue) []byte { return message.FormatCues(name, cues) }

// Cache holds files that have been read, as assets that never change, so that scenes can share
// them. It is safe for concurrent use.
type Cache = asset.Cache

// The endings of the names of scene and preset files.
const (
	SceneExtension  = asset.SceneExtension
	PresetExtension = asset.PresetExtension
)

// NewCache returns a cache of files, such as loaders.Disk{}.
func NewCache(files loaders.Files) *Cache { return asset.NewCache(files) }

// WithDemos returns files that also serve the folder demos under the prefix "demo:".
func WithDemos(files loaders.Files, demos fs.FS) loaders.Files { return asset.WithDemos(files, demos) }

// IsDemo reports whether name is built into the program rather than on the disk.
func IsDemo(name string) bool { return asset.IsDemo(name) }

// RelativePath returns name as a file in the folder dir would write it: relative, with forward
// slashes. A built-in file, or one on another drive, keeps its whole name.
func RelativePath(dir, name string) string { return asset.Relative(dir, name) }

// These are on their way to the packages that own them.
type (
	Scene        = engine.Scene
	Options      = engine.Options
	Model        = engine.Model
	Chains       = engine.Group
	Camera       = engine.Camera
	Note         = engine.Note
	Level        = engine.Level
	Missing      = engine.Missing
	MotionSpan   = engine.MotionSpan
	ScriptState  = engine.ScriptState
	Timings      = engine.Timings
	Snapshot     = engine.Snapshot
	KeyHelp      = engine.KeyHelp
	Document     = document.Document
	ModelDef     = document.ModelDef
	Tuning       = document.Tuning
	Session      = editor.Session
	KeyState     = editor.KeyState
	Frame        = display.Frame
	Figure       = display.Figure
	View         = display.View
	Light        = display.Light
	Backdrop     = display.Backdrop
	Look         = display.Look
	Track        = track.Track
	TrackSubject = track.Subject
	TrackKey     = track.Key
	Marker       = arrange.Marker
	Music        = param.Music
	Timeline     = arrange.Timeline
	ListedCue    = message.ListedCue
	Voice        = sound.Voice
)

// These are on their way to the packages that own them.
const (
	LevelEvent   = engine.LevelEvent
	LevelCommand = engine.LevelCommand
	LevelInfo    = engine.LevelInfo
	LevelWarning = engine.LevelWarning
	LevelError   = engine.LevelError
	CameraGoal   = param.AtCamera
	Unkeyable    = editor.Unkeyable
	Unkeyed      = editor.Unkeyed
	Animated     = editor.Animated
	KeyedHere    = editor.KeyedHere
)

// These are on their way to the packages that own them.
var (
	New           = engine.New
	Open          = engine.Open
	NewSession    = editor.NewSession
	EncodePresets = document.EncodePresets
	DecodePresets = document.DecodePresets
	WindOf        = param.WindOf
	WindValuesOf  = param.WindValuesOf
	SettingsOf    = param.SettingsOf
	Usages        = message.Usages
)

// Assignments is param.Assignments.
func Assignments[T Table](table T) []string { return param.Assignments(table) }
