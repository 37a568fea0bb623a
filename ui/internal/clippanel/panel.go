//go:build !headless

// Package clippanel is the Clipping panel and its lane: it scans the scene in the background, lists the
// moments at which hair and cloth pass through things, and searches for values that clip less.
package clippanel

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/app/clipping"
	"github.com/kazami/kazami/internal/app/clipping/reduce"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/ui/internal/kit"
)

// Panel is the Clipping panel.
type Panel struct {
	detector *clipping.Detector
	moment   clipping.Moment

	seen      bool // the panel has been shown since the scene was opened
	following bool // every change is scanned
	length    int  // in steps
	ownLength bool // the user has set it
	least     float64
	byTime    bool

	subject subject
	changed time.Time
	stale   bool // the samples are not of the subject
	scan    *job[[]clipping.Sample]
	search  *job[reduce.Result]
	failure error

	samples []clipping.Sample
	clips   []clipping.Clip        // as they are listed
	several bool                   // models
	outcome *reduce.Result         // of the last search, until the scene changes
	dropped map[clipping.Part]bool // the groups whose part of it has been taken back
	chosen  *clipping.Clip
	aiming  bool
}

// ID implements kit.Panel.
func (*Panel) ID() string { return "clipping" }

// Title implements kit.Panel.
func (*Panel) Title() string { return kit.T("Clipping") }

// Opened implements kit.Opener.
func (p *Panel) Opened(c *kit.Context) {
	cancel(&p.scan)
	cancel(&p.search)
	*p = Panel{detector: &clipping.Detector{}, least: cmp.Or(p.least, clipping.Noticeable), byTime: p.byTime, stale: true}
	p.unshow(c)
}

func (p *Panel) take(samples []clipping.Sample) {
	p.samples, p.clips = samples, clipping.Clips(samples, p.least)
	p.several = clipping.SeveralModels(p.clips)
	if !p.byTime {
		slices.SortStableFunc(p.clips, func(a, b clipping.Clip) int { return cmp.Compare(b.Size, a.Size) })
	}
}

// Draw implements kit.Panel. Opening it starts the first scan.
func (p *Panel) Draw(c *kit.Context) {
	if !slices.ContainsFunc(c.Scene().Models(), func(m *engine.Model) bool { return len(m.Groups()) > 0 }) {
		kit.Hint(kit.T("Open a model with hair or clothes that swing, and its motion, to find where they clip."))
		return
	}
	if !p.seen {
		p.seen, p.following = true, true
		p.Work(c)
	}
	p.drawScan(c)
	p.drawSearch(c)
	if p.samples != nil {
		p.drawList(c)
	}
}

func (p *Panel) drawScan(c *kit.Context) {
	if from, to := c.Session.Loop(); to > from {
		kit.Clipped(kit.Faint, kit.Tf("In the loop, %s to %s", clipping.Clock(from), clipping.Clock(to)))
	} else {
		seconds := float64(p.length) / message.StepsPerSecond
		slider := kit.Slider{Label: kit.T("Scan up to"), Tooltip: kit.T("To scan a part, loop it on the timeline."), Unit: "s", Min: 1, Max: 300}
		if slider.Draw(&seconds) {
			p.length, p.ownLength = int(min(max(seconds*message.StepsPerSecond, 1), message.MaxStep)), true
		}
	}
	switch {
	case p.stale && p.following:
		share := 0.0
		if p.scan != nil {
			share = p.scan.progress()
		}
		if kit.Progress(kit.T("Scanning…"), share, true) {
			p.following = false
			cancel(&p.scan)
		}
	case p.stale:
		p.following = kit.Toggle(kit.T("Find clipping"), false, -1)
	case p.failure != nil:
		kit.Wrapped(kit.Bad, p.failure.Error())
	default:
		imgui.AlignTextToFramePadding()
		if len(p.clips) == 0 {
			kit.Clipped(kit.Good, kit.T("No clipping."))
		} else {
			kit.Clipped(kit.Ink, kit.Tf("Clips: %d, on average %.0f cm", len(p.clips), clipping.Mean(p.samples)))
			kit.Tooltip(kit.T("A size is the length of the visible line along which two surfaces cut each other."))
		}
	}
}

func (p *Panel) drawSearch(c *kit.Context) {
	if p.search != nil {
		if share := p.search.progress(); kit.Progress(fmt.Sprintf("%.0f%%  %s", 100*share, kit.T("Searching…")), share, true) {
			cancel(&p.search)
		}
		return
	}
	imgui.BeginDisabledV(p.stale || len(p.clips) == 0 || c.Session.Recording())
	if kit.Toggle(kit.T("Reduce clipping"), p.outcome == nil, -1) {
		p.startSearch(c)
	}
	imgui.EndDisabled()
	kit.Tooltip(kit.T("Searches collider sizes, thickness, limits and bending for the groups at fault."),
		kit.T("The movement and the shape at rest are kept. It is one step to undo."))
	if p.outcome != nil {
		p.drawOutcome(c)
	}
}
