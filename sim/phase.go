package sim

// PeriodLeads has, for each of a wind's rhythms, how far ahead of the wind's clock it runs, in seconds.
// They are zero until a period changes with KeepPhase.
type PeriodLeads struct{ Sway, Ripple, Cycle, Random, Wander float64 }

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
	keep(&a.leads.Sway, was.SwayPeriod, is.SwayPeriod)
	keep(&a.leads.Ripple, was.RipplePeriod, is.RipplePeriod)
	keep(&a.leads.Cycle, was.StrengthCyclePeriod, is.StrengthCyclePeriod)
	keep(&a.leads.Random, was.RandomForcePeriod, is.RandomForcePeriod)
	keep(&a.leads.Wander, was.DirectionNoisePeriod, is.DirectionNoisePeriod)
}

// phased returns the parameters as they are sampled.
func (a *air) phased() WindParams {
	params := a.params
	params.Leads = a.leads
	return params
}
