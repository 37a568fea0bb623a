//go:build !headless

package clippanel

import (
	"fmt"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/app/clipping"
	"github.com/kazami/kazami/ui/internal/kit"
)

// LaneTitle implements kit.Lane.
func (p *Panel) LaneTitle() string {
	if p.samples == nil {
		return ""
	}
	return p.Title()
}

// DrawLane implements kit.Lane. A bar's height is the largest crossing of its moment; after a search, grey ones show how it was.
func (p *Panel) DrawLane(c *kit.Context, strip kit.Strip) {
	imgui.SetCursorScreenPos(strip.Min)
	clicked := imgui.InvisibleButton("clipping lane", imgui.Vec2{X: max(strip.Max.X-strip.Min.X, 1), Y: max(strip.Max.Y-strip.Min.Y, 1)})
	kit.Mark("clipping lane")
	list := imgui.WindowDrawList()
	list.PushClipRectV(strip.Min, strip.Max, true)
	if p.outcome != nil {
		p.paintBars(list, strip, p.outcome.Before, func(float64) kit.Color { return kit.Faint.Alpha(0.4) })
	}
	p.paintBars(list, strip, p.samples, func(size float64) kit.Color {
		if p.stale {
			return severity(size).Alpha(0.3)
		}
		return severity(size)
	})
	list.PopClipRect()
	if !imgui.IsItemHovered() && !clicked {
		return
	}
	mouse := imgui.MousePos().X
	if clip, found := p.clipBetween(strip.StepAt(mouse-kit.Px(3)), strip.StepAt(mouse+kit.Px(3))); found {
		kit.Tooltip(p.words(clip.Pair), fmt.Sprintf("%s, %.0f cm", clipping.Clock(clip.Worst), clip.Size))
		if clicked {
			p.show(c, clip)
			c.Show(p.ID())
		}
	} else if clicked {
		c.Session.Seek(strip.StepAt(mouse))
	}
}

func largest(sample clipping.Sample) (most clipping.Crossing) {
	for _, c := range sample.Crossings {
		if c.Size > most.Size {
			most = c
		}
	}
	return most
}

func (p *Panel) paintBars(list *imgui.DrawList, strip kit.Strip, samples []clipping.Sample, color func(size float64) kit.Color) {
	size, left := 0.0, float32(0)
	for i, sample := range samples {
		if size == 0 {
			left = strip.X(sample.Step - clipping.Interval/2)
		}
		right := strip.X(sample.Step + clipping.Interval/2)
		size = max(size, largest(sample).Size)
		if right-left < 1 && i+1 < len(samples) {
			continue // several moments share a pixel
		}
		if size >= p.least && right >= strip.Min.X && left <= strip.Max.X {
			height := (strip.Max.Y - strip.Min.Y - 1) * float32(math.Sqrt(min(size/severe, 1)))
			list.AddRectFilled(imgui.Vec2{X: left, Y: strip.Max.Y - height}, imgui.Vec2{X: max(right, left+1), Y: strip.Max.Y}, color(size).U32())
		}
		size = 0
	}
}

// clipBetween returns the largest crossing between two steps, as the clip that it is part of with that moment as its worst.
func (p *Panel) clipBetween(from, to int) (clip clipping.Clip, found bool) {
	var most clipping.Crossing
	at := 0
	for _, sample := range p.samples {
		if c := largest(sample); sample.Step >= from-clipping.Interval/2 && sample.Step <= to+clipping.Interval/2 && c.Size > most.Size {
			most, at = c, sample.Step
		}
	}
	for _, clip := range p.clips {
		if clip.Pair == most.Pair && clip.From <= at && at <= clip.To {
			clip.Worst, clip.Size = at, most.Size
			return clip, true
		}
	}
	return clip, false
}
