package scene

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/kazami/kazami/ik"
	"github.com/kazami/kazami/rig"
)

// buildSolver returns a model's IK with the tables applied.
func buildSolver(model *rig.Model, tables []Controller) (*ik.Solver, error) {
	solver := ik.NewSolver(model)
	for i, table := range tables {
		if err := table.define(solver); err != nil {
			return nil, within(atControllerField(err), "ik", i)
		}
	}
	return solver, nil
}

func (t Controller) define(solver *ik.Solver) (err error) {
	def := ik.Default("", t.Tip, "")
	if def.Name = t.Name; t.Tip == "" {
		if def, err = solver.Controller(t.Name); err != nil {
			return at(err, "name")
		}
	}
	b := &binder{}
	def = def.Mirror()
	t.bind(b, &def)
	for _, limit := range t.Limits {
		joint := ik.Joint{Bone: limit.Bone, Limited: limit.Min != nil || limit.Max != nil}
		joint.Bend = or(limit.Bend, Vector{}).plain().Scale(degree)
		if joint.Limited {
			joint.Min = or(limit.Min, Vector{-180, -180, -180}).plain().Scale(degree)
			joint.Max = or(limit.Max, Vector{180, 180, 180}).plain().Scale(degree)
		}
		def.Joints = append(def.Joints, joint)
	}
	switch {
	case b.err != nil:
		return b.err
	case t.Tip == "":
		return solver.Update(t.Name, def.Mirror())
	case t.Goal == nil && t.Offset == nil:
		return fmt.Errorf("controller %q has neither a goal nor an offset", t.id())
	}
	return solver.Add(def.Mirror())
}

// bind pairs the table with a definition that is in the user's coordinates.
func (t *Controller) bind(b *binder, def *ik.Controller) {
	same(b, &t.Head, &def.Head)
	same(b, &t.Goal, &def.Goal)
	b.sizes(&t.Offset, &def.GoalOffset)
	named(b, "type", &t.Type, &def.Kind, among(ik.Position, ik.LookAt))
	named(b, "method", &t.Method, &def.Method, among(ik.FABRIK, ik.CCD, ik.MMD))
	b.sizes(&t.Aim, &def.Aim)
	same(b, &t.Depth, &def.Depth)
	same(b, &t.Enabled, &def.Enabled)
	same(b, &t.Weight, &def.Weight)
	same(b, &t.WeightMorph, &def.WeightMorph)
	same(b, &t.Iterations, &def.Iterations)
	same(b, &t.AfterPhysics, &def.AfterPhysics)
}

func among[T fmt.Stringer](values ...T) func(string) (T, error) {
	return func(name string) (T, error) {
		at := slices.IndexFunc(values, func(value T) bool { return value.String() == name })
		if at < 0 {
			return values[0], fmt.Errorf("%q is not one of %v", name, values)
		}
		return values[at], nil
	}
}

// ControllerOf describes a controller of package ik, as messages take it.
func ControllerOf(def ik.Controller) Controller {
	def = def.Mirror()
	table := Controller{Name: def.Name, Tip: def.Tip}
	table.bind(&binder{describe: true}, &def)
	degrees := func(radians rig.Vec3) *Vector {
		return new(Vector{radians.X / degree, radians.Y / degree, radians.Z / degree}.rounded())
	}
	for _, joint := range def.Joints {
		limit := Limit{Bone: joint.Bone, Bend: degrees(joint.Bend)}
		if joint.Limited {
			limit.Min, limit.Max = degrees(joint.Min), degrees(joint.Max)
		}
		table.Limits = append(table.Limits, limit)
	}
	return table
}

func atControllerField(err error) error {
	var fault *ik.FieldError
	if !errors.As(err, &fault) {
		return err
	}
	if fault.Field == "Joints" {
		return within(err, "limit", fault.Joint)
	}
	if f, found := reflect.TypeFor[Controller]().FieldByName(fault.Field); found {
		return at(err, fieldOf(reflect.ValueOf(Controller{}), f).name)
	}
	return err
}

