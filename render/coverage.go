package render

import (
	"image"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/kazami/kazami/render/internal/gpu"
	"github.com/kazami/kazami/rig"
)

// Many models lay a copy of their mesh over itself, with a texture that is clear but for a highlight. A software
// renderer shades every clear pixel, so there the triangles that cannot show are left out.

// alphaCell is the side, in texels, of the squares that a texture's alpha is summed up in. A triangle
// is judged with one more all round, which is as far as the first five mipmaps reach.
const alphaCell = 32

// alphaMap marks the squares of a texture that have a visible texel.
type alphaMap struct {
	texels, size image.Point
	visible      []bool
}

func newAlphaMap(picture *image.NRGBA) *alphaMap {
	m := &alphaMap{texels: picture.Rect.Size()}
	m.size = m.texels.Add(image.Pt(alphaCell-1, alphaCell-1)).Div(alphaCell)
	m.visible = make([]bool, m.size.X*m.size.Y)
	for y := range m.texels.Y {
		row, cells := picture.Pix[y*picture.Stride:][:4*m.texels.X], m.visible[y/alphaCell*m.size.X:]
		for x := range m.size.X {
			for at := 4*alphaCell*x + 3; !cells[x] && at < min(4*alphaCell*(x+1), len(row)); at += 4 {
				cells[x] = row[at] != 0
			}
		}
	}
	return m
}

// shows reports whether anything is visible under or around a triangle whose UVs are in the unit square.
func (m *alphaMap) shows(a, b, c [2]float32) bool {
	span := func(axis, texels, cells int) (first, end int) {
		cell := func(uv float32) int { return max(0, min(int(uv*float32(texels))/alphaCell, cells)) }
		return max(cell(min(a[axis], b[axis], c[axis]))-1, 0), min(cell(max(a[axis], b[axis], c[axis]))+2, cells)
	}
	left, right := span(0, m.texels.X, m.size.X)
	top, bottom := span(1, m.texels.Y, m.size.Y)
	for y := top; y < bottom; y++ {
		if slices.Contains(m.visible[y*m.size.X:][left:right], true) {
			return true
		}
	}
	return false
}

// coverage is the triangles of a material that its texture lets show.
type coverage struct {
	gpu.Objects
	count   int    // of indices
	indices uint32 // their buffer, or 0 if they are all of the material's or none
}

type coverageKey struct {
	material *rig.Material
	alpha    *alphaMap
}

func newCoverage(group gpu.Objects, model *rig.Model, key coverageKey) *coverage {
	var visible []uint32
	for run := model.Indices[key.material.FirstIndex:][:key.material.IndexCount]; len(run) >= 3; run = run[3:] {
		if key.alpha.shows(model.Vertices[run[0]].UV, model.Vertices[run[1]].UV, model.Vertices[run[2]].UV) {
			visible = append(visible, run[:3]...)
		}
	}
	c := &coverage{Objects: group, count: len(visible)}
	if c.count > 0 && c.count < key.material.IndexCount {
		c.indices = gpu.BufferOf(&c.Objects, visible, gl.STATIC_DRAW)
	}
	return c
}

// drawVisible draws a material's surface, whose texture is bound.
func (p *pass) drawVisible(f *figure, a *part) {
	if !p.software || a.base == nil || a.base.opaque || a.repeats {
		p.drawTriangles(a)
		return
	}
	key := coverageKey{a.source, a.base.alpha.Load()}
	c := p.coverages.get(key, func() *coverage { return newCoverage(p.device.Group(), f.Model, key) })
	if c.indices == 0 {
		p.drawIndices(a.source.FirstIndex, c.count)
		return
	}
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, c.indices)
	p.drawIndices(0, c.count)
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, f.mesh.indices)
}
