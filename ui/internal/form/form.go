//go:build !headless

// Package form draws the rows of any table of the schema, and sends what the user changes as typed edits.
//
//	table := group.Describe()
//	f := form.Of(c, &table, message.NewEdit("GROUP_SET", group.Selector()))
//	f.Rows("Damping", "Stiffness")
//	f.Row("Roots").Names(boneNames)
//
// A form lasts one frame. A row's label, help, unit, range and control all come from its tags: see package param.
package form

import (
	"slices"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/ui/internal/kit"
)

// Form draws one table, which holds the values in force. It puts each change into that table too.
type Form struct {
	// Solver hides the rows that only the other solver reads. While it is empty, all are shown.
	Solver string
	// Defaults gives sliders a button that returns to these values.
	Defaults param.Values
	// Driven, if set, says what supplies a row's value instead of this table, or returns "". The label is then coloured.
	Driven func(key string) string

	c       *kit.Context
	entry   param.Entry
	edit    *message.Edit // nil for a draft
	own     param.Values
	marked  bool // rows leave room for the button of an own value
	changes param.Values
}

// Of returns a form whose changes are sent as that edit. Each row that can be keyed has a diamond.
func Of[T any](c *kit.Context, table *T, edit *message.Edit) *Form {
	return &Form{c: c, entry: param.EntryOf(table), edit: edit}
}

// Draft returns a form that sends nothing, for values that wait for a button or that the caller passes on: see Changes.
func Draft[T any](c *kit.Context, table *T) *Form { return Of(c, table, nil) }

// Owning marks the values that the document itself sets, each with a button that takes it back.
func (f *Form) Owning(own param.Values) *Form {
	f.own, f.marked = own, true
	return f
}

// Changes returns what has been changed in this frame.
func (f *Form) Changes() param.Values { return f.changes }

// Set changes values as a row does. One that is out of range becomes a notice instead.
func (f *Form) Set(values ...param.Value) bool {
	if !f.c.Check(param.Values(values).Check()) || f.edit != nil && !f.c.Apply(f.edit.With(values...)) {
		return false
	}
	f.entry.Put(values...)
	f.changes = append(f.changes, values...)
	return true
}

// takeBack removes own values from the document. The table keeps them until the next frame describes it anew.
func (f *Form) takeBack(own param.Values) {
	if f.edit == nil || f.c.Apply(f.edit.With(own.Resetting()...)) {
		f.changes = append(f.changes, own.Resetting()...)
	}
}

// Shows reports whether the solver reads a row or a nested table, and the other values give it an effect.
func (f *Form) Shows(key string) bool {
	field := f.entry.Get(key).Field
	return (f.Solver == "" || field.ReadBy(f.Solver)) && f.entry.HasEffect(field)
}

// Rows draws each with the control that suits it, and reports whether any changed.
func (f *Form) Rows(keys ...string) (changed bool) {
	for _, key := range keys {
		changed = f.Row(key).Draw() || changed
	}
	return changed
}

// All is Rows for every row of the table that has a label and can be set by a message, except some.
// Those that name bones or files need a control of the caller's choice, and must be among the exceptions.
func (f *Form) All(except ...string) (changed bool) {
	for _, field := range f.entry.Fields {
		if field.Label != "" && field.InMessages && !slices.Contains(except, field.Key) {
			changed = f.Row(field.Key).Draw() || changed
		}
	}
	return changed
}
