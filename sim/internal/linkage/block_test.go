package linkage

import (
	"math"
	"testing"

	"github.com/kazami/kazami/rig"
)

// The recursion must find the least of the energy that the package's doc states. Here that energy is written
// out for a chain of two, and its slope is measured at the solution.
func TestEliminationFindsTheLeastEnergy(t *testing.T) {
	masses, inertia := [2]float64{2, 0.3}, 1.5
	centres, forces := [2]rig.Vec3{{X: 1, Y: -4, Z: 2}, {X: -2, Y: -3, Z: 0.5}}, [2]rig.Vec3{{X: 3, Z: -1}, {X: -1, Y: 2, Z: 4}}
	offset, torque := rig.V(2, -9, 3), rig.V(5, -2, 7)
	touch, normal, firm, push := rig.V(-1, -6, 1), rig.V(0.6, 0, 0.8), 30.0, 12.0
	grip, hold := 4.0, rig.V(1, 1, -2)
	var joint symmetric
	joint.addDiagonal(3)
	joint.addOuter(rig.V(0.48, 0.6, 0.64), 200)

	energy := func(turns [2]rig.Vec3) (sum float64) {
		pivot := turns[0].Cross(offset)
		for i, moved := range [...]rig.Vec3{turns[0].Cross(centres[0]), pivot.Add(turns[1].Cross(centres[1]))} {
			sum += masses[i]*moved.Dot(moved)/2 - forces[i].Dot(moved) + inertia*turns[i].Dot(turns[i])/2
		}
		for _, bend := range [...]rig.Vec3{turns[0], turns[1].Sub(turns[0])} {
			sum += bend.Dot(joint.times(bend))/2 - torque.Dot(bend)
		}
		moved := pivot.Add(turns[1].Cross(touch))
		out := moved.Dot(normal)
		return sum + firm*out*out/2 - push*out + grip*moved.Dot(moved)/2 - hold.Dot(moved)
	}

	var blocks [2]block
	var responses [2]response
	for i := range blocks {
		blocks[i].setMass(masses[i], inertia, centres[i], forces[i])
	}
	blocks[1].push(touch, normal, firm, push)
	blocks[1].drag(touch, grip, hold)
	blocks[1].eliminate(&joint, torque, &responses[1])
	blocks[0].addChild(&blocks[1], offset)
	blocks[0].eliminate(&joint, torque, &responses[0])
	first := responses[0].to(rig.Vec3{}, rig.Vec3{})
	solution := [2]rig.Vec3{first, responses[1].to(first.Cross(offset), first)}

	for i := range solution {
		for _, nudge := range [...]rig.Vec3{{X: 1e-3}, {Y: 1e-3}, {Z: 1e-3}} {
			more, less := solution, solution
			more[i], less[i] = more[i].Add(nudge), less[i].Sub(nudge)
			if slope := (energy(more) - energy(less)) / 2e-3; math.Abs(slope) > 1e-8 {
				t.Errorf("the energy slopes by %v along %v of link %d", slope, nudge, i)
			}
		}
	}
}
