//go:build !headless

package scopepanel

import (
	"github.com/kazami/kazami/internal/core/editor"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
)

// forecast is how one wind is going to blow, tracks and gusts included. It plays a scene of its own ahead of the live one.
type forecast struct {
	ahead    *engine.Scene
	revision int
	samples  [longestWindow*message.StepsPerSecond + 1]sample
}

// hasTimeline reports whether anything is known to be going to change the wind.
func hasTimeline(session *editor.Session) bool {
	t := session.Timeline()
	return len(t.Cues)+len(t.Tracks)+len(session.Played()) > 0
}

// extend plays at most some steps toward a later one. After an edit, the old forecast shows until it is overwritten.
func (f *forecast) extend(session *editor.Session, wind source, until, steps int) {
	live := session.Scene()
	if f.ahead == nil || f.revision != session.Revision() || f.ahead.Now() < live.Now() {
		f.ahead, f.revision = live.Fork(live.Snapshot()), session.Revision()
	}
	for ; steps > 0 && f.ahead.Now() < until; steps-- {
		if done, _ := f.ahead.TryStep(); !done { // the session reports its failures when it gets there
			return
		}
		f.samples[f.ahead.Now()%len(f.samples)] = sample{f.ahead.Now(), true, wind.stateIn(f.ahead)}
	}
}

func (f *forecast) at(step int) (sample, bool) {
	s := f.samples[step%len(f.samples)]
	return s, s.known && s.step == step
}
