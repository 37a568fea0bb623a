package sim

// periodLeads has, for each of a wind's rhythms, how far ahead of the wind's clock it runs, in seconds.
// They are zero until a period changes with KeepPhase.
type periodLeads struct{ sway, ripple, cycle, random, wander float64 }

// update changes the parameters.
func (a *air) update(u WindUpdate) {
	was, is := a.params, a.params.With(u)
	if a.params = is; !u.KeepPhase {
		return
	}
	keep := func(lead *float64, from, to float64) {
		if from != to {
			*lead = (a.time+*lead)*max(to, shortestPeriod)/max(from, shortestPeriod) - a.time
		}
	}
	keep(&a.leads.sway, was.SwayPeriod, is.SwayPeriod)
	keep(&a.leads.ripple, was.RipplePeriod, is.RipplePeriod)
	keep(&a.leads.cycle, was.StrengthCyclePeriod, is.StrengthCyclePeriod)
	keep(&a.leads.random, was.RandomForcePeriod, is.RandomForcePeriod)
	keep(&a.leads.wander, was.DirectionNoisePeriod, is.DirectionNoisePeriod)
}

// phased returns the parameters as they are sampled.
func (a *air) phased() WindParams {
	params := a.params
	params.leads = a.leads
	return params
}
