package engine

import (
	"fmt"
	"slices"

	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/air"
)

// fanConfig is a fan in the space of what carries it.
type fanConfig struct {
	air.Fan
	name, model, bone string
	enabled           bool
	started           int // the step that a burst's time counts from
}

// compileFans returns a document's fans. Those that the scene has already keep their time.
func compileFans(s *Scene, doc *document.Document) ([]fanConfig, error) {
	if s.doc != nil && param.Equal(&s.doc.Fans, &doc.Fans) {
		return s.air.fans, nil
	}
	if len(doc.Fans) > param.MostFans {
		return nil, param.AtItem(fmt.Errorf("a scene can have at most %d fans", param.MostFans), param.Fans, param.MostFans)
	}
	fans := make([]fanConfig, len(doc.Fans))
	for i, table := range doc.Fans {
		fan, err := param.CompileFan(table)
		fans[i] = fanConfig{Fan: fan, name: table.Name, model: param.Or(table.Model, ""), bone: param.Or(table.Bone, ""), enabled: param.Or(table.Enabled, true)}
		was := s.air.fan(table.Name)
		if was != nil {
			fans[i].started = was.started
		}
		// While a scene is built, its models are still to come.
		if err == nil && s.doc != nil && (was == nil || was.model != fans[i].model || was.bone != fans[i].bone) {
			_, err = fans[i].carrier(s)
		}
		if err != nil {
			return nil, fanError(err, table, i)
		}
	}
	return fans, nil
}

func fanError(err error, table param.Fan, index int) error {
	return param.AtItem(fmt.Errorf("fan %q: %w", table.Name, err), param.Fans, index)
}

// checkFanBones refuses a fan on a bone that its model lacks. A model that is not there may be added later.
func checkFanBones(s *Scene, tables []param.Fan) error {
	for i, fan := range s.air.fans {
		if _, err := fan.carrier(s); err != nil && s.Model(fan.model) != nil {
			return fanError(err, tables[i], i)
		}
	}
	return nil
}

func (a *Air) fan(name string) *fanConfig {
	if at := slices.IndexFunc(a.fans, func(f fanConfig) bool { return f.name == name }); at >= 0 {
		return &a.fans[at]
	}
	return nil
}

func (a *Air) restartFan(name string, step int) {
	a.fans = slices.Clone(a.fans)
	a.fan(name).started = step
}

// carrier takes the fan's space to the world, in model units.
func (f *fanConfig) carrier(s *Scene) (rig.Transform, error) {
	if f.model == "" {
		return rig.Identity(), nil
	}
	m, err := s.findModel(f.model)
	if err != nil {
		return rig.Transform{}, param.AtKey(err, "model")
	}
	place := m.world
	if place.Rot == (rig.Quat{}) { // it has not taken a step yet
		place = m.placement.now
	}
	if f.bone == "" {
		return place, nil
	}
	bone, err := m.Rig().Skeleton.Lookup(f.bone)
	if err != nil {
		return rig.Transform{}, param.AtKey(err, "bone")
	}
	joint := m.solved.World[bone]
	joint.Pos = joint.Pos.Scale(m.Scale())
	return place.Mul(joint), nil
}

// placeFans puts the fans where the models are now. Chains feel one that rides a bone a step late, so that the
// order of the models does not matter.
func placeFans(s *Scene) {
	a := &s.air
	a.placed = a.placed[:0]
	for i := range a.fans {
		config := &a.fans[i]
		if !config.enabled || s.Model(config.model) == nil && s.doc.Model(config.model) != nil { // the scene expects it
			continue
		}
		carrier, err := config.carrier(s)
		if err != nil {
			s.noteOnce(LevelWarning, fmt.Sprintf("fan %q: %v", config.name, err))
			continue
		}
		fan := config.Moved(inCentimetres(carrier))
		fan.Age += float64(s.next-config.started) * stepSeconds
		a.placed = append(a.placed, fan)
	}
}

// Fan is one of a scene's fans, with every value that is in force.
type Fan struct {
	param.Fan
	Carrier rig.Transform // from the space of its position to the world
}

// Fans returns the fans in the document's order.
func (s *Scene) Fans() []Fan {
	fans := make([]Fan, len(s.doc.Fans))
	for i, table := range s.doc.Fans {
		fans[i] = Fan{table.Complete(), rig.Identity()}
		if carrier, err := s.air.fans[i].carrier(s); err == nil {
			fans[i].Carrier = carrier
		}
	}
	return fans
}
