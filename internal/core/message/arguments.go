package message

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/sim"
)

// ErrMissingArgument is in the error of a message that ends too early.
var ErrMissingArgument = errors.New("is missing")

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
		a.fail("%s %w", what, ErrMissingArgument)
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
func (a *arguments) positional() bool {
	return a.more() && !strings.ContainsAny(a.list[a.next], "=＝")
}

func (a *arguments) file() string {
	name := a.text("the file")
	if a.rename != nil && name != "" {
		a.list[a.next-1] = a.rename(name)
	}
	return name
}

func (a *arguments) number(what string) float64 {
	value, err := param.ParseNumber(a.text(what))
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
	value, err := param.ParseInteger(a.text(what))
	a.check(what, err)
	return value
}

func (a *arguments) vector(what string) param.Vector {
	var v param.Vector
	a.check(what, param.ParseNumbers(a.text(what), v[:]))
	return v
}

func (a *arguments) optionalVector(what string) param.Vector {
	if !a.positional() {
		return param.Vector{}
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

func (a *arguments) valid(err error) {
	if err != nil {
		a.fail("%w", err)
	}
}

// Every is the alias, the selector or the tag that stands for all.
const Every = "*"

// target reads an alias, a selector or a tag, any of which may be Every.
func (a *arguments) target(what string) string {
	target := a.text(what)
	if strings.HasPrefix(target, "＊") {
		if rest := strings.TrimPrefix(target, "＊"); rest == "" || strings.HasPrefix(param.Narrow(rest), ":") {
			return Every + strings.Replace(rest, "：", ":", 1)
		}
	}
	return target
}

func (a *arguments) model() string { return a.target("the model") }

func (a *arguments) groups() string { return a.target("the groups") }

// values reads the remaining arguments as Name=value.
func (a *arguments) values(table *param.Schema) param.Values {
	values, err := table.ParseAssignments(a.rest())
	a.valid(err)
	return values
}

// option takes Name=value out of the remaining arguments.
func (a *arguments) option(key string) (text string, found bool) {
	for i := len(a.list) - 1; i >= a.next; i-- {
		if name, value, named := param.CutAssignment(a.list[i]); named && param.SameKey(name, key) {
			if a.list = slices.Concat(a.list[:i], a.list[i+1:]); !found {
				text, found = value, true
			}
		}
	}
	return text, found
}

// wind takes Wind=number, which counts from 1, and returns its index or sim.EveryWind.
func (a *arguments) wind() int {
	text, found := a.option("Wind")
	if !found {
		return sim.EveryWind
	}
	number, err := param.ParseInteger(text)
	if a.check("Wind", err); number < 1 {
		a.fail("Wind: winds count from 1")
	}
	return number - 1
}
