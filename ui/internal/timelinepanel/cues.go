//go:build !headless

package timelinepanel

import (
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/arrange"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/ui/internal/kit"
)

// cueFamily is the lane that a cue belongs in.
type cueFamily uint8

const (
	otherCue cueFamily = iota
	windCue
	effectCue
	motionCue
	cameraCue
	keyCue
	familyCount
)

var familyColors = [familyCount]kit.Color{kit.Faint, kit.Accent, kit.Good, kit.Pink, kit.Violet, kit.Caution}

// reading is what a message means for the timeline.
type reading struct {
	text     message.Message
	family   cueFamily
	envelope *arrange.Envelope
}

func read(m message.Message) *reading {
	r := &reading{text: m}
	data, _ := message.Decode(m)
	switch data := data.(type) {
	case message.GustStart, message.SharedGustStart, message.MultiplierStart, message.ForceStart:
		envelope, _ := arrange.EnvelopeOf(m)
		r.family, r.envelope = effectCue, &envelope
	case message.EffectStop, message.SharedGustStop, message.MultiplierPush:
		r.family = effectCue
	case message.MotionAdd, message.MotionChange, message.MotionReset, message.MotionDelete, message.MotionAccelerate, message.MotionConfigure:
		r.family = motionCue
	case message.Camera:
		r.family = cameraCue
	case message.KeyPress:
		r.family = keyCue
	case *message.Edit:
		if data.Is(param.Winds) || data.Reach == message.SharedWinds {
			r.family = windCue
		} else if data.Is(param.Motions) {
			r.family = motionCue
		}
	}
	return r
}

// placedCue is a cue as it is drawn.
type placedCue struct {
	*reading
	Step, ID int  // the ID is 0 for what a key or a script has caused
	hollow   bool // it is of the take
}

func (p placedCue) words() string { return cueWords(p.text) }

// cueIndex sorts the cues into lanes, again only when they have changed.
type cueIndex struct {
	cues, take, caused []message.Cue
	readings           map[int]*reading
	byFamily           [familyCount][]placedCue
	takeSize           int
}

func sameList(a, b []message.Cue) bool { return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0]) }

func (x *cueIndex) update(c *kit.Context, t arrange.Timeline) {
	caused := c.Session.Caused()
	if sameList(x.cues, t.Cues) && sameList(x.take, t.Take) && sameList(x.caused, caused) {
		return
	}
	if x.readings == nil || len(x.readings) > 2*(len(t.Cues)+len(t.Take))+64 {
		x.readings = map[int]*reading{}
	}
	x.cues, x.take, x.caused = t.Cues, t.Take, caused
	for family := range x.byFamily {
		x.byFamily[family] = x.byFamily[family][:0]
	}
	played := c.Session.Played()
	x.takeSize = len(played)
	for layer, cues := range [...][]message.Cue{t.Cues, played, caused} {
		for _, cue := range cues {
			r := x.readings[cue.ID]
			if r == nil || !message.Equal(r.text, cue.Message) {
				r = read(cue.Message)
				x.readings[cue.ID] = r
			}
			x.byFamily[r.family] = append(x.byFamily[r.family], placedCue{r, cue.Step, cue.ID, layer == 1})
		}
	}
	for _, cues := range x.byFamily {
		slices.SortStableFunc(cues, func(a, b placedCue) int { return a.Step - b.Step })
	}
}

func (e *Editor) cueLanes(family cueFamily, title string) []lane {
	if len(e.cues.byFamily[family]) == 0 {
		return nil
	}
	return []lane{{Title: title, Draw: func(v laneView) { e.paintCues(v, family) }}}
}

func (e *Editor) handleOf(cue placedCue) handle {
	return handle{item: arrange.Item{Cue: cue.ID}, step: cue.Step, words: cue.words, fixture: cue.ID == 0}
}

func (e *Editor) colorOf(cue placedCue) kit.Color {
	switch {
	case cue.ID == 0:
		return familyColors[cue.family].Alpha(0.45)
	case e.selection[arrange.Item{Cue: cue.ID}]:
		return selectedColor
	}
	return familyColors[cue.family]
}

const selectedColor kit.Color = 0xffffffff

// crowd keeps items that fall on one place from all being drawn.
type crowd struct{ last float32 }

func (c *crowd) admits(x float32) bool {
	if x-c.last < kit.Px(3) && c.last != 0 {
		return false
	}
	c.last = x
	return true
}

// paintCues draws the cues of a family that have no length, as flags with their names.
func (e *Editor) paintCues(v laneView, family cueFamily) {
	cues, radius, boxing := e.cues.byFamily[family], kit.Px(5), e.boxing()
	var drawn crowd
	for i, cue := range cues {
		at := imgui.Vec2{X: v.X(float64(cue.Step)), Y: v.Max.Y - kit.Px(lineHeight/2)}
		if cue.envelope != nil || at.X < v.Min.X || at.X > v.Max.X {
			continue
		}
		shown := drawn.admits(at.X)
		if shown || boxing {
			h := e.handleOf(cue)
			h.low, h.high = at.Sub(imgui.Vec2{X: radius, Y: 2 * radius}), at.Add(imgui.Vec2{X: radius, Y: 2 * radius})
			e.handles = append(e.handles, h)
		}
		color := e.colorOf(cue)
		if shown && cue.hollow {
			v.List.AddCircleV(at, radius-kit.Px(1), color.U32(), 12, kit.Px(1.3))
		} else if shown {
			v.List.AddCircleFilledV(at, radius-kit.Px(1), color.U32(), 12)
		}
		limit := v.Max.X
		if i+1 < len(cues) {
			limit = v.X(float64(cues[i+1].Step)) - radius
		}
		caption(v, at.Add(imgui.Vec2{X: radius + kit.Px(2), Y: -imgui.TextLineHeight() / 2}), limit, kit.Ink, cue.words)
	}
}

