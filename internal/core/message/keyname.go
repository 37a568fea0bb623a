package message

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kazami/kazami/rig"
)

// NamedKeys are the keys that type no character. Esc and Tab are the window's own.
var NamedKeys = strings.Fields("Left Right Up Down PageUp PageDown Home End Insert Delete Backspace Enter F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12")

var (
	modifiers  = [...]string{"Ctrl", "Alt", "Shift"}
	otherNames = map[string]string{
		"pgup": "PageUp", "pgdn": "PageDown", "pgdown": "PageDown", "return": "Enter", "del": "Delete", "ins": "Insert", "space": " ",
		"arrowleft": "Left", "arrowright": "Right", "arrowup": "Up", "arrowdown": "Down", "control": "Ctrl", "cmd": "Ctrl",
	}
)

// KeyName returns the one spelling of a key: a character as it is typed, or a name such as
// "PageDown" after any of "Ctrl+", "Alt+" and "Shift+". After Ctrl or Alt a letter is a capital.
func KeyName(written string) (string, error) {
	var held [len(modifiers)]bool
	key := written
	for {
		first, rest, _ := strings.Cut(key, "+")
		at := slices.Index(modifiers[:], spelling(first, modifiers[:]))
		if at < 0 || rest == "" {
			break
		}
		held[at], key = true, rest
	}
	key = spelling(key, NamedKeys)
	switch letter, size := utf8.DecodeRuneInString(key); {
	case slices.Contains(NamedKeys, key):
	case key == "" || size < len(key):
		nearest, _ := rig.Nearest(key, NamedKeys)
		return written, fmt.Errorf("the key %q is not one character, nor a name such as %s or Ctrl+%[2]s", written, nearest)
	case held[0] || held[1]:
		key = strings.ToUpper(key)
	case held[2] && !unicode.IsLetter(letter):
		return written, fmt.Errorf("the key %q: write the character that it types", written)
	case held[2]:
		return strings.ToUpper(key), nil
	}
	for at, modifier := range slices.Backward(modifiers[:]) {
		if held[at] {
			key = modifier + "+" + key
		}
	}
	return key, nil
}

// spelling returns the name that a word stands for, or else the word.
func spelling(word string, names []string) string {
	if utf8.RuneCountInString(word) < 2 {
		return word
	}
	plain := strings.NewReplacer(" ", "", "_", "").Replace(strings.ToLower(word))
	if name, known := otherNames[plain]; known {
		return name
	}
	if at := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, plain) }); at >= 0 {
		return names[at]
	}
	return strings.TrimSpace(word)
}

// SameKey reports whether two spellings name one key.
func SameKey(a, b string) bool {
	a, _ = KeyName(a) // what is no key keeps its spelling
	b, _ = KeyName(b)
	return a == b
}
