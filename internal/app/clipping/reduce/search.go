// Package reduce searches for values with which a scene's hair and cloth clip less.
//
// It is an evolution strategy with a fixed seed and a fixed number of runs. Groups hardly affect one another, so
// every run tries something on each group at fault, and each group keeps what served it best. A setting is refused
// if it stills the cloth, makes it flail, gives it a kink or a horn, or changes its shape at rest.
package reduce

import (
	"context"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/kazami/kazami/internal/app/clipping"
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
)

// What a result has to keep to.
const (
	leastMovement = 0.85 // of each group's; more than is promised, since there are other ways to measure it
	leastGain     = 0.1  // share of a group's clipping that has to go for a change to be worth making
)

// The effort.
const (
	rounds       = 8
	runsPerRound = 8
	samplesInRun = 100
)

// Job is a scene, and the time in it that should clip less.
type Job struct {
	Cache    *asset.Cache
	Document *document.Document
	Options  engine.Options
	From, To int
	Least    float64 // the size from which a clip counts
	Detector *clipping.Detector
	// Progress is told the share that is done, from any goroutine. It may be nil.
	Progress func(share float64)
}

type search struct {
	Job
	suspects []*suspect
	alone    []*document.Document // their models, each standing in still air
	rests    []paths              // where they come to rest unchanged
	steps    atomic.Int64
}

// advance counts a step that has been run.
func (s *search) advance() {
	const fullScans = 2
	if done := s.steps.Add(1); s.Progress != nil && done%message.StepsPerSecond == 0 {
		s.Progress(min(float64(done)/float64((s.To+1)*(rounds*runsPerRound+fullScans)), 1))
	}
}

// attempt is a setting of one group with how it did.
type attempt struct {
	setting
	shift  float64
	byPart map[clipping.Part]float64 // the clipping that is left
	cost   float64                   // infinite if it is refused
}

// Search returns the changes with which the job's scene clips least. The same job gives the same result.
func Search(ctx context.Context, job Job) (Result, error) {
	job.Options.OnNote = nil
	s := &search{Job: job}
	before, err := s.survey(ctx)
	unchanged := Result{Before: before, After: before, Movement: 1}
	if err != nil || len(s.suspects) == 0 {
		return unchanged, err
	}
	best, original, err := s.evolve(ctx)
	if err != nil {
		return unchanged, err
	}
	return s.confirm(ctx, unchanged, best, original)
}

// evolve returns each group's best attempt, and how it did unchanged.
func (s *search) evolve(ctx context.Context) (best []attempt, original []outcome, err error) {
	histories := make([]history, len(s.suspects))
	for i, g := range s.suspects {
		histories[i] = history{knobs: g.knobs, random: rand.New(rand.NewPCG(uint64(s.Document.Seed), uint64(i)))}
	}
	for round := range rounds {
		var runs [runsPerRound][]attempt
		for i := range histories {
			for run, setting := range histories[i].propose(runsPerRound, round == rounds-1) {
				runs[run] = append(runs[run], attempt{setting: setting})
			}
		}
		var outcomes [runsPerRound][]outcome
		workers, ctx := errgroup.WithContext(ctx)
		workers.SetLimit(runtime.GOMAXPROCS(0))
		for run := range runs {
			workers.Go(func() (err error) {
				outcomes[run], err = s.try(ctx, runs[run], histories)
				return err
			})
		}
		if err := workers.Wait(); err != nil {
			return nil, nil, err
		}
		if round == 0 {
			original = outcomes[0]
		}
		for i := range histories {
			for run := range runs {
				a := runs[run][i]
				a.byPart = outcomes[run][i].byPart
				a.cost = a.judge(outcomes[run][i], original[i], s.suspects[i])
				histories[i].attempts = append(histories[i].attempts, a)
			}
		}
	}
	for i := range histories {
		best = append(best, histories[i].best())
	}
	return best, original, nil
}

// changes returns what one attempt for each suspect changes.
func (s *search) changes(attempts []attempt) (changes []Change) {
	for i, g := range s.suspects {
		changes = append(changes, g.changes(attempts[i].setting)...)
	}
	return changes
}

// try runs one attempt for each group.
func (s *search) try(ctx context.Context, attempts []attempt, histories []history) ([]outcome, error) {
	if err := s.fitToRest(ctx, attempts, histories); err != nil {
		return nil, err
	}
	every := max((s.To-s.From)/samplesInRun, clipping.Interval)
	_, outcomes, err := s.play(ctx, s.changes(attempts), clipping.Scan{Every: every, Workers: max(runtime.GOMAXPROCS(0)/runsPerRound, 1)})
	return outcomes, err
}

// judge returns the cost of an attempt: its clipping, and a little for each thing that it changes or enlarges.
func (a *attempt) judge(got, original outcome, g *suspect) float64 {
	if got.kept(original.movement) < leastMovement || got.wilder(original.movement) || got.deformed(original.movement) {
		return math.Inf(1)
	}
	cost := got.size + 0.01*original.size*float64(len(g.changes(a.setting)))
	for i, k := range g.knobs {
		if k.size {
			cost += 0.01 * original.size * math.Abs(a.setting[i])
		}
	}
	return cost
}

// confirm scans the best attempts in full, and drops those of the groups for which they do not hold up.
func (s *search) confirm(ctx context.Context, unchanged Result, best []attempt, original []outcome) (Result, error) {
	for {
		result := Result{Before: unchanged.Before, Movement: math.Inf(1), Changes: s.changes(best)}
		if len(result.Changes) == 0 {
			return unchanged, nil
		}
		if err := s.measureShifts(best); err != nil {
			return unchanged, err
		}
		samples, outcomes, err := s.play(ctx, result.Changes, clipping.Scan{})
		if err != nil {
			return unchanged, err
		}
		holds := true
		for i, g := range s.suspects {
			if len(g.changes(best[i].setting)) == 0 {
				continue
			}
			kept := outcomes[i].kept(original[i].movement)
			result.Movement, result.Shift = min(result.Movement, kept), max(result.Shift, best[i].shift)
			if outcomes[i].size > (1-leastGain)*sizeOf(unchanged.Before, g.Part) || kept < leastMovement-0.03 ||
				outcomes[i].deformed(original[i].movement) || best[i].shift > 1.1*g.mostShift() {
				best[i], holds = attempt{}, false
			}
		}
		switch {
		case !holds:
		case clipping.Mean(samples) < clipping.Mean(unchanged.Before):
			result.After = samples
			return result, nil
		default:
			return unchanged, nil
		}
	}
}

func between(from, to setting, share float64) setting {
	mixed := slices.Clone(to)
	for i := range mixed {
		mixed[i] = from[i] + (to[i]-from[i])*share
	}
	return mixed
}
