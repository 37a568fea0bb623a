//go:build !headless

package timelinepanel

import (
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/ui/internal/kit"
)

// passes calls visit with the start of each pass of a motion that is in view. Passes too short to tell apart are not visited.
func passes(v laneView, span engine.MotionSpan, visit func(start int)) {
	if !span.Loop || span.Steps == 0 || float64(span.Steps) < v.Steps(kit.Px(8)) {
		visit(0)
		return
	}
	for start := int(v.First) / span.Steps * span.Steps; float64(start) <= v.First+v.Span; start += span.Steps {
		visit(start)
	}
}

func (e *Editor) paintSpan(v laneView, span engine.MotionSpan, color kit.Color, menu func()) {
	low, high := imgui.Vec2{X: v.X(0), Y: v.Min.Y + kit.Px(2)},
		imgui.Vec2{X: max(v.X(float64(span.Steps)), v.X(0)+kit.Px(3)), Y: v.Max.Y - kit.Px(2)}
	if span.Loop {
		v.List.AddRectFilled(low, imgui.Vec2{X: v.Max.X, Y: high.Y}, color.Alpha(0.1).U32())
	}
	v.List.AddRectFilledV(low, high, color.Alpha(0.25).U32(), kit.Px(3), 0)
	var drawn crowd
	tick := func(step int) {
		if x := v.X(float64(step)); x >= v.Min.X && x <= v.Max.X && drawn.admits(x) {
			v.List.AddRectFilled(imgui.Vec2{X: x, Y: low.Y}, imgui.Vec2{X: x + 1, Y: high.Y}, color.Alpha(0.6).U32())
		}
	}
	passes(v, span, tick)
	for _, cut := range span.Cuts {
		tick(cut)
	}
	words := func() string { return kit.BaseName(span.File) }
	caption(v, imgui.Vec2{X: low.X + kit.Px(5), Y: v.Min.Y + kit.Px(1)}, v.Max.X, kit.Ink, words)
	e.handles = append(e.handles, handle{low: low, high: high, step: span.Steps, words: words, fixture: true, menu: menu})
}

func removeCameraMotion(c *kit.Context) {
	c.Change(kit.N("Remove the camera motion"), func(doc *document.Document) {
		doc.Camera.Motion, doc.Camera.HeightOffset, doc.Camera.DistanceOffset = "", nil, nil
	})
}

func (e *Editor) cameraLanes(c *kit.Context, spans []engine.MotionSpan) []lane {
	if len(spans) == 0 || spans[0].Model != "" {
		return e.cueLanes(cameraCue, kit.T("Camera"))
	}
	label := kit.T("Remove the camera motion")
	return []lane{{
		Title: kit.T("Camera"),
		Tools: func() {
			if kit.IconButton(kit.IconTrash, label, false) {
				removeCameraMotion(c)
			}
		},
		Draw: func(v laneView) {
			e.paintSpan(v, spans[0], familyColors[cameraCue], func() {
				if kit.MenuItem(label, "", false, true) {
					removeCameraMotion(c)
				}
			})
			e.paintCues(v, cameraCue)
		},
	}}
}

func (e *Editor) motionLanes(spans []engine.MotionSpan) (lanes []lane) {
	for _, span := range spans {
		if span.Model != "" {
			lanes = append(lanes, lane{
				Title: joined("  ·  ", kit.T("Motion")+": "+span.Alias, span.Model),
				Draw:  func(v laneView) { e.paintSpan(v, span, familyColors[motionCue], nil) },
			})
		}
	}
	return append(lanes, e.cueLanes(motionCue, kit.T("Motion cues"))...)
}

// notifyLanes shows the notifies of the motions that play from the start, in each of their passes.
func (e *Editor) notifyLanes(c *kit.Context, spans []engine.MotionSpan) []lane {
	var painters []func(laneView)
	for _, model := range c.Scene().Models() {
		for _, notify := range model.Tuning().Notifies {
			at := slices.IndexFunc(spans, func(s engine.MotionSpan) bool {
				return s.Model == model.Alias() && s.Alias == param.Or(notify.Motion, param.BaseMotion) && s.Speed > 0
			})
			if at >= 0 {
				painters = append(painters, func(v laneView) { e.paintNotify(c, v, spans[at], notify.Complete()) })
			}
		}
	}
	if len(painters) == 0 {
		return nil
	}
	return []lane{{Title: kit.T("Notifies"), Draw: func(v laneView) {
		for _, paint := range painters {
			paint(v)
		}
	}}}
}

func (e *Editor) paintNotify(c *kit.Context, v laneView, span engine.MotionSpan, notify param.Notify) {
	perFrame := message.StepsPerFrame / span.Speed
	frames, steps := 0.0, *notify.Duration*message.StepsPerSecond
	if *notify.Kind == "Range" {
		frames = *notify.EndFrame - *notify.Frame
		steps = frames * perFrame
	}
	passes(v, span, func(start int) {
		step := float64(start) + *notify.Frame*perFrame
		h := handle{step: int(step), fixture: true, words: func() string { return notify.Name }}
		h.low, h.high = imgui.Vec2{X: v.X(step), Y: v.Min.Y + kit.Px(3)},
			imgui.Vec2{X: max(v.X(step+steps), v.X(step)+kit.Px(6)), Y: v.Max.Y - kit.Px(3)}
		h.moveTo = func(step int) {
			moved := param.Notify{Frame: new(math.Round(float64(min(max(step-start, 0), span.Steps)) / perFrame))}
			if *notify.Kind == "Range" {
				moved.EndFrame = new(*moved.Frame + frames)
			}
			c.Apply(message.Setting(message.NewEdit("NOTIFY_SET", span.Model, notify.Name), moved))
		}
		h.menu = func() {
			if kit.MenuItem(kit.T("Delete the notify"), "", false, true) {
				c.Apply(message.NewEdit("NOTIFY_DELETE", span.Model, notify.Name))
			}
		}
		e.handles = append(e.handles, h)
		v.List.AddRectFilledV(h.low, h.high, kit.Good.Alpha(0.35).U32(), kit.Px(3), 0)
		caption(v, imgui.Vec2{X: h.low.X + kit.Px(3), Y: v.Min.Y + kit.Px(1)}, h.high.X, kit.Ink, h.words)
	})
}
