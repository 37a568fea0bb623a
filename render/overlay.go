package render

import (
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/kazami/kazami/internal/picture/overlay"
	"github.com/kazami/kazami/internal/picture/sketch"
)

// sketchOverlays builds the batch that every tile draws.
func (p *pass) sketchOverlays() {
	o := &p.options
	p.batch.Atlas.UseFonts(o.fonts())
	if p.batch.Paint(p.frame, &o.Overlay, sketch.Point{float64(o.Width), float64(o.Height)}, o.scale()); len(p.batch.Vertices) > 0 {
		p.batch.upload(p.Renderer)
	}
}

// batch is the overlays' triangles with their copy in OpenGL.
type batch struct {
	overlay.Painter
	input, buffer, atlas uint32
	atlasVersion         int
}

func (b *batch) upload(r *Renderer) {
	if b.input == 0 {
		var v sketch.Vertex
		const stride = unsafe.Sizeof(v)
		b.input, b.buffer, b.atlas = r.own.vertexArray(), r.own.buffer(0, nil, gl.STREAM_DRAW), r.own.texture(gl.TEXTURE_2D)
		setSampling(gl.NEAREST, gl.NEAREST, gl.CLAMP_TO_EDGE)
		floatAttribute(0, b.buffer, 2, stride, unsafe.Offsetof(v.Position))
		floatAttribute(1, b.buffer, 2, stride, unsafe.Offsetof(v.Local))
		floatAttribute(2, b.buffer, 4, stride, unsafe.Offsetof(v.Shape))
		gl.EnableVertexAttribArray(3)
		gl.VertexAttribPointerWithOffset(3, 4, gl.UNSIGNED_BYTE, true, int32(stride), unsafe.Offsetof(v.Color))
	}
	gl.BindBuffer(gl.ARRAY_BUFFER, b.buffer)
	gl.BufferData(gl.ARRAY_BUFFER, byteSize(b.Vertices), address(b.Vertices), gl.STREAM_DRAW)
	if b.atlasVersion != b.Atlas.Version {
		b.atlasVersion = b.Atlas.Version
		bindTexture(uploadUnit, b.atlas)
		rows := int32(len(b.Atlas.Pix) / sketch.AtlasWidth)
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.R8, sketch.AtlasWidth, rows, 0, gl.RED, gl.UNSIGNED_BYTE, address(b.Atlas.Pix))
	}
}

func (p *pass) drawOverlays() {
	b := &p.batch
	if len(b.Vertices) == 0 {
		return
	}
	shader := p.use(programKey{vertex: "sketch.vert", fragment: "sketch.frag"})
	toClip := p.crop.Mul4(mgl64.Ortho2D(0, float64(p.options.Width), float64(p.options.Height), 0))
	shader.setMatrix("toClip", toClip[:])
	shader.setFloat("sharpness", float64(p.options.Supersample))
	bindTexture(baseUnit, b.atlas)
	gl.Enable(gl.BLEND)
	gl.BindVertexArray(b.input)
	gl.DrawArrays(gl.TRIANGLES, 0, int32(len(b.Vertices)))
}
