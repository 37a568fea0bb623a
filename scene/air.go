package scene

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
)

// air is what all models' chains share: shared winds, presets, the world's colliders and handles.
type air struct {
	airPlan
	publishers []*sim.Publisher // one for each of shared
	handles    sim.Handles      // of notifies
	aliases    map[sim.Handle]effectAlias
}

// airPlan is the part of a document that air follows. It is read-only.
type airPlan struct {
	shared    []sharedPlan
	presets   sim.Presets
	colliders []sim.Collider // the floor, then the document's
}

type sharedPlan struct {
	def   sim.PublisherDef
	owner string // the alias of a model, or empty for the whole scene
}

func planAir(doc *Document, presets sim.Presets) (airPlan, error) {
	plan := airPlan{presets: presets, colliders: []sim.Collider{sim.DefaultCollider(sim.Plane)}}
	for i, table := range doc.Colliders {
		collider, err := table.compile(sim.DefaultCollider(sim.Sphere), nil)
		if err != nil {
			return plan, within(fmt.Errorf("collider %q: %w", table.Name, err), "collider", i)
		}
		if or(table.Enabled, true) {
			plan.colliders = append(plan.colliders, collider)
		}
	}
	for i, table := range doc.SharedWinds {
		def, err := table.compile(presets)
		if err != nil {
			return plan, within(fmt.Errorf("shared wind: %w", err), "shared_wind", i)
		}
		plan.shared = append(plan.shared, sharedPlan{def, or(table.Model, "")})
	}
	return plan, nil
}

// Complete returns a collider of the world with its defaults filled in.
func (t Collider) Complete() Collider {
	def, _ := t.compile(sim.DefaultCollider(sim.Sphere), nil) // a faulty value keeps its default
	t.bind(&binder{describe: true}, &def)
	t.Enabled = new(or(t.Enabled, true))
	return t
}

func (t SharedWind) compile(presets sim.Presets) (sim.PublisherDef, error) {
	def := sim.DefaultPublisherDef()
	if t.Preset != nil {
		preset, err := findPreset(presets, *t.Preset)
		if err != nil {
			return def, at(err, "Preset")
		}
		def.Wind = def.Wind.With(preset.Update())
	}
	t.bind(&binder{}, &def.Wind)
	def.Tag, def.Enabled, def.Wind.Enabled = t.id(), def.Wind.Enabled, true
	def.Collision.Floor = or(t.FloorCollision, def.Collision.Floor)
	def.Collision.Colliders = or(t.WorldCollision, def.Collision.Colliders)
	_, err := sim.NewPublisher(def)
	return def, atMentioned(err, t)
}

// follow takes over a plan. Shared winds that stay keep their clocks and gusts.
func (a *air) follow(plan airPlan) error {
	publishers := make([]*sim.Publisher, len(plan.shared))
	for i, is := range plan.shared {
		var err error
		if at := slices.IndexFunc(a.shared, func(was sharedPlan) bool { return was.def.Tag == is.def.Tag }); at >= 0 {
			publishers[i], err = a.publishers[at], retunePublisher(a.publishers[at], a.shared[at].def, is.def)
		} else {
			publishers[i], err = sim.NewPublisher(is.def)
		}
		if err != nil {
			return err
		}
	}
	a.airPlan, a.publishers = plan, publishers
	return nil
}

func retunePublisher(p *sim.Publisher, was, is sim.PublisherDef) error {
	if was.Enabled != is.Enabled {
		p.SetEnabled(is.Enabled)
	}
	if was.Collision != is.Collision {
		p.SetCollision(is.Collision)
	}
	if reflect.DeepEqual(was.Wind, is.Wind) {
		return nil
	}
	return p.SetWind(is.Wind.Update())
}

func (a *air) clone() air {
	c := *a
	c.aliases, c.publishers = maps.Clone(a.aliases), slices.Clone(a.publishers)
	for i, p := range a.publishers {
		c.publishers[i] = p.Clone()
	}
	return c
}

func (p sharedPlan) serves(m *Model) bool {
	for ; m != nil; m = m.parent {
		if p.owner == "" || p.owner == m.alias {
			return true
		}
	}
	return false
}

func (a *air) publishersFor(m *Model) (publishers []*sim.Publisher) {
	for i, plan := range a.shared {
		if plan.serves(m) {
			publishers = append(publishers, a.publishers[i])
		}
	}
	return publishers
}

func (a *air) worldColliders(floor bool) []sim.Collider {
	if floor {
		return a.colliders
	}
	return a.colliders[1:]
}

func (s *Scene) stepAir() {
	if s.options.NoPhysics {
		return
	}
	for _, m := range s.models {
		s.fireNotifies(m)
	}
	for _, p := range s.air.publishers {
		p.Update(stepSeconds)
	}
}

