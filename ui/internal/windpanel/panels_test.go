//go:build !headless

package windpanel

import (
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/assets"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/kit"
	"github.com/kazami/kazami/ui/internal/kit/kittest"
)

const mascot, walk, alias = "demo:/mascot.pmd", "demo:/walk.vmd", "mascot"

var cache = scene.NewCache(scene.WithDemos(loaders.Disk{}, assets.Demos()))

type bench struct {
	*kittest.Bench
	t *testing.T
}

func open(t *testing.T, panel kit.Panel, inputs ...string) bench {
	t.Helper()
	return bench{kittest.New(t, cache, panel, inputs...), t}
}

func (b bench) clicks(labels ...string) {
	b.t.Helper()
	for _, label := range labels {
		b.Click(label)
	}
}

func (b bench) edit(texts ...string) {
	b.t.Helper()
	for _, text := range texts {
		m, err := scene.ParseMessage(text)
		if err != nil {
			b.t.Fatal(err)
		}
		if m.IsEdit() {
			err = b.Context.Session.Edit(m)
		} else {
			err = b.Context.Session.Send(m)
		}
		if err != nil {
			b.t.Fatal(err)
		}
	}
	b.Frames(2)
}

func (b bench) group(tag string) *scene.Chains {
	b.t.Helper()
	groups, _ := b.Context.Scene().Groups("*:" + tag)
	if len(groups) == 0 {
		b.t.Fatalf("there is no group %s; notices: %q", tag, b.Notices)
	}
	return groups[0]
}

// blowing plays a step, and returns what a group's first wind blew with.
func (b bench) blowing(tag string) sim.WindParams {
	b.t.Helper()
	b.Step(1)
	state, _ := b.group(tag).Sim().WindState(0)
	return state.Params
}

func (b bench) effects() []sim.Effect { return b.group("Skirt").Sim().AppendEffects(nil) }

func (b bench) wantShown(part string, shown bool) {
	b.t.Helper()
	if b.Shows(part) != shown {
		b.t.Fatalf("%q shown: %v, want %v, in %q; notices: %q", part, !shown, shown, b.Labels(), b.Notices)
	}
}

func want[T comparable](t *testing.T, what string, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Fatalf("%s: got %v, want %v", what, got, wanted)
	}
}

func TestEmptySceneSaysWhatToDo(t *testing.T) {
	for i, hint := range []string{"Open a model", "Open a model", "no wind to show"} {
		t.Run(Panels()[i].ID(), func(t *testing.T) { open(t, Panels()[i]).wantShown(hint, true) })
	}
}

func TestLookingChangesNothingAndFitsTheColumn(t *testing.T) {
	sections := [][]string{
		{"Advanced", "Unreal text", "Notifies", "Shared wind", "Other forces", "Settings multiplier", "Save and load presets", "Where it blows", "Custom gust"},
		{"New group", "Floor and scene colliders", "Unreal text", "Steps, forces and jumps", "Sideways links", "Bones and tips", "Colliders", "StiffnessCurve"},
	}
	for i, labels := range sections {
		t.Run(Panels()[i].ID(), func(t *testing.T) {
			b := open(t, Panels()[i], "demo:wind")
			b.clicks(labels...)
			b.Move(imgui.Vec2{X: 500})
			for _, kit.Japanese = range []bool{false, true} {
				b.Step(2)
				for _, label := range b.Labels() {
					if _, high := b.Rect(label); high.X > 320 {
						t.Errorf("%q reaches to %v", label, high.X)
					}
				}
			}
			want(t, "modified", b.Context.Session.Modified(), false)
			want(t, "logged", len(b.Context.Session.Log()), 0)
		})
	}
}

func BenchmarkFrame(b *testing.B) {
	for i, panel := range Panels() {
		b.Run(panel.ID(), func(b *testing.B) {
			window := kittest.New(b, cache, Panels()[i], "demo:wind")
			window.Step(600)
			for b.Loop() {
				window.Frames(1)
			}
		})
	}
}
