package param

import (
	"math"

	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/sim/air"
)

// MetresPerForce is the speed of the air, in m/s, for each unit of a KawaiiPhysics force.
const MetresPerForce = air.SpeedPerForce / 100

// WindFeel is a wind's 11 preset values as three. It is a view, and is not stored. With all three at 0 nothing blows.
type WindFeel struct {
	Strength  float64 `range:"0,100" slider:"0,20" unit:"m/s" digits:"1" taper:"curved" label:"Strength" help:"The steady speed of the air."`
	Gustiness float64 `range:"0,300" slider:"0,100" unit:"%" digits:"0" taper:"even" label:"Gustiness" help:"How far the wind swells, ebbs and wanders, as a share of its strength."`
	Flutter   float64 `range:"0,300" slider:"0,100" unit:"%" digits:"0" taper:"even" label:"Flutter" help:"Quick waves that run from root to tip, as a share of the strength."`
}

// The mix of a wind that is made gusty from none, for each unit of gustiness. The squares of the first three add up to 1.
const (
	swayShare, randomShare, cycleShare, wanderAngle = 0.36, 0.48, 0.8, 15
	swayPeriod, randomPeriod, cyclePeriod           = 2.3, 0.7, 6.1
)

// Cloth flutters faster in a faster wind. The three presets have a ripple period of about
// ripplePeriodAt1 · speed^-rippleQuickening, with the speed in m/s.
const ripplePeriodAt1, rippleQuickening, rippleTipDelay = 0.97, 0.68, 150

// reference is the force that the others are shares of: the steady one, or without that the greatest.
func reference(p *sim.WindParams) float64 {
	if p.ConstantForce > 0 {
		return p.ConstantForce
	}
	return max(p.SwayForce, p.RippleForce, p.RandomForce)
}

// FeelOf returns the view of a wind.
func FeelOf(p sim.WindParams) WindFeel {
	force := reference(&p)
	if force == 0 {
		return WindFeel{}
	}
	swell := max(math.Abs(p.StrengthCycleMin-1), math.Abs(p.StrengthCycleMax-1))
	return WindFeel{
		Strength:  p.ConstantForce * MetresPerForce,
		Gustiness: 100 * math.Hypot(math.Hypot(p.SwayForce, p.RandomForce)/force, swell),
		Flutter:   100 * p.RippleForce / force,
	}
}

// Apply returns the wind that has this feel and is otherwise most like p.
func (f WindFeel) Apply(p sim.WindParams) sim.WindParams {
	was, force := FeelOf(p), reference(&p)
	if f.Strength != was.Strength {
		steady := f.Strength / MetresPerForce
		if force > 0 {
			p.SwayForce, p.RippleForce, p.RandomForce = p.SwayForce*steady/force, p.RippleForce*steady/force, p.RandomForce*steady/force
		} else { // what is left of an earlier wind's rhythm would come back unasked
			p.StrengthCycleMin, p.StrengthCycleMax, p.DirectionNoiseAngle = 1, 1, 0
		}
		if p.RippleForce > 0 {
			p.RipplePeriod *= math.Pow(force/steady, rippleQuickening)
		}
		p.ConstantForce, force = steady, steady
	}
	switch share := f.Gustiness / 100; {
	case f.Gustiness == was.Gustiness:
	case was.Gustiness == 0:
		p.SwayForce, p.RandomForce, p.DirectionNoiseAngle = force*share*swayShare, force*share*randomShare, share*wanderAngle
		p.StrengthCycleMin, p.StrengthCycleMax = max(1-share*cycleShare, 0), 1+share*cycleShare
		p.SwayPeriod, p.RandomForcePeriod, p.StrengthCyclePeriod = swayPeriod, randomPeriod, cyclePeriod
	default:
		scale := f.Gustiness / was.Gustiness
		p.SwayForce, p.RandomForce, p.DirectionNoiseAngle = p.SwayForce*scale, p.RandomForce*scale, min(p.DirectionNoiseAngle*scale, 90)
		p.StrengthCycleMin, p.StrengthCycleMax = max(1+(p.StrengthCycleMin-1)*scale, 0), max(1+(p.StrengthCycleMax-1)*scale, 0)
	}
	if f.Flutter != was.Flutter {
		if p.RippleForce = force * f.Flutter / 100; was.Flutter == 0 && force > 0 {
			p.RipplePeriod, p.RippleTipPhaseDelay = ripplePeriodAt1*math.Pow(force*MetresPerForce, -rippleQuickening), rippleTipDelay
		}
	}
	for _, value := range []*float64{
		&p.ConstantForce, &p.SwayForce, &p.RippleForce, &p.RandomForce, &p.RipplePeriod, &p.StrengthCycleMin, &p.StrengthCycleMax, &p.DirectionNoiseAngle,
	} {
		*value = Round(*value)
	}
	p.RipplePeriod = max(p.RipplePeriod, 0.01)
	return p
}

// Beaufort returns the number on the Beaufort scale of a speed in m/s, from 0 to 12.
func Beaufort(speed float64) (number int) {
	for _, least := range [...]float64{0.3, 1.6, 3.4, 5.5, 8, 10.8, 13.9, 17.2, 20.8, 24.5, 28.5, 32.7} {
		if speed >= least-0.05 { // the scale is in tenths
			number++
		}
	}
	return number
}
