// Package fst reads and runs MMDAgent's .fst scripts: state machines whose arcs wait for one
// message and send another.
//
// Parse gives a read-only Script and a Machine runs it. The message queue, sub-scripts and the
// meaning of each message are the caller's.
package fst

import (
	"errors"
	"fmt"
	"slices"
)

// Epsilon is the input that needs no message and the output that sends none.
const Epsilon = "<eps>"

// ErrCycle is in the warning about a ring of states that never waits for a message, and in the
// error of a machine that enters one.
var ErrCycle = errors.New(Epsilon + " cycle")

// The limits at which a runaway script is stopped with an error.
const (
	MaxIncludeDepth = 16       // files inside one another
	MaxIncludes     = 1000     // %INCLUDE lines followed for one script
	MaxArcs         = 200_000  // in one script; its files together are also limited to text.MaxSize bytes
	MaxRun          = 10_000   // arcs taken in a row without waiting for a message
	MaxText         = 16 << 10 // bytes in a line, and in a message or a value once its variables are expanded
)

const startState = "0"

// Position is a line of a script or of a file that it includes.
type Position struct {
	File string
	Line int
}

// String returns "file:line".
func (p Position) String() string {
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

func (p Position) errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %w", p, fmt.Errorf(format, args...))
}

// Arc is one line of a script as it was written, less its quotes.
type Arc struct {
	Position
	From, To      string // for a line in a block, the block's states
	Input, Output string
}

// Script is a parsed script with its includes. It is read-only, and any number of machines may share it.
type Script struct {
	files     []string
	arcs      []*arc // in file order
	states    []state
	named     map[string]int // index in states
	variables []string       // names, by slot
	slots     map[string]int
	initial   []assignment
	warnings  []error
}

type state struct {
	name   string
	hidden bool // between two lines of a block
	arcs   []*arc
	cycle  error // set if the state lies on a ring that never waits
}

type arc struct {
	Arc
	input       condition
	output      template
	assignments []assignment
	next        int // index in states
}

// Files returns the script's name and then those of the files that it includes.
func (s *Script) Files() []string {
	return slices.Clone(s.files)
}

// Warnings returns the mistakes that MMDAgent passes over in silence, such as a line that it
// drops, as "file:line: cause". The script runs without those parts.
func (s *Script) Warnings() []error {
	return slices.Clone(s.warnings)
}

// HasState reports whether the script names this state.
func (s *Script) HasState(name string) bool {
	_, present := s.named[name]
	return present
}

// Arcs returns every arc in file order.
func (s *Script) Arcs() []Arc {
	return written(s.arcs)
}

func written(arcs []*arc) []Arc {
	public := make([]Arc, len(arcs))
	for i, a := range arcs {
		public[i] = a.Arc
	}
	return public
}

func (s *Script) stateNamed(name string) int {
	index, present := s.named[name]
	if !present {
		index = len(s.states)
		s.named[name] = index
		s.states = append(s.states, state{name: name})
	}
	return index
}

func (s *Script) slot(variable string) int {
	slot, present := s.slots[variable]
	if !present {
		slot = len(s.variables)
		s.slots[variable] = slot
		s.variables = append(s.variables, variable)
	}
	return slot
}

func (s *Script) warn(at Position, format string, args ...any) {
	s.addWarning(at.errorf(format, args...))
}

func (s *Script) addWarning(warning error) {
	const most = 100
	if len(s.warnings) < most {
		s.warnings = append(s.warnings, warning)
	}
}
