package sim

import (
	"fmt"
	"math"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/spec"
)

// cone adds a ring of cloth from the waist, whose radius runs evenly from the first row to the last.
func (c *costume) cone(columns, rows int, length, waist, hem float64) *costume {
	c.panel("cloth", "スカート", columns, rows, true, func(column, row int) rig.Vec3 {
		sin, cos := math.Sincos(2 * math.Pi * float64(column) / float64(columns))
		share := float64(row) / float64(rows-1)
		radius := spec.Lerp(waist, hem, share)
		return rig.V(radius*sin, 95-length*share, radius*cos)
	})
	return c
}

// sideJoints edits the joints between neighbouring chains.
func (c *costume) sideJoints(edit func(*rig.Joint)) *costume {
	for i := range c.Joints {
		if c.Joints[i].MoveMax != (rig.Vec3{}) {
			edit(&c.Joints[i])
		}
	}
	return c
}

func longDress() *costume { return newCostume().cone(10, 8, 70, 14, 36).finish() }

// narrowDress reaches the ankles, and its author left it to the joints to let the legs part.
func narrowDress(crease float64) *costume {
	return newCostume().cone(12, 9, 76, 14, 19).sideJoints(func(j *rig.Joint) {
		j.MoveMin, j.MoveMax = rig.V(-1, -1, -1), rig.V(1, 1, 1)
		j.TurnMax = rig.V(crease, crease, crease).Scale(spec.Degree)
		j.TurnMin = j.TurnMax.Scale(-1)
	}).finish()
}

// miniSkirt has four wide panels of one bone each, which only the mesh joins.
func miniSkirt() *costume {
	const between = 4 // columns of the mesh for each panel
	c := newCostume()
	point := func(turns, row float64) rig.Vec3 {
		sin, cos := math.Sincos(2 * math.Pi * turns)
		return rig.V((11+9*row)*sin, 96-22*row, (11+9*row)*cos)
	}
	var panels [][]int
	for i := range 4 {
		turns := (float64(i) + 0.5) / 4
		panels = append(panels, c.strand(fmt.Sprint("スカート", i, "_"), hipsBone, 130, point(turns, 0), point(turns, 1)))
	}
	c.sheet("cloth", 4*between+1, 4, func(column, row int) skinned {
		from := column / between
		bones := [2]int{panels[from%4][0], panels[(from+1)%4][0]}
		return skinned{point((float64(column)/between+0.5)/4, float64(row)/3), bones, float64(column%between) / between}
	})
	return c.finish()
}

// ribbon adds a strip 3 cm wide, of that many bones of 8 cm, that leaves a point backward at an angle from straight down.
func (c *costume) ribbon(name string, parent int, from rig.Vec3, bones int, degrees float64) *costume {
	sin, cos := math.Sincos(degrees * spec.Degree)
	points := path(bones+1, func(i int) rig.Vec3 { return from.Add(rig.V(0, -cos, sin).Scale(8 * float64(i))) })
	strand := c.strand(name, parent, 30, points...)
	c.sheet("strands", 3, len(points), func(column, row int) skinned {
		return along(strand, row, points[row].Add(rig.Vec3{X: 1.5 * float64(column-1)}))
	})
	return c
}

// sashedDress has a ribbon of the skirt's own that was modelled standing off it.
func sashedDress() *costume {
	return newCostume().cone(10, 8, 70, 14, 36).ribbon("スカート先", hipsBone, rig.V(0, 97, 17), 6, 55).finish()
}

func turnAbout(axis rig.Vec3, degrees float64) rig.Quat {
	return rig.AxisAngle(axis, degrees*spec.Degree)
}

// swell runs smoothly from 0 to 1 and back over some steps.
func swell(step, steps int) float64 {
	return math.Pow(math.Sin(math.Pi*unitShare(float64(step)/float64(steps))), 2)
}

// slant returns the degrees by which the way from one bone to another is from straight down.
func (w *wearer) slant(from, to string) float64 {
	return angleBetween(w.end(to).Sub(w.end(from)), rig.Vec3{Y: -1})
}

func (w *wearer) turnBetween(a, b string) float64 {
	return w.bone(a).Rot.Inverse().Mul(w.bone(b).Rot).Angle() / spec.Degree
}

func farthest(a, b []rig.Vec3) (most float64) {
	for i := range a {
		most = max(most, a[i].Sub(b[i]).Len())
	}
	return most
}
