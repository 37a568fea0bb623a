//go:build !headless

package rigpanel

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kazami/kazami/assets"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/loaders/pmx"
	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/ui/internal/kit"
	"github.com/kazami/kazami/ui/internal/kit/kittest"
)

const (
	mascot = "demo:/mascot.pmd"
	walk   = "demo:/walk.vmd"
	wave   = "demo:/wave.vmd"
	// awkward holds all that ImGui or a message could take for markup.
	awkward = "%s%n##a###b|c\nd"
)

var cache = scene.NewCache(scene.WithDemos(loaders.Disk{}, assets.Demos()))

// open draws a panel, and fails the test if it ends with a notice or an error that was not taken.
func open(t testing.TB, panel kit.Panel, inputs ...string) *kittest.Bench {
	t.Helper()
	b := kittest.New(t, cache, panel, inputs...)
	t.Cleanup(func() {
		notes, _ := b.Context.Session.Notes()
		notes = slices.DeleteFunc(slices.Clone(notes), func(n scene.Note) bool { return n.Level < scene.LevelError })
		if len(b.Notices)+len(notes) > 0 {
			t.Errorf("notices %q, errors %v", b.Notices, notes)
		}
	})
	return b
}

func takeNotice(b *kittest.Bench, part string) {
	b.T.Helper()
	if len(b.Notices) != 1 || !strings.Contains(b.Notices[0], part) {
		b.T.Errorf("notices %q, want one with %q", b.Notices, part)
	}
	b.Notices = nil
}

func shows(b *kittest.Bench, parts ...string) {
	b.T.Helper()
	for _, part := range parts {
		if !b.Shows(part) {
			b.T.Errorf("%q is not among %q", part, b.Labels())
		}
	}
}

func lacks(b *kittest.Bench, part string) {
	b.T.Helper()
	if b.Shows(part) {
		b.T.Errorf("%q is among %q", part, b.Labels())
	}
}

func equal[T comparable](b *kittest.Bench, what string, got, want T) {
	b.T.Helper()
	if got != want {
		b.T.Errorf("%s is %v, want %v", what, got, want)
	}
}

func choice(b *kittest.Bench, label, name string) {
	b.T.Helper()
	b.Click(label)
	if slices.Contains(b.Labels(), "##search") {
		b.Type(strings.Split(name, "\n")[0])
	}
	b.Click(name)
}

func post(b *kittest.Bench, kind string, args ...string) {
	b.Context.Send(message(kind, args...))
	b.Step(1)
}

// saved returns the document as it is after saving and opening it.
func saved(b *kittest.Bench) *scene.Document {
	b.T.Helper()
	name := filepath.Join(b.T.TempDir(), "saved"+scene.SceneExtension)
	data, err := b.Context.Session.Document().Encode(name)
	if err != nil {
		b.T.Fatal(err)
	}
	doc, err := scene.Decode(cache, name, data)
	if err != nil {
		b.T.Fatal(err)
	}
	return doc
}

func write(t testing.TB, name string, data []byte) string {
	t.Helper()
	name = filepath.ToSlash(filepath.Join(t.TempDir(), name))
	if err := os.WriteFile(name, data, 0o644); err != nil {
		t.Fatal(err)
	}
	return name
}

// tower writes a model with a column of bones and as many morphs, all with awkward names, and a missing texture.
func tower(t testing.TB, count int) string {
	t.Helper()
	model := &pmx.Model{
		Header:   pmx.Header{Version: 2, UTF8: true, VertexWidth: 4, TextureWidth: 4, MaterialWidth: 4, BoneWidth: 4, MorphWidth: 4, BodyWidth: 4},
		Names:    pmx.Names{Name: awkward},
		Vertices: make([]pmx.Vertex, 3), Indices: []uint32{0, 1, 2}, Textures: []string{"gone.png"},
		Materials: []pmx.Material{{Names: pmx.Names{Name: awkward}, Sphere: -1, Toon: -1, IndexCount: 3}},
	}
	for i := range count {
		names := pmx.Names{Name: fmt.Sprint(i, awkward)}
		model.Bones = append(model.Bones, pmx.Bone{Names: names, Parent: int32(i - 1), Position: [3]float32{float32(i % 2), float32(i), 0}})
		model.Morphs = append(model.Morphs, pmx.Morph{Names: names, Panel: uint8(1 + i%4), Kind: pmx.VertexMorph})
	}
	data, err := pmx.Encode(model)
	if err != nil {
		t.Fatal(err)
	}
	return write(t, "tower.pmx", data)
}

func panels() []kit.Panel { return []kit.Panel{&IK{}, &Motion{}, &Keys{}, &Models{}, &Console{}} }

func TestTranslations(t *testing.T) { kittest.CheckTranslations(t) }

func TestEveryPanelDrawsEveryDemo(t *testing.T) {
	scenes := [][]string{nil}
	for _, name := range assets.Names() {
		scenes = append(scenes, []string{"demo:" + name})
	}
	for _, inputs := range scenes {
		for _, panel := range panels() {
			t.Run(fmt.Sprint(inputs, panel.ID()), func(t *testing.T) {
				b := open(t, panel, inputs...)
				english := b.Labels()
				kit.Japanese = true
				if b.Step(2); slices.Equal(english, b.Labels()) || b.Context.Session.Modified() {
					t.Errorf("modified %v; in Japanese it shows %q", b.Context.Session.Modified(), b.Labels())
				}
			})
		}
	}
}

// Whatever is clicked, also while recording, no panel may panic or misuse ImGui, and the scene has to stay savable.
func TestRandomClicks(t *testing.T) {
	for seed := range uint64(2) {
		for _, panel := range panels() {
			t.Run(fmt.Sprint(panel.ID(), seed), func(t *testing.T) {
				random := rand.New(rand.NewPCG(seed, 0))
				b := kittest.New(t, cache, panel, "demo:ik-claw", tower(t, 4))
				for range 60 {
					b.Choice = []string{wave, mascot, "demo:/island_lawn.png"}[random.IntN(3)]
					label := b.Labels()[random.IntN(len(b.Labels()))]
					switch session := b.Context.Session; random.IntN(12) {
					case 0:
						session.SetRecording(random.IntN(3) == 0)
					case 1:
						session.Undo()
					case 2:
						b.Drag(label, random.Float32()*2-1)
					default:
						b.Click(label)
					}
					b.Step(1)
				}
				saved(b)
			})
		}
	}
}

func TestLongListsAreClipped(t *testing.T) {
	const count = 2000
	b := open(t, &Motion{}, tower(t, count))
	b.Click("Bone")
	if drawn := len(b.Labels()); drawn > count/2 {
		t.Errorf("%d widgets are drawn", drawn)
	}
}

func BenchmarkPanels(b *testing.B) {
	for _, panel := range panels() {
		b.Run(panel.ID(), func(b *testing.B) {
			bench := open(b, panel, tower(b, 2000), walk)
			for range 2000 {
				bench.Context.Send(message("KEY", "x"))
			}
			bench.Step(1)
			for b.Loop() {
				bench.Frames(1)
			}
		})
	}
}
