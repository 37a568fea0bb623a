package cli

import (
	"github.com/kazami/kazami/internal/app/export"
	"github.com/kazami/kazami/internal/core/engine"
)

type bakeCommand struct {
	Scene          sceneFlags `embed:""`
	Span           spanFlags  `embed:""`
	Output         string     `short:"o" required:"" placeholder:"FILE" help:"A .vmd for the motion alone, or a .glb for the model with its motion."`
	Model          string     `placeholder:"ALIAS" help:"The model to bake; by default the first one added."`
	Tolerance      *float64   `placeholder:"UNITS" help:"Drop keys as long as no joint moves by more than this. By default 0, or up to 0.05 if MikuMikuDance could not hold the VMD."`
	MorphTolerance float64    `placeholder:"WEIGHT" help:"Drop keys as long as no morph's weight changes by more than this."`
	Loop           bool       `help:"Blend the start so that the last frame leads into the first."`
	KeepFrames     bool       `help:"With --from, keep the frame numbers instead of starting at 0."`
	SwayingOnly    bool       `help:"VMD: write only the bones that chains move."`
	ShortNames     bool       `help:"VMD: also write a copy of the model whose names a VMD can hold, with the bones of any cloth, into FILE_model."`
}

func (*bakeCommand) Help() string {
	return "Examples:\n\n\tkazami bake hero.pmx walk.vmd --cue \"0 WIND_PRESET|*|Strong\" --duration 96 --loop -o windy.vmd\n" +
		"\tkazami bake hero.pmx dance.vmd --duration 30s -o hero.glb"
}

func (c *bakeCommand) Run(env *environment) error {
	ctx, stop := interruptible()
	defer stop()
	subject, err := c.Scene.open(env, engine.Options{NoMusic: c.Span.Duration > 0, NoTextures: true})
	if err != nil {
		return err
	}
	if err := c.Span.complete(subject); err != nil {
		return err
	}
	warnings, err := export.Bake(ctx, subject, export.Baking{
		Output: c.Output, From: int(c.Span.From), Duration: int(c.Span.Duration), Model: c.Model,
		Tolerance: c.Tolerance, MorphTolerance: c.MorphTolerance, Loop: c.Loop, KeepFrames: c.KeepFrames,
		SwayingOnly: c.SwayingOnly, ShortNames: c.ShortNames, Progress: env.progress("baking"),
	})
	if err != nil {
		return err
	}
	for _, warning := range warnings {
		env.say("warning", warning)
	}
	return nil
}
