package ik

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/kazami/kazami/rig"
)

// Kind is what a controller wants of its tip.
type Kind uint8

// The kinds of controller.
const (
	Position Kind = iota // bring the tip as near to the goal as the chain allows
	LookAt               // point the tip at the goal, sharing the turn evenly along the chain
)

// String returns the kind's name.
func (k Kind) String() string { return [...]string{"Position", "LookAt"}[min(k, LookAt)] }

// Method is how a Position controller bends its chain. FABRIK and CCD follow a goal that is led
// from the animated tip to the real one, helped by least squares, so that the chain bows evenly and
// does not flip as the goal moves. The search is local: where limits leave only a pose that is
// folded the other way, it may stop short, and [Joint.Bend] says which way to fold. A limb
// still swings round quickly as its goal passes through its head, or straight behind it.
type Method uint8

// The methods.
const (
	FABRIK Method = iota // forward and backward reaching: drags the joints after the tip
	CCD                  // cyclic coordinate descent: turns each joint in turn, from the tip up
	MMD                  // the CCD that MMD's motions are made with; only for a model's own IK
)

// String returns the method's name.
func (m Method) String() string { return [...]string{"FABRIK", "CCD", "MMD"}[min(m, MMD)] }

// The ranges of a controller's numbers.
const (
	MaxIterations = 1000
	MaxDepth      = math.MaxInt32 // either way
	maxOffset     = 1e6
)

// Controller defines one IK controller. Bones and morphs go by name. Start from [Default].
type Controller struct {
	Name   string // unique in its solver; empty means the tip's name
	Kind   Kind
	Method Method

	// Head is the highest bone that turns: an ancestor of Tip, or for LookAt the tip itself. Empty
	// means the shortest chain. Twist bones between the two stay as animated unless Joints lists them.
	Head, Tip string
	// Goal is the bone to reach, and GoalOffset is added to its position in model space. With no
	// Goal, GoalOffset is the goal.
	Goal       string
	GoalOffset rig.Vec3
	// GoalOwner, if set, names what Goal belongs to when that is not this model: see [Solver.PlaceGoals].
	GoalOwner string
	// Orient makes the tip of a Position controller turn as its goal does; with no goal bone, it stays as at rest.
	Orient bool
	// Aim is the direction, at rest, that LookAt turns toward the goal. Zero means along the tip bone, or
	// forward for a figure's spine, neck, head and eyes, which also have human limits unless Joints gives others.
	Aim rig.Vec3

	Enabled     bool
	Weight      float64 // from 0, the animated pose, to 1, the solved one
	WeightMorph string  // if set, this morph's weight scales Weight
	Depth       int     // smaller is solved first
	// AfterPhysics solves the controller once the chains have swayed: it sees a swaying goal where
	// it ends up, and overrules physics. Otherwise it shapes the pose that physics starts from.
	AfterPhysics bool

	Iterations int // of Method, from 1 to MaxIterations
	Joints     []Joint
}

// Joint constrains one bone of a chain. Angles are radians about the parent's axes, up to a turn
// either way. They compose as Ry·Rx·Rz; as in MMD, if the limits let X pass a right angle they
// compose as Rz·Ry·Rx, and if Y may too, as Rx·Rz·Ry.
type Joint struct {
	Bone     string
	Limited  bool
	Min, Max rig.Vec3 // equal on an axis locks it, so a hinge has a range on one axis only
	Bend     rig.Vec3 // added to the animated pose before solving, so that the limb folds this way
}

// Default returns an enabled Position controller of full weight.
func Default(head, tip, goal string) Controller {
	return Controller{Head: head, Tip: tip, Goal: goal, Enabled: true, Weight: 1, Iterations: 16}
}

// Mirror converts between file coordinates and the right-handed ones that users read and write.
func (c Controller) Mirror() Controller {
	c.GoalOffset, c.Aim = c.GoalOffset.Mirror(), c.Aim.Mirror()
	c.Joints = slices.Clone(c.Joints)
	for i := range c.Joints {
		j := &c.Joints[i]
		j.Min, j.Max = rig.V(0-j.Max.X, 0-j.Max.Y, j.Min.Z), rig.V(0-j.Min.X, 0-j.Min.Y, j.Max.Z)
		j.Bend = rig.V(0-j.Bend.X, 0-j.Bend.Y, j.Bend.Z)
	}
	return c
}

// FieldError is a fault in one field of a controller, so that a file or a form can point at it.
type FieldError struct {
	Controller string
	Field      string // as it is spelt in [Controller]
	Joint      int    // which of them, if Field is "Joints"
	Err        error
}

func (e *FieldError) Error() string { return fmt.Sprintf("IK controller %q: %v", e.Controller, e.Err) }

// Unwrap returns the cause.
func (e *FieldError) Unwrap() error { return e.Err }

func (c *Controller) fault(field string, err error) error {
	return &FieldError{Controller: c.Name, Field: field, Err: err}
}

func (c *Controller) checkNumbers() error {
	switch {
	case c.Kind > LookAt:
		return c.fault("Kind", fmt.Errorf("kind %d is neither Position nor LookAt", c.Kind))
	case c.Method > MMD:
		return c.fault("Method", fmt.Errorf("method %d is not FABRIK, CCD or MMD", c.Method))
	case !(c.Weight >= 0 && c.Weight <= 1):
		return c.fault("Weight", fmt.Errorf("weight %v is not between 0 and 1", c.Weight))
	case c.Depth < -MaxDepth || c.Depth > MaxDepth:
		return c.fault("Depth", fmt.Errorf("depth %d is beyond ±%d", c.Depth, MaxDepth))
	case c.Iterations < 1 || c.Iterations > MaxIterations:
		return c.fault("Iterations", fmt.Errorf("%d iterations is not between 1 and %d", c.Iterations, MaxIterations))
	case !within(c.GoalOffset, maxOffset):
		return c.fault("GoalOffset", errors.New("the goal's offset is not within a million units"))
	case !within(c.Aim, maxOffset):
		return c.fault("Aim", errors.New("the aim is not a direction"))
	}
	return nil
}

func (j Joint) check() error {
	const turn = 2*math.Pi + 1e-6
	if !within(j.Min, turn) || !within(j.Max, turn) || !within(j.Bend, turn) {
		return fmt.Errorf("an angle of bone %q is not within one turn", j.Bone)
	}
	if j.Limited && j.Min.Min(j.Max) != j.Min {
		return fmt.Errorf("a lower limit of bone %q is above its upper limit", j.Bone)
	}
	return nil
}

func within(v rig.Vec3, most float64) bool {
	return math.Abs(v.X) <= most && math.Abs(v.Y) <= most && math.Abs(v.Z) <= most
}
