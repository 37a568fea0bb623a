package engine

import (
	"cmp"

	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
)

// A value is set in one way, whether by an edit, a track or a message such as LIGHTCOLOR: as a change to the running
// document, which the scene then follows. Most values are read from there, or compiled by adopt.

// set gives one entry some values.
func (s *Scene) set(c document.Change) error {
	changes := []document.Change{c}
	if err := s.adopt(s.doc.Changed(s.loader(), changes)); err != nil {
		return err
	}
	return conclude(s, Report{Changes: changes})
}

// conclude reports changes that have been adopted, and starts what moves from their values.
func conclude(s *Scene, r Report) (err error) {
	s.report(r)
	for _, c := range r.Changes {
		err = cmp.Or(err, startFrom(s, c))
	}
	return err
}

// startFrom gives a change's values to what has state of its own, such as a model's place or a layer.
func startFrom(s *Scene, c document.Change) error {
	switch m, last := s.Model(c.Entry.Model()), c.Entry.Last(); last.List {
	case param.Models:
		if m.setPlace(c.Values) && !s.gliding {
			m.teleport()
		}
	case param.Motions:
		return mixLayer(m.mixer, last.Name, c.Values)
	case param.Controllers:
		if c.Op == message.Delete || c.Values.Has("weight") {
			m.endIKRamp(last.Name)
		}
	case param.Fans:
		if s.begun && (c.Creates || c.Values.Has("kind")) {
			s.air.restartFan(last.Name, s.next)
		}
	case param.Camera:
		setCamera(s, c.Values)
	case param.SharedWinds:
		s.shared.setSwitches(last.Name, c.Values)
	}
	return nil
}
