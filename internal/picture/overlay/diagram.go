package overlay

import (
	"image/color"
	"math"

	"github.com/kazami/kazami/internal/picture/sketch"
	"github.com/kazami/kazami/rig"
)

// The methods here draw things of the world. Widths, and the sizes of dots and text, are pixels at scale 1.

func (d *diagram) project(point rig.Vec3) (at sketch.Point, ok bool) {
	at[0], at[1], ok = d.lens.Project(point)
	return at, ok
}

func (d *diagram) inPicture(at sketch.Point) bool {
	return at[0] >= 0 && at[1] >= 0 && at[0] <= d.lens.Width && at[1] <= d.lens.Height
}

func (d *diagram) segment(from, to rig.Vec3, width float64, c color.NRGBA) {
	a, b := d.lens.ToEye.Apply(from), d.lens.ToEye.Apply(to)
	if a.Z > b.Z {
		a, b = b, a
	}
	if near := d.lens.Reach() / 1000; !d.lens.View.Orthographic && a.Z < near {
		if b.Z <= near {
			return
		}
		a = a.Lerp(b, (near-a.Z)/(b.Z-a.Z))
	}
	x0, y0, _ := d.lens.ProjectEye(a)
	x1, y1, _ := d.lens.ProjectEye(b)
	d.Line(sketch.Point{x0, y0}, sketch.Point{x1, y1}, width*d.scale, c)
}

func (d *diagram) dot(point rig.Vec3, radius float64, c color.NRGBA) {
	if at, ok := d.project(point); ok {
		d.Disc(at, (radius+0.8)*d.scale, faded(outlineColor, 0.7*float64(c.A)/255))
		d.Disc(at, radius*d.scale, c)
	}
}

// arc sweeps the end of a spoke about a unit axis, and returns where it stops.
func (d *diagram) arc(centre, axis, spoke rig.Vec3, angle, width float64, c color.NRGBA) rig.Vec3 {
	pixels := spoke.Len() / max(d.lens.PixelSize(centre), 1e-9)
	steps := 1
	if smooth := math.Abs(angle) * math.Sqrt(pixels) / 1.5; smooth > 1 { // keeps chords within a third of a pixel
		steps = int(min(smooth, 64)) + 1
	}
	turn := rig.AxisAngle(axis, angle/float64(steps))
	for range steps {
		next := turn.Rotate(spoke)
		d.segment(centre.Add(spoke), centre.Add(next), width, c)
		spoke = next
	}
	return centre.Add(spoke)
}

// sight returns the direction in which the camera sees a point.
func (d *diagram) sight(point rig.Vec3) rig.Vec3 {
	if direction := point.Sub(d.lens.View.Eye.Pos).Unit(); !d.lens.View.Orthographic && direction != (rig.Vec3{}) {
		return direction
	}
	return d.lens.Forward()
}

// heading returns the rotation that undoes the camera's turn about the vertical, for small figures that stay upright.
func (d *diagram) heading() rig.Quat {
	right := d.lens.View.Eye.Rot.Rotate(rig.Vec3{X: 1})
	return rig.AxisAngle(rig.Vec3{Y: 1}, math.Atan2(right.Z, right.X))
}

// beside returns the place in the picture that is some units of the world to the right of a point.
func (d *diagram) beside(point rig.Vec3, units float64) sketch.Point {
	at, ok := d.project(point)
	if !ok {
		return sketch.Point{}
	}
	return at.Add(sketch.Point{units / d.lens.PixelSize(point), 0})
}

func (d *diagram) fontSize(size float64) int { return max(int(math.Round(size*d.scale)), 6) }

// plate is text on a dark ground, which stays sharp at sizes where an outline would clog it.
type plate struct {
	text   string
	size   int
	extent sketch.Point
}

// plate measures a line of text, cut to a width that suits a label.
func (d *diagram) plate(text string) plate {
	size := d.fontSize(13)
	padding := float64(size)
	text = d.Fit(rig.Printable(text), size, min(260*d.scale, d.lens.Width/2))
	return plate{text, size, sketch.Point{d.Measure(text, size) + padding, 1.4 * float64(size)}}
}

func (d *diagram) drawPlate(p plate, corner sketch.Point, ink, ground color.NRGBA) {
	d.Box(corner, corner.Add(p.extent), p.extent[1]/2, ground)
	d.Text(corner.Add(sketch.Point{float64(p.size), p.extent[1]}.Mul(0.5)), p.text, p.size, ink, color.NRGBA{})
}
