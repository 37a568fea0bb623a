//go:build !headless

package kittest

import (
	"os"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/editor"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/picture/lens"
	"github.com/kazami/kazami/ui/internal/kit"
)

// Bench is one panel beside a viewport, standing in for the window. Its scene moves only by Step.
type Bench struct {
	*Driver
	Context  *kit.Context
	Viewport kit.Viewport // as in the last frame
	Notices  []string
	Shown    []string // the IDs given to Show
	Choice   string   // the file that the browser answers with; "" cancels

	panel   kit.Panel
	pending []func()
}

// The panel is tall enough that nothing has to be scrolled to.
const panelWidth, panelHeight, viewportSide = 320, 6000, 800

// New opens inputs, such as "demo:wind", and draws the panel.
func New(t testing.TB, cache *asset.Cache, panel kit.Panel, inputs ...string) *Bench {
	t.Helper()
	doc, err := engine.Open(cache, inputs...)
	if err != nil {
		t.Fatal(err)
	}
	session, err := editor.NewSession(cache, doc, engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(session.Close)
	b := &Bench{panel: panel}
	b.Context = &kit.Context{Shell: b, Session: session}
	b.Driver = Drive(t, panelWidth+viewportSide, panelHeight, b.draw)
	if stepper, ok := panel.(kit.Stepper); ok {
		session.OnStep = func(live *engine.Scene) { stepper.Stepped(b.Context, live) }
	}
	if opener, ok := panel.(kit.Opener); ok {
		opener.Opened(b.Context)
	}
	b.Frames(3)
	return b
}

func (b *Bench) draw() {
	pending := b.pending
	b.pending = nil
	for _, done := range pending {
		done()
	}
	b.Context.Session.Wait()
	imgui.SetNextWindowPos(imgui.Vec2{})
	imgui.SetNextWindowSize(imgui.Vec2{X: panelWidth, Y: panelHeight})
	imgui.BeginV(b.panel.ID(), nil, imgui.WindowFlagsNoTitleBar|imgui.WindowFlagsNoResize)
	b.panel.Draw(b.Context)
	imgui.End()

	imgui.SetNextWindowPos(imgui.Vec2{X: panelWidth})
	imgui.SetNextWindowSize(imgui.Vec2{X: viewportSide, Y: viewportSide})
	imgui.BeginV("viewport", nil, imgui.WindowFlagsNoDecoration|imgui.WindowFlagsNoMove)
	b.Viewport = kit.Viewport{
		Min: imgui.Vec2{X: panelWidth}, Max: imgui.Vec2{X: panelWidth + viewportSide, Y: viewportSide},
		Lens: lens.New(b.Context.Session.Frame().Camera, viewportSide, viewportSide),
		List: imgui.WindowDrawList(), Hovered: imgui.IsWindowHovered(), InFront: true,
	}
	if gizmo, ok := b.panel.(kit.Gizmo); ok {
		gizmo.DrawOver(b.Context, b.Viewport)
	}
	imgui.End()
	if !kit.Editing() {
		b.Context.Session.EndEdit()
	}
}

// Step plays some steps, waiting for any file that they need, and draws.
func (b *Bench) Step(count int) {
	session := b.Context.Session
	defer session.SetPaused(session.Paused())
	session.Wait()
	for goal := session.Now() + count; session.Now() < goal; {
		session.StepOnce()
	}
	b.Frames(2)
}

// Key performs the panel's shortcut for a character.
func (b *Bench) Key(key rune) {
	b.T.Helper()
	if owner, ok := b.panel.(kit.KeyOwner); ok {
		for _, shortcut := range owner.Shortcuts(b.Context) {
			if shortcut.Key == key {
				shortcut.Do()
				b.Frames(2)
				return
			}
		}
	}
	b.T.Fatalf("the panel has no shortcut %q", key)
}

// Notify adds to Notices.
func (b *Bench) Notify(_ engine.Level, text string) { b.Notices = append(b.Notices, text) }

// Browse answers with Choice.
func (b *Bench) Browse(_ kit.FileRequest, done func(string)) {
	if choice := b.Choice; choice != "" {
		b.pending = append(b.pending, func() { done(choice) })
	}
}

// ReadFile reads the disk.
func (*Bench) ReadFile(path string) ([]byte, error) { return os.ReadFile(path) }

// WriteFile writes the disk.
func (*Bench) WriteFile(path string, data []byte) error { return os.WriteFile(path, data, 0o644) }

// Background does the work at once, and calls done in the next frame.
func (b *Bench) Background(_ string, work func() error, done func()) {
	if b.Context.Check(work()) && done != nil {
		b.pending = append(b.pending, done)
	}
}

// Show adds to Shown.
func (b *Bench) Show(id string) { b.Shown = append(b.Shown, id) }

// BuiltInKeys lists one key, as a sample.
func (*Bench) BuiltInKeys() []kit.KeyUse { return []kit.KeyUse{{Keys: "b", Label: "Bones"}} }

// Panel returns the panel that is on the bench.
func (b *Bench) Panel() kit.Panel { return b.panel }
