package message

import (
	"slices"
	"strconv"

	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/sim"
)

// Op is what an edit does to each entry that it reaches.
type Op uint8

// The operations.
const (
	Set Op = iota // values, making the entry if need be
	Add
	Delete
	FixOrder // of a model's IK
)

// Reach is what an edit's first argument selects.
type Reach uint8

// The reaches.
const (
	Document    Reach = iota // there is no such argument
	Models                   // an alias, or all
	Groups                   // a selector, with the groups of attachments
	OwnGroups                // a selector, without them
	SharedWinds              // a tag, or all
)

// Form is what all edits of one type have in common.
type Form struct {
	Op    Op
	Reach Reach
	Lists []string // the way from what is reached to the entry, as in param.Address
	Named bool     // it takes any field as Name=value

	Staging bool // it acts on both sides of a comparison

	names      []string // what the arguments that name the entry are called
	table      *param.Schema
	positional []string // the fields that follow those
	kind       string
}

// Edit is any message that changes what a document holds.
type Edit struct {
	*Form
	Op     Op       // the form's, unless the arguments say otherwise
	Target string   // see Reach
	Names  []string // of the entry, one for each of Lists but a wind's
	Wind   int      // an index, or sim.EveryWind
	Preset string   // whose values are set
	Values param.Values

	source *Message // that it was read from, if that is known
}

// defineEdit adds the row of an edit. more reads what follows the target, the names and the positional fields.
func defineEdit(usage string, form Form, more func(*arguments, *Edit)) *Kind {
	kind := define(usage, func(a *arguments) *Edit {
		e := form.read(a)
		if more != nil {
			more(a, e)
		}
		return e
	})
	form.kind, kind.Edit = kind.Type, &form
	return kind
}

func (f *Form) read(a *arguments) *Edit {
	e := &Edit{Form: f, Op: f.Op, Wind: sim.EveryWind}
	if f.Reach != Document {
		e.Target = a.target([...]string{Models: "the model", Groups: "the groups", OwnGroups: "the groups", SharedWinds: "the tag"}[f.Reach])
	}
	for _, what := range f.names {
		e.Names = append(e.Names, a.text(what))
	}
	if f.Is(param.Links) {
		e.Names = []string{param.LinkName(e.Names[0], e.Names[1])}
	}
	for _, key := range f.positional {
		value, err := f.table.Parse(key, a.text("the "+key))
		a.check("the "+key, err)
		e.Values = append(e.Values, value)
	}
	if f.Is(param.Winds) && f.Op != Add {
		e.Wind = a.wind()
	}
	if f.Named {
		for _, value := range a.values(f.table) {
			e.Values = e.Values.With(value)
		}
	}
	return e
}

// Is reports whether the form's entries are those of a list.
func (f *Form) Is(list string) bool { return len(f.Lists) > 0 && f.Lists[len(f.Lists)-1] == list }

// NamesEntry reports whether its messages name an entry of a list, beside their target.
func (f *Form) NamesEntry() bool { return len(f.names) > 0 }

// Holds reports whether a message of this form can be rewritten to carry a value.
func (f *Form) Holds(v param.Value) bool {
	if f.Named {
		return f.Op == Set && f.table.Field(v.Field.Key) != nil
	}
	return slices.Contains(f.positional, v.Field.Key) && v.Text() != ""
}

// Message writes an edit whose form holds its values.
func (e *Edit) Message() Message {
	m := Message{Type: e.kind}
	if e.Reach != Document {
		m.Args = append(m.Args, e.Target)
	}
	for i, name := range e.Names {
		m.Args = append(m.Args, param.Level{List: e.Lists[i], Name: name}.Names()...)
	}
	for _, key := range e.positional {
		value, _ := e.Values.Get(key)
		m.Args = append(m.Args, value.Text())
	}
	if e.Preset != "" && !e.Named {
		m.Args = append(m.Args, e.Preset)
	}
	if e.Wind != sim.EveryWind {
		m.Args = append(m.Args, "Wind="+strconv.Itoa(e.Wind+1))
	}
	if e.Named {
		m.Args = append(m.Args, e.Values.Assignments()...)
	}
	return m
}

// setter returns the form that sets any field of the entries that f reaches, or nil.
func (f *Form) setter() *Form {
	for _, kind := range kinds {
		if other := kind.Edit; other != nil && other.Op == Set && other.Named && other.Reach == f.Reach && slices.Equal(other.Lists, f.Lists) {
			return other
		}
	}
	return nil
}

// Separable reports whether each of the edit's values can be set by a message of its own.
func (e *Edit) Separable() bool {
	return e.Op == FixOrder || e.Op == Set && (e.Named || e.Preset != "" || e.Is(param.Controllers))
}

// Only returns the message that sets some values, of a separable edit, on the same target.
func (e *Edit) Only(values param.Values) Message {
	some := *e
	some.Form, some.Values = e.setter(), values
	return some.Message()
}

// Narrowed returns the message that does to one entry alone what m, which reads as e, does there.
func (e *Edit) Narrowed(m Message, entry param.Address, values param.Values) Message {
	one := Edit{Form: e.Form, Wind: sim.EveryWind, Values: values}
	path := entry.Path[:entry.Depth()]
	switch {
	case e.Reach == Document:
	case path[0].List == param.SharedWinds:
		one.Form, one.Target, path = kinds["SHARED_WIND_SET"].Edit, path[0].Name, nil
	case e.Reach == Models:
		one.Target, path = path[0].Name, path[1:]
	default:
		one.Target, path = Selector(path[0].Name, path[1].Name), path[2:]
	}
	if !e.Separable() {
		if m.Args = slices.Clone(m.Args); e.Reach != Document {
			m.Args[0] = one.Target
		}
		return m
	}
	one.Form = one.setter()
	for _, level := range path {
		if number, err := strconv.Atoi(level.Name); err == nil && level.List == param.Winds {
			one.Wind = number - 1
		} else if level.Name != "" {
			one.Names = append(one.Names, level.Name)
		}
	}
	return one.Message()
}

// Selector returns the first argument of a message that reaches one group and no other.
func Selector(model, tag string) string { return model + ":=" + tag }

// DecodeEdit returns nil unless m is a well-formed edit.
func DecodeEdit(m Message) *Edit {
	data, _ := Decode(m)
	edit, _ := data.(*Edit)
	return edit
}

// defineEntries adds the two edits that set and delete the named entries of a list.
func defineEntries(set, remove string, reach Reach, list string, table *param.Schema, names ...string) {
	defineEdit(set, Form{Reach: reach, Lists: []string{list}, Named: true, names: names, table: table}, nil)
	defineEdit(remove, Form{Op: Delete, Reach: reach, Lists: []string{list}, names: names}, nil)
}
