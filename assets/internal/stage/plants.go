package stage

import (
	"math"

	"github.com/kazami/kazami/assets/internal/model"
	"github.com/kazami/kazami/assets/internal/paint"
	"github.com/kazami/kazami/assets/internal/shape"
	"github.com/kazami/kazami/rig"
)

var bushes = []struct {
	at         rig.Vec3
	size, turn float64
}{{shape.Radial(-143).Scale(10.4), 1, -25}, {shape.Radial(146).Scale(10.8), 0.8, 30}}

func (s island) addBushes() {
	const height = 2.4
	foliage := s.soft.Textured(s.Picture("island_bush", paint.New(4, 64, paint.Gradient(paint.At(0, paint.Hex(0xB4E494)), paint.At(1, paint.Hex(0x62B883))))))
	bush := heap([3]float64{-1.3, 0.5, 1}, [3]float64{0, 0.9, 1.45}, [3]float64{1.4, 0.4, 0.95}).
		Without(func(v shape.Vertex) bool { return v.Pos.Y < 0 }).
		Each(func(v *shape.Vertex) { v.V = min(1-v.Pos.Y/height, 0.98) })
	for _, b := range bushes {
		s.fix(foliage, bush.Scale(b.size).Turn(shape.Up, b.turn).Move(b.at))
	}
	stone := shape.Ball(1, 12).Stretch(0.8, 0.5, 0.65)
	s.fix(s.soft.Tinted(paint.Hex(0xDEDCE6)), stone.Move(shape.Radial(-78).Scale(11.2)),
		stone.Scale(0.55).Move(shape.Radial(-73).Scale(10.2)), stone.Scale(0.7).Move(shape.Radial(62).Scale(10.9)))
}

// blade is a pointed leaf that arches from the origin to a tip.
func blade(tip rig.Vec3, halfWidth float64) shape.Mesh {
	taper := shape.Through(0, 0.6, 0.4, 1, 1, 0)
	path := shape.Spline(rig.Vec3{}, rig.V(0.3*tip.X, 0.6*tip.Y, 0.3*tip.Z), tip)
	return shape.Sweep{Path: path, Width: taper.Times(halfWidth), Depth: taper.Times(halfWidth / 3), Sides: 4, Steps: 3}.Mesh()
}

func (s island) addTufts() {
	tuft := shape.Join(blade(rig.V(-0.45, 0.6, 0), 0.1), blade(rig.V(0.05, 0.95, 0.1), 0.11), blade(rig.V(0.5, 0.65, 0), 0.1))
	const count, goldenAngle = 20, 137.5
	for i := range count {
		at := shape.Radial(goldenAngle*float64(i) + 50).Scale(shape.Mix(6, 12, math.Sqrt(float64(i)/count)))
		s.fix(s.soft.Tinted(leaf), tuft.Scale(0.8+0.15*float64(i%3)).Turn(shape.Up, 35*float64(i%4)-50).Move(at))
	}
}

func (s island) addFlowers() {
	for i, flower := range []struct {
		x, z, height float64
		colour       paint.Color
	}{
		{-7.6, -3.4, 2.7, cream}, {-8.8, -2.6, 1.9, pink}, {-6.6, -4.9, 1.5, lilac}, {-7.9, 3.2, 2.4, pink},
		{7.4, -4.2, 2.3, pink}, {8.6, -3.2, 3, cream}, {6.4, -5.8, 1.4, blue}, {10.6, 0.2, 2, lilac}, {7.2, 3.6, 1.7, blue},
	} {
		root, lean := rig.V(flower.x, 0, flower.z), 0.25*float64(i%3-1)
		top := root.Add(rig.V(lean, flower.height, -0.2))
		stem := s.Hang(model.Chain{
			Name: "花" + string('A'+rune(i)), Parent: boneRoot, Path: shape.Spline(root, root.Add(rig.V(0, flower.height/2, 0.1)), top),
			Start: 0.05, Links: 2, Radius: 0.1, Swing: 20, Group: groupMoving,
		})
		s.Add(s.soft.Tinted(leaf), stem.Carry(shape.Tube(stem.Path, 0.055, 5)))
		s.fix(s.soft.Tinted(leaf), shape.Join(blade(rig.V(-0.7, 0.7, 0), 0.2), blade(rig.V(0.65, 0.9, 0), 0.2)).Move(root))
		face := func(m shape.Mesh) shape.Mesh {
			return m.Scale(0.4+0.1*flower.height).Turn(shape.Left, 25).Turn(shape.Up, 2*flower.x).Move(top).Bind(stem.Bone(1))
		}
		s.Add(s.soft.Tinted(flower.colour), face(shape.Star(5, 0.5, 0.86, 1, 1, 0.86).Slab(0.14, 0.05).Move(shape.Front.Scale(0.1))))
		s.Add(s.soft.Tinted(gold), face(shape.Ball(0.3, 8).Stretch(1, 1, 0.6).Move(shape.Front.Scale(0.2))))
	}
}
