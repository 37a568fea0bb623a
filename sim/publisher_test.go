package sim

import (
	"slices"
	"sync"
	"testing"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/spec"
)

func subscriber(p *Publisher, edits ...func(*GroupDef)) *bench {
	b := chain(4, append(edits, func(d *GroupDef) { d.Winds[0].Source = Shared })...)
	b.Subscribe(p)
	return b
}

func publishing(force float64) *Publisher {
	def := DefaultPublisherDef()
	def.Wind.ConstantForce = force
	return must(NewPublisher(def))
}

func (b *bench) follow(p *Publisher, steps int) *bench {
	for range steps {
		p.Update(tick)
		b.run(1)
	}
	return b
}

func TestPublisherSharesThirteenParameters(t *testing.T) {
	def := DefaultPublisherDef()
	def.Wind = distinct()
	def.Wind.Enabled = true
	p := must(NewPublisher(def))
	var shared []string
	for param := range WindParamCount {
		if param.Rule().Shared {
			shared = append(shared, param.String())
		}
	}
	got := subscriber(p).follow(p, 1).wind().Params
	got.TimeScale = 1 // the clock is the publisher's
	if changed := differing(DefaultWindParams(), got); len(shared) != 13 || !slices.Equal(changed, shared) {
		t.Errorf("it shares %v, want %v", changed, shared)
	}
}

func TestSubscribersShareTheClockWhateverTheirWarmUpAndTimeScale(t *testing.T) {
	p := publishing(5)
	early := subscriber(p).follow(p, 50)
	late := subscriber(p, func(d *GroupDef) { d.WarmUp, d.TimeScale, d.Winds[0].TimeScale = 30, 2, 3 })
	near(t, "clock", late.run(1).wind().Time, early.wind().Time, 0)
}

func TestSubscriberCarriesTheClockOnUntilThePublisherCountsAsGone(t *testing.T) {
	p := publishing(5)
	accept(t, p.SetWind(update(WindTimeScale, 0.5)))
	p.Update(4)
	b := subscriber(p, steady(1)).run(1)
	b.pass(0.1)
	near(t, "clock", b.wind().Time, 2.05, 1e-9)
	near(t, "strength", b.run(59).wind().Params.ConstantForce, 5, 0)
	near(t, "strength", b.run(1).wind().Params.ConstantForce, 1, 0)
}

func TestPublisherRequestsWaitForItsNextUpdate(t *testing.T) {
	p := publishing(5)
	b := subscriber(p).follow(p, 1)
	accept(t, p.SetWind(update(ConstantForce, 9)))
	accept(t, p.StartGust(Gust{Strength: 4, Duration: 1}))
	near(t, "before", b.run(1).wind().Terms(0).Total(), 5, 0)
	near(t, "read", p.WindParams().ConstantForce, 9, 0)
	near(t, "after", b.follow(p, 1).wind().Terms(0).Total(), 13, 0)
}

func TestSharedGustsAreApartFromTheHandleAPI(t *testing.T) {
	p := publishing(0)
	b := subscriber(p).follow(p, 1)
	accept(t, b.StartWindGust(0, Gust{Strength: 4, Duration: 9}))
	accept(t, b.StartGust(1, Gust{Strength: 1, Duration: 9}, FirstWind))
	near(t, "both", b.follow(p, 1).wind().Gust, 5, 0)
	if info := p.Info(); info.Gusts != 1 || info.Wind.Gust != 4 || info.Updates != 2 || len(b.effects()) != 1 || len(p.AppendEffects(nil)) != 1 {
		t.Errorf("the publisher has %+v and the group %v", info, b.effects())
	}
	accept(t, p.StopGusts(0))
	near(t, "the group's own", b.follow(p, 1).wind().Gust, 1, 0)
	refusedBy(t, "Duration", p.StartGust(Gust{Strength: 4}))
}

