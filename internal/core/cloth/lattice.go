package cloth

import (
	"cmp"
	"math"
	"slices"

	"github.com/kazami/kazami/rig"
)

// Lengths below which cloth is not worth a chain, a bone, and another chain beside one.
const shortestChain, shortestBone, narrowestStrip = 5 * centimetre, 4 * centimetre, 7 * centimetre

// panel is a connected free part of a sheet. Its rows are lines of equal depth, and its chains run across them.
type panel struct {
	*sheet
	members       []int32 // nodes
	step, spacing float64 // between rows, and between chains
	rows          [][]mark
	chains        []*chain
}

// mark is a short stretch of a row.
type mark struct {
	at     rig.Vec3
	length float64
	node   int32 // a free one beside it
}

// chain is a line of bones down the middle of a strip of cloth.
type chain struct {
	kind    rig.ClothKind
	step    float64
	nodes   []rig.Vec3 // one on each row that it crosses, and once it is finished its tip
	root    int32      // the sheet's node where it starts
	patches []patch    // by bone
	beside  [][]*chain // by bone: the chains whose strips meet its own
	first   int        // its first bone in the model
	body    int        // its first body
}

// patch is the cloth that one bone moves.
type patch struct {
	side  rig.Vec3 // of unit length, across the bone
	width float64
}

func (c *chain) bones() int { return len(c.nodes) - 1 }

// at returns the chain's place at a depth.
func (c *chain) at(depth float64) rig.Vec3 {
	if len(c.nodes) == 1 {
		return c.nodes[0]
	}
	row := min(int(depth/c.step), len(c.nodes)-2)
	return c.nodes[row].Lerp(c.nodes[row+1], min(depth/c.step-float64(row), 2))
}

func (s *sheet) layChains(divisions int) {
	s.owner = make([]*chain, len(s.nodes))
	s.cost, s.visited = make([]float64, len(s.nodes)), make([]int32, len(s.nodes))
	deepest := slices.Max(s.depth)
	for _, members := range s.patches(s.where(func(node int32) bool { return s.depth[node] > 0 })) {
		length := 0.0
		for _, node := range members {
			length = max(length, s.depth[node])
		}
		if length < max(shortestChain, deepest/10) {
			continue
		}
		p := &panel{sheet: s, members: members}
		// A short panel beside a long one, or one of a few centimetres, needs fewer bones.
		share := math.Sqrt(length / deepest)
		rows := max(int(min(share*float64(divisions), length/shortestBone*float64(divisions)/DefaultDivisions)+0.5), FewestDivisions)
		if s.isCuff(members) { // the joints of many short bones would give, and let the limb through
			rows = max(divisions/3, FewestDivisions)
		}
		p.step = length / float64(rows)
		p.findRows(rows, divisions)
		p.seedChains()
		const rounds = 4
		for range rounds {
			p.centreChains()
		}
		p.finishChains()
		p.chooseKind()
		s.chains = append(s.chains, p.chains...)
	}
}

func (p *panel) findRows(count, divisions int) {
	p.rows = make([][]mark, count)
	for _, node := range p.members {
		for _, triangle := range p.around[node] {
			c := p.triangles[triangle]
			depths := [3]float64{p.depth[c[0]], p.depth[c[1]], p.depth[c[2]]}
			deepest := max(depths[0], depths[1], depths[2])
			if c[slices.Index(depths[:], deepest)] != node {
				continue
			}
			for row := int(min(depths[0], depths[1], depths[2]) / p.step); row < count && float64(row)*p.step < deepest; row++ {
				if ends, found := crossing(p.nodes, c, depths, float64(row)*p.step); found {
					p.rows[row] = append(p.rows[row], mark{ends[0].Lerp(ends[1], 0.5), distance(ends[0], ends[1]) + 1e-6, node})
				}
			}
		}
	}
	// Trim that hangs by a link alone may leave a row without marks.
	for row := range p.rows {
		if len(p.rows[row]) == 0 {
			nearest := slices.MinFunc(p.members, func(a, b int32) int {
				return cmp.Compare(math.Abs(p.depth[a]-float64(row)*p.step), math.Abs(p.depth[b]-float64(row)*p.step))
			})
			p.rows[row] = []mark{{p.nodes[nearest], 1e-6, nearest}}
		}
	}
	widest := 0.0
	for _, row := range p.rows {
		around := emptyBox()
		for _, m := range row {
			around.add(m.at)
		}
		widest = max(widest, around.size())
	}
	p.spacing = max(min(1.4*p.step, p.widestStrip(widest)), widest/float64(2*divisions), narrowestStrip*DefaultDivisions/float64(divisions))
}

// widestStrip keeps enough chains round a limb or a trunk to keep that out.
func (p *panel) widestStrip(widestRow float64) float64 {
	if p.outfit == nil {
		return math.Inf(1)
	}
	return widestRow / 3
}

