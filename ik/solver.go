package ik

import (
	"errors"
	"fmt"
	"slices"

	"github.com/kazami/kazami/rig"
)

// Solver poses one model. Its controllers may be edited between steps.
type Solver struct {
	model *rig.Model
	graph *graph

	// An edit replaces these slices and never writes into them, so clones share them.
	chains  []*chain // in the order of their definition
	order   []int    // into chains, in solve order
	swaying []int    // the bones that physics drives, in the graph's order
	sways   []bool   // the same, by bone
	hung    []hanger // those of swaying whose chain hangs from something that physics moves

	reweighted []*chain // those of chains that are this solver's alone, which SetWeight writes into

	outcomes []outcome // by chain
	problems *[]Problem
	work     *workspace // made by the first Solve, so that a clone kept as a snapshot stays small
}

// NewSolver returns a solver with the model's own IK, each controller named after its IK bone. A
// name that repeats is numbered, as in "name (2)".
func NewSolver(model *rig.Model) *Solver {
	s := &Solver{model: model, graph: newGraph(model), sways: make([]bool, model.Skeleton.Len())}
	chains, uses := make([]*chain, len(model.IK)), map[string]int{}
	for i := range chains {
		c := ownChain(model.Skeleton, &model.IK[i])
		for base := c.Name; uses[c.Name] > 0; {
			uses[base]++
			c.Name = fmt.Sprintf("%s (%d)", base, uses[base])
		}
		uses[c.Name], chains[i] = 1, c
	}
	s.outcomes = make([]outcome, len(chains))
	s.install(chains)
	return s
}

// Clone returns a solver that goes on exactly as s would, and independently of it. Clone between
// steps, not between Solve and AfterPhysics.
func (s *Solver) Clone() *Solver {
	c := *s
	c.outcomes, c.work = slices.Clone(s.outcomes), nil
	c.unshareWeights()
	return &c
}

// Controllers returns the definitions, the model's own first, in the order of their definition.
func (s *Solver) Controllers() []Controller {
	defs := make([]Controller, len(s.chains))
	for i, c := range s.chains {
		defs[i] = c.definition()
	}
	return defs
}

// Controller returns one definition, to be edited and passed to [Solver.Update].
func (s *Solver) Controller(name string) (Controller, error) {
	at, err := s.lookup(name)
	if err != nil {
		return Controller{}, err
	}
	return s.chains[at].definition(), nil
}

func (c *chain) definition() Controller {
	def := c.Controller
	def.Joints = slices.Clone(def.Joints)
	return def
}

// Add defines a controller after all the others. A fault in it is a [*FieldError].
func (s *Solver) Add(def Controller) error {
	c, err := s.newUniqueChain(def, rig.None)
	if err != nil {
		return err
	}
	s.outcomes = append(s.outcomes, outcome{})
	s.install(append(slices.Clip(s.chains), c))
	return nil
}

// Update redefines a controller, which keeps its place in the order of definition. Of a model's own
// IK, everything but the name, the kind, the chain and its joints can change.
func (s *Solver) Update(name string, def Controller) error {
	at, err := s.lookup(name)
	if err != nil {
		return err
	}
	c := s.chains[at]
	if c.own != nil {
		c, err = c.edited(s.model, def)
	} else {
		c, err = s.newUniqueChain(def, at)
	}
	if err != nil {
		return err
	}
	chains := slices.Clone(s.chains)
	chains[at] = c
	s.install(chains)
	return nil
}

// Remove deletes a controller that was added.
func (s *Solver) Remove(name string) error {
	at, err := s.lookup(name)
	if err != nil {
		return err
	}
	if s.chains[at].own != nil {
		return fmt.Errorf("IK controller %q is the model's own: it can be switched off, but not removed", name)
	}
	s.outcomes = slices.Delete(s.outcomes, at, at+1)
	s.install(slices.Delete(slices.Clone(s.chains), at, at+1))
	return nil
}

func (s *Solver) newUniqueChain(def Controller, replacing int) (*chain, error) {
	c, err := newChain(s.model, def)
	if err != nil {
		return nil, err
	}
	if at := s.find(c.Name); at != rig.None && at != replacing {
		return nil, c.fault("Name", errors.New("another controller has that name; give this one its own"))
	}
	return c, nil
}

func (s *Solver) find(name string) int {
	return slices.IndexFunc(s.chains, func(c *chain) bool { return c.Name == name })
}

func (s *Solver) lookup(name string) (int, error) {
	if at := s.find(name); at != rig.None {
		return at, nil
	}
	names := make([]string, len(s.chains))
	for i, c := range s.chains {
		names[i] = c.Name
	}
	return rig.None, rig.UnknownName("IK controller", name, names)
}

func (s *Solver) install(chains []*chain) {
	s.chains, s.problems = chains, nil
	s.order = s.solveOrder()
	if s.work != nil {
		s.work.fit(chains)
	}
}