func TestDisabledPublisherGivesNoWindAndAbsentOneGivesTheLocalWind(t *testing.T) {
	p := publishing(5)
	b := subscriber(p, steady(1)).follow(p, 60)
	p.SetEnabled(false)
	wind := b.follow(p, 100).wind()
	near(t, "strength", wind.Terms(0).Total(), 0, 0)
	near(t, "stopped clock", wind.Time, 1, 1e-9)
	b.Subscribe()
	wind = b.run(60).wind()
	near(t, "own strength", wind.Terms(0).Total(), 1, 0)
	near(t, "kept clock", wind.Time, 2, 1e-9)
}

func TestReinitialisationRevertsEnabledAndCollisionButKeepsWindEdits(t *testing.T) {
	p := publishing(5)
	p.SetEnabled(false)
	p.SetCollision(WorldCollision{})
	accept(t, p.SetWind(update(ConstantForce, 9)))
	if p.Update(tick); p.Info().Enabled || p.Info().Collision.Floor {
		t.Errorf("the overrides did not act: %+v", p.Info())
	}
	p.Reinitialize()
	p.Update(tick)
	if info := p.Info(); !info.Enabled || !info.Collision.Floor || info.Wind.Params.ConstantForce != 9 {
		t.Errorf("after re-initialisation: %+v", info)
	}
}

func TestPublishersPresetIsAppliedAtEachInitialisation(t *testing.T) {
	def := DefaultPublisherDef()
	def.Preset, def.Wind.TimeScale, def.Wind.Enabled = Storm, 3, false
	p := must(NewPublisher(def))
	accept(t, p.SetWind(update(ConstantForce, 1)))
	p.Reinitialize()
	if got := p.WindParams(); got.ConstantForce != 15 || got.TimeScale != 1 || !got.Enabled {
		t.Errorf("the wind is %+v", got)
	}
}

func TestCollisionOverrideChoosesTheWorldColliders(t *testing.T) {
	for _, shape := range []Shape{Plane, Sphere} {
		for _, allowed := range []WorldCollision{{Floor: true}, {Colliders: true}} {
			p, obstacle := publishing(0), DefaultCollider(shape)
			obstacle.Offset = rig.Transform{Pos: rig.V(-1, -30, 0), Rot: rig.AxisAngle(rig.Vec3{Z: 1}, -90*spec.Degree)}
			p.SetCollision(allowed)
			b := subscriber(p, func(d *GroupDef) { d.WorldCollision = true })
			b.world = []Collider{obstacle}
			if pushed := b.follow(p, 30).tipOffset().X > 1; pushed != (allowed.Floor == (shape == Plane)) {
				t.Errorf("%v under %+v: pushed is %v", shape, allowed, pushed)
			}
		}
	}
}

func TestWindFollowsTheFirstPublisherOfItsTagUnlessItIsLocal(t *testing.T) {
	def := DefaultPublisherDef()
	def.Tag = "Elsewhere"
	shared, local := subscriber(publishing(0)), chain(2)
	for _, b := range []*bench{shared, local} {
		b.Subscribe(must(NewPublisher(def)), publishing(2), publishing(3))
	}
	near(t, "shared", shared.run(1).wind().Params.ConstantForce, 2, 0)
	near(t, "local", local.run(1).wind().Params.ConstantForce, 0, 0)
}

func TestSubscribersRunInParallelAndFromClonesWithTheSameResult(t *testing.T) {
	p := publishing(0)
	accept(t, p.SetWind(must(Presets{}.Find(Storm)).Update()))
	original := subscriber(p).follow(p, 20)
	accept(t, p.StartGust(puff))
	twin := p.Clone()
	copies := []*bench{original.fork(), original.fork(), original.fork()}
	original.follow(p, 40)
	for range 40 {
		twin.Update(tick)
		var wait sync.WaitGroup
		for _, b := range copies {
			b.Subscribe(twin)
			wait.Go(func() { b.run(1) })
		}
		wait.Wait()
	}
	for _, b := range copies {
		samePose(t, "a clone", b, original)
	}
}
