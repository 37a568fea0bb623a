package ik

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/kazami/kazami/rig"
)

// chain is a controller with its names resolved. It never changes, so clones of a solver share it.
type chain struct {
	Controller
	own       *rig.IKChain // nil for a controller that was added
	tip, goal int          // the goal may be rig.None
	morph     int
	path      []int  // from the head down to the tip
	links     []link // the bones of path that turn, in the same order
	aim       rig.Vec3
	face      bool     // it is a LookAt on a bone that carries the face, with human limits
	sight     rig.Vec3 // from the tip to where its line of sight starts, in its parent's frame
}

type link struct {
	bone  int
	limit *limit // nil for a ball joint
	knee  bool
	bend  rig.Vec3
}

// switchBone is the bone whose name a motion's IK keys use.
func (c *chain) switchBone() int {
	if c.own != nil {
		return c.own.Goal
	}
	return c.tip
}

// A knee without stored limits bends backward only, and never quite straightens.
const leastKneeBend = 0.002

// ownChain describes a model's IK as a controller. A link that is not above the tip cannot move
// it, and is left out.
func ownChain(skeleton *rig.Skeleton, own *rig.IKChain) *chain {
	bones := skeleton.Bones()
	goal := bones[own.Goal]
	c := &chain{own: own, tip: own.Tip, goal: own.Goal, morph: rig.None}
	head, given := own.Tip, map[int]rig.Link{}
	for _, l := range own.Links {
		if skeleton.IsAncestor(l.Bone, own.Tip) {
			given[l.Bone] = l
			if skeleton.IsAncestor(l.Bone, head) {
				head = l.Bone
			}
		}
	}
	c.path = pathBetween(bones, head, own.Tip)
	c.Controller = Controller{
		Name: goal.Name, Method: MMD, Head: bones[head].Name, Tip: bones[own.Tip].Name, Goal: goal.Name,
		Enabled: true, Weight: 1, Depth: min(max(goal.Layer, -MaxDepth), MaxDepth), AfterPhysics: goal.AfterPhysics,
		Iterations: min(max(own.Iterations, 1), MaxIterations),
	}
	for _, bone := range c.path {
		l, turns := given[bone]
		if !turns {
			continue
		}
		added := link{bone: bone, knee: l.Knee && !l.Limited}
		if added.knee {
			l.Min, l.Max = rig.V(-math.Pi, 0, 0), rig.V(-leastKneeBend, 0, 0)
		}
		if added.knee || l.Limited {
			joint := Joint{Bone: bones[bone].Name, Limited: true, Min: l.Min.Min(l.Max), Max: l.Min.Max(l.Max)}
			added.limit = newLimit(joint.Min, joint.Max)
			c.Joints = append(c.Joints, joint)
		}
		c.links = append(c.links, added)
	}
	return c
}

func pathBetween(bones []rig.Bone, head, tip int) []int {
	path := []int{tip}
	for bone := tip; bone != head; {
		bone = bones[bone].Parent
		path = append(path, bone)
	}
	slices.Reverse(path)
	return path
}

// Validate reports why a model could not take the controller, as a [*FieldError].
func (c Controller) Validate(model *rig.Model) error {
	_, err := newChain(model, c)
	return err
}

func newChain(model *rig.Model, def Controller) (*chain, error) {
	def.Name, def.Joints = cmp.Or(def.Name, def.Tip), slices.Clone(def.Joints)
	c := &chain{Controller: def}
	if def.Method == MMD {
		return nil, c.fault("Method", errors.New("the MMD method is only for a model's own IK; use CCD or FABRIK"))
	}
	if err := c.resolvePath(model.Skeleton); err != nil {
		return nil, err
	}
	if err := c.resolveLinks(model.Skeleton); err != nil {
		return nil, err
	}
	c.aim = aimOf(model.Skeleton, c.tip, def.Aim)
	if c.Kind == LookAt {
		c.fitToFace(model)
	}
	return c, c.resolveSettings(model, true)
}

// edited returns a model's own chain with other settings.
func (c *chain) edited(model *rig.Model, def Controller) (*chain, error) {
	if def.Name != c.Name || def.Kind != c.Kind || def.Head != c.Head || def.Tip != c.Tip || !slices.Equal(def.Joints, c.Joints) {
		return nil, c.fault("Name", errors.New("the name, kind, chain and limits of a model's own IK are fixed; switch it off and add a controller"))
	}
	next := *c
	next.Controller, next.Joints = def, c.Joints
	// Names can repeat, so the model's own goal is never looked up.
	next.goal = c.own.Goal
	return &next, next.resolveSettings(model, def.GoalOwner != "" || def.Goal != model.Skeleton.Bones()[c.own.Goal].Name)
}

