// Package engine runs a document: it handles messages and advances models, winds and scripts in steps of 1/60 s.
// It knows nothing of editing or of versions. handlers.go lists what a scene does.
//
// Documents and messages are right-handed, with Y up and +Z toward the default camera. Poses and
// frames are in the left-handed coordinates of package rig.
package engine

import "github.com/kazami/kazami/internal/core/message"

const (
	stepSeconds = 1.0 / message.StepsPerSecond
	stepFrames  = 0.5 // of a motion
)
