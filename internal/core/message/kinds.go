package message

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/kazami/kazami/rig"
)

// Data is one of this package's structs, or nil for a type that Kazami does not perform.
type Data any

// Kind is one row of the table of messages.
type Kind struct {
	Type, Usage string
	Data        reflect.Type // what it reads into
	Edit        *Form        // nil unless it is an edit

	Marked bool // the timeline shows it
	Prose  bool // an argument is free text, in which a full-width bar is no separator

	read func(*arguments) Data
}

var kinds = map[string]*Kind{}

// define adds a row. The usage starts with the type.
func define[T any](usage string, read func(*arguments) T) *Kind {
	kind := &Kind{
		Type: usage[:strings.IndexAny(usage+"|", "|[")], Usage: usage, Data: reflect.TypeFor[T](),
		read: func(a *arguments) Data { return read(a) },
	}
	kinds[kind.Type] = kind
	return kind
}

// KindOf returns a message's row, which is zero for a type that Kazami does not perform.
func KindOf(m Message) Kind {
	if kind := kinds[m.Type]; kind != nil {
		return *kind
	}
	return Kind{}
}

// Kinds returns every row, sorted by type.
func Kinds() (rows []Kind) {
	for _, name := range slices.Sorted(maps.Keys(kinds)) {
		rows = append(rows, *kinds[name])
	}
	return rows
}

// Decode reads a message's arguments.
func Decode(m Message) (Data, error) { return decode(m, nil) }

// decode also rewrites the file names in m.Args, given rename.
func decode(m Message, rename func(string) string) (Data, error) {
	kind := kinds[m.Type]
	if kind == nil {
		return nil, nil
	}
	a := &arguments{list: m.Args, rename: rename}
	data := kind.read(a)
	if a.err == nil && a.more() {
		a.fail("unexpected argument %q; the form is %s", a.list[a.next], kind.Usage)
	}
	if errors.Is(a.err, ErrMissingArgument) {
		a.err = fmt.Errorf("%w; the form is %s", a.err, kind.Usage)
	}
	if a.err != nil {
		return nil, fmt.Errorf("%s: %w", m.Type, a.err)
	}
	return data, nil
}

// FailedEvent tells a program that a message which it has piped has failed.
const FailedEvent = "MESSAGE_EVENT_FAILED"

// knownTypes are those of every message and event, sorted.
var knownTypes = sync.OnceValue(func() []string {
	types := slices.Concat(slices.Collect(maps.Keys(kinds)), referencedTypes(), []string{"CUE_EVENT_START", FailedEvent})
	slices.Sort(types)
	return slices.Compact(types)
})

// Misspelt returns the known message type that kind is probably a slip for. It returns "" for a
// known type, and for one far from all of them, which may be a script's own.
func Misspelt(kind string) string {
	if slices.Contains(knownTypes(), kind) {
		return ""
	}
	nearest, edits := rig.Nearest(kind, knownTypes())
	if edits > min(2, len(nearest)/4) {
		return ""
	}
	return nearest
}

// Usages returns the form of every message that a scene performs, sorted.
func Usages() (usages []string) {
	for _, kind := range Kinds() {
		if kind.Data != reflect.TypeFor[Unperformed]() {
			usages = append(usages, kind.Usage)
		}
	}
	return usages
}
