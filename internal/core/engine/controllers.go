package engine

import (
	"slices"

	"github.com/kazami/kazami/ik"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
)

// buildSolver returns a model's IK with the tables applied.
func (m *Model) buildSolver(tables []param.Controller) (*ik.Solver, error) {
	solver := m.asset.IK.Clone()
	for i, table := range tables {
		def, err := param.CompileController(table, m.asset.IK)
		if err == nil && table.Tip == "" {
			err = solver.Update(table.Name, def)
		} else if err == nil {
			err = solver.Add(def)
		}
		if err != nil {
			return nil, param.AtItem(param.AtControllerField(err), param.Controllers, i)
		}
	}
	return solver, nil
}

// controllerUpdates returns the definitions that bring the running solver in line with tables of the same controllers.
func (m *Model) controllerUpdates(tables []param.Controller) (updates []ik.Controller, err error) {
	for i := range tables {
		if param.Equal(&tables[i], &m.tuning.IK[i]) {
			continue
		}
		def, err := param.CompileController(tables[i], m.asset.IK)
		if def.Name = param.NameOf(&tables[i]); err == nil {
			err = m.solver.Clone().Update(def.Name, def)
		}
		if err != nil {
			return nil, param.AtItem(param.AtControllerField(err), param.Controllers, i)
		}
		updates = append(updates, def)
	}
	return updates, nil
}

func sameControllers(a, b []param.Controller) bool {
	return slices.EqualFunc(a, b, func(a, b param.Controller) bool { return a.Name == b.Name && a.Tip == b.Tip })
}

// ikRamp overrides a controller's weight, until that is edited.
type ikRamp struct {
	controller string
	weight     ramp
	settled    bool // the solver has the final weight
}

func rampIKWeight(s *Scene, set message.IKWeight) error {
	return s.forModels(set.Model, func(m *Model) error {
		def, err := m.solver.Controller(set.Controller)
		if err != nil {
			return err
		}
		m.dropIKRamp(def.Name)
		m.ikRamps = append(m.ikRamps, ikRamp{controller: def.Name, weight: rampOver(def.Weight, set.Weight, set.Seconds)})
		s.reportMoved(m.address().In(param.Controllers, def.Name), "weight")
		return nil
	})
}

func (m *Model) dropIKRamp(controller string) {
	m.ikRamps = slices.DeleteFunc(m.ikRamps, func(r ikRamp) bool { return r.controller == controller })
}

func (m *Model) stepIKRamps() {
	for i := range m.ikRamps {
		if r := &m.ikRamps[i]; !r.settled {
			_ = m.solver.SetWeight(r.controller, min(max(r.weight.step(), 0), 1)) // the controller may have been deleted
			r.settled = r.weight.steps == 0
		}
	}
}

// resumeIKRamps gives their weights back to controllers that have been defined anew.
func (m *Model) resumeIKRamps() {
	for _, r := range m.ikRamps {
		_ = m.solver.SetWeight(r.controller, min(max(r.weight.now, 0), 1)) // as above
	}
}

// endIKRamp gives a controller the weight of its table.
func (m *Model) endIKRamp(controller string) {
	m.dropIKRamp(controller)
	weight := param.Or(param.Lookup(m.tuning.IK, controller), param.Controller{}).Weight
	_ = m.solver.SetWeight(controller, param.Or(weight, 1)) // it may be gone
}
