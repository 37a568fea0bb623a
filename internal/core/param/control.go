package param

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Taper is how much of a slider's track its small values get.
type Taper string

// The tapers.
const (
	Even   Taper = "even"
	Curved Taper = "curved"
	Steep  Taper = "steep" // for a value that spans several powers of ten
)

// Taper returns that of the row's slider. An amount with a unit is curved, since its small values matter most.
func (f *Field) Taper() Taper {
	switch taper := Taper(f.tag.Get("taper")); {
	case taper != "":
		return taper
	case f.Unit == "" || f.Unit == "°" || f.Slider[0] < 0 || f.Type.Kind() == reflect.Int:
		return Even
	}
	return Curved
}

// Digits returns how many a panel shows after the point.
func (f *Field) Digits() int {
	if digits, err := strconv.Atoi(f.tag.Get("digits")); err == nil {
		return digits
	}
	switch {
	case f.Type.Kind() == reflect.Int || f.Unit == "°" || f.Unit == "cm/s²":
		return 0
	case f.Unit == "cm" || f.Unit != "" && f.Type == reflect.TypeFor[Vector]():
		return 1
	}
	return 2
}

// Labels returns what a panel calls the row's choices, or the two numbers of a pair.
func (f *Field) Labels() []string {
	if labels := f.tag.Get("labels"); labels != "" {
		return strings.Split(labels, "|")
	}
	return f.Choices
}

// IsColor reports whether the row's vector is red, green and blue.
func (f *Field) IsColor() bool { return f.tag.Get("color") == "yes" }

// ReadBy reports whether a solver reads the row.
func (f *Field) ReadBy(solver string) bool { return f.Solver == "" || f.Solver == solver }

// Entry is a table of any type, for code that goes by the schema.
type Entry struct {
	*Schema
	table reflect.Value
}

// EntryOf returns a view of a table.
func EntryOf[T any](table *T) Entry { return Entry{SchemaOf[T](), reflect.ValueOf(table).Elem()} }

// Get returns a copy of the value with that key, which the table must have.
func (e Entry) Get(key string) Value {
	f := e.Field(key)
	if f == nil {
		panic(e.Type.Name() + " has no key " + key)
	}
	return Value{f, reflect.ValueOf(f.in(e.table).Interface())}
}

// Put replaces values. It never writes through a pointer that the table shares.
func (e Entry) Put(values ...Value) { put(e.table, values) }

// HasEffect reports whether the table meets a row's when tag.
func (e Entry) HasEffect(f *Field) bool {
	key, words, listed := strings.Cut(f.tag.Get("when"), "=")
	if key == "" {
		return true
	}
	value := reflect.Indirect(e.Get(key).value)
	if listed {
		return slices.Contains(strings.Split(words, ","), formatValue(value))
	}
	return value.IsValid() && !value.IsZero()
}

// Content returns what a value holds, or zero if it is not set. C is the type of its row.
func Content[C any](v Value) (content C) {
	if value := reflect.Indirect(v.value); value.IsValid() {
		content = value.Interface().(C)
	}
	return content
}

// Holding returns a value of v's row with other content.
func Holding[C any](v Value, content C) Value {
	if v.value.Kind() == reflect.Pointer {
		return Value{v.Field, reflect.ValueOf(&content)}
	}
	return Value{v.Field, reflect.ValueOf(content)}
}

// Resetting returns the values that restore the defaults of these.
func (values Values) Resetting() Values {
	resets := make(Values, len(values))
	for i, v := range values {
		resets[i] = v.Reset()
	}
	return resets
}
