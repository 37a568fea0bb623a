package ik

import "github.com/kazami/kazami/rig"

// Inputs are what a step needs beside the pose. Each list may be nil.
type Inputs struct {
	Morphs []float64 // the weights after rig.Model.ExpandMorphs; nil takes the pose's as they are
	Off    []bool    // by bone: a motion has switched off the controller of this IK bone, or tip
	Keyed  []bool    // by bone: physics leaves it alone in this step
}

// outcome is what a step made of a controller.
type outcome struct {
	state   State
	weight  float64
	outside outsideGoal
}

// workspace is the memory of one step. Nothing in it carries over to the next.
type workspace struct {
	poser
	joints []joint
	pins   []float64       // by bone: the weight of the controller that has put it somewhere
	late   []rig.Transform // stands in for the pose's Local after physics
	keyed  []bool

	anchors []rig.Transform // for each hung bone, its parent before physics
}

func (w *workspace) fit(chains []*chain) {
	for _, c := range chains {
		if len(w.joints) <= len(c.links) {
			w.joints = make([]joint, len(c.links)+1)
		}
	}
}

// Solve makes solved afresh from the Local and Morphs of animated, running the controllers that
// come before physics. Solved gets World for every bone, the same Morphs, and a Local that includes
// IK but neither bone morphs nor inheritance, which is what a motion's smoothing starts from. Only
// the first call allocates.
func (s *Solver) Solve(animated, solved *rig.Pose, in Inputs) {
	if s.work == nil {
		bones := s.model.Skeleton.Bones()
		s.work = &workspace{
			poser: newPoser(s.graph, bones),
			pins:  make([]float64, len(bones)), late: make([]rig.Transform, len(bones)), keyed: make([]bool, len(bones)),
		}
		s.work.fit(s.chains)
	}
	w := s.work
	if in.Morphs == nil {
		in.Morphs = animated.Morphs
	}
	clear(w.keyed[copy(w.keyed, in.Keyed):])
	clear(w.pins)
	copy(solved.Local, animated.Local)
	copy(solved.Morphs, animated.Morphs)
	for _, bone := range s.graph.fixed { // as in MMD
		solved.Local[bone].Rot = solved.Local[bone].Rot.OntoAxis(w.bones[bone].FixedAxis)
	}
	w.begin(solved, s.model.Morphs, in.Morphs)
	for i, c := range s.chains {
		o := &s.outcomes[i]
		o.state, o.weight = s.decide(c, in, o.outside)
	}
	s.run(false)
	w.noteAnchors(s.hung)
}

// AfterPhysics finishes a step once physics has written World for its bones. It brings along their
// descendants and the bones that inherit from them, and runs the controllers that come after
// physics, so call it even if physics is off. It leaves Local as [Solver.Solve] made it.
func (s *Solver) AfterPhysics(solved *rig.Pose) {
	w := s.work
	late := len(s.order) > 0 && s.chains[s.order[len(s.order)-1]].AfterPhysics
	if w == nil || !late && len(s.swaying) == 0 {
		return
	}
	copy(w.late, solved.Local)
	w.local, w.world = w.late, solved.World
	for _, bone := range s.swaying {
		w.held[bone] = !w.keyed[bone]
	}
	w.release(s.hung)
	for _, bone := range s.swaying {
		w.spoil(bone) // if it is keyed, it follows its parent
		w.spoilChildren(bone)
	}
	for _, bone := range s.swaying {
		if w.held[bone] && (late || len(w.nodes[bone].heirs) > 0) {
			w.adopt(bone)
			w.spoilHeirs(bone)
		}
	}
	w.finish()
	clear(w.held)
	if late {
		s.run(true)
	}
}

func (s *Solver) decide(c *chain, in Inputs, outside outsideGoal) (State, float64) {
	weight := c.Weight
	if c.morph != rig.None {
		weight *= min(max(in.Morphs[c.morph], 0), 1)
	}
	switch {
	case !c.Enabled:
		return OffByUser, 0
	case in.Off != nil && in.Off[c.switchBone()]:
		return OffByMotion, 0
	case s.yieldsToPhysics(c) && !s.work.keyed[c.links[len(c.links)-1].bone]:
		return OffByPhysics, 0
	case !(weight > 0):
		return OffByWeight, 0
	case c.GoalOwner != "" && !outside.found:
		return OffByGoal, 0
	}
	return On, weight
}

func (s *Solver) yieldsToPhysics(c *chain) bool {
	return c.own != nil && len(c.links) > 0 && s.sways[c.links[len(c.links)-1].bone]
}

func (s *Solver) run(afterPhysics bool) {
	for _, i := range s.order {
		c, outcome := s.chains[i], s.outcomes[i]
		if c.AfterPhysics == afterPhysics && outcome.state == On && len(c.links) > 0 {
			s.work.solve(c, outcome.weight, outcome.outside)
		}
	}
	s.work.finish()
}

func (w *workspace) solve(c *chain, weight float64, outside outsideGoal) {
	w.need(c.goal)
	w.need(c.tip)
	goal, chain := c.goalIn(w.world, outside), w.gather(c)
	switch {
	case c.Kind == LookAt:
		chain.lookAt(c.lookGoal(w.world, w.nodes, goal.Pos), c.Iterations)
	case c.Method == MMD:
		chain.solveLikeMMD(goal.Pos, c.Iterations, c.own.StepAngle)
	default:
		chain.reach(goal.Pos, c.Method, c.Iterations)
	}
	for i := range chain.links() {
		if j := &chain[i]; j.rot != j.animated {
			w.turn(j.bone, j.blended(weight))
		}
	}
	if c.Kind == Position && c.Orient {
		w.orient(c.tip, goal.Rot, weight)
	}
	if c.Kind == Position {
		w.pins[c.tip] = max(w.pins[c.tip], weight)
	}
}

// gather lifts a chain out of the pose, folding the bones that do not turn into the joint below.
func (w *workspace) gather(c *chain) limb {
	chain := limb(w.joints[:len(c.links)+1])
	count, skipped := 0, false
	offset, frame := rig.Vec3{}, rig.NoRotation()
	for _, bone := range c.path {
		pos, rot := w.relative(bone)
		if skipped {
			pos = offset.Add(frame.Rotate(pos))
		}
		j := &chain[count]
		j.offset, j.frame, j.framed, j.pos = pos, frame, skipped, w.world[bone].Pos
		if skipped = count == len(c.links) || c.links[count].bone != bone; skipped {
			offset, frame = pos, frame.Mul(rot)
			continue
		}
		j.link, j.rot, j.animated, j.pin = &c.links[count], rot, rot, w.pins[bone]
		count, frame = count+1, rig.NoRotation()
	}
	if c.Kind == LookAt {
		chain.tip().offset, chain.tip().framed = c.aim, false
	}
	chain[0].parent = rig.NoRotation()
	if parent := w.nodes[c.path[0]].parent; parent != rig.None {
		chain[0].parent = w.world[parent].Rot
	}
	return chain
}
