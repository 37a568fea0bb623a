package render

import "github.com/go-gl/gl/v3.3-core/gl"

// limits are what the driver can do.
type limits struct {
	maxSide, maxSamples int
	anisotropy          float32 // 0 where it is absent or too slow
}

func readLimits(software bool) limits {
	l := limits{
		maxSide:    min(integer(gl.MAX_TEXTURE_SIZE), integer(gl.MAX_RENDERBUFFER_SIZE)),
		maxSamples: min(integer(gl.MAX_SAMPLES), integer(gl.MAX_COLOR_TEXTURE_SAMPLES), integer(gl.MAX_DEPTH_TEXTURE_SAMPLES)),
	}
	if !software && hasExtension("GL_EXT_texture_filter_anisotropic") {
		gl.GetFloatv(gl.MAX_TEXTURE_MAX_ANISOTROPY, &l.anisotropy)
		l.anisotropy = min(l.anisotropy, 8)
	}
	return l
}

func hasExtension(name string) bool {
	for i := range uint32(integer(gl.NUM_EXTENSIONS)) {
		if gl.GoStr(gl.GetStringi(gl.EXTENSIONS, i)) == name {
			return true
		}
	}
	return false
}

func integer(name uint32) int {
	var value int32
	gl.GetIntegerv(name, &value)
	return int(value)
}
