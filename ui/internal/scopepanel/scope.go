//go:build !headless

// Package scopepanel is the Wind Scope, which plots the terms of a wind over time.
package scopepanel

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/kit"
	"github.com/kazami/kazami/ui/internal/plot"
)

// series are the scope's lines, in the colours of KawaiiPhysics. The first is drawn on top.
var series = [...]struct {
	label  string
	color  kit.Color
	value  func(sim.WindTerms) float64
	dashed bool
}{
	{kit.N("Total"), 0xffffffff, sim.WindTerms.Total, false},
	{kit.N("Constant"), 0xf59a42ff, func(t sim.WindTerms) float64 { return t.Constant }, false},
	{kit.N("Sway"), 0xeedd55ff, func(t sim.WindTerms) float64 { return t.Sway }, false},
	{kit.N("Ripple"), 0x4fd8e8ff, func(t sim.WindTerms) float64 { return t.Ripple }, false},
	{kit.N("Cycle"), 0x6f9bffff, func(t sim.WindTerms) float64 { return t.Cycle }, true},
	{kit.N("Random"), 0xf58fd0ff, func(t sim.WindTerms) float64 { return t.Random }, false},
	{kit.N("Gust"), 0xf5564eff, func(t sim.WindTerms) float64 { return t.Gust }, false},
}

// inAir converts to m/s.
func inAir(t sim.WindTerms) sim.WindTerms {
	const k = param.MetresPerForce
	return sim.WindTerms{Constant: k * t.Constant, Sway: k * t.Sway, Ripple: k * t.Ripple, Cycle: t.Cycle, Random: k * t.Random,
		Gust: k * t.Gust}
}

const presetColor = kit.Good

// Subject is the wind that is plotted.
type Subject struct {
	Group *engine.Group // nil if there is no wind
	Wind  int           // among the group's

	Preset     *sim.Preset // is laid over the plot, unless it is nil
	PresetName string
}

// Panel is the Wind Scope.
type Panel struct {
	ask     func(*kit.Context) Subject
	subject Subject // of this frame
	history history
	drawn   bool

	window float64 // seconds
	rate   float64 // 0 at the root, 1 at the tip
	hidden [len(series)]bool
	held   bool
	shown  chart
}

// chart is the steps that the scope shows.
type chart struct {
	samples []sample
	now     int  // among the samples; those after it are a forecast
	preview bool // it is worked out from edited values that have not blown yet
}

// New returns a scope that asks, in each frame and step, what it is to plot.
func New(ask func(*kit.Context) Subject) *Panel { return &Panel{ask: ask, window: 8} }

// ID implements kit.Panel.
func (*Panel) ID() string { return "scope" }

// Title implements kit.Panel.
func (*Panel) Title() string { return kit.T("Wind Scope") }

// Opened implements kit.Opener.
func (p *Panel) Opened(*kit.Context) { p.history, p.drawn, p.held = history{}, false, false }

// Stepped implements kit.Stepper.
func (p *Panel) Stepped(c *kit.Context, live *engine.Scene) {
	if subject := p.ask(c); subject.Group != nil {
		p.history.follow(live, subject.source())
	}
}

// Draw implements kit.Panel.
func (p *Panel) Draw(c *kit.Context) {
	p.subject = p.ask(c)
	if p.subject.Group == nil || !c.Scene().Physics() {
		kit.Hint(kit.T("There is no wind to show. The Wind panel says why."))
		return
	}
	if !p.held {
		p.update(c)
	}
	legend := min(kit.Px(160), imgui.ContentRegionAvail().X/2)
	width := max(imgui.ContentRegionAvail().X-legend-imgui.CurrentStyle().ItemSpacing().X, 1)
	imgui.BeginGroup()
	p.drawControls(width)
	cursor := p.drawChart(imgui.Vec2{X: width, Y: min(max(imgui.ContentRegionAvail().Y, kit.Px(60)), kit.Px(600))})
	imgui.EndGroup()
	imgui.SameLine()
	p.drawLegend(inAir(p.shown.samples[cursor].Terms(p.rate)), legend, imgui.ItemRectSize().Y)
}

