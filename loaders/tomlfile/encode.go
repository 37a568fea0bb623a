package tomlfile

import (
	"bytes"
	"encoding"
	"errors"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// lineWidth is the length in characters beyond which a list is written one item to a line.
const lineWidth = 100

// Encode writes a struct as TOML that Decode reads back exactly, given a version field.
// Keys keep the order of the fields, with tables after plain values; a map's keys are sorted.
// It fails on a number that is not finite.
//
// go-toml's encoder would write 3 as 3.0 and a step as text, never wrap a long list, and use escapes that Decode refuses.
func Encode[T any](value T) ([]byte, error) {
	var e encoder
	e.table(reflect.Indirect(reflect.ValueOf(value)), "", false)
	if e.err != nil {
		return nil, e.err
	}
	return e.out.Bytes(), nil
}

type encoder struct {
	out bytes.Buffer
	err error // the first one
}

type entry struct {
	key    string // quoted where it has to be
	value  reflect.Value
	inline bool
}

// needsHeader reports whether the entry is written as [key] or [[key]].
func (n entry) needsHeader() bool {
	t := n.value.Type()
	return !n.inline && (isTable(t) || isList(t) && n.value.Len() > 0 && isTable(t.Elem()))
}

func (e *encoder) fail(path string, err error) {
	if e.err == nil {
		e.err = fmt.Errorf("cannot write %s: %w", path, err)
	}
}

func (e *encoder) entries(table reflect.Value, path string) []entry {
	var entries []entry
	if table.Kind() == reflect.Map {
		for key, value := range table.Seq2() {
			if value = reflect.Indirect(value); value.IsValid() {
				entries = append(entries, entry{key: e.text(key, path), value: value})
			}
		}
		slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.key, b.key) })
		for i := range entries {
			entries[i].key = quoteKey(entries[i].key)
		}
		return entries
	}
	for _, f := range fieldsOf(table.Type()) {
		value := table.FieldByIndex(f.index)
		empty := value.IsZero() || (value.Kind() == reflect.Slice || value.Kind() == reflect.Map) && value.Len() == 0
		if f.single && value.Len() == 1 {
			value = value.Index(0)
		}
		if value = reflect.Indirect(value); value.IsValid() && (!empty || !f.omitEmpty) {
			entries = append(entries, entry{quoteKey(f.key), value, f.inline})
		}
	}
	return entries
}

func (e *encoder) table(table reflect.Value, path string, listed bool) {
	if !table.IsValid() {
		e.fail(path, errNil)
		return
	}
	entries := e.entries(table, path)
	plain := slices.DeleteFunc(slices.Clone(entries), entry.needsHeader)
	onlyParent := len(plain) == 0 && len(entries) > 0
	if listed {
		e.header("[[" + path + "]]")
	} else if path != "" && !onlyParent {
		e.header("[" + path + "]")
	}
	for _, n := range plain {
		e.keyValue(n, keyPath(path, n.key))
	}
	for _, n := range entries {
		switch {
		case !n.needsHeader():
		case isTable(n.value.Type()):
			e.table(n.value, keyPath(path, n.key), false)
		default:
			for i := range n.value.Len() {
				e.table(reflect.Indirect(n.value.Index(i)), keyPath(path, n.key), true)
			}
		}
	}
}

func (e *encoder) header(header string) {
	if e.out.Len() > 0 {
		e.out.WriteByte('\n')
	}
	e.out.WriteString(header + "\n")
}

func (e *encoder) keyValue(n entry, path string) {
	line := n.key + " = " + e.inline(n.value, path)
	if utf8.RuneCountInString(line) > lineWidth && isList(n.value.Type()) && n.value.Len() > 1 {
		line = n.key + " = [\n  " + strings.Join(e.items(n.value, path), ",\n  ") + ",\n]"
	}
	e.out.WriteString(line + "\n")
}

func (e *encoder) items(list reflect.Value, path string) []string {
	items := make([]string, list.Len())
	for i := range items {
		items[i] = e.inline(reflect.Indirect(list.Index(i)), path)
	}
	return items
}

var (
	errNil       = errors.New("it is nil")
	bareKey      = regexp.MustCompile(`^[A-Za-z0-9_-]+$`)
	plainInteger = regexp.MustCompile(`^(?:0|[1-9][0-9]{0,17})$`)
)

func (e *encoder) inline(value reflect.Value, path string) string {
	switch {
	case !value.IsValid():
		e.fail(path, errNil)
	case isText(value.Type()):
		written := e.text(value, path)
		if plainInteger.MatchString(written) {
			return written
		}
		return quote(written)
	case isList(value.Type()):
		return "[" + strings.Join(e.items(value, path), ", ") + "]"
	case isTable(value.Type()):
		var pairs []string
		for _, n := range e.entries(value, path) {
			pairs = append(pairs, " "+n.key+" = "+e.inline(n.value, keyPath(path, n.key)))
		}
		return "{" + strings.Join(pairs, ",") + " }"
	case value.Kind() == reflect.String:
		return quote(value.String())
	case value.Kind() == reflect.Bool:
		return strconv.FormatBool(value.Bool())
	case value.CanInt():
		return strconv.FormatInt(value.Int(), 10)
	case value.CanUint() && value.Uint() > math.MaxInt64:
		return quote(strconv.FormatUint(value.Uint(), 10))
	case value.CanUint():
		return strconv.FormatUint(value.Uint(), 10)
	case value.CanFloat():
		return e.float(value, path)
	default:
		e.fail(path, fmt.Errorf("TOML has no %s", value.Type()))
	}
	return ""
}

// text returns a string, or what a type's MarshalText gives.
func (e *encoder) text(value reflect.Value, path string) string {
	addressable := reflect.New(value.Type())
	addressable.Elem().Set(value)
	marshaler, ok := addressable.Interface().(encoding.TextMarshaler)
	if !ok {
		if value.Kind() != reflect.String {
			e.fail(path, fmt.Errorf("%s has no MarshalText method", value.Type()))
		}
		return value.String()
	}
	written, err := marshaler.MarshalText()
	if err != nil {
		e.fail(path, err)
	}
	return string(written)
}

func (e *encoder) float(value reflect.Value, path string) string {
	number, format := value.Float(), byte('f')
	switch size := math.Abs(number); {
	case math.IsNaN(size) || math.IsInf(size, 0):
		e.fail(path, fmt.Errorf("%v is not a finite number", number))
	case size == 0:
		return "0" // never -0
	case size < 1e-6 || size >= 1e15:
		format = 'e'
	}
	return strconv.FormatFloat(number, format, -1, value.Type().Bits())
}

func quoteKey(key string) string {
	if bareKey.MatchString(key) {
		return key
	}
	return quote(key)
}

// quote avoids \t and its kin, which Decode takes for a mistyped Windows path.
func quote(s string) string {
	quoted := []byte{'"'}
	for _, r := range s {
		switch {
		case r == '"' || r == '\\':
			quoted = append(quoted, '\\', byte(r))
		case unicode.IsControl(r):
			quoted = fmt.Appendf(quoted, `\u%04X`, r)
		default:
			quoted = utf8.AppendRune(quoted, r)
		}
	}
	return string(append(quoted, '"'))
}
