package export

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"math"
	"path"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/kazami/kazami/internal/app/capture"
	"github.com/kazami/kazami/internal/app/gltf"
	"github.com/kazami/kazami/internal/core/portable"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/loaders/texture"
	"github.com/kazami/kazami/rig"
)

// addMaterials adds an unlit material for each of the model's, in the colour that MMD's default light gives it.
func (g *glbBake) addMaterials(ctx context.Context, modelFile string) error {
	based := *g.model // without the toon ramps and sphere maps, which are lost
	based.Materials = slices.Clone(based.Materials)
	for i := range based.Materials {
		based.Materials[i].Toon, based.Materials[i].Sphere = rig.None, rig.None
	}
	pictures, missing := loaders.Textures(capture.Files(), modelFile, &based)
	g.warnings = append(g.warnings, missing...)
	textures, err := g.addTextures(ctx, pictures)
	if err != nil {
		return err
	}
	names := portable.Names{}
	for i, shading := range g.firstShadings() {
		const light = 154.0 / 255
		m := &g.model.Materials[i]
		out := gltf.Material{Name: names.Add(m.Name, "material"), AlphaMode: "OPAQUE", DoubleSided: m.TwoSided, Extensions: map[string]struct{}{gltf.Unlit: {}}}
		for c := range 3 {
			out.Surface.Color[c] = toLinear(shading.Ambient[c] + light*shading.Diffuse[c])
		}
		alpha := min(max(shading.Diffuse[3], 0), 1)
		if m.Texture != rig.None && pictures[m.Texture] != nil {
			out.Surface.Texture, out.AlphaMode = textures[pictures[m.Texture]], g.alphaMode(m, pictures[m.Texture])
		}
		switch {
		case alpha == 0:
			out.AlphaMode = "MASK"
		case alpha < 0.975:
			out.AlphaMode = "BLEND"
		default: // 0.98 and 0.99 are how a PMD switches off shadows and culling
			alpha = 1
		}
		out.Surface.Color[3] = alpha
		g.Materials, g.ExtensionsUsed = append(g.Materials, out), []string{gltf.Unlit}
	}
	return nil
}

func toLinear(stored float32) float32 {
	v := min(max(float64(stored), 0), 1)
	if v <= 0.04045 {
		return float32(v / 12.92)
	}
	return float32(math.Pow((v+0.055)/1.055, 2.4))
}

// firstShadings returns the colours of the materials under the morphs of the first frame, which may hide a part of the costume.
func (g *glbBake) firstShadings() []rig.Shading {
	shadings := make([]rig.Shading, len(g.model.Materials))
	for i := range shadings {
		shadings[i] = g.model.Materials[i].Shading
	}
	first, weights := make([]float64, len(g.model.Morphs)), make([]float64, len(g.model.Morphs))
	for i := range first {
		first[i] = g.take.morphs[i][0]
	}
	g.model.ExpandMorphs(first, weights)
	for _, adding := range []bool{false, true} {
		for morph, weight := range weights {
			change := func(values, by []float32) {
				for i := range values {
					if adding {
						values[i] += by[i] * float32(weight)
					} else {
						values[i] *= 1 + (by[i]-1)*float32(weight)
					}
				}
			}
			for _, offset := range g.model.Morphs[morph].Materials {
				for i := range shadings {
					if offset.Add == adding && (offset.Material == i || offset.Material == rig.None) {
						change(shadings[i].Diffuse[:], offset.Diffuse[:])
						change(shadings[i].Ambient[:], offset.Ambient[:])
					}
				}
			}
		}
	}
	return shadings
}

// addTextures stores each picture as a PNG.
func (g *glbBake) addTextures(ctx context.Context, pictures []*texture.Picture) (map[*texture.Picture]*gltf.Reference, error) {
	var encoders errgroup.Group
	encoders.SetLimit(runtime.GOMAXPROCS(0))
	files := make([]bytes.Buffer, len(pictures))
	for i, picture := range pictures {
		if picture != nil && slices.Index(pictures, picture) == i {
			encoders.Go(func() error {
				if ctx.Err() != nil {
					return ctx.Err()
				}
				return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&files[i], picture.Pixels())
			})
		}
	}
	if err := encoders.Wait(); err != nil {
		return nil, err
	}
	textures, names := map[*texture.Picture]*gltf.Reference{}, portable.Names{}
	for i, name := range g.model.Textures {
		if files[i].Len() > 0 {
			textures[pictures[i]] = g.AddTexture(names.Add(strings.TrimSuffix(path.Base(name), path.Ext(name)), "texture"), files[i].Bytes())
		}
	}
	return textures, nil
}

// alphaMode blends only a material that mostly shows half-clear texels, because readers do not keep
// MMD's order of drawing. It looks where the material's triangles are, since a picture may serve many.
func (g *glbBake) alphaMode(m *rig.Material, picture *texture.Picture) string {
	if picture.Opaque() {
		return "OPAQUE"
	}
	pixels := picture.Pixels()
	var solid, partial float64 // areas of the picture
	for corners := range slices.Chunk(g.model.Indices[m.FirstIndex:][:m.IndexCount], 3) {
		var uv [3]rig.Vec3
		for i, vertex := range corners {
			uv[i] = rig.V(float64(g.model.Vertices[vertex].UV[0]), float64(g.model.Vertices[vertex].UV[1]), 0)
		}
		u, v := uv[1].Sub(uv[0]), uv[2].Sub(uv[0])
		const rows = 4
		for i := range rows {
			for j := range rows - i {
				at := uv[0].Add(u.Scale((float64(i) + 1.0/3) / rows)).Add(v.Scale((float64(j) + 1.0/3) / rows))
				if alpha, area := alphaAt(pixels, at.X, at.Y), u.Cross(v).Len()+noise*noise; alpha > 230 {
					solid += area
				} else if alpha > 5 {
					partial += area
				}
			}
		}
	}
	if partial > solid/2 {
		return "BLEND"
	}
	return "MASK"
}

func alphaAt(pixels *image.NRGBA, u, v float64) uint8 {
	wrap := func(at float64, size int) int { return min(int((at-math.Floor(at))*float64(size)), size-1) }
	return pixels.NRGBAAt(wrap(u, pixels.Rect.Dx()), wrap(v, pixels.Rect.Dy())).A
}
