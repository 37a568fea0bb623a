package photo

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/kazami/kazami/internal/app/check/suite"
	"github.com/kazami/kazami/internal/app/clipping"
	"github.com/kazami/kazami/internal/core/engine"
)

// scan is the clipping of one timeline, which its shots share.
type scan struct {
	detector clipping.Detector
	timeline string
	to       int
	samples  []clipping.Sample
}

// unmetClipping returns a line for each of the largest clips that pass a shot's limit by its time.
func (p *Photographer) unmetClipping(ctx context.Context, shot suite.Shot) (lines []string, err error) {
	const mostLines = 3
	limit, s := shot.Require.Clipping, &p.scan
	if limit == nil {
		return nil, nil
	}
	if s.timeline != shot.Timeline || s.to < shot.Step || s.samples == nil {
		subject, err := shot.Source().Open(p.cache, engine.Options{NoMusic: true, Lenient: true, Env: p.tracker.Getenv}) // the shot reports what fails
		if err != nil {
			return nil, err
		}
		s.timeline, s.to = shot.Timeline, max(shot.Step, shot.LastStep)
		if s.samples, err = s.detector.Scan(ctx, subject, clipping.Scan{To: s.to}); err != nil {
			return nil, err
		}
	}
	clips := clipping.Clips(s.samples[:shot.Step/clipping.Interval+1], *limit)
	slices.SortStableFunc(clips, func(a, b clipping.Clip) int { return cmp.Compare(b.Size, a.Size) })
	for _, clip := range clips[:min(len(clips), mostLines)] {
		lines = append(lines, fmt.Sprintf("%s, %s: %.1f cm at step %d, and the limit on clipping is %g",
			clip.Words(clipping.SeveralModels(clips)), clip.When(), clip.Size, clip.Worst, *limit))
	}
	if len(clips) > mostLines {
		lines = append(lines, fmt.Sprintf("%d smaller clips reach the limit too", len(clips)-mostLines))
	}
	return lines, nil
}
