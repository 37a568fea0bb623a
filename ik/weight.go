package ik

import (
	"fmt"
	"slices"
)

// SetWeight changes only a controller's weight. After the first call for a controller it allocates
// nothing, so it may be called in every step.
func (s *Solver) SetWeight(name string, weight float64) error {
	at, err := s.lookup(name)
	if err != nil {
		return err
	}
	if !(weight >= 0 && weight <= 1) {
		return s.chains[at].fault("Weight", fmt.Errorf("weight %v is not between 0 and 1", weight))
	}
	if !slices.Contains(s.reweighted, s.chains[at]) {
		s.reweighted = append(slices.Clip(s.reweighted), s.chains[at])
		s.unshareWeights()
	}
	s.chains[at].Weight, s.problems = weight, nil
	return nil
}

// unshareWeights gives the solver its own copy of each chain that SetWeight writes into.
func (s *Solver) unshareWeights() {
	shared := s.reweighted
	if len(shared) == 0 {
		return
	}
	s.chains, s.reweighted = slices.Clone(s.chains), nil
	for at, c := range s.chains {
		if slices.Contains(shared, c) {
			s.chains[at] = new(*c)
			s.reweighted = append(s.reweighted, s.chains[at])
		}
	}
}
