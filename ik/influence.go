package ik

import (
	"slices"

	"github.com/kazami/kazami/rig"
)

// effect is what a controller does to a bone, as a set of bits.
type effect uint8

const (
	turned     effect = 1 << iota // in model space
	moved                         // in model space
	ownTurn                       // its own rotation changes
	addedTurn                     // what it inherits changes
	addedShift                    // likewise
)

// influence says that one controller moves the goal or the chain of another, and so belongs before it.
type influence struct {
	on   int
	goal bool
}

// influences returns, by controller, those that it disturbs. Controllers that never run have no part.
func (s *Solver) influences() [][]influence {
	t := tracer{graph: s.graph, effects: make([]effect, len(s.graph.nodes))}
	watchers := make([][]int, len(s.graph.nodes))
	var running []int
	for i, c := range s.chains {
		if !c.Enabled || c.Weight == 0 || len(c.links) == 0 || s.yieldsToPhysics(c) {
			continue
		}
		running = append(running, i)
		watchers[c.tip] = append(watchers[c.tip], i)
		if c.goal != rig.None && c.goal != c.tip {
			watchers[c.goal] = append(watchers[c.goal], i)
		}
	}
	all := make([][]influence, len(s.chains))
	for _, i := range running {
		var touched []int
		for _, bone := range t.trace(s.chains[i]) {
			touched = append(touched, watchers[bone]...)
		}
		slices.Sort(touched)
		for _, on := range slices.Compact(touched) {
			if goal := s.chains[on].goal; goal != rig.None && t.effects[goal]&moved != 0 {
				all[i] = append(all[i], influence{on, true})
			} else if on != i && s.disturbsChain(s.chains[i], s.chains[on], t.effects) {
				all[i] = append(all[i], influence{on, false})
			}
		}
	}
	return all
}

func (s *Solver) disturbsChain(mover, other *chain, effects []effect) bool {
	if other.Kind == LookAt {
		return effects[other.tip]&(moved|turned) != 0
	}
	if mover.Kind == Position {
		// A goal in the middle of a chain is meant to give way, and so is a first try at the same goal.
		inside := s.model.Skeleton.IsAncestor(other.tip, mover.tip) && s.model.Skeleton.IsAncestor(mover.path[0], other.tip)
		if inside || other.tip == mover.tip && other.goal == mover.goal && other.GoalOffset == mover.GoalOffset && other.GoalOwner == mover.GoalOwner {
			return false
		}
	}
	return effects[other.tip]&moved != 0
}

// tracer follows a chain's turning through the bones that depend on it.
type tracer struct {
	*graph
	effects []effect
	reached []int
}

// trace fills effects for one chain and returns the bones that have any.
func (t *tracer) trace(c *chain) []int {
	for _, bone := range t.reached {
		t.effects[bone] = 0
	}
	t.reached = t.reached[:0]
	for _, l := range c.links {
		t.affect(l.bone, turned|ownTurn)
	}
	return t.reached
}

func (t *tracer) affect(bone int, e effect) {
	before := t.effects[bone]
	if e |= before; e == before {
		return
	}
	if before == 0 {
		t.reached = append(t.reached, bone)
	}
	t.effects[bone] = e
	for _, child := range t.nodes[bone].children {
		passed := e & (turned | moved)
		if e&turned != 0 && t.nodes[child].offset != (rig.Vec3{}) {
			passed |= moved
		}
		t.affect(child, passed)
	}
	for _, heir := range t.nodes[bone].heirs {
		inherit := t.nodes[heir].inherit
		turns, shifts := ownTurn, effect(0)
		if inherit.Local {
			turns, shifts = turned, moved
		} else if inherit.Chained {
			turns, shifts = ownTurn|addedTurn, addedShift
		}
		if inherit.Rotation && e&turns != 0 {
			t.affect(heir, turned|addedTurn)
		}
		if inherit.Translation && e&shifts != 0 {
			t.affect(heir, moved|addedShift)
		}
	}
}
