package scene

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/kazami/kazami/rig"
)

// A table of a scene file and a Name=value argument of a message use the same names, because
// both are read from the same struct tags. The tag `message:"-"` keeps a field out of messages,
// and `choices:"A,B"` lists the words that a text may be.

// Table is a part of a document whose values messages can set by name.
type Table interface {
	Wind | WindValues | WindShape | SharedWind | Preset | Group | Settings | Collider | Link | Force |
		Controller | Limit | Notify | StageDef | MotionDef
}

type field struct {
	name    string
	value   reflect.Value
	choices []string
	index   []int
}

// layouts holds each table's fields by its reflect.Type, because finding them costs more than an edit itself.
var layouts sync.Map

func fieldsOf(table reflect.Value) []field {
	layout, known := layouts.Load(table.Type())
	if !known {
		var found []field
		for _, f := range reflect.VisibleFields(table.Type()) {
			if !f.Anonymous && f.Tag.Get("message") != "-" {
				found = append(found, fieldOf(reflect.Zero(table.Type()), f))
			}
		}
		layout, _ = layouts.LoadOrStore(table.Type(), found)
	}
	fields := slices.Clone(layout.([]field))
	for i := range fields {
		fields[i].value = table.FieldByIndex(fields[i].index)
	}
	return fields
}

func fieldOf(table reflect.Value, f reflect.StructField) field {
	name, _, _ := strings.Cut(f.Tag.Get("toml"), ",")
	choices := strings.FieldsFunc(f.Tag.Get("choices"), func(r rune) bool { return r == ',' })
	return field{cmp.Or(name, f.Name), table.FieldByIndex(f.Index), choices, f.Index}
}

// sameName matches a name in a message, which may differ from the file's in case and underscores.
func sameName(written, name string) bool {
	if written == "bIsEnabled" {
		written = "Enabled"
	}
	return strings.EqualFold(strings.ReplaceAll(written, "_", ""), strings.ReplaceAll(name, "_", ""))
}

// Assignments returns Name=value, as messages take it, for every value that a table sets.
func Assignments[T Table](table T) []string {
	var list []string
	for _, f := range fieldsOf(reflect.ValueOf(table)) {
		if !f.value.IsZero() {
			list = append(list, f.name+"="+formatValue(reflect.Indirect(f.value)))
		}
	}
	return list
}

// change is a parsed list of assignments.
type change[T Table] struct {
	values T
	given  []int // into fieldsOf
}

// parseChange reads the remaining arguments as Name=value. An empty value restores the default.
func parseChange[T Table](a *arguments, assignments []string) change[T] {
	var c change[T]
	fields := fieldsOf(reflect.ValueOf(&c.values).Elem())
	names := make([]string, len(fields))
	for i, f := range fields {
		names[i] = f.name
	}
	for _, assignment := range assignments {
		name, text, found := strings.Cut(assignment, "=")
		name = strings.TrimSpace(name)
		at := slices.IndexFunc(names, func(known string) bool { return sameName(name, known) })
		switch {
		case !found:
			a.fail("%q is not of the form Name=value", assignment)
		case at < 0:
			a.fail("%w", rig.UnknownName("parameter", name, names))
		default:
			c.given = append(c.given, at)
			if text != "" {
				a.check(name, parseValue(fields[at].value, text))
				a.check(name, fields[at].checkChoice())
			}
		}
	}
	return c
}

// changeOf returns the change that sets whatever the table sets.
func changeOf[T Table](table T) change[T] {
	c := change[T]{values: table}
	for i, f := range fieldsOf(reflect.ValueOf(table)) {
		if !f.value.IsZero() {
			c.given = append(c.given, i)
		}
	}
	return c
}

func (c change[T]) apply(table *T) { applyByName(c, table) }

// applyByName makes a change to a table of another type, as far as that has the same names.
func applyByName[T, U Table](c change[T], table *U) {
	from, to := fieldsOf(reflect.ValueOf(c.values)), fieldsOf(reflect.ValueOf(table).Elem())
	for _, i := range c.given {
		if at := slices.IndexFunc(to, func(f field) bool { return f.name == from[i].name }); at >= 0 {
			to[at].value.Set(from[i].value)
		}
	}
}

// where returns the part of c whose names pass a test.
func (c change[T]) where(keep func(name string) bool) change[T] {
	fields := fieldsOf(reflect.ValueOf(c.values))
	c.given = slices.DeleteFunc(slices.Clone(c.given), func(i int) bool { return !keep(fields[i].name) })
	return c
}

func (f field) checkChoice() error {
	if len(f.choices) == 0 || f.value.IsZero() {
		return nil
	}
	if word := reflect.Indirect(f.value).String(); !slices.Contains(f.choices, word) {
		return fmt.Errorf("%q is not one of %s", word, strings.Join(f.choices, ", "))
	}
	return nil
}

func parseValue(into reflect.Value, text string) error {
	switch into.Kind() {
	case reflect.Pointer:
		into.Set(reflect.New(into.Type().Elem()))
		return parseValue(into.Elem(), text)
	case reflect.String:
		into.SetString(text)
	case reflect.Bool:
		on, known := map[string]bool{"true": true, "on": true, "1": true, "false": false, "off": false, "0": false}[strings.ToLower(strings.TrimSpace(text))]
		if into.SetBool(on); !known {
			return fmt.Errorf("%q is not true or false", text)
		}
	case reflect.Int:
		number, err := parseInteger(text)
		into.SetInt(int64(number))
		return err
	case reflect.Float64:
		number, err := parseNumber(text)
		into.SetFloat(number)
		return err
	case reflect.Array:
		numbers := make([]float64, into.Len())
		err := parseNumbers(text, numbers)
		reflect.Copy(into, reflect.ValueOf(numbers))
		return err
	default:
		return parseList(into, text)
	}
	return nil
}

// emptyList is a list without items, as opposed to one that is not set.
const emptyList = "()"

// separatorOf returns what stands between the items of a list: names, or a curve's keys.
func separatorOf(list reflect.Type) string {
	if list.Elem().Kind() == reflect.String {
		return ","
	}
	return ";"
}

// A comma within a name is written %2C.
var (
	escapeItem   = strings.NewReplacer("%", "%25", ",", "%2C", "(", "%28")
	unescapeItem = strings.NewReplacer("%25", "%", "%2C", ",", "%28", "(")
)

func parseList(into reflect.Value, text string) error {
	var items []string
	if text != emptyList {
		items = strings.Split(text, separatorOf(into.Type()))
	}
	into.Set(reflect.MakeSlice(into.Type(), len(items), len(items)))
	for i, item := range items {
		if err := parseValue(into.Index(i), unescapeItem.Replace(item)); err != nil {
			return err
		}
	}
	return nil
}

func formatValue(value reflect.Value) string {
	switch value.Kind() {
	case reflect.String:
		return value.String()
	case reflect.Bool:
		return strconv.FormatBool(value.Bool())
	case reflect.Int:
		return strconv.FormatInt(value.Int(), 10)
	case reflect.Float64:
		return FormatNumber(value.Float())
	}
	if value.Len() == 0 {
		return emptyList
	}
	items := make([]string, value.Len())
	for i := range items {
		if items[i] = formatValue(value.Index(i)); value.Index(i).Kind() == reflect.String {
			items[i] = escapeItem.Replace(items[i])
		}
	}
	if value.Kind() == reflect.Array {
		return strings.Join(items, ",")
	}
	return strings.Join(items, separatorOf(value.Type()))
}
