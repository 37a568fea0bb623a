package natural

import (
	"slices"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/chains"
	"github.com/kazami/kazami/sim/internal/garment"
	"github.com/kazami/kazami/sim/internal/linkage"
	"github.com/kazami/kazami/sim/internal/spec"
)

// rigging is a plan's bones as links for the Natural solver.
type rigging struct {
	system  *linkage.System
	sources []linkSource // by link
	probed  []int32      // the link of each probe
	anchors []int        // their bones; rig.None is the model's own frame
	outputs []boneOutput // as plan.bones
	pivots  []rig.Vec3   // of the links at rest
	// substeps is how many are taken in 1/Framerate. A chain that is held at both ends needs two.
	substeps int

	anatomy *spec.Anatomy
	mounts  []mount      // of the colliders, then of the garments beneath
	sheet   []sheetMount // of the obstacles that follow those
}

// linkSource is where a link takes its pose and its settings from.
type linkSource struct {
	bone     int   // or rig.None
	probe    int32 // at which it feels the air
	particle int32 // at its far end
	damping  float64
	loose    float64 // the share of its support that it has lost, as part of a ribbon
	slung    bool    // its chain is held at both ends, and so hangs between them
}

// boneOutput is how a bone follows the links.
type boneOutput struct {
	link      int32    // or rig.None if it only follows its parent
	offset    rig.Vec3 // from the link's pivot
	turnsOnly bool
	// above is the nearest bone above it that sways, as an index into plan.bones, or rig.None.
	above int32
}

func (n *rigging) sameLinks(other *rigging) bool {
	return slices.Equal(n.anchors, other.anchors) &&
		slices.EqualFunc(n.sources, other.sources, func(a, b linkSource) bool { return a.bone == b.bone }) &&
		slices.EqualFunc(n.system.Links, other.system.Links, func(a, b linkage.Link) bool {
			return a.Parent == b.Parent && (a.Slide == nil) == (b.Slide == nil)
		})
}

// rigger holds what is needed only while a naturalPlan is made.
type rigger struct {
	*rigging
	*jointGraph
	linkOf      []int32 // by member, or rig.None
	typicalMass float64
}

func newRigging(p *chains.Plan) *rigging {
	b := rigger{rigging: &rigging{system: &linkage.System{}, anatomy: p.Def.Anatomy}, jointGraph: newJointGraph(p)}
	if b.anatomy == nil || b.anatomy.Model != b.model {
		b.anatomy = bareAnatomy(p)
	}
	b.linkOf = slices.Repeat([]int32{rig.None}, len(b.members))
	var masses []float64
	for _, m := range b.order {
		if body := b.members[m].body; body != nil && body.Mass > 0 {
			masses = append(masses, body.Mass)
		}
	}
	b.typicalMass = spec.Median(masses)
	for _, m := range b.order {
		b.addLink(m)
	}
	b.addLoops()
	b.addTies()
	if b.anatomy.Wraps {
		b.loosenRibbons()
	}
	b.findOutputs()
	b.placeProbes()
	b.system.Anchors = len(b.anchors)
	b.system.Finish()
	b.fitObstacles()
	b.substeps = 1
	if slices.ContainsFunc(b.sources, func(s linkSource) bool { return s.slung }) {
		b.substeps = 2
	}
	return b.rigging
}

func (b *rigger) restOf(bone int) rig.Vec3 {
	if bone == rig.None {
		return rig.Vec3{}
	}
	return b.plan.Skeleton.Bones()[bone].Position.Scale(rig.CentimetresPerUnit)
}

// pointOf returns a place at rest as a point of an end.
func (b *rigger) pointOf(e end, at rig.Vec3) linkage.Point {
	if e.member != rig.None {
		link := b.linkOf[e.member]
		return linkage.Point{Link: link, Anchor: b.system.Links[link].Anchor, At: at.Sub(b.pivots[link])}
	}
	anchor := slices.Index(b.anchors, e.bone)
	if anchor < 0 {
		anchor, b.anchors = len(b.anchors), append(b.anchors, e.bone)
	}
	return linkage.Point{Link: rig.None, Anchor: int32(anchor), At: at.Sub(b.restOf(e.bone))}
}

// farEnd returns the middle of the places that a member's bone leads to, and the particle that stands for them.
func (b *rigger) farEnd(m *member) (rig.Vec3, int32) {
	own := b.plan.ParticleOf[m.bone]
	var sum rig.Vec3
	count, particle := 0, own
	for i := own + 1; int(i) < len(b.plan.Nodes) && b.plan.Nodes[i].Depth > b.plan.Nodes[own].Depth; i++ {
		if b.plan.Nodes[i].Parent == own {
			sum, count, particle = sum.Add(b.plan.Rest(i)), count+1, own+1
		}
	}
	if count == 0 {
		return b.plan.Rest(own), own
	}
	return sum.Scale(1 / float64(count)), particle
}

