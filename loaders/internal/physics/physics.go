// Package physics holds the records that PMD and PMX store alike.
package physics

import "github.com/kazami/kazami/loaders/internal/wire"

// Solid is a rigid body without its name and bone.
type Solid struct {
	Group    uint8  // 0 to 15
	Mask     uint16 // bit g set: collides with group g
	Shape    uint8  // 0 sphere, 1 box, 2 capsule
	Size     [3]float32
	Position [3]float32 // from the bone in PMD, in model space in PMX
	Rotation [3]float32 // radians, Ry·Rx·Rz

	Mass, LinearDamping, AngularDamping, Restitution, Friction float32

	Type uint8 // 0 follows its bone, 1 simulated, 2 simulated but kept at the bone's position
}

// Constraint is a joint without its name and bodies.
type Constraint struct {
	Position, Rotation     [3]float32 // model space
	MoveMin, MoveMax       [3]float32
	TurnMin, TurnMax       [3]float32 // radians
	MoveSpring, TurnSpring [3]float32
}

// The stored sizes.
const (
	SolidBytes      = 61
	ConstraintBytes = 96
)

// MoveSolid reads or writes s.
func MoveSolid(c *wire.Codec, s *Solid) {
	c.U8(&s.Group)
	c.U16(&s.Mask)
	c.U8(&s.Shape)
	c.Floats(s.Size[:])
	c.Floats(s.Position[:])
	c.Floats(s.Rotation[:])
	for _, v := range [...]*float32{&s.Mass, &s.LinearDamping, &s.AngularDamping, &s.Restitution, &s.Friction} {
		c.Float(v)
	}
	c.U8(&s.Type)
}

// MoveConstraint reads or writes j.
func MoveConstraint(c *wire.Codec, j *Constraint) {
	for _, v := range [...]*[3]float32{
		&j.Position, &j.Rotation, &j.MoveMin, &j.MoveMax, &j.TurnMin, &j.TurnMax, &j.MoveSpring, &j.TurnSpring,
	} {
		c.Floats(v[:])
	}
}
