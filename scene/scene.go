// Package scene runs whole scenes: models, motions, IK, wind, scripts and messages.
//
// A [Scene] is a pure function of a [Document], the files that it names and a list of timed
// messages ([Cue]). It advances in steps of 1/60 s and gives bit-identical poses for one build on
// one architecture. A [Session] adds what an editor needs: seeking, undo and recording.
//
// Documents and messages are right-handed, with Y up and +Z toward the default camera. Poses and
// a [Frame] are in the left-handed coordinates of package rig.
package scene

import (
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/editor"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/loaders"
)

// StepsPerSecond is the fixed rate of a scene.
const StepsPerSecond = message.StepsPerSecond

// Cache holds the files that have been read. Any number of scenes can share one, on any goroutines.
type Cache = asset.Cache

// NewCache returns a cache of files, such as loaders.Disk{}.
func NewCache(files loaders.Files) *Cache { return asset.NewCache(files) }

// Document is what a scene file holds.
type Document = document.Document

// Open returns the document that some inputs describe, as the command line takes them: models, motions,
// scripts, scene files, music and ZIP archives of these.
func Open(cache *Cache, inputs ...string) (*Document, error) { return engine.Open(cache, inputs...) }

// Scene is models, winds and scripts that advance together. Post gives it a message, Step and RunTo advance it,
// Model and Models show its poses, and Capture fills a [Frame]. Use it from one goroutine at a time.
type Scene = engine.Scene

// Options are a scene's inputs other than its document, such as its Cues.
type Options = engine.Options

// Note is a message, an event or a problem that Options.OnNote is told of.
type Note = engine.Note

// New loads a document's files and returns the scene as it is before step 0.
func New(cache *Cache, doc *Document, options Options) (*Scene, error) {
	return engine.New(cache, doc, options)
}

// Model is a character or a prop in a scene. Rig returns it at rest, and World one of its joints as it is now.
type Model = engine.Model

// Session is a scene with a clock, exact seeking, undo and recording.
type Session = editor.Session

// NewSession loads a document's files and runs step 0.
func NewSession(cache *Cache, doc *Document, options Options) (*Session, error) {
	return editor.NewSession(cache, doc, options)
}

// Message is a command or an event: a Type and its Args, written TYPE|argument|argument.
type Message = message.Message

// NewMessage returns a message whose arguments may hold any text.
func NewMessage(kind string, args ...string) Message { return message.New(kind, args...) }

// Cue is a Message and the Step that handles it.
type Cue = message.Cue

// ParseCue reads "TIME MESSAGE", whose relative file names start from the folder dir.
func ParseCue(line, dir string) (Cue, error) { return message.ParseCue(line, dir) }

// Frame is everything that package render needs to draw one moment.
type Frame = display.Frame

// Camera orbits a point, as the CAMERA message describes it. Its View is what a [Frame] holds.
type Camera = engine.Camera

// Vector is a right-handed position or direction, three angles in degrees, or a colour.
type Vector = param.Vector
