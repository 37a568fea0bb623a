//go:build !headless

package kittest

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kazami/kazami/assets"
	"github.com/kazami/kazami/ik"
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/loaders/pmx"
	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/ui/internal/kit"
)

// Files and names that tests use.
const (
	Mascot = "demo:/mascot.pmd"
	Walk   = "demo:/walk.vmd"
	Wave   = "demo:/wave.vmd"
	// Awkward holds all that ImGui or a message could take for markup.
	Awkward = "%s%n##a###b|c\nd"
)

// Cache is shared, so that the demos are decoded once.
var Cache = asset.NewCache(asset.WithDemos(loaders.Disk{}, assets.Demos()))

// Open draws a panel, and fails the test if it ends with a notice or an error that was not taken.
func Open(t testing.TB, panel kit.Panel, inputs ...string) *Bench {
	t.Helper()
	b := New(t, Cache, panel, inputs...)
	t.Cleanup(func() {
		notes, _ := b.Context.Session.Notes()
		notes = slices.DeleteFunc(slices.Clone(notes), func(n engine.Note) bool { return n.Level < engine.LevelError })
		if len(b.Notices)+len(notes) > 0 {
			t.Errorf("notices %q, errors %v", b.Notices, notes)
		}
	})
	return b
}

// TakeNotice wants exactly one notice, with that text in it, and takes it off the list.
func TakeNotice(b *Bench, part string) {
	b.T.Helper()
	if len(b.Notices) != 1 || !strings.Contains(b.Notices[0], part) {
		b.T.Errorf("notices %q, want one with %q", b.Notices, part)
	}
	b.Notices = nil
}

// MustShow wants each text on the screen.
func MustShow(b *Bench, parts ...string) {
	b.T.Helper()
	for _, part := range parts {
		if !b.Shows(part) {
			b.T.Errorf("%q is not among %q", part, b.Labels())
		}
	}
}

// MustLack wants a text not to be on the screen.
func MustLack(b *Bench, part string) {
	b.T.Helper()
	if b.Shows(part) {
		b.T.Errorf("%q is among %q", part, b.Labels())
	}
}

// Equal compares two values.
func Equal[T comparable](b *Bench, what string, got, want T) {
	b.T.Helper()
	if got != want {
		b.T.Errorf("%s is %v, want %v", what, got, want)
	}
}

// Pick opens a list and chooses a name in it.
func Pick(b *Bench, label, name string) {
	b.T.Helper()
	b.Click(label)
	if slices.Contains(b.Labels(), "##search") {
		b.Type(strings.Split(name, "\n")[0])
	}
	b.Click(name)
}

// Post sends a message and plays the step that handles it.
func Post(b *Bench, kind string, args ...string) {
	b.Context.Send(message.New(kind, args...))
	b.Step(1)
}

// Saved returns the document as it is after saving and opening it.
func Saved(b *Bench) *document.Document {
	b.T.Helper()
	name := filepath.Join(b.T.TempDir(), "saved"+asset.SceneExtension)
	data, err := b.Context.Session.Document().Encode(name)
	if err != nil {
		b.T.Fatal(err)
	}
	doc, err := document.Decode(name, data, engine.Opening(Cache, "").Verify)
	if err != nil {
		b.T.Fatal(err)
	}
	return doc
}

// Write puts a file into a temporary folder.
func Write(t testing.TB, name string, data []byte) string {
	t.Helper()
	name = filepath.ToSlash(filepath.Join(t.TempDir(), name))
	if err := os.WriteFile(name, data, 0o644); err != nil {
		t.Fatal(err)
	}
	return name
}

// Tower writes a model with a column of bones and as many morphs, all with awkward names, and a missing texture.
func Tower(t testing.TB, count int) string {
	t.Helper()
	model := &pmx.Model{
		Header: pmx.Header{Version: 2, UTF8: true, VertexWidth: 4, TextureWidth: 4, MaterialWidth: 4, BoneWidth: 4, MorphWidth: 4,
			BodyWidth: 4},
		Names:    pmx.Names{Name: Awkward},
		Vertices: make([]pmx.Vertex, 3), Indices: []uint32{0, 1, 2}, Textures: []string{"gone.png"},
		Materials: []pmx.Material{{Names: pmx.Names{Name: Awkward}, Sphere: -1, Toon: -1, IndexCount: 3}},
	}
	for i := range count {
		names := pmx.Names{Name: fmt.Sprint(i, Awkward)}
		model.Bones = append(model.Bones, pmx.Bone{Names: names, Parent: int32(i - 1), Position: [3]float32{float32(i % 2), float32(i), 0}})
		model.Morphs = append(model.Morphs, pmx.Morph{Names: names, Panel: uint8(1 + i%4), Kind: pmx.VertexMorph})
	}
	data, err := pmx.Encode(model)
	if err != nil {
		t.Fatal(err)
	}
	return Write(t, "tower.pmx", data)
}

// ClipFile writes a motion that switches one IK off and moves one bone.
func ClipFile(t *testing.T, off, bone string) string {
	t.Helper()
	data, err := loaders.EncodeClip(&motion.Clip{
		IK:    []motion.SwitchTrack{{Name: off, Keys: []motion.SwitchKey{{}}}},
		Bones: []motion.BoneTrack{{Name: bone, Keys: []motion.BoneKey{{Rot: [4]float32{3: 1}}, {Frame: 30, Rot: [4]float32{3: 1}}}}},
	}, "")
	if err != nil {
		t.Fatal(err)
	}
	return Write(t, "clip.vmd", data)
}

// Playing describes the layers of the chosen model.
func Playing(b *Bench, alias string) motion.Layer {
	b.T.Helper()
	mixer := b.Context.Model().Mixer()
	if mixer.Find(alias) == rig.None {
		b.T.Fatalf("%q is not playing", alias)
	}
	return mixer.Layer(mixer.Find(alias))
}

// StatusOf returns the status of a controller.
func StatusOf(b *Bench, name string) ik.Status {
	b.T.Helper()
	model := b.Context.Model()
	for _, status := range model.Solver().Statuses(model.Pose()) {
		if status.Controller.Name == name {
			return status
		}
	}
	b.T.Fatalf("there is no controller %q", name)
	return ik.Status{}
}
