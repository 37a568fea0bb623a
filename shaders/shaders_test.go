package shaders_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"github.com/kazami/kazami/internal/corpus"
	"github.com/kazami/kazami/shaders"
)

// variants between them take both sides of every conditional: a vertex shader, a fragment shader and features.
var variants = []string{
	"surface.vert surface.frag",
	"surface.vert surface.frag TEXTURE SPHERE_MULTIPLY TOON SPECULAR",
	"surface.vert surface.frag TEXTURE SPHERE_ADD TOON SELF_SHADOW TINT BLEND",
	"surface.vert surface.frag SPHERE_MULTIPLY SPHERE_EXTRA_UV PLAIN SPECULAR SELF_SHADOW VERTEX_COLOR BLEND",
	"skin.vert flat.frag",
	"skin.vert flat.frag SPHERICAL DUAL_QUATERNION",
	"flat.vert flat.frag EDGE",
	"flat.vert flat.frag ABOVE_FLOOR",
	"flat.vert flat.frag CUTOUT",
	"quad.vert flat.frag CUTOUT",
	"quad.vert image.frag",
	"quad.vert backdrop.frag",
	"quad.vert backdrop.frag GRID",
	"quad.vert resolve.frag SAMPLES=0",
	"quad.vert resolve.frag SAMPLES=0 SLANT",
	"quad.vert resolve.frag SAMPLES=4",
	"sketch.vert sketch.frag",
	"surface.vert surface.frag TOON SOFT_SHADOW STAGE_SHADOW GLOW",
	"surface.vert surface.frag PLAIN ACCESSORY BLEND VEIL",
	"surface.vert surface.frag SOFT_SHADOW BLEND BEHIND_VEIL",
	"surface.vert glow.frag TEXTURE",
	"quad.vert ground.frag",
	"quad.vert spotlight.frag",
	"quad.vert defocus.frag SAMPLES=0 LAYER",
	"quad.vert defocus.frag SAMPLES=0 LAYER SLANT",
	"quad.vert defocus.frag SAMPLES=4 LAYER",
	"quad.vert reduce.frag SAMPLES=2 DIFFUSION FOCUS",
	"quad.vert blur.frag DIFFUSION GLOW",
	"quad.vert bokeh.frag",
	"quad.vert rim.frag",
	"quad.vert look.frag",
	"quad.vert look.frag BLEND FOCUS DIFFUSION GLOW WASH GRADE",
}

// Drivers differ in what they forgive, so the programs are held to Khronos's reference compiler.
func TestProgramsAreStrictGLSL(t *testing.T) {
	validator, err := exec.LookPath("glslangValidator")
	if err != nil {
		corpus.Unavailable(t, err)
	}
	for _, variant := range variants {
		words, folder, arguments := strings.Fields(variant), t.TempDir(), []string{"-l"}
		for i := range words {
			words[i] = strings.ReplaceAll(words[i], "=", " ")
		}
		for _, name := range words[:2] {
			source, err := shaders.Source(name, words[2:]...)
			if err != nil {
				t.Fatal(err)
			}
			if strings.ContainsFunc(source, func(r rune) bool { return r > unicode.MaxASCII }) {
				t.Errorf("%s is not ASCII, which some drivers refuse even in a comment", name)
			}
			path := filepath.Join(folder, name)
			if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
				t.Fatal(err)
			}
			arguments = append(arguments, path)
		}
		if output, err := exec.Command(validator, arguments...).CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s", variant, err, output)
		}
	}
}
