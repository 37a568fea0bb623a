// Package scene puts the solver core together: models, motions, IK, wind, scripts and messages.
//
// A [Scene] is a pure function of a [Document], the files that it names and a list of timed
// messages ([Cue]). It advances in steps of 1/60 s and gives bit-identical poses for one build on
// one architecture. A [Session] adds what an editor needs: seeking, undo and recording.
//
// Documents and messages are right-handed, with Y up and +Z toward the default camera. Poses and
// a [Frame] are in the left-handed coordinates of package rig.
package scene

import "github.com/kazami/kazami/internal/core/message"

const (
	// StepsPerSecond is the fixed rate of a scene.
	StepsPerSecond = message.StepsPerSecond
	// MaxStep is the latest time that can be named: 24 hours.
	MaxStep = message.MaxStep
)
