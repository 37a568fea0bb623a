package timeline

import "slices"

// maxUndo is how many changes can be undone.
const maxUndo = 1000

// Revision is a state as it was before or after a change.
type Revision[S any] struct {
	Label string
	State S
}

// History is undo and redo over states that never change.
type History[S any] struct {
	done, undone []Revision[S]
	gesture      string // further changes of this gesture join the last one
}

// Remember notes the state before a change. Changes of one gesture, unless that is "", are undone together.
func (h *History[S]) Remember(label, gesture string, before S) {
	if gesture == "" || gesture != h.gesture {
		h.done = append(h.done[max(0, len(h.done)+1-maxUndo):], Revision[S]{label, before})
	}
	h.undone, h.gesture = nil, gesture
}

// Continue lets further changes of a gesture join the last change.
func (h *History[S]) Continue(gesture string) { h.gesture = gesture }

// EndGesture ends a drag or another run of changes.
func (h *History[S]) EndGesture() { h.gesture = "" }

// Undo returns the state before the last change, if there is one.
func (h *History[S]) Undo(now S) (Revision[S], bool) { return h.travel(&h.done, &h.undone, now) }

// Redo returns the state after the change that was last undone, if there is one.
func (h *History[S]) Redo(now S) (Revision[S], bool) { return h.travel(&h.undone, &h.done, now) }

func (h *History[S]) travel(from, to *[]Revision[S], now S) (next Revision[S], found bool) {
	if len(*from) == 0 {
		return next, false
	}
	h.EndGesture()
	next, *from = (*from)[len(*from)-1], (*from)[:len(*from)-1]
	*to = append(*to, Revision[S]{next.Label, now})
	return next, true
}

// Labels names what Undo and Redo would act on, and is empty where there is nothing.
func (h *History[S]) Labels() (undo, redo string) {
	if len(h.done) > 0 {
		undo = h.done[len(h.done)-1].Label
	}
	if len(h.undone) > 0 {
		redo = h.undone[len(h.undone)-1].Label
	}
	return undo, redo
}

// Rewrite changes the past, as if something had never been done. A change of which nothing is left goes.
func (h *History[S]) Rewrite(now S, change func(S) S, same func(a, b S) bool) {
	for _, list := range []*[]Revision[S]{&h.done, &h.undone} {
		next := now
		for i, revision := range slices.Backward(*list) {
			if (*list)[i].State = change(revision.State); same((*list)[i].State, next) {
				*list = slices.Delete(*list, i, i+1)
				h.EndGesture()
			} else {
				next = (*list)[i].State
			}
		}
	}
}
