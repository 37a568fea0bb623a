//go:build !headless

package cli

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/kazami/kazami/internal/app/pipe"
	"github.com/kazami/kazami/internal/app/workspace"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/ui"
)

func (c *openCommand) Run(env *environment) error {
	unseen := leaveOwnConsole()
	err := c.run(env)
	if err != nil && unseen {
		showError(err)
	}
	return err
}

func (c *openCommand) run(env *environment) error {
	source, err := c.Scene.source()
	if err != nil {
		return err
	}
	if len(source.Inputs) == 0 {
		source.Inputs = []string{"demo:wind"}
	}
	ctx, stop := untilSignal()
	defer stop()
	link := pipe.NewLink(os.Stdin, env.stdout, env.stderr)
	defer link.Close(time.Second)
	env.stderr = link
	host, err := workspace.New(workspace.Options{
		Source: source, Record: c.Record, Folder: workspace.DefaultFolder(), Link: link, Pipe: c.Pipe,
		OnNote: func(note engine.Note) {
			env.note(note)
			link.Note(note)
		},
	})
	if err != nil {
		return err
	}
	err = ui.Run(ctx, host, ui.Options{Present: c.Present})
	asked := err == nil // about unsaved changes; otherwise they are kept as a draft
	if errors.Is(err, context.Canceled) {
		err = nil // a signal is an ordinary way to close the window
	}
	return errors.Join(err, host.Close(!asked))
}
