//go:build !headless

// Package keypanel is the panel that binds keys, and the key sheet.
package keypanel

import (
	"slices"
	"unicode"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/text/width"

	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/ui/internal/kit"
	"github.com/kazami/kazami/ui/internal/messagefield"
)

// Panel binds keys to messages. Every change goes straight into the document, where undo takes it back.
type Panel struct {
	editing string // the key
	typing  *typedAction
	lint    map[string][]string // by message, for as long as one key is edited
}

// typedAction is one of a key's messages while it is edited as text.
type typedAction struct {
	messagefield.Field
	index int // past the end for a new one
	fresh bool
}

// ID implements kit.Panel.
func (*Panel) ID() string { return "keys" }

// Title implements kit.Panel.
func (*Panel) Title() string { return kit.T("Keys") }

// Opened implements kit.Opener.
func (p *Panel) Opened(*kit.Context) { p.edit("") }

func (p *Panel) edit(key string) { *p = Panel{editing: key} }

func keyIndex(keys []scene.Key, key string) int {
	return slices.IndexFunc(keys, func(k scene.Key) bool { return k.Key == key })
}

// Draw implements kit.Panel.
func (p *Panel) Draw(c *kit.Context) {
	keys := c.Scene().Document().Keys
	if len(keys) == 0 {
		kit.Hint(kit.T("A key can play a motion, change the wind or move the camera. Keys are saved with the scene."))
	}
	scripted := scriptKeys(c.Scene())
	most, height := 8, imgui.FrameHeightWithSpacing()
	if keyIndex(keys, p.editing) < 0 { // no editor needs the room
		const rowsBelow = 3
		most = max(most, int(imgui.ContentRegionAvail().Y/height)-rowsBelow-min(len(scripted), most))
	}
	kit.BoxedList("keys", len(keys), most, height, func(i int) { p.row(c, keys[i]) })
	if kit.Toggle(kit.T("New key"), len(keys) == 0, -1) {
		key := scene.Key{Key: freeKey(c)}
		if c.Edit(key.Message()) {
			p.edit(key.Key)
		}
	}
	if at := keyIndex(keys, p.editing); at >= 0 {
		imgui.PushIDInt(int32(at))
		p.editor(c, keys, keys[at])
		imgui.PopID()
	} else if len(keys) > 0 {
		kit.Hint(kit.T("Click a key to try it, or its label to edit it."))
	}
	if len(scripted) > 0 && kit.CountedSection(kit.T("The script's keys"), len(scripted), kit.Faint, true) {
		kit.List(len(scripted), func(i int) {
			keyButton(c, scripted[i].Keys)
			kit.Clipped(kit.Faint, scripted[i].Label)
		})
	}
}

// keyButton tries a key, and goes on in the same line.
func keyButton(c *kit.Context, key string) {
	imgui.BeginDisabledV(len([]rune(key)) != 1) // a script may wait for a pattern
	if kit.Toggle(keyName(key), false, kit.Px(44)) {
		kit.SendNow(c, scene.NewMessage("KEY", key))
	}
	imgui.EndDisabled()
	kit.Tooltip(kit.Tf("Try %s", keyName(key)))
	imgui.SameLine()
}

