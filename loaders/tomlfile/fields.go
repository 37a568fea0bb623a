package tomlfile

import (
	"cmp"
	"encoding"
	"reflect"
	"slices"
	"strings"
)

// field is one key of a struct.
type field struct {
	key       string
	index     []int
	omitEmpty bool
	required  bool
	inline    bool
	single    bool
}

// fieldsOf lists a struct's keys in order. As in Go, an outer field hides an embedded one of the same key.
func fieldsOf(structure reflect.Type) []field {
	var fields []field
	for i := range structure.NumField() {
		declared := structure.Field(i)
		options := strings.Split(declared.Tag.Get("toml"), ",")
		key, options := options[0], options[1:]
		switch {
		case key == "-":
		case key == "" && declared.Anonymous && declared.Type.Kind() == reflect.Struct && !isText(declared.Type):
			for _, inner := range fieldsOf(declared.Type) {
				if findField(fields, inner.key) == nil {
					inner.index = append([]int{i}, inner.index...)
					fields = append(fields, inner)
				}
			}
		case declared.IsExported():
			key = cmp.Or(key, declared.Name)
			fields = append(slices.DeleteFunc(fields, func(f field) bool { return f.key == key }), field{
				key:       key,
				index:     []int{i},
				omitEmpty: slices.Contains(options, "omitempty") || slices.Contains(options, "omitzero"),
				required:  slices.Contains(options, "required"),
				inline:    slices.Contains(options, "inline"),
				single:    slices.Contains(options, "single"),
			})
		}
	}
	return fields
}

func findField(fields []field, key string) *field {
	if at := slices.IndexFunc(fields, func(f field) bool { return f.key == key }); at >= 0 {
		return &fields[at]
	}
	return nil
}

// isText reports whether a type is read from a string by its own method.
func isText(t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}

func isTable(t reflect.Type) bool {
	t = pointee(t)
	return !isText(t) && (t.Kind() == reflect.Struct || t.Kind() == reflect.Map)
}

func isList(t reflect.Type) bool {
	t = pointee(t)
	return !isText(t) && (t.Kind() == reflect.Slice || t.Kind() == reflect.Array)
}

func pointee(t reflect.Type) reflect.Type {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t
}
