package rig

import "math"

// BetweenEyes returns the point that a figure sees from, at rest: between its eyes, or else its head's joint, or else the origin.
func (s *Skeleton) BetweenEyes() Vec3 {
	switch left, right := s.humanoid.Sides[Left].Eye, s.humanoid.Sides[Right].Eye; {
	case left != None && right != None:
		return s.bones[left].Position.Lerp(s.bones[right].Position, 0.5)
	case s.humanoid.Head != None:
		return s.bones[s.humanoid.Head].Position
	}
	return Vec3{}
}

// EyeReachUp is how far eyes turn up and down, as a share of [Model.EyeReach].
const EyeReachUp = 0.55

// EyeReach returns how far the eyes can turn sideways, in radians, and still show their irises. A drawn eye is often
// a flat iris far in front of its joint, which a small turn slides out of the face. It reads every vertex.
func (m *Model) EyeReach() float64 {
	const (
		degree             = math.Pi / 180
		least, usual, most = 6 * degree, 15 * degree, 22 * degree
		slide              = 0.22 // how far an iris may move, as a share of its distance from the middle of the face
	)
	eye := m.Skeleton.humanoid.Sides[Left].Eye
	if eye == None {
		return usual
	}
	joint := m.Skeleton.bones[eye].Position
	front := joint
	for i := range m.Vertices {
		bone, at := m.Vertices[i].MainBone(), Widen(m.Vertices[i].Position)
		if at.Z < front.Z && (bone == eye || m.Skeleton.IsAncestor(eye, bone)) {
			front = at
		}
	}
	if front == joint {
		return usual
	}
	return min(max(math.Atan2(slide*math.Abs(front.X-m.Skeleton.BetweenEyes().X), joint.Z-front.Z), least), most)
}
