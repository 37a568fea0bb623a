package fst

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kazami/kazami/rig"
)

// forcedArc returns the arc that the state is always left by at once, if there is one.
func (st *state) forcedArc() *arc {
	for _, a := range st.arcs {
		switch a.input.withoutMessage() {
		case always:
			return a
		case perhaps:
			return nil
		}
	}
	return nil
}

// markCycles warns of each ring of forced arcs, and marks its states so that a machine stops on
// entering it. A ring that depends on variables is left to MaxRun.
func (s *Script) markCycles() {
	walkOf := make([]int, len(s.states)) // which walk came through each state, from 1
	for first := range s.states {
		for at := first; walkOf[at] == 0; {
			walkOf[at] = first + 1
			forced := s.states[at].forcedArc()
			if forced == nil {
				break
			}
			if at = forced.next; walkOf[at] == first+1 {
				s.markCycle(forced)
			}
		}
	}
}

func (s *Script) markCycle(closing *arc) {
	err := s.cycleError(closing)
	s.addWarning(err)
	for st := &s.states[closing.next]; st.cycle == nil; st = &s.states[st.forcedArc().next] {
		st.cycle = err
	}
}

func (s *Script) cycleError(closing *arc) error {
	const mostNames = 8
	names := []string{strconv.Quote(closing.To)}
	for a := s.states[closing.next].forcedArc(); len(names) <= mostNames; a = s.states[a.next].forcedArc() {
		if !s.states[a.next].hidden {
			names = append(names, strconv.Quote(a.To))
		}
		if a == closing {
			break
		}
	}
	if len(names) > mostNames {
		names[mostNames] = "..."
	}
	return closing.errorf("%w: %s never waits for a message", ErrCycle, strings.Join(names, " -> "))
}

func (s *Script) unknownState(name string) error {
	var names []string
	for _, st := range s.states {
		if !st.hidden {
			names = append(names, st.name)
		}
	}
	return fmt.Errorf("%s: %w", s.files[0], rig.UnknownName("state", name, names))
}

// Unreachable returns, for each state that no path leads to from state 0, from AT_EXIT or from
// one of entries, the first arc that leaves it. Its From is the state's name.
func (s *Script) Unreachable(entries ...string) []Arc {
	reached := make([]bool, len(s.states))
	var pending []int
	for _, name := range append([]string{startState, "AT_EXIT"}, entries...) {
		if index, present := s.named[name]; present {
			pending = append(pending, index)
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		if at := pending[0]; !reached[at] {
			reached[at] = true
			for _, a := range s.states[at].arcs {
				pending = append(pending, a.next)
			}
		}
	}
	var unreachable []Arc
	for _, a := range s.arcs {
		if from := s.named[a.From]; !reached[from] && s.states[from].arcs[0] == a {
			unreachable = append(unreachable, a.Arc)
		}
	}
	return unreachable
}

// Outputs returns every message that the script can send, in file order. Variables that keep
// their initial values are filled in; the others appear as ${name}.
func (s *Script) Outputs() []Output {
	preview := s.previewer()
	var outputs []Output
	for _, a := range s.arcs {
		if a.Output != Epsilon {
			outputs = append(outputs, Output{a.Position, preview(a.output)})
		}
	}
	return outputs
}

// Inputs returns the messages that arcs wait for, written as in Outputs. Regular expressions and
// comparisons are left out.
func (s *Script) Inputs() []Output {
	preview := s.previewer()
	var inputs []Output
	for _, a := range s.arcs {
		if plain, ok := a.input.(*pattern); ok {
			inputs = append(inputs, Output{a.Position, plain.written(preview)})
		}
	}
	return inputs
}

// previewer returns a function that expands as much of a template as is known before the script runs.
func (s *Script) previewer() func(template) string {
	sc := scope{values: make([]string, len(s.variables)), Host: Host{
		Global: func(name string) string { return "${%" + name + "}" },
		Getenv: func(name string) string { return "${%ENV{" + name + "}}" },
	}}
	_ = sc.assign(s.initial) // a value that is too long stays empty here, and is an error when the script starts
	for slot, name := range s.variables {
		if _, err := strconv.Atoi(name); err == nil {
			sc.values[slot] = "${" + name + "}"
		}
	}
	for _, a := range s.arcs {
		for _, assigned := range a.assignments {
			if target := assigned.target; target.source == local {
				sc.values[target.slot] = "${" + s.variables[target.slot] + "}"
			}
		}
	}
	return sc.expand
}

// Key is an arc that waits for a key.
type Key struct {
	Arc
	Name    string   // the key, or the arc's whole input where that is a regular expression
	Outputs []string // what the arc and those that must follow it send, written as in Script.Outputs
}

// Keys returns the arcs that wait for a KEY message, in file order.
func (s *Script) Keys() []Key {
	preview := s.previewer()
	var keys []Key
	for _, a := range s.arcs {
		name, isKey := a.key(preview)
		if !isKey {
			continue
		}
		key := Key{Arc: a.Arc, Name: name}
		for _, step := range s.sequel(a) {
			if step.Output != Epsilon {
				key.Outputs = append(key.Outputs, preview(step.output))
			}
		}
		keys = append(keys, key)
	}
	return keys
}

func (a *arc) key(preview func(template) string) (name string, isKey bool) {
	switch input := a.input.(type) {
	case *pattern:
		if strings.HasPrefix(a.Input, "KEY|") && len(input.args) == 1 {
			return strings.TrimPrefix(input.written(preview), "KEY|"), true
		}
	case *expression:
		return a.Input, strings.HasPrefix(strings.TrimLeft(a.Input, "@^("), "KEY")
	}
	return "", false
}

// sequel returns first and the arcs after it, up to a choice, another key or the state where it began.
func (s *Script) sequel(first *arc) []*arc {
	const longest = 64
	steps := []*arc{first}
	for at := first.next; len(steps) < longest && at != s.named[first.From]; {
		st := &s.states[at]
		next := st.forcedArc()
		if next == nil && (st.hidden || len(st.arcs) == 1) {
			next = st.arcs[0]
		}
		if next == nil || slices.Contains(steps, next) {
			break
		}
		if _, isKey := next.key(func(template) string { return "" }); isKey {
			break
		}
		steps, at = append(steps, next), next.next
	}
	return steps
}
