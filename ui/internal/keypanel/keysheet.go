//go:build !headless

package keypanel

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/ui/internal/kit"
)

// sheetLines lists every key once, under headings, which are the lines without keys.
func sheetLines(c *kit.Context) (lines []kit.KeyUse) {
	listed := map[string]bool{}
	add := func(heading string, uses []kit.KeyUse) {
		uses = slices.DeleteFunc(slices.Clone(uses), func(use kit.KeyUse) bool { return listed[keyName(use.Keys)] })
		if len(uses) > 0 {
			lines = append(append(lines, kit.KeyUse{Label: heading}), uses...)
		}
		for _, use := range uses {
			listed[keyName(use.Keys)] = true
		}
	}
	var bound []kit.KeyUse
	for _, key := range c.Scene().Document().Keys {
		bound = append(bound, kit.KeyUse{Keys: key.Key, Label: labelOf(key.Label, key.Messages)})
	}
	add(kit.T("This scene"), bound)
	add(kit.T("The script's keys"), scriptKeys(c.Scene()))
	add(kit.T("Built in"), c.BuiltInKeys())
	return lines
}

// sheetColumn is a column of the key sheet, with the widths of its keys and of their labels.
type sheetColumn struct {
	lines        []kit.KeyUse
	keys, labels float32
}

const sheetGap = 14

func sheetLine() float32 { return imgui.TextLineHeight() + kit.Px(2) }

// columnsOf deals the lines into columns of about equal length, as many as a room has space for.
func columnsOf(lines []kit.KeyUse, room imgui.Vec2) (columns []sheetColumn) {
	rows, most := max(int(room.Y/sheetLine()), 1), max(int(room.X/(10*imgui.FontSize())), 1)
	if needed := (len(lines) + rows - 1) / rows; needed <= most {
		rows = min(rows, len(lines)/needed+2)
	}
	for len(lines) > 0 && len(columns) < most {
		count := min(rows, len(lines))
		if count > 1 && lines[count-1].Keys == "" { // a heading goes with what follows it
			count--
		}
		column := sheetColumn{lines: slices.Clone(lines[:count])}
		if lines = lines[count:]; len(columns) == most-1 && len(lines) > 0 {
			column.lines[count-1] = kit.KeyUse{Label: kit.Tf("… and %d more", len(lines)+1)}
		}
		for _, line := range column.lines {
			column.keys = max(column.keys, min(kit.TextWidth(keyName(line.Keys)), 7*imgui.FontSize())+kit.Px(20))
			column.labels = max(column.labels, min(kit.TextWidth(line.Label), kit.Px(360)))
		}
		columns = append(columns, column)
	}
	return columns
}

func sizeOf(columns []sheetColumn) imgui.Vec2 {
	size := imgui.Vec2{X: -kit.Px(sheetGap)}
	for _, column := range columns {
		size.X += kit.Px(sheetGap) + column.keys + column.labels
		size.Y = max(size.Y, sheetLine()*float32(len(column.lines)))
	}
	return size
}

// narrow cuts the widest labels first, until the columns fit a width.
func narrow(columns []sheetColumn, width float32) {
	for widest := kit.Px(360); widest > 0 && sizeOf(columns).X > width; widest -= kit.Px(4) {
		for i := range columns {
			columns[i].labels = min(columns[i].labels, widest)
		}
	}
}

// KeySheet paints what every key does over the viewport: the scene's keys, the scripts' and the built-in ones.
func KeySheet(c *kit.Context, v kit.Viewport) {
	lines := sheetLines(c)
	if len(lines) == 0 {
		return
	}
	padding := imgui.Vec2{X: kit.Px(10), Y: kit.Px(10)}
	room, usual := v.Max.Sub(v.Min).Sub(padding.Mul(4)), imgui.CurrentStyle().FontSizeBase()
	var columns []sheetColumn
	for _, smaller := range []float32{0, 2, 4} {
		imgui.PushFont(imgui.CurrentFont(), usual-smaller)
		defer imgui.PopFont()
		columns = columnsOf(lines, room)
		if last := columns[len(columns)-1].lines; sizeOf(columns).X <= room.X && last[len(last)-1] == lines[len(lines)-1] {
			break
		}
	}
	narrow(columns, room.X)
	corner := v.Min.Add(padding.Mul(2))
	if last := len(columns) - 1; last > 0 && sizeOf(columns).X < 0.6*room.X { // the model stays in view between the two
		paintColumns(v.List, corner.Add(imgui.Vec2{X: room.X - sizeOf(columns[last:]).X}), padding, columns[last:])
		columns = columns[:last]
	}
	paintColumns(v.List, corner, padding, columns)
}

func paintColumns(list *imgui.DrawList, corner, padding imgui.Vec2, columns []sheetColumn) {
	list.AddRectFilledV(corner.Sub(padding), corner.Add(sizeOf(columns)).Add(padding), kit.Well.Alpha(0.9).U32(), kit.Px(8), 0)
	for _, column := range columns {
		for i, use := range column.lines {
			column.paint(list, corner.Add(imgui.Vec2{Y: sheetLine() * float32(i)}), use)
		}
		corner.X += column.keys + column.labels + kit.Px(sheetGap)
	}
}

func (column sheetColumn) paint(list *imgui.DrawList, at imgui.Vec2, use kit.KeyUse) {
	kit.Mark(strings.TrimSpace(keyName(use.Keys) + " " + use.Label))
	if use.Keys == "" {
		list.AddTextVec2(at, kit.Accent.U32(), kit.Fit(use.Label, column.keys+column.labels))
		return
	}
	keys := kit.Fit(keyName(use.Keys), column.keys-kit.Px(19))
	size := imgui.Vec2{X: max(kit.TextWidth(keys)+kit.Px(10), kit.Px(20)), Y: imgui.TextLineHeight()}
	list.AddRectFilledV(at, at.Add(size), kit.Raised.U32(), kit.Px(4), 0)
	list.AddTextVec2(at.Add(imgui.Vec2{X: (size.X - kit.TextWidth(keys)) / 2}), kit.Ink.U32(), keys)
	list.AddTextVec2(at.Add(imgui.Vec2{X: column.keys}), kit.Ink.U32(), kit.Fit(use.Label, column.labels))
}
