package fst

import (
	"slices"
	"strings"
)

// maxRunBytes ends a cycle of long messages before MaxRun would.
const maxRunBytes = 4 << 20

// Host is what a script reaches outside itself. Any of the functions may be nil. It is passed to
// each call, so that a Machine holds nothing but its own state.
type Host struct {
	Global    func(name string) string // ${%name}
	SetGlobal func(name, value string) // ${%name}=value
	Getenv    func(name string) string // ${%ENV{name}}
}

// Output is a message that a script sends, with the line that sent it.
type Output struct {
	Position
	Message string // TYPE|arg|arg...
}

// Machine is one run of a script.
//
// Start, Feed and Jump each end by taking arcs until the script has to wait for a message, and
// return what it sent, in order. An error means that the script ran into a limit or a cycle,
// and is finished. Only what it sent on the way to a cycle that Warnings names is still returned.
type Machine struct {
	script *Script
	state  int
	values []string // by slot
	failed bool
}

// NewMachine returns a machine in state 0 that has not taken any arc.
func NewMachine(script *Script) *Machine {
	return &Machine{script: script, state: script.named[startState], values: make([]string, len(script.variables))}
}

// Start sets the script's initial values and enters state 0.
func (m *Machine) Start(host Host) ([]Output, error) {
	return m.StartAt(host, startState)
}

// StartAt is Start for another state, which the script must have.
func (m *Machine) StartAt(host Host, state string) ([]Output, error) {
	clear(m.values)
	sc := scope{Host: host, values: m.values}
	if err := sc.assign(m.script.initial); err != nil {
		return m.fail(err)
	}
	return m.Jump(host, state)
}

// Jump enters a state and keeps the variables. Without such a state it returns an error and changes nothing.
func (m *Machine) Jump(host Host, state string) ([]Output, error) {
	index, present := m.script.named[state]
	if !present {
		return nil, m.script.unknownState(state)
	}
	m.state, m.failed = index, false
	return m.run(host, noMessage)
}

// Feed offers one message, which takes the first arc that it matches or is lost.
func (m *Machine) Feed(host Host, kind string, args ...string) ([]Output, error) {
	if m.Finished() {
		return nil, nil
	}
	offered := message{text: kind, real: true}
	if len(args) > 0 {
		offered.text += "|" + strings.Join(args, "|")
	}
	offered.kind, offered.args = splitMessage(offered.text)
	return m.run(host, offered)
}

func (m *Machine) run(host Host, offered message) ([]Output, error) {
	sc := &scope{Host: host, values: m.values}
	var outputs []Output
	for taken, size := 0, 0; ; offered = noMessage {
		if cycle := m.script.states[m.state].cycle; cycle != nil {
			m.failed = true
			return outputs, cycle
		}
		match, err := m.firstMatch(sc, offered)
		switch {
		case err != nil:
			return m.fail(err)
		case match == nil && offered.real:
			continue
		case match == nil:
			return outputs, nil
		case taken == MaxRun || size > maxRunBytes:
			return m.fail(match.errorf("%w: stopped after %d arcs in a row without waiting for a message", ErrCycle, taken))
		}
		taken++
		sent := sc.expand(match.output)
		if sc.err != nil {
			return m.fail(match.errorf("%w", sc.err))
		}
		if kind, _, _ := strings.Cut(sent, "|"); kind != "" && kind != Epsilon {
			outputs = append(outputs, Output{match.Position, sent})
			size += len(sent)
		}
		if err := sc.assign(match.assignments); err != nil {
			return m.fail(err)
		}
		m.state = match.next
	}
}

func (m *Machine) firstMatch(sc *scope, offered message) (*arc, error) {
	for _, candidate := range m.script.states[m.state].arcs {
		matches := candidate.input.matches(sc, offered)
		if sc.err != nil {
			return nil, candidate.errorf("%w", sc.err)
		}
		if matches {
			return candidate, nil
		}
	}
	return nil, nil
}

func (m *Machine) fail(err error) ([]Output, error) {
	m.failed = true
	return nil, err
}

// Script returns the script that the machine runs.
func (m *Machine) Script() *Script {
	return m.script
}

// State returns the name of the present state, or "from -> to" between two lines of a block.
func (m *Machine) State() string {
	return m.script.states[m.state].name
}

// Waiting returns the arcs that leave the present state.
func (m *Machine) Waiting() []Arc {
	if m.failed {
		return nil
	}
	return written(m.script.states[m.state].arcs)
}

// Awaited returns, for each arc of Waiting, the message that would take it now. That is empty for
// a comparison, and for a regular expression that leaves something open.
func (m *Machine) Awaited(host Host) []string {
	if m.failed {
		return nil
	}
	sc := scope{Host: host, values: m.values}
	messages := make([]string, len(m.script.states[m.state].arcs))
	for i, a := range m.script.states[m.state].arcs {
		switch input := a.input.(type) {
		case *pattern:
			messages[i] = input.written(sc.expand)
		case *expression:
			messages[i] = input.example(&sc)
		}
	}
	return messages
}

// Finished reports whether the machine is in a state with no arcs, or was stopped by an error.
func (m *Machine) Finished() bool {
	return m.failed || len(m.script.states[m.state].arcs) == 0
}

// Variable is one of a script's own variables.
type Variable struct {
	Name, Value string
}

// Variables returns the script's variables in the order that it first names them.
func (m *Machine) Variables() []Variable {
	variables := make([]Variable, len(m.values))
	for slot, value := range m.values {
		variables[slot] = Variable{m.script.variables[slot], value}
	}
	return variables
}

// Clone returns a machine in the same state that runs on independently.
func (m *Machine) Clone() *Machine {
	clone := *m
	clone.values = slices.Clone(m.values)
	return &clone
}
