package stage

import (
	"github.com/kazami/kazami/assets/internal/model"
	"github.com/kazami/kazami/assets/internal/paint"
	"github.com/kazami/kazami/assets/internal/shape"
	"github.com/kazami/kazami/rig"
)

const (
	bonePole   = "柱"
	poleHeight = 17.6
	streamerY  = 15.7
)

var poleFoot = rig.V(9.2, 0, 5.2)

func (s island) addVane() {
	top := poleFoot.Add(shape.Up.Scale(poleHeight))
	s.Limb(boneRoot, model.Bone{Name: bonePole, At: poleFoot})
	s.Collider(bonePole, groupPole, top, poleFoot, 0.2)
	s.fix(s.soft.Tinted(cream), shape.Lathe(12, 0, poleHeight, 0.13, poleHeight, 0.2, 2, 0.34, 1.8, 0.36, 0.6, 0.7, 0.4, 0.75, -0.1).Move(poleFoot))

	brass := s.soft.Tinted(gold)
	arm := shape.Join(shape.Rod(rig.Vec3{}, rig.V(1.2, 0, 0), 0.055, 6), shape.Ball(0.17, 8).Move(rig.V(1.25, 0, 0)))
	s.fix(brass, shape.Join(arm.Around(shape.Up, 4).Turn(shape.Up, 25), shape.Ball(0.3, 10)).Move(top.Sub(shape.Up.Scale(0.7))))

	// The vane is one level link that the wind swings round: the tail trails and the arrow points upwind.
	pivot := top.Add(shape.Up.Scale(0.25))
	vane := s.Hang(model.Chain{
		Name: "風見飾り", Parent: bonePole, Path: shape.Line(pivot, pivot.Add(shape.Left.Scale(2))), Links: 1, Radius: 0.1, Swing: 180, Group: groupMoving,
	})
	arrow := shape.Polygon(-2.2, 0, -1.4, 0.42, -1.5, 0.07, 1, 0.07, 1.35, 0.45, 2.2, 0.45, 1.85, 0, 2.2, -0.45, 1.35, -0.45, 1, -0.07, -1.5, -0.07, -1.4, -0.42)
	bird := shape.Polygon(-1.05, 1.32, -0.78, 1.44, -0.62, 1.66, -0.34, 1.68, -0.14, 1.44, -0.02, 1.16, 0.42, 1.1, 1.05, 1.6,
		0.95, 1.2, 1.25, 1.14, 0.72, 0.66, 0.3, 0.4, -0.2, 0.38, -0.6, 0.62, -0.76, 0.96, -0.78, 1.22)
	s.Add(brass, shape.Join(arrow.Slab(0.14, 0.03), shape.Rod(shape.Up.Scale(-0.3), shape.Up.Scale(0.5), 0.09, 6)).Move(pivot).Bind(vane.Bone(0)))
	s.Add(s.soft.Tinted(blue), bird.Slab(0.24, 0.06).Move(pivot).Bind(vane.Bone(0)))
	s.Add(model.Unlit(paint.Hex(0x35488C)), shape.Disc(0.07, 0.28, 8).Move(pivot.Add(rig.V(-0.52, 1.38, 0))).Bind(vane.Bone(0)))
	s.addStreamers()
}

func (s island) addStreamers() {
	for i, colour := range []paint.Color{pink, gold, mint, blue} {
		out, length := shape.Radial(125-45*float64(i)), 7.8-0.8*float64(i)
		ring := poleFoot.Add(shape.Up.Scale(streamerY - 0.6*float64(i)))
		root := ring.Add(out.Scale(0.32))
		s.fix(s.soft.Tinted(colour), shape.Ring(0.22, 0.1, 10, 6).Move(ring))
		path := shape.Spline(root, root.Add(out.Scale(0.35)).Sub(shape.Up.Scale(length/3)), root.Add(out.Scale(0.6)).Sub(shape.Up.Scale(length)))
		chain := s.Hang(model.Chain{
			Name: "吹流しリボン" + string('A'+rune(i)), Parent: bonePole, Path: path, Links: 8,
			Radius: 0.15, Swing: 90, Group: groupMoving, Hits: []model.Group{groupPole},
		})
		facing := shape.Line(shape.Radial(-20), shape.Radial(25))
		s.Add(s.soft.Tinted(colour), chain.Carry(shape.Ribbon(path, facing, shape.Through(0, 0.12, 0.25, 0.26, 1, 0.3), 0.3, 16)))
	}
}
