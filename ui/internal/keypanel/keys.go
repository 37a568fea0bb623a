//go:build !headless

// Package keypanel is the panel that binds keys and edits the cue list, and the key sheet.
package keypanel

import (
	"slices"
	"unicode"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/text/width"

	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/ui/internal/kit"
	"github.com/kazami/kazami/ui/internal/messagefield"
)

// Panel binds keys to messages. Every change goes straight into the document, where undo takes it back.
type Panel struct {
	editing actionList
	typing  *typedAction
	added   bool                // the last action is new since the last frame
	lint    map[string][]string // by message, for as long as one key is edited
}

// ID implements kit.Panel.
func (*Panel) ID() string { return "keys" }

// Title implements kit.Panel.
func (*Panel) Title() string { return kit.T("Hotkeys") }

// Opened implements kit.Opener.
func (p *Panel) Opened(*kit.Context) { p.edit(actionList{}) }

func (p *Panel) edit(list actionList) { *p = Panel{editing: list} }

func (p *Panel) toggleEditing(list actionList) {
	if list.key == p.editing.key && list.cue == p.editing.cue {
		list = actionList{}
	}
	p.edit(list)
}

func keyIndex(keys []message.Key, key string) int {
	return slices.IndexFunc(keys, func(k message.Key) bool { return message.SameKey(k.Key, key) })
}

// Draw implements kit.Panel.
func (p *Panel) Draw(c *kit.Context) {
	keys := c.Scene().Document().Keys
	if len(keys) == 0 {
		kit.Hint(kit.T("A key can play a motion, change the wind or move the camera. Keys are saved with the scene."))
	}
	scripted := scriptKeys(c.Scene())
	most, height := 8, imgui.FrameHeightWithSpacing()
	if p.editing == (actionList{}) { // no editor needs the room
		const rowsBelow = 5
		most = max(most, int(imgui.ContentRegionAvail().Y/height)-rowsBelow-min(len(scripted)+len(c.Session.CueList()), most))
	}
	kit.BoxedList("keys", len(keys), most, height, func(i int) { p.row(c, keys[i]) })
	if kit.Toggle(kit.T("New key"), len(keys) == 0, -1) {
		key := message.Key{Key: freeKey(c)}
		if c.Edit(key.Message()) {
			p.edit(actionList{key: key.Key})
		}
	}
	if at := keyIndex(keys, p.editing.key); at >= 0 {
		imgui.PushIDInt(int32(at))
		p.editor(c, keys, keys[at])
		imgui.PopID()
	} else if len(keys) > 0 {
		kit.Hint(kit.T("Click a key to try it, or its label to edit it."))
	}
	p.cueList(c)
	if len(scripted) > 0 && kit.CountedSection(kit.T("The script's keys"), len(scripted), kit.Faint, true) {
		kit.List(len(scripted), func(i int) {
			keyButton(c, scripted[i].Keys)
			kit.Clipped(kit.Faint, scripted[i].Label)
		})
	}
}

// tryKey presses a key or, if it is being held, lets it go.
func tryKey(c *kit.Context, key string) {
	keys := c.Scene().Document().Keys
	at := keyIndex(keys, key)
	held := at >= 0 && keys[at].Mode == message.Hold && c.Scene().KeyIsOn(keys[at].Key)
	kit.SendNow(c, message.New(kit.Word(held, "KEY_UP", "KEY"), key))
}

// keyButton tries a key, and goes on in the same line.
func keyButton(c *kit.Context, key string) {
	_, isPattern := message.KeyName(key) // which a script may wait for
	imgui.BeginDisabledV(isPattern != nil)
	if kit.Toggle(keyName(key), c.Scene().KeyIsOn(key), min(max(kit.TextWidth(keyName(key))+kit.Px(14), kit.Px(44)), kit.Px(120))) {
		tryKey(c, key)
	}
	imgui.EndDisabled()
	kit.Tooltip(kit.Tf("Try %s", keyName(key)))
	imgui.SameLine()
}

func (p *Panel) row(c *kit.Context, key message.Key) {
	keyButton(c, key.Key)
	if kit.NameCell(labelOf(key.Label, key.Messages), kit.Ink, key.Key == p.editing.key, kit.IconsWidth(1)) {
		p.toggleEditing(actionList{key: key.Key})
	}
	kit.AtRight(kit.IconsWidth(1))
	if kit.IconButton(kit.IconTrash, kit.T("Remove the key"), false) {
		c.Edit(message.New("KEY_UNBIND", key.Key))
	}
}

