//go:build !headless

package clippanel

import (
	"context"
	"runtime"
	"slices"
	"time"

	"github.com/kazami/kazami/internal/app/clipping"
	"github.com/kazami/kazami/internal/app/clipping/reduce"
	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/ui/internal/kit"
)

// editRest is how long the scene has to stay the same before it is scanned again.
const editRest = 500 * time.Millisecond

// subject is all that a scan depends on.
type subject struct {
	revision int
	from, to int
}

func (p *Panel) subjectOf(c *kit.Context) subject {
	s := subject{revision: c.Session.Revision(), to: p.length}
	if from, to := c.Session.Loop(); to > from {
		s.from, s.to = from, to
	}
	return s
}

// contentLength returns the steps that the shot takes, within what is quick to scan.
func contentLength(c *kit.Context) int {
	const least, most = 10 * message.StepsPerSecond, 600 * message.StepsPerSecond
	return min(max(c.Scene().Length(), least), most)
}

// job describes the session for another goroutine.
func (p *Panel) job(c *kit.Context) reduce.Job {
	return reduce.Job{
		Cache: c.Session.Cache(), Document: c.Session.Document(), From: p.subject.from, To: p.subject.to,
		Options: engine.Options{Cues: c.Session.Log(), NoPhysics: !c.Scene().Physics(), Env: c.Session.Env(), Lenient: true},
		Least:   p.least, Detector: p.detector,
	}
}

// Work implements kit.Worker: it collects results, and scans again after an edit.
func (p *Panel) Work(c *kit.Context) (busy bool) {
	if !p.following && p.search == nil && p.samples == nil {
		return false
	}
	if !p.ownLength && !c.Session.Busy() && (p.length == 0 || c.Session.Revision() != p.subject.revision) {
		p.length = contentLength(c)
	}
	if now := p.subjectOf(c); now != p.subject {
		if p.search != nil {
			c.Notify(engine.LevelWarning, kit.T("The scene has changed, so the search for less clipping was stopped."))
		}
		cancel(&p.scan)
		cancel(&p.search)
		p.subject, p.changed, p.stale, p.failure, p.outcome = now, time.Now(), true, nil, nil
	}
	switch {
	case p.scan.done():
		p.failure, p.stale = p.scan.err, false
		p.take(p.scan.result)
		p.scan = nil
	case p.search.done():
		p.conclude(c, p.search.result, p.search.err)
		p.search = nil
	case p.following && p.stale && p.scan == nil && p.search == nil && time.Since(p.changed) >= editRest:
		p.startScan(c)
	}
	p.aim(c)
	return p.following && p.stale || p.search != nil || p.aiming
}

func (p *Panel) startScan(c *kit.Context) {
	j, workers := p.job(c), runtime.GOMAXPROCS(0)
	if !c.Session.Paused() {
		workers = max(workers-1, 1) // one is left for what is playing
	}
	p.scan = startJob(func(ctx context.Context, progress func(float64)) ([]clipping.Sample, error) {
		s, err := engine.New(j.Cache, j.Document, j.Options)
		if err != nil {
			return nil, err
		}
		return j.Detector.Scan(ctx, s, clipping.Scan{
			From: j.From, To: j.To, Workers: workers,
			OnStep: func(now *engine.Scene) { progress(float64(now.Now()) / float64(max(j.To, 1))) },
		})
	})
}

func (p *Panel) startSearch(c *kit.Context) {
	j := p.job(c)
	p.outcome = nil
	p.search = startJob(func(ctx context.Context, progress func(float64)) (reduce.Result, error) {
		j.Progress = progress
		return reduce.Search(ctx, j)
	})
}

// conclude makes a search's changes as one edit, and shows before and after at the moment that has gained most.
func (p *Panel) conclude(c *kit.Context, result reduce.Result, err error) {
	if !c.Check(err) {
		return
	}
	if len(result.Changes) == 0 {
		p.outcome = &result
		c.Notify(engine.LevelInfo, noHelp())
		return
	}
	c.Session.EndEdit()
	c.Session.Compare()
	if !apply(c, result.Changes) {
		c.Session.EndCompare()
		return
	}
	p.subject, p.outcome, p.dropped = p.subjectOf(c), &result, map[clipping.Part]bool{}
	p.take(result.After)
	p.show(c, result.GreatestGain())
	c.Notify(engine.LevelInfo, gain(&result, result.After))
}

// show goes to a clip's worst moment. The camera follows once the scene is there.
func (p *Panel) show(c *kit.Context, clip clipping.Clip) {
	c.Session.SetPaused(true)
	c.Session.Seek(clip.Worst)
	c.SelectModel(clip.Group.Model)
	c.Selection.Group, c.Selection.Bone, c.Selection.Collider = clip.Group.Group, "", ""
	p.chosen, p.aiming = &clip, true
	c.View.Marks = func(s *engine.Scene, camera display.View) []kit.Line {
		if !c.Session.Paused() && (s.Now() < clip.From || s.Now() > clip.To) {
			return nil
		}
		p.moment.Take(s)
		return p.detector.Lines(&p.moment, clip.Pair, camera.Eye.Pos)
	}
}

func (p *Panel) unshow(c *kit.Context) { p.chosen, p.aiming, c.View.Marks = nil, false, nil }

// aim turns the free camera to the chosen clip, or in a comparison to where it was.
func (p *Panel) aim(c *kit.Context) {
	if !p.aiming || c.Session.Busy() {
		return
	}
	p.aiming = false
	reference, _ := c.Session.Reference()
	sides := []*engine.Scene{c.Scene(), reference}
	if p.outcome != nil && !slices.Contains(p.clips, *p.chosen) {
		slices.Reverse(sides)
	}
	for _, s := range sides {
		if s == nil || s.Now() != p.chosen.Worst {
			continue
		}
		p.moment.Take(s)
		if camera, found := p.detector.Camera(&p.moment, p.chosen.Pair); found {
			c.Session.Look(camera)
			return
		}
	}
}
