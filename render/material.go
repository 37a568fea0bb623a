package render

import "github.com/kazami/kazami/rig"

// material is what morphs have made of a rig.Material.
type material struct {
	rig.Shading
	baseTint, sphereTint, toonTint tint
}

// tint is what morphs do to a texture. Its alpha is the strength of the texture as a whole.
type tint struct{ multiply, add [4]float32 }

var noTint = tint{multiply: [4]float32{1, 1, 1, 1}}

// affine returns the tint as texel × scale + bias, given the value that leaves the material unchanged.
func (t tint) affine(neutral float32) (scale, bias [3]float32) {
	strength := t.multiply[3] + t.add[3]
	for i := range scale {
		scale[i], bias[i] = t.multiply[i]*strength, t.add[i]*strength+neutral*(1-strength)
	}
	return scale, bias
}

// morphMaterials sets each value to stored × the product of the multipliers + the sum of the additions.
func morphMaterials(materials []material, model *rig.Model, weights []float32) {
	for i := range materials {
		materials[i] = material{model.Materials[i].Shading, noTint, noTint, noTint}
	}
	for _, adding := range [...]bool{false, true} {
		for i, weight := range weights {
			if weight == 0 {
				continue
			}
			for j := range model.Morphs[i].Materials {
				offset := &model.Morphs[i].Materials[j]
				if offset.Add != adding {
					continue
				}
				targets := materials
				if offset.Material != rig.None {
					targets = materials[offset.Material:][:1]
				}
				for k := range targets {
					targets[k].apply(offset, weight)
				}
			}
		}
	}
}

func (m *material) apply(offset *rig.MaterialOffset, weight float32) {
	one := func(value *float32, by float32) {
		if offset.Add {
			*value += by * weight
		} else {
			*value *= 1 + (by-1)*weight
		}
	}
	each := func(values, by []float32) {
		for i := range values {
			one(&values[i], by[i])
		}
	}
	tinted := func(t *tint, by [4]float32) {
		if offset.Add {
			each(t.add[:], by[:])
		} else {
			each(t.multiply[:], by[:])
		}
	}
	each(m.Diffuse[:], offset.Diffuse[:])
	each(m.Specular[:], offset.Specular[:])
	each(m.Ambient[:], offset.Ambient[:])
	each(m.EdgeColor[:], offset.EdgeColor[:])
	one(&m.Shininess, offset.Shininess)
	one(&m.EdgeSize, offset.EdgeSize)
	tinted(&m.baseTint, offset.TextureTint)
	tinted(&m.sphereTint, offset.SphereTint)
	tinted(&m.toonTint, offset.ToonTint)
}