func (b *rigger) addLink(index int) {
	m := &b.members[index]
	source := linkSource{bone: m.bone, damping: 1}
	var start, far, centre rig.Vec3
	if m.bone != rig.None {
		start = b.restOf(m.bone)
		far, source.particle = b.farEnd(m)
		centre = start.Lerp(far, 0.5)
	} else {
		start = spec.InCentimetres(m.body.Rest).Pos
		far, centre = start, start
	}
	// Joints and bodies that were left far from their bones would make levers that nobody meant.
	pivot, reach := start, 2*far.Sub(start).Len()+b.anatomy.Height/10
	if joint := m.hang.joint; joint != nil && spec.InCentimetres(joint.Rest).Pos.Sub(start).Len() < reach {
		pivot = spec.InCentimetres(joint.Rest).Pos
	}
	if m.body != nil {
		source.damping = spec.Clamp(spec.DampingRate(m.body.LinearDamping)/b.anatomy.DampingRate, 0.4, 2.5)
		if at := spec.InCentimetres(m.body.Rest).Pos; at.Sub(start).Len() < reach {
			centre = at
		}
	}
	from := b.pointOf(m.hang.ends[0], pivot)
	link := linkage.Link{Parent: from.Link, Anchor: from.Anchor, Pivot: pivot, Offset: from.At, Centre: centre.Sub(pivot), Axis: rig.Vec3{Y: -1}}
	for _, way := range [...]rig.Vec3{centre.Sub(pivot), far.Sub(pivot)} {
		if way.Len() > 0.1 {
			link.Axis = way.Unit()
		}
	}
	length := max(far.Sub(pivot).Len(), 1)
	link.Mass, link.Inertia = b.massOf(m.body, length)
	b.fitJoint(&link, m, length)
	b.fitSurface(&link, m, pivot, far)
	b.linkOf[index] = int32(len(b.system.Links))
	b.system.Links, b.sources, b.pivots = append(b.system.Links, link), append(b.sources, source), append(b.pivots, pivot)
}

// massOf returns a link's mass, as a share of the typical one, and its inertia.
func (b *rigger) massOf(body *rig.Body, length float64) (mass, inertia float64) {
	const widestRatio = 300
	mass, squared := 1.0, length*length/18
	if body == nil {
		return mass, mass * squared
	}
	if body.Mass > 0 {
		mass = spec.Clamp(body.Mass/b.typicalMass, 1.0/widestRatio, widestRatio)
	}
	// As Bullet does, a capsule is taken for the box around it. This is the mean over the three axes.
	half := body.Size.Scale(rig.CentimetresPerUnit)
	switch body.Shape {
	case rig.Sphere:
		squared = 0.4 * half.X * half.X
	case rig.Capsule:
		half = rig.V(half.X, half.X+half.Y/2, half.X)
		fallthrough
	case rig.Box:
		squared = 2 * half.Dot(half) / 9
	}
	return mass, mass * spec.Clamp(squared, length*length/100, length*length+100)
}

// fitSurface gives a link the shape of its part of the mesh, or without one a rod along its bone.
func (b *rigger) fitSurface(link *linkage.Link, m *member, pivot, far rig.Vec3) {
	link.Normal = link.Axis.Perpendicular()
	if m.bone == rig.None {
		return
	}
	patch := b.anatomy.PatchOf(m.bone)
	for _, strip := range patch.Strips {
		link.Ribs = append(link.Ribs, linkage.Rib{From: strip.From.Sub(pivot), To: strip.To.Sub(pivot), Radius: strip.Radius})
	}
	if across := patch.Normal.Sub(link.Axis.Scale(patch.Normal.Dot(link.Axis))).Unit(); across != (rig.Vec3{}) {
		link.Normal, link.Flat = across, patch.Flat
	}
	if len(link.Ribs) == 0 {
		link.Ribs = []linkage.Rib{{To: far.Sub(pivot)}}
	}
	if b.anatomy.Wraps {
		link.Outward = b.anatomy.OutwardAt(pivot.Lerp(far, 0.5), link.Axis)
	}
}

func (b *rigger) findOutputs() {
	indexOf := map[int]int32{}
	for i, bone := range b.plan.Bones {
		output := boneOutput{link: rig.None, above: rig.None}
		if above, ok := indexOf[b.plan.Skeleton.Bones()[bone].Parent]; ok {
			output.above = above
		}
		if m := b.memberOf[bone]; m != rig.None && b.members[m].bone == bone {
			output.link = b.linkOf[m]
			output.offset = b.restOf(bone).Sub(b.pivots[output.link])
			output.turnsOnly = b.members[m].body != nil && b.members[m].body.TurnsOnly
		}
		indexOf[bone], b.outputs = int32(i), append(b.outputs, output)
	}
}

// bareAnatomy stands in for a definition that was made by hand.
func bareAnatomy(p *chains.Plan) *spec.Anatomy {
	a := &spec.Anatomy{Height: spec.StandardHeight, Centre: rig.None, DampingRate: 1, Traits: garment.Of(garment.Unknown, false)}
	a.Reach = chains.ReachOf(p, rig.Vec3{})
	return a
}

// placeProbes lets short links feel the air of the one above, unless a wind tells bones apart.
func (b *rigger) placeProbes() {
	const spacing = 8 // cm, far less than the smallest eddy
	alike := !slices.ContainsFunc(b.plan.Def.Winds, func(w spec.Wind) bool { return len(w.Only)+len(w.Ignore)+len(w.Rate) > 0 })
	for i, link := range b.system.Links {
		if link.Parent != rig.None && alike {
			probe := b.sources[link.Parent].probe
			if b.pivots[i].Sub(b.pivots[b.probed[probe]]).Len() < spacing {
				b.sources[i].probe = probe
				continue
			}
		}
		b.sources[i].probe, b.probed = int32(len(b.probed)), append(b.probed, int32(i))
	}
}
