package message

import (
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/sim"
)

// Effect names a gust, a force or a multiplier on some groups.
type Effect struct{ Groups, Alias string }

// GustStart starts a gust.
type GustStart struct {
	Effect
	Gust sim.Gust
	Wind int // whose direction it takes, or sim.EveryWind
}

// ForceStart starts a force.
type ForceStart struct {
	Effect
	Lifetime float64
	Force    param.Force
}

// MultiplierStart scales groups' settings for a while.
type MultiplierStart struct {
	Effect
	Multiplier sim.Multiplier
}

// MultiplierPush holds a multiplier at a weight.
type MultiplierPush struct {
	Effect
	Push sim.Push
}

// EffectStop fades out a gust or a force, or else a multiplier.
type EffectStop struct {
	Effect
	Fade       float64
	Multiplier bool
}

// SharedGustStart starts a gust inside a shared wind.
type SharedGustStart struct {
	Tag  string
	Gust sim.Gust
}

// SharedGustStop fades out a shared wind's gusts.
type SharedGustStop struct {
	Tag  string
	Fade float64
}

func init() {
	define("GUST_START|groups|alias|strength|duration|rise|decay[|x,y,z][|Name=value...]", func(a *arguments) GustStart {
		start := GustStart{a.effect(), a.gust(), a.wind()}
		start.Gust.Direction = a.optionalVector("the direction").File()
		return start
	}).Marked = true
	define("FORCE_START|groups|alias|lifetime|Name=value...", func(a *arguments) ForceStart {
		effect, lifetime := a.effect(), a.notNegative("the lifetime", a.number("the lifetime"))
		return ForceStart{effect, lifetime, param.TableOf[param.Force](a.values(param.SchemaOf[param.Force]()))}
	})
	define("MULTIPLIER_START|groups|alias|duration|in|out|Name=scale...", func(a *arguments) MultiplierStart {
		effect := a.effect()
		multiplier := sim.Multiplier{Duration: a.number("the duration"), BlendIn: a.number("the blend in"), BlendOut: a.number("the blend out"), Scale: a.scales()}
		a.valid(multiplier.Validate())
		return MultiplierStart{effect, multiplier}
	})
	define("MULTIPLIER_PUSH|groups|alias|weight[|lease|fade]|Name=scale...", func(a *arguments) MultiplierPush {
		effect, push := a.effect(), sim.Push{Weight: a.number("the weight")}
		if a.positional() {
			push.Lease, push.LeaseFade = a.integer("the lease"), a.fade()
		}
		push.Scale = a.scales()
		a.valid(push.Validate())
		return MultiplierPush{effect, push}
	})
	for family, multiplier := range map[string]bool{"GUST": false, "FORCE": false, "MULTIPLIER": true} {
		define(family+"_STOP|groups|alias[|fade]", func(a *arguments) EffectStop { return EffectStop{a.effect(), a.fade(), multiplier} })
	}
	define("SHARED_GUST_START|tag|strength|duration|rise|decay[|RealTime=false]", func(a *arguments) SharedGustStart {
		return SharedGustStart{a.target("the tag"), a.gust()}
	}).Marked = true
	define("SHARED_GUST_STOP|tag[|fade]", func(a *arguments) SharedGustStop { return SharedGustStop{a.target("the tag"), a.fade()} })
}

func (a *arguments) effect() Effect { return Effect{a.groups(), a.text("the alias")} }

// fade reads how long a stopped effect takes to die away, in seconds.
func (a *arguments) fade() float64 { return a.notNegative("the fade", a.numberOr("the fade", 0.5)) }

func (a *arguments) gust() sim.Gust {
	gust := sim.Gust{Strength: a.number("the strength"), Duration: a.number("the duration"), Rise: a.number("the rise"), Decay: a.number("the decay")}
	a.valid(gust.Validate())
	if text, found := a.option("RealTime"); found {
		realTime, err := param.ParseSwitch(text)
		a.check("RealTime", err)
		gust.WindTime = !realTime
	}
	return gust
}

func (a *arguments) scales() sim.Settings {
	scales, table := sim.UnitScale(), param.TableOf[param.Settings](a.values(param.SchemaOf[param.Settings]()))
	a.valid(param.Apply(&table, &scales, nil))
	return scales
}
