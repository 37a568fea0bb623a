package scene_test

import (
	"io/fs"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/kazami/kazami/assets"
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/sim"
)

const (
	mascot = "demo:/mascot.pmd"
	walk   = "demo:/walk.vmd"
	wave   = "demo:/wave.vmd"
	legIK  = "左足ＩＫ"
	blink  = "まばたき"
)

// demos is shared, so that the mascot is decoded once.
var demos = sync.OnceValue(func() *scene.Cache { return scene.NewCache(asset.WithDemos(loaders.Disk{}, assets.Demos())) })

// texts is a folder of text files, by name.
type texts map[string]string

func (files texts) folder() fstest.MapFS {
	folder := fstest.MapFS{}
	for name, text := range files {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return folder
}

func (files texts) cache() *scene.Cache {
	return scene.NewCache(asset.WithDemos(files.folder(), assets.Demos()))
}

func demoFile(tb testing.TB, name string) string {
	tb.Helper()
	data, err := fs.ReadFile(assets.Demos(), name)
	must(tb, err)
	return string(data)
}

// reporter is what testing.T and rapid.T have in common.
type reporter interface {
	Helper()
	Fatal(args ...any)
}

func must(t reporter, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got error %v, want one with %q", err, part)
		}
	}
}

func cues(t reporter, lines ...string) []scene.Cue {
	t.Helper()
	parsed, err := message.ParseCues("cues", []byte(strings.Join(lines, "\n")))
	must(t, err)
	return parsed
}

func parsed(t reporter, text string) scene.Message {
	t.Helper()
	parsed, err := message.Parse(text)
	must(t, err)
	return parsed
}

// run is a scene with the notes that it has made.
type run struct {
	*scene.Scene
	t     testing.TB
	notes []scene.Note
}

func start(tb testing.TB, cache *scene.Cache, inputs []string, lines ...string) *run {
	tb.Helper()
	doc, err := scene.Open(cache, inputs...)
	must(tb, err)
	r := &run{t: tb}
	r.Scene, err = scene.New(cache, doc, scene.Options{
		Cues: cues(tb, lines...), NoTextures: true, OnNote: func(note scene.Note) { r.notes = append(r.notes, note) },
	})
	must(tb, err)
	return r
}

// walking starts the mascot, under that alias, on its walk.
func walking(tb testing.TB, lines ...string) *run {
	tb.Helper()
	return start(tb, demos(), []string{mascot, walk}, lines...)
}

func (r *run) to(step int) *run {
	r.t.Helper()
	must(r.t, r.RunTo(step))
	return r
}

// stepsOf returns the steps in which a message or an event was delivered.
func (r *run) stepsOf(text string) (steps []int) {
	for _, note := range r.notes {
		if note.Level <= engine.LevelCommand && note.String() == text {
			steps = append(steps, note.Step)
		}
	}
	return steps
}

func (r *run) expect(text string, steps ...int) {
	r.t.Helper()
	if got := r.stepsOf(text); !slices.Equal(got, steps) {
		r.t.Errorf("%s was delivered in steps %v, want %v", text, got, steps)
	}
}

func (r *run) said(level engine.Level, part string) (count int) {
	for _, note := range r.notes {
		if note.Level == level && strings.Contains(note.String(), part) {
			count++
		}
	}
	return count
}

func (r *run) hero() *scene.Model { return r.Models()[0] }

func (r *run) group(selector string) *engine.Group { return firstGroup(r.t, r.Scene, selector) }

func firstGroup(t reporter, s *scene.Scene, selector string) *engine.Group {
	t.Helper()
	groups, err := s.Groups(selector)
	must(t, err)
	if len(groups) == 0 {
		t.Fatal("no group for ", selector)
	}
	return groups[0]
}

// windOf returns the parameters that a group's first wind last blew with.
func windOf(g *engine.Group) sim.WindParams {
	state, _ := g.Sim().WindState(0)
	return state.Params
}

// posesOf returns every joint of every model, to be compared bit for bit.
func posesOf(s *scene.Scene) (joints []rig.Transform) {
	for _, m := range s.Models() {
		for bone := range m.Pose().World {
			joints = append(joints, m.World(bone))
		}
		for _, weight := range m.Pose().Morphs {
			joints = append(joints, rig.Transform{Pos: rig.V(weight, 0, 0)})
		}
	}
	return joints
}

func samePoses(t reporter, what string, got, want []rig.Transform) {
	t.Helper()
	if len(want) == 0 || !slices.Equal(got, want) {
		t.Fatal(what, ": the poses differ")
	}
}

func near(a, b rig.Vec3) bool { return a.Sub(b).Len() < 1e-6 }
