package ik

import "github.com/kazami/kazami/rig"

// poser keeps World true to Local while controllers change it. A change only marks what depends on
// it, and a bone is posed when it is read, so most bones are posed once however many controllers run.
type poser struct {
	*graph
	bones        []rig.Bone
	local, world []rig.Transform

	// By bone, for adjusted ones: what morphs add, and what morphs and inheritance add together.
	morph, extra []rig.Transform
	// Whatever depends on a stale bone is stale too.
	stale []bool
	held  []bool // placed by physics, so never stale
}

func newPoser(g *graph, bones []rig.Bone) poser {
	n := len(bones)
	p := poser{
		graph: g, bones: bones, morph: make([]rig.Transform, n), extra: make([]rig.Transform, n),
		stale: make([]bool, n), held: make([]bool, n),
	}
	for i := range n {
		p.morph[i], p.extra[i] = rig.Identity(), rig.Identity()
	}
	return p
}

// begin starts a step with every bone stale.
func (p *poser) begin(pose *rig.Pose, morphs []rig.Morph, weights []float64) {
	p.local, p.world = pose.Local, pose.World
	for i := range p.stale {
		p.stale[i] = true
	}
	for _, bone := range p.morphed {
		p.morph[bone] = rig.Identity()
	}
	for _, i := range p.boneMorphs {
		weight := weights[i]
		if weight == 0 {
			continue
		}
		for _, offset := range morphs[i].Bones {
			sum := &p.morph[offset.Bone]
			sum.Pos, sum.Rot = sum.Pos.Add(offset.Offset.Pos.Scale(weight)), sum.Rot.Mul(offset.Offset.Rot.Scale(weight))
		}
	}
}

// finish poses every stale bone.
func (p *poser) finish() {
	for _, bone := range p.order {
		if p.stale[bone] {
			p.pose(bone)
		}
	}
}

// need poses a bone and whatever it depends on.
func (p *poser) need(bone int) {
	if bone == rig.None || !p.stale[bone] {
		return
	}
	n := &p.nodes[bone]
	p.need(n.parent)
	if n.needsSource() {
		p.need(n.inherit.Source)
	}
	p.pose(bone)
}

func (p *poser) pose(bone int) {
	n, local, world := &p.nodes[bone], &p.local[bone], &p.world[bone]
	pos, rot := n.offset.Add(local.Pos), local.Rot
	if n.adjusted {
		extra := p.adjust(bone)
		pos, rot = pos.Add(extra.Pos), rot.Mul(extra.Rot)
	}
	p.stale[bone] = false
	if n.parent == rig.None {
		world.Pos, world.Rot = pos, rot
		return
	}
	parent := &p.world[n.parent]
	world.Pos = parent.Rot.Rotate(pos).Add(parent.Pos)
	if rot == rig.NoRotation() {
		world.Rot = parent.Rot
	} else {
		world.Rot = parent.Rot.Mul(rot)
	}
}

// adjust works out what a bone adds to its own value.
func (p *poser) adjust(bone int) *rig.Transform {
	extra, inherit := &p.extra[bone], &p.nodes[bone].inherit
	*extra = p.morph[bone]
	if !inherit.Active() {
		return extra
	}
	source := inherit.Source
	pos, rot := p.local[source].Pos, p.local[source].Rot
	if inherit.Local {
		pos, rot = p.world[source].Pos.Sub(p.bones[source].Position), p.world[source].Rot
	} else if p.nodes[source].adjusted {
		added := &p.morph[source]
		if inherit.Chained {
			added = &p.extra[source]
		}
		pos, rot = pos.Add(added.Pos), rot.Mul(added.Rot)
	}
	if inherit.Translation {
		extra.Pos = extra.Pos.Add(pos.Scale(inherit.Ratio))
	}
	if inherit.Rotation && rot != rig.NoRotation() {
		extra.Rot = extra.Rot.Mul(rot.Scale(inherit.Ratio))
	}
	return extra
}

// relative returns a posed bone's whole transform in its parent's frame.
func (p *poser) relative(bone int) (rig.Vec3, rig.Quat) {
	n, local := &p.nodes[bone], &p.local[bone]
	if !n.adjusted {
		return n.offset.Add(local.Pos), local.Rot
	}
	return n.offset.Add(local.Pos).Add(p.extra[bone].Pos), local.Rot.Mul(p.extra[bone].Rot)
}

// turn gives a bone the own rotation that, with what it adds, comes to rot.
func (p *poser) turn(bone int, rot rig.Quat) {
	if p.nodes[bone].adjusted {
		p.need(bone)
		rot = rot.Mul(p.extra[bone].Rot.Inverse())
	}
	p.local[bone].Rot = rot.Unit()
	p.spoil(bone)
	p.spoilHeirs(bone)
}

// adopt gives a held bone the own value that puts it where physics did.
func (p *poser) adopt(bone int) {
	n, relative := &p.nodes[bone], p.world[bone]
	if n.parent != rig.None {
		p.need(n.parent)
		relative = p.world[n.parent].Inverse().Mul(relative)
	}
	if n.needsSource() {
		p.need(n.inherit.Source)
	}
	p.setRelative(bone, relative, p.adjust(bone))
}

// setRelative gives a bone the own value that, with extra, comes to a transform in its parent's frame.
func (p *poser) setRelative(bone int, relative rig.Transform, extra *rig.Transform) {
	p.local[bone] = rig.Transform{Pos: relative.Pos.Sub(p.nodes[bone].offset).Sub(extra.Pos), Rot: relative.Rot.Mul(extra.Rot.Inverse())}
}

// spoil marks a bone stale, with everything that depends on its place.
func (p *poser) spoil(bone int) {
	if p.stale[bone] || p.held[bone] {
		return
	}
	p.stale[bone] = true
	p.spoilChildren(bone)
	for _, heir := range p.nodes[bone].heirs {
		if p.nodes[heir].needsSource() {
			p.spoil(heir)
		}
	}
}

func (p *poser) spoilChildren(bone int) {
	for _, child := range p.nodes[bone].children {
		p.spoil(child)
	}
}

func (p *poser) spoilHeirs(bone int) {
	for _, heir := range p.nodes[bone].heirs {
		p.spoil(heir)
	}
}
