package cloth

import (
	"cmp"
	"math"
	"slices"

	"github.com/kazami/kazami/internal/core/space"
	"github.com/kazami/kazami/rig"
)

// sheet is a piece as an evenly fine net, in which layers are linked. Its nodes are the piece's points, and after them
// more that divide its long edges.
type sheet struct {
	*piece
	nodes     []rig.Vec3
	source    []int32 // by node: the mesh's point that it is, or is nearest to
	original  int     // how many nodes are points of the mesh
	seam      []bool  // by node: something else is welded to it
	triangles [][3]int32
	around    [][]int32 // by node: its triangles
	next      [][]int32 // by node: its neighbours, also in other layers

	held   []bool
	depth  []float64 // by node: how far along the cloth it is from what is held
	chains []*chain
	owner  []*chain  // by node: the nearest, or nil if it does not move
	cost   []float64 // by node: how far it is from that

	visited []int32 // by node: the last search that reached it
	visits  int32
}

// mostAddedNodes bounds the work of refining, over all the pieces of a cloth.
const mostAddedNodes = 12000

func newSheet(p *piece, divisions, mostAdded int) *sheet {
	s := &sheet{piece: p}
	nodeOf := map[int32]int32{}
	var coarse [][3]int32
	for _, member := range p.members {
		for _, point := range p.parts[member].points {
			if _, known := nodeOf[point]; !known {
				nodeOf[point] = int32(len(s.nodes))
				s.nodes, s.source, s.seam = append(s.nodes, p.points[point]), append(s.source, point), append(s.seam, p.isSeam(point))
			}
		}
		for _, face := range p.parts[member].faces {
			c := p.faces[face].corners
			coarse = append(coarse, [3]int32{nodeOf[c[0]], nodeOf[c[1]], nodeOf[c[2]]})
		}
	}
	s.original = len(s.nodes)
	s.refine(coarse, max(p.extent()/float64(3*max(divisions, DefaultDivisions)+12), centimetre), mostAdded)
	s.around, s.next = make([][]int32, len(s.nodes)), make([][]int32, len(s.nodes))
	for i, corners := range s.triangles {
		for k, e := range edgesOf(corners) {
			s.around[corners[k]] = append(s.around[corners[k]], int32(i))
			s.link(e[0], e[1])
		}
	}
	for _, stitch := range p.stitches {
		s.link(nodeOf[stitch[0]], s.nodeNear(p.points[stitch[0]], nodeOf[stitch[1]]))
	}
	s.linkLayers()
	return s
}

func (p *piece) isSeam(point int32) bool {
	for _, part := range p.partsAt[point] {
		if !p.owns(part) && p.isVisible(part) {
			return true
		}
	}
	return false
}

// refine divides the triangles until no edge is longer than wanted, or as near to that as is affordable.
func (s *sheet) refine(coarse [][3]int32, wanted float64, mostAdded int) {
	longest := affordable(s.nodes, coarse, wanted, float64(2*mostAdded))
	uses := map[edge]int{}
	for _, corners := range coarse {
		for _, e := range edgesOf(corners) {
			if s.seam[e[0]] && s.seam[e[1]] {
				uses[e]++
			}
		}
	}
	middles := map[edge]int32{}
	length := func(a, b int32) float64 { return distance(s.nodes[a], s.nodes[b]) - longest }
	middle := func(a, b int32) int32 {
		e := edgeOf(a, b)
		node, known := middles[e]
		if !known {
			node = int32(len(s.nodes))
			at, source := s.nodes[a].Lerp(s.nodes[b], 0.5), s.source[e[0]]
			if other := s.source[e[1]]; distance(s.points[other], at) < distance(s.points[source], at) {
				source = other
			}
			// An edge between two seams may also run across the cloth, and then has triangles on both sides.
			onSeam := uses[e] == 1
			if onSeam {
				uses[edgeOf(a, node)], uses[edgeOf(b, node)] = 1, 1
			}
			middles[e], s.nodes, s.source, s.seam = node, append(s.nodes, at), append(s.source, source), append(s.seam, onSeam)
		}
		return node
	}
	for _, corners := range coarse {
		bisect(corners, length, middle, func(small [3]int32) { s.triangles = append(s.triangles, small) })
	}
}

func (s *sheet) link(a, b int32) {
	if a != b && !slices.Contains(s.next[a], b) {
		s.next[a], s.next[b] = append(s.next[a], b), append(s.next[b], a)
	}
}

// nodeNear walks from a node toward a place for as long as that brings it nearer.
func (s *sheet) nodeNear(at rig.Vec3, node int32) int32 {
	for {
		best := node
		for _, other := range s.next[node] {
			if distance(s.nodes[other], at) < distance(s.nodes[best], at) {
				best = other
			}
		}
		if best == node {
			return node
		}
		node = best
	}
}

// normalAt returns the unit normal of one of a node's triangles. Two-sided cloth has no mean normal.
func (s *sheet) normalAt(node int32) rig.Vec3 {
	return areaOf(s.nodes, s.triangles[s.around[node][0]]).Unit()
}

