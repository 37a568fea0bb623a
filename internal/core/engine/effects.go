package engine

import (
	"cmp"
	"errors"
	"fmt"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
)

// effectAlias is the name behind a handle, and the step that last used it.
type effectAlias struct {
	name    string
	started int
}

// handleOf turns an alias into its handle. "#7" is the seventh handle that notifies have drawn.
func handleOf(alias string) sim.Handle {
	if number, numbered := strings.CutPrefix(alias, "#"); numbered {
		if handle, err := strconv.ParseUint(number, 10, 64); err == nil {
			return sim.Handle(handle)
		}
	}
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(alias)) // a hash does not fail
	return sim.Handle(hash.Sum64() | 1<<63)
}

// Alias returns the name by which a message stops the gust, force or multiplier with that handle.
func (s *Scene) Alias(handle sim.Handle) string {
	if alias, found := s.shared.aliases[handle]; found {
		return alias.name
	}
	return "#" + strconv.FormatUint(uint64(handle), 10)
}

func startGust(s *Scene, start message.GustStart) error {
	err := startEffect(s, start.Effect, func(g *Group, handle sim.Handle) error { return g.sim.StartGust(handle, start.Gust, start.Wind) })
	if _, filter := splitSelector(s, start.Groups); len(filter.Tags) > 0 || err != nil && !errors.As(err, new(message.Warning)) {
		return err
	}
	return cmp.Or(s.air.open.Group().StartGust(handleOf(start.Alias), start.Gust, sim.FirstWind), err)
}

func startForce(s *Scene, start message.ForceStart) error {
	return startEffect(s, start.Effect, func(g *Group, handle sim.Handle) error {
		force, err := param.CompileForce(start.Force, g.model.Rig().Skeleton)
		if err != nil {
			return err
		}
		force.Seed += int32(s.doc.Seed)
		return g.sim.AddForce(handle, force, start.Lifetime)
	})
}

func startMultiplier(s *Scene, start message.MultiplierStart) error {
	return startEffect(s, start.Effect, func(g *Group, handle sim.Handle) error { return g.sim.StartMultiplier(handle, start.Multiplier) })
}

func pushMultiplier(s *Scene, push message.MultiplierPush) error {
	return startEffect(s, push.Effect, func(g *Group, handle sim.Handle) error { return g.sim.PushMultiplier(handle, push.Push) })
}

// startEffect starts an effect under its alias on each group.
func startEffect(s *Scene, effect message.Effect, start func(*Group, sim.Handle) error) error {
	const mostAliases = 1024 // beyond them, old effects are listed by number
	if s.shared.aliases == nil || len(s.shared.aliases) >= mostAliases {
		s.shared.aliases = map[sim.Handle]effectAlias{}
	}
	handle := handleOf(effect.Alias)
	s.shared.aliases[handle] = effectAlias{effect.Alias, s.next}
	return s.forGroups(effect.Groups, func(g *Group) error { return start(g, handle) })
}

func stopEffect(s *Scene, stop message.EffectStop) error {
	handle := handleOf(stop.Alias)
	known, found := s.shared.aliases[handle]
	live := s.options.NoPhysics || found && known.started == s.next
	err := s.forGroups(stop.Groups, func(g *Group) error {
		waiting := g.suspended || g.interval > 1
		live = live || waiting || slices.ContainsFunc(g.sim.AppendEffects(nil), func(e sim.Effect) bool { return e.Handle == handle })
		if stop.Multiplier {
			return g.sim.StopMultiplier(handle, stop.Fade)
		}
		return g.sim.StopTransient(handle, stop.Fade)
	})
	if _, filter := splitSelector(s, stop.Groups); len(filter.Tags) == 0 && !stop.Multiplier {
		err = cmp.Or(err, s.air.open.Group().StopTransient(handle, stop.Fade))
	}
	if err == nil && !live {
		return message.Warningf("%q is not running", stop.Alias)
	}
	return err
}

type notifyTrack struct {
	motion string
	track  *sim.NotifyTrack
}

func buildNotifies(tables []param.Notify) (tracks []notifyTrack, err error) {
	for i, table := range tables {
		def, err := param.CompileNotify(table)
		if err != nil {
			return nil, param.AtItem(fmt.Errorf("notify %q: %w", table.Name, err), param.Notifies, i)
		}
		track, err := sim.NewNotifyTrack([]sim.Notify{def})
		if err != nil {
			return nil, err
		}
		tracks = append(tracks, notifyTrack{param.Or(table.Motion, param.BaseMotion), track})
	}
	return tracks, nil
}

func notifyTargetOf(s *Scene, m *Model) sim.NotifyTarget {
	return sim.NotifyTarget{Groups: m.component, Publishers: s.shared.publishers, Handles: &s.shared.handles}
}

// fireNotifies plays each notify up to the frame that its layer is about to show. It runs before
// the models are shared out between threads, so that requests arrive in one order.
func fireNotifies(s *Scene, m *Model) {
	for _, n := range m.notifies {
		index := m.mixer.Find(n.motion)
		if index == rig.None || m.mixer.Layer(index).Fading {
			n.track.End(notifyTargetOf(s, m))
			continue
		}
		layer := m.mixer.Layer(index)
		n.track.Advance(sim.Playback{
			From: layer.Shown, To: layer.Clock, Wrapped: layer.Wrapped, Length: layer.Length, Seconds: stepSeconds,
		}, notifyTargetOf(s, m))
	}
}
