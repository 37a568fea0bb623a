//go:build !headless

package timelinepanel

import (
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/arrange"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/track"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/kit"
)

const curveLaneHeight = 84

var componentColors = [3]kit.Color{0xf0726bff, 0x78d36fff, 0x6fa3f9ff}

// trackLanes returns the lanes of the wind, and those of all other tracks.
func (e *Editor) trackLanes(c *kit.Context) (wind, others []lane) {
	tracks := c.Session.Timeline().Tracks
	views := e.foldedCameraKeys(c)
	if views != nil {
		others = append(others, e.trackLane(c, views...))
		others[0].Title = kit.T("Camera keyframes")
	}
	for _, t := range tracks {
		if table := t.Complete().Table; table == "wind" || table == "shared_wind" {
			wind = append(wind, e.trackLane(c, t))
		} else if views == nil || !t.PlacesCamera() {
			others = append(others, e.trackLane(c, t))
		}
	}
	if wind = append(wind, e.cueLanes(windCue, kit.T("Wind cues"))...); len(wind) == 0 {
		wind = []lane{{Title: kit.T("Wind"), Draw: func(v laneView) {
			hint(v, kit.T("Click a diamond in the Wind panel to set a keyframe."))
		}}}
	}
	return wind, others
}

// foldedCameraKeys returns the tracks that share the camera's one lane. Showing its curve gives each a lane.
func (e *Editor) foldedCameraKeys(c *kit.Context) []track.Track {
	if views := track.CameraKeys(c.Session.Timeline().Tracks); views != nil && !e.curves[views[0].Subject] {
		return views
	}
	return nil
}

// selectWholeViews makes the keys that a folded lane hides follow the ones that it shows.
func (e *Editor) selectWholeViews(c *kit.Context) {
	views := e.foldedCameraKeys(c)
	for i := 1; i < len(views) && len(e.selection) > 0; i++ {
		for _, key := range views[i].Keys {
			item := arrange.KeyItem(&views[i], key)
			if e.selection[arrange.KeyItem(&views[0], key)] {
				e.selection[item] = true
			} else {
				delete(e.selection, item)
			}
		}
	}
}

// trackLane shows the first of some tracks whose keys go together.
func (e *Editor) trackLane(c *kit.Context, tracks ...track.Track) lane {
	t := &tracks[0]
	l := lane{
		Title: subjectWords(t.Subject), Draw: func(v laneView) { e.paintTrack(c, v, t) },
		add: func(step int) {
			var keys arrange.Timeline
			for _, t := range tracks {
				keys.Tracks = append(keys.Tracks, track.Track{Subject: t.Subject, Keys: []track.Key{t.KeyAt(step, c.Scene().Presets())}})
			}
			e.add(c, kit.N("Set a keyframe"), keys)
		},
	}
	if e.curves[t.Subject] {
		l.Height = curveLaneHeight
	}
	l.Tools = func() {
		if kit.IconButton(kit.IconCurve, kit.T("Show the curve"), e.curves[t.Subject]) {
			if e.curves == nil {
				e.curves = map[track.Subject]bool{}
			}
			e.curves[t.Subject] = !e.curves[t.Subject]
		}
		for i, jump := range [...]struct {
			icon  kit.Icon
			label string
		}{{kit.IconBack, kit.T("Previous keyframe")}, {kit.IconForward, kit.T("Next keyframe")}} {
			at, _ := t.Search(c.Session.Now() + i)
			at += i - 1
			imgui.SameLine()
			imgui.BeginDisabledV(at < 0 || at >= len(t.Keys))
			if kit.IconButton(jump.icon, jump.label, false) {
				c.Session.SetPaused(true)
				c.Session.Seek(t.Keys[at].Step())
			}
			imgui.EndDisabled()
		}
		imgui.SameLine()
		if kit.IconButton(kit.IconTrash, kit.T("Delete the track"), false) {
			e.selection = arrange.Timeline{Tracks: tracks}.All()
			e.deleteSelection(c)
		}
	}
	return l
}

// plot maps a track's values to a lane. A preset is shown by how hard it blows.
type plot struct {
	field       *param.Field
	presets     sim.Presets
	strengths   map[string]float64
	least, most float64
	top, bottom float32
}

func (p *plot) keyValue(k *track.Key) []float64 {
	if p.field != nil {
		return k.Value
	}
	strength, known := p.strengths[k.Preset]
	if !known || k.With != nil {
		shape, _ := k.Shape(p.presets) // a missing one is drawn as still air
		strength = *shape.ConstantForce + *shape.SwayForce + *shape.RippleForce + *shape.RandomForce
		if k.With == nil {
			p.strengths[k.Preset] = strength
		}
	}
	return []float64{strength}
}

func (p *plot) value(span track.Span) []float64 {
	if p.field != nil {
		return span.Numbers(p.field)
	}
	from := p.keyValue(span.From)[0]
	return []float64{from + (p.keyValue(span.To)[0]-from)*span.Share}
}

func (p *plot) y(value float64) float32 {
	return min(max(p.bottom-float32((value-p.least)/(p.most-p.least))*(p.bottom-p.top), p.top-kit.Px(4)), p.bottom+kit.Px(4))
}