// isCuff reports whether most of some nodes are on a cuff.
func (s *sheet) isCuff(nodes []int32) bool {
	count := 0
	for i := 0; s.outfit != nil && i < len(nodes); i++ {
		if own, _, _ := s.outfit.tubeOn(s.boneAt(s.source[nodes[i]])); own == cuff {
			count++
		}
	}
	return 2*count > len(nodes)
}

// chooseKind gives all the chains the kind that most of their length is.
func (p *panel) chooseKind() {
	var lengths [len(styles)]float64
	for _, c := range p.chains {
		way, kind := c.nodes[c.bones()].Sub(c.nodes[0]), rig.Curtain
		if p.outfit != nil {
			kind = p.outfit.kindOf(p.carrierAt(c.root), c.nodes[0])
		} else if -way.Unit().Y < 0.5 && !slices.ContainsFunc(c.beside[c.bones()-1], c.meetsEndOn) {
			kind = rig.Flag
		}
		lengths[kind] += way.Len()
	}
	for _, c := range p.chains {
		c.kind = rig.ClothKind(slices.Index(lengths[:], slices.Max(lengths[:])))
	}
}

func (p *panel) markNear(row int, at rig.Vec3) *mark {
	best, least := 0, math.Inf(1)
	for i := range p.rows[row] {
		if away := p.rows[row][i].at.Sub(at); away.Dot(away) < least {
			best, least = i, away.Dot(away)
		}
	}
	return &p.rows[row][best]
}

// seedChains adds a chain through the place that is farthest from any, until all are near one.
func (p *panel) seedChains() {
	p.disown()
	for len(p.chains) < MostBones {
		row, farthest, worst := 0, (*mark)(nil), 0.72*p.spacing
		for k, marks := range slices.Backward(p.rows) {
			for i := range marks {
				if cost := p.cost[marks[i].node]; cost > worst {
					row, farthest, worst = k, &marks[i], cost
				}
			}
		}
		if farthest == nil {
			return
		}
		c := p.trace(row, farthest.at)
		p.chains = append(p.chains, c)
		p.claim(c)
		p.owner[farthest.node], p.cost[farthest.node] = c, 0
	}
}

// trace returns the chain through a place on a row: the shortest way back to what is held, and on to the hem.
func (p *panel) trace(row int, through rig.Vec3) *chain {
	c := &chain{step: p.step, nodes: make([]rig.Vec3, row+1)}
	c.nodes[row] = through
	for k := row - 1; k >= 0; k-- {
		c.nodes[k] = p.markNear(k, c.nodes[k+1]).at
	}
	for k := row + 1; k < len(p.rows); k++ {
		next := p.markNear(k, c.nodes[k-1]).at
		if distance(next, c.nodes[k-1]) > 1.3*p.step {
			break
		}
		c.nodes = append(c.nodes, next)
	}
	return c
}

func (p *panel) disown() {
	for _, node := range p.members {
		p.owner[node], p.cost[node] = nil, math.Inf(1)
	}
}

// claim gives a chain the nodes that are nearer to it than to their owners. The way along the cloth counts too, so
// that a chain does not reach across a slit.
func (p *panel) claim(c *chain) {
	const alongCloth = 0.5
	var open queue
	p.visits++
	visit := func(node int32, way float64) {
		if p.visited[node] != p.visits && p.depth[node] > 0 {
			p.visited[node] = p.visits
			open.push(node, way)
		}
	}
	for row, at := range c.nodes {
		visit(p.markNear(row, at).node, 0)
	}
	for len(open) > 0 {
		own := open.pop()
		cost := max(distance(p.nodes[own.point], c.at(p.depth[own.point])), alongCloth*own.cost)
		if cost >= p.cost[own.point] {
			continue
		}
		p.owner[own.point], p.cost[own.point] = c, cost
		for _, other := range p.next[own.point] {
			visit(other, own.cost+distance(p.nodes[own.point], p.nodes[other]))
		}
	}
}

// mean is a weighted mean of places.
type mean struct {
	sum    rig.Vec3
	weight float64
}

func (m *mean) add(at rig.Vec3, weight float64) {
	m.sum, m.weight = m.sum.Add(at.Scale(weight)), m.weight+weight
}

func (m *mean) or(otherwise rig.Vec3) rig.Vec3 {
	if m.weight == 0 {
		return otherwise
	}
	return m.sum.Scale(1 / m.weight)
}

// marksByChain returns, for each chain and row, the marks of its strip.
func (p *panel) marksByChain() map[*chain][][]mark {
	strips := map[*chain][][]mark{}
	for _, c := range p.chains {
		strips[c] = make([][]mark, len(p.rows))
	}
	for row, marks := range p.rows {
		for _, m := range marks {
			c := p.owner[m.node]
			strips[c][row] = append(strips[c][row], m)
		}
	}
	return strips
}

