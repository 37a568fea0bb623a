//go:build !headless

package rigpanel

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/ui/internal/kit"
)

// describe says in words what a message does, or else gives it as written.
func describe(m scene.Message) string {
	switch name := argument(m, 1, ""); {
	case m.Type == "MOTION_ADD" && len(m.Args) > 2, m.Type == "MOTION_CHANGE" && len(m.Args) > 2:
		return kit.Tf("Play %s", baseName(m.Args[2]))
	case m.Type == "MOTION_DELETE" && name != "":
		return kit.Tf("Stop layer %s", name)
	case m.Type == "WIND_PRESET" && name != "":
		return kit.Tf("Wind: %s", name)
	case m.Type == "GUST_START" && len(m.Args) > 2:
		return kit.Tf("Gust of %s", m.Args[2])
	case m.Type == "MODEL_BINDFACE" && len(m.Args) > 2:
		return kit.Tf("Morph %s to %s", name, m.Args[2])
	case m.Type == "CAMERA":
		return kit.T("Move the camera")
	}
	return m.String()
}

func describeAll(messages []scene.Message) string {
	if len(messages) == 0 {
		return kit.T("(does nothing yet)")
	}
	parts := make([]string, len(messages))
	for i, m := range messages {
		parts[i] = describe(m)
	}
	return strings.Join(parts, kit.T(", "))
}

func labelOf(key scene.Key) string {
	if key.Label != "" {
		return key.Label
	}
	return describeAll(key.Messages)
}

func keyName(key string) string { return word(key == " ", "Space", key) }

// scriptKeys describes the keys that scripts wait for, each meaning once.
func scriptKeys(live *scene.Scene) (uses []kit.KeyUse) {
	seen := map[kit.KeyUse]bool{}
	for _, help := range live.Keys() {
		if help.Script == "" {
			continue
		}
		var messages []scene.Message
		for _, text := range help.Messages {
			if m, err := scene.ParseMessage(text); err == nil {
				messages = append(messages, m)
			}
		}
		use := kit.KeyUse{Keys: help.Key, Label: word(len(messages) > 0, describeAll(messages), baseName(help.Script))}
		if !seen[use] {
			uses, seen[use] = append(uses, use), true
		}
	}
	return uses
}

// sheetLines lists every key under headings, which are the lines without keys.
func sheetLines(c *kit.Context) (lines []kit.KeyUse) {
	var bound []kit.KeyUse
	for _, key := range c.Scene().Document().Keys {
		bound = append(bound, kit.KeyUse{Keys: key.Key, Label: labelOf(key)})
	}
	builtIn := slices.DeleteFunc(slices.Clone(c.BuiltInKeys()), func(use kit.KeyUse) bool {
		return slices.ContainsFunc(bound, func(key kit.KeyUse) bool { return keyName(key.Keys) == keyName(use.Keys) })
	})
	add := func(heading string, uses []kit.KeyUse) {
		if len(uses) > 0 {
			lines = append(append(lines, kit.KeyUse{Label: heading}), uses...)
		}
	}
	add(kit.T("This scene"), bound)
	add(kit.T("The script's keys"), scriptKeys(c.Scene()))
	add(kit.T("Built in"), builtIn)
	return lines
}

// sheetColumn is a column of the key sheet, with the widths of its keys and of the whole.
type sheetColumn struct {
	lines       []kit.KeyUse
	keys, width float32
}

// columnsOf deals the lines into at most so many columns of so many rows.
func columnsOf(lines []kit.KeyUse, rows, most int) (columns []sheetColumn) {
	for len(lines) > 0 && len(columns) < most {
		count := min(rows, len(lines))
		if count > 1 && lines[count-1].Keys == "" { // a heading goes with what follows it
			count--
		}
		column := sheetColumn{lines: slices.Clone(lines[:count])}
		if lines = lines[count:]; len(columns) == most-1 && len(lines) > 0 {
			column.lines[count-1] = kit.KeyUse{Label: kit.Tf("… and %d more", len(lines)+1)}
		}
		var labels float32
		for _, line := range column.lines {
			column.keys = max(column.keys, min(kit.TextWidth(keyName(line.Keys)), kit.Px(110))+kit.Px(20))
			labels = max(labels, kit.TextWidth(line.Label))
		}
		column.width = column.keys + min(labels, kit.Px(340))
		columns = append(columns, column)
	}
	return columns
}

// KeySheet paints what every key does over the viewport: the scene's keys, the scripts' and the built-in ones.
func KeySheet(c *kit.Context, v kit.Viewport) {
	lines := sheetLines(c)
	if len(lines) == 0 {
		return
	}
	margin, gap, line := kit.Px(12), kit.Px(16), imgui.TextLineHeight()+kit.Px(3)
	room := v.Max.Sub(v.Min).Sub(imgui.Vec2{X: 4 * margin, Y: 4 * margin})
	columns := columnsOf(lines, max(int(room.Y/line), 1), max(int(room.X/kit.Px(170)), 1))
	size := imgui.Vec2{X: -gap}
	for _, column := range columns {
		size = imgui.Vec2{X: size.X + gap + column.width, Y: max(size.Y, line*float32(len(column.lines)))}
	}
	gaps := gap * float32(len(columns)-1)
	shrink := min((room.X-gaps)/(size.X-gaps), 1)
	size.X = min(size.X, room.X)

	padding := imgui.Vec2{X: margin, Y: margin}
	corner := v.Min.Add(padding.Mul(2))
	v.List.AddRectFilledV(corner.Sub(padding), corner.Add(size).Add(padding), kit.Well.Alpha(0.9).U32(), kit.Px(8), 0)
	for _, column := range columns {
		column.width *= shrink
		for i, use := range column.lines {
			column.paint(v.List, corner.Add(imgui.Vec2{Y: line * float32(i)}), use)
		}
		corner.X += float32(int(column.width + gap))
	}
}

func (column sheetColumn) paint(list *imgui.DrawList, at imgui.Vec2, use kit.KeyUse) {
	kit.Mark(strings.TrimSpace(keyName(use.Keys) + " " + use.Label))
	if use.Keys == "" {
		list.AddTextVec2(at, kit.Accent.U32(), kit.Fit(use.Label, column.width+1))
		return
	}
	keys := kit.Fit(keyName(use.Keys), column.keys-kit.Px(19))
	size := imgui.Vec2{X: max(kit.TextWidth(keys)+kit.Px(10), kit.Px(20)), Y: imgui.TextLineHeight()}
	list.AddRectFilledV(at, at.Add(size), kit.Raised.U32(), kit.Px(4), 0)
	list.AddTextVec2(at.Add(imgui.Vec2{X: (size.X - kit.TextWidth(keys)) / 2}), kit.Ink.U32(), keys)
	list.AddTextVec2(at.Add(imgui.Vec2{X: column.keys}), kit.Ink.U32(), kit.Fit(use.Label, column.width-column.keys+1))
}
