//go:build !headless

package ui

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/picture/overlay"
	"github.com/kazami/kazami/render"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/ui/host"
	"github.com/kazami/kazami/ui/internal/kit"
)

// app is what every part of the window shares: the session, the host and the window's modes.
type app struct {
	kit.Context
	host     host.Host // nil for a Picture, to which no input comes
	state    host.State
	settings *host.Settings
	dialogs  dialogs
	choices  exportChoices

	presenting bool // the panels are hidden
	keySheet   bool
	fullScreen bool // as it is wanted
	quit       bool
}

// stem is the scene's name without its extension, to name new files after.
func (a *app) stem() string {
	name := strings.TrimSuffix(strings.TrimPrefix(a.state.Name, "demo:"), asset.SceneExtension)
	if host.HasExtension(name, host.InputExtensions()...) {
		name = strings.TrimSuffix(name, filepath.Ext(name))
	}
	return cmp.Or(strings.TrimPrefix(name, "/"), "scene")
}

func (a *app) escape() {
	if !a.keySheet {
		a.fullScreen, a.presenting = false, false
	}
	a.keySheet = false
}

func (a *app) undoLabels() (undo, redo string, canUndo, canRedo bool) {
	named := func(verb, label string) string {
		if label == "" {
			return verb
		}
		return verb + ": " + editName(label)
	}
	undo, redo = a.Session.UndoLabels()
	return named(kit.T("Undo"), undo), named(kit.T("Redo"), redo), undo != "", redo != ""
}

// drawOptions is how the viewport draws, without a size.
func (a *app) drawOptions() render.Options {
	options := render.Options{Overlay: overlay.Options{Shown: a.View.Overlays}, Wireframe: a.View.Wireframe}
	if bone := a.Bone(); bone != rig.None {
		options.Overlay.Bone = overlay.Selection{Alias: a.modelAlias(), Index: bone}
	}
	options.Overlay.AllGroups, options.Overlay.Collider, options.Overlay.WorldCollider = a.View.AllGroups, a.Selection.Collider,
		a.Selection.WorldCollider
	if group := a.ShownGroup(); group != nil {
		options.Overlay.Group = overlay.Selection{Alias: a.modelAlias(), Index: slices.Index(a.Model().Groups(), group)}
	}
	return options
}

// present leaves nothing but the scene on the screen, until Esc.
func (a *app) present() { a.presenting, a.fullScreen = true, true }

// WriteFile is that of kit.Shell.
func (a *app) WriteFile(path string, data []byte) error { return a.host.WriteFile(path, data) }

// name is that of the scene, for titles and questions.
func (a *app) name() string {
	if a.state.Name == "" {
		return kit.T("Untitled")
	}
	return kit.Plain(a.state.Name)
}

func (a *app) title() string {
	if a.Session.Modified() {
		return a.name() + " * - Kazami"
	}
	return a.name() + " - Kazami"
}

// modelAlias is empty in a scene without models.
func (a *app) modelAlias() string {
	if model := a.Model(); model != nil {
		return model.Alias()
	}
	return ""
}

// ReadFile is that of kit.Shell.
func (a *app) ReadFile(path string) ([]byte, error) {
	return a.host.Files().ReadFile(filepath.ToSlash(path))
}

// Background is that of kit.Shell.
func (a *app) Background(label string, work func() error, done func()) {
	a.host.Background(label, work, done)
}

func (a *app) comparing() bool {
	reference, _ := a.Session.Reference()
	return reference != nil
}

func (a *app) toggleCompare() {
	if a.comparing() {
		a.Session.EndCompare()
	} else {
		a.Session.Compare()
	}
}