// SharedWinds returns the running shared winds, in the document's order, for reading.
func (s *Scene) SharedWinds() []*sim.Publisher { return s.air.publishers }

// WorldColliders returns the document's enabled colliders, in world space and centimetres.
func (s *Scene) WorldColliders() []sim.Collider { return s.air.colliders[1:] }

// Follows returns the shared wind that a group's wind takes its values from, or nil. Winds count from 0.
func (s *Scene) Follows(g *Chains, wind int) *sim.Publisher {
	if def := g.def.Winds[wind]; def.Source != sim.Local {
		for _, p := range s.air.publishersFor(g.model) {
			if p.Tag() == def.SharedTag {
				return p
			}
		}
	}
	return nil
}

// forSharedWinds runs do on the shared wind with that tag, or on all for "*".
func forSharedWinds(tag string, do func(s *Scene, index int) error) action {
	return func(s *Scene) error {
		tags := idsOf(s.doc.SharedWinds)
		if tag == everyModel && len(tags) == 0 {
			return warningf("there is no shared wind")
		} else if tag != everyModel && !slices.Contains(tags, sharedTag(tag)) {
			return rig.UnknownName("shared wind", tag, tags)
		}
		for i := range tags {
			if tag != everyModel && tags[i] != sharedTag(tag) {
				continue
			}
			if err := do(s, i); err != nil {
				return err
			}
		}
		return nil
	}
}

func editingSharedWinds(tag string, edit func(*Scene, *SharedWind) error) action {
	return forSharedWinds(tag, func(s *Scene, i int) error {
		return editing(func(s *Scene, d *Document) error { return edit(s, &d.SharedWinds[i]) })(s)
	})
}

func parseSharedSet(a *arguments) action {
	tag, set := a.text("the tag"), parseChange[SharedWind](a, a.rest())
	if tag == everyModel {
		return editingSharedWinds(tag, func(_ *Scene, w *SharedWind) error { set.apply(w); return nil })
	}
	return editing(func(_ *Scene, d *Document) error {
		set.apply(ensure(&d.SharedWinds, sharedTag(tag)))
		return nil
	})
}

func parseSharedPreset(a *arguments) action {
	tag, name := a.text("the tag"), a.text("the preset")
	return editingSharedWinds(tag, func(s *Scene, w *SharedWind) (err error) {
		w.WindShape, err = s.presetShape(name)
		return err
	})
}

func parseSharedDelete(a *arguments) action {
	tag := a.text("the tag")
	return editing(func(_ *Scene, d *Document) error { return remove(&d.SharedWinds, "shared wind", sharedTag(tag)) })
}

func parseSharedGustStart(a *arguments) action {
	tag, gust := a.text("the tag"), parseGust(a)
	gust.WindTime = !parseGustOptions(a).realTime
	return forSharedWinds(tag, func(s *Scene, i int) error { return s.air.publishers[i].StartGust(gust) })
}

func parseSharedGustStop(a *arguments) action {
	tag, fade := a.text("the tag"), parseFade(a)
	return forSharedWinds(tag, func(s *Scene, i int) error { return s.air.publishers[i].StopGusts(fade) })
}

func parseSharedEnable(a *arguments) action {
	tag, on := a.text("the tag"), a.choice("the switch", "ON", "OFF") == "ON"
	return forSharedWinds(tag, func(s *Scene, i int) error { s.air.publishers[i].SetEnabled(on); return nil })
}

func parseSharedCollision(a *arguments) action {
	tag, floor := a.text("the tag"), a.choice("the floor", "ON", "OFF") == "ON"
	collision := sim.WorldCollision{Floor: floor, Colliders: a.flag("the colliders", "ON", "OFF", floor)}
	return forSharedWinds(tag, func(s *Scene, i int) error { s.air.publishers[i].SetCollision(collision); return nil })
}

func parseSharedReinit(a *arguments) action {
	return forSharedWinds(a.text("the tag"), func(s *Scene, i int) error {
		p, def := s.air.publishers[i], s.air.shared[i].def
		p.Reinitialize()
		p.SetEnabled(def.Enabled) // the document may have been edited since the publisher was made
		p.SetCollision(def.Collision)
		return editing(func(_ *Scene, d *Document) error {
			if w := &d.SharedWinds[i]; w.Preset != nil {
				w.WindShape = WindShape{}
			}
			return nil
		})(s)
	})
}

func parseWorldColliderSet(a *arguments) action {
	name, set := a.text("the name"), parseChange[Collider](a, a.rest())
	return editing(func(_ *Scene, d *Document) error {
		set.apply(ensure(&d.Colliders, name))
		return nil
	})
}

func parseWorldColliderDelete(a *arguments) action {
	name := a.text("the name")
	return editing(func(_ *Scene, d *Document) error { return remove(&d.Colliders, "collider", name) })
}
