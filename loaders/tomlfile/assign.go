package tomlfile

import (
	"cmp"
	"encoding"
	"fmt"
	"maps"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kazami/kazami/rig"
)

// decoder copies the TOML library's untyped tree into Go values.
type decoder struct {
	lines Lines
}

func (d decoder) assign(target reflect.Value, value any, path string) error {
	if target.Kind() == reflect.Pointer {
		if target.IsNil() {
			target.Set(reflect.New(target.Type().Elem()))
		}
		return d.assign(target.Elem(), value, path)
	}
	switch {
	case isText(target.Type()):
		return d.assignText(target, value, path)
	case isList(target.Type()):
		return d.assignList(target, value, path)
	case isTable(target.Type()):
		return d.assignTable(target, value, path)
	case target.CanInt(), target.CanUint():
		return d.assignWhole(target, value, path)
	case target.CanFloat():
		return d.assignFloat(target, value, path)
	}
	if given := reflect.ValueOf(value); given.Kind() == target.Kind() {
		target.Set(given.Convert(target.Type()))
		return nil
	}
	return d.mismatch(target, value, path)
}

func (d decoder) assignText(target reflect.Value, value any, path string) error {
	switch value.(type) {
	case string, int64, float64:
	default:
		return d.mismatch(target, value, path)
	}
	written := fmt.Sprint(value)
	if number, isFloat := value.(float64); isFloat && !strings.ContainsAny(written, ".eNI") {
		written = strconv.FormatFloat(number, 'f', 1, 64) // 2.0 may be meant as seconds, where 2 is a step
	}
	if err := target.Addr().Interface().(encoding.TextUnmarshaler).UnmarshalText([]byte(written)); err != nil {
		return d.lines.Errorf(path, "%s: %w", lastKey(path), err)
	}
	return nil
}

func (d decoder) assignWhole(target reflect.Value, value any, path string) error {
	whole, isWhole := value.(int64)
	switch given := value.(type) {
	case float64:
		whole, isWhole = int64(given), given == math.Trunc(given) && math.Abs(given) <= 1<<53
	case string: // TOML's integers end at 2^63, so Encode quotes larger ones
		if huge, err := strconv.ParseUint(given, 10, 64); err == nil && huge > math.MaxInt64 && target.CanUint() && !target.OverflowUint(huge) {
			target.SetUint(huge)
			return nil
		}
	}
	switch {
	case !isWhole:
		return d.mismatch(target, value, path)
	case target.CanInt() && !target.OverflowInt(whole):
		target.SetInt(whole)
	case target.CanUint() && whole < 0:
		return d.lines.Errorf(path, "%s cannot be negative", lastKey(path))
	case target.CanUint() && !target.OverflowUint(uint64(whole)):
		target.SetUint(uint64(whole))
	default:
		return d.lines.Errorf(path, "%s: %d is out of range", lastKey(path), whole)
	}
	return nil
}

func (d decoder) assignFloat(target reflect.Value, value any, path string) error {
	number, isNumber := value.(float64)
	if whole, isWhole := value.(int64); isWhole {
		number, isNumber = float64(whole), true
	}
	if !isNumber {
		return d.mismatch(target, value, path)
	}
	target.SetFloat(number)
	if stored := target.Float(); math.IsNaN(stored) || math.IsInf(stored, 0) {
		return d.lines.Errorf(path, "%s must be a finite number, not %v", lastKey(path), number)
	}
	return nil
}

func (d decoder) assignList(target reflect.Value, value any, path string) error {
	items, listed := value.([]any)
	item := pointee(target.Type().Elem())
	_, table := value.(map[string]any)
	switch {
	case listed:
	case table && isTable(item):
		return d.lines.Errorf(path, "%s is a list of tables: write [[%s]], with double brackets", lastKey(path), positions.ReplaceAllString(path, ""))
	case target.Kind() == reflect.Slice && (isText(item) || item.Kind() == reflect.String):
		target.Set(reflect.MakeSlice(target.Type(), 1, 1))
		return d.assign(target.Index(0), value, path)
	default:
		return d.mismatch(target, value, path)
	}
	if target.Kind() == reflect.Slice {
		target.Set(reflect.MakeSlice(target.Type(), len(items), len(items)))
	} else if len(items) != target.Len() {
		return d.mismatch(target, value, path)
	}
	for i, item := range items {
		if err := d.assign(target.Index(i), item, itemPath(path, i)); err != nil {
			return err
		}
	}
	return nil
}

