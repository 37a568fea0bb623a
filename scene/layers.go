package scene

import (
	"slices"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/timeline"
)

// What runs at a step is the base, then the timeline, then the take, each field by field over the one before.
// A session's scene records which timed change last set each field. An edit is stored right after that one, or
// in the base if there is none. No later change up to the playhead touches the field, so the edit
// gives the same values there as it did on the running scene.

// windRouting is supplied by the last timed change that depended on which winds are shared.
var windRouting = param.At("routing", "")

// failedEdit is supplied by the last timed edit that failed, and might not after another edit.
var failedEdit = param.At("failed", "")

// pressed is supplied by the last press of a key.
func pressed(key string) param.Address { return param.At("pressed", key) }

// recordOverride notes that the message being handled sets fields, although it is no edit.
func (s *Scene) recordOverride(entry param.Address, keys ...string) {
	s.recordOverrideAt(s.next, entry, keys)
}

// recordLastingOverride is recordOverride for what happens after the step's messages.
func (s *Scene) recordLastingOverride(entry param.Address, keys ...string) {
	s.recordOverrideAt(min(s.next+1, MaxStep), entry, keys)
}

func (s *Scene) recordOverrideAt(step int, entry param.Address, keys []string) {
	for i := 0; i < len(keys) && s.suppliers != nil; i++ {
		s.suppliers.Set(entry.Key(keys[i]), s.suppliers.Next(step))
	}
}

// recordReplacement notes that the message being handled has put something else at an address.
func (s *Scene) recordReplacement(scope param.Address) {
	if s.suppliers != nil {
		by := s.suppliers.Next(s.next)
		by.Needed = s.inTake
		s.suppliers.Replace(scope, by)
		s.suppliers.Restructured = by
	}
}

// recordRemoval notes that models have left, after the step's messages.
func (s *Scene) recordRemoval() {
	if s.suppliers != nil {
		s.suppliers.Restructured = s.suppliers.Next(s.next + 1)
	}
}

func (s *Scene) recordEdit(changes []change) {
	if s.suppliers == nil {
		return
	}
	by := s.suppliers.Next(s.next)
	if !s.inTake {
		by.Cue = s.current.cue
	}
	recordChanges(s.suppliers, changes, by, s.inTake)
}

func recordChanges(suppliers *timeline.Suppliers, changes []change, by timeline.Supplier, inTake bool) {
	widths := map[string]int{}
	for _, c := range changes {
		for _, v := range c.values {
			widths[v.Field.Key]++
		}
	}
	for _, c := range changes {
		if c.op != message.Set || c.creates {
			made := by
			made.Needed = inTake && (c.op == message.Add || c.entry.Last().List == param.Winds)
			suppliers.Replace(c.scope(), made)
		}
		if c.restructures() {
			suppliers.Restructured = timeline.Later(suppliers.Restructured, by)
		}
		if c.routed {
			suppliers.Set(windRouting, by)
		}
		for i := 0; i < len(c.values) && c.op == message.Set; i++ {
			field, set := c.values[i].Field, by
			set.Width = widths[field.Key]
			suppliers.Set(c.entry.Key(field.Key), set)
			for _, partner := range field.Partners {
				suppliers.Set(c.entry.Key(partner), set)
			}
		}
	}
}

// scope is what a change makes or removes. Winds go by position, so removing one changes them all.
func (c *change) scope() param.Address {
	if c.op == message.Delete && c.entry.Last().List == param.Winds {
		return c.entry.Parent()
	}
	return c.entry
}

// restructures reports whether other messages may reach other things, or mean other values, after this change.
func (c *change) restructures() bool {
	switch c.entry.Last().List {
	case param.Groups, param.Winds, param.Controllers, param.SharedWinds:
		return c.op != message.Set || c.creates || c.values.Has("Roots") || slices.ContainsFunc(c.values, isRouting)
	case param.Presets, "":
		return true
	}
	return false
}

// supplier returns the last timed change that c has to come after.
func (c *change) supplier(suppliers *timeline.Suppliers) (by timeline.Supplier) {
	list := c.entry.Last().List
	switch {
	case c.op == message.Set && len(c.values) > 0:
		by = suppliers.Of(c.entry.Key(c.values[0].Field.Key))
		for _, v := range c.values[1:] {
			if other := suppliers.Of(c.entry.Key(v.Field.Key)); other != by {
				by = timeline.Later(by, other)
				by.Width = 0
			}
		}
	case list == param.Winds:
		by = suppliers.Within(c.entry.Parent(), nil)
	case list == param.Groups: // a wind that was cued for it is no reason to keep its tuning until then
		by = suppliers.Within(c.entry, func(a param.Address) bool { return a.Path[2].List == param.Winds })
	default:
		by = suppliers.Within(c.entry, nil)
	}
	needed := by.Needed
	if (list == param.Winds || list == param.SharedWinds) && c.restructures() {
		by = timeline.Later(by, suppliers.Exactly(windRouting))
	}
	if c.op == message.Add && by.Timed() { // the name or number that it gets depends on what is there
		by = timeline.Later(by, suppliers.Restructured)
	}
	by.Needed = needed
	return by
}

