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

// glbPart is the triangles that one of the file's materials covers.
type glbPart struct {
	material int
	corners  []uint32
}

// loadPictures reads the base textures of the materials that are shown. Toon ramps and sphere maps are lost.
func (g *glbBake) loadPictures() (pictures []*texture.Picture, missing []string) {
	hidden := g.hidden
	for _, own := range g.members {
		based := *own.source
		based.Materials = slices.Clone(based.Materials)
		for i := range based.Materials {
			if based.Materials[i].Toon, based.Materials[i].Sphere = rig.None, rig.None; hidden[i] {
				based.Materials[i].Texture = rig.None
			}
		}
		found, problems := loaders.Textures(capture.Files(), own.file, &based)
		pictures, missing, hidden = append(pictures, found...), append(missing, problems...), hidden[len(based.Materials):]
	}
	return pictures, missing
}

// addMaterials adds an unlit material for each of the model's, in the colour that MMD's default light gives it.
// Readers do not keep MMD's order of drawing, so only the triangles that show half-clear texels are blended, under a further material.
func (g *glbBake) addMaterials(ctx context.Context) error {
	pictures, missing := g.loadPictures()
	g.warnings = append(g.warnings, missing...)
	textures, err := g.addTextures(ctx, pictures)
	if err != nil {
		return err
	}
	names, further := portable.Names{}, []gltf.Material(nil)
	for i, shading := range g.firstShadings() {
		const light = 154.0 / 255
		m := &g.model.Materials[i]
		out := gltf.Material{Name: names.Add(m.Name, "material"), AlphaMode: "OPAQUE", DoubleSided: m.TwoSided, Extensions: map[string]struct{}{gltf.Unlit: {}}}
		for c := range 3 {
			out.Surface.Color[c] = toLinear(shading.Ambient[c] + light*shading.Diffuse[c])
		}
		alpha := min(max(shading.Diffuse[3], 0), 1)
		var picture *texture.Picture
		if m.Texture != rig.None && pictures[m.Texture] != nil {
			if picture, out.Surface.Texture = pictures[m.Texture], textures[pictures[m.Texture]]; !picture.Opaque() {
				out.AlphaMode = "MASK"
			}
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
		corners, blended := g.model.Indices[m.FirstIndex:][:m.IndexCount], []uint32(nil)
		if g.hidden[i] {
			corners = nil
		} else if alpha == 1 && out.AlphaMode == "MASK" {
			corners, blended = g.splitHalfClear(corners, picture.Pixels())
		}
		if len(corners) == 0 && len(blended) > 0 {
			out.AlphaMode, corners, blended = "BLEND", blended, nil
		}
		g.Materials, g.ExtensionsUsed, g.parts = append(g.Materials, out), []string{gltf.Unlit}, append(g.parts, glbPart{i, corners})
		if len(blended) > 0 {
			out.Name, out.AlphaMode = names.Add(out.Name+"_clear", ""), "BLEND"
			further, g.parts = append(further, out), append(g.parts, glbPart{len(g.model.Materials) + len(further), blended})
		}
	}
	g.Materials = append(g.Materials, further...)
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
					if offset.Add == adding && offset.Material == i {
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

func (g *glbBake) splitHalfClear(corners []uint32, pixels *image.NRGBA) (masked, blended []uint32) {
	for triangle := range slices.Chunk(corners, 3) {
		var texels [3]rig.Vec3
		for i, vertex := range triangle {
			uv := g.model.Vertices[vertex].UV
			texels[i] = rig.V(float64(uv[0])*float64(pixels.Rect.Dx()), float64(uv[1])*float64(pixels.Rect.Dy()), 0)
		}
		if isHalfClear(texels, pixels) {
			blended = append(blended, triangle...)
		} else {
			masked = append(masked, triangle...)
		}
	}
	return masked, blended
}

// isHalfClear reports a triangle whose half-clear texels are more than the soft edge of a cut-out.
func isHalfClear(texels [3]rig.Vec3, pixels *image.NRGBA) bool {
	const unseen, solid, edgeWidth = 5, 230, 2
	alphaAt := func(x, y float64) uint8 {
		wrap := func(at float64, size int) int { return (int(math.Floor(at))%size + size) % size }
		return pixels.NRGBAAt(wrap(x, pixels.Rect.Dx()), wrap(y, pixels.Rect.Dy())).A
	}
	partly := func(x, y float64) bool { return alphaAt(x, y) > unseen && alphaAt(x, y) <= solid }
	u, v := texels[1].Sub(texels[0]), texels[2].Sub(texels[0])
	rows := float64(min(max(int(math.Sqrt(u.Cross(v).Len())/edgeWidth), 4), 32))
	var solids, edges, areas int
	for i := 1.0 / 3; i < rows; i++ {
		for j := 1.0 / 3; i+j < rows; j++ {
			switch at := texels[0].Add(u.Scale(i / rows)).Add(v.Scale(j / rows)); {
			case alphaAt(at.X, at.Y) > solid:
				solids++
			case !partly(at.X, at.Y):
			case partly(at.X-edgeWidth, at.Y) && partly(at.X+edgeWidth, at.Y) && partly(at.X, at.Y-edgeWidth) && partly(at.X, at.Y+edgeWidth):
				areas++
			default:
				edges++
			}
		}
	}
	return 2*(edges+areas) > solids || 20*areas > solids
}
