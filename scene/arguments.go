package scene

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// largestNumber bounds what a message or a scene file may hold, so that no sum of them overflows.
const largestNumber = 1e6

var errMissingArgument = errors.New("is missing")

// arguments reads a message's arguments in order and keeps the first error.
type arguments struct {
	list   []string
	next   int
	rename func(string) string
	err    error
}

func (a *arguments) more() bool { return a.next < len(a.list) }

func (a *arguments) fail(format string, values ...any) {
	if a.err == nil {
		a.err = fmt.Errorf(format, values...)
	}
}

func (a *arguments) check(what string, err error) {
	if err != nil {
		a.fail("%s: %w", what, err)
	}
}

func (a *arguments) text(what string) string {
	if !a.more() {
		a.fail("%s %w", what, errMissingArgument)
		return ""
	}
	a.next++
	return a.list[a.next-1]
}

func (a *arguments) optionalText() string {
	if !a.more() {
		return ""
	}
	return a.text("")
}

func (a *arguments) rest() []string {
	rest := a.list[a.next:]
	a.next = len(a.list)
	return rest
}

// positional reports whether the next argument is a plain value rather than Name=value.
func (a *arguments) positional() bool { return a.more() && !strings.Contains(a.list[a.next], "=") }

func (a *arguments) file() string {
	name := a.text("the file")
	if a.rename != nil && name != "" {
		a.list[a.next-1] = a.rename(name)
	}
	return name
}

func (a *arguments) number(what string) float64 {
	value, err := parseNumber(a.text(what))
	a.check(what, err)
	return value
}

// anyNumber reads a finite number of any size, for values that never reach a solver.
func (a *arguments) anyNumber(what string) float64 {
	text := a.text(what)
	value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		a.fail("%s: %q is not a number", what, text)
	}
	return value
}

func (a *arguments) numberOr(what string, fallback float64) float64 {
	if !a.positional() {
		return fallback
	}
	return a.number(what)
}

func (a *arguments) notNegative(what string, value float64) float64 {
	if value < 0 {
		a.fail("%s: %v is negative", what, value)
	}
	return value
}

func (a *arguments) integer(what string) int {
	value, err := parseInteger(a.text(what))
	a.check(what, err)
	return value
}

func (a *arguments) vector(what string) Vector {
	var v Vector
	a.check(what, parseNumbers(a.text(what), v[:]))
	return v
}

func (a *arguments) vectorOr(what string, fallback Vector) Vector {
	if !a.positional() {
		return fallback
	}
	return a.vector(what)
}

// choice reads one of the keywords.
func (a *arguments) choice(what string, keywords ...string) string {
	word := a.text(what)
	if !slices.Contains(keywords, word) {
		a.fail("%s: %q is not %s", what, word, strings.Join(keywords, " or "))
	}
	return word
}

// flag reads the keyword yes or no, if there is another argument.
func (a *arguments) flag(what, yes, no string, fallback bool) bool {
	if !a.more() {
		return fallback
	}
	return a.choice(what, yes, no) == yes
}

func parseNumber(text string) (float64, error) {
	value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil { // scripts by C programmers have 1.0f, which MMDAgent takes
		value, err = strconv.ParseFloat(strings.TrimSuffix(strings.TrimSpace(text), "f"), 64)
	}
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		return 0, fmt.Errorf("%q is not a number", text)
	}
	return value, checkNumber(value)
}

func checkNumber(value float64) error {
	switch {
	case math.IsNaN(value) || math.IsInf(value, 0):
		return fmt.Errorf("%v is not a finite number", value)
	case math.Abs(value) > largestNumber:
		return fmt.Errorf("%v is out of range (beyond ±%s)", value, FormatNumber(largestNumber))
	}
	return nil
}

func parseInteger(text string) (int, error) {
	value, err := strconv.ParseInt(strings.TrimSpace(text), 10, 32)
	if err != nil {
		return 0, fmt.Errorf("%q is not a whole number of 32 bits", text)
	}
	return int(value), nil
}

func parseNumbers(text string, into []float64) (err error) {
	parts := strings.Split(text, ",")
	if len(parts) != len(into) {
		return fmt.Errorf("%q is not %d numbers separated by commas", text, len(into))
	}
	for i, part := range parts {
		if into[i], err = parseNumber(part); err != nil {
			return err
		}
	}
	return nil
}