func (d decoder) assignTable(target reflect.Value, value any, path string) error {
	table, ok := value.(map[string]any)
	if !ok {
		return d.mismatch(target, value, path)
	}
	// In file order, so that the first mistake is the one reported.
	keys := slices.SortedFunc(maps.Keys(table), func(a, b string) int {
		return cmp.Or(d.lines.Line(keyPath(path, a))-d.lines.Line(keyPath(path, b)), strings.Compare(a, b))
	})
	if target.Kind() == reflect.Struct {
		return d.assignStruct(target, table, keys, path)
	}
	target.Set(reflect.MakeMapWithSize(target.Type(), len(keys)))
	for _, key := range keys {
		name, entry := reflect.New(target.Type().Key()).Elem(), reflect.New(target.Type().Elem()).Elem()
		if err := cmp.Or(d.assign(name, key, keyPath(path, key)), d.assign(entry, table[key], keyPath(path, key))); err != nil {
			return err
		}
		target.SetMapIndex(name, entry)
	}
	return nil
}

func (d decoder) assignStruct(target reflect.Value, table map[string]any, keys []string, path string) error {
	fields := fieldsOf(target.Type())
	for _, key := range keys {
		known := findField(fields, key)
		if known == nil {
			valid := make([]string, len(fields))
			for i, f := range fields {
				valid[i] = f.key
			}
			return d.lines.Errorf(keyPath(path, key), "%w", rig.UnknownName("key", key, valid))
		}
		into := target.FieldByIndex(known.index)
		if _, listed := table[key].([]any); known.single && !listed {
			into.Set(reflect.MakeSlice(into.Type(), 1, 1))
			into = into.Index(0)
		}
		if err := d.assign(into, table[key], keyPath(path, key)); err != nil {
			return err
		}
	}
	for _, f := range fields {
		if _, present := table[f.key]; f.required && !present {
			return d.lines.Errorf(path, "%s has no %q", lastKey(path), f.key)
		}
	}
	return nil
}

var positions = regexp.MustCompile(`\[\d+\]`)

// lastKey names a value in an error; its line says the rest.
func lastKey(path string) string {
	return cmp.Or(rig.Printable(path[strings.LastIndexByte(path, '.')+1:]), "the file")
}

func (d decoder) mismatch(target reflect.Value, value any, path string) error {
	wanted, _ := describeType(target.Type())
	return d.lines.Errorf(path, "%s must be %s, not %s", lastKey(path), wanted, describeValue(value))
}

func describeType(t reflect.Type) (one, many string) {
	t = pointee(t)
	switch zero := reflect.Zero(t); {
	case isText(t), t.Kind() == reflect.String:
		return "text in quotes", "texts"
	case isTable(t):
		return "a table", "tables"
	case isList(t):
		_, items := describeType(t.Elem())
		if t.Kind() == reflect.Array {
			items = fmt.Sprint(t.Len(), " ", items)
		}
		return "a list of " + items, "lists of " + items
	case zero.CanInt(), zero.CanUint():
		return "a whole number", "whole numbers"
	case zero.CanFloat():
		return "a number", "numbers"
	case t.Kind() == reflect.Bool:
		return "true or false", "true or false values"
	}
	return t.String(), t.String()
}

func describeValue(value any) string {
	switch given := value.(type) {
	case string:
		return fmt.Sprintf("the text %.40q", given)
	case int64, float64:
		return fmt.Sprint("the number ", given)
	case bool:
		return strconv.FormatBool(given)
	case []any:
		return fmt.Sprint("a list of ", len(given))
	case map[string]any:
		return "a table"
	}
	return "a date or a time of day"
}