func (c *chain) resolveSettings(model *rig.Model, findGoal bool) (err error) {
	if findGoal {
		c.goal = rig.None
		if c.Goal != "" && c.GoalOwner == "" {
			if c.goal, err = model.Skeleton.Lookup(c.Goal); err != nil {
				return c.fault("Goal", fmt.Errorf("goal: %w", err))
			}
		}
	}
	c.morph = rig.None
	if c.WeightMorph != "" {
		if c.morph = model.FindMorph(c.WeightMorph); c.morph == rig.None {
			names := make([]string, len(model.Morphs))
			for i := range names {
				names[i] = model.Morphs[i].Name
			}
			return c.fault("WeightMorph", rig.UnknownName("morph", c.WeightMorph, names))
		}
	}
	return c.checkNumbers()
}

func (c *chain) resolvePath(skeleton *rig.Skeleton) (err error) {
	if c.tip, err = skeleton.Lookup(c.Tip); err != nil {
		return c.fault("Tip", fmt.Errorf("tip: %w", err))
	}
	bones := skeleton.Bones()
	// The head is sought among the ancestors, which is right even where another bone shares its name.
	head := bones[c.tip].Parent
	if c.Kind == LookAt {
		head = c.tip
	}
	var above []string
	for ; head != rig.None; head = bones[head].Parent {
		if c.Head == "" || bones[head].Name == c.Head {
			c.path = pathBetween(bones, head, c.tip)
			return nil
		}
		above = append(above, bones[head].Name)
	}
	if len(above) == 0 {
		return c.fault("Tip", fmt.Errorf("tip %q has no parent, so no bone can move it", c.Tip))
	}
	if _, err := skeleton.Lookup(c.Head); err != nil {
		return c.fault("Head", fmt.Errorf("head: %w", err))
	}
	nearest, _ := rig.Nearest(c.Head, above)
	return c.fault("Head", fmt.Errorf("head %q is not an ancestor of tip %q; the nearest that is one is %q", c.Head, c.Tip, nearest))
}

func (c *chain) resolveLinks(skeleton *rig.Skeleton) error {
	turning := c.path
	if c.Kind == Position {
		turning = turning[:len(turning)-1]
	}
	bones := skeleton.Bones()
	names, place := make([]string, len(turning)), map[string]int{}
	for i, bone := range slices.Backward(turning) {
		names[i], place[bones[bone].Name] = bones[bone].Name, i
	}
	joints := make([]*Joint, len(turning))
	for i := range c.Joints {
		joint := &c.Joints[i]
		err := joint.check()
		if at, found := place[joint.Bone]; !found {
			nearest, _ := rig.Nearest(joint.Bone, names)
			err = fmt.Errorf("%q is not a bone that the chain turns; the nearest is %q", joint.Bone, nearest)
		} else if joints[at] != nil {
			err = fmt.Errorf("bone %q is listed twice", joint.Bone)
		} else {
			joints[at] = joint
		}
		if err != nil {
			return &FieldError{Controller: c.Name, Field: "Joints", Joint: i, Err: err}
		}
	}
	for i, bone := range turning {
		added := link{bone: bone}
		if joint := joints[i]; joint != nil {
			if added.bend = joint.Bend; joint.Limited {
				added.limit = newLimit(joint.Min, joint.Max)
			}
		} else if i > 0 && bone != c.tip && bones[bone].Role == rig.Twist {
			continue // it lies part of the way along an arm, which must not break there
		}
		c.links = append(c.links, added)
	}
	return nil
}

// aimOf returns the way that a bone points at rest, unless another way is given.
func aimOf(skeleton *rig.Skeleton, bone int, given rig.Vec3) rig.Vec3 {
	var toChild, fromParent rig.Vec3
	if children := skeleton.Children(bone); len(children) > 0 {
		toChild = skeleton.Offsets()[children[0]]
	}
	if skeleton.Bones()[bone].Parent != rig.None {
		fromParent = skeleton.Offsets()[bone]
	}
	return cmp.Or(given.Unit(), skeleton.Bones()[bone].Tail.Unit(), toChild.Unit(), fromParent.Unit(), forward)
}
