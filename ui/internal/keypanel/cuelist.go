//go:build !headless

package keypanel

import (
	"slices"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/ui/internal/kit"
)

func (p *Panel) cueList(c *kit.Context) {
	cues := c.Session.CueList()
	if !kit.CountedSection(kit.T("Cue list"), len(cues), kit.Faint, true) {
		return
	}
	imgui.PushIDStr("cue list")
	defer imgui.PopID()
	if len(cues) > 0 {
		cueButtons(c)
	}
	const mostRows = 8
	kit.BoxedList("cues", len(cues), mostRows, imgui.FrameHeightWithSpacing(), func(i int) { p.cueRow(c, cues, i) })
	if kit.Toggle(kit.T("New cue"), false, -1) && c.Check(c.Session.SetCueList(append(cues, message.ListedCue{}))) {
		p.edit(actionList{cue: len(cues) + 1})
	}
	kit.Tooltip(kit.T("Cues are fired one after another by Next, as with a presenter's clicker."))
	if cues = c.Session.CueList(); 0 < p.editing.cue && p.editing.cue <= len(cues) {
		imgui.PushIDInt(int32(p.editing.cue))
		p.cueEditor(c, cues)
		imgui.PopID()
	}
}

func cueButtons(c *kit.Context) {
	third := kit.Share(3)
	if kit.Toggle(kit.T("Start over"), false, third) {
		c.Check(c.Session.StartOver())
	}
	imgui.SameLine()
	if kit.Toggle(kit.T("Previous"), false, third) {
		kit.SendNow(c, message.New("CUE_PREVIOUS"))
	}
	imgui.SameLine()
	if kit.Toggle(kit.T("Next"), true, third) {
		kit.SendNow(c, message.New("CUE_NEXT"))
	}
}

func goToCue(c *kit.Context, number int) {
	kit.SendNow(c, message.New("CUE_GO", strconv.Itoa(number)))
}

func (p *Panel) cueRow(c *kit.Context, cues []message.ListedCue, i int) {
	_, fired := c.Scene().CueList()
	if kit.Toggle(strconv.Itoa(i+1), fired == i+1, kit.Px(44)) {
		goToCue(c, i+1)
	}
	kit.Tooltip(kit.T("Go to this cue"))
	imgui.SameLine()
	if this := (actionList{cue: i + 1}); kit.NameCell(labelOf(cues[i].Label, cues[i].Messages), kit.Ink, p.editing == this,
		kit.IconsWidth(2)) {
		p.toggleEditing(this)
	}
	kit.AtRight(kit.IconsWidth(2))
	imgui.BeginDisabledV(i == 0)
	if kit.IconButton(kit.IconUp, kit.T("Move the cue up"), false) {
		p.setCues(c, slices.Concat(cues[:i-1], cues[i:i+1], cues[i-1:i], cues[i+1:]))
	}
	imgui.EndDisabled()
	imgui.SameLineV(0, 0)
	if kit.IconButton(kit.IconTrash, kit.T("Remove the cue"), false) {
		p.setCues(c, slices.Concat(cues[:i], cues[i+1:]))
	}
}

// setCues also closes the editor, whose number may now be another cue's.
func (p *Panel) setCues(c *kit.Context, cues []message.ListedCue) {
	c.Check(c.Session.SetCueList(cues))
	p.edit(actionList{})
}

func (p *Panel) cueEditor(c *kit.Context, cues []message.ListedCue) {
	number := p.editing.cue
	cue := &cues[number-1]
	kit.Heading(kit.Tf("Cue %d", number))
	label := cue.Label
	kit.Input(kit.T("Label"), describeAll(cue.Messages), &label)
	if label != cue.Label {
		cue.Label = label
		c.Check(c.Session.SetCueList(cues))
	}
	p.actions(c, cue.Messages)
	if p.closingButtons(len(cue.Messages) > 0) {
		goToCue(c, number)
	}
}
