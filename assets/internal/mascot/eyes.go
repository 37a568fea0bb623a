package mascot

import (
	"math"

	"github.com/kazami/kazami/assets/internal/model"
	"github.com/kazami/kazami/assets/internal/paint"
	"github.com/kazami/kazami/assets/internal/shape"
	"github.com/kazami/kazami/rig"
)

// The eye, as drawn on the face.
const (
	lidSteps      = 14
	upperLidRise  = 0.58
	lowerLidDrop  = 0.49
	irisHalfWidth = 0.475
	irisHalfTall  = 0.6
	irisDepth     = 0.09
	socketDepth   = 0.26
	eyePivotDepth = 1.3
)

var (
	innerCorner = rig.V(0.46, 1.63, 0)
	outerCorner = rig.V(1.66, 1.56, 0)
	irisCentre  = rig.V(1.02, 1.67, irisDepth)
)

// eye is the state of a pair of lids. The zero value is open.
type eye struct {
	upper, lower float64 // how far each lid has gone toward the closed line
	arch         float64 // how far the closed line bulges upward
}

func (e eye) upperLid(t float64) rig.Vec3 { return e.lid(t, upperLidRise, e.upper) }

func (e eye) lowerLid(t float64) rig.Vec3 { return e.lid(t, -lowerLidDrop, e.lower) }

// lid runs from the inner corner to the outer, slowing where it turns sharply.
func (e eye) lid(t, bulge, closed float64) rig.Vec3 {
	const squareness = 0.3
	sin, cos := math.Sincos(t * math.Pi)
	open := bulge * sin * (1 + squareness*cos*cos)
	return innerCorner.Lerp(outerCorner, (1-cos)/2).Add(shape.Up.Scale(shape.Mix(open, e.arch*sin*sin, closed)))
}

// line draws a stroke that floats above the skin.
func line(path shape.Path, halfWidth shape.Profile, lift float64, steps int) shape.Mesh {
	return onFace(shape.Grid(1, steps, func(u, t float64) rig.Vec3 {
		_, across := path.Frame(t, shape.Front)
		return path(t).Add(across.Scale((2*u - 1) * halfWidth(t))).Add(shape.Front.Scale(lift))
	}))
}

func (e eye) lashes() shape.Mesh {
	const lift = 0.025
	lid := shape.Path(e.upperLid)
	weight := shape.Through(0, 0, 0.08, 0.004, 0.22, 0.04, 0.42, 0.078, 0.7, 0.095, 0.87, 0.07, 1, 0).Times(1 - 0.3*max(e.upper, 0))
	centre := func(t float64) rig.Vec3 {
		_, out := lid.Frame(t, shape.Front)
		return lid(t).Add(out.Scale(0.6 * weight(t)))
	}
	// The flicks at the outer corner grow finer, and part, as the eye shuts.
	flick := func(t, length, rise float64) shape.Mesh {
		root := centre(t)
		path := shape.Spline(root, root.Add(rig.V(length*0.55, rise*0.2, 0)), root.Add(rig.V(length, rise, 0)))
		return line(path, shape.Through(0, 0.07-0.025*e.upper, 1, 0), lift, 4)
	}
	return shape.Join(line(centre, weight, lift, 2*lidSteps), flick(0.79, 0.27, 0.03-0.1*e.upper), flick(0.66, 0.3, 0.1+0.06*e.upper-0.4*e.arch))
}

func (e eye) lowerLashes() shape.Mesh {
	return line(shape.Path(e.lowerLid).Part(0.36, 0.8), paint.Tapered(0.02), 0.015, 8)
}

func (e eye) crease() shape.Mesh {
	e.upper *= 0.45
	above := func(t float64) rig.Vec3 { return e.upperLid(shape.Mix(0.27, 0.6, t)).Add(rig.V(-0.02, 0.225, 0)) }
	return line(above, paint.Tapered(0.013), 0.015, 8)
}

// rim is the thickness of the lids, which closes the gap between the skin and the white.
func (e eye) rim() shape.Mesh {
	wall := func(lid shape.Path) shape.Mesh {
		return onFace(shape.Grid(lidSteps, 1, func(t, depth float64) rig.Vec3 {
			_, out := lid.Frame(t, shape.Front)
			return lid(t).Add(out.Scale(0.06 * depth)).Add(rig.V(0, 0, socketDepth*depth))
		}))
	}
	return shape.Join(wall(e.upperLid), wall(shape.Path(e.lowerLid).Part(1, 0)))
}