// timedChange is a change, or one field of it, and what it has to come after.
type timedChange struct {
	change
	after timeline.Supplier
}

// key names what is changed, so that the same change to several entries can be found.
func (c *change) key() string {
	if len(c.values) == 0 {
		return ""
	}
	return c.values[0].Field.Key
}

// editStore puts edits that have been made to a running scene into the document that it came from.
type editStore struct {
	live  *Scene
	doc   *Document
	newID func() int

	added     []int // cues
	needsTake int   // the step up to which the edits mean nothing without the take, or -1
	replay    bool  // messages that have been handled would act differently now
	// scattered says that a wind which the running scene holds for all groups is stored group by group.
	// The values are the same, but not those of a group that is added or reverted later.
	scattered bool
}

func (w *editStore) store(edit appliedEdit) {
	suppliers := w.live.suppliers
	for _, c := range edit.changes {
		last := c.entry.Last()
		w.replay = w.replay || c.restructures() && (suppliers.Any() || len(w.live.missing) > 0) ||
			suppliers.Exactly(failedEdit).Timed() && !c.setsPlainNumbers() ||
			last.List == param.Keys && suppliers.Exactly(pressed(last.Name)).Timed() && w.rebinds(c)
	}
	if !suppliers.Any() {
		w.doc = w.live.changed(w.doc, edit.changes)
		return
	}
	base, timed := w.split(edit)
	if doc := w.live.changed(w.doc, base); w.stillBuilds(doc, base) {
		w.doc = doc
	} else { // it is valid only with something timed, which the running scene has
		w.addCue(w.live.Now(), edit.message, edit.changes)
		return
	}
	total := len(base) + len(timed)
	w.scattered = w.scattered || len(timed) > 0 && len(edit.changes) > 1 && isScattered(base, timed)
	timed = w.editCues(edit, w.editTracks(edit, timed))
	if len(timed) > 0 && len(timed) == total && edit.Op != message.FixOrder && w.reachesTheSame(timed) {
		w.addCueAfter(timed, edit.message)
		return
	}
	timed = w.addWideCues(edit, timed)
	for len(timed) > 0 {
		first := timed[0]
		w.scattered = w.scattered || first.isFirstWind() && len(edit.changes) > 1
		same := extract(&timed, func(c timedChange) bool { return c.entry == first.entry && c.after.Step == first.after.Step })
		w.addCueAfter(same, edit.Narrowed(edit.message, first.entry, valuesOfAll(same)))
	}
}

// isScattered reports that one field of the first winds has more than one supplier.
func isScattered(base []change, timed []timedChange) bool {
	suppliers := map[string]timeline.Supplier{}
	for _, c := range base {
		if c.isFirstWind() {
			suppliers[c.key()] = timeline.Supplier{}
		}
	}
	for _, c := range timed {
		if known, found := suppliers[c.key()]; found && c.isFirstWind() && known != c.after {
			return true
		} else if c.isFirstWind() {
			suppliers[c.key()] = c.after
		}
	}
	return false
}

// rebinds reports whether a change to a key alters more than its label.
func (w *editStore) rebinds(c change) bool {
	was := param.Or(param.Lookup(w.doc.Keys, c.entry.Last().Name), Key{})
	is := param.TableOf[Key](c.values)
	is.Key, is.Label = was.Key, was.Label
	return !message.Equal(was.Message(), is.Message())
}

// split parts an edit's changes, field by field, into those for the base and those that follow a timed change.
func (w *editStore) split(edit appliedEdit) (base []change, timed []timedChange) {
	base = make([]change, 0, len(edit.changes))
	sort := func(c change) {
		after := c.supplier(w.live.suppliers)
		if after.Needed {
			w.needsTake = max(w.needsTake, after.Step)
		}
		if after.Timed() {
			timed = append(slices.Grow(timed, max(len(edit.changes)-len(timed), 1)), timedChange{c, after})
		} else {
			base = append(base, c)
		}
	}
	for _, c := range edit.changes {
		if !edit.Separable() || len(c.values) == 0 {
			sort(c)
			continue
		}
		for i := range c.values {
			one := c
			one.values = c.values[i : i+1]
			sort(one)
		}
	}
	return base, timed
}

// setsPlainNumbers reports a change that is valid, and makes nothing else valid, whatever the other values are.
func (c *change) setsPlainNumbers() bool {
	return c.op == message.Set && !slices.ContainsFunc(c.values, func(v param.Value) bool { return !v.Field.Keyable || v.Resets() })
}

