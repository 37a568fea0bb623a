package mascot

import (
	"math"

	"github.com/kazami/kazami/assets/internal/model"
	"github.com/kazami/kazami/assets/internal/paint"
	"github.com/kazami/kazami/assets/internal/shape"
	"github.com/kazami/kazami/rig"
)

// Hair lies on an egg around the head. A place on it is an angle from the front and a level, which is
// 0 at the crown and 90 at the widest part.
const (
	hairRadius = 2.42
	hairRise   = 2.25 // above the centre
	hairFall   = 4.3  // below it
	lowestHair = 145  // the level at the bottom of the texture
)

var (
	hairCentre = rig.V(0, 16.5, 0.12)
	hairLine   = paint.Hex(0xD9705C)
	hairShine  = paint.Hex(0xFFF0CF)
)

func onHair(angle, level, lift float64) rig.Vec3 {
	sin, cos := math.Sincos(level * shape.Degree)
	height := shape.Mix(hairRise+lift, hairFall, shape.Step(70, 110, level))
	return hairCentre.Add(shape.Radial(angle).Scale((hairRadius + lift) * sin)).Add(shape.Up.Scale(height * cos))
}

// lock is a pointed lock that falls from the crown.
type lock struct {
	chain       string  // the name of its bones, if it moves
	angle, curl float64 // where it falls, and how far its tip turns from there
	end         float64 // the level of its tip
	width       float64
	lift, flare float64 // off the egg, and what the tip adds to that
}

var fringe = []lock{
	{chain: "前髪A", angle: -47, curl: 1, end: 102, width: 0.46, lift: 0.02, flare: -0.05},
	{chain: "前髪B", angle: -30, curl: -3, end: 95, width: 0.5, lift: 0.08, flare: -0.12},
	{chain: "前髪C", angle: -13, curl: -2, end: 97, width: 0.42, lift: 0.04, flare: -0.14},
	{chain: "前髪D", angle: 4, curl: -6, end: 102, width: 0.52, lift: 0.14, flare: -0.24},
	{chain: "前髪E", angle: 19, curl: 4, end: 94, width: 0.4, lift: 0.04, flare: -0.1},
	{chain: "前髪F", angle: 33, curl: 5, end: 96, width: 0.48, lift: 0.09, flare: -0.12},
	{chain: "前髪G", angle: 48, curl: 0, end: 103, width: 0.44, lift: 0.02, flare: -0.05},
}

// The left half of the rest: side locks that frame the face, then two layers of a bob.
var sideHair = []lock{
	{chain: "横髪A", angle: 64, curl: -12, end: 136, width: 0.46, lift: 0.12, flare: 0.5},
	{chain: "横髪B", angle: 82, curl: -6, end: 124, width: 0.55, lift: 0.07, flare: 0.4},
	{angle: 102, curl: -6, end: 128, width: 0.62, lift: 0.02, flare: 0.3},
	{chain: "後髪A", angle: 120, curl: -4, end: 124, width: 0.6, lift: 0.1, flare: 0.45},
	{angle: 137, curl: -3, end: 131, width: 0.62, lift: 0.02, flare: 0.25},
	{chain: "後髪B", angle: 154, curl: -3, end: 125, width: 0.6, lift: 0.1, flare: 0.4},
	{angle: 171, curl: 1, end: 132, width: 0.6, lift: 0.04, flare: 0.22},
}

func (l lock) path(t float64) rig.Vec3 {
	tip := shape.Step(0.55, 1.25, t) / shape.Step(0.55, 1.25, 1)
	lift := l.lift*shape.Step(0, 0.35, t) + l.flare*tip*tip
	return onHair(l.angle+l.curl*tip, t*l.end, lift)
}

func (l lock) mesh() shape.Mesh {
	taper := shape.Through(0, 0.05, 0.2, 0.5, 0.45, 0.92, 0.66, 1, 0.82, 0.78, 0.93, 0.4, 1, 0)
	outward := func(t float64) rig.Vec3 { return l.path(t).Sub(hairCentre).Unit() }
	return shape.Sweep{
		Path: l.path, Facing: outward, Width: taper.Times(l.width), Depth: taper.Times(0.11),
		Sides: 6, Steps: 13, Spacing: shape.Through(0, 0, 0.5, 0.6, 1, 1),
	}.Mesh().Each(func(v *shape.Vertex) {
		// The edges hug the head, and the light falls on the hair as a whole more than on each lock.
		out, across := outward(v.V), 2*v.U-1
		v.Pos = v.Pos.Sub(out.Scale(0.06 * across * across * taper(v.V)))
		v.Normal = v.Normal.Lerp(out, 0.4).Unit()
		v.NoEdge = v.V < 0.3
	})
}

