package sketch

import "math"

// Layout hands out rectangles that lie inside a picture and do not overlap.
type Layout struct {
	Size  Point
	Gap   float64 // kept between rectangles, and to the picture's sides
	taken [][2]Point
}

// Place reserves a rectangle with its top left corner as near the wanted one as it can find, and fails if
// there is none within reach of the nearest place inside the picture.
func (l *Layout) Place(wanted, extent Point, reach float64) (corner Point, ok bool) {
	last := l.Size.Sub(extent).Sub(Point{l.Gap, l.Gap})
	if last[0] < l.Gap || last[1] < l.Gap {
		return Point{}, false
	}
	inside := func(p Point) Point {
		for axis, value := range p {
			if p[axis] = min(value, last[axis]); !(value >= l.Gap) {
				p[axis] = l.Gap
			}
		}
		return p
	}
	wanted = inside(wanted)
	best := reach
	try := func(x, y float64) {
		candidate := inside(Point{x, y})
		if distance := math.Hypot(candidate[0]-wanted[0], candidate[1]-wanted[1]); distance < best && l.free(candidate, extent) {
			corner, ok, best = candidate, true, distance
		}
	}
	try(wanted[0], wanted[1])
	for _, other := range l.taken {
		before, after := other[0].Sub(extent).Sub(Point{l.Gap, l.Gap}), other[1].Add(Point{l.Gap, l.Gap})
		for _, y := range [...]float64{after[1], before[1]} {
			try(wanted[0], y)
			try(other[0][0], y)
		}
		for _, x := range [...]float64{after[0], before[0]} {
			try(x, wanted[1])
			try(x, other[0][1])
		}
	}
	if ok {
		l.Reserve(corner, extent)
	}
	return corner, ok
}

// Reserve keeps later rectangles away from one that cannot move.
func (l *Layout) Reserve(corner, extent Point) {
	l.taken = append(l.taken, [2]Point{corner, corner.Add(extent)})
}

func (l *Layout) free(corner, extent Point) bool {
	for _, other := range l.taken {
		if corner[0] < other[1][0] && corner[0]+extent[0] > other[0][0] && corner[1] < other[1][1] && corner[1]+extent[1] > other[0][1] {
			return false
		}
	}
	return true
}

// Clear gives every rectangle back.
func (l *Layout) Clear() { l.taken = l.taken[:0] }
