package editor

import (
	"slices"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
)

// timedChange is a change, or one field of it, and what it has to come after.
type timedChange struct {
	document.Change
	after supplier
}

// keyOf names what is changed, so that the same change to several entries can be found.
func keyOf(c document.Change) string {
	if len(c.Values) == 0 {
		return ""
	}
	return c.Values[0].Field.Key
}

// editStore puts edits that have been made to a running scene into the document that it came from.
type editStore struct {
	live  *run
	doc   *document.Document
	newID func() int

	added     []int // cues
	needsTake int   // the step up to which the edits mean nothing without the take, or -1
	replay    bool  // messages that have been handled would act differently now
}

func (w *editStore) store(edit engine.Applied) {
	suppliers := w.live.suppliers()
	for _, c := range edit.Changes {
		last := c.Entry.Last()
		w.replay = w.replay || restructures(c) && (suppliers.Any() || len(w.live.Omitted()) > 0) ||
			suppliers.Failed && !setsPlainNumbers(c) ||
			last.List == param.Keys && suppliers.used[c.Entry] && w.rebinds(c)
	}
	if !suppliers.Any() {
		w.doc = w.doc.Changed(asset.Loader{Cache: w.live.Cache()}, edit.Changes)
		return
	}
	base, timed := w.split(edit)
	if doc := w.doc.Changed(asset.Loader{Cache: w.live.Cache()}, base); w.stillBuilds(doc, base) {
		w.doc = doc
	} else { // it is valid only with something timed, which the running scene has
		w.addCue(w.live.Now(), edit.Written(), edit.Changes)
		return
	}
	total := len(base) + len(timed)
	timed = w.editCues(edit, w.editTracks(edit, timed))
	if len(timed) > 0 && len(timed) == total && edit.Op != message.FixOrder && w.reachesTheSame(timed) {
		w.addCueAfter(timed, edit.Written())
		return
	}
	timed = w.addWideCues(edit, timed)
	for len(timed) > 0 {
		first := timed[0]
		same := extract(&timed, func(c timedChange) bool { return c.Entry == first.Entry && c.after.Step == first.after.Step })
		w.addCueAfter(same, edit.Narrowed(edit.Written(), first.Entry, valuesOfAll(same)))
	}
}

// rebinds reports whether a change to a key alters more than its label.
func (w *editStore) rebinds(c document.Change) bool {
	was := param.Or(param.Lookup(w.doc.Keys, c.Entry.Last().Name), message.Key{})
	is := param.TableOf[message.Key](c.Values)
	is.Key, is.Label = was.Key, was.Label
	return !message.Equal(was.Message(), is.Message())
}

// split parts an edit's changes, field by field, into those for the base and those that follow a timed change.
func (w *editStore) split(edit engine.Applied) (base []document.Change, timed []timedChange) {
	base = make([]document.Change, 0, len(edit.Changes))
	sort := func(c document.Change) {
		after := w.live.suppliers().before(c)
		if after.Needed {
			w.needsTake = max(w.needsTake, after.Step)
		}
		if after.Timed() {
			timed = append(slices.Grow(timed, max(len(edit.Changes)-len(timed), 1)), timedChange{c, after})
		} else {
			base = append(base, c)
		}
	}
	for _, c := range edit.Changes {
		if !edit.Separable() || len(c.Values) == 0 {
			sort(c)
			continue
		}
		for i := range c.Values {
			one := c
			one.Values = c.Values[i : i+1]
			sort(one)
		}
	}
	return base, timed
}

// setsPlainNumbers reports a change that is valid, and makes nothing else valid, whatever the other values are.
func setsPlainNumbers(c document.Change) bool {
	return c.Op == message.Set && !slices.ContainsFunc(c.Values, func(v param.Value) bool { return !v.Field.Keyable || v.Resets() })
}

// stillBuilds checks the base with its changes.
func (w *editStore) stillBuilds(doc *document.Document, changes []document.Change) bool {
	checked := map[string]bool{}
	for _, c := range changes {
		alias := c.Entry.Model()
		if checked[alias] || setsPlainNumbers(c) {
			continue
		}
		checked[alias] = true
		if !w.live.Compiles(doc, alias) && w.live.Compiles(w.doc, alias) {
			return false
		}
	}
	return true
}

// extract removes and returns the changes that pass a test.
func extract(from *[]timedChange, test func(timedChange) bool) (taken []timedChange) {
	*from = slices.DeleteFunc(*from, func(c timedChange) bool {
		if test(c) {
			taken = append(taken, c)
		}
		return test(c)
	})
	return taken
}

func valuesOfAll(changes []timedChange) (values param.Values) {
	for _, c := range changes {
		for _, v := range c.Values {
			values = values.With(v)
		}
	}
	return values
}
