package mascot

import (
	"math"

	"github.com/kazami/kazami/assets/internal/paint"
	"github.com/kazami/kazami/assets/internal/shape"
	"github.com/kazami/kazami/rig"
)

// The head is a stack of level sections. Heights on it count from the chin.
const (
	headHeight = 4.75
	noseHeight = 0.98
	browLine   = 2.32 // the skin above this does not stretch with the lids
	// faceRadius is the head's half width at the eyes. Features are laid out as if it were that wide all the way.
	faceRadius = 2.15
)

var (
	headHalfWidth = shape.Through(0, 0, 0.04, 0.27, 0.14, 0.7, 0.34, 1.26, 0.62, 1.72, 1, 2.01, 1.5, 2.14,
		2.2, 2.2, 2.9, 2.22, 3.6, 2, 4.2, 1.42, 4.6, 0.7, headHeight, 0)
	headFront = shape.Through(0, -1.45, 0.04, -1.62, 0.14, -1.77, 0.34, -1.92, 0.62, -2.03, 1, -2.08, 1.5, -2.04,
		2.2, -2.04, 2.9, -2.05, 3.6, -1.8, 4.2, -1.25, 4.6, -0.55, headHeight, 0.1)
	headBack = shape.Through(0, -1.45, 0.04, -1, 0.14, -0.3, 0.34, 0.55, 0.62, 1.15, 1, 1.6, 1.5, 2,
		2.2, 2.3, 2.9, 2.35, 3.6, 2.1, 4.2, 1.55, 4.6, 0.8, headHeight, 0.1)
)

// onHead returns the skin at an angle from the front, in degrees, and a height.
func onHead(angle, height float64) rig.Vec3 {
	sin, cos := math.Sincos(angle * shape.Degree)
	if cos > 0 { // the face is flatter than an ellipse
		cos *= 1 + 0.2*sin*sin
	}
	x, front, back := headHalfWidth(height)*sin, headFront(height), headBack(height)
	nose := 0.13 * shape.Step(0.24, 0, math.Abs(x)) * shape.Step(0.34, 0, math.Abs(height-noseHeight))
	return rig.V(x, chinY+height, shape.Mix(back, front-nose, (1+cos)/2))
}

// headNormal looks past the nose, so that the face shades as one smooth form.
func headNormal(angle, height float64) rig.Vec3 {
	const turn, rise = 14, 0.3
	across := onHead(angle+turn, height).Sub(onHead(angle-turn, height))
	down := onHead(angle, max(height-rise, 0)).Sub(onHead(angle, min(height+rise, headHeight)))
	if across.Len() < 1e-6 {
		return shape.Up.Scale(math.Copysign(1, height-1))
	}
	return across.Cross(down).Unit()
}

func faceAngle(x float64) float64 { return math.Asin(x/faceRadius) / shape.Degree }

// onFace lays a flat drawing, with X across the face and Y up from the chin, on the skin.
// Its Z is the depth under the skin.
func onFace(drawing shape.Mesh) shape.Mesh {
	return drawing.Each(func(v *shape.Vertex) {
		angle, height := faceAngle(v.Pos.X), v.Pos.Y
		v.Normal = headNormal(angle, height)
		v.Pos = onHead(angle, height).Sub(v.Normal.Scale(v.Pos.Z))
	}).Bind(boneHead)
}

// halfHead is the left half of the skin. It is made of an upper and a lower sheet, which part at the eyelids.
func halfHead(e eye) shape.Mesh {
	type column struct{ angle, upperLid, lowerLid float64 }
	var columns []column
	for _, x := range []float64{0, 0.1, 0.22, 0.35} {
		columns = append(columns, column{faceAngle(x), innerCorner.Y, innerCorner.Y})
	}
	for i := range lidSteps + 1 {
		upper, lower := e.upperLid(float64(i)/lidSteps), e.lowerLid(float64(i)/lidSteps)
		columns = append(columns, column{faceAngle(upper.X), upper.Y, lower.Y})
	}
	for _, angle := range []float64{56, 62, 69, 77, 87, 100, 120, 150, 180} {
		columns = append(columns, column{angle, outerCorner.Y, outerCorner.Y})
	}
	sheet := func(heights func(column) []float64) shape.Mesh {
		return shape.Lattice(len(columns)-1, len(heights(columns[0]))-1, func(i, row int) rig.Vec3 {
			return rig.V(columns[i].angle, heights(columns[i])[row], 0)
		})
	}
	return shape.Join(
		sheet(func(c column) []float64 { return []float64{headHeight, 4.2, 3.6, 3.1, browLine, c.upperLid} }),
		sheet(func(c column) []float64 {
			return []float64{c.lowerLid, shape.Mix(c.lowerLid, noseHeight, 0.6), noseHeight, 0.82, 0.64, 0.48, 0.34, 0.22, 0.12, 0.04, 0}
		}),
	).Each(func(v *shape.Vertex) {
		angle, height := v.Pos.X, v.Pos.Y
		v.Pos, v.Normal = onHead(angle, height), headNormal(angle, height)
	}).Bind(boneHead)
}

func (e expression) skin() shape.Mesh {
	return paired(halfHead)(e).Each(func(v *shape.Vertex) { v.U, v.V = faceUV(v.Pos.X, v.Pos.Y-chinY) })
}

// faceUV projects the face from the front.
func faceUV(x, height float64) (u, v float64) { return 0.5 + x/headHeight, 1 - height/headHeight }

func faceTexture() *paint.Canvas {
	canvas := paint.New(512, 512, paint.Solid(skinTone))
	shade := paint.Solid(paint.Hex(0xFBCFC2)).Masked(func(_, v float64) float64 {
		return shape.Step(browLine, browLine+0.16, (1-v)*headHeight)
	})
	for _, l := range fringe {
		const drop = 0.13
		var pairs []float64
		for _, t := range []float64{0.6, 0.75, 0.9, 1} {
			u, v := faceUV(l.path(t).X, l.path(t).Y-chinY-drop)
			pairs = append(pairs, u, v)
		}
		canvas.Stroke(shade, shape.Through(0, 1.3, 0.6, 1, 1, 0).Times(l.width/headHeight), pairs...)
	}
	_, hairline := faceUV(0, 2.75)
	canvas.Rect(shade, 0, 0, 1, hairline)
	for _, s := range sides {
		cheekU, cheekV := faceUV(s.sign*1.22, 0.84)
		canvas.Glow(paint.Solid(paint.Hex(0xFF9C9C)).Faded(0.6), cheekU, cheekV, 0.125, 0.052)
		for _, shift := range []float64{-0.03, 0, 0.03} {
			u := cheekU + shift
			canvas.Stroke(paint.Solid(paint.Hex(0xF77F86)).Faded(0.55), paint.Tapered(0.003), u+0.008, cheekV-0.018, u-0.008, cheekV+0.016)
		}
	}
	noseU, noseV := faceUV(0, noseHeight)
	canvas.Glow(paint.Solid(paint.Hex(0xFFC0B0)).Faded(0.5), noseU, noseV, 0.03, 0.025)
	canvas.Ellipse(paint.Solid(paint.Hex(0xE39A88)), noseU, noseV+0.004, 0.005, 0.007)
	return canvas
}
