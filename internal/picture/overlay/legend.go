package overlay

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/kazami/kazami/internal/picture/bounds"
	"github.com/kazami/kazami/internal/picture/sketch"
	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
)

var (
	nameColor       = color.NRGBA{0, 255, 0, 255}
	aliasColor      = color.NRGBA{0, 255, 255, 255}
	drivenColor     = color.NRGBA{255, 0, 255, 255}
	overriddenColor = color.NRGBA{235, 175, 235, 255}
	undrivenColor   = color.NRGBA{128, 128, 128, 130}
	progressColor   = color.NRGBA{255, 120, 200, 255}
)

// legend is a model's name, its aliases under that, and under those a small figure for each layer.
type legend struct {
	*subject
	legendStyle
	lines   []string // the name, and then the aliases from the lowest priority
	columns int      // of figures
	corner  sketch.Point
	extent  sketch.Point
}

// legendStyle is in pixels.
type legendStyle struct {
	font int
	cell sketch.Point // for a figure; zero leaves them out
}

func (s legendStyle) lineHeight() float64 { return math.Round(1.3 * float64(s.font)) }

func (s legendStyle) indent(line int) float64 { return 0.6 * float64(s.font*min(line, 8)) }

// placeLegends uses the roomiest style in which all of them fit, and failing that shows as many as it can.
func (d *diagram) placeLegends(subjects []subject) (legends []legend) {
	for _, size := range [...]struct{ font, figure float64 }{{17, 104}, {15, 76}, {13, 52}, {13, 0}, {10, 0}} {
		style := legendStyle{d.fontSize(size.font), sketch.Point{0.62, 1}.Mul(size.figure * d.scale)}
		d.layout.Clear()
		legends = legends[:0]
		area := 0.0
		for i := range subjects {
			l := d.measureLegend(&subjects[i], style)
			wanted := d.beside(l.crown(), 0.2*l.height()).Sub(sketch.Point{0, l.lineHeight()})
			var fits bool
			if l.corner, fits = d.layout.Place(wanted, l.extent, math.Inf(1)); fits {
				legends, area = append(legends, l), area+l.extent[0]*l.extent[1]
			}
		}
		if len(legends) == len(subjects) && area < 0.4*d.lens.Width*d.lens.Height {
			break
		}
	}
	return legends
}

func (d *diagram) measureLegend(s *subject, style legendStyle) legend {
	l := legend{subject: s, legendStyle: style}
	l.lines = []string{rig.Printable(s.figure.Alias) + "(" + rig.Printable(s.figure.Model.Name) + ")"}
	layers := len(s.Layers)
	for i := range layers {
		l.lines = append(l.lines, rig.Printable(s.Layers[i].Alias))
	}
	room := d.layout.Size.Sub(sketch.Point{2, 2}.Mul(d.layout.Gap + 1))
	if most := max(int(room[1]/l.lineHeight()), 2); len(l.lines) > most && l.cell[1] == 0 {
		l.lines = append(l.lines[:most-1], "…")
	}
	for i := range l.lines {
		l.lines[i] = d.Fit(l.lines[i], l.font, min(room[0], 24*float64(l.font))-l.indent(i))
		l.extent[0] = max(l.extent[0], l.indent(i)+d.Measure(l.lines[i], l.font))
	}
	l.extent[1] = l.lineHeight() * float64(len(l.lines))
	if l.columns = min(layers, 4); l.columns > 0 {
		l.extent[0] = max(l.extent[0], l.cell[0]*float64(l.columns))
		l.extent[1] += l.cell[1] * math.Ceil(float64(layers)/float64(l.columns))
	}
	return l
}

// legend draws one; a leader says which model it belongs to.
func (d *diagram) legend(l *legend, leader bool) {
	if crown, ok := d.project(l.crown()); ok && leader {
		start := sketch.Point{mgl64.Clamp(crown[0], l.corner[0]-d.layout.Gap, l.corner[0]+l.extent[0]), l.corner[1] + l.lineHeight()/2}
		d.Line(start, crown, d.scale, undrivenColor)
	}
	for i, text := range l.lines {
		c, strength := nameColor, 1.0
		if i > 0 {
			c, strength = aliasColor, 0.4+0.6*l.Layers[i-1].Strength
		}
		at := l.corner.Add(sketch.Point{l.indent(i), l.lineHeight() * (float64(i) + 0.5)})
		d.Text(at, text, l.font, faded(c, strength), faded(outlineColor, strength))
	}
	if l.cell[1] == 0 || len(l.Layers) == 0 {
		return
	}
	body := l.body()
	for i := range l.Layers {
		row, column := i/l.columns, i%l.columns
		corner := l.corner.Add(sketch.Point{l.cell[0] * float64(column), l.lineHeight()*float64(len(l.lines)) + l.cell[1]*float64(row)})
		d.layerFigure(l, &l.Layers[i], body, corner)
		d.progress(l.Layers[i].Layer, corner.Add(sketch.Point{0.08 * l.cell[0], l.cell[1] - 6*d.scale}), 0.84*l.cell[0])
	}
}