// centreChains moves each chain to the middle of its strip, which also spaces them evenly.
func (p *panel) centreChains() {
	strips := p.marksByChain()
	for _, c := range p.chains {
		shifts := make([]rig.Vec3, len(c.nodes))
		for row, at := range c.nodes {
			var middle mean
			for _, m := range strips[c][row] {
				middle.add(m.at, m.length)
			}
			shifts[row] = middle.or(at).Sub(at)
		}
		for row := range c.nodes { // smoothed, since a chain with a kink could stretch
			c.nodes[row] = c.nodes[row].Add(shifts[row].Lerp(shifts[max(row-1, 0)].Lerp(shifts[min(row+1, len(shifts)-1)], 0.5), 0.5))
		}
	}
	p.uncross()
	p.disown()
	for _, c := range p.chains {
		p.claim(c)
	}
	owning := map[*chain]bool{}
	for _, node := range p.members {
		owning[p.owner[node]] = true
	}
	p.chains = slices.DeleteFunc(p.chains, func(c *chain) bool { return !owning[c] })
}

// uncross exchanges the rest of two chains wherever that makes their next bones shorter.
func (p *panel) uncross() {
	squared := func(a, b rig.Vec3) float64 { return a.Sub(b).Dot(a.Sub(b)) }
	for row := 1; row < len(p.rows); row++ {
		for i, a := range p.chains {
			for _, b := range p.chains[:i] {
				if row >= min(len(a.nodes), len(b.nodes)) {
					continue
				}
				straight := squared(a.nodes[row-1], a.nodes[row]) + squared(b.nodes[row-1], b.nodes[row])
				if squared(a.nodes[row-1], b.nodes[row])+squared(b.nodes[row-1], a.nodes[row]) < straight {
					a.nodes, b.nodes = slices.Concat(a.nodes[:row], b.nodes[row:]), slices.Concat(b.nodes[:row], a.nodes[row:])
				}
			}
		}
	}
}

// finishChains gives each chain its tip, its patches and its neighbours.
func (p *panel) finishChains() {
	strips, owned := p.marksByChain(), map[*chain][]int32{}
	for _, node := range p.members {
		owned[p.owner[node]] = append(owned[p.owner[node]], node)
	}
	for _, c := range p.chains {
		c.root = p.markNear(0, c.nodes[0]).node
		p.addTip(c, owned[c])
		c.beside = make([][]*chain, c.bones())
		for bone := range c.bones() {
			c.patches = append(c.patches, p.patchOf(c, bone, strips[c]))
		}
	}
	for _, node := range p.members {
		for _, other := range p.next[node] {
			if a, b := p.owner[node], p.owner[other]; b != nil && a != b {
				row := min(int(p.depth[node]/p.step), a.bones()-1)
				if !slices.Contains(a.beside[row], b) {
					a.beside[row] = append(a.beside[row], b)
				}
			}
		}
	}
}

// addTip ends a chain at the hem of its strip. The last bone has at least half the length of the others.
func (p *panel) addTip(c *chain, owned []int32) {
	deepest := 0.0
	for _, node := range owned {
		deepest = max(deepest, p.depth[node])
	}
	last := min(max(int(deepest/p.step-0.5), 0), len(c.nodes)-1)
	from, depth := c.nodes[last], float64(last)*p.step
	var beyond mean
	for _, node := range owned {
		for _, triangle := range p.around[node] {
			beyond.add(p.nodes[node], max(p.depth[node]-depth, 0)*areaOf(p.nodes, p.triangles[triangle]).Len())
		}
	}
	way := beyond.or(from).Sub(from).Unit()
	if last > 0 {
		way = way.Add(from.Sub(c.nodes[last-1]).Unit()).Unit()
	}
	if way == (rig.Vec3{}) {
		way = rig.Vec3{Y: -1}
	}
	c.nodes = append(c.nodes[:last+1], from.Add(way.Scale(max(deepest-depth, p.step/4))))
}

// patchOf finds the way in which the rows at a bone's ends spread most.
func (p *panel) patchOf(c *chain, bone int, rows [][]mark) patch {
	axis := c.nodes[bone+1].Sub(c.nodes[bone]).Unit()
	marks := slices.Concat(rows[bone:min(bone+2, len(rows))]...)
	own := patch{axis.Perpendicular(), p.step / 2}
	if bone > 0 {
		own = c.patches[bone-1]
	}
	side, spread := rig.Vec3{}, 0.0
	for _, m := range marks {
		if away := across(m.at.Sub(c.nodes[bone]), axis); away.Len() > side.Len() {
			side = away
		}
	}
	for range 4 { // power iteration
		var next mean
		for _, m := range marks {
			away := across(m.at.Sub(c.nodes[bone]), axis)
			next.add(away.Scale(away.Dot(side.Unit())), m.length)
		}
		side = next.or(rig.Vec3{})
		spread = side.Len()
	}
	if spread > 1e-8 {
		own = patch{side, math.Sqrt(12 * spread)}
	}
	if own.side = across(own.side, axis).Unit(); own.side == (rig.Vec3{}) {
		own.side = axis.Perpendicular()
	}
	return own
}
