package ik

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// ProblemKind tells problems apart.
type ProblemKind uint8

// The kinds of problem.
const (
	GoalMoved  ProblemKind = iota // a later controller moves an earlier one's goal
	ChainMoved                    // a later controller moves an earlier one's chain
	Cycle                         // the controllers move each other, or one its own goal: no order works
)

// Problem is a reason why a tip will not stay on its goal.
type Problem struct {
	Kind ProblemKind
	// Controllers are named in solve order: the earlier and the later one, or all of a cycle.
	Controllers []string
	// Fixable says that [Solver.FixOrder] removes it. Depth cannot undo a cycle, nor reach across physics.
	Fixable bool
}

// String describes the problem in one line.
func (p Problem) String() string {
	quoted := make([]string, len(p.Controllers))
	for i, name := range p.Controllers {
		quoted[i] = fmt.Sprintf("%q", name)
	}
	if len(quoted) < 2 {
		return fmt.Sprintf("cycle: IK controller %s moves its own goal", strings.Join(quoted, ""))
	}
	if last := len(quoted) - 1; p.Kind == Cycle {
		return fmt.Sprintf("cycle: IK controllers %s and %s move each other's goals or chains, so no order satisfies them all",
			strings.Join(quoted[:last], ", "), quoted[last])
	}
	what, remedy := "goal", "give %s a greater depth"
	if p.Kind == ChainMoved {
		what = "chain"
	}
	if !p.Fixable {
		remedy = "solve %s after physics too"
	}
	return fmt.Sprintf("IK controller %s is solved before %s, which then moves its %s; "+remedy, quoted[0], quoted[1], what, quoted[0])
}

// Diagnose finds the controllers whose work a later one undoes. A goal in the middle of a later
// controller's chain is no problem: it shapes that chain. The result is kept until the next edit,
// and is read-only.
func (s *Solver) Diagnose() []Problem {
	if s.problems == nil {
		problems := s.analyse().problems()
		s.problems = &problems
	}
	return *s.problems
}

// DepthChange is a controller's depth before and after [Solver.FixOrder].
type DepthChange struct {
	Controller string
	From, To   int
}

// FixOrder removes every fixable problem. The controllers involved, and those linked to them, get
// the smallest depths from 0 up that work whatever their order of definition. To preview the
// changes, call it on a clone.
func (s *Solver) FixOrder() []DepthChange {
	depths := s.analyse().depths()
	chains := slices.Clone(s.chains)
	var changes []DepthChange
	for i, c := range s.chains {
		if c.Depth != depths[i] {
			changes = append(changes, DepthChange{c.Name, c.Depth, depths[i]})
			fixed := *c
			fixed.Depth, chains[i] = depths[i], &fixed
		}
	}
	s.install(chains)
	return changes
}

// analysis is the graph of which controller disturbs which.
type analysis struct {
	*Solver
	influences [][]influence
	place      []int // by controller: its position in solve order
	// Groups hold the controllers that disturb each other, in solve order; most hold one. A group
	// comes after all that it disturbs.
	groups [][]int
	group  []int // by controller
}

func (s *Solver) analyse() *analysis {
	n := len(s.chains)
	a := &analysis{Solver: s, influences: s.influences(), place: make([]int, n), group: make([]int, n)}
	for place, i := range s.order {
		a.place[i] = place
	}
	a.findGroups()
	return a
}

// findGroups is Tarjan's algorithm for strongly connected components.
func (a *analysis) findGroups() {
	entered, open := make([]int, len(a.chains)), make([]bool, len(a.chains))
	var stack []int
	var visit func(i int) (lowest int)
	clock := 0
	visit = func(i int) (lowest int) {
		clock++
		base := len(stack)
		entered[i], lowest, open[i], stack = clock, clock, true, append(stack, i)
		for _, edge := range a.influences[i] {
			if entered[edge.on] == 0 {
				lowest = min(lowest, visit(edge.on))
			} else if open[edge.on] {
				lowest = min(lowest, entered[edge.on])
			}
		}
		if lowest == entered[i] {
			members := slices.Clone(stack[base:])
			slices.SortFunc(members, func(x, y int) int { return cmp.Compare(a.place[x], a.place[y]) })
			for _, member := range members {
				open[member], a.group[member] = false, len(a.groups)
			}
			stack, a.groups = stack[:base], append(a.groups, members)
		}
		return lowest
	}
	for _, i := range a.order {
		if entered[i] == 0 {
			visit(i)
		}
	}
}

// tooLate reports whether mover is solved after a controller that it disturbs, outside any cycle.
func (a *analysis) tooLate(mover, on int) bool {
	return a.group[mover] != a.group[on] && a.place[mover] > a.place[on]
}

func (a *analysis) sameSide(i, j int) bool {
	return a.chains[i].AfterPhysics == a.chains[j].AfterPhysics
}

func (a *analysis) problems() (problems []Problem) {
	// A long run of chains solved backward is wrong in every pair; a few of them make the point.
	const mostPerController = 8
	reported := make([]int, len(a.chains))
	for _, i := range a.order {
		members := a.groups[a.group[i]]
		if members[0] == i && (len(members) > 1 || slices.Contains(a.influences[i], influence{i, true})) {
			cycle := Problem{Kind: Cycle}
			for _, member := range members {
				cycle.Controllers = append(cycle.Controllers, a.chains[member].Name)
			}
			problems = append(problems, cycle)
		}
		for _, edge := range a.influences[i] {
			if !a.tooLate(i, edge.on) || reported[edge.on] == mostPerController {
				continue
			}
			reported[edge.on]++
			problem := Problem{ChainMoved, []string{a.chains[edge.on].Name, a.chains[i].Name}, a.sameSide(i, edge.on)}
			if edge.goal {
				problem.Kind = GoalMoved
			}
			problems = append(problems, problem)
		}
	}
	return problems
}

// involved marks the controllers that are linked, either way round, to a fixable problem.
func (a *analysis) involved() []bool {
	neighbours := make([][]int, len(a.chains))
	var pending []int
	for i, edges := range a.influences {
		for _, edge := range edges {
			if a.sameSide(i, edge.on) {
				neighbours[i], neighbours[edge.on] = append(neighbours[i], edge.on), append(neighbours[edge.on], i)
				if a.tooLate(i, edge.on) {
					pending = append(pending, i)
				}
			}
		}
	}
	involved := make([]bool, len(a.chains))
	for len(pending) > 0 {
		i := pending[0]
		if pending = pending[1:]; !involved[i] {
			involved[i], pending = true, append(pending, neighbours[i]...)
		}
	}
	return involved
}

// depths gives each involved controller its longest path from one that nothing disturbs. A step
// from ancestor to descendant is free, and a cycle keeps the order that it has.
func (a *analysis) depths() []int {
	involved, depths := a.involved(), make([]int, len(a.chains))
	for i, c := range a.chains {
		if !involved[i] {
			depths[i] = c.Depth
		}
	}
	for _, members := range slices.Backward(a.groups) {
		for _, i := range members {
			for _, edge := range a.influences[i] {
				on := edge.on
				if !involved[i] || !a.sameSide(i, on) || a.group[i] == a.group[on] && a.place[i] >= a.place[on] {
					continue
				}
				least := depths[i] + 1
				if a.model.Skeleton.IsAncestor(a.chains[i].tip, a.chains[on].tip) {
					least = depths[i]
				}
				depths[on] = max(depths[on], least)
			}
		}
	}
	return depths
}
