package space

import (
	"cmp"
	"slices"
)

const leafFaces = 4

// Tree is a hierarchy of boxes over triangles that share points. Its shape is fixed and its boxes follow the points.
type Tree struct {
	nodes []node
	faces []face // in the order of the leaves

	nodeBoxes, faceBoxes []Box
}

type face struct {
	corners [3]int32
	id      int32
}

// node is a leaf with the faces from first on, or with a count of 0 has the next node and the node first below it.
type node struct{ first, count int32 }

// NewTree returns the tree of some faces, which must not be none. It is fitted to the points.
func NewTree(ids []int32, corners func(id int32) [3]int32, points []Vec) *Tree {
	type item struct {
		face
		centre [3]float32
	}
	items := make([]item, len(ids))
	for i, id := range ids {
		c := corners(id)
		sum := points[c[0]].Add(points[c[1]]).Add(points[c[2]])
		items[i] = item{face{c, id}, [3]float32{sum.X, sum.Y, sum.Z}}
	}
	t := &Tree{}
	var split func(items []item)
	split = func(items []item) {
		own := len(t.nodes)
		t.nodes = append(t.nodes, node{})
		if len(items) <= leafFaces {
			t.nodes[own] = node{int32(len(t.faces)), int32(len(items))}
			for _, it := range items {
				t.faces = append(t.faces, it.face)
			}
			return
		}
		longest, widest := 0, float32(-1)
		for axis := range 3 {
			low, high := items[0].centre[axis], items[0].centre[axis]
			for i := range items {
				low, high = min(low, items[i].centre[axis]), max(high, items[i].centre[axis])
			}
			if high-low > widest {
				longest, widest = axis, high-low
			}
		}
		slices.SortFunc(items, func(a, b item) int { return cmp.Compare(a.centre[longest], b.centre[longest]) })
		half := (len(items)/2 + leafFaces - 1) / leafFaces * leafFaces
		split(items[:half])
		t.nodes[own].first = int32(len(t.nodes))
		split(items[half:])
	}
	split(items)
	t = t.Clone()
	t.Refit(points)
	return t
}

// Clone returns a tree of the same shape with boxes of its own, which are yet to be fitted.
func (t *Tree) Clone() *Tree {
	return &Tree{t.nodes, t.faces, make([]Box, len(t.nodes)), make([]Box, len(t.faces))}
}

// Refit moves the boxes to where the points are.
func (t *Tree) Refit(points []Vec) {
	for i := range t.faces {
		c := &t.faces[i].corners
		p, q, r := points[c[0]], points[c[1]], points[c[2]]
		t.faceBoxes[i] = Box{p.min(q).min(r), p.max(q).max(r)}
	}
	for i := len(t.nodes) - 1; i >= 0; i-- {
		n, box := t.nodes[i], &t.nodeBoxes[i]
		if n.count == 0 {
			*box = t.nodeBoxes[i+1]
			box.add(&t.nodeBoxes[n.first])
			continue
		}
		*box = t.faceBoxes[n.first]
		for k := n.first + 1; k < n.first+n.count; k++ {
			box.add(&t.faceBoxes[k])
		}
	}
}

// Pairs visits each face of t with each face of u whose box it meets.
func (t *Tree) Pairs(u *Tree, visit func(first, second int32)) {
	if t.nodeBoxes[0].meets(&u.nodeBoxes[0]) {
		t.pairs(u, 0, 0, visit)
	}
}

func (t *Tree) pairs(u *Tree, i, j int32, visit func(first, second int32)) {
	a, b, boxA, boxB := t.nodes[i], u.nodes[j], &t.nodeBoxes[i], &u.nodeBoxes[j]
	switch {
	case a.count > 0 && b.count > 0:
		for k := a.first; k < a.first+a.count; k++ {
			if box := &t.faceBoxes[k]; box.meets(boxB) {
				for l := b.first; l < b.first+b.count; l++ {
					if box.meets(&u.faceBoxes[l]) {
						visit(t.faces[k].id, u.faces[l].id)
					}
				}
			}
		}
	case b.count > 0 || a.count == 0 && boxA.girth() > boxB.girth():
		for _, below := range [...]int32{i + 1, a.first} {
			if t.nodeBoxes[below].meets(boxB) {
				t.pairs(u, below, j, visit)
			}
		}
	default:
		for _, below := range [...]int32{j + 1, b.first} {
			if u.nodeBoxes[below].meets(boxA) {
				t.pairs(u, i, below, visit)
			}
		}
	}
}

// Within visits the faces whose boxes meet a box.
func (t *Tree) Within(box Box, visit func(id int32)) {
	t.search(func(b *Box) bool { return b.meets(&box) }, func(id int32) bool { visit(id); return false })
}

// Nearest returns the face that is nearest to a point and the place on it, among those within reach that
// are wanted. points are those that the tree was last fitted to.
func (t *Tree) Nearest(point Vec, reach float32, points []Vec, wanted func(id int32) bool) (id int32, at Vec, found bool) {
	least := reach * reach
	var stack [40]int32
	for depth := 1; depth > 0; {
		depth--
		i := stack[depth]
		if t.nodeBoxes[i].gap(point) > least {
			continue
		}
		n := t.nodes[i]
		if n.count == 0 {
			far, near := n.first, i+1
			if t.nodeBoxes[far].gap(point) < t.nodeBoxes[near].gap(point) {
				far, near = near, far
			}
			stack[depth], stack[depth+1] = far, near
			depth += 2
		}
		for k := n.first; k < n.first+n.count; k++ {
			if f := &t.faces[k]; t.faceBoxes[k].gap(point) <= least && wanted(f.id) {
				on := (&Triangle{points[f.corners[0]], points[f.corners[1]], points[f.corners[2]]}).Nearest(point)
				if away := on.Sub(point); away.Dot(away) < least {
					id, at, found, least = f.id, on, true, away.Dot(away)
				}
			}
		}
	}
	return id, at, found
}

// Along offers the faces that a ray may hit, until one is accepted.
func (t *Tree) Along(ray *Ray, accept func(id int32) bool) bool { return t.search(ray.meets, accept) }

func (t *Tree) search(meets func(*Box) bool, accept func(id int32) bool) bool {
	var stack [40]int32 // the tree is balanced
	for depth := 1; depth > 0; {
		depth--
		i := stack[depth]
		if !meets(&t.nodeBoxes[i]) {
			continue
		}
		n := t.nodes[i]
		if n.count == 0 {
			stack[depth], stack[depth+1] = n.first, i+1
			depth += 2
		}
		for k := n.first; k < n.first+n.count; k++ {
			if meets(&t.faceBoxes[k]) && accept(t.faces[k].id) {
				return true
			}
		}
	}
	return false
}
