package ik

import (
	"cmp"
	"slices"
)

// compareStages orders controllers by what a user sets: the side of physics, then the depth.
func compareStages(a, b *chain) int {
	switch {
	case a.AfterPhysics == b.AfterPhysics:
		return cmp.Compare(a.Depth, b.Depth)
	case a.AfterPhysics:
		return 1
	}
	return -1
}

// solveOrder applies the package's rules. Within a stage it always takes the first controller
// defined among those that wait for no ancestor.
func (s *Solver) solveOrder() []int {
	sorted := make([]int, len(s.chains))
	for i := range sorted {
		sorted[i] = i
	}
	slices.SortFunc(sorted, func(i, j int) int {
		a, b := s.chains[i], s.chains[j]
		return cmp.Or(compareStages(a, b), s.graph.rank[a.tip]-s.graph.rank[b.tip], i-j)
	})
	order, waiting := make([]int, 0, len(sorted)), make([][]int, len(sorted))
	for len(sorted) > 0 {
		size := 1
		for size < len(sorted) && compareStages(s.chains[sorted[0]], s.chains[sorted[size]]) == 0 {
			size++
		}
		ready := s.linkAncestors(sorted[:size], waiting)
		slices.Sort(ready)
		for len(ready) > 0 {
			next := ready[0]
			order, ready = append(order, next), ready[1:]
			for _, freed := range waiting[next] {
				at, _ := slices.BinarySearch(ready, freed)
				ready = slices.Insert(ready, at, freed)
			}
		}
		sorted = sorted[size:]
	}
	return order
}

// linkAncestors makes each controller of a stage, given with their tips depth first, wait for the
// nearest one above it, and returns those that have none.
func (s *Solver) linkAncestors(stage []int, waiting [][]int) (roots []int) {
	var above []int
	for _, i := range stage {
		tip := s.chains[i].tip
		for len(above) > 0 {
			if other := s.chains[above[len(above)-1]].tip; other == tip || s.model.Skeleton.IsAncestor(other, tip) {
				break
			}
			above = above[:len(above)-1]
		}
		if len(above) == 0 {
			roots = append(roots, i)
		} else {
			nearest := above[len(above)-1]
			waiting[nearest] = append(waiting[nearest], i)
		}
		above = append(above, i)
	}
	return roots
}
