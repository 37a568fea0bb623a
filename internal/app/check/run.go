// Package check is visual regression: it renders the shots of a suite, compares them with their
// baselines, and accepts the pictures of a report.
package check

import (
	"cmp"
	"context"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/kazami/kazami/internal/app/capture"
	"github.com/kazami/kazami/internal/app/check/baseline"
	"github.com/kazami/kazami/internal/app/check/inputs"
	"github.com/kazami/kazami/internal/app/check/photo"
	"github.com/kazami/kazami/internal/app/check/report"
	"github.com/kazami/kazami/internal/app/check/state"
	"github.com/kazami/kazami/internal/app/check/suite"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/rig"
)

// Update says which baselines a run writes.
type Update uint8

// The kinds of update.
const (
	UpdateNone    Update = iota
	UpdateFailing        // those that are missing or fail
	UpdateAll            // also those that pass with other pixels
)

// Photographer renders shots, one at a time; photo.Photographer is one.
type Photographer interface {
	Take(context.Context, suite.Shot) (photo.Photo, error)
	Driver() (capture.Driver, error)
	Close()
}

// Options are the choices for a run.
type Options struct {
	Only, Skip []string // as for Suite.Select
	Shard      suite.Shard
	Update     Update
	Prune      bool
	Jobs       int // photographers at once; 0 suits the machine
	Env        capture.Env
	Kazami     string // the version, which baselines and reports keep
	Cache      string // the folder that remembers passes, or ""

	Spool           *report.Spool                           // takes the report's pictures
	NewPhotographer func() Photographer                     // nil uses OpenGL
	Progress        func(done, total int, shot report.Shot) // may be nil; never called twice at once
}

type run struct {
	Options
	shots  []suite.Shot
	folder *baseline.Folder
	cache  *cache // or nil

	hasOrphans bool
	likenesses [][]string        // by shot, of a new picture
	swaying    [][]photo.Swaying // by shot, of a picture that is or may become a new baseline

	mu     sync.Mutex
	report *report.Report
	done   int
}

// Run checks a suite's shots. A shot that cannot be checked is in the report, and is no error here.
func Run(ctx context.Context, s *suite.Suite, options Options) (*report.Report, error) {
	began := time.Now()
	selected, err := s.Select(options.Only, options.Skip)
	if err != nil {
		return nil, err
	}
	if options.NewPhotographer == nil {
		options.NewPhotographer = func() Photographer { return photo.New(s.Path, options.Env) }
	}
	r := &run{Options: options, folder: baseline.FolderOf(s), report: &report.Report{Suite: s.Path, Plan: suite.Plan(selected), Shard: options.Shard, Kazami: options.Kazami}}
	for _, index := range options.Shard.Deal(selected) {
		shot := selected[index]
		r.shots = append(r.shots, shot)
		r.report.Shots = append(r.report.Shots, report.Shot{
			Name: shot.Name, Step: shot.Step, Baseline: shot.Baseline, Index: index, Line: shot.Line, Size: shot.PictureSize(), PictureKey: shot.PictureKey(),
		})
	}
	orphans := r.folder.Orphans()
	r.hasOrphans, r.likenesses = len(orphans) > 0, make([][]string, len(r.shots))
	r.swaying = make([][]photo.Swaying, len(r.shots))
	if options.Shard.Of > 1 {
		r.report.Files = digestsOfInputs(s.Path, selected)
	}
	if err := r.checkAll(ctx); err != nil {
		return nil, err
	}
	if err := r.warnOfSensitiveShots(ctx); err != nil {
		return nil, err
	}
	if r.report.Orphans, err = r.tellOrphans(orphans); err != nil {
		return nil, err
	}
	r.report.Finished, r.report.Seconds = time.Now().UTC(), report.Seconds(time.Since(began))
	return r.report, nil
}

// digestsOfInputs covers the shots of every shard, so that a file which changes between two shards is noticed whichever draws it.
func digestsOfInputs(suitePath string, shots []suite.Shot) map[string]string {
	tracker, read := inputs.NewTracker(capture.Files(), filepath.Dir(suitePath), nil), map[string]bool{}
	for _, shot := range shots {
		for _, file := range slices.Concat(shot.Inputs, shot.CueFiles) {
			if file = loaders.DiskFile(filepath.ToSlash(file)); !read[file] {
				read[file] = true
				_, _ = tracker.ReadFile(file) // its own shard says what is wrong with it
			}
		}
	}
	digests := map[string]string{}
	files, _ := tracker.Report()
	for _, file := range files {
		digests[file.Name] = file.Digest
	}
	return digests
}

