// Package tomlfile reads and writes Kazami's versioned TOML files: scenes, presets and suites.
//
// A field's key is given by its tag, as in `toml:"name,omitempty"`; without one it is the field's
// name, and "-" hides the field. Embedded structs are flattened. The options are:
//
//	omitempty  Encode leaves out a zero value or an empty list (a nil pointer is always left out)
//	required   Decode refuses a table without this key
//	inline     Encode writes the table, or the list's tables, as { key = value }
//	single     a list of one is written, and may be read, without its brackets
package tomlfile

import (
	"fmt"
	"reflect"

	"github.com/pelletier/go-toml/v2"

	"github.com/kazami/kazami/loaders/text"
)

const versionKey = "version"

// Decode reads a file into the struct that into points to; name is only used in errors, which
// read "name:line: cause". The file must have a version from 1 to newestVersion, which T may
// declare as a field, and no key that T lacks. Fields whose keys are absent keep their values.
//
// A number may be written with or without a decimal point, and must be finite. A type with an
// UnmarshalText method takes a string or a number. One string stands for a list of one.
func Decode[T any](name string, data []byte, newestVersion int, into *T) (Lines, error) {
	return DecodeMigrating(name, data, newestVersion, func(int, Table) {}, into)
}

// DecodeMigrating is Decode that first lets migrate rewrite what a file of that version holds.
func DecodeMigrating[T any](name string, data []byte, newestVersion int, migrate func(version int, root Table), into *T) (Lines, error) {
	source, err := text.Read(name, data)
	if err != nil {
		return Lines{}, err
	}
	var root map[string]any
	if err := toml.Unmarshal([]byte(source), &root); err != nil {
		return Lines{}, explainSyntax(name, source, err)
	}
	found := scan(source)
	d := decoder{lines: Lines{name: name, byPath: found.byPath}}
	version, err := d.checkVersion(root, newestVersion)
	if err != nil {
		return d.lines, err
	}
	if found.mangledPathLine > 0 {
		return d.lines, fmt.Errorf("%s:%d: %s", name, found.mangledPathLine, backslashAdvice)
	}
	migrate(version, root)
	target := reflect.ValueOf(into).Elem()
	if target.Kind() == reflect.Struct && findField(fieldsOf(target.Type()), versionKey) == nil {
		delete(root, versionKey)
	}
	return d.lines, d.assign(target, root, "")
}

func (d decoder) checkVersion(root map[string]any, newest int) (int, error) {
	value, present := root[versionKey]
	if !present {
		return 0, fmt.Errorf("%s:1: no version: the file must begin with the line `version = %d`", d.lines.name, newest)
	}
	var version int64
	if err := d.assign(reflect.ValueOf(&version).Elem(), value, versionKey); err != nil {
		return 0, err
	}
	switch {
	case version > int64(newest):
		return 0, d.lines.Errorf(versionKey, "version %d is newer than this Kazami, which reads up to version %d: update Kazami", version, newest)
	case version < 1:
		return 0, d.lines.Errorf(versionKey, "there is no version %d: write `version = %d`", version, newest)
	}
	return int(version), nil
}