// The lane of effects.
const (
	effectLaneHeight = 48
	usualStrength    = 32 // cm/s, that fills it
)

func (e *Editor) effectLane(c *kit.Context) lane {
	add := func(step int) {
		gust := message.New("GUST_START", message.Every, "Gust", "15", "1.6", "0.25", "0.85")
		e.add(c, kit.N("Add a gust"), arrange.Timeline{Cues: []message.Cue{{Step: step, Message: gust}}})
	}
	return lane{Title: kit.T("Gusts and multipliers"), Height: effectLaneHeight, Draw: e.paintEffects, add: add}
}

func (e *Editor) paintEffects(v laneView) {
	cues, strongest := e.cues.byFamily[effectCue], float64(usualStrength)
	if len(cues) == 0 {
		hint(v, kit.T("Double-click to place a gust, or press j, k or l."))
	}
	for _, cue := range cues {
		if cue.envelope != nil {
			strongest = max(strongest, math.Abs(cue.envelope.Peak))
		}
	}
	perUnit, boxing := (v.Max.Y-v.Min.Y-kit.Px(4))/float32(strongest), e.boxing()
	var drawn crowd
	for i, cue := range cues {
		if cue.envelope == nil {
			continue
		}
		b := barOf(v, cue, perUnit)
		if b[3].X < v.Min.X || b[0].X > v.Max.X {
			continue
		}
		shown := drawn.admits(b[0].X)
		if shown || boxing {
			e.addBarHandles(cue, b, perUnit)
		}
		if !shown {
			continue
		}
		color := e.colorOf(cue)
		if !cue.envelope.Gust && color == familyColors[effectCue] {
			color = kit.Violet
		}
		if !cue.hollow {
			v.List.AddQuadFilled(b[0], b[1], b[2], b[3], color.Alpha(0.35).U32())
		}
		v.List.AddQuadV(b[0], b[1], b[2], b[3], color.U32(), kit.Px(1.3))
		limit := v.Max.X
		if i+1 < len(cues) {
			limit = v.X(float64(cues[i+1].Step))
		}
		caption(v, imgui.Vec2{X: b[1].X + kit.Px(3), Y: max(b[1].Y-imgui.TextLineHeight(), v.Min.Y)}, limit, kit.Ink, cue.words)
	}
	e.paintCues(v, effectCue)
}

// bar is an envelope's corners, clockwise from its start.
type bar [4]imgui.Vec2

func barOf(v laneView, cue placedCue, perUnit float32) bar {
	shape, floor := cue.envelope, v.Max.Y-kit.Px(1)
	top := floor - max(float32(math.Abs(shape.Peak))*perUnit, kit.Px(5))
	if !shape.Gust {
		top = floor - (v.Max.Y-v.Min.Y)/2
	}
	x := func(after float64) float32 { return v.X(float64(cue.Step) + after*message.StepsPerSecond) }
	return bar{{X: x(0), Y: floor}, {X: x(shape.Rise), Y: top}, {X: x(shape.Duration - shape.Decay), Y: top},
		{X: max(x(shape.Duration), x(0)+kit.Px(4)), Y: floor}}
}

// reshaped changes the envelope of every selected cue that has one.
func reshaped(t arrange.Timeline, change func(arrange.Envelope) arrange.Envelope) arrange.Timeline {
	return t.WithCues(func(m message.Message) message.Message { return arrange.WithEnvelope(m, change) })
}

// addBarHandles makes a bar's top raise it and its ends stretch it. The rest moves it.
func (e *Editor) addBarHandles(cue placedCue, b bar, perUnit float32) {
	const shortest = 0.1 // seconds
	body, grip := e.handleOf(cue), kit.Px(3)
	body.low, body.high = imgui.Vec2{X: b[0].X - grip, Y: b[1].Y}, b[3]
	e.handles = append(e.handles, body)
	if body.fixture {
		return
	}
	stretch := func(t arrange.Timeline, steps int, _ float32) arrange.Timeline {
		return reshaped(t, func(s arrange.Envelope) arrange.Envelope {
			return s.Stretched(max(s.Duration+seconds(float64(steps)), shortest))
		})
	}
	duration := int(min(cue.envelope.Duration*message.StepsPerSecond, message.MaxStep))
	start, end, top := body, body, body
	start.high.X, start.cursor = b[0].X+grip, imgui.MouseCursorResizeEW
	start.reshape = func(t arrange.Timeline, steps int, _ float32) arrange.Timeline {
		steps = min(steps, max(duration-shortest*message.StepsPerSecond, 0))
		return stretch(t.Shifted(steps), -steps, 0)
	}
	end.low.X, end.high.X, end.step, end.cursor, end.reshape = b[3].X-grip/2, b[3].X+2*grip, cue.Step+duration, imgui.MouseCursorResizeEW,
		stretch
	top.low.Y, top.high.Y, top.cursor = b[1].Y-2*grip, b[1].Y+grip/2, imgui.MouseCursorResizeNS
	top.reshape = func(t arrange.Timeline, _ int, up float32) arrange.Timeline {
		return reshaped(t, func(s arrange.Envelope) arrange.Envelope {
			s.Peak = math.Copysign(kit.Round(max(math.Abs(s.Peak)+float64(up/perUnit), 0), 1), s.Peak)
			return s
		})
	}
	if b[3].X-b[0].X >= kit.Px(24) {
		e.handles = append(e.handles, start)
	}
	e.handles = append(e.handles, end)
	if cue.envelope.Gust {
		e.handles = append(e.handles, top)
	}
}
