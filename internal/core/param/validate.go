package param

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// locatedError knows which value of a document is at fault, so that a scene file can give its line.
type locatedError struct {
	error
	path string // such as "model[0].ik[1].tip"
}

func (e locatedError) Unwrap() error { return e.error }

// PathOf returns the place of an error as package tomlfile takes it, or "".
func PathOf(err error) string {
	located, _ := errors.AsType[locatedError](err)
	return located.path
}

// Cause returns an error without what has been said of its place on the way up.
func Cause(err error) error {
	if located, found := errors.AsType[locatedError](err); found {
		return Cause(located.error)
	}
	return err
}

// AtKey places an error at a key, or below it if it already has a place.
func AtKey(err error, key string) error {
	if err == nil {
		return nil
	}
	return locatedError{err, strings.Trim(key+"."+PathOf(err), ".")}
}

// AtItem places an error in one item of a list.
func AtItem(err error, list string, index int) error {
	if err == nil {
		return nil
	}
	return AtKey(err, fmt.Sprintf("%s[%d]", list, index))
}

// Validate runs a solver's own check of a table. A complaint is placed at the field without which there is none.
func Validate[T any](table *T, check func(*T) error) error {
	err := check(table)
	if err == nil || PathOf(err) != "" {
		return err
	}
	for _, v := range slices.Backward(ValuesOf(*table)) {
		trial := *table
		if Put(&trial, Values{v.Reset()}); check(&trial) == nil {
			return AtKey(fmt.Errorf("%s: %w", v.Field.Key, err), v.Field.Key)
		}
	}
	return err
}

// Check holds a table and all within it against the schema: ranges, choices, and names that are missing or repeated.
func Check[T any](table *T) error { return checkTable(reflect.ValueOf(table).Elem()) }

