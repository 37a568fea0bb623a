// Package unreal reads and writes the text in which Unreal Engine copies a struct, such as (A=1,B=(X=0,Y=2),C="text"),
// and converts definitions to what a KawaiiPhysics node can hold.
package unreal

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
)

// Value is a word, a quoted string or a list in brackets. Its Name is what stands before its "=", if anything.
// The Text of a list is the word before its bracket.
type Value struct {
	Name, Text string
	IsList     bool
	Items      []Value
}

// Member returns the last item of that name, in any case.
func (v Value) Member(name string) (member Value, found bool) {
	for _, item := range v.Items {
		if strings.EqualFold(item.Name, name) {
			member, found = item, true
		}
	}
	return member, found
}

// Quote writes a string.
func Quote(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`).Replace(text) + `"`
}

// Parse reads one list, which only white space may surround.
func Parse(text string) (Value, error) {
	p := parser{text}
	if !p.take("(") {
		return Value{}, errors.New("a struct starts with an opening bracket")
	}
	v, err := p.list(0)
	if rest := strings.TrimSpace(p.rest); err == nil && rest != "" {
		err = fmt.Errorf("%.20q follows the closing bracket", rest)
	}
	return v, err
}

const deepest = 32

type parser struct{ rest string }

func (p *parser) take(mark string) (found bool) {
	p.rest, found = strings.CutPrefix(strings.TrimLeftFunc(p.rest, unicode.IsSpace), mark)
	return found
}

// list reads what follows an opening bracket.
func (p *parser) list(depth int) (Value, error) {
	v := Value{IsList: true}
	if depth > deepest {
		return v, errors.New("the brackets are nested too deeply")
	}
	for !p.take(")") {
		item, err := p.value(depth)
		if err == nil && p.take("=") {
			name := item.Text
			item, err = p.value(depth)
			item.Name = name
		}
		if err != nil {
			return v, err
		}
		v.Items = append(v.Items, item)
		switch {
		case p.take(","), strings.HasPrefix(p.rest, ")"):
		case p.rest == "":
			return v, errors.New("a closing bracket is missing")
		default:
			return v, fmt.Errorf("a comma is missing before %.20q", p.rest)
		}
	}
	return v, nil
}

func (p *parser) value(depth int) (Value, error) {
	if p.take("(") {
		return p.list(depth + 1)
	}
	if p.take(`"`) {
		return p.quoted()
	}
	end := strings.IndexAny(p.rest, "(),=")
	if end < 0 {
		end = len(p.rest)
	}
	word := strings.TrimSpace(p.rest[:end])
	p.rest = p.rest[end:]
	if word != "" && p.take("(") { // a macro, such as NSLOCTEXT("a","b","c"), or an instanced struct
		v, err := p.list(depth + 1)
		v.Text = word
		return v, err
	}
	return Value{Text: word}, nil
}

func (p *parser) quoted() (Value, error) {
	var text strings.Builder
	for i := 0; i < len(p.rest); i++ {
		c := p.rest[i]
		if c == '"' {
			p.rest = p.rest[i+1:]
			return Value{Text: text.String()}, nil
		}
		if c == '\\' && i+1 < len(p.rest) {
			i++
			switch c = p.rest[i]; c {
			case 'n':
				c = '\n'
			case 'r':
				c = '\r'
			}
		}
		text.WriteByte(c)
	}
	return Value{}, errors.New("a closing quotation mark is missing")
}
