package scene

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Message is a command or an event, written TYPE|argument|argument.
type Message struct {
	Type string
	Args []string
}

// NewMessage returns a message whose arguments may hold any text.
func NewMessage(kind string, args ...string) Message { return Message{kind, args} }

// quoteMark starts an argument in Go's string syntax. Plain quotes and backslashes cannot serve,
// because existing content uses both as ordinary text.
const quoteMark = `q"`

// ParseMessage reads the written form. Empty arguments are dropped.
func ParseMessage(text string) (Message, error) {
	kind, rest, _ := strings.Cut(text, "|")
	m := Message{Type: strings.TrimSpace(kind)}
	if m.Type == "" {
		return Message{}, errors.New("the message has no type")
	}
	if strings.ContainsFunc(m.Type, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }) {
		return Message{}, fmt.Errorf("%q is not a message type; arguments are separated by |", m.Type)
	}
	for rest != "" {
		var arg string
		if arg, rest = cutArgument(rest); arg != "" {
			m.Args = append(m.Args, arg)
		}
	}
	return m, nil
}

func cutArgument(text string) (arg, rest string) {
	if strings.HasPrefix(text, quoteMark) {
		quoted, err := strconv.QuotedPrefix(text[1:])
		if after := text[1+len(quoted):]; err == nil && (after == "" || after[0] == '|') {
			arg, _ = strconv.Unquote(quoted)
			return arg, strings.TrimPrefix(after, "|")
		}
	}
	arg, rest, _ = strings.Cut(text, "|")
	return arg, rest
}

// String returns the written form on one line, which ParseMessage reads back.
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
		strings.Contains(arg, " #") ||
		strings.ContainsFunc(arg, func(r rune) bool { return r == '|' || !unicode.IsGraphic(r) })
}

// MarshalText gives the written form.
func (m Message) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText reads the written form and checks it.
func (m *Message) UnmarshalText(text []byte) (err error) {
	if *m, err = ParseMessage(string(text)); err != nil {
		return err
	}
	return m.Check()
}

// Check reports arguments that no scene could accept. A type that Kazami does not know is
// valid, since scripts may be waiting for it.
func (m Message) Check() error {
	_, err := m.compile(nil)
	return err
}

// Resolve returns m with its relative file names taken from the folder dir.
func (m Message) Resolve(dir string) Message {
	return m.mapFiles(func(name string) string { return joinPath(dir, name) })
}

// Relative returns m with its file names as a file in the folder dir would write them.
func (m Message) Relative(dir string) Message {
	return m.mapFiles(func(name string) string { return RelativePath(dir, name) })
}

func (m Message) mapFiles(rename func(string) string) Message {
	m.Args = slices.Clone(m.Args)
	_, _ = m.compile(rename) // a malformed message is reported when it is handled
	return m
}

// compile parses the arguments into what the message does; that is nil for an unknown type.
// With rename, it also rewrites the file names in m.Args.
func (m Message) compile(rename func(string) string) (action, error) {
	cmd, known := commands[m.Type]
	if !known {
		return nil, nil
	}
	a := &arguments{list: m.Args, rename: rename}
	act := cmd.parse(a)
	if a.err == nil && a.more() {
		a.fail("unexpected argument %q; the form is %s", a.list[a.next], cmd.usage)
	}
	if errors.Is(a.err, errMissingArgument) {
		a.err = fmt.Errorf("%w; the form is %s", a.err, cmd.usage)
	}
	if a.err != nil {
		return nil, fmt.Errorf("%s: %w", m.Type, a.err)
	}
	return act, nil
}

// FormatNumber writes a number for a message, exactly and as briefly as possible.
func FormatNumber(value float64) string { return strconv.FormatFloat(value+0, 'f', -1, 64) }
