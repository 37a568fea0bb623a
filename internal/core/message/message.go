// Package message turns the text of messages and cues into data.
//
// Each kind of message is one row, defined in the file of its family: its form, and a function that reads
// its arguments into a struct. Every edit reads into an [Edit]. Package scene performs the structs.
package message

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/param"
)

// Message is a command or an event, written TYPE|argument|argument.
type Message struct {
	Type string
	Args []string
}

// New returns a message whose arguments may hold any text.
func New(kind string, args ...string) Message { return Message{kind, args} }

const (
	// quoteMark starts an argument in Go's string syntax. Plain quotes and backslashes cannot serve,
	// because existing content uses both as ordinary text.
	quoteMark = `q"`
	wideBar   = "｜"
)

// Parse reads a message as people type it: spaces round a bar do not count, and a full-width bar is
// a bar unless it is part of an argument. Empty arguments are dropped.
func Parse(text string) (Message, error) {
	if kind, _, _ := strings.Cut(text, "|"); strings.Contains(kind, wideBar) {
		return split(text, true, "|"+wideBar)
	}
	m, err := split(text, true, "|")
	if err != nil || kinds[m.Type] == nil || !strings.Contains(text, wideBar) {
		return m, err
	}
	if mixed, _ := split(text, true, "|"+wideBar); mixed.Check() == nil && (!kinds[m.Type].Prose || m.Check() != nil) {
		return mixed, nil
	}
	return m, nil
}

// ParseExact reads a message as a script sends it, where every character counts.
func ParseExact(text string) (Message, error) { return split(text, false, "|") }

func split(text string, typed bool, bars string) (Message, error) {
	kind, rest := cutAny(text, bars)
	m := Message{Type: strings.TrimSpace(kind)}
	if narrow := param.Narrow(kind); typed && kinds[narrow] != nil {
		m.Type = narrow
	}
	if m.Type == "" {
		return Message{}, errors.New("the message has no type")
	}
	if strings.ContainsFunc(m.Type, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }) {
		return Message{}, fmt.Errorf("%q is not a message type; arguments are separated by |", m.Type)
	}
	for rest != "" {
		var arg string
		if arg, rest = cutArgument(rest, typed, bars); arg != "" {
			m.Args = append(m.Args, arg)
		}
	}
	return m, nil
}

func cutAny(text, bars string) (before, after string) {
	at := strings.IndexAny(text, bars)
	if at < 0 {
		return text, ""
	}
	_, size := utf8.DecodeRuneInString(text[at:])
	return text[:at], text[at+size:]
}

func cutArgument(text string, typed bool, bars string) (arg, rest string) {
	trim := func(text string) string {
		if typed {
			return strings.TrimSpace(text)
		}
		return text
	}
	if start := strings.Index(text, quoteMark); start >= 0 && trim(text[:start]) == "" {
		quoted, err := strconv.QuotedPrefix(text[start+1:])
		if gap, rest := cutAny(text[start+1+len(quoted):], bars); err == nil && trim(gap) == "" {
			arg, _ = strconv.Unquote(quoted)
			return arg, rest
		}
	}
	if arg, rest = cutAny(text, bars); trim(arg) == "" { // the space bar is a key
		return arg, rest
	}
	return trim(arg), rest
}

// String returns the written form on one line, which is read back exactly.
func (m Message) String() string {
	var text strings.Builder
	text.WriteString(m.Type)
	for _, arg := range m.Args {
		text.WriteByte('|')
		if needsQuotes(arg) {
			arg = "q" + strings.ReplaceAll(strconv.Quote(arg), " #", ` \x23`) // or a cue file would see a comment
		}
		text.WriteString(arg)
	}
	return text.String()
}

func needsQuotes(arg string) bool {
	return arg != strings.TrimSpace(arg) || strings.HasPrefix(arg, quoteMark) || !utf8.ValidString(arg) ||
		strings.Contains(arg, " #") || strings.ContainsAny(arg, "|"+wideBar) ||
		strings.ContainsFunc(arg, func(r rune) bool { return !unicode.IsGraphic(r) })
}

// MarshalText gives the written form.
func (m Message) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText reads the written form and checks it.
func (m *Message) UnmarshalText(text []byte) (err error) {
	if *m, err = Parse(string(text)); err != nil {
		return err
	}
	return m.Check()
}

// Check reports arguments that no scene could accept. A type that Kazami does not know is
// valid, since scripts may be waiting for it.
func (m Message) Check() error {
	_, err := Decode(m)
	return err
}

// IsEdit reports whether a message changes something that a document holds.
func (m Message) IsEdit() bool { return KindOf(m).Edit != nil }

// Resolve returns m with its relative file names taken from the folder dir.
func (m Message) Resolve(dir string) Message {
	return MapFiles(m, func(name string) string { return asset.Join(dir, name) })
}

// Relative returns m with its file names as a file in the folder dir would write them.
func (m Message) Relative(dir string) Message {
	return MapFiles(m, func(name string) string { return asset.Relative(dir, name) })
}

// MapFiles returns m with each of its file names renamed.
func MapFiles(m Message, rename func(string) string) Message {
	m.Args = slices.Clone(m.Args)
	_, _ = decode(m, rename) // a malformed message is reported when it is handled
	return m
}

// Equal reports whether two messages have the same type and arguments.
func Equal(a, b Message) bool { return a.Type == b.Type && slices.Equal(a.Args, b.Args) }

// Warning marks a failure that is never an error, such as a message for an alias that has ended.
type Warning struct{ Cause error }

func (w Warning) Error() string { return w.Cause.Error() }
func (w Warning) Unwrap() error { return w.Cause }

// Warningf is fmt.Errorf for a Warning.
func Warningf(format string, values ...any) error { return Warning{fmt.Errorf(format, values...)} }

// Files returns the files that m cannot do without.
func Files(m Message) (names []string) {
	data, _ := decode(Message{m.Type, slices.Clone(m.Args)}, func(name string) string {
		names = append(names, name)
		return name
	})
	if start, isStart := data.(SubScriptStart); isStart && start.Optional {
		return nil
	}
	return names
}
