package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/kazami/kazami/internal/app/atomicfile"
	"github.com/kazami/kazami/internal/app/capture"
	"github.com/kazami/kazami/internal/app/clipping"
	"github.com/kazami/kazami/internal/app/clipping/reduce"
	"github.com/kazami/kazami/internal/app/export"
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/rig"
)

type clipsCommand struct {
	Scene   sceneFlags `embed:""`
	Span    spanFlags  `embed:""`
	MinSize float64    `default:"10" placeholder:"CM" help:"Leave out clips whose visible line stays shorter than this."`
	JSON    bool       `name:"json" help:"Print JSON, with times in steps."`
	Fix     bool       `help:"Search for values that clip less, and write the scene with them."`
	Output  string     `short:"o" placeholder:"FILE" help:"The .kazami.toml file that --fix writes."`
}

func (*clipsCommand) Help() string {
	return "The exit status is 1 if there are clips, and with --fix 0 once the file is written.\n\n" +
		"Examples:\n\n\tkazami clips hero.pmx dance.vmd --duration 90s\n" +
		"\tkazami clips hero.pmx dance.vmd --duration 90s --fix -o hero.kazami.toml"
}

func (c *clipsCommand) check() error {
	switch {
	case c.Span.Duration < 1:
		return errors.New("--duration: it must be at least one step")
	case c.Span.From+c.Span.Duration > message.MaxStep:
		return errors.New("--duration: it ends after 24 hours")
	case !(c.MinSize > 0) || math.IsInf(c.MinSize, 0):
		return fmt.Errorf("--min-size: %v is not a length above 0", c.MinSize)
	case c.Fix != (c.Output != ""):
		return errors.New("--fix and -o go together")
	case c.Fix && !strings.HasSuffix(strings.ToLower(c.Output), asset.SceneExtension):
		return fmt.Errorf("%s: the name of a scene file ends in %s", c.Output, asset.SceneExtension)
	}
	return nil
}

func (c *clipsCommand) Run(env *environment) error {
	if err := c.check(); err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	source, err := c.Scene.source()
	if err != nil {
		return err
	}
	job := reduce.Job{Cache: capture.NewCache(), From: int(c.Span.From), To: int(c.Span.From) + int(c.Span.Duration), Least: c.MinSize, Detector: &clipping.Detector{}}
	if job.Document, job.Options, err = source.Prepare(job.Cache, engine.Options{NoMusic: true, OnNote: env.note}); err != nil {
		return err
	}
	subject, err := engine.New(job.Cache, job.Document, job.Options)
	if err != nil {
		return err
	}
	if c.Fix {
		return c.fix(ctx, env, job, subject)
	}
	samples, err := job.Detector.Scan(ctx, subject, clipping.Scan{From: job.From, To: job.To})
	if err != nil {
		return err
	}
	clips := clipping.Clips(samples, c.MinSize)
	if c.JSON {
		err = json.NewEncoder(env.stdout).Encode(reportClips(clips, samples))
	} else {
		listClips(env, clips, samples)
	}
	if err == nil && len(clips) > 0 {
		return errDifferences
	}
	return err
}

type clipsReport struct {
	Clips []clipReport `json:"clips"`
	Mean  float64      `json:"mean"`
	Fix   *fixReport   `json:"fix,omitempty"`
}

type clipReport struct {
	From         int     `json:"from"`
	To           int     `json:"to"`
	Worst        int     `json:"worst"`
	Fault        string  `json:"fault"`
	Group        string  `json:"group"`
	Through      string  `json:"through"`
	Size         float64 `json:"size"`
	Model        string  `json:"model"`
	ThroughModel string  `json:"through_model"`
}

type fixReport struct {
	MeanBefore float64  `json:"mean_before"`
	Movement   float64  `json:"movement"`
	RestShift  float64  `json:"rest_shift"`
	Changes    []string `json:"changes"`
}

func hundredths(value float64) float64 { return math.Round(value*100) / 100 }

