package scene

import (
	"fmt"
	"maps"
	"slices"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
)

// sharedState is what all models' chains share: shared winds, presets, the world's colliders and handles.
type sharedState struct {
	sharedConfig
	publishers []*sim.Publisher // one for each of winds
	handles    sim.Handles      // of notifies
	aliases    map[sim.Handle]effectAlias
}

// sharedConfig is the part of a document that sharedState follows. It is read-only.
type sharedConfig struct {
	winds     []sharedWindConfig
	presets   sim.Presets
	colliders []sim.Collider // the floor, then the document's
}

type sharedWindConfig struct {
	def   sim.PublisherDef
	owner string // the alias of a model, or empty for the whole scene
}

func buildSharedConfig(doc *Document, presets sim.Presets) (sharedConfig, error) {
	plan := sharedConfig{presets: presets, colliders: []sim.Collider{sim.DefaultCollider(sim.Plane)}}
	for i, table := range doc.Colliders {
		collider, err := param.CompileCollider(table, sim.DefaultCollider(sim.Sphere), nil)
		if err != nil {
			return plan, param.AtItem(fmt.Errorf("collider %q: %w", table.Name, err), "collider", i)
		}
		if param.Or(table.Enabled, true) {
			plan.colliders = append(plan.colliders, collider)
		}
	}
	for i, table := range doc.SharedWinds {
		def, err := compileSharedWind(table, presets)
		if err != nil {
			return plan, param.AtItem(fmt.Errorf("shared wind: %w", err), "shared_wind", i)
		}
		plan.winds = append(plan.winds, sharedWindConfig{def, param.Or(table.Model, "")})
	}
	return plan, nil
}

func compileSharedWind(table SharedWind, presets sim.Presets) (sim.PublisherDef, error) {
	def := sim.DefaultPublisherDef()
	if table.Preset != nil {
		preset, err := param.FindPreset(presets, *table.Preset)
		if err != nil {
			return def, param.AtKey(err, "Preset")
		}
		def.Wind = def.Wind.With(preset.Update())
	}
	if err := param.Apply(&table, &def.Wind, nil); err != nil {
		return def, err
	}
	def.Tag, def.Enabled, def.Wind.Enabled = param.SharedTag(table.Tag), def.Wind.Enabled, true
	def.Collision.Floor = param.Or(table.FloorCollision, def.Collision.Floor)
	def.Collision.Colliders = param.Or(table.WorldCollision, def.Collision.Colliders)
	_, err := sim.NewPublisher(def)
	return def, err
}

// follow takes over a plan. Shared winds that stay keep their clocks and gusts.
func (a *sharedState) follow(plan sharedConfig, keepPhase bool) error {
	publishers := make([]*sim.Publisher, len(plan.winds))
	for i, is := range plan.winds {
		var err error
		if at := slices.IndexFunc(a.winds, func(was sharedWindConfig) bool { return was.def.Tag == is.def.Tag }); at >= 0 {
			publishers[i], err = a.publishers[at], retunePublisher(a.publishers[at], a.winds[at].def, is.def, keepPhase)
		} else {
			publishers[i], err = sim.NewPublisher(is.def)
		}
		if err != nil {
			return err
		}
	}
	a.sharedConfig, a.publishers = plan, publishers
	return nil
}

func retunePublisher(p *sim.Publisher, was, is sim.PublisherDef, keepPhase bool) error {
	if was.Enabled != is.Enabled {
		p.SetEnabled(is.Enabled)
	}
	if was.Collision != is.Collision {
		p.SetCollision(is.Collision)
	}
	if was.Wind == is.Wind {
		return nil
	}
	update := is.Wind.Update()
	update.KeepPhase = keepPhase
	return p.SetWind(update)
}

func (a *sharedState) clone() sharedState {
	c := *a
	c.aliases, c.publishers = maps.Clone(a.aliases), slices.Clone(a.publishers)
	for i, p := range a.publishers {
		c.publishers[i] = p.Clone()
	}
	return c
}

func (p sharedWindConfig) serves(m *Model) bool {
	for ; m != nil; m = m.parent {
		if p.owner == "" || p.owner == m.alias {
			return true
		}
	}
	return false
}