func (f figure) addLock(material model.Material, l lock, s side, name string) {
	const firstJoint, levelsPerLink = 58, 22
	mesh := s.mesh(l.mesh()).Bind(boneHead)
	if l.chain != "" {
		mesh = f.Hang(model.Chain{
			Name: name, Parent: boneHead, Path: s.path(l.path), Start: firstJoint / l.end,
			Links: int(l.end-firstJoint+levelsPerLink/2) / levelsPerLink, Radius: 0.15, Swing: 12,
			Group: groupHair, Hits: []model.Group{groupHead, groupTrunk},
		}).Carry(mesh)
	}
	f.Add(material, mesh.Each(func(v *shape.Vertex) { v.V *= l.end / lowestHair }))
}

func (f figure) addHair() {
	material := f.hair.Textured(f.Picture("mascot_hair", hairTexture()))
	hairline := shape.Through(0, 68, 50, 76, 66, 104, 90, 116, 180, 124)
	f.Add(material, shape.Grid(30, 10, func(u, v float64) rig.Vec3 {
		angle := 360*u - 180
		return onHair(angle, v*hairline(math.Abs(angle)), -0.07)
	}).Each(func(v *shape.Vertex) { v.U, v.V = 0.06, v.V*0.7 }).Bind(boneHead))
	for _, l := range fringe {
		f.addLock(material, l, left, l.chain)
	}
	for _, s := range sides {
		for _, l := range sideHair {
			f.addLock(material, l, s, s.name(l.chain))
		}
	}
	f.addCowlick(material)
}

// addCowlick adds the lock that stands on her crown and shows the wind like a vane.
func (f figure) addCowlick(material model.Material) {
	root := onHair(0, 12, -0.1)
	path := shape.Spline(root, root.Add(rig.V(0.12, 0.65, -0.1)), root.Add(rig.V(-0.2, 1.2, -0.25)),
		root.Add(rig.V(-0.85, 1.3, -0.35)), root.Add(rig.V(-1.25, 0.85, -0.4)))
	taper := shape.Through(0, 0.3, 0.55, 1, 0.8, 0.7, 1, 0)
	chain := f.Hang(model.Chain{Name: "アホ毛", Parent: boneHead, Path: path, Links: 3, Radius: 0.1, Swing: 15, Group: groupHair})
	mesh := shape.Sweep{Path: path, Width: taper.Times(0.17), Depth: taper.Times(0.11), Sides: 6, Steps: 14}.Mesh()
	f.Add(material, chain.Carry(mesh).Each(func(v *shape.Vertex) { v.V *= 0.25 }))
}

func hairTexture() *paint.Canvas {
	canvas := paint.New(128, 512, paint.Gradient(
		paint.At(0, apricot), paint.At(0.35, paint.Hex(0xFFBE88)), paint.At(0.55, apricot), paint.At(0.9, coral)))
	const shineY = 57.0 / lowestHair
	canvas.Wash(paint.Solid(hairShine).Masked(func(_, y float64) float64 { return 0.3 * shape.Step(0.09, 0, math.Abs(y-shineY)) }))
	canvas.Fill(paint.Solid(hairShine).Faded(0.9), shape.Polygon(
		0.08, shineY, 0.2, shineY-0.016, 0.3, shineY-0.012, 0.37, shineY-0.04, 0.46, shineY-0.014, 0.62, shineY-0.012,
		0.7, shineY-0.026, 0.78, shineY-0.012, 0.92, shineY, 0.8, shineY+0.014, 0.68, shineY+0.012, 0.6, shineY+0.042,
		0.52, shineY+0.014, 0.34, shineY+0.012, 0.27, shineY+0.028, 0.2, shineY+0.012))
	drawStrands(canvas, 0.46, 0.95)
	return canvas
}

// drawStrands darkens both edges of a lock and draws a few hairs between two heights.
func drawStrands(canvas *paint.Canvas, from, to float64) {
	canvas.Wash(paint.Solid(hairLine).Masked(func(x, y float64) float64 {
		edge := math.Abs(2*x - 1)
		return (0.22*shape.Step(0.45, 1, edge) + 0.5*shape.Step(0.9, 0.96, edge)) * shape.Step(-0.15, 0.3, y)
	}))
	strand := paint.Solid(hairLine).Faded(0.4)
	canvas.Stroke(strand, paint.Tapered(0.016), 0.32, from, 0.34, shape.Mix(from, to, 0.8))
	canvas.Stroke(strand, paint.Tapered(0.012), 0.68, shape.Mix(from, to, 0.15), 0.66, to)
}
