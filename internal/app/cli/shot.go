package cli

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"path/filepath"
	"strings"

	"github.com/kazami/kazami/internal/app/capture"
	"github.com/kazami/kazami/internal/app/export"
	"github.com/kazami/kazami/internal/core/engine"
)

type shotCommand struct {
	Scene   sceneFlags   `embed:""`
	At      timeFlag     `default:"0" placeholder:"TIME" help:"The moment to show."`
	Output  string       `short:"o" required:"" placeholder:"FILE.png" help:"Where to save it."`
	Picture pictureFlags `embed:""`
	UI      bool         `name:"ui" help:"Show the window's panels too."`
}

func (*shotCommand) Help() string {
	return "Example:\n\n\tkazami shot hero.pmx walk.vmd --at 2s --cue \"0 WIND_PRESET|*|Storm\" -o storm.png"
}

func (c *shotCommand) Run(env *environment) error {
	if !strings.EqualFold(filepath.Ext(c.Output), ".png") {
		return fmt.Errorf("%s: a shot is a PNG, so its name must end in .png", c.Output)
	}
	source, err := c.Scene.source()
	if err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	studio := capture.NewStudio()
	defer studio.Close()
	picture, err := c.take(ctx, env, studio, source)
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return err
	}
	return export.SavePNG(c.Output, picture)
}

func (c *shotCommand) take(ctx context.Context, env *environment, studio *capture.Studio, source capture.Source) (*image.NRGBA, error) {
	cache := capture.NewCache()
	subject, err := source.Open(cache, engine.Options{NoMusic: true, OnNote: env.note})
	if err != nil {
		return nil, err
	}
	if c.UI && c.Picture.Size.X == 0 {
		c.Picture.Size = defaultSize // the content's own size leaves no room for panels
	}
	options, err := c.Picture.options(subject)
	if err != nil {
		return nil, err
	}
	if err := export.RunTo(ctx, subject, int(c.At)); err != nil {
		return nil, err
	}
	if err := export.Guard(subject).Check(c.Output); err != nil {
		return nil, err
	}
	if !c.UI {
		return studio.Picture(subject, nil, options)
	}
	session, err := source.PlaySession(cache, int(c.At))
	if err != nil {
		return nil, err
	}
	defer session.Close()
	return studio.Panels(session, options)
}
