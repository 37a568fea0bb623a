package motion

import "slices"

// cover says what this step has done to a value so far.
type cover uint8

const (
	bare     cover = iota // nothing: it is what the last step left
	replaced              // a layer has written it
	added                 // and one has added to it, which the next step takes off again
)

// stack keeps adding layers from piling up. Values persist between steps, so whatever is added
// to one has to be taken off again before the next step.
type stack[V any] struct {
	rest  V
	cover []cover
	undo  []saved[V]
}

type saved[V any] struct {
	index int
	value V
}

func newStack[V any](count int, rest V) stack[V] {
	return stack[V]{rest: rest, cover: make([]cover, count)}
}

// reserve makes room for a step's additions, which most mixers never have.
func (s *stack[V]) reserve() { s.undo = slices.Grow(s.undo, len(s.cover)-len(s.undo)) }

func (s *stack[V]) clone() stack[V] {
	return stack[V]{s.rest, slices.Clone(s.cover), append(make([]saved[V], 0, cap(s.undo)), s.undo...)}
}

// begin takes off the last step's additions.
func (s *stack[V]) begin(values []V) {
	for _, old := range s.undo {
		values[old.index] = old.value
	}
	s.undo = s.undo[:0]
	clear(s.cover)
}

func (s *stack[V]) afterReplacing(index int) { s.cover[index] = max(s.cover[index], replaced) }

// beforeAdding gives a value something to be added to: the layers beneath, or else rest.
func (s *stack[V]) beforeAdding(values []V, index int) {
	if s.cover[index] == bare {
		values[index] = s.rest
	}
	if s.cover[index] != added {
		s.undo = append(s.undo, saved[V]{index, values[index]})
		s.cover[index] = added
	}
}
