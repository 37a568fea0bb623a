package message

import (
	"cmp"
	"errors"
	"strings"

	"github.com/kazami/kazami/internal/core/param"
)

// Key binds a key to messages.
type Key struct {
	Key      string    `toml:"key,required" help:"A character, or a name such as PageDown or Ctrl+F5."`
	Label    string    `toml:"label,omitempty" help:"What the key sheet calls it."`
	Messages []Message `toml:"messages,omitempty"`
	Mode     string    `toml:"mode,omitempty" help:"With toggle, every second press sends off instead. With hold, letting go sends off."`
	Off      []Message `toml:"off,omitempty"`
}

// The modes of a key. With none, every press sends its messages.
const (
	Toggle = "toggle"
	Hold   = "hold"
)

// KeyPress fires a key's binding.
type KeyPress struct{ Key string }

// KeyRelease lets go of a key that acts while it is held.
type KeyRelease struct{ Key string }

const (
	// noLabel stands for an empty label, since messages drop empty arguments.
	noLabel = "-"
	// modeMark parts a key's messages from those of Off.
	modeMark = "mode="
)

// Message returns the KEY_BIND message that makes this binding.
func (k Key) Message() Message {
	bind := New("KEY_BIND", k.Key, cmp.Or(k.Label, noLabel))
	for _, m := range k.Messages {
		bind.Args = append(bind.Args, m.String())
	}
	if k.Mode != "" {
		bind.Args = append(bind.Args, modeMark+k.Mode)
		for _, m := range k.Off {
			bind.Args = append(bind.Args, m.String())
		}
	}
	return bind
}

// CheckKey refuses a binding that no key could fire as it is written.
func CheckKey(k Key) error {
	_, err := KeyName(k.Key)
	switch {
	case err != nil:
		return param.AtKey(err, "key")
	case k.Mode != "" && k.Mode != Toggle && k.Mode != Hold:
		return param.AtKey(errors.New("the mode is neither toggle nor hold"), "mode")
	case k.Mode == "" && len(k.Off) > 0:
		return param.AtKey(errors.New(`off needs mode = "toggle" or "hold"`), "off")
	}
	return nil
}

func init() {
	press := define("KEY|key", func(a *arguments) KeyPress { return KeyPress{a.optionalText()} })
	press.Marked, press.Prose = true, true
	define("KEY_UP|key", func(a *arguments) KeyRelease { return KeyRelease{a.optionalText()} }).Prose = true

	keys, named := []string{param.Keys}, []string{"the key"}
	defineEdit("KEY_BIND|key|label|message...[|mode=toggle or hold|message...]", Form{Lists: keys, names: named}, readBinding).Prose = true
	defineEdit("KEY_UNBIND|key", Form{Op: Delete, Lists: keys, names: named}, nil)
}

func readBinding(a *arguments, e *Edit) {
	key := Key{Key: e.Names[0], Label: a.text("the label")}
	if key.Label == noLabel {
		key.Label = ""
	}
	for list := &key.Messages; a.more(); {
		text := a.text("")
		if mode, found := strings.CutPrefix(text, modeMark); found {
			key.Mode, list = mode, &key.Off
			continue
		}
		var m Message
		if a.check("a message", m.UnmarshalText([]byte(text))); a.rename != nil && a.err == nil {
			a.list[a.next-1] = MapFiles(m, a.rename).String()
		}
		*list = append(*list, m)
	}
	a.valid(CheckKey(key))
	e.Values = param.Pick(key, "label", "messages", "mode", "off")
}