func (p *Panel) update(c *kit.Context) {
	h := &p.history
	fresh := h.follow(c.Scene(), p.subject.source())
	steps := int(min(max(p.window, 1), longestWindow) * message.StepsPerSecond)
	now := max(c.Scene().Now(), 0)
	first, foreseen := max(now-steps, 0), hasTimeline(c.Session)
	if foreseen {
		first = max(now-steps*2/3, 0)
	}
	budget := message.StepsPerSecond / 6 // of steps to replay in this frame
	switch {
	case !p.drawn && c.Session.Paused(): // it may be a still, which has no later frames
		budget = math.MaxInt
	case fresh: // a drag along the timeline starts anew in every frame
		budget = 0
	case c.Session.Paused() && !kit.Editing(): // the window soon stops drawing
		budget = max(steps/6, message.StepsPerSecond)
	}
	if budget > 0 {
		h.recover(c.Session, first, budget)
	}
	if foreseen && budget > 0 {
		h.future.extend(c.Session, h.source, first+steps, budget)
	}
	p.drawn = true

	present := h.source.stateIn(c.Scene())
	p.shown = chart{samples: p.shown.samples[:0], now: now - first, preview: h.at(now, present).Params != present.Params}
	for step := first; step <= first+steps; step++ {
		s := h.at(step, present)
		if coming, known := h.future.at(step); known && foreseen && step > now {
			s = coming
		} else if p.shown.preview {
			s.Params = present.Params
		}
		p.shown.samples = append(p.shown.samples, s)
	}
}

func (p *Panel) drawControls(width float32) {
	right := imgui.CursorPosX() + width
	if kit.IconButton(kit.IconPause, kit.T("Hold the plot"), p.held) {
		p.held = !p.held
	}
	for rate, label := range []string{kit.T("Root"), kit.T("Tip")} {
		imgui.SameLineV(0, kit.Px(2))
		if kit.Toggle(label, p.rate == float64(rate), 0) {
			p.rate = float64(rate)
		}
		kit.Tooltip(kit.T("Where on a chain the wind is measured. The ripple reaches the tip later."))
	}
	imgui.SameLine()
	imgui.SetNextItemWidth(kit.Px(64))
	imgui.BeginDisabledV(p.held)
	kit.Slider{Label: "##window", Tooltip: kit.T("How much time the plot shows."), Unit: "s", Min: 2, Max: longestWindow}.Draw(&p.window)
	imgui.EndDisabled()
	p.window = min(max(p.window, 2), longestWindow)

	text := p.subject.Group.Tag()
	if p.subject.Group.Follows(p.subject.Wind) != nil && !p.subject.Group.HasOwnWind(p.subject.Wind) {
		text = kit.Tf("Shared wind, at %s", text)
	}
	if p.subject.Wind > 0 {
		text += ", " + kit.Tf("Wind %d", p.subject.Wind+1)
	}
	if p.shown.preview {
		text = kit.Tf("Preview: %s", text)
	}
	imgui.SameLine()
	kit.Colored(kit.Faint, kit.Fit(text, right-imgui.CursorPosX()))
	kit.Mark(text)
	kit.Tooltip(text, kit.T("Total = (Constant + Sway + Ripple) × Cycle + Random + Gust"))
}

// lines returns the values of each series, and then those of the hovered preset, if any.
func (p *Panel) lines() (lines [len(series)][]float64, preset []float64) {
	for _, s := range p.shown.samples {
		terms := inAir(s.Terms(p.rate))
		for i := range series {
			if !p.hidden[i] {
				lines[i] = append(lines[i], series[i].value(terms))
			}
		}
		if p.subject.Preset != nil {
			preset = append(preset, s.Params.With(p.subject.Preset.Update()).Sample(s.Time, p.rate).Total()*param.MetresPerForce)
		}
	}
	return lines, preset
}

// drawChart returns the sample under the mouse, or else the present one.
func (p *Panel) drawChart(size imgui.Vec2) (cursor int) {
	imgui.InvisibleButton("chart", size)
	kit.Mark("chart")
	area, samples := plot.OnItem(kit.Px(3)), p.shown.samples
	secondsOf := func(i int) float64 { return float64(samples[i].step) / message.StepsPerSecond }
	lines, preset := p.lines()
	area.Left, area.Right = secondsOf(0), secondsOf(len(samples)-1)
	area.Bottom, area.Top = fitRange(append(lines[:], preset))
	area.List.PushClipRectV(imgui.ItemRectMin(), imgui.ItemRectMax(), true)
	defer area.List.PopClipRect()
	area.Low.X += kit.TextWidth("-000")
	area.High.Y -= 0.6 * imgui.TextLineHeight()
	drawGrid(area)

	pointsOf := func(values []float64) (points []imgui.Vec2) {
		for i, value := range values {
			points = append(points, area.At(secondsOf(i), value))
		}
		return points
	}
	for i, values := range slices.Backward(lines[:]) {
		if len(values) == 0 || i > 0 && !slices.ContainsFunc(values, func(value float64) bool { return value != 0 }) {
			continue
		}
		stroke, thickness, points := area.Line, float32(1), pointsOf(values)
		if i == 0 {
			thickness = 2
		} else if series[i].dashed {
			stroke = area.Dashes
		}
		stroke(points[:p.shown.now+1], series[i].color, thickness)
		stroke(points[p.shown.now:], series[i].color.Alpha(0.25), thickness)
	}
	if preset != nil {
		area.Line(pointsOf(preset), presetColor, 2)
		name := kit.Plain(p.subject.PresetName)
		area.List.AddTextVec2(imgui.Vec2{X: area.Low.X + kit.Px(4), Y: area.Low.Y}, presetColor.U32(), name)
		kit.Mark(name)
	}
	cursor = p.shown.now
	if cursor < len(samples)-1 {
		area.Moment(secondsOf(cursor), kit.Accent)
	}
	if imgui.IsItemHovered() {
		time, _ := area.ValueAt(imgui.MousePos())
		cursor = int(math.Round((time - area.Left) * message.StepsPerSecond))
		area.Moment(secondsOf(cursor), kit.Ink)
		area.Label(imgui.Vec2{X: area.High.X - kit.Px(4), Y: area.Low.Y}, 1, 0, fmt.Sprintf("%.2f s", secondsOf(cursor)))
	}
	return cursor
}

