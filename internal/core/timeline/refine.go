package timeline

// Refine replays to the present step in the background, and then replaces an inexact Live. Unlike a seek it
// holds nothing up: a step or a change drops it.
func (p *Player[S]) Refine() {
	if !p.Exact && (p.job == nil || !p.job.shown) {
		p.startReplay(p.Live.Now(), true)
		p.job.optional = true
	}
}

// Snapshot returns the last stored snapshot at or before a step, for reading only, unless one up to there is missing.
func (p *Player[S]) Snapshot(step int) (snapshot S, found bool) {
	if !p.store.covers(step) {
		return snapshot, false
	}
	return p.store.latest(step)
}
