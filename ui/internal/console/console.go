//go:build !headless

// Package console is the panel of messages, events and scripts.
package console

import (
	"fmt"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/loaders/fst"
	"github.com/kazami/kazami/ui/internal/kit"
	"github.com/kazami/kazami/ui/internal/messagefield"
)

// Panel shows the scene's messages, events and problems and the state of its scripts, and takes a typed message.
type Panel struct {
	scripts bool // they are shown in place of the notes
	filter  noteFilter
	input   messagefield.Field
	refocus bool
	follow  bool // go to the last note, wherever the list was scrolled to

	shownFor noteFilter
	shown    []engine.Note
}

// noteFilter is all that decides which notes are listed.
type noteFilter struct {
	hidden         [3]bool // messages, events, and the rest
	search         string
	cleared, total int // counts of notes
}

// ID implements kit.Panel.
func (*Panel) ID() string { return "console" }

// Title implements kit.Panel.
func (*Panel) Title() string { return kit.T("Console") }

// Opened implements kit.Opener.
func (p *Panel) Opened(*kit.Context) {
	*p = Panel{input: messagefield.Field{History: p.input.History}}
}

// Draw implements kit.Panel.
func (p *Panel) Draw(c *kit.Context) {
	scripts := c.Scene().Scripts()
	p.scripts = p.scripts && len(scripts) > 0
	roomy := imgui.ContentRegionAvail().X > kit.Px(600)
	if len(scripts) > 0 {
		p.tabs(len(scripts), roomy)
	}
	if !p.scripts {
		p.filters(c, roomy)
	}
	verdict := p.input.Judged(c.Scene())
	height := imgui.ContentRegionAvail().Y - verdict.Height() - imgui.FrameHeightWithSpacing()
	imgui.PushStyleColorVec4(imgui.ColChildBg, kit.Well.Vec4())
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, imgui.Vec2{X: kit.Px(5), Y: kit.Px(3)})
	visible := imgui.BeginChildStrV(kit.Word(p.scripts, "scripts", "notes"), imgui.Vec2{Y: max(height, imgui.FrameHeight())},
		imgui.ChildFlagsAlwaysUseWindowPadding, 0)
	imgui.PopStyleVar()
	imgui.PopStyleColor()
	if visible && p.scripts {
		p.scriptStates(c, scripts)
	} else if visible {
		p.notes()
	}
	imgui.EndChild()

	verdict.Draw()
	if p.refocus {
		imgui.SetKeyboardFocusHere()
	}
	imgui.SetNextItemWidth(-1)
	// Enter on an empty line gives the keyboard back to the scene's keys.
	if p.refocus = p.input.Draw(c.Scene(), "message") && p.input.Text != ""; p.refocus {
		p.submit(c)
	}
}

func (p *Panel) tabs(scripts int, roomy bool) {
	width := min(kit.Share(2), kit.Px(100))
	if kit.Toggle(kit.T("Log"), !p.scripts, width/2) {
		p.scripts = false
	}
	imgui.SameLineV(0, kit.Px(2))
	if kit.Toggle(kit.Tf("Scripts (%d)", scripts), p.scripts, width) {
		p.scripts = true
	}
	if roomy && !p.scripts {
		imgui.SameLineV(0, kit.Px(14))
	}
}

func (p *Panel) submit(c *kit.Context) {
	verdict := p.input.Judged(c.Scene())
	if !verdict.Valid {
		c.Check(verdict.Err)
		return
	}
	kit.SendNow(c, verdict.Message)
	p.input.Accept()
	p.follow = true
}

func classOf(level engine.Level) int {
	switch level {
	case engine.LevelCommand:
		return 0
	case engine.LevelEvent:
		return 1
	}
	return 2
}

