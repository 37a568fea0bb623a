package linkage

import "github.com/kazami/kazami/rig"

// box is aligned with the axes.
type box struct{ low, high rig.Vec3 }

// include grows b round a sphere.
func (b *box) include(s *sphere) {
	widen := func(low, high *float64, at float64) {
		if at-s.radius < *low {
			*low = at - s.radius
		}
		if at+s.radius > *high {
			*high = at + s.radius
		}
	}
	widen(&b.low.X, &b.high.X, s.centre.X)
	widen(&b.low.Y, &b.high.Y, s.centre.Y)
	widen(&b.low.Z, &b.high.Z, s.centre.Z)
}

// reaches reports whether b overlaps the box round a sphere.
func (b *box) reaches(centre rig.Vec3, radius float64) bool {
	return centre.Y+radius > b.low.Y && centre.Y-radius < b.high.Y && centre.X+radius > b.low.X && centre.X-radius < b.high.X &&
		centre.Z+radius > b.low.Z && centre.Z-radius < b.high.Z
}

// slabs is the number of slices into which a sieve cuts its region along each axis.
const slabs = 16

// sieve finds which of up to 64 boxes may overlap another, in six lookups.
type sieve struct {
	// For each axis and slab, the boxes that have begun by its end, and those that have not ended at its start.
	begun, lasting [3][slabs]uint64
}

// grid gives the slabs of a region.
type grid struct{ origin, scale rig.Vec3 }

func gridOver(region *box) grid {
	size := region.high.Sub(region.low)
	return grid{region.low, rig.V(slabs/size.X, slabs/size.Y, slabs/size.Z)}
}

// cell is the slab of a point on each axis.
type cell struct{ x, y, z int }

// cellsOf returns the first and the last cell that a box reaches, given its centre and half its size. What lies
// outside the region is taken to the nearest slab.
func (g *grid) cellsOf(centre, reach rig.Vec3) (low, high cell) {
	x, y, z := centre.X-g.origin.X, centre.Y-g.origin.Y, centre.Z-g.origin.Z
	return cell{slabOf((x - reach.X) * g.scale.X), slabOf((y - reach.Y) * g.scale.Y), slabOf((z - reach.Z) * g.scale.Z)},
		cell{slabOf((x + reach.X) * g.scale.X), slabOf((y + reach.Y) * g.scale.Y), slabOf((z + reach.Z) * g.scale.Z)}
}

func slabOf(at float64) int { return min(max(int(at), 0), slabs-1) }

func (s *sieve) add(bit uint64, low, high cell) {
	s.begun[0][low.x] |= bit
	s.begun[1][low.y] |= bit
	s.begun[2][low.z] |= bit
	s.lasting[0][high.x] |= bit
	s.lasting[1][high.y] |= bit
	s.lasting[2][high.z] |= bit
}

// finish has to be called after the last add.
func (s *sieve) finish() {
	for axis := range s.begun {
		var begun, lasting uint64
		for i := range slabs {
			begun, lasting = begun|s.begun[axis][i], lasting|s.lasting[axis][slabs-1-i]
			s.begun[axis][i], s.lasting[axis][slabs-1-i] = begun, lasting
		}
	}
}

// overlapping returns a bit for each box that shares a cell with the one given.
func (s *sieve) overlapping(low, high cell) uint64 {
	return s.begun[0][high.x] & s.begun[1][high.y] & s.begun[2][high.z] & s.lasting[0][low.x] & s.lasting[1][low.y] & s.lasting[2][low.z]
}