func (e *Editor) plotOf(c *kit.Context, v laneView, t *track.Track) *plot {
	p := &plot{field: t.Field(), presets: c.Scene().Presets(), strengths: map[string]float64{}, top: v.Min.Y + kit.Px(3),
		bottom: v.Max.Y - kit.Px(3)}
	keys := t.Keys
	if e.drag != nil { // the scale stands still under the mouse
		if at := track.Find(e.drag.from.Tracks, t.Subject); at >= 0 {
			keys = e.drag.from.Tracks[at].Keys
		}
	}
	for i := range keys {
		for _, number := range p.keyValue(&keys[i]) {
			p.least, p.most = min(p.least, number), max(p.most, number)
		}
	}
	if p.most == p.least {
		p.most = 1
	}
	if e.curves[t.Subject] {
		p.top, p.bottom, p.most = p.top+kit.Px(4), p.bottom-kit.Px(4), p.most+(p.most-p.least)/4
	}
	return p
}

func (e *Editor) paintTrack(c *kit.Context, v laneView, t *track.Track) {
	p, curved := e.plotOf(c, v, t), e.curves[t.Subject]
	paintCurve(v, t, p, curved)
	first, _ := t.Search(int(v.First))
	radius, boxing := kit.Px(5.5), e.boxing()
	var drawn crowd
	for i := first; i < len(t.Keys) && float64(t.Keys[i].At) <= v.First+v.Span; i++ {
		key := &t.Keys[i]
		at := imgui.Vec2{X: v.X(float64(key.At)), Y: (v.Min.Y + v.Max.Y) / 2}
		shown := drawn.admits(at.X)
		if !shown && !boxing {
			continue
		}
		h := handle{item: arrange.KeyItem(t, *key), step: key.Step(), words: func() string { return keyWords(p.field, key) }}
		color, places := kit.Accent, []float64{0}
		if e.selection[h.item] {
			color = selectedColor
		}
		if curved {
			places = p.keyValue(key)
		}
		for component, number := range places {
			if curved {
				at.Y, h.reshape = p.y(number), p.raise(t.Subject, component)
			}
			h.low, h.high = at.Sub(imgui.Vec2{X: radius, Y: 1.5 * radius}), at.Add(imgui.Vec2{X: radius, Y: 1.5 * radius})
			e.handles = append(e.handles, h)
			if shown {
				paintKey(v.List, at, radius, key.Ease, color)
			}
		}
		limit := v.Max.X
		if i+1 < len(t.Keys) {
			limit = v.X(float64(t.Keys[i+1].At)) - radius
		}
		if curved { // off the curve
			at.Y -= kit.Px(9)
		}
		caption(v, imgui.Vec2{X: at.X + radius + kit.Px(2), Y: max(at.Y-imgui.TextLineHeight()/2, v.Min.Y)}, limit, kit.Ink, h.words)
	}
}

// paintKey tells the eases apart by shape: a diamond, a disc for smooth and a square for hold.
func paintKey(list *imgui.DrawList, at imgui.Vec2, radius float32, ease track.Ease, color kit.Color) {
	switch half := (imgui.Vec2{X: radius * 0.75, Y: radius * 0.75}); ease {
	case track.Smooth:
		list.AddCircleFilledV(at, radius*0.85, color.U32(), 12)
	case track.Hold:
		list.AddRectFilled(at.Sub(half), at.Add(half), color.U32())
	default:
		diamond(list, at, radius, color, false)
	}
}

// raise returns the drag of a key in the curve view, which moves the selection in time and this track's keys in value.
func (p *plot) raise(subject track.Subject, component int) func(arrange.Timeline, int, float32) arrange.Timeline {
	if p.field == nil {
		return nil
	}
	return func(selected arrange.Timeline, steps int, up float32) arrange.Timeline {
		perPixel := (p.most - p.least) / float64(p.bottom-p.top)
		digits := min(max(int(math.Ceil(-math.Log10(perPixel))), 0), 4)
		return selected.Shifted(steps).WithKeys(func(t *track.Track, k *track.Key) {
			if t.Subject == subject && math.Abs(float64(up)) >= float64(kit.Px(3)) {
				k.Value = slices.Clone(k.Value)
				k.Value[component] = min(max(kit.Round(k.Value[component]+float64(up)*perPixel, digits), p.field.Min), p.field.Max)
			}
		})
	}
}

func paintCurve(v laneView, t *track.Track, p *plot, curved bool) {
	var lines [3][]imgui.Vec2
	for x := max(v.X(float64(t.Keys[0].At)), v.Min.X); x <= v.Max.X; x += kit.Px(3) {
		span, _ := t.SpanAt(max(int(math.Round(v.Step(x))), t.Keys[0].Step()))
		for component, value := range p.value(span) {
			lines[component] = append(lines[component], imgui.Vec2{X: x, Y: p.y(value)})
		}
	}
	if curved {
		v.List.AddLine(imgui.Vec2{X: v.Min.X, Y: p.y(0)}, imgui.Vec2{X: v.Max.X, Y: p.y(0)}, kit.Rule.U32())
	}
	for component, line := range lines {
		color := kit.Accent
		if len(lines[1]) > 0 {
			color = componentColors[component]
		}
		if !curved {
			color = color.Alpha(0.4)
		}
		for _, point := range line {
			v.List.PathLineTo(point)
		}
		v.List.PathStrokeV(color.U32(), 0, kit.Px(1.5))
	}
}
