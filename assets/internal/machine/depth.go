package machine

import (
	"github.com/kazami/kazami/assets/internal/anim"
	"github.com/kazami/kazami/assets/internal/shape"
	"github.com/kazami/kazami/rig"
)

// depth is a tracked robot whose blue arm holds a gem, and whose green arm holds a handle on the blue one.
func depth() Machine {
	const shoulderY, gemRadius, handleRadius = 2.3, 0.55, 0.3
	above := func(x, y float64) rig.Vec3 { return point(x, shoulderY+y) }
	w := newWorkshop("Two-armed robot", "One IK goal rides on another chain.", above(0, 0))
	main := arm{
		name: "Main Arm", parent: boneRoot, colour: blue, girth: 0.58, grip: gemRadius,
		joints: []rig.Vec3{above(-2, 0), above(-3, 2), above(-2, 4), above(-3, 6)},
	}
	sub := arm{
		name: "Sub Arm", parent: boneRoot, colour: green, girth: 0.5, grip: handleRadius,
		joints: []rig.Vec3{above(2, 0), above(3, 3), above(1, 5)},
	}
	w.addArm(main)
	w.addArm(sub)
	w.addHead(boneRoot, above(0, -0.25), 2.6, 1.8, 2)
	w.bolt(boneRoot, steel, shape.Rod(above(-2, 0), above(2, 0), 0.3, 12))
	w.addTracks()

	gem, handle := goal{"Gem", main.tip(), 1, red}, goal{"Sub Target", above(-0.6, 3.7), 2, green}
	w.addGoal(gem, boneRoot)
	w.addGem(gem, gemRadius)
	w.addGoal(handle, main.bone(2))
	w.bolt(main.bone(2), iron, shape.Rod(main.joints[2], handle.at, 0.12, 8))
	w.bolt(handle.bone, green, shape.Disc(handleRadius, 0.7, 16).Move(handle.at))
	w.addBadge(handle, forward(0, 0, 0.42), 0.34, 45) // upright when the blue arm leans

	return Machine{w.Builder, anim.Clip{Seconds: loopSeconds, Pose: func(p *anim.Pose, t float64) {
		// The blue arm leans away from the green one, which in the wrong order is left grasping air.
		turns := 2 * t / loopSeconds
		p.Move(gem.bone, above(-5.2+0.3*anim.Wave(turns), 3.45+1.15*anim.Wave(turns+0.25)).Sub(gem.at))
	}}}
}

func (w workshop) addTracks() {
	const halfLength, height, wheels = 2.5, 1.05, 5
	belt := shape.Rectangle(2*halfLength, height).Rounded(0.5).Slab(0.7, 0.06)
	for _, distance := range []float64{1.05, -1.05} {
		w.bolt(boneRoot, iron, belt.Move(forward(0, height/2, distance)))
		for i := range wheels {
			hub := forward(0.95*float64(i-wheels/2), height/2, distance)
			w.bolt(boneRoot, steel, shape.Disc(0.38, 0.82, 16).Move(hub))
			w.mark(boneRoot, yellow, shape.Star(12, 0.15).Decal(0.85).Move(hub))
		}
	}
	w.bolt(boneRoot, steel, shape.Box(3.6, 0.8, 1.6).Move(point(0, 0.9)))
}

// addGem cuts a stone whose table faces the front, in facets of two tones.
func (w workshop) addGem(g goal, radius float64) {
	const facets = 8
	for i := range facets {
		facet := shape.Lattice(1, 3, func(column, row int) rig.Vec3 {
			out := shape.Radial(360 * float64(i+column) / facets).Scale([4]float64{0, 0.62, 1.08, 0}[row])
			return out.Add(shape.Up.Scale([4]float64{0.6, 0.6, 0.1, -0.9}[row])).Scale(radius)
		})
		w.mark(g.bone, g.colour.Lerp(shell, [4]float64{0, 0.3, 0.1, 0.5}[i%4]), facet.Rotate(rig.Arc(shape.Up, shape.Front)).Move(g.at))
	}
	w.addBadge(g, forward(0, 0, 0.62*radius), 0.6*radius, 0)
}
