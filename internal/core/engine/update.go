package engine

import (
	"cmp"

	"github.com/kazami/kazami/ik"
	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/sim"
)

// fadeSteps is how long a model takes to appear or to leave.
const fadeSteps = 30

// updateModel advances one model by a step. It may run on any thread, and writes only to m.
func updateModel(s *Scene, m *Model) {
	watch := s.startStopwatch()
	m.fade()
	m.moved, m.turned = m.placement.step()
	m.layerEvents = m.mixer.Step(stepFrames)
	m.applyBindings(&s.scripts)
	m.speech.step()
	m.stepIKRamps()
	watch.lap(&m.timings.Sampling)
	solvePose(s, m, stepSeconds, &watch)
}

func (m *Model) fade() {
	change := 1.0 / fadeSteps
	if m.leaving {
		change = -change
	}
	// Snapping keeps rounding from adding a step.
	m.opacity += change
	switch {
	case m.opacity < 0.5/fadeSteps:
		m.opacity = 0
	case m.opacity > 1-0.5/fadeSteps:
		m.opacity = 1
	}
}

func (m *Model) place() {
	if m.world = m.placement.now; m.parent != nil {
		m.world = m.parent.World(m.parentBone).Mul(m.world)
	}
}

// solvePose makes the solved pose from the animated one.
func solvePose(s *Scene, m *Model, seconds float64, watch *stopwatch) {
	m.place()
	placeGoals(s, m)
	animated := m.mixer.Pose()
	m.shapeMouth(animated.Morphs)
	m.swapHeldMorphs(animated.Morphs)
	applyLife(s, m, seconds > 0)
	m.Rig().ExpandMorphs(animated.Morphs, m.morphs)
	m.solver.Solve(animated, m.solved, ik.Inputs{Morphs: m.morphs, Off: m.mixer.IKOff(), Keyed: m.mixer.Keyed()})
	m.living.Restore(m.asset.Body, animated)
	m.swapHeldMorphs(animated.Morphs)
	m.restoreMouth(animated.Morphs)
	watch.lap(&m.timings.Bones)
	if !s.options.NoPhysics {
		m.feelAir(s.air.placed)
		m.evaluateGroups(seconds, s.shared.worldColliders(s.hasFloor()))
		watch.lap(&m.timings.Physics)
	}
	m.solver.AfterPhysics(m.solved)
	watch.lap(&m.timings.Bones)
}

// evaluateGroups moves a model's hair and cloth.
func (m *Model) evaluateGroups(seconds float64, world []sim.Collider) {
	enabled := make(sim.Component, 0, 64) // it stays on the stack
	for _, g := range m.groups {
		if g.enabled {
			g.sim.Pin(m.mixer.Keyed())
			enabled = append(enabled, g.sim)
		}
	}
	enabled.Evaluate(seconds, m.solved, m.world, world)
}

// swapHeldMorphs exchanges the held weights with the animated ones; a second call puts both back.
func (m *Model) swapHeldMorphs(weights []float64) {
	for i := range m.heldMorphs {
		held := &m.heldMorphs[i]
		held.weight, weights[held.morph] = weights[held.morph], held.weight
	}
}

// repose shows an edit without letting time pass.
func repose(s *Scene) {
	s.eye = cmp.Or(s.viewer, s.view().Eye)
	aimGazes(s)
	for _, p := range s.shared.publishers {
		p.Update(0)
	}
	for _, m := range s.models {
		solvePose(s, m, 0, &stopwatch{})
	}
	stepAir(s, 0)
	followBone(s, 0)
}

// reportEvents queues what happened to a model, for the next step's scripts.
func reportEvents(s *Scene, m *Model) {
	for _, event := range m.layerEvents {
		kind := "MOTION_EVENT_DELETE"
		if event.Kind == motion.Accelerated {
			kind = "MOTION_EVENT_ACCELERATE"
		}
		s.emit(kind, m.alias, event.Alias)
	}
	endTravel(s, m, &m.moved)
	endTravel(s, m, &m.turned)
}