// body is the part of a skeleton that a small figure shows.
type body struct {
	bones  []int
	joined []int      // for each, the bone that a line leads to, or rig.None
	bounds bounds.Box // at rest
}

func (s *subject) body() body {
	bones, left := s.figure.Model.Skeleton.Bones(), s.swaying()
	b, centre := body{bounds: bounds.Empty()}, s.centre()
	above := make([]int, len(bones)) // the nearest ancestor that is shown
	shown := make([]bool, len(bones))
	for _, i := range s.figure.Model.Skeleton.Order() {
		bone := &bones[i]
		if above[i] = bone.Parent; bone.Parent != rig.None {
			left[i] = left[i] || left[bone.Parent] // with whatever hangs from a swaying bone
			if !shown[bone.Parent] {
				above[i] = above[bone.Parent]
			}
		}
		if shown[i] = !left[i] && (!bone.Hidden || bone.Role == rig.IKTip); !shown[i] {
			continue
		}
		joined := above[i]
		// The line from a bone that carries the whole body is no limb.
		if bone.Role == rig.IKGoal || joined != rig.None && centre != rig.None && s.figure.Model.Skeleton.OnGround(joined) {
			joined = rig.None
		}
		b.bones, b.joined = append(b.bones, i), append(b.joined, joined)
		if joined != rig.None {
			b.bounds = b.bounds.With(bone.Position).With(bones[joined].Position)
		}
	}
	if b.bounds.Empty() {
		b.bounds = s.bounds
	}
	return b
}

// layerFigure draws the body as one layer alone poses it: pink where the layer acts, pale where a higher one wins, and grey elsewhere.
func (d *diagram) layerFigure(l *legend, layer *Layer, b body, corner sketch.Point) {
	turn := d.heading().Mul(l.figure.Placement.Rot)
	foot, size := b.bounds.Low.Lerp(b.bounds.High, 0.5), b.bounds.High.Sub(b.bounds.Low)
	if centre := l.centre(); centre != rig.None {
		foot = layer.Joints[centre].Pos
	}
	foot.Y = b.bounds.Low.Y
	tall := l.cell[1] - 13*d.scale
	zoom := min(0.92*tall/max(size.Y, 1e-3), 1.2*l.cell[0]/max(size.X, size.Z, 1e-3))
	at := func(bone int) sketch.Point {
		p := turn.Rotate(layer.Joints[bone].Pos.Sub(foot)).Scale(zoom)
		return corner.Add(sketch.Point{mgl64.Clamp(l.cell[0]/2+p.X, 0, l.cell[0]), mgl64.Clamp(tall-p.Y, 0, tall) + 3*d.scale})
	}
	for _, c := range [...]color.NRGBA{undrivenColor, overriddenColor, drivenColor} {
		for i, bone := range b.bones {
			if colorOfUse(layer.Uses[bone]) != c {
				continue
			}
			width := d.scale
			if c != undrivenColor {
				width *= 1.5
				d.Disc(at(bone), width, c)
			}
			if b.joined[i] != rig.None {
				d.Line(at(bone), at(b.joined[i]), width, c)
			}
		}
	}
}

func colorOfUse(use motion.Use) color.NRGBA {
	switch use {
	case motion.Absent, motion.Skipped, motion.Muted:
		return undrivenColor
	case motion.Overridden:
		return overriddenColor
	}
	return drivenColor
}

func (d *diagram) progress(layer motion.Layer, corner sketch.Point, width float64) {
	share := 1.0
	if layer.Length > 0 {
		share = mgl64.Clamp(layer.Shown/layer.Length, 0, 1)
	}
	rim, height := sketch.Point{d.scale, d.scale}, 4*d.scale
	d.Box(corner.Sub(rim), corner.Add(sketch.Point{width, height}).Add(rim), height, faded(outlineColor, 0.8))
	d.Box(corner, corner.Add(sketch.Point{width * share, height}), height, progressColor)
}
