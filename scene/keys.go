package scene

import (
	"fmt"
	"unicode/utf8"

	"github.com/kazami/kazami/rig"
)

func parseKey(a *arguments) action {
	key := a.optionalText()
	return func(s *Scene) error {
		if bound := lookup(s.doc.Keys, key); bound != nil {
			for _, message := range bound.Messages {
				s.breed(queued{message, fromKey, fmt.Sprintf("key %q", key)})
			}
		}
		return nil
	}
}

func checkKey(key string) error {
	if utf8.RuneCountInString(key) != 1 {
		return fmt.Errorf("the key %q is not one character", key)
	}
	return nil
}

// Message returns the KEY_BIND message that makes this binding.
func (k Key) Message() Message {
	bind := NewMessage("KEY_BIND", k.Key, k.Label)
	if k.Label == "" {
		bind.Args[1] = noLabel
	}
	for _, message := range k.Messages {
		bind.Args = append(bind.Args, message.String())
	}
	return bind
}

// noLabel stands for an empty label, since messages drop empty arguments.
const noLabel = "-"

func parseKeyBind(a *arguments) action {
	key := Key{Key: a.text("the character"), Label: a.text("the label")}
	a.check("the character", checkKey(key.Key))
	if key.Label == noLabel {
		key.Label = ""
	}
	for a.more() {
		var message Message
		a.check("a message", message.UnmarshalText([]byte(a.text(""))))
		if a.rename != nil && a.err == nil {
			a.list[a.next-1] = message.mapFiles(a.rename).String()
		}
		key.Messages = append(key.Messages, message)
	}
	return editing(func(_ *Scene, d *Document) error {
		*ensure(&d.Keys, key.Key) = key
		return nil
	})
}

func parseKeyUnbind(a *arguments) action {
	key := a.text("the character")
	return editing(func(_ *Scene, d *Document) error { return remove(&d.Keys, "key", key) })
}

// remove is discard with a warning for a name that is not there.
func remove[T entry[T]](list *[]T, kind, id string) error {
	if !discard(list, id) {
		return warning{rig.UnknownName(kind, id, idsOf(*list))}
	}
	return nil
}

// KeyHelp says what one key does.
type KeyHelp struct {
	Key      string
	Label    string
	Script   string // "file:line" for a key that a script waits for; empty for the document's
	Messages []string
}

// Keys lists the document's keys, then those of the running scripts.
func (s *Scene) Keys() []KeyHelp {
	var sheet []KeyHelp
	for _, key := range s.doc.Keys {
		help := KeyHelp{Key: key.Key, Label: key.Label}
		for _, message := range key.Messages {
			help.Messages = append(help.Messages, message.String())
		}
		sheet = append(sheet, help)
	}
	for _, script := range s.scripts {
		for _, key := range script.machine.Script().Keys() {
			sheet = append(sheet, KeyHelp{Key: key.Name, Script: key.String(), Messages: key.Outputs})
		}
	}
	return sheet
}
