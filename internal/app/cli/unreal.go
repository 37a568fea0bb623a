package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/kazami/kazami/internal/app/atomicfile"
	"github.com/kazami/kazami/internal/app/export"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/portable"
)

type unrealCommand struct {
	Scene  sceneFlags `embed:""`
	Output string     `short:"o" placeholder:"FILE.txt" help:"Where to save the text; by default it is printed."`
	Model  string     `placeholder:"ALIAS" help:"The model whose groups are written; by default the first one added."`
	At     timeFlag   `default:"0" placeholder:"TIME" help:"Take the values that are in force at this time."`
}

func (*unrealCommand) Help() string {
	return "The nodes are for the skeleton of the GLB that bake writes from the same scene. " +
		"Import that at 60 Hz, since Unreal resamples at 30 unless it is told. Example:\n\n" +
		"\tkazami bake hero.kazami.toml --duration 1s -o hero.glb\n\tkazami unreal hero.kazami.toml -o hero.txt"
}

func (c *unrealCommand) Run(env *environment) error {
	ctx, stop := interruptible()
	defer stop()
	subject, err := c.Scene.open(env, engine.Options{NoMusic: true, NoTextures: true})
	if err != nil {
		return err
	}
	if err := export.RunTo(ctx, subject, int(c.At)); err != nil {
		return err
	}
	m := export.ChooseModel(subject, c.Model)
	if m == nil && c.Model != "" {
		return fmt.Errorf("--model: no model has the alias %q", c.Model)
	} else if m == nil {
		return errors.New("the scene has no model")
	}
	groups, changes, err := subject.UnrealGroups(m)
	if err != nil {
		return err
	}
	text, err := portable.NodeText(m.Rig().Skeleton, groups, m.Scale())
	if err != nil {
		return fmt.Errorf("%s: %w", m.File(), err)
	}
	for _, change := range changes {
		env.say("note", change)
	}
	if c.Output == "" || c.Output == "-" {
		_, err := io.WriteString(env.stdout, text)
		return err
	}
	if err := export.Guard(subject).CheckAs(atomicfile.UnrealNodes, c.Output); err != nil {
		return err
	}
	return atomicfile.Write(c.Output, []byte(text))
}
