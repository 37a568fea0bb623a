package mascot

import (
	"math"

	"github.com/kazami/kazami/assets/internal/model"
	"github.com/kazami/kazami/assets/internal/paint"
	"github.com/kazami/kazami/assets/internal/shape"
	"github.com/kazami/kazami/rig"
)

// The skirt is a grid of chains. Its rows of vertices fall on the joints and halfway between them.
const (
	skirtTop, skirtHem = waistY - 0.1, 6.75
	skirtColumns       = 16
	skirtLinks         = 3
	skirtRows          = 2 * (skirtLinks + 1)
	pleats             = 20
)

var skirtRadius = shape.Through(0, 1.05, 0.125, 1.42, 0.25, 1.72, 0.5, 2.2, 0.75, 2.6, 1, 2.92, 1.2, 3.15)

// onSkirt returns the cloth at an angle from the front and a share of the way down.
func onSkirt(angle, t, lift float64) rig.Vec3 {
	out := shape.Radial(angle).Scale(skirtRadius(t) + lift)
	return rig.V(out.X, shape.Mix(skirtTop, skirtHem, t), out.Z*shape.Mix(0.83, 0.92, t))
}

func (f figure) hangSkirt() []model.Chain {
	chains := make([]model.Chain, skirtColumns)
	for i := range chains {
		chains[i] = f.Hang(model.Chain{
			Name: "スカート" + string('A'+rune(i)), Parent: boneHips,
			Path:  func(t float64) rig.Vec3 { return onSkirt(360*float64(i)/skirtColumns, t, -0.1) },
			Start: 1.0 / (skirtLinks + 1), Links: skirtLinks, Radius: 0.32, Swing: 45, Group: groupSkirt, Hits: []model.Group{groupLegs},
		})
	}
	for i, chain := range chains {
		f.Tie(chain, chains[(i+1)%skirtColumns], 0.15)
	}
	return chains
}

// skirtSkin spends a vertex's two bones on the chains to either side of it.
func skirtSkin(chains []model.Chain, u, t float64) shape.Skin {
	link := min(int(math.Ceil(t*(skirtLinks+1)-1e-6))-2, skirtLinks-1)
	if link < 0 {
		return shape.Rigid(boneHips)
	}
	column, share := math.Modf(u*skirtColumns + 1e-9)
	return shape.Skin{
		A: chains[int(column)%skirtColumns].Bone(link), B: chains[(int(column)+1)%skirtColumns].Bone(link), Share: share,
	}
}

func (f figure) addSkirt() {
	chains := f.hangSkirt()
	// Each pleat is a broad face that rises to a crease, and a short fold back under the next.
	across, rise := [3]float64{0, 0.45, 0.9}, [3]float64{-0.08, 0.04, 0.11}
	f.Add(f.cloth.Textured(f.Picture("mascot_skirt", skirtTexture())), shape.Lattice(3*pleats, skirtRows, func(column, row int) rig.Vec3 {
		t := float64(row) / skirtRows
		return onSkirt(360*(float64(column/3)+across[column%3])/pleats, t, rise[column%3]*shape.Mix(0.2, 1.1, t))
	}).Each(func(v *shape.Vertex) {
		column := int(math.Round(v.U * 3 * pleats))
		v.U = float64(column/3) + across[column%3]
		v.Skin = skirtSkin(chains, v.U/pleats, v.V)
		v.V = shape.Mix(0.01, 0.99, v.V)
	}))

	// under is a layer of cloth between two shares of the way down.
	under := func(columns, rows int, from, to float64, lift func(u, v float64) float64) shape.Mesh {
		return shape.Grid(columns, rows, func(u, v float64) rig.Vec3 { return onSkirt(360*u, shape.Mix(from, to, v), lift(u, v)) }).
			Weigh(func(v shape.Vertex) shape.Skin { return skirtSkin(chains, v.U, shape.Mix(from, to, v.V)) })
	}
	lining := under(2*skirtColumns, skirtLinks+1, 0, 1, func(_, _ float64) float64 { return -0.13 })
	f.Add(model.Unlit(paint.Hex(0xB9BBDF)), lining.InsideOut())
	const ruffles, steps = 20, 5
	scallop := func(u float64) float64 { return math.Abs(math.Sin(math.Pi * ruffles * u)) }
	frill := under(steps*ruffles, 1, 0.93, 1.06, func(u, v float64) float64 { return -0.19 + v*(0.02+0.13*scallop(u)) }).
		Each(func(v *shape.Vertex) {
			v.Pos.Y -= 0.2 * v.V * scallop(v.U)
			v.U, v.V = v.U*ruffles, shape.Mix(0.02, 0.98, v.V)
		})
	lace := f.cloth.Textured(f.Picture("mascot_frill", frillTexture()))
	lace.NoEdge = true
	f.Add(lace, frill, frill.InsideOut())
}

func frillTexture() *paint.Canvas {
	fold := paint.Hex(0x9FA5D6)
	canvas := paint.New(64, 64, paint.Solid(cream))
	canvas.Wash(paint.Solid(fold).Masked(func(x, _ float64) float64 { return 0.7 * shape.Step(0.34, 0.5, math.Abs(x-0.5)) }))
	canvas.Band(fold, 0.9, 1)
	return canvas
}

// skirtTexture is one pleat: night at the waist, and day with a cloud at the hem.
func skirtTexture() *paint.Canvas {
	canvas := paint.New(128, 512, paint.Gradient(paint.At(0, navy), paint.At(0.4, paint.Hex(0x4A74CF)), paint.At(0.85, sky)))
	for _, puff := range [][3]float64{{0, 0.875, 0.2}, {0.42, 0.85, 0.3}, {0.8, 0.88, 0.2}, {1, 0.875, 0.2}} {
		canvas.Ellipse(paint.Solid(cream), puff[0], puff[1], puff[2], puff[2]/5)
	}
	canvas.Band(cream, 0.87, 0.92)
	canvas.Band(navy, 0.92, 1)
	canvas.Band(gold, 0.92, 0.935)
	canvas.Wash(paint.Solid(paint.Hex(0x27346E)).Masked(func(x, _ float64) float64 {
		return 0.45*shape.Step(0.88, 0.92, x) + 0.35*shape.Step(0.22, 0, x)
	}))
	return canvas
}
