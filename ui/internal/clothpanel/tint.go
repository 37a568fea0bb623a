//go:build !headless

package clothpanel

import (
	"slices"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/ui/internal/kit"
)

const heldColor, freeColor kit.Color = 0xff7a1aff, 0x2f9bffff

// showTint gives the view the colours of a cloth, or takes them away.
func (e *Editor) showTint(c *kit.Context, s *selected, shown bool) {
	switch {
	case !shown:
		c.View.Tint, e.tinted = kit.Tint{}, nil
	case e.tinted != s.Cloth || c.View.Tint.Over != s.model.Rig() || c.View.Tint.Alias != s.model.Alias():
		c.View.Tint, e.tinted = kit.Tint{Alias: s.model.Alias(), Over: s.model.Rig(), Model: tintOf(s)}, s.Cloth
	}
}

// tintOf returns the model with nothing but the cloth's triangles, coloured by whether they are held.
func tintOf(s *selected) *rig.Model {
	rgba := func(color kit.Color, alpha float32) [4]float32 {
		const light = 0.6 // by which the default light dims it
		own := color.Vec4()
		return [4]float32{own.X / light, own.Y / light, own.Z / light, alpha}
	}
	model, held, free := *s.model.Rig(), rgba(heldColor, 0.7), rgba(freeColor, 0.25)
	model.Indices, model.Textures, model.ExtraUV = nil, nil, make([][4]float32, len(model.Vertices))
	for _, corners := range s.Triangles {
		model.Indices = append(model.Indices, corners[:]...)
		for _, vertex := range corners {
			model.ExtraUV[vertex] = free
			if s.Held[vertex] {
				model.ExtraUV[vertex] = held
			}
		}
	}
	model.Materials = []rig.Material{{
		Shading: rig.Shading{Diffuse: [4]float32{1, 1, 1, 1}}, IndexCount: len(model.Indices),
		Texture: rig.None, Sphere: rig.None, Toon: rig.None, TwoSided: true, VertexColor: true,
	}}
	model.Morphs = slices.Clone(model.Morphs)
	for i, morph := range model.Morphs {
		model.Morphs[i] = rig.Morph{Vertices: morph.Vertices}
	}
	return &model
}
