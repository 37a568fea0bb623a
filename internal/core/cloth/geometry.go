package cloth

import (
	"math"

	"github.com/kazami/kazami/internal/core/space"
	"github.com/kazami/kazami/rig"
)

func narrow(v rig.Vec3) space.Vec {
	return space.Vec{X: float32(v.X), Y: float32(v.Y), Z: float32(v.Z)}
}

func widen(v space.Vec) rig.Vec3 { return rig.Widen([3]float32{v.X, v.Y, v.Z}) }

func distance(a, b rig.Vec3) float64 { return a.Sub(b).Len() }

func clamp(x, low, high float64) float64 { return min(max(x, low), high) }

// across returns the part of v that is at a right angle to a unit axis.
func across(v, axis rig.Vec3) rig.Vec3 { return v.Sub(axis.Scale(v.Dot(axis))) }

// shareAlong returns where a point lies beside the line from one place, at 0, to another, at 1.
func shareAlong(at, from, to rig.Vec3) float64 {
	way := to.Sub(from)
	return at.Sub(from).Dot(way) / (way.Dot(way) + 1e-12)
}

// areaOf returns a triangle's normal at the length of its area.
func areaOf(points []rig.Vec3, corners [3]int32) rig.Vec3 {
	first := points[corners[0]]
	return points[corners[1]].Sub(first).Cross(points[corners[2]].Sub(first)).Scale(0.5)
}

// crossing returns the segment along which a value at a triangle's corners passes a level.
func crossing(points []rig.Vec3, corners [3]int32, values [3]float64, level float64) (ends [2]rig.Vec3, found bool) {
	count := 0
	for k := range corners {
		if next := (k + 1) % 3; values[k] > level != (values[next] > level) {
			ends[count] = points[corners[k]].Lerp(points[corners[next]], (level-values[k])/(values[next]-values[k]))
			count++
		}
	}
	return ends, count == 2
}

// edge is two points, the lower index first.
type edge [2]int32

func edgeOf(a, b int32) edge { return edge{min(a, b), max(a, b)} }

func edgesOf(c [3]int32) [3]edge {
	return [3]edge{edgeOf(c[0], c[1]), edgeOf(c[1], c[2]), edgeOf(c[2], c[0])}
}

// cell is a cube of a grid.
type cell [3]int32

func cellAt(at rig.Vec3, size float64) cell {
	index := func(x float64) int32 { return int32(clamp(math.Floor(x/size+0.5), -1e9, 1e9)) }
	return cell{index(at.X), index(at.Y), index(at.Z)}
}

type box struct{ low, high rig.Vec3 }

func emptyBox() box {
	far := math.Inf(1)
	return box{rig.V(far, far, far), rig.V(-far, -far, -far)}
}

func (b *box) add(at rig.Vec3)  { b.low, b.high = b.low.Min(at), b.high.Max(at) }
func (b *box) span() rig.Vec3   { return b.high.Sub(b.low).Max(rig.Vec3{}) }
func (b *box) size() float64    { return b.span().Len() }
func (b *box) height() float64  { return b.span().Y }
func (b *box) width() float64   { return math.Hypot(b.span().X, b.span().Z) }
func (b *box) centre() rig.Vec3 { return b.low.Lerp(b.high, 0.5) }

func (b *box) grown(by float64) box {
	return box{b.low.Sub(rig.V(by, by, by)), b.high.Add(rig.V(by, by, by))}
}

func (b *box) meets(other box) bool {
	return b.low.Min(other.high) == b.low && other.low.Min(b.high) == other.low
}

// level returns the height at a share of the way from the bottom to the top.
func (b *box) level(share float64) float64 { return b.low.Y + share*b.height() }

// sets are disjoint sets of indices.
type sets []int32

func newSets(count int) sets {
	s := make(sets, count)
	for i := range s {
		s[i] = int32(i)
	}
	return s
}

func (s sets) find(i int32) int32 {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

func (s sets) join(a, b int32) {
	a, b = s.find(a), s.find(b)
	s[max(a, b)] = min(a, b)
}

// queue is a binary heap that gives the cheapest point first.
type queue []queued

type queued struct {
	point int32
	cost  float64
}

func (q *queue) push(point int32, cost float64) {
	*q = append(*q, queued{point, cost})
	for heap, i := *q, len(*q)-1; i > 0 && heap[i].cost < heap[(i-1)/2].cost; i = (i - 1) / 2 {
		heap[i], heap[(i-1)/2] = heap[(i-1)/2], heap[i]
	}
}

func (q *queue) pop() queued {
	first, last := (*q)[0], len(*q)-1
	(*q)[0], *q = (*q)[last], (*q)[:last]
	for heap, i := *q, 0; ; {
		child := 2*i + 1
		if child+1 < last && heap[child+1].cost < heap[child].cost {
			child++
		}
		if child >= last || heap[i].cost <= heap[child].cost {
			return first
		}
		heap[i], heap[child], i = heap[child], heap[i], child
	}
}