func reportClips(clips []clipping.Clip, samples []clipping.Sample) clipsReport {
	report := clipsReport{Clips: []clipReport{}, Mean: hundredths(clipping.Mean(samples))}
	for _, c := range clips {
		through := c.Through.String()
		if c.Fault != clipping.Passes {
			through = ""
		}
		report.Clips = append(report.Clips, clipReport{
			c.From, c.To, c.Worst, c.Fault.String(), c.Group.Group, through, hundredths(c.Size), c.Group.Model, c.Through.Model,
		})
	}
	return report
}

func listClips(env *environment, clips []clipping.Clip, samples []clipping.Sample) {
	if len(clips) == 0 {
		fmt.Fprintln(env.stdout, "No clipping.")
		return
	}
	several := clipping.SeveralModels(clips)
	for _, c := range clips {
		fmt.Fprintf(env.stdout, "%s, %s: %.0f cm at %s\n", rig.Printable(c.Words(several)), c.When(), c.Size, clipping.Clock(c.Worst))
	}
	fmt.Fprintf(env.stdout, "Clips: %d. Visible at an average moment: %.1f cm.\n", len(clips), clipping.Mean(samples))
}

func (c *clipsCommand) fix(ctx context.Context, env *environment, job reduce.Job, subject *engine.Scene) error {
	guard := export.Guard(subject)
	guard.StartsFrom(c.Scene.Inputs...)
	if err := guard.Check(c.Output); err != nil {
		return err
	}
	file, err := atomicfile.Create(c.Output) // before the search, so that a wrong folder costs no time
	if err != nil {
		return err
	}
	defer file.Discard()
	job.Progress = percentages(env.progressIn("percent", "searching"))
	result, err := reduce.Search(ctx, job)
	if err != nil {
		return err
	}
	reduce.Apply(job.Document, result.Changes)
	job.Document.Cues = append(job.Document.Cues, job.Options.Cues...) // what was tuned for belongs to the scene
	slices.SortStableFunc(job.Document.Cues, func(a, b message.Cue) int { return a.Step - b.Step })
	data, err := job.Document.Encode(filepath.ToSlash(c.Output))
	if err == nil {
		_, err = file.Write(data)
	}
	if err == nil {
		err = file.Commit()
	}
	if err != nil {
		return err
	}
	return c.reportFix(env, result)
}

// percentages passes each whole percent on once, in order.
func percentages(progress export.Progress) func(share float64) {
	var mu sync.Mutex
	told := 0
	return func(share float64) {
		mu.Lock()
		defer mu.Unlock()
		for ; told < int(100*share); told++ {
			progress(told+1, 100)
		}
	}
}

func (c *clipsCommand) reportFix(env *environment, result reduce.Result) error {
	before, after := clipping.Clips(result.Before, c.MinSize), clipping.Clips(result.After, c.MinSize)
	changes := []string{}
	for _, change := range result.Changes {
		text := change.String()
		if slices.ContainsFunc(result.Changes, func(other reduce.Change) bool { return other.Model != change.Model }) {
			text = change.Model + ": " + text
		}
		changes = append(changes, rig.Printable(text))
	}
	switch {
	case c.JSON:
		report := reportClips(after, result.After)
		report.Fix = &fixReport{hundredths(clipping.Mean(result.Before)), hundredths(result.Movement), hundredths(result.Shift), changes}
		return json.NewEncoder(env.stdout).Encode(report)
	case len(before) == 0:
		fmt.Fprintln(env.stdout, "No clipping, so nothing was changed.")
	case len(changes) == 0:
		fmt.Fprintln(env.stdout, "No values were found that clip less and keep the movement and the shape at rest, so nothing was changed.")
	default:
		fmt.Fprintf(env.stdout, "%s\nClips: from %d to %d. Visible at an average moment: from %.1f to %.1f cm.\n",
			strings.Join(changes, "\n"), len(before), len(after), clipping.Mean(result.Before), clipping.Mean(result.After))
		fmt.Fprintf(env.stdout, "Each changed group keeps %.0f%% of its movement or more, and at rest moves by %.1f cm or less.\n", 100*min(result.Movement, 1), result.Shift)
	}
	return nil
}
