// Package param is the schema of everything that a scene file holds, and the addresses of its values.
//
// A setting is one field of a table, and its tags are its row of the schema. Scene files, messages,
// the solvers' definitions, error lines, panels and docs/settings.md all read that row.
//
//	toml     the key, if it is not the field's name, and the options of package tomlfile
//	message  "-" keeps it out of Name=value arguments
//	def      the field of the solver's definition, if it has another name, and options: see [Apply]
//	choices  the words that a text may be
//	range    the least and the greatest number; either may be left out
//	unit, label, help
//	solver   the only solver that reads it
//	when     "Key" or "Key=A,B": it has an effect only while that row is not zero, or is one of those words
//	with     fields that give the same word here are only valid together, so edits keep them in one layer
//	keyed    "no" for a number that cannot follow a track, "direction" for a vector that swings round between keys
//	file     "yes" for a file's name, which is stored relative to the scene
//	needed   "yes" if its table means nothing without it
//	unique   "yes" for a list in which no name may repeat
//
// These only shape its control in a panel:
//
//	slider   the range that a slider offers
//	digits   after the point, if not those that suit the unit
//	taper    "even", "curved" or "steep": how much of a slider the small values get, if not as suits the unit
//	labels   of the choices, or of a pair's two numbers, separated by "|"
//	color    "yes" for a vector of red, green and blue
//
// The first field of a table in a list names that entry, except that winds and forces go by position.
package param

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Field is one row of the schema.
type Field struct {
	Key               string
	Type              reflect.Type // without the pointer of an optional value
	Label, Help, Unit string
	Min, Max          float64 // of each of its numbers
	Slider            [2]float64
	Choices           []string
	Solver            string   // empty if both read it
	Partners          []string // the keys that it is only valid together with

	Keyable, InMessages, File, Needed bool
	Nested                            bool // a table, or a list of tables

	index []int
	def   string // a path in the solver's definition, and options
	tag   reflect.StructTag
}

// Schema is the rows of one table, in the order of a file.
type Schema struct {
	Type   reflect.Type
	Fields []*Field
	byKey  map[string]*Field
}

var schemas sync.Map // by reflect.Type

// SchemaOf returns the schema of a table.
func SchemaOf[T any]() *Schema { return schemaOf(reflect.TypeFor[T]()) }

func schemaOf(table reflect.Type) *Schema {
	if known, found := schemas.Load(table); found {
		return known.(*Schema)
	}
	s := &Schema{Type: table, byKey: map[string]*Field{}}
	s.add(table, nil, "")
	for _, f := range s.Fields {
		for _, other := range s.Fields {
			if with := f.tag.Get("with"); with != "" && other != f && other.tag.Get("with") == with {
				f.Partners = append(f.Partners, other.Key)
			}
		}
	}
	known, _ := schemas.LoadOrStore(table, s)
	return known.(*Schema)
}

func (s *Schema) add(table reflect.Type, outer []int, defPrefix string) {
	for declared := range table.Fields() {
		index, def := slices.Concat(outer, declared.Index), declared.Tag.Get("def")
		key, options, _ := strings.Cut(declared.Tag.Get("toml"), ",")
		switch {
		case key == "-":
		case declared.Anonymous && def != "":
			s.add(declared.Type, index, def+".")
		case declared.Anonymous:
			s.add(declared.Type, index, defPrefix)
		default:
			f := newField(cmp.Or(key, declared.Name), declared)
			if def == "" || def[0] == ',' {
				def = declared.Name + def
			}
			if f.index = index; def != "-" && !f.Nested {
				f.def = defPrefix + def
			}
			f.Needed = f.Needed || strings.Contains(options, "required")
			s.Fields, s.byKey[f.Key] = append(s.Fields, f), f
		}
	}
}

func newField(key string, declared reflect.StructField) *Field {
	tag := declared.Tag
	f := &Field{
		Key: key, Type: pointee(declared.Type), Label: tag.Get("label"), Help: tag.Get("help"), Unit: tag.Get("unit"),
		Choices: strings.FieldsFunc(tag.Get("choices"), func(r rune) bool { return r == ',' }),
		Solver:  tag.Get("solver"), File: tag.Get("file") == "yes", Needed: tag.Get("needed") == "yes", tag: tag,
	}
	f.Nested = isTable(f.Type) || f.Type.Kind() == reflect.Slice && isTable(f.Type.Elem())
	f.InMessages = tag.Get("message") != "-" && !f.Nested
	limits := bounds(tag.Get("range"), [2]float64{-LargestNumber, LargestNumber})
	f.Min, f.Max, f.Slider = limits[0], limits[1], bounds(tag.Get("slider"), limits)
	numbers := f.Type.Kind() == reflect.Float64 || f.Type.Kind() == reflect.Array && f.Type.Elem().Kind() == reflect.Float64
	f.Keyable = numbers && f.InMessages && tag.Get("with") == "" && tag.Get("keyed") != "no"
	return f
}

func bounds(tag string, limits [2]float64) [2]float64 {
	for i, text := range strings.SplitN(tag, ",", 2) {
		if value, err := strconv.ParseFloat(text, 64); err == nil {
			limits[i] = value
		}
	}
	return limits
}

func pointee(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

// isTable is false for a struct that is written as text, such as a message.
func isTable(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && !t.Implements(reflect.TypeFor[fmt.Stringer]())
}

// Field returns the row with that key, or nil.
func (s *Schema) Field(key string) *Field { return s.byKey[key] }

// Table returns the schema of a nested field's tables.
func (f *Field) Table() *Schema {
	if f.Type.Kind() == reflect.Slice {
		return schemaOf(f.Type.Elem())
	}
	return schemaOf(f.Type)
}

func (f *Field) in(table reflect.Value) reflect.Value { return table.FieldByIndex(f.index) }
