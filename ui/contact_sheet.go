//go:build !headless

package ui

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/picture/overlay"
	"github.com/kazami/kazami/render"
	"github.com/kazami/kazami/ui/internal/kit"
)

const sheetCells = 12

// sheetIntervals are the steps from one cell to the next that are offered: 1, 3 and 12 seconds in all.
var sheetIntervals = []int{5, 15, 60}

// contactSheet takes the viewport's place with pictures of the next seconds, so that the best can be clicked.
type contactSheet struct {
	interval int
	chosen   func()
	asked    bool
	of       [2]int    // the session's step and revision that it was asked for
	moments  []*moment // once they are captured
}

// moment is a cell of the sheet. The painter draws it.
type moment struct {
	step  int
	frame display.Frame
	area  imgui.Rect
}

func (v *viewport) openSheet(chosen func()) {
	v.sheet = &contactSheet{interval: sheetIntervals[1], chosen: chosen}
	v.Session.Seek(v.Session.Now()) // after an edit the scene is only a sketch of what a seek gives
}

// captureSheet plays on in a copy of the scene.
func (v *viewport) captureSheet() {
	sheet, live := v.sheet, v.Scene()
	scout, moments := live.Fork(live.Snapshot()), make([]*moment, sheetCells)
	var free *engine.Camera
	sheet.asked = true
	if v.Session.Looking() {
		free = new(v.Session.Camera())
	}
	v.Background(kit.T("Choose a moment"), func() error {
		engine.ControlOf(scout).ShowFrom(free)
		for i, from := 0, scout.Now(); i < sheetCells; i++ {
			m := &moment{step: min(from+i*sheet.interval, message.MaxStep)}
			for scout.Now() < m.step {
				_ = scout.Step() // what fails is reported when the scene itself gets there
			}
			scout.Capture(&m.frame)
			if free != nil {
				m.frame.Camera = free.View()
			}
			moments[i] = m
		}
		return nil
	}, func() { sheet.moments = moments })
}

// drawSheet is called inside the viewport's window.
func (v *viewport) drawSheet(area imgui.Rect) {
	sheet := v.sheet
	if !v.Session.Paused() || v.presenting || len(v.dialogs.stack) == 0 && imgui.IsKeyPressedBoolV(imgui.KeyEscape, false) {
		v.sheet = nil
		return
	}
	if now := [2]int{v.Session.Now(), v.Session.Revision()}; now != sheet.of {
		sheet = &contactSheet{interval: sheet.interval, chosen: sheet.chosen, of: now}
		v.sheet = sheet
	}
	if !sheet.asked && !v.Session.Busy() {
		v.captureSheet()
	}
	gap := px(6, 6)
	imgui.SetCursorScreenPos(area.Min.Add(gap))
	v.sheetTools()
	area.Min.Y += imgui.FrameHeight() + gap.Y
	shape := cmp.Or(v.choices.stillSize, engine.ExportOf(v.Scene()).PictureSize())
	columns, cell := sheetGrid(size(area).Sub(gap), gap, float32(shape.X)/float32(shape.Y))
	for i, m := range sheet.moments {
		corner := area.Min.Add(gap).Add(imgui.Vec2{X: (cell.X + gap.X) * float32(i%columns), Y: (cell.Y + gap.Y) * float32(i/columns)})
		m.area = imgui.Rect{Min: corner, Max: corner.Add(cell)}
		imgui.SetCursorScreenPos(corner)
		clock := message.Clock(m.step)
		clicked := imgui.InvisibleButton(fmt.Sprint("moment ", i), cell)
		kit.Mark(kit.Tf("The moment at %s", clock))
		if imgui.IsItemHovered() {
			imgui.WindowDrawList().AddRectV(m.area.Min, m.area.Max, kit.Accent.U32(), 0, 0, kit.Px(3))
			kit.Badge(imgui.WindowDrawList(), imgui.Vec2{X: corner.X + cell.X/2, Y: m.area.Max.Y - kit.Px(14)}, clock, kit.Ink)
		}
		if clicked {
			v.sheet = nil
			v.Session.Seek(m.step)
			v.Session.Wait()
			sheet.chosen()
		}
	}
}

func (v *viewport) sheetTools() {
	sheet, width := v.sheet, kit.Px(64)
	for _, interval := range sheetIntervals {
		if kit.Toggle(kit.Tf("%.0f s", seconds(interval*sheetCells)), interval == sheet.interval, width) {
			v.sheet = &contactSheet{interval: interval, chosen: sheet.chosen}
		}
		imgui.SameLine()
	}
	for i, label := range []string{kit.T("Earlier"), kit.T("Onward")} {
		if kit.Button(label) {
			v.Session.Seek(v.Session.Now() + (2*i-1)*sheetCells*sheet.interval)
		}
		imgui.SameLine()
	}
	if kit.Button(kit.T("Cancel")) {
		v.sheet = nil
	}
}

// sheetGrid returns the number of columns that gives the largest cells of a shape.
func sheetGrid(room, gap imgui.Vec2, aspect float32) (columns int, cell imgui.Vec2) {
	columns, cell = 1, imgui.Vec2{X: 1, Y: 1}
	for across := 1; across <= sheetCells; across++ {
		down := (sheetCells + across - 1) / across
		height := whole(min((room.X/float32(across)-gap.X)/aspect, room.Y/float32(down)-gap.Y))
		if height > cell.Y {
			columns, cell = across, imgui.Vec2{X: max(whole(height*aspect), 1), Y: height}
		}
	}
	return columns, cell
}

// sheetPainter keeps the pictures of the moments that are on show.
type sheetPainter struct {
	targets map[*moment]*render.Target
	behind  bool // some are still to be drawn
}

// draw adds one picture, so that the window stays lively, and lets go of those that are no longer shown.
func (p *sheetPainter) draw(renderer *render.Renderer, moments []*moment, options render.Options,
	inPixels func(imgui.Rect) image.Rectangle) error {
	for m, target := range p.targets {
		if !slices.Contains(moments, m) || target.Size() != inPixels(m.area).Size() {
			target.Close()
			delete(p.targets, m)
		}
	}
	next := slices.IndexFunc(moments, func(m *moment) bool { return p.targets[m] == nil && !inPixels(m.area).Empty() })
	if p.behind = next >= 0; !p.behind {
		return nil
	}
	m := moments[next]
	p.targets[m] = renderer.NewTarget()
	options.Width, options.Height = inPixels(m.area).Dx(), inPixels(m.area).Dy()
	options.Progressive, options.Overlay = false, overlay.Options{}
	return renderer.Draw(p.targets[m], &m.frame, options)
}