func (p *Panel) filters(c *kit.Context, roomy bool) {
	notes, total := c.Session.Notes()
	for class, label := range []string{kit.T("Messages"), kit.T("Events"), kit.T("Warnings")} {
		if shown := !p.filter.hidden[class]; kit.Checkbox(label, &shown) {
			p.filter.hidden[class] = !shown
		}
		if class < 2 || roomy {
			imgui.SameLine()
		}
	}
	imgui.SetNextItemWidth(imgui.ContentRegionAvail().X - kit.IconsWidth(2))
	kit.Input("##note filter", kit.T("Search"), &p.filter.search)
	imgui.SameLineV(0, 0)
	if kit.IconButton(kit.IconCopy, kit.T("Copy the lines shown"), false) {
		var text strings.Builder
		for _, note := range p.shown {
			fmt.Fprintf(&text, "%d %s\n", note.Step, note)
		}
		imgui.SetClipboardText(text.String())
	}
	imgui.SameLineV(0, 0)
	if kit.IconButton(kit.IconTrash, kit.T("Clear"), false) {
		p.filter.cleared = total
	}
	p.filter.total = total
	if p.filter == p.shownFor {
		return
	}
	p.shown, p.shownFor = p.shown[:0], p.filter
	for _, note := range notes[max(0, len(notes)-(total-p.filter.cleared)):] {
		if !p.filter.hidden[classOf(note.Level)] && (p.filter.search == "" || kit.Matches(note.String(), p.filter.search)) {
			p.shown = append(p.shown, note)
		}
	}
}

func (p *Panel) notes() {
	atEnd := imgui.ScrollY() >= imgui.ScrollMaxY()-1
	imgui.PushStyleVarY(imgui.StyleVarItemSpacing, 0)
	kit.List(len(p.shown), func(i int) {
		note := p.shown[i]
		kit.Colored(kit.Faint.Alpha(0.7), fmt.Sprintf("%.2f", float64(note.Step)/message.StepsPerSecond))
		imgui.SameLine()
		imgui.SetCursorPosX(max(imgui.CursorPosX(), kit.Px(46)))
		text := note.String()
		kit.Clipped(kit.LevelColor(note.Level), text)
		if note.Level <= engine.LevelCommand && imgui.IsItemHovered() && imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft) {
			p.input.Text = text
		}
	})
	imgui.PopStyleVar()
	if atEnd || p.follow {
		imgui.SetScrollHereYV(1)
	}
	p.follow = false
}

// scriptLine is a line of the scripts' states. They are laid out flat so that one clipper serves all.
type scriptLine struct {
	script   *engine.ScriptState // its heading, or with state its state
	state    bool
	arc      *fst.Arc
	awaited  string // the message that takes the arc, if there is just one
	variable *fst.Variable
}

func (p *Panel) scriptStates(c *kit.Context, scripts []engine.ScriptState) {
	var lines []scriptLine
	for i := range scripts {
		script := &scripts[i]
		lines = append(lines, scriptLine{script: script}, scriptLine{script: script, state: true})
		for j := range script.Variables {
			lines = append(lines, scriptLine{variable: &script.Variables[j]})
		}
		for j := range script.Waiting {
			lines = append(lines, scriptLine{arc: &script.Waiting[j], awaited: script.Awaited[j]})
		}
	}
	imgui.PushStyleVarY(imgui.StyleVarItemSpacing, kit.Px(1))
	kit.List(len(lines), func(i int) { p.scriptLine(c, lines[i]) })
	imgui.PopStyleVar()
}

func (p *Panel) scriptLine(c *kit.Context, line scriptLine) {
	lead := func(label string) {
		kit.Colored(kit.Faint, "  "+label)
		imgui.SameLine()
		imgui.SetCursorPosX(max(imgui.CursorPosX(), kit.Px(72)))
	}
	switch {
	case line.variable != nil:
		lead(kit.T("variable"))
		kit.Clipped(kit.Violet, line.variable.Name+" = "+line.variable.Value)
	case line.state:
		lead(kit.T("state"))
		kit.Clipped(kit.Good, kit.Word(len(line.script.Waiting) > 0, line.script.State, kit.Tf("%s (finished)", line.script.State)))
	case line.script != nil:
		kit.Clipped(kit.Accent, line.script.Alias+"  "+kit.BaseName(line.script.File))
	default:
		arc := line.arc
		lead(kit.T("waits for"))
		if kit.Selectable(kit.Fit(arc.Input, imgui.ContentRegionAvail().X), false) {
			p.sendAwaited(c, line)
		}
		hint := kit.Word(line.awaited != "", kit.Tf("Click to send %s", line.awaited), kit.T("Click to put it in the input."))
		kit.Tooltip(arc.Input, kit.Tf("then sends %s", arc.Output), fmt.Sprintf("%s:%d", kit.BaseName(arc.File), arc.Line), hint)
	}
}

// sendAwaited leaves a pattern or a comparison in the input, to be made into a message.
func (p *Panel) sendAwaited(c *kit.Context, line scriptLine) {
	if m, err := message.ParseExact(line.awaited); err == nil {
		kit.SendNow(c, m)
	} else {
		p.input.Text, p.refocus = line.arc.Input, true
	}
}
