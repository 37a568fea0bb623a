// Package overlay draws the diagrams of bones, physics and IK as flat shapes and text. It needs no OpenGL, and
// reads a captured frame and its [Inspection], never a running scene.
package overlay

import (
	"image/color"
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/picture/bounds"
	"github.com/kazami/kazami/internal/picture/lens"
	"github.com/kazami/kazami/internal/picture/sketch"
	"github.com/kazami/kazami/rig"
)

// Painter holds the overlays of the last picture. The zero value is ready.
type Painter struct {
	sketch.Sketch
	rest map[*rig.Model]bounds.Box // of the models in that picture, since measuring one reads every vertex
}

// Paint replaces the sketch. The scale enlarges text and lines.
func (p *Painter) Paint(frame *display.Frame, o *Options, size sketch.Point, scale float64) {
	p.Begin(size)
	subjects := p.subjects(frame, o.Inspection.Models)
	d := diagram{Sketch: &p.Sketch, lens: lens.New(frame.Camera, size[0], size[1]), options: o, scale: scale}
	d.layout = sketch.Layout{Size: size, Gap: 3 * scale}
	var legends []legend
	if o.Shown&Bones != 0 {
		legends = d.placeLegends(subjects) // first, so that other labels keep clear of them
		for i := range subjects {
			d.skeleton(&subjects[i])
		}
	}
	if o.Shown&Physics != 0 {
		d.physics(subjects)
	}
	if o.Shown&IK != 0 {
		for i := range subjects {
			d.controllers(&subjects[i])
		}
	}
	if d.marks(); o.Shown != 0 {
		d.selectedBone(subjects)
	}
	for i := range legends {
		d.legend(&legends[i], len(legends) > 1)
	}
}

func (p *Painter) subjects(frame *display.Frame, models []Model) (subjects []subject) {
	if p.rest == nil {
		p.rest = map[*rig.Model]bounds.Box{}
	}
	for i := range models {
		figure := &frame.Figures[models[i].Figure]
		if _, known := p.rest[figure.Model]; !known {
			p.rest[figure.Model] = bounds.Of(figure.Model.Bounds())
		}
		subjects = append(subjects, subject{&models[i], figure, p.rest[figure.Model]})
	}
	maps.DeleteFunc(p.rest, func(model *rig.Model, _ bounds.Box) bool {
		return !slices.ContainsFunc(subjects, func(s subject) bool { return s.figure.Model == model })
	})
	return subjects
}

// outlineColor goes round text and dots, which makes bright colours legible on white.
var outlineColor = color.NRGBA{16, 18, 28, 235}

var (
	textColor  = color.NRGBA{255, 255, 255, 255}
	plateColor = color.NRGBA{16, 18, 28, 200}
)

// diagram is the overlays of one picture, in its final pixels.
type diagram struct {
	*sketch.Sketch
	layout  sketch.Layout
	lens    lens.Lens
	options *Options
	scale   float64
}

// subject is a model with the pose that the picture shows.
type subject struct {
	*Model
	figure *display.Figure
	bounds bounds.Box // at rest
}

func (s *subject) joint(bone int) rig.Vec3 { return s.figure.Place(s.figure.Bones[bone].Pos) }

func (s *subject) height() float64 { return max(s.bounds.High.Y-s.bounds.Low.Y, 1e-3) }

// centre returns the bone that carries the body about, or rig.None.
func (s *subject) centre() int { return s.figure.Model.Skeleton.Humanoid().Centre }

// crown returns the top of the model as if it stood upright where it is now. Unlike its head, this does not bob.
func (s *subject) crown() rig.Vec3 {
	top := s.bounds.Low.Lerp(s.bounds.High, 0.5)
	if centre := s.centre(); centre != rig.None {
		top = s.figure.Bones[centre].Pos
	}
	top.Y = s.bounds.High.Y
	return s.figure.Place(top)
}

func faded(c color.NRGBA, share float64) color.NRGBA {
	c.A = uint8(math.Round(float64(c.A) * mgl64.Clamp(share, 0, 1)))
	return c
}

// palette tells groups and controllers apart. It avoids the legend's green, cyan and pink, and shows on white and on black.
var palette = [...]color.NRGBA{
	{255, 140, 0, 255}, {60, 130, 255, 255}, {30, 175, 110, 255}, {170, 100, 255, 255}, {215, 180, 0, 255}, {190, 110, 80, 255},
}
