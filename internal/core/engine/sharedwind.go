package engine

import (
	"fmt"
	"maps"
	"slices"

	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
)

// Presets returns the presets that messages can name. The list is read-only.
func (s *Scene) Presets() sim.Presets { return s.shared.presets }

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

func buildSharedConfig(doc *document.Document, presets sim.Presets) (sharedConfig, error) {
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
	tables := slices.Clip(doc.SharedWinds)
	param.Ensure(&tables, sim.DefaultSharedTag) // a scene always has a wind
	for i, table := range tables {
		def, err := document.CompileSharedWind(table, presets)
		if err != nil {
			return plan, param.AtItem(fmt.Errorf("shared wind: %w", err), "shared_wind", i)
		}
		plan.winds = append(plan.winds, sharedWindConfig{def, param.Or(table.Model, "")})
	}
	return plan, nil
}

// follow takes over a plan. Shared winds that stay keep their clocks and gusts.
func (a *sharedState) follow(plan sharedConfig, keepPhase bool) error {
	publishers := make([]*sim.Publisher, len(plan.winds))
	for i, is := range plan.winds {
		var err error
		if at := slices.IndexFunc(a.winds, func(was sharedWindConfig) bool { return was.def.Tag == is.def.Tag }); at >= 0 {
			publishers[i], err = a.publishers[at], retunePublisher(a.publishers[at], a.winds[at].def, is.def, keepPhase)
		} else {
			publishers[i], err = newPublisher(is.def)
		}
		if err != nil {
			return err
		}
	}
	a.sharedConfig, a.publishers = plan, publishers
	return nil
}

// sceneWindStart, in seconds, is where the clock of the scene's wind starts. A derived group's own wind has got
// that far after its warm-up, so the two blow alike.
const sceneWindStart = 7

func newPublisher(def sim.PublisherDef) (*sim.Publisher, error) {
	p, err := sim.NewPublisher(def)
	if err == nil && def.Tag == sim.DefaultSharedTag {
		p.Update(sceneWindStart)
	}
	return p, err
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

func stepShared(s *Scene) {
	for i := 0; i < len(s.models) && !s.options.NoPhysics; i++ {
		fireNotifies(s, s.models[i])
	}
	for _, p := range s.shared.publishers {
		p.Update(stepSeconds)
	}
}

// SharedWinds returns the running shared winds, in the document's order, for reading. Default is always among them.
func (s *Scene) SharedWinds() []*sim.Publisher { return s.shared.publishers }

// WorldColliders returns the document's enabled colliders, in world space and centimetres.
func (s *Scene) WorldColliders() []sim.Collider { return s.shared.colliders[1:] }

// Follows returns the shared wind that a group's wind takes its values from, or nil. Winds count from 0.
func (g *Group) Follows(wind int) *sim.Publisher {
	if def := g.winds[wind]; def.Source != sim.Local {
		for _, p := range g.model.publishers {
			if p.Tag() == def.SharedTag {
				return p
			}
		}
	}
	return nil
}

// reachSharedWinds returns the index of the shared wind with that tag, or all for "*".
func reachSharedWinds(s *Scene, tag string) (indices []int, err error) {
	for i, wind := range s.shared.winds {
		if tag == message.Every || wind.def.Tag == param.SharedTag(tag) {
			indices = append(indices, i)
		}
	}
	if len(indices) > 0 {
		return indices, nil
	}
	return nil, rig.UnknownName("shared wind", tag, param.NamesOf(s.doc.SharedWinds))
}

// forSharedWinds runs do on each shared wind that a tag reaches.
func forSharedWinds(s *Scene, tag string, do func(p *sim.Publisher) error) error {
	indices, err := reachSharedWinds(s, tag)
	for _, i := range indices {
		p := s.shared.publishers[i]
		if err := do(p); err != nil {
			return err
		}
	}
	return err
}

func startSharedGust(s *Scene, start message.SharedGustStart) error {
	return forSharedWinds(s, start.Tag, func(p *sim.Publisher) error { return p.StartGust(start.Gust) })
}

func stopSharedGust(s *Scene, stop message.SharedGustStop) error {
	return forSharedWinds(s, stop.Tag, func(p *sim.Publisher) error { return p.StopGusts(stop.Fade) })
}

func enableSharedWind(s *Scene, enable message.SharedEnable) error {
	return switchSharedWinds(s, enable.Tag, param.SharedWind{WindValues: param.WindValues{Enabled: &enable.On}})
}

func setSharedCollision(s *Scene, set message.SharedCollision) error {
	return switchSharedWinds(s, set.Tag, param.SharedWind{FloorCollision: &set.Collision.Floor, WorldCollision: &set.Collision.Colliders})
}

// switchSharedWinds sets values that hold until SHARED_WIND_REINIT.
func switchSharedWinds(s *Scene, tag string, switches param.SharedWind) error {
	return forSharedWinds(s, tag, func(p *sim.Publisher) error {
		return s.set(document.Change{Entry: param.At(param.SharedWinds, p.Tag()), Values: param.ValuesOf(switches), Passing: true})
	})
}

// setSwitches gives a publisher those of the values that say whether it blows and what its followers avoid.
func (a *sharedState) setSwitches(tag string, values param.Values) {
	at := slices.IndexFunc(a.winds, func(wind sharedWindConfig) bool { return wind.def.Tag == tag })
	if at < 0 {
		return
	}
	p, def, table := a.publishers[at], a.winds[at].def, param.TableOf[param.SharedWind](values)
	if values.Has("Enabled") {
		p.SetEnabled(param.Or(table.Enabled, def.Enabled))
	}
	if values.Has("FloorCollision", "WorldCollision") {
		p.SetCollision(sim.WorldCollision{
			Floor: param.Or(table.FloorCollision, def.Collision.Floor), Colliders: param.Or(table.WorldCollision, def.Collision.Colliders),
		})
	}
}

func reinitializeSharedWinds(s *Scene, reinit message.SharedReinit) error {
	return forSharedWinds(s, reinit.Tag, func(p *sim.Publisher) error { return reinitializeSharedWind(s, p) })
}

func reinitializeSharedWind(s *Scene, p *sim.Publisher) error {
	at := slices.Index(s.shared.publishers, p)
	p.Reinitialize()
	p.SetEnabled(s.shared.winds[at].def.Enabled) // the document may have been edited since the publisher was made
	p.SetCollision(s.shared.winds[at].def.Collision)
	if table := param.Lookup(s.doc.SharedWinds, p.Tag()); table == nil || table.Preset == nil {
		return nil
	}
	reset := document.Change{Entry: param.At(param.SharedWinds, p.Tag())}
	for _, f := range param.SchemaOf[param.WindShape]().Fields {
		reset.Values = append(reset.Values, param.Pick(param.WindShape{}, f.Key)...)
	}
	return s.set(reset)
}
