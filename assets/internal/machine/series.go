package machine

import (
	"math"

	"github.com/kazami/kazami/assets/internal/anim"
	"github.com/kazami/kazami/assets/internal/model"
	"github.com/kazami/kazami/assets/internal/shape"
	"github.com/kazami/kazami/rig"
)

// The load rests on two stands, this far to either side and this high.
const standX, standTop, loadRadius = 3.4, 2.7, 0.7

// series is a robot that hangs from a gantry by one arm and carries a load with another.
func series() Machine {
	const boneBody = "Body"
	w := newWorkshop("Ceiling robot", "Two IK chains in series.", rig.Vec3{})
	hanger := arm{name: "Parent Arm", parent: boneRoot, joints: []rig.Vec3{point(0, 12), point(2, 10), point(0, 8)}, colour: purple, girth: 0.62}
	hand := arm{name: "Child Arm", parent: boneBody, joints: []rig.Vec3{point(0, 6), point(1.5, 4.5), point(0, 3)}, colour: orange, girth: 0.42, grip: loadRadius}
	w.addArm(hanger)
	w.Bones(model.Bone{Name: boneBody, Parent: hanger.bone(2), At: point(0, 7)})
	w.addHead(boneBody, point(0, 6.95), 2.3, 1.45, 1.3)
	w.bolt(boneBody, purple, shape.Rod(point(-1.35, 6.95), point(1.35, 6.95), 0.36, 16))
	w.addArm(hand)
	w.addGantry()

	anchor, load := goal{"Target 1", hanger.tip(), 1, red}, goal{"Target 2", hand.tip(), 2, green}
	w.addGoal(anchor, boneRoot)
	w.addSight(anchor, 0.62, 0.75)
	w.addGoal(load, boneRoot)
	w.addBall(load, loadRadius)

	return Machine{w.Builder, anim.Clip{Seconds: loopSeconds, Pose: func(p *anim.Pose, t float64) {
		// side rests at -1, crosses to 1, rests and comes back.
		side := func(lead float64) float64 { return 2*anim.Hold(t+lead, 0.7, 3.7, 4.7, 7.7) - 1 }
		lift := func(s float64) float64 { return 1 - math.Pow(s, 4) }
		p.Move(anchor.bone, point(1.35*side(0.2), 8.15+0.6*lift(side(0.2))).Sub(anchor.at))
		p.Move(load.bone, point(standX*side(0), standTop+loadRadius+0.5*lift(side(0))).Sub(load.at))
	}}}
}

func (w workshop) addBall(g goal, radius float64) {
	w.bolt(g.bone, g.colour, shape.Ball(radius, 24).Move(g.at))
	w.addBadge(g, forward(0, 0, 0.97*radius), 0.64*radius, 0)
}

func (w workshop) addGantry() {
	const beamY, span = 13.3, 6.6
	w.bolt(boneRoot, steel, shape.Box(2*span+1, 0.9, 1.4).Move(point(0, beamY)))
	w.addStripes(forward(0, beamY, 0.7), 2*span, 0.36)
	w.bolt(boneRoot, shell, shape.Polygon(-1.3, beamY-0.4, 1.3, beamY-0.4, 0.6, 11.7, -0.6, 11.7).Rounded(0.2).Slab(0.7, 0.06))
	column := shape.Join(shape.Box(0.5, beamY, 0.8).Move(point(span, beamY/2)), shape.Rod(point(span, beamY-2), point(span-1.8, beamY-0.3), 0.13, 8))
	w.bolt(boneRoot, steel, column, column.Mirror())
	feet := shape.Join(shape.Box(1.2, 0.35, 1.8).Move(point(span, 0.175)), shape.Drum(1, 0.3, 24).Move(point(standX, 0.15)))
	w.bolt(boneRoot, iron, feet, feet.Mirror())
	stand := shape.Lathe(20, 0, standTop, 0.36, standTop, 0.4, standTop-0.1, 0.22, standTop-0.3, 0.22, 1.3, 0.42, 1.2, 0.46, 0.2).Move(point(standX, 0))
	w.bolt(boneRoot, shell, stand, stand.Mirror())
}
