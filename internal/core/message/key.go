package message

import (
	"cmp"
	"fmt"
	"unicode/utf8"

	"github.com/kazami/kazami/internal/core/param"
)

// Key binds a typed character to messages.
type Key struct {
	Key      string    `toml:"key,required"`
	Label    string    `toml:"label,omitempty" help:"What the key sheet calls it."`
	Messages []Message `toml:"messages,omitempty"`
}

// KeyPress fires a key's binding.
type KeyPress struct{ Key string }

// noLabel stands for an empty label, since messages drop empty arguments.
const noLabel = "-"

// Message returns the KEY_BIND message that makes this binding.
func (k Key) Message() Message {
	bind := New("KEY_BIND", k.Key, cmp.Or(k.Label, noLabel))
	for _, m := range k.Messages {
		bind.Args = append(bind.Args, m.String())
	}
	return bind
}

// CheckKey refuses a name that no key has.
func CheckKey(key string) error {
	if utf8.RuneCountInString(key) != 1 {
		return fmt.Errorf("the key %q is not one character", key)
	}
	return nil
}

func init() {
	press := define("KEY|character", func(a *arguments) KeyPress { return KeyPress{a.optionalText()} })
	press.Marked, press.Prose = true, true

	keys, named := []string{param.Keys}, []string{"the character"}
	defineEdit("KEY_BIND|character|label|message...", Form{Lists: keys, names: named}, readBinding).Prose = true
	defineEdit("KEY_UNBIND|character", Form{Op: Delete, Lists: keys, names: named}, nil)
}

func readBinding(a *arguments, e *Edit) {
	key := Key{Label: a.text("the label")}
	if a.check("the character", CheckKey(e.Names[0])); key.Label == noLabel {
		key.Label = ""
	}
	for a.more() {
		var m Message
		if a.check("a message", m.UnmarshalText([]byte(a.text("")))); a.rename != nil && a.err == nil {
			a.list[a.next-1] = MapFiles(m, a.rename).String()
		}
		key.Messages = append(key.Messages, m)
	}
	e.Values = param.Pick(key, "label", "messages")
}
