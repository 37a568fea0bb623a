package rig

import "slices"

// Pose is the changing state of one model.
type Pose struct {
	Local  []Transform // each bone's movement from rest, in its parent's frame, without what it inherits
	World  []Transform // each joint in model space
	Morphs []float64
}

// NewPose returns a model's rest pose.
func NewPose(m *Model) *Pose {
	bones := m.Skeleton.bones
	p := &Pose{
		Local:  make([]Transform, len(bones)),
		World:  make([]Transform, len(bones)),
		Morphs: make([]float64, len(m.Morphs)),
	}
	for i := range bones {
		p.Local[i] = Identity()
		p.World[i] = Transform{bones[i].Position, NoRotation()}
	}
	return p
}

// Clone returns a copy that shares nothing with p.
func (p *Pose) Clone() *Pose {
	return &Pose{slices.Clone(p.Local), slices.Clone(p.World), slices.Clone(p.Morphs)}
}

// UpdateWorld computes World from Local alone, with no inheritance and no IK.
func (p *Pose) UpdateWorld(s *Skeleton) {
	for _, i := range s.order {
		p.World[i] = Transform{s.offsets[i].Add(p.Local[i].Pos), p.Local[i].Rot}
		if parent := s.bones[i].Parent; parent != None {
			p.World[i] = p.World[parent].Mul(p.World[i])
		}
	}
}