func checkTable(table reflect.Value) error {
	for _, f := range schemaOf(table.Type()).Fields {
		var err error
		switch value := reflect.Indirect(f.in(table)); {
		case !value.IsValid():
		case !f.Nested:
			err = AtKey(f.check(value), f.Key)
		case value.Kind() == reflect.Struct:
			err = AtKey(checkTable(value), f.Key)
		default:
			err = f.checkList(value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (f *Field) checkList(list reflect.Value) error {
	seen := map[string]bool{}
	for i := range list.Len() {
		err := checkTable(list.Index(i))
		if err == nil && f.tag.Get("unique") == "yes" {
			name := nameOf(list.Index(i))
			if name == "" {
				err = fmt.Errorf("this %s has no name", f.Key)
			} else if seen[name] {
				err = fmt.Errorf("%s %q is given twice", f.Key, name)
			}
			seen[name] = true
		}
		if err != nil {
			return AtItem(err, f.Key, i)
		}
	}
	return nil
}

func (f *Field) check(value reflect.Value) (err error) {
	switch value = reflect.Indirect(value); value.Kind() {
	case reflect.Float64:
		if err = CheckNumber(value.Float()); err == nil {
			err = f.checkRange(value.Float())
		}
	case reflect.Int:
		if f.tag.Get("range") != "" {
			err = f.checkRange(float64(value.Int()))
		}
	case reflect.String:
		if len(f.Choices) > 0 && !slices.Contains(f.Choices, value.String()) {
			err = f.notAChoice(value.String())
		}
	case reflect.Slice, reflect.Array:
		for i := range value.Len() {
			if err := f.check(value.Index(i)); err != nil {
				return err
			}
		}
	}
	if err != nil {
		return fmt.Errorf("%s: %w", f.Key, err)
	}
	return nil
}

// checkRange compares in 32 bits, so that a bound survives a slider or Unreal's text.
func (f *Field) checkRange(number float64) error {
	switch {
	case float32(number) >= float32(f.Min) && float32(number) <= float32(f.Max):
		return nil
	case f.Max == LargestNumber && number < f.Min:
		return fmt.Errorf("%s is less than %s", FormatNumber(number), FormatNumber(f.Min))
	}
	return fmt.Errorf("%s is not from %s to %s", FormatNumber(number), FormatNumber(f.Min), FormatNumber(f.Max))
}

// Omit takes the value at an error's path out of a document whose lists of tables are the caller's own,
// with its entry if that needs it. It returns the entry's address, and the value if that is a file's name.
func Omit[T any](doc *T, path string) (entry Address, file string, ok bool) {
	table := reflect.ValueOf(doc).Elem()
	var dropEntry func()
	for step := range strings.SplitSeq(path, ".") {
		key, position, listed := strings.Cut(strings.TrimSuffix(step, "]"), "[")
		index, _ := strconv.Atoi(position) // AtItem wrote it
		f := schemaOf(table.Type()).Field(key)
		if f == nil {
			break
		}
		value := f.in(table)
		if value.Kind() == reflect.Pointer && !value.IsNil() { // it is shared with other documents
			unshare(value)
		}
		switch inner := reflect.Indirect(value); {
		case f.Nested && listed:
			entry, table = entry.In(key, entryName(inner, index)), inner.Index(index)
			dropEntry = func() { removeItem(inner, index) }
		case f.Nested:
			entry, table = entry.In(key, ""), inner
		default:
			if listed && f.File {
				file = inner.Index(index).String()
			} else if f.File {
				file = inner.String()
			}
			switch {
			case f.Needed && dropEntry != nil:
				dropEntry()
			case listed && inner.Len() > 1:
				removeItem(inner, index)
			case value.IsZero():
				return entry, "", false
			default:
				value.SetZero()
			}
			return entry, file, true
		}
	}
	if dropEntry != nil {
		dropEntry()
	}
	return entry, "", dropEntry != nil
}

func entryName(list reflect.Value, index int) string {
	if entry := list.Index(index); entry.Field(0).Kind() == reflect.String || entry.Type() == reflect.TypeFor[Link]() {
		return nameOf(entry)
	}
	return strconv.Itoa(index + 1)
}

// MapFiles renames every file that a table's rows name. It writes into the table's lists of tables.
func MapFiles[T any](table *T, rename func(string) string) {
	mapFiles(reflect.ValueOf(table).Elem(), rename)
}

func mapFiles(table reflect.Value, rename func(string) string) {
	for _, f := range schemaOf(table.Type()).Fields {
		switch value := f.in(table); {
		case value.IsZero() || !f.File && !f.Nested:
		case value.Kind() == reflect.String:
			value.SetString(rename(value.String()))
		case f.File:
			names := slices.Clone(value.Interface().([]string))
			for i := range names {
				names[i] = rename(names[i])
			}
			value.Set(reflect.ValueOf(names))
		case value.Kind() == reflect.Slice:
			for i := range value.Len() {
				mapFiles(value.Index(i), rename)
			}
		case value.Kind() == reflect.Pointer:
			unshare(value)
			mapFiles(value.Elem(), rename)
		default:
			mapFiles(value, rename)
		}
	}
}

// unshare points a pointer at a copy of its value.
func unshare(pointer reflect.Value) {
	fresh := reflect.New(pointer.Type().Elem())
	fresh.Elem().Set(pointer.Elem())
	pointer.Set(fresh)
}

// CloneLists gives a table its own copies of its lists of tables, at every depth.
func CloneLists[T any](table *T) { cloneLists(reflect.ValueOf(table).Elem()) }

func cloneLists(table reflect.Value) {
	for _, f := range schemaOf(table.Type()).Fields {
		if list := f.in(table); f.Nested && list.Kind() == reflect.Slice && list.Len() > 0 {
			list.Set(reflect.AppendSlice(reflect.Zero(list.Type()), list))
			for i := range list.Len() {
				cloneLists(list.Index(i))
			}
		}
	}
}
