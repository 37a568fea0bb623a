package param

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// LargestNumber bounds what a message or a scene file may hold, so that no sum of them overflows.
const LargestNumber = 1e6

// FormatNumber writes a number exactly and as briefly as possible.
func FormatNumber(value float64) string { return strconv.FormatFloat(value+0, 'f', -1, 64) }

// Narrow takes away the spaces round a word or a number, and the full width that Japanese input gives it.
func Narrow(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) { // folding allocates
		text = width.Fold.String(text)
	}
	return strings.TrimSpace(text)
}

// ParseNumber reads a number within ±LargestNumber.
func ParseNumber(text string) (float64, error) {
	value, err := strconv.ParseFloat(Narrow(text), 64)
	if err != nil { // scripts by C programmers have 1.0f, which MMDAgent takes
		value, err = strconv.ParseFloat(strings.TrimSuffix(Narrow(text), "f"), 64)
	}
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		return 0, fmt.Errorf("%q is not a number", text)
	}
	return value, CheckNumber(value)
}

// CheckNumber refuses what is not finite or is beyond ±LargestNumber.
func CheckNumber(value float64) error {
	switch {
	case math.IsNaN(value) || math.IsInf(value, 0):
		return fmt.Errorf("%v is not a finite number", value)
	case math.Abs(value) > LargestNumber:
		return fmt.Errorf("%v is out of range (beyond ±%s)", value, FormatNumber(LargestNumber))
	}
	return nil
}

// ParseInteger reads a whole number of 32 bits.
func ParseInteger(text string) (int, error) {
	value, err := strconv.ParseInt(Narrow(text), 10, 32)
	if err != nil {
		return 0, fmt.Errorf("%q is not a whole number of 32 bits", text)
	}
	return int(value), nil
}

// ParseNumbers reads as many numbers, separated by commas, as into holds.
func ParseNumbers(text string, into []float64) (err error) {
	parts := strings.Split(Narrow(text), ",")
	if len(parts) != len(into) {
		return fmt.Errorf("%q is not %d numbers separated by commas", text, len(into))
	}
	for i, part := range parts {
		if into[i], err = ParseNumber(part); err != nil {
			return err
		}
	}
	return nil
}

// ParseSwitch reads true, on or 1, or their opposites.
func ParseSwitch(text string) (bool, error) {
	switch strings.ToLower(Narrow(text)) {
	case "true", "on", "1":
		return true, nil
	case "false", "off", "0":
		return false, nil
	}
	return false, fmt.Errorf("%q is not true or false", text)
}

func (f *Field) parse(into reflect.Value, text string) error {
	if len(f.Choices) > 0 {
		at := slices.IndexFunc(f.Choices, func(word string) bool { return strings.EqualFold(word, Narrow(text)) })
		if at < 0 {
			return f.notAChoice(text)
		}
		text = f.Choices[at]
	}
	return parseValue(into, text)
}

func (f *Field) notAChoice(word string) error {
	return fmt.Errorf("%q is not one of %s", word, strings.Join(f.Choices, ", "))
}

func parseValue(into reflect.Value, text string) error {
	switch into.Kind() {
	case reflect.Pointer:
		into.Set(reflect.New(into.Type().Elem()))
		return parseValue(into.Elem(), text)
	case reflect.String:
		into.SetString(text)
		return nil
	case reflect.Bool:
		on, err := ParseSwitch(text)
		into.SetBool(on)
		return err
	case reflect.Int:
		number, err := ParseInteger(text)
		into.SetInt(int64(number))
		return err
	case reflect.Float64:
		number, err := ParseNumber(text)
		into.SetFloat(number)
		return err
	case reflect.Array:
		numbers := make([]float64, into.Len())
		err := ParseNumbers(text, numbers)
		reflect.Copy(into, reflect.ValueOf(numbers))
		return err
	}
	return parseList(into, text)
}

// emptyList is a list without items, as opposed to one that is not set.
const emptyList = "()"

// separatorOf returns what stands between the items of a list: names, or a curve's keys.
func separatorOf(list reflect.Type) string {
	if list.Kind() == reflect.Array || list.Elem().Kind() == reflect.String {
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
	case reflect.Invalid:
		return ""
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
	return strings.Join(items, separatorOf(value.Type()))
}