func (f figure) addEyeballs() {
	white := model.Unlit(paint.White).Textured(f.Picture("mascot_sclera", scleraTexture()))
	iris := model.Unlit(paint.White).Textured(f.Picture("mascot_iris", irisTexture()))
	// The white is a bowl whose rim is tucked under the skin around the lids.
	socket := disc(innerCorner.Lerp(outerCorner, 0.5).Add(rig.V(0, 0.07, socketDepth)), 0.82, 0.92, shape.Through(0, 0, 0.75, 0, 1, 0.03-socketDepth))
	pivot := onHead(faceAngle(irisCentre.X), irisCentre.Y).Sub(headNormal(faceAngle(irisCentre.X), irisCentre.Y).Scale(eyePivotDepth))
	for _, s := range sides {
		f.Bones(model.Bone{Name: s.name("目"), Parent: boneHead, At: s.point(pivot), Kind: model.Follows, Source: boneEyes})
		f.Add(white, s.mesh(socket))
		// Both eyes catch the light on the same side.
		f.Add(iris, s.mesh(disc(irisCentre, irisHalfWidth, irisHalfTall, shape.Constant(0))).Bind(s.name("目")).
			Each(func(v *shape.Vertex) { v.U = 0.5 + s.sign*(v.U-0.5) }))
	}
}

// disc is an ellipse under the skin that shows the whole of a texture. Its depth varies from the centre to the rim.
func disc(centre rig.Vec3, halfWidth, halfHeight float64, depth shape.Profile) shape.Mesh {
	return onFace(shape.Grid(24, 4, func(u, radius float64) rig.Vec3 {
		sin, cos := math.Sincos(2 * math.Pi * u)
		return rig.V(cos*radius, sin*radius, depth(radius))
	}).Each(func(v *shape.Vertex) { v.U, v.V = (1+v.Pos.X)/2, (1-v.Pos.Y)/2 }).Stretch(halfWidth, halfHeight, 1).Move(centre))
}

func scleraTexture() *paint.Canvas {
	return paint.New(4, 64, paint.Gradient(paint.At(0.36, paint.Hex(0xCFC8E4)), paint.At(0.46, paint.White)))
}

func irisTexture() *paint.Canvas {
	deep, glint := paint.Hex(0x16295C), paint.Solid(paint.White)
	canvas := paint.New(256, 256, paint.Solid(deep))
	canvas.Ellipse(paint.Gradient(
		paint.At(0.12, deep), paint.At(0.45, paint.Hex(0x2374B8)), paint.At(0.72, paint.Hex(0x35C4D0)), paint.At(0.95, paint.Hex(0x9DF5DC)),
	), 0.5, 0.5, 0.455, 0.468)
	canvas.Glow(paint.Solid(paint.Hex(0xD8FFE8)).Faded(0.85), 0.5, 0.83, 0.3, 0.15)
	for i := range 9 {
		sin, cos := math.Sincos(float64(i-4) * 21 * shape.Degree)
		canvas.Stroke(paint.Solid(paint.Hex(0xC4FFF2)).Faded(0.4), paint.Tapered(0.014), 0.5+0.25*sin, 0.5+0.25*cos, 0.5+0.41*sin, 0.5+0.41*cos)
	}
	canvas.Ellipse(paint.Solid(paint.Hex(0x1B5A9E)).Faded(0.55), 0.5, 0.47, 0.27, 0.27)
	canvas.Ellipse(paint.Solid(deep), 0.5, 0.47, 0.15, 0.17)
	canvas.Glow(paint.Solid(paint.Hex(0xB79BFF)).Faded(0.55), 0.7, 0.3, 0.17, 0.08)
	canvas.Ellipse(glint, 0.3, 0.33, 0.135, 0.105)
	canvas.Ellipse(glint, 0.73, 0.66, 0.07, 0.052)
	canvas.Ellipse(glint.Faded(0.8), 0.2, 0.52, 0.035, 0.026)
	return canvas
}
