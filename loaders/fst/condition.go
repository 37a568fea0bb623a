package fst

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
)

// message is what arcs are tried against.
type message struct {
	text string // whole, for regular expressions
	kind string
	args []string
	real bool // false for the <eps> that is tried between messages
}

var noMessage = message{text: Epsilon}

// condition is an arc's input.
type condition interface {
	matches(sc *scope, m message) bool
	// withoutMessage says, before the script runs, whether the arc is taken on <eps>.
	withoutMessage() certainty
}

type certainty uint8

const (
	never certainty = iota
	perhaps
	always
)

func (s *Script) condition(at Position, input string) (condition, error) {
	switch {
	case input == Epsilon:
		return immediate{}, nil
	case len(input) > 1 && input[0] == '@' && input[len(input)-1] == '@':
		return s.expression(at, input[1:len(input)-1]), nil
	case len(input) > 1 && input[0] == '$':
		return s.comparison(at, input)
	}
	kind, args := splitMessage(input)
	if kind == "" {
		return nil, at.errorf("the input %.40q has no message type", input)
	}
	if kind[0] == '@' {
		s.warn(at, "the regular expression %.40q has no closing @; one with spaces needs quotes", input)
	}
	p := &pattern{kind: s.template(kind), args: make([][]template, len(args))}
	for i, arg := range args {
		for item := range strings.SplitSeq(arg, ",") {
			p.args[i] = append(p.args[i], s.template(item))
		}
	}
	return p, nil
}

// immediate is <eps>.
type immediate struct{}

func (immediate) matches(_ *scope, m message) bool { return !m.real }
func (immediate) withoutMessage() certainty        { return always }

// pattern is a plain input. Each item of each argument must be among the message's, in any order.
type pattern struct {
	kind template
	args [][]template
}

func (*pattern) withoutMessage() certainty { return never }

func (p *pattern) matches(sc *scope, m message) bool {
	if !m.real || len(m.args) != len(p.args) || sc.expand(p.kind) != m.kind {
		return false
	}
	for i, wanted := range p.args {
		items := strings.Split(m.args[i], ",")
		for _, item := range wanted {
			if !slices.Contains(items, sc.expand(item)) {
				return false
			}
		}
	}
	return true
}

// written returns the shortest message that matches.
func (p *pattern) written(expand func(template) string) string {
	fields := []string{expand(p.kind)}
	for _, arg := range p.args {
		items := make([]string, len(arg))
		for i, item := range arg {
			items[i] = expand(item)
		}
		fields = append(fields, strings.Join(items, ","))
	}
	return strings.Join(fields, "|")
}

// comparison is ${a}==text or ${a}!=text. It holds or not whatever the message.
type comparison struct {
	left, right template
	equal       bool
}

var operator = regexp.MustCompile(`[=!]=`)

func (s *Script) comparison(at Position, input string) (condition, error) {
	span := operator.FindStringIndex(input)
	if span == nil {
		return nil, at.errorf("the input %.40q starts with $, so it must compare with == or !=", input)
	}
	return &comparison{s.template(input[:span[0]]), s.template(input[span[1]:]), input[span[0]] == '='}, nil
}

func (*comparison) withoutMessage() certainty { return perhaps }

func (c *comparison) matches(sc *scope, _ message) bool {
	return (sc.expand(c.left) == sc.expand(c.right)) == c.equal
}

// expression is @regex@. Its variables can change it, so the last compiled form is kept.
type expression struct {
	source template
	slots  map[string]int // the script's, to find ${1}, ${2}...
	latest atomic.Pointer[compiled]
}

type compiled struct {
	source string
	whole  *regexp.Regexp
	err    error
}

func (s *Script) expression(at Position, source string) condition {
	e := &expression{source: s.template(source), slots: s.slots}
	if fixed, ok := e.source.constant(); ok {
		if err := e.compile(fixed).err; err != nil {
			s.warn(at, "%w; it is compared as plain text", err)
		}
	}
	return e
}

func (e *expression) compile(source string) *compiled {
	if latest := e.latest.Load(); latest != nil && latest.source == source {
		return latest
	}
	c := &compiled{source: source}
	// Alone first: inside the anchors, "a)(b" would pass.
	if _, c.err = regexp.Compile(source); c.err == nil {
		c.whole, c.err = regexp.Compile(`^(?:` + source + `)$`)
	}
	e.latest.Store(c)
	return c
}

func (c *compiled) find(text string) (groups []string, found bool) {
	if c.err != nil {
		return nil, text == c.source
	}
	if groups = c.whole.FindStringSubmatch(text); groups == nil {
		return nil, false
	}
	return groups[1:], true
}

func (e *expression) withoutMessage() certainty {
	fixed, ok := e.source.constant()
	if !ok {
		return perhaps
	}
	if _, found := e.compile(fixed).find(Epsilon); found {
		return always
	}
	return never
}

func (e *expression) matches(sc *scope, m message) bool {
	groups, found := e.compile(sc.expand(e.source)).find(m.text)
	for i, group := range groups {
		if slot, used := e.slots[strconv.Itoa(i+1)]; used {
			sc.values[slot] = group
		}
	}
	return found
}
