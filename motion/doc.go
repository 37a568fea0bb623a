// Package motion plays clips on a model, in layers, as MMDAgent-EX does.
//
// A [Clip] is a set of named tracks. A [Mixer] binds clips to one model under aliases and writes
// them, lowest priority first, into an animated pose that persists between steps: a bone that no
// layer drives any more stays where it was. Time is counted in frames of 1/30 s, and space is
// that of package rig.
package motion
