// Package check is visual regression: it renders the shots of a suite, compares them with their
// baselines, and says why those that differ do.
package check

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/kazami/kazami/rig"
)

// Status is the outcome of one shot.
type Status string

// Only Passed and Updated are good.
const (
	Passed  Status = "passed"
	Updated Status = "updated" // its baseline was written
	Failed  Status = "failed"  // it differs from its baseline
	Missing Status = "missing" // it has no baseline
	Errored Status = "error"   // it could not be rendered, or its baseline could not be read or written
)

// Result is what became of one shot.
type Result struct {
	Shot       Shot
	Status     Status
	Causes     []string    // why it did not pass, or why its baseline was replaced
	Difference *Difference // nil when there was nothing to compare
	Warnings   []string
	Accept     string // the command that makes this picture the baseline, where that is a remedy
	Elapsed    time.Duration

	// The report's pictures are kept as PNG, so that a long run does not hold every one's pixels.
	expected, actual, difference, thumbnail []byte
}

// Cause returns the first causes as one line.
func (r Result) Cause() string {
	const most = 6
	if len(r.Causes) <= most {
		return strings.Join(r.Causes, "; ")
	}
	return strings.Join(r.Causes[:most-1], "; ") + "; and " + count(len(r.Causes)-most+1, "more change")
}

// Measure returns the size of the difference beside its limits, or nothing where no pixel changed.
func (r Result) Measure() string {
	d, limit := r.Difference, r.Shot.Tolerance
	if d == nil || d.Changed == 0 {
		return ""
	}
	return fmt.Sprintf("%s changed: %.3g%% of the picture (limit %g%%), %.3g%% of the tile at %d,%d (limit %g%%)",
		count(d.Changed, "pixel"), d.ImagePercent, limit.ImagePercent, d.TilePercent, d.Tile.Min.X, d.Tile.Min.Y, limit.TilePercent)
}

// Report is a finished run.
type Report struct {
	Suite    string // its path
	Renderer string
	Results  []Result // in the suite's order
	Elapsed  time.Duration
}

// Count returns how many shots ended with one of these statuses.
func (r *Report) Count(statuses ...Status) int {
	n := 0
	for _, result := range r.Results {
		if slices.Contains(statuses, result.Status) {
			n++
		}
	}
	return n
}

// Summary returns the counts as a phrase, such as "1 failed, 7 passed".
func (r *Report) Summary() string {
	var parts []string
	for _, status := range worstFirst {
		if n := r.Count(status); n > 0 && status == Errored {
			parts = append(parts, count(n, "error"))
		} else if n > 0 {
			parts = append(parts, fmt.Sprint(n, " ", status))
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "nothing to check")
}

var worstFirst = []Status{Errored, Failed, Missing, Updated, Passed}

// Options are the choices for a run.
type Options struct {
	Take     func(context.Context, Shot) (Picture, error) // renders one shot
	Update   bool                                         // make each picture its baseline
	Progress func(done int, latest Result)                // may be nil
}

// Run checks the suite's shots. Those that share a timeline are taken together, earliest first,
// so that it is simulated once. The only error is the context's.
func (s *Suite) Run(ctx context.Context, options Options) (*Report, error) {
	report, began := &Report{Suite: s.Path, Results: make([]Result, len(s.Shots))}, time.Now()
	for done, index := range runOrder(s.Shots) {
		result, started := &report.Results[index], time.Now()
		result.Shot = s.Shots[index]
		actual, err := options.Take(ctx, result.Shot)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err == nil {
			report.Renderer = actual.State.Renderer
			err = result.judge(actual, options.Update)
		}
		if err != nil {
			result.Status, result.Causes = Errored, []string{err.Error()}
		}
		if !options.Update && result.actual != nil {
			result.Accept = acceptCommand(s.Path, result.Shot.Name)
		}
		result.Causes, result.Warnings = printable(result.Causes), printable(actual.Warnings)
		result.Elapsed = time.Since(started)
		if options.Progress != nil {
			options.Progress(done+1, *result)
		}
	}
	report.Elapsed = time.Since(began)
	return report, nil
}

func runOrder(shots []Shot) []int {
	order, firstUse := make([]int, len(shots)), make([]int, len(shots))
	seen := map[string]int{}
	for i, shot := range shots {
		timeline := shot.timeline()
		if _, present := seen[timeline]; !present {
			seen[timeline] = i
		}
		order[i], firstUse[i] = i, seen[timeline]
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Or(firstUse[a]-firstUse[b], shots[a].Step-shots[b].Step) })
	return order
}

func printable(lines []string) []string {
	safe := make([]string, len(lines))
	for i, line := range lines {
		safe[i] = rig.Printable(line)
	}
	return safe
}

func (r *Result) judge(actual Picture, update bool) error {
	expected, unreadable := readBaseline(r.Shot.Baseline)
	switch {
	case errors.Is(unreadable, fs.ErrNotExist):
		r.Status, r.Causes, unreadable = Missing, []string{"no baseline at " + r.Shot.Baseline}, nil
	case unreadable != nil:
		r.Status, r.Causes = Errored, []string{"the baseline could not be read: " + unreadable.Error()}
	case expected.Image.Rect.Size() != actual.Image.Rect.Size():
		was, is := Size(expected.Image.Rect.Size()), Size(actual.Image.Rect.Size())
		r.Status, r.Causes = Failed, []string{fmt.Sprintf("size %s → %s", was, is)}
	default:
		r.compare(expected, actual)
	}
	if update && (r.Status != Passed || !identical(expected, actual)) {
		if err := writeBaseline(r.Shot.Baseline, actual); err != nil {
			return err
		}
		if r.Status == Missing {
			r.Causes = []string{"new baseline " + r.Shot.Baseline}
		}
		r.Status = Updated
	}
	return r.keepPictures(expected.Image, actual.Image)
}

func (r *Result) compare(expected, actual Picture) {
	found := findCauses(expected.State, actual.State)
	r.Status, r.Difference = Passed, new(compare(expected.Image, actual.Image, r.Shot.Tolerance, found.evidence))
	if !r.Difference.within(r.Shot.Tolerance) {
		r.Status, r.Causes = Failed, found.explain(expected.State, actual.State, r.Difference.AlphaOnly)
	}
}

// identical reports whether writing b over a would change nothing that matters.
func identical(a, b Picture) bool {
	first, _ := json.Marshal(a.State) // a state that cannot be encoded differs, and fails when it is written
	second, _ := json.Marshal(b.State)
	return bytes.Equal(first, second) && compare(a.Image, b.Image, Tolerance{}, noEvidence).Changed == 0
}

func (r *Result) keepPictures(expected, actual *image.NRGBA) error {
	var errs []error
	encode := func(picture image.Image) []byte {
		data, err := encodePNG(picture)
		errs = append(errs, err)
		return data
	}
	if r.Status == Passed {
		r.thumbnail = encode(thumbnail(actual))
	} else {
		r.actual = encode(actual)
		if expected != nil {
			r.expected = encode(expected)
		}
		if r.Difference != nil {
			r.difference = encode(r.Difference.picture(expected))
		}
	}
	if r.Difference != nil {
		r.Difference.verdicts = nil
	}
	return errors.Join(errs...)
}