// editingController is editingModels for one controller, which must exist.
func editingController(model, name string, edit func(*Controller)) action {
	return editingModels(model, func(m *Model, t *Tuning) error {
		_, err := m.solver.Controller(name)
		if err == nil {
			edit(ensure(&t.IK, name))
		}
		return err
	})
}

func parseIKDepth(a *arguments) action {
	model, name, depth := a.text("the model"), a.text("the controller"), a.integer("the depth")
	return editingController(model, name, func(c *Controller) { c.Depth = &depth })
}

func parseIKSet(a *arguments) action {
	model, name, set := a.text("the model"), a.text("the controller"), parseChange[Controller](a, a.rest())
	return editingController(model, name, set.apply)
}

func parseIKLimit(a *arguments) action {
	model, name, bone := a.text("the model"), a.text("the controller"), a.text("the bone")
	set := parseChange[Limit](a, a.rest())
	return editingController(model, name, func(c *Controller) {
		limit := ensure(&c.Limits, bone)
		if set.apply(limit); len(set.given) == 0 || *limit == (Limit{Bone: bone}) {
			discard(&c.Limits, bone)
		}
	})
}

// noGoal stands for the goal bone of a controller that reaches for a fixed point.
const noGoal = "-"

func parseIKAdd(a *arguments) action {
	model, table := a.text("the model"), Controller{Tip: a.text("the tip"), Head: new(a.text("the head"))}
	if goal := a.text("the goal"); goal != noGoal {
		table.Goal = &goal
	}
	parseChange[Controller](a, a.rest()).apply(&table)
	return editingModels(model, func(m *Model, t *Tuning) error {
		added := table
		name := freeName(table.Tip, " (%d)", func(name string) bool { _, err := m.solver.Controller(name); return err == nil })
		if name != table.Tip {
			added.Name = name
		}
		t.IK = append(t.IK, added)
		return nil
	})
}

func parseIKDelete(a *arguments) action {
	model, name := a.text("the model"), a.text("the controller")
	return editingModels(model, func(m *Model, t *Tuning) error {
		discard(&t.IK, name) // a model's own goes back to how its file has it
		_, err := m.solver.Controller(name)
		return err
	})
}

func parseIKFixOrder(a *arguments) action {
	return editingModels(a.text("the model"), func(m *Model, t *Tuning) error {
		for _, change := range m.solver.Clone().FixOrder() {
			ensure(&t.IK, change.Controller).Depth = new(change.To)
		}
		return nil
	})
}

// ikRamp overrides a controller's weight, until that is edited.
type ikRamp struct {
	controller string
	weight     ramp
	settled    bool // the solver has the final weight
}

func parseIKWeight(a *arguments) action {
	model, name, weight, seconds := a.text("the model"), a.text("the controller"), a.number("the weight"), a.numberOr("the seconds", 0)
	if weight < 0 || weight > 1 {
		a.fail("the weight: %v is not from 0 to 1", weight)
	}
	return forModels(model, func(_ *Scene, m *Model) error {
		def, err := m.solver.Controller(name)
		if err == nil {
			m.ikRamps = slices.DeleteFunc(m.ikRamps, func(r ikRamp) bool { return r.controller == name })
			m.ikRamps = append(m.ikRamps, ikRamp{controller: name, weight: rampOver(def.Weight, weight, seconds)})
		}
		return err
	})
}

func (m *Model) stepIKRamps() {
	for i := range m.ikRamps {
		r := &m.ikRamps[i]
		if r.settled {
			continue
		}
		if def, err := m.solver.Controller(r.controller); err == nil {
			def.Weight = min(max(r.weight.step(), 0), 1)
			_ = m.solver.Update(r.controller, def) // only the weight differs, and it is in range
		}
		r.settled = r.weight.steps == 0
	}
}

// keepIKRamps carries the ramps over to a new solver, except where the weight has been edited.
func (m *Model) keepIKRamps(tables []Controller) {
	weight := func(tables []Controller, name string) float64 {
		return or(or(lookup(tables, name), Controller{}).Weight, -1)
	}
	m.ikRamps = slices.DeleteFunc(m.ikRamps, func(r ikRamp) bool { return weight(tables, r.controller) != weight(m.tuning.IK, r.controller) })
	for i := range m.ikRamps {
		m.ikRamps[i].settled = false
	}
}