func (p *Panel) row(c *kit.Context, key scene.Key) {
	keyButton(c, key.Key)
	if kit.NameCell(labelOf(key), kit.Ink, key.Key == p.editing, kit.IconsWidth(1)) {
		p.edit(kit.Word(key.Key == p.editing, "", key.Key))
	}
	kit.AtRight(kit.IconsWidth(1))
	if kit.IconButton(kit.IconTrash, kit.T("Remove the key"), false) {
		c.Edit(scene.NewMessage("KEY_UNBIND", key.Key))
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

func (p *Panel) editor(c *kit.Context, keys []scene.Key, key scene.Key) {
	kit.Heading(kit.Tf("Key %s", keyName(key.Key)))
	p.keyField(c, keys, key.Key)
	label := key.Label
	if kit.Input(kit.T("Label"), describeAll(key.Messages), &label); label != key.Label {
		key.Label = label
		c.Edit(key.Message())
	}
	for i := range key.Messages {
		imgui.PushIDInt(int32(i))
		p.action(c, key, i)
		imgui.PopID()
	}
	if p.typing != nil && p.typing.index >= len(key.Messages) {
		imgui.Separator()
		p.typedField(c, key)
	}
	kit.Heading(kit.T("Add an action"))
	p.actionButtons(c, key)
	imgui.Spacing()
	half := kit.Share(2)
	imgui.BeginDisabledV(len(key.Messages) == 0)
	if kit.Toggle(kit.T("Try it"), true, half) {
		kit.SendNow(c, scene.NewMessage("KEY", key.Key))
	}
	imgui.EndDisabled()
	imgui.SameLine()
	if kit.Toggle(kit.T("Done"), false, half) {
		p.edit("")
	}
}

// keyField takes the last character that is typed into it.
func (p *Panel) keyField(c *kit.Context, keys []scene.Key, key string) {
	kit.Row(kit.T("Character"), kit.T("Click, then type the character."))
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
	imgui.EndDisabled()
	kit.Mark(kit.T("Character"))
	if wanted != key && keyIndex(keys, wanted) >= 0 {
		c.Notify(scene.LevelWarning, kit.Tf("The key %s is bound already.", keyName(wanted)))
	} else if wanted != key && c.Change(kit.T("Change a key"), func(doc *scene.Document) { renameKey(doc, key, wanted) }) {
		p.editing = wanted
	}
	for _, use := range c.BuiltInKeys() {
		if use.Keys == key || use.Keys == keyName(key) {
			kit.Wrapped(kit.Caution, kit.Tf("This replaces the built-in shortcut “%s”.", use.Label))
		}
	}
}

func renameKey(doc *scene.Document, from, to string) {
	if at := keyIndex(doc.Keys, from); at >= 0 {
		doc.Keys[at].Key = to
	}
}

// rebind changes the messages of a key as it is now, which a file browser may have taken long to come back to.
func rebind(c *kit.Context, key string, change func([]scene.Message) []scene.Message) bool {
	keys := c.Scene().Document().Keys
	at := keyIndex(keys, key)
	if at < 0 {
		return false
	}
	keys[at].Messages = change(slices.Clone(keys[at].Messages))
	return c.Edit(keys[at].Message())
}

// put replaces one message of a key, or adds one past the end.
func put(c *kit.Context, key string, index int, m scene.Message) bool {
	return rebind(c, key, func(messages []scene.Message) []scene.Message {
		if index >= len(messages) {
			return append(messages, m)
		}
		messages[index] = m
		return messages
	})
}

// action draws one message of the key: as a form if it has one, and otherwise as text.
func (p *Panel) action(c *kit.Context, key scene.Key, i int) {
	m, typing := key.Messages[i], p.typing != nil && p.typing.index == i
	form := formOf(m)
	imgui.Separator()
	imgui.AlignTextToFramePadding()
	kit.Colored(kit.Accent, kit.Fit(describe(m), imgui.ContentRegionAvail().X-kit.IconsWidth(3)))
	kit.Tooltip(m.String())
	kit.AtRight(kit.IconsWidth(3))
	if kit.IconButton(kit.IconMore, kit.T("Edit as text"), typing) {
		if p.typing = nil; !typing {
			p.typing = &typedAction{Field: messagefield.Field{Text: m.String()}, index: i, fresh: true}
		}
	}
	imgui.SameLineV(0, 0)
	imgui.BeginDisabledV(i == 0)
	if kit.IconButton(kit.IconUp, kit.T("Do it earlier"), false) {
		p.typing = nil
		rebind(c, key.Key, func(list []scene.Message) []scene.Message {
			list[i-1], list[i] = list[i], list[i-1]
			return list
		})
	}
	imgui.EndDisabled()
	imgui.SameLineV(0, 0)
	if kit.IconButton(kit.IconClose, kit.T("Remove the action"), false) {
		p.typing = nil
		rebind(c, key.Key, func(list []scene.Message) []scene.Message { return slices.Delete(list, i, i+1) })
	}
	if p.typing != nil && p.typing.index == i {
		p.typedField(c, key)
		return
	}
	if form != nil {
		form(action{c, m, func(changed scene.Message) { put(c, key.Key, i, changed) }})
	}
	for _, problem := range p.problems(c, m) {
		kit.Warning(kit.Caution, problem)
	}
}

// problems is Scene.LintMessage, remembered since it looks for files.
func (p *Panel) problems(c *kit.Context, m scene.Message) []string {
	const mostRemembered = 256
	if len(p.lint) == 0 || len(p.lint) > mostRemembered {
		p.lint = map[string][]string{}
	}
	problems, known := p.lint[m.String()]
	if !known {
		problems = c.Scene().LintMessage(m)
		p.lint[m.String()] = problems
	}
	return problems
}

// typedField takes the message when the field is left, if it is valid by then.
func (p *Panel) typedField(c *kit.Context, key scene.Key) {
	t := p.typing
	if t.fresh {
		imgui.SetKeyboardFocusHere()
	}
	imgui.SetNextItemWidth(-1)
	entered := t.Draw(c.Scene(), "action")
	left, verdict := imgui.IsItemDeactivated(), t.Judged(c.Scene())
	verdict.Draw()
	t.fresh = entered // a message that is not valid yet keeps the keyboard
	if left && (t.Text == "" || verdict.Valid && put(c, key.Key, t.index, verdict.Message)) {
		p.typing = nil
	}
}
