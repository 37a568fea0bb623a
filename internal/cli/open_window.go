//go:build !headless

package cli

import (
	"context"
	"errors"

	"github.com/kazami/kazami/internal/workspace"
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
	ctx, stop := interruptible()
	defer stop()
	host, err := workspace.New(workspace.Options{Source: source, Record: c.Record, OnNote: env.note, Folder: workspace.DefaultFolder()})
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
