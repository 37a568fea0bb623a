package model

import (
	"math"
	"strconv"

	"github.com/kazami/kazami/assets/internal/shape"
	"github.com/kazami/kazami/rig"
)

// Group is a collision group, from 0 to 15.
type Group uint8

// body is a capsule between two points, or a sphere where they coincide. It is named after its bone.
type body struct {
	bone     string
	from, to rig.Vec3
	radius   float64
	group    Group
	mask     uint16
	mass     float64 // 0 for a body that follows its bone
}

// angles returns the Euler angles that lay a body's Y axis along it.
func (b body) angles() rig.Vec3 {
	up := b.from.Sub(b.to).Unit()
	if math.Hypot(up.X, up.Z) < 1e-6 {
		return rig.Vec3{}
	}
	// The nudge keeps an angle of half a turn from taking its sign from a rounding error.
	return rig.V(math.Acos(up.Y), math.Atan2(up.X+1e-9, up.Z), 0)
}

type joint struct {
	name       string
	a, b       string
	at, angles rig.Vec3
	slack      float64  // how far it may slide along each axis
	turn       rig.Vec3 // how far it may turn about each axis, in degrees
}

// Collider gives a bone a capsule that follows it, or a sphere if the two points are the same.
func (b *Builder) Collider(bone string, group Group, from, to rig.Vec3, radius float64) {
	b.bodies = append(b.bodies, body{bone: bone, from: from, to: to, radius: radius, group: group, mask: math.MaxUint16})
}

// Chain is a run of simulated bones along a path, named Name1, Name2… and Name先 for its end.
type Chain struct {
	Name   string
	Parent string // has a collider, to which the first link is jointed
	Path   shape.Path
	Start  float64 // the path is fixed to the parent up to here
	Links  int
	Radius float64
	Swing  float64 // of each joint, in degrees
	Group  Group
	Hits   []Group
}

// Bone returns the name of a link, counted from 0.
func (c Chain) Bone(link int) string {
	if link == c.Links {
		return c.Name + "先"
	}
	return c.Name + strconv.Itoa(link+1)
}

// Place returns where on the path a link begins.
func (c Chain) Place(link int) float64 { return shape.Mix(c.Start, 1, float64(link)/float64(c.Links)) }

// Skin returns the bones for a place on the path.
func (c Chain) Skin(t float64) shape.Skin {
	reach := (c.Place(1) - c.Place(0)) / 2
	handovers := make([]shape.Handover, c.Links)
	for link := range handovers {
		handovers[link] = shape.Handover{Bone: c.Bone(link), From: max(c.Place(link)-reach, 0), To: c.Place(link) + reach}
	}
	return shape.Blend(t, c.Parent, handovers...)
}

// Carry ties a mesh whose V runs along the path to the chain.
func (c Chain) Carry(m shape.Mesh) shape.Mesh {
	return m.Weigh(func(v shape.Vertex) shape.Skin { return c.Skin(v.V) })
}

// Hang adds a chain's bones, bodies and joints.
func (b *Builder) Hang(c Chain) Chain {
	const twist, lightening = 5, 0.75 // each link is lighter than the last, which keeps rigid-body solvers calm
	var mask uint16
	for _, group := range c.Hits {
		mask |= 1 << group
	}
	parent, mass := c.Parent, 1.0
	for link := range c.Links {
		name, from := c.Bone(link), c.Path(c.Place(link))
		own := body{name, from, c.Path(c.Place(link + 1)), c.Radius, c.Group, mask, mass}
		b.Bones(Bone{Name: name, Parent: parent, At: from})
		b.bodies = append(b.bodies, own)
		b.joints = append(b.joints, joint{
			name: name, a: parent, b: name, at: from, angles: own.angles(), turn: rig.V(c.Swing, twist, c.Swing),
		})
		parent, mass = name, mass*lightening
	}
	b.Bones(Bone{Name: c.Bone(c.Links), Parent: parent, At: c.Path(1), Kind: Tip})
	return c
}

// Tie joins two chains sideways at every link. Slack is a share of the distance between them.
func (b *Builder) Tie(one, other Chain, slack float64) {
	const loose = 60
	for link := range one.Links {
		middle := (one.Place(link) + one.Place(link+1)) / 2
		from, to := one.Path(middle), other.Path(middle)
		b.joints = append(b.joints, joint{
			name: one.Bone(link) + "横", a: one.Bone(link), b: other.Bone(link), at: from.Lerp(to, 0.5),
			slack: slack * from.Sub(to).Len(), turn: rig.V(loose, loose, loose),
		})
	}
}
