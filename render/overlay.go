package render

import (
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/kazami/kazami/internal/picture/overlay"
	"github.com/kazami/kazami/internal/picture/sketch"
	"github.com/kazami/kazami/render/internal/gpu"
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
		b.input, b.buffer, b.atlas = r.own.NewVertexArray(), r.own.NewBuffer(0, nil, gl.STREAM_DRAW), r.own.NewTexture(gl.TEXTURE_2D)
		gpu.SetSampling(gl.NEAREST, gl.NEAREST, gl.CLAMP_TO_EDGE)
		gpu.FloatAttribute(0, b.buffer, 2, stride, unsafe.Offsetof(v.Position))
		gpu.FloatAttribute(1, b.buffer, 2, stride, unsafe.Offsetof(v.Local))
		gpu.FloatAttribute(2, b.buffer, 4, stride, unsafe.Offsetof(v.Shape))
		gl.EnableVertexAttribArray(3)
		gl.VertexAttribPointerWithOffset(3, 4, gl.UNSIGNED_BYTE, true, int32(stride), unsafe.Offsetof(v.Color))
	}
	gl.BindBuffer(gl.ARRAY_BUFFER, b.buffer)
	gl.BufferData(gl.ARRAY_BUFFER, gpu.ByteSize(b.Vertices), gpu.Address(b.Vertices), gl.STREAM_DRAW)
	if b.atlasVersion != b.Atlas.Version {
		b.atlasVersion = b.Atlas.Version
		gpu.BindTexture(gpu.UploadUnit, b.atlas)
		rows := int32(len(b.Atlas.Pix) / sketch.AtlasWidth)
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.R8, sketch.AtlasWidth, rows, 0, gl.RED, gl.UNSIGNED_BYTE, gpu.Address(b.Atlas.Pix))
	}
}

func (p *pass) drawOverlays() {
	b := &p.batch
	if len(b.Vertices) == 0 {
		return
	}
	shader := p.device.Use(gpu.Key{Vertex: "sketch.vert", Fragment: "sketch.frag"})
	toClip := p.crop.Mul4(mgl64.Ortho2D(0, float64(p.options.Width), float64(p.options.Height), 0))
	shader.SetMatrix("toClip", toClip[:])
	shader.SetFloat("sharpness", float64(p.options.Supersample))
	gpu.BindTexture(gpu.BaseUnit, b.atlas)
	gl.Enable(gl.BLEND)
	gl.BindVertexArray(b.input)
	gl.DrawArrays(gl.TRIANGLES, 0, int32(len(b.Vertices)))
}