// linkLayers links nodes to the cloth that lies just over or under them, and to parts that they abut. One node of
// each part in each cell of a grid is enough, which bounds the work however dense the mesh is.
func (s *sheet) linkLayers() {
	const cellsAcross = 40
	points, all := make([]space.Vec, len(s.nodes)), make([]int32, len(s.triangles))
	for i, at := range s.nodes {
		points[i] = narrow(at)
	}
	for i := range all {
		all[i] = int32(i)
	}
	tree := space.NewTree(all, func(i int32) [3]int32 { return s.triangles[i] }, points)
	welded := newSets(len(s.nodes))
	for _, c := range s.triangles {
		welded.join(c[0], c[1])
		welded.join(c[0], c[2])
	}
	type place struct {
		cell
		part int32
	}
	visited, gap, size := map[place]bool{}, s.layerGap(), s.extent()/cellsAcross
	linkTo := func(node, triangle int32) {
		corners := s.triangles[triangle]
		s.link(node, slices.MinFunc(corners[:], func(a, b int32) int {
			return cmp.Compare(distance(s.nodes[a], s.nodes[node]), distance(s.nodes[b], s.nodes[node]))
		}))
	}
	inParts := slices.ContainsFunc(all, func(i int32) bool { return welded.find(s.triangles[i][0]) != 0 })
	for node := range int32(len(s.nodes)) {
		at, own := points[node], welded.find(node)
		key := place{cellAt(s.nodes[node], size), own}
		if visited[key] {
			continue
		}
		visited[key] = true
		for _, side := range [...]float64{1, -1} {
			ray := space.NewRay(at, narrow(s.normalAt(node).Scale(side)))
			tree.Along(&ray, func(i int32) bool {
				c := s.triangles[i]
				triangle := &space.Triangle{points[c[0]], points[c[1]], points[c[2]]}
				if _, _, hit := ray.Hit(triangle); hit && !slices.Contains(c[:], node) && triangle.Nearest(at).Sub(at).Len() <= float32(gap) {
					linkTo(node, i)
				}
				return false
			})
		}
		if !inParts {
			continue
		}
		if i, _, found := tree.Nearest(at, float32(gap/4), points, func(i int32) bool { return welded.find(s.triangles[i][0]) != own }); found {
			linkTo(node, i)
		}
	}
}

// distanceFrom returns how far each node is along the cloth from the marked ones. Fronts cross triangles, so that the
// result does not depend on which way the edges run.
func (s *sheet) distanceFrom(marked []bool) []float64 {
	far := make([]float64, len(s.nodes))
	var open queue
	for node := range far {
		if far[node] = math.Inf(1); marked[node] {
			far[node] = 0
			open.push(int32(node), 0)
		}
	}
	done := make([]bool, len(s.nodes))
	offer := func(node int32, cost float64) {
		if !done[node] && cost < far[node] {
			far[node] = cost
			open.push(node, cost)
		}
	}
	for len(open) > 0 {
		node := open.pop().point
		if done[node] {
			continue
		}
		done[node] = true
		for _, other := range s.next[node] {
			offer(other, far[node]+distance(s.nodes[node], s.nodes[other]))
		}
		for _, triangle := range s.around[node] {
			for k, to := range s.triangles[triangle] {
				if a, b := s.triangles[triangle][(k+1)%3], s.triangles[triangle][(k+2)%3]; !done[to] && !math.IsInf(far[a]+far[b], 1) {
					offer(to, arrival(s.nodes[to], s.nodes[a], s.nodes[b], far[a], far[b]))
				}
			}
		}
	}
	return far
}

// arrival returns when a front reaches a place from an edge whose ends it has reached at two times.
func arrival(at, a, b rig.Vec3, timeA, timeB float64) float64 {
	share, length := shareAlong(at, a, b), distance(a, b)
	if slope := (timeB - timeA) / length; math.Abs(slope) < 1 {
		share -= slope / math.Sqrt(1-slope*slope) * distance(at, a.Lerp(b, share)) / length
	}
	share = clamp(share, 0, 1)
	return timeA + share*(timeB-timeA) + distance(at, a.Lerp(b, share))
}

// patches returns the marked nodes in groups that are linked, in the order of their first nodes.
func (s *sheet) patches(marked []bool) (patches [][]int32) {
	seen := make([]bool, len(s.nodes))
	for first := range int32(len(s.nodes)) {
		if !marked[first] || seen[first] {
			continue
		}
		patch := []int32{first}
		seen[first] = true
		for i := 0; i < len(patch); i++ {
			for _, other := range s.next[patch[i]] {
				if marked[other] && !seen[other] {
					seen[other], patch = true, append(patch, other)
				}
			}
		}
		patches = append(patches, patch)
	}
	return patches
}

// where marks the nodes that pass a test.
func (s *sheet) where(test func(node int32) bool) []bool {
	marked := make([]bool, len(s.nodes))
	for node := range marked {
		marked[node] = test(int32(node))
	}
	return marked
}

func (s *sheet) boxOf(marked []bool) box {
	b := emptyBox()
	for node, in := range marked {
		if in {
			b.add(s.nodes[node])
		}
	}
	return b
}
