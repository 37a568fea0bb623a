//go:build !headless

package ui

import (
	"slices"
	"unicode"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/text/width"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/ui/internal/keypanel"
	"github.com/kazami/kazami/ui/internal/kit"
)

// physicalKey is the key that last typed a character.
type physicalKey struct {
	code int
	us   rune // what it would have typed on a US keyboard, or 0
	down bool
}

// heldKey has been sent to the scene, which wants to hear when it is let go.
type heldKey struct {
	name string
	down func() bool
}

// typedBy notes which key has typed a character.
func (k *keyboard) typedBy(char rune, key physicalKey) {
	if k.typed == nil {
		k.typed = map[rune]*physicalKey{}
	}
	k.typed[char] = &key
}

func (k *keyboard) released(code int) {
	for _, key := range k.typed {
		key.down = key.down && key.code != code
	}
}

// meant returns the character that a key stands for. That is the one it types, unless this means nothing and
// the layout is to blame: then it is the one in the key's place on a US keyboard.
func (k *keyboard) meant(char rune) rune {
	means := func(char rune) bool {
		return k.isBound(string(char)) || slices.ContainsFunc(k.shortcuts(), func(s kit.Shortcut) bool { return s.Key == char })
	}
	plain, key := width.LookupRune(char), k.typed[char]
	switch {
	case means(char):
	case plain.Kind() == width.EastAsianFullwidth: // as a Japanese input method types digits and letters
		return plain.Narrow()
	case key == nil || key.us == 0 || !means(key.us):
	case char > unicode.MaxASCII, unicode.IsDigit(key.us), unicode.ToLower(char) == key.us: // the last is Caps Lock
		return key.us
	}
	return char
}

// sendKey gives the scene a key press, and its release later if there is a use for that.
func (k *keyboard) sendKey(name string, down func() bool) {
	k.Send(message.New("KEY", name))
	k.held = append(k.held, heldKey{name, down})
}

func (k *keyboard) sendReleases() {
	k.held = slices.DeleteFunc(k.held, func(key heldKey) bool {
		if key.down() {
			return false
		}
		holds := func(bound message.Key) bool {
			return bound.Mode == message.Hold && message.SameKey(bound.Key, key.name)
		}
		if slices.ContainsFunc(k.Scene().Document().Keys, holds) {
			k.Send(message.New("KEY_UP", key.name))
		} else {
			k.tell("KEY_UP", key.name)
		}
		return true
	})
}

// takeNamed offers the scene a key that types no character, and reports whether it was taken.
func (k *keyboard) takeNamed() bool {
	name, key := keypanel.PressedName()
	switch {
	case name == "":
		return false
	case k.stage.unblank(), k.viewport.questions.key(name):
	case k.isBound(name):
		k.sendKey(name, func() bool { return imgui.IsKeyDown(key) })
	default:
		return false
	}
	return true
}

func (a *app) hasCueList() bool {
	cues, _ := a.Scene().CueList()
	return len(cues) > 0
}

// showKeys lists the keys that work the cue list and the menu, where the scene has those.
func (k *keyboard) showKeys() (uses []kit.KeyUse) {
	if k.hasCueList() {
		uses = []kit.KeyUse{{Keys: "→ PgDn", Label: kit.T("Next cue")}, {Keys: "← PgUp", Label: kit.T("Previous cue")}}
	}
	if len(k.Session.Frame().Show.Menu) > 0 {
		uses = append(uses, kit.KeyUse{Keys: "/", Label: kit.T("The scene's menu")})
	}
	return uses
}

// home is the chord of that key. On stage it must not replay the rehearsal.
func (k *keyboard) home() chord {
	if k.presenting || k.hasCueList() {
		return chord{imgui.KeyHome, "Home", kit.T("Start over"), k.startOver}
	}
	return chord{imgui.KeyHome, "Home", kit.T("Back to the start"), func() { k.Session.Seek(0) }}
}

func (a *app) startOver() { a.Check(a.Session.StartOver()) }

// leave closes the frontmost thing: the key sheet, a question, or the presentation.
func (k *keyboard) leave() {
	if k.stage.unblank() {
		return
	}
	if k.keySheet || !k.viewport.questions.dismiss() {
		k.escape()
	}
}

// returnCamera takes back what keys have done to the camera, and reports whether there was anything.
func (k *keyboard) returnCamera() bool {
	moved := k.Scene().CameraMoved()
	if moved {
		k.Session.StopLooking()
		kit.SendNow(&k.Context, message.New("CAMERA_RESET", kit.Word(k.Session.Paused(), "0", "0.5")))
	}
	return moved
}
