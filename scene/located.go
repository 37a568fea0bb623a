package scene

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// locatedError knows which value of a document is at fault, so that a scene file can give its line.
type locatedError struct {
	error
	path string // such as "model[0].ik[1].tip"
}

func (e locatedError) Unwrap() error { return e.error }

func pathOf(err error) string {
	var located locatedError
	errors.As(err, &located)
	return located.path
}

// at places an error at a key, or below it if it already has a place.
func at(err error, key string) error {
	if err == nil {
		return nil
	}
	return locatedError{err, strings.Trim(key+"."+pathOf(err), ".")}
}

// within places an error in one table of a list.
func within(err error, list string, index int) error {
	return at(err, fmt.Sprintf("%s[%d]", list, index))
}

// check finds what is wrong with a document whatever its files hold.
func (d *Document) check() error {
	errs := []error{
		checkValues(reflect.ValueOf(*d), ""), unique(d.Models, "model"), unique(d.Keys, "key"),
		unique(d.SharedWinds, "shared_wind"), unique(d.Colliders, "collider"),
	}
	for i, m := range d.Models {
		errs = append(errs, within(firstError(
			unique(m.Groups, "group"), unique(m.IK, "ik"), unique(m.Notifies, "notify"), unique(m.Morphs, "morph"),
			unique(m.Motions, "motion"),
		), "model", i))
	}
	for i, key := range d.Keys {
		errs = append(errs, within(at(checkKey(key.Key), "key"), "key", i))
	}
	if d.Camera != nil && d.Camera.FieldOfView != nil {
		errs = append(errs, at(Camera{FieldOfView: *d.Camera.FieldOfView}.check(), "camera.fov"))
	}
	return firstError(errs...)
}

func firstError(errs ...error) error {
	if at := slices.IndexFunc(errs, func(err error) bool { return err != nil }); at >= 0 {
		return errs[at]
	}
	return nil
}

func unique[T entry[T]](list []T, key string) error {
	ids := idsOf(list)
	for i, id := range ids {
		if id == "" {
			return within(fmt.Errorf("this %s has no name", key), key, i)
		}
		if slices.Index(ids, id) < i {
			return within(fmt.Errorf("%s %q is given twice", key, id), key, i)
		}
	}
	return nil
}

// checkValues refuses numbers that are out of range and words that are not among their choices.
func checkValues(value reflect.Value, name string) error {
	switch value.Kind() {
	case reflect.Float64:
		if err := checkNumber(value.Float()); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	case reflect.Pointer:
		return checkValues(value.Elem(), name)
	case reflect.Slice, reflect.Array:
		for i := range value.Len() {
			if err := checkValues(value.Index(i), name); err != nil && value.Index(i).Kind() == reflect.Struct {
				return within(err, name, i)
			} else if err != nil {
				return err
			}
		}
	case reflect.Struct:
		return checkFields(value)
	}
	return nil
}

func checkFields(table reflect.Value) error {
	for _, f := range reflect.VisibleFields(table.Type()) {
		if f.Anonymous {
			continue
		}
		field := fieldOf(table, f)
		if err := field.checkChoice(); err != nil {
			return at(fmt.Errorf("%s: %w", field.name, err), field.name)
		}
		if err := checkValues(field.value, field.name); strings.HasPrefix(pathOf(err), field.name+"[") {
			return err
		} else if err != nil {
			return at(err, field.name)
		}
	}
	return nil
}

// atMentioned places a solver's complaint at the first value of the table that it names.
func atMentioned[T Table](err error, table T) error {
	if err == nil || pathOf(err) != "" {
		return err
	}
	words := strings.FieldsFunc(err.Error(), func(r rune) bool { return strings.ContainsRune(" :.,\"", r) })
	for _, f := range fieldsOf(reflect.ValueOf(table)) {
		if !f.value.IsZero() && slices.Contains(words, f.name) {
			return at(err, f.name)
		}
	}
	return err
}
