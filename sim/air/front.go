package air

import "github.com/kazami/kazami/rig"

// FrontSpeed is how fast a change of the wind travels, in cm/s. It does not depend on the wind's strength, so
// that a gust keeps its timing.
const FrontSpeed = 450

// remembered is how many steps of a wind are kept: at 60 a second, enough for 3.5 m.
const remembered = 48

// Ripple is a wave that runs along chains from root to tip.
type Ripple struct {
	Peak          rig.Vec3
	Phase, TipLag float64 // in turns
	Frequency     float64
}

// Front is one wind as it was lately, which is what reaches places downwind now. The zero value has no past.
type Front struct {
	levels  [remembered]rig.Vec3
	newest  uint
	blowing int // steps until all levels are zero
	started bool

	ripple               Ripple
	way                  rig.Vec3
	upwind               float64 // along way: up to there the wind is as it is now
	step, stepsPerLength float64
}

// Advance notes the wind of a step of length dt. It sets out from a radius upwind of a centre.
func (f *Front) Advance(dt float64, level rig.Vec3, ripple Ripple, centre rig.Vec3, radius float64) {
	f.newest = (f.newest + 1) % remembered
	if f.levels[f.newest] = level; !f.started {
		for i := range f.levels {
			f.levels[i] = level
		}
	}
	f.started, f.blowing = true, max(f.blowing-1, 0)
	if level != (rig.Vec3{}) {
		f.blowing = remembered
	}
	// It comes from where the wind blows, or has lately blown.
	if way := level.Add(f.past(6)).Add(ripple.Peak.Scale(1e-6)); way != (rig.Vec3{}) {
		f.way = way.Unit()
	}
	f.ripple, f.upwind, f.step, f.stepsPerLength = ripple, centre.Dot(f.way)-radius, dt, 1/(dt*FrontSpeed)
}

// Calm reports that the wind is zero everywhere.
func (f *Front) Calm() bool { return f.blowing == 0 && f.ripple.Peak == rig.Vec3{} }

// At returns the wind at a point that is rate of the way along its chain.
func (f *Front) At(point rig.Vec3, rate float64) rig.Vec3 {
	age := f.age(point)
	return f.past(age).Add(f.ripple.Peak.Scale(f.ripple.at(rate, age*f.step)))
}

// Wave returns the height of the ripple at a point, from -1 to 1.
func (f *Front) Wave(point rig.Vec3, rate float64) float64 {
	return f.ripple.at(rate, f.age(point)*f.step)
}

func (r *Ripple) at(rate, delay float64) float64 {
	return Sine(r.Phase - r.TipLag*rate - delay*r.Frequency)
}

// age returns how many steps ago the wind that is now at a point set out.
func (f *Front) age(point rig.Vec3) float64 {
	age := (point.Dot(f.way) - f.upwind) * f.stepsPerLength
	if !(age > 0) {
		return 0
	}
	if age > remembered-2 {
		return remembered - 2
	}
	return age
}

// past returns the wind as it was some steps ago.
func (f *Front) past(age float64) rig.Vec3 {
	whole := uint(age)
	at := f.newest + remembered - whole
	return f.levels[at%remembered].Lerp(f.levels[(at-1)%remembered], age-float64(whole))
}
