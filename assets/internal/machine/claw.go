package machine

import (
	"github.com/kazami/kazami/assets/internal/anim"
	"github.com/kazami/kazami/assets/internal/shape"
	"github.com/kazami/kazami/rig"
)

// claw is one long arm with two goals: a ball for its claw, and a sight for the socket halfway up.
func claw() Machine {
	const baseY, socket, ballRadius = 1.7, 2, 0.6
	above := func(x, y float64) rig.Vec3 { return point(x, baseY+y) }
	w := newWorkshop("Claw arm", "Two IK controllers in one chain.", rig.Vec3{})
	a := arm{
		name: "Arm", parent: boneRoot, colour: orange, girth: 0.62, grip: ballRadius,
		joints: []rig.Vec3{above(0, 0), above(1, 2), above(0, 4), above(1, 6), above(0, 8)},
	}
	w.addArm(a)
	w.bolt(a.bone(socket), red, shape.Lathe(16, 0, 0.6, 0.17, 0.6, 0.2, 0.85, 0.32, 0.85, 0.34, 0.8, 0.34, 0).Rotate(rig.Arc(shape.Up, shape.Front)).Move(a.joints[socket]))
	w.bolt(boneRoot, iron, shape.Box(4.4, 0.55, 3).Move(point(0, 0.275)))
	w.addStripes(forward(0, 0.275, 1.5), 3.9, 0.27)
	w.bolt(boneRoot, steel, shape.Drum(1.3, 0.35, 32).Move(point(0, 0.7)))
	w.bolt(boneRoot, shell, shape.Polygon(-0.5, baseY+0.3, 0.5, baseY+0.3, 1.05, 0.8, -1.05, 0.8).Rounded(0.15).Slab(0.7, 0.06))

	pull, ball := goal{"Target 1", a.joints[socket], 1, red}, goal{"Target 2", a.tip(), 2, green}
	w.addGoal(pull, boneRoot)
	w.addSight(pull, 0.55, 0.7)
	w.addGoal(ball, boneRoot)
	w.addBall(ball, ballRadius)

	return Machine{w.Builder, anim.Clip{Seconds: loopSeconds, Pose: func(p *anim.Pose, t float64) {
		turns := t / loopSeconds
		p.Move(pull.bone, above(-3.1+0.5*anim.Wave(2*turns), 3+1.1*anim.Wave(2*turns+0.25)-0.6).Sub(pull.at))
		p.Move(ball.bone, above(3.1+1.1*anim.Wave(turns), 5+1.1*anim.Wave(turns+0.25)).Sub(ball.at))
	}}}
}
