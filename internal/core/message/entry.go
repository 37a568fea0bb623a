package message

import (
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/sim"
)

// NewEdit returns an edit of that type with no values yet. The subjects are its message's first
// arguments: the target, if it has one, and the entry's names.
func NewEdit(kind string, subjects ...string) *Edit {
	form := kinds[kind].Edit
	e := &Edit{Form: form, Op: form.Op, Wind: sim.EveryWind, Names: subjects}
	if form.Reach != Document {
		e.Target, e.Names = subjects[0], subjects[1:]
	}
	if form.Is(param.Links) {
		e.Names = []string{param.LinkName(e.Names[0], e.Names[1])}
	}
	return e
}

// With returns a copy of the edit that also sets these values.
func (e *Edit) With(values ...param.Value) *Edit {
	c := *e
	for _, v := range values {
		c.Values = c.Values.With(v)
	}
	return &c
}

// OfWind returns a copy of the edit that reaches only that wind of each group, counted from 0.
func (e *Edit) OfWind(index int) *Edit {
	c := *e
	c.Wind = index
	return &c
}

// OfPreset returns a copy of a WIND_PRESET or a SHARED_WIND_PRESET that applies that preset.
func (e *Edit) OfPreset(name string) *Edit {
	c := *e
	c.Preset = name
	return &c
}

// Setting returns a copy of an edit that also sets all that a table does.
func Setting[T any](e *Edit, table T) *Edit { return e.With(param.ValuesOf(table)...) }

// Deleting returns a copy of an edit that deletes its entry, as an IK_LIMIT without values does.
func (e *Edit) Deleting() *Edit {
	c := *e
	c.Op = Delete
	return &c
}
