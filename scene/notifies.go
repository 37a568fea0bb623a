package scene

import (
	"fmt"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
)

// baseAlias is the alias of a model's first motion.
const baseAlias = "base"

type notifyTrack struct {
	motion string
	track  *sim.NotifyTrack
}

func buildNotifies(tables []Notify) ([]notifyTrack, error) {
	var tracks []notifyTrack
	for i, table := range tables {
		b, def := &binder{}, sim.Notify{}
		table.bind(b, &def)
		track, err := sim.NewNotifyTrack([]sim.Notify{def})
		if err = firstError(b.err, atMentioned(err, table)); err != nil {
			return nil, within(fmt.Errorf("notify %q: %w", table.Name, err), "notify", i)
		}
		tracks = append(tracks, notifyTrack{or(table.Motion, baseAlias), track})
	}
	return tracks, nil
}

// Complete returns the notify with its defaults filled in.
func (t Notify) Complete() Notify {
	var def sim.Notify
	t.bind(&binder{}, &def)
	t.bind(&binder{describe: true}, &def)
	t.Motion = new(or(t.Motion, baseAlias))
	return t
}

func (s *Scene) notifyTarget(m *Model) sim.NotifyTarget {
	return sim.NotifyTarget{Groups: m.component, Publishers: s.air.publishers, Handles: &s.air.handles}
}

// fireNotifies plays each notify up to the frame that its layer is about to show. It runs before
// the models are shared out between threads, so that requests arrive in one order.
func (s *Scene) fireNotifies(m *Model) {
	for _, n := range m.notifies {
		index := m.mixer.Find(n.motion)
		if index == rig.None || m.mixer.Layer(index).Fading {
			n.track.End(s.notifyTarget(m))
			continue
		}
		layer := m.mixer.Layer(index)
		n.track.Advance(sim.Playback{
			From: layer.Shown, To: layer.Clock, Wrapped: layer.Wrapped, Length: layer.Length, Seconds: stepSeconds,
		}, s.notifyTarget(m))
	}
}

func parseNotifySet(a *arguments) action {
	model, name, set := a.text("the model"), a.text("the name"), parseChange[Notify](a, a.rest())
	return editingModels(model, func(_ *Model, t *Tuning) error {
		set.apply(ensure(&t.Notifies, name))
		return nil
	})
}

func parseNotifyDelete(a *arguments) action {
	model, name := a.text("the model"), a.text("the name")
	return editingModels(model, func(_ *Model, t *Tuning) error { return remove(&t.Notifies, "notify", name) })
}