// freeKey returns a character that nothing uses: a digit while one is left.
func freeKey(c *kit.Context) string {
	used := map[string]bool{}
	for _, help := range c.Scene().Keys() {
		used[help.Key] = true
	}
	for _, use := range c.BuiltInKeys() {
		used[use.Keys] = true
	}
	for _, r := range "1234567890qwertyuiopasdfghjklzxcvbnm" {
		if !used[string(r)] {
			return string(r)
		}
	}
	r := 'A'
	for used[string(r)] || !unicode.IsGraphic(r) {
		r++
	}
	return string(r)
}

func (p *Panel) editor(c *kit.Context, keys []message.Key, key message.Key) {
	kit.Heading(kit.Tf("Key %s", keyName(key.Key)))
	p.keyField(c, keys, key.Key)
	label := key.Label
	kit.Input(kit.T("Label"), describeAll(key.Messages), &label)
	if label != key.Label {
		key.Label = label
		c.Edit(key.Message())
	}
	modes := []string{"", message.Toggle, message.Hold}
	kit.Row(kit.T("Acts"))
	if chosen := kit.Segmented("mode", []string{kit.T("Once"), kit.T("Toggle"), kit.T("Held")}, slices.Index(modes, key.Mode)); chosen >= 0 {
		key.Mode = modes[chosen]
		c.Edit(key.Message())
	}
	if key.Mode == "" {
		p.editing.off = false
	} else {
		kit.Row(kit.T("Actions for"))
		if kit.Either(&p.editing.off, kit.T("When on"), kit.T("When off")) {
			p.typing = nil
		}
	}
	if p.editing.off {
		p.actions(c, key.Off)
	} else {
		p.actions(c, key.Messages)
	}
	if p.closingButtons(len(key.Messages)+len(key.Off) > 0) {
		tryKey(c, key.Key)
	}
}

// closingButtons ends an editor, and reports whether what it edits is to be tried.
func (p *Panel) closingButtons(canTry bool) (try bool) {
	half := kit.Share(2)
	imgui.BeginDisabledV(!canTry)
	try = kit.Toggle(kit.T("Try it"), true, half)
	imgui.EndDisabled()
	imgui.SameLine()
	if kit.Toggle(kit.T("Done"), false, half) {
		p.edit(actionList{})
	}
	return try
}

// keyField takes the last key that is pressed in it.
func (p *Panel) keyField(c *kit.Context, keys []message.Key, key string) {
	kit.Row(kit.T("Press"), kit.T("Click, then press the key: a character, an arrow, PageDown, a function key, with or without Ctrl, Alt and Shift."))
	text, wanted := keyName(key), key
	imgui.BeginDisabledV(c.Session.Recording())
	flags := imgui.InputTextFlagsCallbackCharFilter | imgui.InputTextFlagsCallbackAlways
	imgui.InputTextWithHint("##key", "", &text, flags, func(data imgui.InputTextCallbackData) int {
		switch data.EventFlag() {
		case imgui.InputTextFlagsCallbackCharFilter:
			wanted = width.Fold.String(string(rune(data.EventChar()))) // as the window reads an input method's digits
			return 1
		case imgui.InputTextFlagsCallbackAlways:
			messagefield.Show(data, keyName(key))
		}
		return 0
	})
	if name, _ := PressedName(); name != "" && imgui.IsItemActive() {
		wanted = name
	}
	imgui.EndDisabled()
	kit.Mark(kit.T("Press"))
	if wanted != key && keyIndex(keys, wanted) >= 0 {
		c.Notify(engine.LevelWarning, kit.Tf("The key %s is bound already.", keyName(wanted)))
	} else if wanted != key && c.Change(kit.T("Change a keyframe"), func(doc *document.Document) { renameKey(doc, key, wanted) }) {
		p.editing.key = wanted
	}
	for _, use := range c.BuiltInKeys() {
		if message.SameKey(use.Keys, key) {
			kit.Wrapped(kit.Caution, kit.Tf("This replaces the built-in shortcut “%s”.", use.Label))
		}
	}
}

func renameKey(doc *document.Document, from, to string) {
	if at := keyIndex(doc.Keys, from); at >= 0 {
		doc.Keys[at].Key = to
	}
}
