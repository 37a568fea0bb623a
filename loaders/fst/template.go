package fst

import (
	"fmt"
	"regexp"
	"strings"
)

// template is text with variables in it.
type template []piece

type piece struct {
	source source
	text   string // the literal, or the name of a global or an environment variable
	slot   int    // of a local variable
}

type source uint8

const (
	literal source = iota
	local
	global
	environment
)

var (
	// A dollar that starts none of these stays as it is, as at the end of a regular expression.
	reference    = regexp.MustCompile(`\$\$|\$\{%ENV\{[^}]*\}\}|\$\{[^}]*\}|\$%?\w+`)
	variableName = regexp.MustCompile(`^\$(?:\{%?[^{}%$\s]+\}|%?\w+)$`)
	errTooLong   = fmt.Errorf("a value or message has grown beyond %d bytes", MaxText)
)

func (s *Script) template(text string) template {
	var pieces template
	done := 0
	if strings.Contains(text, "$") {
		for _, span := range reference.FindAllStringIndex(text, -1) {
			pieces = append(pieces, piece{text: text[done:span[0]]}, s.piece(text[span[0]:span[1]]))
			done = span[1]
		}
	}
	return append(pieces, piece{text: text[done:]})
}

func (s *Script) piece(reference string) piece {
	name := reference[1:]
	if name[0] == '{' {
		name = name[1 : len(name)-1]
	}
	switch {
	case reference == "$$":
		return piece{text: "$"}
	case strings.HasPrefix(name, "%ENV{"):
		return piece{source: environment, text: strings.TrimSuffix(name[len("%ENV{"):], "}")}
	case strings.HasPrefix(name, "%"):
		return piece{source: global, text: name[1:]}
	}
	return piece{source: local, slot: s.slot(name)}
}

// constant returns the text of a template that has no variables.
func (t template) constant() (string, bool) {
	var text strings.Builder
	for _, p := range t {
		if p.source != literal {
			return "", false
		}
		text.WriteString(p.text)
	}
	return text.String(), true
}

// scope is where variables are looked up. It remembers a failure, so that matching stays a plain yes or no.
type scope struct {
	Host
	values []string
	err    error
}

func (sc *scope) expand(t template) string {
	if len(t) == 1 {
		return t[0].text
	}
	var text strings.Builder
	for _, p := range t {
		if text.WriteString(sc.value(p)); text.Len() > MaxText {
			sc.err = errTooLong
			return ""
		}
	}
	return text.String()
}

func (sc *scope) value(p piece) string {
	switch {
	case p.source == literal:
		return p.text
	case p.source == local:
		return sc.values[p.slot]
	case p.source == global && sc.Global != nil:
		return sc.Global(p.text)
	case p.source == environment && sc.Getenv != nil:
		return sc.Getenv(p.text)
	}
	return ""
}

// assignment is ${name}=value.
type assignment struct {
	at     Position
	target piece
	value  template
}

// assignments reads a comma-separated list up to its first mistake, as MMDAgent does.
func (s *Script) assignments(at Position, list string) []assignment {
	var parsed []assignment
	items, _ := splitFields(list, isComma)
	for _, item := range items {
		name, value, found := strings.Cut(item, "=")
		if name = strings.TrimSpace(name); strings.ContainsAny(name, `"'`) { // the quotes may span the equals sign
			name, value, _ = strings.Cut(unquote(strings.TrimSpace(item)), "=")
		} else {
			value = unquote(strings.TrimFunc(value, isSpace))
		}
		if !found || !variableName.MatchString(name) {
			s.warn(at, "skipped %.40q, which is not ${name}=value; a value with a comma needs quotes, and a comment its own line", item)
			break
		}
		parsed = append(parsed, assignment{at, s.piece(name), s.template(value)})
	}
	return parsed
}

func (sc *scope) assign(assignments []assignment) error {
	for _, a := range assignments {
		switch value := sc.expand(a.value); {
		case sc.err != nil:
			return a.at.errorf("%w", sc.err)
		case a.target.source == local:
			sc.values[a.target.slot] = value
		case sc.SetGlobal != nil:
			sc.SetGlobal(a.target.text, value)
		}
	}
	return nil
}
