package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/kazami/kazami/internal/app/capture"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
)

type benchCommand struct {
	Scene    sceneFlags   `embed:""`
	Duration timeFlag     `default:"30s" placeholder:"TIME" help:"How much scene time to measure."`
	Frames   int          `placeholder:"N" help:"Also draw N pictures, one for each step, and time them."`
	Picture  pictureFlags `embed:""`
	JSON     bool         `name:"json" help:"Print JSON."`
}

func (*benchCommand) Help() string {
	return "Example:\n\n\tkazami bench hero.pmx dance.vmd --cue \"0 WIND_PRESET|*|Storm\" --frames 100 --size 800x800"
}

// benchResult holds the microseconds that each stage takes in one step.
type benchResult struct {
	Steps       int     `json:"steps"`
	Messages    float64 `json:"messages_us"`
	Sampling    float64 `json:"sampling_us"`
	Bones       float64 `json:"bones_us"`
	Physics     float64 `json:"physics_us"`
	Step        float64 `json:"step_us"` // elapsed; with models in parallel it is less than the stages' sum
	Allocations float64 `json:"allocations"`
	Picture     float64 `json:"picture_ms,omitempty"`
	Renderer    string  `json:"renderer,omitempty"`
}

func (c *benchCommand) Run(env *environment) error {
	if c.Duration < 1 {
		return errors.New("--duration must be at least one step")
	}
	subject, err := c.Scene.open(env, engine.Options{NoMusic: true, Profile: true, NoTextures: c.Frames <= 0})
	if err != nil {
		return err
	}
	if err := subject.Step(); err != nil { // loading and warm-up are not measured
		return err
	}
	start := subject.Snapshot()
	result, err := measureSteps(subject, int(c.Duration))
	if err == nil && c.Frames > 0 {
		err = c.measurePictures(subject.Fork(start), &result)
	}
	if err != nil {
		return err
	}
	if c.JSON {
		return json.NewEncoder(env.stdout).Encode(result)
	}
	fmt.Fprintf(env.stdout, "%d steps, in microseconds for each\n", result.Steps)
	for _, stage := range []struct {
		name string
		time float64
	}{{"messages", result.Messages}, {"sampling", result.Sampling}, {"bones and IK", result.Bones}, {"physics", result.Physics}, {"whole step", result.Step}} {
		fmt.Fprintf(env.stdout, "  %-13s %8.1f\n", stage.name, stage.time)
	}
	fmt.Fprintf(env.stdout, "%.2f allocations a step\n", result.Allocations)
	if c.Frames > 0 {
		fmt.Fprintf(env.stdout, "%.1f ms a picture (%.1f a second) on %s\n", result.Picture, 1000/result.Picture, result.Renderer)
	}
	return nil
}

func measureSteps(subject *engine.Scene, steps int) (benchResult, error) {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	subject.Timings()
	started := time.Now()
	err := subject.RunTo(subject.Now() + steps)
	elapsed, stages := time.Since(started), subject.Timings()
	runtime.ReadMemStats(&after)
	each := func(total time.Duration) float64 { return float64(total) / float64(time.Microsecond) / float64(steps) }
	return benchResult{
		Steps: steps, Messages: each(stages.Messages), Sampling: each(stages.Sampling), Bones: each(stages.Bones),
		Physics: each(stages.Physics), Step: each(elapsed), Allocations: float64(after.Mallocs-before.Mallocs) / float64(steps),
	}, err
}

func (c *benchCommand) measurePictures(subject *engine.Scene, result *benchResult) error {
	options, err := c.Picture.options(subject)
	if err != nil {
		return err
	}
	studio := capture.NewStudio()
	defer studio.Close()
	var started time.Time
	// The first second is skipped: it compiles shaders, and models are still fading in.
	for frame := -2; frame < c.Frames; frame++ {
		if frame == 0 {
			started = time.Now()
		}
		if err := subject.RunTo(message.StepsPerSecond + frame); err != nil {
			return err
		}
		if _, err := studio.Picture(subject, nil, options); err != nil {
			return err
		}
	}
	result.Picture = float64(time.Since(started)) / float64(time.Millisecond) / float64(c.Frames)
	result.Renderer, err = studio.Renderer()
	return err
}