// stillBuilds checks the base with its changes.
func (w *editStore) stillBuilds(doc *Document, changes []change) bool {
	checked := map[string]bool{}
	for _, c := range changes {
		alias := c.entry.Model()
		if checked[alias] || c.setsPlainNumbers() {
			continue
		}
		checked[alias] = true
		builds := func(doc *Document) bool {
			_, err := w.live.compileShared(doc)
			if m := w.live.Model(alias); m != nil {
				_, err = m.compileFresh(doc.modelOrNone(alias).Tuning)
			}
			return err == nil
		}
		if !builds(doc) && builds(w.doc) {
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
		for _, v := range c.values {
			values = values.With(v)
		}
	}
	return values
}

// editCues writes a value into the cue that supplies it, where that cue sets it for the same entries as the edit does.
// It returns the other changes.
func (w *editStore) editCues(edit appliedEdit, timed []timedChange) []timedChange {
	for i := 0; i < len(timed); i++ {
		first, count := timed[i], 0
		if first.after.Cue == 0 || first.op != message.Set || edit.Op == message.FixOrder && first.after.Width > 1 {
			continue
		}
		alike := func(c timedChange) bool { return c.after == first.after && c.key() == first.key() }
		for _, c := range timed {
			if alike(c) {
				count++
			}
		}
		at := timeline.Find(w.doc.Cues, first.after.Cue)
		if at >= 0 && edit.Preset != "" && w.doc.Cues[at].Last {
			continue // a cue that names the preset will take its place
		}
		if count == first.after.Width && w.setInCue(at, first.values) {
			timed, i = slices.DeleteFunc(timed, alike), i-1
		}
	}
	return timed
}

// setInCue reports whether the cue at an index can hold the values, and then gives them to it.
func (w *editStore) setInCue(at int, values param.Values) bool {
	if at < 0 {
		return false
	}
	edit := message.DecodeEdit(w.doc.Cues[at].Message)
	for _, v := range values {
		if edit == nil || !edit.Holds(v) {
			return false
		}
		edit.Values = edit.Values.With(v)
	}
	w.doc = w.doc.withCues(slices.Clone(w.doc.Cues))
	w.doc.Cues[at].Message = edit.Message()
	return true
}

// reachesTheSame reports that the changes all follow one step, in which their edit's target meant what it does now.
func (w *editStore) reachesTheSame(changes []timedChange) bool {
	step := changes[0].after.Step
	return w.live.suppliers.Restructured.Step <= step && !slices.ContainsFunc(changes, func(c timedChange) bool { return c.after.Step != step })
}

// addWideCues stores, under the edit's own target, each field that is timed alike in every entry. It returns the other changes.
func (w *editStore) addWideCues(edit appliedEdit, timed []timedChange) (rest []timedChange) {
	if edit.Op != message.Set || !edit.Separable() || slices.ContainsFunc(edit.Values, isRouting) {
		return timed
	}
	for len(timed) > 0 {
		key, width := timed[0].key(), 0
		same := extract(&timed, func(c timedChange) bool { return c.key() == key })
		for _, c := range edit.changes {
			if c.values.Has(key) {
				width++
			}
		}
		if len(same) == width && w.reachesTheSame(same) {
			w.addCueAfter(same, edit.Only(same[0].values))
		} else {
			rest = append(rest, same...)
		}
	}
	return rest
}

// addCueAfter stores changes that follow one step. An earlier such cue that is left with nothing to set goes.
func (w *editStore) addCueAfter(timed []timedChange, m Message) {
	changes := make([]change, len(timed))
	for i, c := range timed {
		changes[i] = c.change
	}
	w.addCue(timed[0].after.Step, m, changes)
	w.doc = w.doc.withCues(timeline.Without(w.doc.Cues, func(cue Cue) bool {
		return cue.Last && slices.ContainsFunc(timed, func(c timedChange) bool { return c.after.Cue == cue.ID && c.after.Width > 0 }) &&
			!w.live.suppliers.Supplies(cue.ID)
	}))
}

// addCue puts an edit at the end of a step, into the cue that is there if that has the same target.
func (w *editStore) addCue(step int, m Message, changes []change) {
	by, at, edit := w.live.suppliers.Next(step), timeline.From(w.doc.Cues, step+1)-1, message.DecodeEdit(m)
	if at >= 0 && w.doc.Cues[at].Step == step && w.doc.Cues[at].Last && canJoin(message.DecodeEdit(w.doc.Cues[at].Message), edit) && w.setInCue(at, edit.Values) {
		by.Cue = w.doc.Cues[at].ID
	} else {
		by.Cue = w.newID()
		w.doc = w.doc.withCues(timeline.Insert(w.doc.Cues, Cue{Step: step, Message: m, ID: by.Cue, Last: true}))
	}
	w.added = append(w.added, by.Cue)
	recordChanges(w.live.suppliers, changes, by, false)
}

func canJoin(earlier, later *message.Edit) bool {
	return sameTarget(earlier, later) && later.Named && len(later.Values) > 0 && !slices.ContainsFunc(slices.Concat(earlier.Values, later.Values), isRouting)
}

// sameTarget reports that two edits of one type set values of the same entries.
func sameTarget(a, b *message.Edit) bool {
	return a != nil && b != nil && a.Form == b.Form && a.Op == message.Set && b.Op == message.Set &&
		a.Target == b.Target && a.Wind == b.Wind && slices.Equal(a.Names, b.Names)
}
