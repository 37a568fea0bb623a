package mascot

import (
	"math"

	"github.com/kazami/kazami/assets/internal/model"
	"github.com/kazami/kazami/assets/internal/paint"
	"github.com/kazami/kazami/assets/internal/shape"
	"github.com/kazami/kazami/rig"
)

var (
	tailTie = onHair(104, 56, -0.05)
	// tailSpacing crowds the rings where a tail arches out of its tie.
	tailSpacing = shape.Through(0, 0, 0.3, 0.18, 0.8, 0.8, 1, 1)
)

// bundle is a rope of hair: a core with locks wound loosely around it, each ending in its own curl.
type bundle struct {
	chain  string
	links  int
	path   shape.Path
	radius shape.Profile
	ends   []float64 // of each lock, along the path
}

func tailBundles() []bundle {
	return []bundle{{
		chain: "ツインテ髪", links: 8, ends: []float64{0.96, 0.7, 0.88, 0.62, 0.92, 0.78},
		path: shape.Spline(tailTie, rig.V(2.95, 18.15, 0.9), rig.V(3.9, 17.3, 1.2), rig.V(4.2, 15.4, 1.5), rig.V(3.7, 13.2, 1.75),
			rig.V(3.7, 11.2, 1.9), rig.V(4.3, 9.4, 1.9), rig.V(4.35, 8.1, 1.7), rig.V(3.8, 7.2, 1.5)),
		radius: shape.Through(0, 0.3, 0.05, 0.36, 0.16, 0.74, 0.36, 1, 0.6, 0.9, 0.8, 0.62, 0.93, 0.28, 1, 0),
	}, {
		chain: "おくれ髪", links: 6,
		path: shape.Spline(tailTie, rig.V(3, 18.45, 0.75), rig.V(4.45, 17.85, 0.85), rig.V(5.3, 16, 1), rig.V(5.2, 14.2, 1.15),
			rig.V(5.2, 12.8, 1.2), rig.V(5.8, 11.8, 1.2)),
		radius: shape.Through(0, 0.15, 0.3, 0.26, 0.65, 0.32, 0.88, 0.17, 1, 0),
	}}
}

// locks returns the core and then the rest, with V running along the bundle's path.
func (b bundle) locks() []shape.Mesh {
	const winding = 120 // degrees over the whole length
	core := b.radius
	if len(b.ends) > 0 {
		core = core.Times(0.72)
	}
	meshes := []shape.Mesh{shape.Sweep{Path: b.path, Width: core, Sides: 6, Steps: 24, Spacing: tailSpacing}.Mesh()}
	for i, end := range b.ends {
		outward := func(t float64) rig.Vec3 {
			front, across := b.path.Frame(t*end, shape.Front)
			sin, cos := math.Sincos((360*float64(i)/float64(len(b.ends)) + winding*t*end) * shape.Degree)
			return front.Scale(cos).Add(across.Scale(sin))
		}
		taper := shape.Through(0, 1, 0.7, 1, 0.88, 0.66, 1, 0)
		size := shape.Profile(func(t float64) float64 { return b.radius(min(t*end, 0.68)) * taper(t) })
		path := func(t float64) rig.Vec3 {
			curl := max(t-0.72, 0) / 0.28
			return b.path(t * end).Add(outward(t).Scale(0.72*b.radius(t*end) + 0.7*curl*curl))
		}
		meshes = append(meshes, shape.Sweep{
			Path: path, Facing: outward, Width: size.Times(0.54), Depth: size.Times(0.3), Sides: 6, Steps: 22, Spacing: tailSpacing,
		}.Mesh().Each(func(v *shape.Vertex) {
			v.Normal = v.Normal.Lerp(outward(v.V), 0.15).Unit()
			v.V *= end
		}))
	}
	return meshes
}

func (f figure) addTails() {
	material := f.hair.Textured(f.Picture("mascot_tails", tailTexture()))
	for _, s := range sides {
		for _, b := range tailBundles() {
			chain := f.Hang(model.Chain{
				Name: s.name(b.chain), Parent: boneHead, Path: s.path(b.path), Start: 0.12, Links: b.links,
				Radius: 0.6 * b.radius(0.5), Swing: 35, Group: groupHair, Hits: []model.Group{groupHead, groupTrunk, groupArms, groupSkirtBall},
			})
			for i, lock := range b.locks() {
				tint := paint.White
				if i%2 == 0 && len(b.ends) > 0 {
					tint = underHair
				}
				f.Add(material.Tinted(tint), chain.Carry(s.mesh(lock)))
			}
		}
		f.addHairRibbon(s)
	}
}

func (f figure) addHairRibbon(s side) {
	knot := tailTie.Add(rig.V(0.45, 0.42, -0.55))
	f.Add(f.ribbon, s.mesh(bow().Scale(1.12).Turn(shape.Front, 46).Turn(shape.Up, -18).Move(knot)).Bind(boneHead))
	path := shape.Spline(knot.Add(rig.V(0, 0, 0.15)), rig.V(3.05, 17, -0.15), rig.V(3.3, 15.7, -0.35), rig.V(3.55, 14.3, -0.4))
	chain := f.Hang(model.Chain{
		Name: s.name("リボン"), Parent: boneHead, Path: s.path(path), Start: 0.15, Links: 4,
		Radius: 0.5, Swing: 45, Group: groupCloth, Hits: []model.Group{groupHead, groupArms},
	})
	f.Add(f.ribbon, chain.Carry(s.mesh(ribbonEnd(path, rig.V(0.4, 0, -1), 0.22))).Each(plainRibbon))
}

func tailTexture() *paint.Canvas {
	canvas := paint.New(128, 512, paint.Gradient(
		paint.At(0, coral), paint.At(0.1, paint.Hex(0xFFC898)), paint.At(0.35, apricot), paint.At(0.68, coral), paint.At(0.95, rose)))
	for i, reach := range []float64{0.02, 0.038, 0.026, 0.016} {
		x, y := 0.27+0.155*float64(i), 0.2+0.006*float64(i%2)
		canvas.Fill(paint.Solid(hairShine).Faded(0.85), shape.Polygon(x, y-reach, x+0.09, y, x, y+reach, x-0.09, y))
	}
	drawStrands(canvas, 0.26, 0.9)
	return canvas
}
