package sim

import (
	"fmt"
	"math"
	"testing"

	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/spec"
)

// figure builds a model in centimetres.
type figure struct {
	rig.Model
	bones []rig.Bone
}

func (f *figure) bone(name string, parent int, at rig.Vec3) int {
	f.bones = append(f.bones, rig.Bone{Name: name, Parent: parent, Position: units(at)})
	return len(f.bones) - 1
}

// body adds a body between a bone and a point, and returns its index. Moving bodies meet only the others.
func (f *figure) body(bone int, end rig.Vec3, moving bool, shape rig.Shape, size rig.Vec3) int {
	from, to := f.bones[bone].Position, units(end)
	body := rig.Body{
		Name: f.bones[bone].Name, Bone: bone, Moving: moving, Mask: 0xFFFF, Shape: shape, Size: units(size),
		Rest: rig.Transform{Pos: from.Lerp(to, 0.5), Rot: rig.Arc(rig.Vec3{Y: -1}, to.Sub(from))},
	}
	if moving {
		body.Group, body.Mask = 1, 0xFFFD
	}
	f.Bodies = append(f.Bodies, body)
	return len(f.Bodies) - 1
}

func (f *figure) finish() *rig.Model {
	f.Skeleton = must(rig.NewSkeleton(f.bones))
	return &f.Model
}

// The first bones of a dancer.
const (
	centreBone = iota
	hipsBone
	chestBone
	headBone
)

// dancer returns a body with the standard bones, and legs that a motion can drive by IK.
func dancer() *figure {
	f := &figure{}
	f.bone("センター", rig.None, rig.V(0, 64, 0))
	f.body(f.bone("下半身", centreBone, rig.V(0, 100, 0)), rig.V(0, 80, 0), false, rig.Sphere, rig.V(12, 0, 0))
	f.body(f.bone("上半身", centreBone, rig.V(0, 100, 0)), rig.V(0, 130, 0), false, rig.Capsule, rig.V(10, 16, 0))
	f.body(f.bone("頭", chestBone, rig.V(0, 140, 0)), rig.V(0, 160, 0), false, rig.Sphere, rig.V(9, 0, 0))
	f.bone("頭先", headBone, rig.V(0, 160, 0))
	for i, side := range []string{"左", "右"} {
		x := 7 - 14*float64(i)
		hip := f.bone(side+"足", hipsBone, rig.V(x, 85, 0))
		knee := f.bone(side+"ひざ", hip, rig.V(x, 48, -1))
		ankle := f.bone(side+"足首", knee, rig.V(x, 9, 2))
		f.body(hip, rig.V(x, 48, -1), false, rig.Capsule, rig.V(7, 32, 0))
		f.body(knee, rig.V(x, 9, 2), false, rig.Capsule, rig.V(5, 34, 0))
		f.IK = append(f.IK, rig.IKChain{
			Goal: f.bone(side+"足ＩＫ", rig.None, rig.V(x, 9, 2)), Tip: ankle,
			Links: []rig.Link{{Bone: knee, Knee: true}, {Bone: hip}}, Iterations: 40, StepAngle: 2,
		})
	}
	return f
}

const skirtColumns, skirtRows = 16, 6

func skirtPoint(column, row int) rig.Vec3 {
	sin, cos := math.Sincos(2 * math.Pi * float64(column) / skirtColumns)
	flare := 2.4 * float64(row)
	return rig.V((15+flare)*sin, 95-7*float64(row), (12.5+flare)*cos)
}

// denseSkirt returns a dancer in a knee-length skirt, with a ring of joints on every row. The bones'
// names do not say what they are.
func denseSkirt() *rig.Model {
	f := dancer()
	first := len(f.Bodies)
	for column := range skirtColumns {
		parent := hipsBone
		for row := range skirtRows {
			parent = f.bone(fmt.Sprintf("p%d_%d", row, column), parent, skirtPoint(column, row))
			width := skirtPoint(column, row).Sub(skirtPoint(column+1, row)).Len()
			body := f.body(parent, skirtPoint(column, row+1), true, rig.Box, rig.V(width/2, 3.6, 0.8))
			next := first + (column+1)%skirtColumns*skirtRows + row
			f.Joints = append(f.Joints, rig.Joint{A: body, B: next, Rest: rig.Identity()})
		}
	}
	return f.finish()
}

// pierces reports whether the segment from a to b passes through a triangle.
func pierces(a, b, p, q, r rig.Vec3) bool {
	side := func(a, b, c, d rig.Vec3) bool { return b.Sub(a).Cross(c.Sub(a)).Dot(d.Sub(a)) > 0 }
	return side(p, q, r, a) != side(p, q, r, b) && side(a, b, p, q) == side(a, b, q, r) && side(a, b, q, r) == side(a, b, r, p)
}

// skirtFaults reports whether a leg's axis passes through the dense skirt, and whether a column of it
// has turned upward, by more than a knee raised to the waist would lift it.
func (c *character) skirtFaults() (pierced, flipped bool) {
	shown, hips := c.groups[0].solver.Common().Shown, spec.InCentimetres(c.solved.World[hipsBone]).Inverse()
	at := func(column, row int) rig.Vec3 { return shown[column%skirtColumns*(skirtRows+1)+row] }
	for column := range skirtColumns {
		flipped = flipped || angleBetween(hips.Rot.Rotate(at(column, skirtRows).Sub(at(column, 0))), rig.Vec3{Y: -1}) > 105
		for _, leg := range c.model.IK {
			for _, link := range leg.Links {
				a, b := spec.InCentimetres(c.solved.World[link.Bone]).Pos, spec.InCentimetres(c.solved.World[link.Bone+1]).Pos
				for row := range skirtRows {
					p, q, r, s := at(column, row), at(column+1, row), at(column, row+1), at(column+1, row+1)
					pierced = pierced || pierces(a, b, p, q, r) || pierces(a, b, q, s, r)
				}
			}
		}
	}
	return pierced, flipped
}

func TestDenseSkirtNeitherFlipsNorLetsLegsThrough(t *testing.T) {
	count := func(t *testing.T, c *character, steps int, move func(step int)) {
		pierced, flipped := 0, 0
		for step := range steps {
			move(step)
			through, over := c.run(1).skirtFaults()
			if through {
				pierced++
			}
			if over {
				flipped++
			}
		}
		if pierced > 0 || flipped > 0 {
			t.Errorf("of %d steps, legs are through in %d and the hem is up in %d", steps, pierced, flipped)
		}
	}
	t.Run("high steps", func(t *testing.T) {
		c := newCharacter(denseSkirt()).in(Storm)
		count(t, c, 600, func(step int) {
			for side, leg := range c.model.IK {
				lift := max(math.Sin(float64(step)/10+math.Pi*float64(side)), 0)
				c.mixer.Pose().Local[leg.Goal].Pos = units(rig.V(0, 30*lift, -20*lift))
			}
		})
	})
	t.Run("dance", func(t *testing.T) {
		count(t, newCharacter(denseSkirt()).in(Storm).play(t, dance, motion.Options{}), danceSteps, func(int) {})
	})
}
