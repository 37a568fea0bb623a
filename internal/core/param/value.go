package param

import (
	"fmt"
	"iter"
	"reflect"
	"slices"
	"strings"

	"github.com/kazami/kazami/rig"
)

// Value is what an edit gives one field. The zero of the field's type restores the default.
type Value struct {
	Field *Field
	value reflect.Value
}

// Values is a change to a table. It can be made to any table that has the same keys.
type Values []Value

// Resets reports whether v restores the default.
func (v Value) Resets() bool { return v.value.IsZero() }

// Reset returns the value that restores the field's default.
func (v Value) Reset() Value { return Value{v.Field, reflect.Zero(v.value.Type())} }

// Text returns the value as a message writes it.
func (v Value) Text() string { return formatValue(reflect.Indirect(v.value)) }

// Parse reads one value of a field. An empty text restores the default.
func (s *Schema) Parse(key, text string) (Value, error) {
	f := s.Field(key)
	v := Value{f, reflect.New(s.Type.FieldByIndex(f.index).Type).Elem()}
	if text == "" {
		return v, nil
	}
	return v, f.parse(v.value, text)
}

// SameKey matches a name in a message, which may differ from the file's in case and underscores.
func SameKey(written, key string) bool {
	if written == "bIsEnabled" {
		written = "Enabled"
	}
	return strings.EqualFold(strings.ReplaceAll(written, "_", ""), strings.ReplaceAll(key, "_", ""))
}

// CutAssignment splits Name=value.
func CutAssignment(assignment string) (name, text string, found bool) {
	if name, text, found = strings.Cut(assignment, "="); !found {
		name, text, found = strings.Cut(assignment, "＝")
	}
	return Narrow(name), text, found
}

// ParseAssignments reads Name=value arguments.
func (s *Schema) ParseAssignments(assignments []string) (values Values, err error) {
	for _, assignment := range assignments {
		name, text, found := CutAssignment(assignment)
		at := slices.IndexFunc(s.Fields, func(f *Field) bool { return f.InMessages && SameKey(name, f.Key) })
		switch {
		case !found:
			return nil, fmt.Errorf("%q is not of the form Name=value", assignment)
		case at < 0:
			return nil, rig.UnknownName("parameter", name, s.messageKeys())
		}
		value, err := s.Parse(s.Fields[at].Key, text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		values = values.With(value)
	}
	return values, nil
}

func (s *Schema) messageKeys() (keys []string) {
	for _, f := range s.Fields {
		if f.InMessages {
			keys = append(keys, f.Key)
		}
	}
	return keys
}

// ValuesOf returns what a table sets, of the fields that messages can name.
func ValuesOf[T any](table T) (values Values) {
	fields := reflect.ValueOf(table)
	for _, f := range SchemaOf[T]().Fields {
		if value := f.in(fields); f.InMessages && !value.IsZero() {
			values = append(values, Value{f, value})
		}
	}
	return values
}

// Pick returns these fields of a table, set or not.
func Pick[T any](table T, keys ...string) (values Values) {
	for _, key := range keys {
		f := SchemaOf[T]().Field(key)
		values = append(values, Value{f, f.in(reflect.ValueOf(table))})
	}
	return values
}

// TableOf returns a table that sets only the values.
func TableOf[T any](values Values) (table T) {
	Put(&table, values)
	return table
}

// Put gives a table those of the values that it has a key for.
func Put[T any](table *T, values Values) { put(reflect.ValueOf(table).Elem(), values) }

func put(table reflect.Value, values Values) {
	schema := schemaOf(table.Type())
	for _, v := range values {
		if f := schema.Field(v.Field.Key); f != nil {
			f.in(table).Set(v.value)
		}
	}
}

// Get returns the value for a key.
func (values Values) Get(key string) (Value, bool) {
	if at := slices.IndexFunc(values, func(v Value) bool { return v.Field.Key == key }); at >= 0 {
		return values[at], true
	}
	return Value{}, false
}

// Has reports whether any of the keys is among the values.
func (values Values) Has(keys ...string) bool {
	return slices.ContainsFunc(values, func(v Value) bool { return slices.Contains(keys, v.Field.Key) })
}

// With returns a copy in which v has been added, or has taken the place of its field's value.
func (values Values) With(v Value) Values {
	at := slices.IndexFunc(values, func(old Value) bool { return old.Field.Key == v.Field.Key })
	if at < 0 {
		return append(slices.Clip(values), v)
	}
	values = slices.Clone(values)
	values[at] = v
	return values
}

// Where returns the values that pass a test.
func (values Values) Where(keep func(Value) bool) (kept Values) {
	for _, v := range values {
		if keep(v) {
			kept = append(kept, v)
		}
	}
	return kept
}

// Assignments returns Name=value for each.
func (values Values) Assignments() (list []string) {
	for _, v := range values {
		list = append(list, v.Field.Key+"="+v.Text())
	}
	return list
}

// Check refuses a value that is outside its row's range.
func (values Values) Check() error {
	for _, v := range values {
		if err := v.Field.check(v.value); err != nil {
			return err
		}
	}
	return nil
}

// Differences yields the fields in which two tables differ.
func Differences[T any](a, b *T) iter.Seq[*Field] {
	return func(yield func(*Field) bool) {
		first, second := reflect.ValueOf(a).Elem(), reflect.ValueOf(b).Elem()
		for _, f := range SchemaOf[T]().Fields {
			if !equal(f.in(first), f.in(second)) && !yield(f) {
				return
			}
		}
	}
}

// Equal is reflect.DeepEqual that takes an empty list for none. It allocates nothing, and passes
// quickly over the parts that two documents share.
func Equal[T any](a, b *T) bool { return equal(reflect.ValueOf(a), reflect.ValueOf(b)) }

func equal(a, b reflect.Value) bool {
	switch a.Kind() {
	case reflect.Pointer:
		return a.Pointer() == b.Pointer() || !a.IsNil() && !b.IsNil() && equal(a.Elem(), b.Elem())
	case reflect.Slice, reflect.Array:
		if a.Len() != b.Len() || a.Kind() == reflect.Slice && a.Pointer() == b.Pointer() {
			return a.Len() == b.Len()
		}
		for i := range a.Len() {
			if !equal(a.Index(i), b.Index(i)) {
				return false
			}
		}
		return true
	case reflect.Struct:
		for i := range a.NumField() {
			if !equal(a.Field(i), b.Field(i)) {
				return false
			}
		}
		return true
	}
	return a.Equal(b)
}

// Or returns what an optional value holds, or else the fallback.
func Or[T any](optional *T, fallback T) T {
	if optional == nil {
		return fallback
	}
	return *optional
}

// Pointer returns the pointer that a table holds for an optional value.
func Pointer[T any](table *T, key string) reflect.Value {
	return SchemaOf[T]().Field(key).in(reflect.ValueOf(table).Elem())
}

// Assignments returns Name=value, as messages take it, for every value that a table sets.
func Assignments[T any](table T) []string { return ValuesOf(table).Assignments() }

// Reset returns the values that restore the defaults of the same fields.
func (values Values) Reset() (reset Values) {
	for _, v := range values {
		reset = append(reset, v.Reset())
	}
	return reset
}
