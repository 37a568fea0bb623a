//go:build !headless

package clippanel

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/app/clipping"
	"github.com/kazami/kazami/ui/internal/kit"
)

// severe is the size, in centimetres, that fills a bar.
const severe = 150

func severity(size float64) kit.Color {
	if size >= severe/3 {
		return kit.Bad
	}
	return kit.Caution
}

func (p *Panel) drawList(c *kit.Context) {
	imgui.Separator()
	order := 0
	if p.byTime {
		order = 1
	}
	clicked := kit.Segmented("order", []string{kit.T("Worst first"), kit.T("In time order")}, order)
	slider := kit.Slider{Label: kit.T("Smallest listed"), Unit: "cm", Min: 1, Max: 100, Curved: true}
	if slider.Draw(&p.least) || clicked >= 0 {
		p.least, p.byTime = max(p.least, 0.1), clicked == 1 || clicked < 0 && p.byTime
		p.take(p.samples)
	}
	imgui.BeginDisabledV(p.stale)
	if imgui.BeginChildStrV("clips", imgui.Vec2{Y: max(imgui.ContentRegionAvail().Y, kit.Px(150))}, 0, 0) {
		imgui.PushStyleVarY(imgui.StyleVarItemSpacing, kit.Px(1))
		kit.List(len(p.clips), func(i int) { p.drawClip(c, p.clips[i]) })
		imgui.PopStyleVar()
	}
	imgui.EndChild()
	imgui.EndDisabled()
}

// drawClip draws the words over the time and the size. A second click takes the red paint away.
func (p *Panel) drawClip(c *kit.Context, clip clipping.Clip) {
	line, padding := imgui.TextLineHeight(), imgui.CurrentStyle().FramePadding()
	chosen := p.chosen != nil && p.chosen.Pair == clip.Pair && p.chosen.Worst >= clip.From && p.chosen.Worst <= clip.To
	if imgui.InvisibleButton("clip", imgui.Vec2{X: max(imgui.ContentRegionAvail().X, 1), Y: 2*line + padding.Y}) {
		if chosen && c.Session.Now() == clip.Worst {
			p.unshow(c)
		} else {
			p.show(c, clip)
		}
	}
	words, size := p.words(clip.Pair), fmt.Sprintf("%.0f cm", clip.Size)
	kit.Mark(words + ", " + when(clip))
	list, low, high := imgui.WindowDrawList(), imgui.ItemRectMin(), imgui.ItemRectMax()
	rounding := imgui.CurrentStyle().FrameRounding()
	if chosen {
		list.AddRectFilledV(low, high, kit.Chosen.U32(), rounding, 0)
	} else if imgui.IsItemHovered() {
		list.AddRectFilledV(low, high, kit.Raised.U32(), rounding, 0)
	}
	left, right, top := low.X+padding.X, high.X-padding.X, low.Y+padding.Y/2
	shown := kit.Fit(words, right-left)
	if shown != kit.Plain(words) {
		kit.Tooltip(words)
	}
	list.AddTextVec2(imgui.Vec2{X: left, Y: top}, kit.Ink.U32(), shown)
	list.AddTextVec2(imgui.Vec2{X: left, Y: top + line}, kit.Ink.Alpha(0.6).U32(), when(clip))
	list.AddTextVec2(imgui.Vec2{X: right - kit.TextWidth(size), Y: top + line}, severity(clip.Size).U32(), size)
	bar := imgui.Vec2{X: right - kit.TextWidth("0000 cm"), Y: top + 1.5*line + kit.Px(2)}
	list.AddRectFilled(bar.Sub(imgui.Vec2{X: kit.Px(56) * float32(min(clip.Size/severe, 1)), Y: kit.Px(4)}), bar, severity(clip.Size).U32())
}
