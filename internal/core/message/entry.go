package message

import (
	"cmp"
	"fmt"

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

// ReadEdits decodes messages that must all be edits.
func ReadEdits(messages ...Message) ([]*Edit, error) {
	edits := make([]*Edit, len(messages))
	for i, m := range messages {
		data, err := Decode(m)
		if err != nil {
			return nil, err
		}
		edit, isEdit := data.(*Edit)
		if !isEdit {
			return nil, fmt.Errorf("%s is not an edit", m.Type)
		}
		edit.source, edits[i] = &m, edit
	}
	return edits, nil
}

// Written returns the edit as a cue stores it: the message that ReadEdits read it from, or else one that is made for it.
func (e *Edit) Written() Message {
	if e.source != nil {
		return *e.source
	}
	return e.Message()
}

func (e *Edit) copy() *Edit {
	c := *e
	c.source = nil
	return &c
}

// With returns a copy of the edit that also sets these values.
func (e *Edit) With(values ...param.Value) *Edit {
	c := e.copy()
	for _, v := range values {
		if e.table != nil { // it may come from a table that is only a part of the edit's
			v.Field = cmp.Or(e.table.Field(v.Field.Key), v.Field)
		}
		c.Values = c.Values.With(v)
	}
	return c
}

// OfWind returns a copy of the edit that reaches only that wind of each group, counted from 0.
func (e *Edit) OfWind(index int) *Edit {
	c := e.copy()
	c.Wind = index
	return c
}

// OfPreset returns a copy of a WIND_PRESET or a SHARED_WIND_PRESET that applies that preset.
func (e *Edit) OfPreset(name string) *Edit {
	c := e.copy()
	c.Preset = name
	return c
}

// Setting returns a copy of an edit that also sets all that a table does.
func Setting[T any](e *Edit, table T) *Edit { return e.With(param.ValuesOf(table)...) }

// Deleting returns a copy of an edit that deletes its entry, as an IK_LIMIT without values does.
func (e *Edit) Deleting() *Edit {
	c := e.copy()
	c.Op = Delete
	return c
}
