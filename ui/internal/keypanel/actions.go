//go:build !headless

package keypanel

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/ui/internal/kit"
	"github.com/kazami/kazami/ui/internal/messagefield"
)

// actionList names some messages of the document: a key's, those that switch it off, or a cue's.
// The zero value names none.
type actionList struct {
	key string
	off bool
	cue int // counted from 1
}

// change rewrites the messages as they are now, which a file browser may have taken long to come back to.
func (l actionList) change(c *kit.Context, change func([]message.Message) []message.Message) bool {
	if cues := c.Session.CueList(); 0 < l.cue && l.cue <= len(cues) {
		cues[l.cue-1].Messages = change(slices.Clone(cues[l.cue-1].Messages))
		return c.Check(c.Session.SetCueList(cues))
	}
	keys := c.Scene().Document().Keys
	at := keyIndex(keys, l.key)
	if at < 0 {
		return false
	}
	messages := &keys[at].Messages
	if l.off {
		messages = &keys[at].Off
	}
	*messages = change(slices.Clone(*messages))
	return c.Edit(keys[at].Message())
}

// put replaces one message, or adds one past the end.
func (l actionList) put(c *kit.Context, index int, m message.Message) bool {
	return l.change(c, func(messages []message.Message) []message.Message {
		if index >= len(messages) {
			return append(messages, m)
		}
		messages[index] = m
		return messages
	})
}

// typedAction is one message while it is edited as text.
type typedAction struct {
	messagefield.Field
	index int // past the end for a new one
	fresh bool
}

// actions edits the messages of the list in hand.
func (p *Panel) actions(c *kit.Context, messages []message.Message) {
	for i, m := range messages {
		imgui.PushIDInt(int32(i))
		p.action(c, m, i, p.added && i == len(messages)-1)
		imgui.PopID()
	}
	p.added = false
	if p.typing != nil && p.typing.index >= len(messages) {
		imgui.Separator()
		p.typedField(c)
	}
	kit.Heading(kit.T("Add an action"))
	p.actionButtons(c)
	imgui.Spacing()
}

// action draws one message: as a form if it has one, and otherwise as text.
func (p *Panel) action(c *kit.Context, m message.Message, i int, fresh bool) {
	editing, typing := p.editing, p.typing != nil && p.typing.index == i
	form := formOf(m)
	imgui.Separator()
	imgui.AlignTextToFramePadding()
	kit.Colored(kit.Accent, kit.Fit(describe(m), imgui.ContentRegionAvail().X-kit.IconsWidth(3)))
	kit.Tooltip(m.String())
	kit.AtRight(kit.IconsWidth(3))
	if kit.IconButton(kit.IconMore, kit.T("Edit as text"), typing) {
		p.typing = nil
		if !typing {
			p.typing = &typedAction{Field: messagefield.Field{Text: m.String()}, index: i, fresh: true}
		}
	}
	imgui.SameLineV(0, 0)
	imgui.BeginDisabledV(i == 0)
	if kit.IconButton(kit.IconUp, kit.T("Do it earlier"), false) {
		p.typing = nil
		editing.change(c, func(list []message.Message) []message.Message {
			list[i-1], list[i] = list[i], list[i-1]
			return list
		})
	}
	imgui.EndDisabled()
	imgui.SameLineV(0, 0)
	if kit.IconButton(kit.IconClose, kit.T("Remove the action"), false) {
		p.typing = nil
		editing.change(c, func(list []message.Message) []message.Message { return slices.Delete(list, i, i+1) })
	}
	if p.typing != nil && p.typing.index == i {
		p.typedField(c)
		return
	}
	if form != nil {
		form(action{c, m, func(changed message.Message) { editing.put(c, i, changed) }, fresh})
	}
	for _, problem := range p.problems(c, m) {
		kit.Warning(kit.Caution, problem)
	}
}

// problems is Scene.LintMessage, remembered since it looks for files.
func (p *Panel) problems(c *kit.Context, m message.Message) []string {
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
func (p *Panel) typedField(c *kit.Context) {
	t := p.typing
	if t.fresh {
		imgui.SetKeyboardFocusHere()
	}
	imgui.SetNextItemWidth(-1)
	entered := t.Draw(c.Scene(), "action")
	left, verdict := imgui.IsItemDeactivated(), t.Judged(c.Scene())
	verdict.Draw()
	t.fresh = entered // a message that is not valid yet keeps the keyboard
	if left && (t.Text == "" || verdict.Valid && p.editing.put(c, t.index, verdict.Message)) {
		p.typing = nil
	}
}