func (a *sharedState) publishersFor(m *Model) (publishers []*sim.Publisher) {
	for i, plan := range a.winds {
		if plan.serves(m) {
			publishers = append(publishers, a.publishers[i])
		}
	}
	return publishers
}

func (a *sharedState) worldColliders(floor bool) []sim.Collider {
	if floor {
		return a.colliders
	}
	return a.colliders[1:]
}

func (s *Scene) stepShared() {
	if s.options.NoPhysics {
		return
	}
	for _, m := range s.models {
		s.fireNotifies(m)
	}
	for _, p := range s.shared.publishers {
		p.Update(stepSeconds)
	}
}

// SharedWinds returns the running shared winds, in the document's order, for reading.
func (s *Scene) SharedWinds() []*sim.Publisher { return s.shared.publishers }

// WorldColliders returns the document's enabled colliders, in world space and centimetres.
func (s *Scene) WorldColliders() []sim.Collider { return s.shared.colliders[1:] }

// Follows returns the shared wind that a group's wind takes its values from, or nil. Winds count from 0.
func (s *Scene) Follows(g *Chains, wind int) *sim.Publisher {
	if def := g.winds[wind]; def.Source != sim.Local {
		for _, p := range s.shared.publishersFor(g.model) {
			if p.Tag() == def.SharedTag {
				return p
			}
		}
	}
	return nil
}

// reachSharedWinds returns the index of the shared wind with that tag, or all for "*".
func (s *Scene) reachSharedWinds(tag string) (indices []int, err error) {
	for i, wind := range s.shared.winds {
		if tag == message.Every || wind.def.Tag == param.SharedTag(tag) {
			indices = append(indices, i)
		}
	}
	switch {
	case len(indices) > 0:
		return indices, nil
	case tag == message.Every:
		return nil, message.Warningf("there is no shared wind")
	}
	return nil, rig.UnknownName("shared wind", tag, param.NamesOf(s.doc.SharedWinds))
}

// forSharedWinds runs do on each shared wind that a tag reaches. That overrides the keys of its table.
func (s *Scene) forSharedWinds(tag string, do func(p *sim.Publisher) error, keys ...string) error {
	indices, err := s.reachSharedWinds(tag)
	for _, i := range indices {
		p := s.shared.publishers[i]
		if err := do(p); err != nil {
			return err
		}
		s.recordOverride(param.At(param.SharedWinds, p.Tag()), keys...)
	}
	return err
}

func init() {
	handles(func(s *Scene, start message.SharedGustStart) error {
		return s.forSharedWinds(start.Tag, func(p *sim.Publisher) error { return p.StartGust(start.Gust) })
	})
	handles(func(s *Scene, stop message.SharedGustStop) error {
		return s.forSharedWinds(stop.Tag, func(p *sim.Publisher) error { return p.StopGusts(stop.Fade) })
	})
	handles(func(s *Scene, enable message.SharedEnable) error {
		return s.forSharedWinds(enable.Tag, func(p *sim.Publisher) error { p.SetEnabled(enable.On); return nil }, "Enabled")
	})
	handles(func(s *Scene, set message.SharedCollision) error {
		return s.forSharedWinds(set.Tag, func(p *sim.Publisher) error { p.SetCollision(set.Collision); return nil }, "FloorCollision", "WorldCollision")
	})
	handles(func(s *Scene, reinit message.SharedReinit) error {
		return s.forSharedWinds(reinit.Tag, s.reinitializeSharedWind)
	})
}

func (s *Scene) reinitializeSharedWind(p *sim.Publisher) error {
	at := slices.Index(s.shared.publishers, p)
	p.Reinitialize()
	p.SetEnabled(s.shared.winds[at].def.Enabled) // the document may have been edited since the publisher was made
	p.SetCollision(s.shared.winds[at].def.Collision)
	if s.doc.SharedWinds[at].Preset == nil {
		return nil
	}
	reset := change{entry: param.At(param.SharedWinds, p.Tag())}
	for _, f := range param.SchemaOf[WindShape]().Fields {
		reset.values = append(reset.values, param.Pick(WindShape{}, f.Key)...)
		s.recordOverride(reset.entry, f.Key)
	}
	return s.adopt(s.changed(s.doc, []change{reset}))
}
