package stage

import (
	"math"

	"github.com/kazami/kazami/assets/internal/paint"
	"github.com/kazami/kazami/assets/internal/shape"
	"github.com/kazami/kazami/rig"
)

var flagFoot = rig.V(-11.6, 0, -2.6)

// addFlag puts up a flag that has no bones, as most stages' have none. The demos make its material sway.
func (s island) addFlag() {
	const height, radius, length, hoist = 17.8, 0.11, 4.8, 3.1
	top := flagFoot.Add(shape.Up.Scale(height))
	s.fix(s.soft.Tinted(cream), shape.Lathe(10, 0, height, radius, height, 0.14, 0.6, 0.4, 0.3, 0.45, -0.1).Move(flagFoot))
	s.fix(s.soft.Tinted(gold), shape.Ball(0.24, 10).Move(top))
	cloth := shape.Grid(20, 12, func(u, v float64) rig.Vec3 {
		return top.Add(rig.V(radius+length*u, -0.35-hoist*v, 0.12*u*math.Sin(9*u+v)))
	})
	s.fix(s.soft.Textured(s.Picture("island_flag", flagTexture())), cloth, cloth.InsideOut())
}

func flagTexture() *paint.Canvas {
	canvas := paint.New(192, 128, paint.Solid(blue))
	canvas.Band(cream, 0.1, 0.17)
	canvas.Band(cream, 0.83, 0.9)
	canvas.Ellipse(paint.Solid(cream), 0.42, 0.5, 0.16, 0.24)
	canvas.Ellipse(paint.Solid(pink), 0.42, 0.5, 0.11, 0.165)
	return canvas
}
