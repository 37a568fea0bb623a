package assets_test

import (
	"bytes"
	"image/png"
	"io/fs"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/kazami/kazami/assets"
	"github.com/kazami/kazami/assets/internal/demo"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
)

const sceneSuffix = ".kazami.toml"

func TestFilesAreWhatTheGeneratorWrites(t *testing.T) {
	generated, err := demo.Files()
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range generated {
		got, err := fs.ReadFile(assets.Demos(), name)
		if err != nil || !bytes.Equal(got, want) && !samePicture(got, want) {
			t.Errorf("%s is missing or out of date: run go generate ./assets", name)
		}
	}
	for _, name := range glob(t, "*") {
		stem := strings.TrimSuffix(strings.TrimSuffix(name, sceneSuffix), ".fst")
		if generated[name] == nil && !slices.Contains(assets.Names(), stem) {
			t.Errorf("%s is neither generated nor the scene or script of a demo", name)
		}
	}
}

// samePicture allows one level, by which the rasteriser's code for different processors rounds differently.
func samePicture(one, other []byte) bool {
	const level = 0x101
	a, errA := png.Decode(bytes.NewReader(one))
	b, errB := png.Decode(bytes.NewReader(other))
	if errA != nil || errB != nil || a.Bounds() != b.Bounds() {
		return false
	}
	apart := func(x, y uint32) uint32 { return max(x, y) - min(x, y) }
	for y := range a.Bounds().Dy() {
		for x := range a.Bounds().Dx() {
			r1, g1, b1, a1 := a.At(x, y).RGBA()
			r2, g2, b2, a2 := b.At(x, y).RGBA()
			if max(apart(r1, r2), apart(g1, g2), apart(b1, b2), apart(a1, a2)) > level {
				return false
			}
		}
	}
	return true
}

func TestModelsLoadWithoutWarningsAndStayLight(t *testing.T) {
	const mostTriangles = 25000
	for _, name := range glob(t, "*.pmd") {
		model := loadModel(t, name)
		if _, warnings := loaders.Textures(files{}, name, model); len(warnings) > 0 {
			t.Errorf("%s: %q", name, warnings)
		}
		if triangles := len(model.Indices) / 3; triangles > mostTriangles {
			t.Errorf("%s has %d triangles", name, triangles)
		}
	}
}

func TestEveryTrackDrivesItsModel(t *testing.T) {
	for _, name := range glob(t, "*.vmd") {
		modelName := "mascot.pmd"
		if strings.HasPrefix(name, "ik-") {
			modelName = strings.TrimSuffix(name, ".vmd") + ".pmd"
		}
		names, warnings := loaders.Match(loadClip(t, name), loadModel(t, modelName))
		if len(warnings) > 0 || slices.Contains(names.Bones, rig.None) || slices.Contains(names.Morphs, rig.None) {
			t.Errorf("%s on %s: tracks go to %v, with warnings %q", name, modelName, names, warnings)
		}
	}
}

func TestLoopsEndAsTheyBegin(t *testing.T) {
	near := func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-3 }
	for _, name := range append(glob(t, "ik-*.vmd"), "idle.vmd", "walk.vmd") {
		clip := loadClip(t, name)
		for _, track := range clip.Bones {
			first, last := track.Keys[0], track.Keys[len(track.Keys)-1]
			if !slices.EqualFunc(first.Pos[:], last.Pos[:], near) || !slices.EqualFunc(first.Rot[:], last.Rot[:], near) {
				t.Errorf("%s: %s begins at %v and ends at %v", name, track.Name, first, last)
			}
		}
		for _, track := range clip.Morphs {
			if first, last := track.Keys[0], track.Keys[len(track.Keys)-1]; !near(first.Weight, last.Weight) {
				t.Errorf("%s: %s begins at %v and ends at %v", name, track.Name, first, last)
			}
		}
	}
}

// files serves the demos to the loaders.
type files struct{}

func (files) ReadFile(name string) ([]byte, error) { return fs.ReadFile(assets.Demos(), name) }

func (files) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(assets.Demos(), name) }

func glob(t *testing.T, pattern string) []string {
	t.Helper()
	names, err := fs.Glob(assets.Demos(), pattern)
	if err != nil || len(names) == 0 {
		t.Fatalf("no files match %s: %v", pattern, err)
	}
	return names
}

func loadModel(t *testing.T, name string) *rig.Model {
	t.Helper()
	model, warnings, err := loaders.Model(files{}, name)
	if err != nil || len(warnings) > 0 {
		t.Fatalf("%s: error %v, warnings %q", name, err, warnings)
	}
	return model
}

func loadClip(t *testing.T, name string) *motion.Clip {
	t.Helper()
	clip, warnings, err := loaders.Clip(files{}, name)
	if err != nil || len(warnings) > 0 {
		t.Fatalf("%s: error %v, warnings %q", name, err, warnings)
	}
	return clip
}
