package scene

import (
	"hash/fnv"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/kazami/kazami/sim"
)

// defaultFade is how long a stopped gust or multiplier takes to die away, in seconds.
const defaultFade = 0.5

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
	if alias, found := s.air.aliases[handle]; found {
		return alias.name
	}
	return "#" + strconv.FormatUint(uint64(handle), 10)
}

// starting returns the action that starts an effect under an alias on each group.
func starting(selector, alias string, start func(*Chains, sim.Handle) error) action {
	return func(s *Scene) error {
		const mostAliases = 1024 // beyond them, old effects are listed by number
		if s.air.aliases == nil || len(s.air.aliases) >= mostAliases {
			s.air.aliases = map[sim.Handle]effectAlias{}
		}
		handle := handleOf(alias)
		s.air.aliases[handle] = effectAlias{alias, s.next}
		return forGroups(selector, func(g *Chains) error { return start(g, handle) })(s)
	}
}

func parseFade(a *arguments) float64 {
	return a.notNegative("the fade", a.numberOr("the fade", defaultFade))
}

func parseStop(a *arguments, stop func(*sim.Group, sim.Handle, float64) error) action {
	selector, alias, fade := a.text("the groups"), a.text("the alias"), parseFade(a)
	return func(s *Scene) error {
		handle := handleOf(alias)
		known, found := s.air.aliases[handle]
		live := s.options.NoPhysics || found && known.started == s.next
		err := forGroups(selector, func(g *Chains) error {
			waiting := g.suspended || g.interval > 1
			live = live || waiting || slices.ContainsFunc(g.sim.AppendEffects(nil), func(e sim.Effect) bool { return e.Handle == handle })
			return stop(g.sim, handle, fade)
		})(s)
		if err == nil && !live {
			return warningf("%q is not running", alias)
		}
		return err
	}
}

func parseForceStop(a *arguments) action { return parseStop(a, (*sim.Group).StopTransient) }

func parseMultiplierStop(a *arguments) action { return parseStop(a, (*sim.Group).StopMultiplier) }

func (a *arguments) valid(err error) {
	if err != nil {
		a.fail("%w", err)
	}
}

func parseGust(a *arguments) sim.Gust {
	gust := sim.Gust{Strength: a.number("the strength"), Duration: a.number("the duration"), Rise: a.number("the rise"), Decay: a.number("the decay")}
	a.valid(gust.Validate())
	return gust
}

type gustOptions struct {
	realTime bool
	source   int
}

func parseGustOptions(a *arguments) gustOptions {
	options := gustOptions{realTime: true}
	rest, text, found := takeOption(a.rest(), "RealTime")
	if found {
		a.check("RealTime", parseValue(reflect.ValueOf(&options.realTime).Elem(), text))
	}
	rest, options.source = takeWindIndex(a, rest)
	a.nothingElse(rest)
	return options
}

func parseGustStart(a *arguments) action {
	selector, alias, gust := a.text("the groups"), a.text("the alias"), parseGust(a)
	gust.Direction = a.vectorOr("the direction", Vector{}).File()
	options := parseGustOptions(a)
	gust.WindTime = !options.realTime
	return starting(selector, alias, func(g *Chains, handle sim.Handle) error { return g.sim.StartGust(handle, gust, options.source) })
}

func parseForceStart(a *arguments) action {
	selector, alias := a.text("the groups"), a.text("the alias")
	lifetime, table := a.notNegative("the lifetime", a.number("the lifetime")), parseChange[Force](a, a.rest()).values
	return func(s *Scene) error {
		return starting(selector, alias, func(g *Chains, handle sim.Handle) error {
			force, err := table.compile(g.model.Rig().Skeleton)
			if err != nil {
				return err
			}
			force.Seed += int32(s.doc.Seed)
			return g.sim.AddForce(handle, force, lifetime)
		})(s)
	}
}

func parseScales(a *arguments) sim.Settings {
	scales, table := sim.UnitScale(), parseChange[Settings](a, a.rest()).values
	table.bind(&binder{}, &scales)
	return scales
}

func parseMultiplierStart(a *arguments) action {
	selector, alias := a.text("the groups"), a.text("the alias")
	multiplier := sim.Multiplier{Duration: a.number("the duration"), BlendIn: a.number("the blend in"), BlendOut: a.number("the blend out")}
	multiplier.Scale = parseScales(a)
	a.valid(multiplier.Validate())
	return starting(selector, alias, func(g *Chains, handle sim.Handle) error { return g.sim.StartMultiplier(handle, multiplier) })
}

func parseMultiplierPush(a *arguments) action {
	selector, alias, push := a.text("the groups"), a.text("the alias"), sim.Push{Weight: a.number("the weight")}
	if a.positional() {
		push.Lease, push.LeaseFade = a.integer("the lease"), parseFade(a)
	}
	push.Scale = parseScales(a)
	a.valid(push.Validate())
	return starting(selector, alias, func(g *Chains, handle sim.Handle) error { return g.sim.PushMultiplier(handle, push) })
}
