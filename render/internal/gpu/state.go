package gpu

import (
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// ResetState sets everything that drawing relies on, since a context may be shared with other code.
func ResetState() {
	for _, capability := range [...]uint32{
		gl.BLEND, gl.CULL_FACE, gl.DEPTH_TEST, gl.STENCIL_TEST, gl.SCISSOR_TEST, gl.DITHER, gl.FRAMEBUFFER_SRGB,
	} {
		gl.Disable(capability)
	}
	gl.Enable(gl.MULTISAMPLE)
	gl.BlendEquation(gl.FUNC_ADD)
	gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
	gl.DepthFunc(gl.LEQUAL)
	gl.DepthMask(true)
	gl.StencilMask(0xFF)
	WriteColor(true)
	gl.PolygonMode(gl.FRONT_AND_BACK, gl.FILL)
	for _, layout := range [...]uint32{gl.UNPACK_ROW_LENGTH, gl.PACK_ROW_LENGTH} {
		gl.PixelStorei(layout, 0)
	}
	gl.PixelStorei(gl.UNPACK_ALIGNMENT, 4)
	gl.PixelStorei(gl.PACK_ALIGNMENT, 4)
	gl.ActiveTexture(gl.TEXTURE0)
	gl.BindVertexArray(0)
	gl.UseProgram(0)
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
}

// Enable switches a capability on or off.
func Enable(capability uint32, on bool) {
	if on {
		gl.Enable(capability)
	} else {
		gl.Disable(capability)
	}
}

// WriteColor lets drawing change colours, or only depth.
func WriteColor(on bool) { gl.ColorMask(on, on, on, on) }

// Cull drops one side of triangles: gl.BACK, gl.FRONT or gl.NONE.
func Cull(side uint32) {
	Enable(gl.CULL_FACE, side != gl.NONE)
	if side != gl.NONE {
		gl.FrontFace(gl.CW)
		gl.CullFace(side)
	}
}

// Scissor confines drawing to an area, in OpenGL's pixels, which count from the bottom.
func Scissor(area image.Rectangle) {
	gl.Enable(gl.SCISSOR_TEST)
	gl.Scissor(int32(area.Min.X), int32(area.Min.Y), int32(area.Dx()), int32(area.Dy()))
}

// BindTexture binds a 2D texture.
func BindTexture(unit, id uint32) {
	gl.ActiveTexture(gl.TEXTURE0 + unit)
	gl.BindTexture(gl.TEXTURE_2D, id)
}

// SetSampling configures the bound texture.
func SetSampling(minify, magnify, wrap int32) {
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, minify)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, magnify)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, wrap)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, wrap)
}

// FloatAttribute feeds a shader input from a buffer.
func FloatAttribute(location, buffer uint32, components int32, stride, offset uintptr) {
	gl.BindBuffer(gl.ARRAY_BUFFER, buffer)
	gl.EnableVertexAttribArray(location)
	gl.VertexAttribPointerWithOffset(location, components, gl.FLOAT, false, int32(stride), offset)
}
