//go:build !headless

package timelinepanel

import (
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/arrange"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/track"
	"github.com/kazami/kazami/ui/internal/kit"
)

var eases = []struct {
	ease  track.Ease
	label string
}{{track.Linear, kit.N("Linear")}, {track.Smooth, kit.N("Smooth")}, {track.Hold, kit.N("Hold")}}

// drawTools is the row under the lanes: snapping, the take, and the fields of what is selected.
func (e *Editor) drawTools(c *kit.Context) {
	if kit.Toggle(kit.T("Snap"), !e.free, 0) {
		e.free = !e.free
	}
	kit.Tooltip(kit.T("To markers, the playhead, beats and frames."))
	if e.cues.takeSize > 0 {
		imgui.SameLine()
		if kit.Button(kit.Tf("Keep the take (%d)", e.cues.takeSize)) {
			c.KeepTake()
		}
		kit.Tooltip(kit.T("What was played live is drawn hollow. Keeping it puts it on the timeline, so that it is saved."))
	}
	imgui.SameLine()
	imgui.SetCursorScreenPos(imgui.Vec2{X: max(e.frame.Min.X, imgui.CursorScreenPos().X), Y: imgui.CursorScreenPos().Y})
	imgui.AlignTextToFramePadding()
	var selected arrange.Timeline
	if len(e.selection) > 0 {
		selected = c.Session.Timeline().Only(e.selection).Kept()
	}
	first, last := selected.Extent()
	if last < first {
		kit.Clipped(kit.Faint.Alpha(0.6), kit.T("Drag to move or to select several. Ctrl+drag copies. The wheel zooms."))
		return
	}
	e.timeField(c, first)
	switch {
	case len(selected.Tracks) > 0:
		e.keyFields(c, selected)
	case len(selected.Cues) > 0:
		e.cueFields(c, selected.Cues)
	case len(selected.Markers) == 1:
		if name, entered := textField(kit.T("Name"), selected.Markers[0].Name, 200); entered {
			e.change(c, kit.N("Change on the timeline"), func(t arrange.Timeline) arrange.Timeline {
				return arrange.Timeline{Markers: []arrange.Marker{{At: t.Markers[0].At, Name: name}}}
			})
		}
	}
	if kit.IconButton(kit.IconTrash, kit.T("Delete"), false) {
		e.deleteSelection(c)
	}
}

func label(text string, width float32) {
	kit.Colored(kit.Faint, text)
	imgui.SameLineV(0, kit.Px(4))
	imgui.SetNextItemWidth(kit.Px(width))
}

func next() { imgui.SameLineV(0, kit.Px(10)) }

// textField returns what was typed once the field is left.
func textField(name, text string, width float32) (typed string, entered bool) {
	label(name, width)
	typed = text
	kit.Input("##"+name, "", &typed)
	defer next()
	return typed, imgui.IsItemDeactivatedAfterEdit() && typed != text
}

func (e *Editor) timeField(c *kit.Context, step int) {
	if typed, entered := textField(kit.T("At"), message.Clock(step), 70); entered {
		if to, err := message.ParseTime(typed); c.Check(err) {
			e.change(c, kit.N("Move on the timeline"), func(t arrange.Timeline) arrange.Timeline { return t.Shifted(to - step) })
		}
	}
}

func slider(name string, s kit.Slider, value *float64) bool {
	label(name, 78)
	s.Label = "##" + name
	defer next()
	return s.Draw(value)
}

func (e *Editor) cueFields(c *kit.Context, cues []message.Cue) {
	shape, shaped := arrange.EnvelopeOf(cues[0].Message)
	if !shaped {
		if len(cues) == 1 {
			e.messageField(c, cues[0])
		}
		return
	}
	time := kit.Slider{Unit: "s", Max: 10, Digits: 2, Curved: true}
	for _, f := range []struct {
		name   string
		slider kit.Slider
		shown  bool
		in     func(*arrange.Envelope) *float64
	}{
		{kit.T("Strength"), kit.AirSlider(""), shape.Gust, func(s *arrange.Envelope) *float64 { return &s.Peak }},
		{kit.T("Lasts"), time, !math.IsInf(shape.Duration, 1), func(s *arrange.Envelope) *float64 { return &s.Duration }},
		{kit.T("Rise"), time, true, func(s *arrange.Envelope) *float64 { return &s.Rise }},
		{kit.T("Decay"), time, true, func(s *arrange.Envelope) *float64 { return &s.Decay }},
	} {
		if f.shown && slider(f.name, f.slider, f.in(&shape)) {
			e.change(c, kit.N("Change on the timeline"), func(t arrange.Timeline) arrange.Timeline {
				return reshaped(t, func(s arrange.Envelope) arrange.Envelope {
					*f.in(&s) = *f.in(&shape)
					return s
				})
			})
		}
	}
}

func (e *Editor) messageField(c *kit.Context, cue message.Cue) {
	width := max(imgui.ContentRegionAvail().X/kit.Px(1)-140, 80)
	if typed, entered := textField(kit.T("Message"), cue.Message.String(), width); entered {
		var m message.Message
		if c.Check(m.UnmarshalText([]byte(typed))) {
			e.change(c, kit.N("Change on the timeline"), func(t arrange.Timeline) arrange.Timeline {
				return t.WithCues(func(message.Message) message.Message { return m })
			})
		}
	}
}

func (e *Editor) changeKeys(c *kit.Context, change func(*track.Track, *track.Key)) {
	e.change(c, kit.N("Change on the timeline"), func(t arrange.Timeline) arrange.Timeline { return t.WithKeys(change) })
}

func (e *Editor) keyFields(c *kit.Context, selected arrange.Timeline) {
	t := &selected.Tracks[0]
	key := t.Keys[0]
	if field := t.Field(); len(selected.Tracks) == 1 && field != nil {
		if value := slices.Clone(key.Value); valueField(field, value) {
			e.changeKeys(c, func(_ *track.Track, k *track.Key) { k.Value = value })
		}
	} else if len(selected.Tracks) == 1 {
		label(kit.T("Preset"), 130)
		if kit.Picker("##preset", &key.Preset, func() []string { return append([]string{track.Calm}, kit.PresetNames(c.Scene())...) }) {
			e.changeKeys(c, func(_ *track.Track, k *track.Key) { k.Preset, k.With = key.Preset, nil })
		}
		next()
	}
	kit.Colored(kit.Faint, kit.T("To the next keyframe"))
	for _, choice := range eases {
		imgui.SameLineV(0, kit.Px(3))
		if kit.Toggle(kit.T(choice.label), key.Ease == choice.ease || choice.ease == track.Linear && key.Ease == "linear", 0) {
			e.changeKeys(c, func(_ *track.Track, k *track.Key) { k.Ease = choice.ease })
		}
	}
	next()
}

func valueField(f *param.Field, value []float64) bool {
	if len(value) == 1 && f.Slider[1] < param.LargestNumber {
		return slider(kit.T("Value"), kit.Slider{Unit: f.Unit, Min: max(f.Slider[0], -f.Slider[1]), Max: f.Slider[1], Digits: 2,
			Curved: f.Slider[0] >= 0}, &value[0])
	}
	label(kit.T("Value"), float32(60*len(value)))
	defer next()
	return kit.Vector("##"+kit.T("Value"), "", value, 0.01, 2)
}
