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
	hairRadius = 2.5
	hairRise   = 2.35 // above the centre
	hairFall   = 4    // below it
	lowestHair = 145  // the level at the bottom of the texture
)

var (
	hairCentre = rig.V(0, 16.5, 0.12)
	hairLine   = paint.Hex(0xDB7F6C)
	underHair  = paint.Hex(0xFAE4E2) // tints the locks that lie under others
	hairShine  = paint.Hex(0xFFF5DE)
)

func onHair(angle, level, lift float64) rig.Vec3 {
	sin, cos := math.Sincos(level * shape.Degree)
	height := shape.Mix(hairRise+lift, hairFall, shape.Step(70, 110, level))
	return hairCentre.Add(shape.Radial(angle).Scale((hairRadius + lift) * sin)).Add(shape.Up.Scale(height * cos))
}

// lock is a pointed lock that falls from the crown.
type lock struct {
	chain       string  // the name of its bones; a lock of the under layer has none
	angle, curl float64 // where it falls, and how far its tip turns from there
	end         float64 // the level of its tip
	width       float64
	lift, flare float64 // off the egg, and what the tip adds to that
}

var fringe = []lock{
	{chain: "前髪A", angle: -54, curl: 7, end: 106, width: 0.4, lift: 0.06, flare: 0.04},
	{chain: "前髪B", angle: -36, curl: -5, end: 96, width: 0.46, lift: 0.12, flare: -0.06},
	{angle: -25, curl: -5, end: 93, width: 0.22, lift: -0.04, flare: 0.03},
	{chain: "前髪C", angle: -15, curl: -6, end: 97, width: 0.4, lift: 0.1, flare: -0.12},
	{angle: -3, curl: -8, end: 99, width: 0.2, lift: -0.02, flare: -0.1},
	{chain: "前髪D", angle: 8, curl: -11, end: 102, width: 0.47, lift: 0.17, flare: -0.24},
	{angle: 17, curl: -5, end: 96, width: 0.22, lift: -0.02, flare: -0.05},
	{chain: "前髪E", angle: 26, curl: 7, end: 95, width: 0.36, lift: 0.08, flare: -0.05},
	{chain: "前髪F", angle: 38, curl: 7, end: 98, width: 0.42, lift: 0.14, flare: -0.04},
	{chain: "前髪G", angle: 55, curl: -6, end: 107, width: 0.38, lift: 0.06, flare: 0.06},
}

// The left half of the rest: side locks that frame the face, then two layers of a bob.
var sideHair = []lock{
	{chain: "横髪A", angle: 69, curl: -21, end: 135, width: 0.5, lift: 0.26, flare: 0.36},
	{chain: "横髪B", angle: 85, curl: -4, end: 119, width: 0.52, lift: 0.12, flare: 0.6},
	{angle: 84, curl: -12, end: 131, width: 0.55, lift: 0.02, flare: 0.1},
	{angle: 104, curl: -8, end: 132, width: 0.64, lift: 0.05, flare: 0.1},
	{chain: "後髪A", angle: 120, curl: -4, end: 123, width: 0.6, lift: 0.14, flare: 0.4},
	{angle: 137, curl: -5, end: 134, width: 0.64, lift: 0.04, flare: 0.05},
	{chain: "後髪B", angle: 154, curl: -5, end: 125, width: 0.6, lift: 0.14, flare: 0.3},
	{angle: 171, curl: 1, end: 133, width: 0.62, lift: 0.06, flare: 0.05},
}

func (l lock) path(t float64) rig.Vec3 {
	tip := max(t-0.45, 0) / 0.55
	lift := l.lift*shape.Step(0, 0.35, t) + l.flare*tip*tip*tip
	return onHair(l.angle+l.curl*tip*tip, t*l.end, lift)
}

func (l lock) mesh() shape.Mesh {
	taper := shape.Through(0, 0.05, 0.2, 0.5, 0.45, 0.92, 0.66, 1, 0.82, 0.86, 0.93, 0.5, 1, 0)
	outward := func(t float64) rig.Vec3 { return l.path(t).Sub(hairCentre).Unit() }
	return shape.Sweep{
		Path: l.path, Facing: outward, Width: taper.Times(l.width), Depth: taper.Times(0.11),
		Sides: 6, Steps: 13, Spacing: shape.Through(0, 0, 0.5, 0.63, 0.85, 0.93, 1, 1),
	}.Mesh().Each(func(v *shape.Vertex) {
		// The edges hug the head, and the light falls on the hair as a whole more than on each lock.
		out, across := outward(v.V), 2*v.U-1
		v.Pos = v.Pos.Sub(out.Scale(0.06 * across * across * taper(v.V)))
		v.Normal = v.Normal.Lerp(out, 0.4).Unit()
		v.NoEdge = v.V*l.end < shape.Mix(62, 30, shape.Step(20, 60, math.Abs(l.angle))) // the crown reads as one mass
	})
}

func (f figure) addLock(material model.Material, l lock, s side, name string) {
	const levelsPerLink = 18
	firstJoint := shape.Mix(58, 78, shape.Step(100, 120, l.end)) // a long lock lies on the head for longer
	mesh := s.mesh(l.mesh()).Bind(boneHead)
	if l.chain != "" {
		mesh = f.Hang(model.Chain{
			Name: name, Parent: boneHead, Path: s.path(l.path), Start: firstJoint / l.end,
			Links: int(l.end-firstJoint+levelsPerLink/2) / levelsPerLink, Radius: 0.15, Swing: 12,
			Group: groupHair, Hits: []model.Group{groupHead, groupTrunk},
		}).Carry(mesh)
	} else {
		material = material.Tinted(underHair)
	}
	f.Add(material, mesh.Each(func(v *shape.Vertex) { v.V *= l.end / lowestHair }))
}

func (f figure) addHair() {
	material := f.hair.Textured(f.Picture("mascot_hair", hairTexture()))
	hairline := shape.Through(0, 68, 50, 76, 66, 104, 90, 124, 180, 133)
	scalp := shape.Grid(30, 10, func(u, v float64) rig.Vec3 {
		angle := 360*u - 180
		level := v * hairline(math.Abs(angle))
		return onHair(angle, level, -0.07-0.9*shape.Step(105, 145, level))
	}).Each(func(v *shape.Vertex) { v.U, v.V = 0.06, v.V*0.7 }).Bind(boneHead)
	f.Add(material.Tinted(underHair), scalp)
	f.Add(model.Unlit(hairLine), scalp.Without(func(v shape.Vertex) bool { return v.Pos.Y > hairCentre.Y+1 }).InsideOut())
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
		paint.At(0, apricot), paint.At(0.35, paint.Hex(0xFFC898)), paint.At(0.55, apricot), paint.At(0.9, coral)))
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
		return (0.3*shape.Step(0.35, 1, edge) + 0.55*shape.Step(0.84, 0.92, edge)) * shape.Step(-0.15, 0.3, y)
	}))
	strand := paint.Solid(hairLine).Faded(0.5)
	canvas.Stroke(strand, paint.Tapered(0.016), 0.32, from, 0.34, shape.Mix(from, to, 0.8))
	canvas.Stroke(strand, paint.Tapered(0.012), 0.68, shape.Mix(from, to, 0.15), 0.66, to)
}