// fitRange holds all values and zero. It moves in round steps, so that the plot does not breathe.
func fitRange(lines [][]float64) (bottom, top float64) {
	top = 1
	for _, values := range lines {
		for _, value := range values {
			bottom, top = min(bottom, value), max(top, value)
		}
	}
	step := plot.GridStep(top-bottom, 10)
	return (math.Floor(bottom/step) - 0.5) * step, (math.Ceil(top/step) + 0.5) * step
}

func drawGrid(area plot.Plot) {
	size, line := area.High.Sub(area.Low), imgui.TextLineHeight()
	step := plot.GridStep(area.Top-area.Bottom, max(float64(size.Y/line), 2))
	for n := math.Ceil(area.Bottom / step); n*step <= area.Top; n++ {
		color := kit.Rule.Alpha(0.6)
		if n == 0 {
			color = kit.Faint.Alpha(0.6)
		}
		area.Level(n*step, color)
		point := area.At(area.Left, n*step)
		point.Y = min(max(point.Y, area.Low.Y+line/4), area.High.Y-line/4)
		area.Label(point.Sub(imgui.Vec2{X: kit.Px(4)}), 1, 0.5, strconv.FormatFloat(n*step+0, 'g', 4, 64))
	}
	step = plot.GridStep(area.Right-area.Left, max(float64(size.X/kit.Px(60)), 2))
	for n := math.Ceil(area.Left / step); n*step <= area.Right; n++ {
		area.Moment(n*step, kit.Rule.Alpha(0.6))
		area.Label(area.At(n*step, area.Bottom), 0.5, 0.25, param.FormatNumber(kit.Round(n*step, 2))+" s")
	}
}

// drawLegend has each series' switch and its value.
func (p *Panel) drawLegend(terms sim.WindTerms, width, height float32) {
	imgui.BeginGroup()
	imgui.PushStyleVarY(imgui.StyleVarItemSpacing, 0)
	list, line := imgui.WindowDrawList(), imgui.TextLineHeight()
	row := float32(int(min(max(height/float32(len(series)), 0.8*line), imgui.FrameHeight())))
	for i, s := range series {
		if imgui.InvisibleButton(s.label, imgui.Vec2{X: max(width, 1), Y: row}) {
			p.hidden[i] = !p.hidden[i]
		}
		value := fmt.Sprintf("%.1f m/s", kit.Round(s.value(terms), 1))
		if s.dashed {
			value = fmt.Sprintf("%.2f ×", s.value(terms))
		}
		kit.Mark(s.label)
		kit.Mark(s.label + " " + value)
		kit.Tooltip(kit.T("Click to show or hide this line."), kit.T("In m/s, except Cycle, which is a factor."))
		color := s.color
		if p.hidden[i] {
			color = kit.Faint.Alpha(0.5)
		}
		corner := imgui.ItemRectMin()
		top := corner.Y + (row-line)/2
		list.AddLineV(corner.Add(imgui.Vec2{Y: row / 2}), corner.Add(imgui.Vec2{X: kit.Px(10), Y: row / 2}), color.U32(), kit.Px(3))
		list.AddTextVec2(imgui.Vec2{X: corner.X + kit.Px(15), Y: top}, color.U32(), kit.T(s.label))
		list.AddTextVec2(imgui.Vec2{X: corner.X + width - kit.TextWidth(value), Y: top}, color.U32(), value)
	}
	imgui.PopStyleVar()
	imgui.EndGroup()
}