// warnOfSensitiveShots plays the timelines of new pictures again, each once.
func (r *run) warnOfSensitiveShots(ctx context.Context) error {
	var pending []int
	for i := range r.shots {
		if len(r.swaying[i]) > 0 {
			pending = append(pending, i)
		}
	}
	var trials errgroup.Group
	jobs := cmp.Or(r.Jobs, defaultJobs(len(pending)))
	trials.SetLimit(jobs)
	for _, batch := range r.batches(pending, jobs) {
		trials.Go(func() error {
			twin := photo.NewTwin(r.Env)
			for _, i := range batch {
				if warning := twin.Warning(ctx, r.shots[i], r.swaying[i]); warning != "" {
					r.report.Shots[i].Warnings = append(r.report.Shots[i].Warnings, rig.Printable(warning))
				}
			}
			return ctx.Err()
		})
	}
	return trials.Wait()
}

func (r *run) checkAll(ctx context.Context) error {
	first := r.NewPhotographer()
	defer first.Close()
	pending, err := r.skipCached(ctx, first)
	if err != nil {
		return err
	}
	jobs := cmp.Or(r.Jobs, defaultJobs(len(pending)))
	batches := r.batches(pending, jobs)
	queue := make(chan []int, len(batches))
	for _, batch := range batches {
		queue <- batch
	}
	close(queue)
	var working sync.WaitGroup
	room := semaphore.NewWeighted(pixelsInFlight)
	for job := range min(jobs, len(batches)) {
		working.Go(func() {
			photographer := first
			if job > 0 {
				photographer = r.NewPhotographer()
				defer photographer.Close()
			}
			for batch := range queue {
				r.checkBatch(ctx, photographer, batch, room, &working)
			}
		})
	}
	working.Wait()
	return ctx.Err()
}

// defaultJobs leaves a small run to one context, since each costs a start and its own copy of the models.
// Comparing goes on beside drawing anyway, and a software renderer has threads of its own.
func defaultJobs(shots int) int {
	const most, shotsWorthAContext = 4, 8
	return max(1, min(most, runtime.GOMAXPROCS(0), shots/shotsWorthAContext))
}

// batches orders shots so that files are loaded and timelines simulated once, and cuts them where the
// first input changes or a job has had its share.
func (r *run) batches(pending []int, jobs int) (batches [][]int) {
	inputs, timelines := map[string]int{}, map[string]int{}
	for _, i := range slices.Backward(pending) {
		inputs[photo.FirstInput(r.shots[i])], timelines[r.shots[i].Timeline] = i, i
	}
	slices.SortStableFunc(pending, func(i, j int) int {
		a, b := &r.shots[i], &r.shots[j]
		return cmp.Or(inputs[photo.FirstInput(*a)]-inputs[photo.FirstInput(*b)], timelines[a.Timeline]-timelines[b.Timeline], a.Step-b.Step)
	})
	share, start := (len(pending)+jobs-1)/jobs, 0
	for end := 1; end <= len(pending); end++ {
		if end == len(pending) || end-start == share || photo.FirstInput(r.shots[pending[end]]) != photo.FirstInput(r.shots[pending[start]]) {
			batches, start = append(batches, pending[start:end]), end
		}
	}
	return batches
}

// pixelsInFlight bounds the pictures that have been drawn and are yet to be judged. Each counts for at least a share.
const (
	pixelsInFlight = 32 << 20
	leastShare     = pixelsInFlight / 16
)

// checkBatch draws shots in turn, and judges each on a goroutine of its own.
func (r *run) checkBatch(ctx context.Context, photographer Photographer, batch []int, room *semaphore.Weighted, working *sync.WaitGroup) {
	for _, i := range batch {
		size := r.report.Shots[i].Size
		weight := int64(min(max(size.X*size.Y, leastShare), pixelsInFlight))
		if room.Acquire(ctx, weight) != nil {
			return
		}
		started := time.Now()
		taken, err := photographer.Take(ctx, r.shots[i])
		working.Go(func() {
			defer room.Release(weight)
			if ctx.Err() == nil {
				r.judge(i, taken, err)
				r.finish(i, started, taken.State)
			}
		})
	}
}

func (r *run) finish(i int, started time.Time, recorded *state.State) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.report.Shots[i].Seconds = report.Seconds(time.Since(started)); recorded != nil {
		r.report.Renderer = recorded.Renderer
		for _, file := range recorded.Files {
			if r.report.Files != nil {
				r.report.Files[file.Name] = file.Digest
			}
		}
	}
	if r.done++; r.Progress != nil {
		r.Progress(r.done, len(r.shots), r.report.Shots[i])
	}
}
