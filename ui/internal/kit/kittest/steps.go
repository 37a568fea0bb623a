//go:build !headless

package kittest

import (
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/kit"
)

// Clicks clicks widgets in turn.
func (b *Bench) Clicks(labels ...string) {
	b.T.Helper()
	for _, label := range labels {
		b.Click(label)
	}
}

// Perform makes each edit, or sends each other message, and draws.
func (b *Bench) Perform(texts ...string) {
	b.T.Helper()
	for _, text := range texts {
		m, err := message.Parse(text)
		if err != nil {
			b.T.Fatal(err)
		}
		if m.IsEdit() {
			err = b.Context.Session.Edit(m)
		} else {
			err = b.Context.Session.Send(m)
		}
		if err != nil {
			b.T.Fatal(err)
		}
	}
	b.Frames(2)
}

// Group returns the first group under a tag.
func (b *Bench) Group(tag string) *engine.Group {
	b.T.Helper()
	groups, _ := b.Context.Scene().Groups("*:" + tag)
	if len(groups) == 0 {
		b.T.Fatalf("there is no group %s; notices: %q", tag, b.Notices)
	}
	return groups[0]
}

// WantShown ends the test unless a text is on the screen, or is not.
func (b *Bench) WantShown(part string, shown bool) {
	b.T.Helper()
	if b.Shows(part) != shown {
		b.T.Fatalf("%q shown: %v, want %v, in %q; notices: %q", part, !shown, shown, b.Labels(), b.Notices)
	}
}

// Effects returns the gusts, forces and multipliers that act on a group.
func (b *Bench) Effects(tag string) []sim.Effect { return b.Group(tag).Sim().AppendEffects(nil) }

// Want is Equal that ends the test.
func Want[T comparable](t *testing.T, what string, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Fatalf("%s: got %v, want %v", what, got, wanted)
	}
}

// FitsTheColumn unfolds sections, and wants every widget within the panel in both languages, and the scene unchanged.
func (b *Bench) FitsTheColumn(sections ...string) {
	b.T.Helper()
	b.Clicks(sections...)
	b.Move(imgui.Vec2{X: 500})
	for _, kit.Japanese = range []bool{false, true} {
		b.Step(2)
		for _, label := range b.Labels() {
			if _, high := b.Rect(label); high.X > panelWidth {
				b.T.Errorf("%q reaches to %v", label, high.X)
			}
		}
	}
	Equal(b, "modified", b.Context.Session.Modified(), false)
	Equal(b, "the log's length", len(b.Context.Session.Log()), 0)
}
