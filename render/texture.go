package render

import (
	"encoding/binary"
	"image"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"github.com/go-gl/gl/v3.3-core/gl"

	pictures "github.com/kazami/kazami/loaders/texture"
	"github.com/kazami/kazami/render/internal/gpu"
)

// textureUse is what an image is uploaded for.
type textureUse uint8

const (
	asPicture textureUse = iota
	asSphere             // a picture too, but apart, since one draw may read an image both ways
	asRamp               // a toon: its first column alone
)

type textureKey struct {
	picture *pictures.Picture
	use     textureUse
}

// texture is an image that is uploaded when it is first bound, since many are only ever revealed by a morph.
type texture struct {
	gpu.Objects
	textureKey
	limits
	id         uint32 // 0 until it is whole
	access     access // as it is set up now
	configured bool

	// While it is uploaded over several draws:
	transfer  *transfer
	miniature chan *image.NRGBA
	standIn   *texture

	opaque bool
	alpha  atomic.Pointer[alphaMap] // of one that is not opaque, once it is whole
	white  bool                     // a ramp that changes nothing
	shade  [3]float32               // a ramp's darkest end
}

// texture returns nil for a missing image.
func (r *Renderer) texture(source *pictures.Picture, use textureUse) *texture {
	if source == nil {
		return nil
	}
	key := textureKey{source, use}
	return r.textures.get(key, func() *texture {
		t := &texture{Objects: r.device.Group(), textureKey: key, limits: r.limits}
		if use != asRamp {
			t.opaque = source.Opaque()
			return t
		}
		column := firstColumn(source.Pixels()).Pix
		t.opaque, t.white = true, true
		for _, value := range column {
			t.white = t.white && value == 255
		}
		for i := range t.shade {
			t.shade[i] = float32(column[len(column)-4+i]) / 255
		}
		return t
	})
}

// access is how a picture is read. Each shortcut saves a software renderer a tenth of a frame.
type access struct {
	repeat bool
	// oneLevel reads the nearest mipmap alone, which supersampling leaves no way to tell.
	oneLevel bool
}

func (t *texture) bind(unit uint32) { t.bindAs(unit, access{}) }

func (t *texture) bindAs(unit uint32, how access) {
	if t.id == 0 {
		t.upload()
	}
	gpu.BindTexture(unit, t.id)
	if t.configured && how == t.access {
		return
	}
	if !t.configured && t.use == asPicture && t.anisotropy > 1 {
		gl.TexParameterf(gl.TEXTURE_2D, gl.TEXTURE_MAX_ANISOTROPY, t.anisotropy)
	}
	t.access, t.configured = how, true
	minify, wrap := int32(gl.LINEAR_MIPMAP_LINEAR), int32(gl.CLAMP_TO_EDGE)
	if t.use == asRamp {
		minify = gl.LINEAR
	} else if how.oneLevel {
		minify = gl.LINEAR_MIPMAP_NEAREST
	}
	if how.repeat {
		wrap = gl.REPEAT
	}
	gpu.SetSampling(minify, gl.LINEAR, wrap)
}

func (t *texture) Release() {
	t.dropInterim()
	t.Objects.Release()
}

func (t *texture) upload() {
	t.dropInterim()
	t.id = t.NewTexture(gl.TEXTURE_2D)
	defer release(t.picture)
	index := int32(0)
	for level := range t.levels {
		size := level.Rect.Size()
		gl.PixelStorei(gl.UNPACK_ROW_LENGTH, int32(level.Stride/4))
		gl.TexImage2D(gl.TEXTURE_2D, index, gl.RGBA8, int32(size.X), int32(size.Y), 0, gl.RGBA, gl.UNSIGNED_BYTE, gpu.Address(level.Pix))
		index++
	}
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, 0)
}

// levels yields the mipmaps, largest first. They are made here so that every driver gets the same ones.
func (t *texture) levels(yield func(*image.NRGBA) bool) {
	level := t.picture.Pixels()
	if t.use == asRamp {
		level = firstColumn(level)
	}
	// Every level is made in one buffer, over the level before it.
	scratch := scratchPixels.Get().(*[]byte)
	defer scratchPixels.Put(scratch)
	if !t.opaque {
		t.alpha.Store(newAlphaMap(level))
		level = premultiplied(level, scratch)
	}
	for max(level.Rect.Dx(), level.Rect.Dy()) > t.maxSide {
		level = halved(level, scratch)
	}
	for yield(level) && t.use != asRamp && level.Rect.Size() != image.Pt(1, 1) {
		level = halved(level, scratch)
	}
}

// released counts the bytes of pictures that have been let go but that the process still holds.
var released atomic.Int64

// release drops Go's copy of an uploaded picture. The memory is handed back as the uploads go, so
// that a model's textures are never all held twice.
func release(picture *pictures.Picture) {
	const worthCollecting = 8 << 20
	if released.Add(int64(picture.Release())) >= worthCollecting {
		released.Store(0)
		debug.FreeOSMemory()
	}
}

var scratchPixels = sync.Pool{New: func() any { return new([]byte) }}

func imageIn(scratch *[]byte, size image.Point) *image.NRGBA {
	if len(*scratch) < 4*size.X*size.Y {
		*scratch = make([]byte, 4*size.X*size.Y)
	}
	return &image.NRGBA{Pix: *scratch, Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}
}

func firstColumn(source *image.NRGBA) *image.NRGBA {
	column := image.NewNRGBA(image.Rect(0, 0, 1, source.Rect.Dy()))
	for y := range source.Rect.Dy() {
		copy(column.Pix[4*y:][:3], source.Pix[y*source.Stride:])
		column.Pix[4*y+3] = 255
	}
	return column
}

func premultiplied(source *image.NRGBA, scratch *[]byte) *image.NRGBA {
	result := imageIn(scratch, source.Rect.Size())
	for y := range result.Rect.Dy() {
		row := result.Pix[y*result.Stride:][:result.Stride]
		copy(row, source.Pix[y*source.Stride:])
		for ; len(row) >= 4; row = row[4:] {
			if alpha := uint32(row[3]); alpha != 255 {
				for i, value := range row[:3] {
					row[i] = byte((uint32(value)*alpha + 127) / 255)
				}
			}
		}
	}
	return result
}

// halved averages squares of four pixels. On an odd side they are spread evenly, so that the image does not drift.
func halved(source *image.NRGBA, scratch *[]byte) *image.NRGBA {
	from := source.Rect.Size()
	to := image.Pt(max(from.X/2, 1), max(from.Y/2, 1))
	result := imageIn(scratch, to)
	pair := func(i, from, to int) (first, second int) {
		first = 2 * i
		if from&1 == 1 && first >= to {
			first++
		}
		return first, min(first+1, from-1)
	}
	// Each channel gets 16 bits of one word, so a single addition sums all four.
	const lanes = 0x00FF00FF00FF00FF
	spread := func(row []byte, x int) uint64 {
		pixel := uint64(binary.LittleEndian.Uint32(row[4*x:]))
		return (pixel | pixel<<24) & lanes
	}
	for y := range to.Y {
		y0, y1 := pair(y, from.Y, to.Y)
		upper, lower, row := source.Pix[y0*source.Stride:], source.Pix[y1*source.Stride:], result.Pix[y*result.Stride:]
		for x := range to.X {
			x0, x1 := pair(x, from.X, to.X)
			mean := (spread(upper, x0) + spread(upper, x1) + spread(lower, x0) + spread(lower, x1) + 0x0002000200020002) >> 2 & lanes
			binary.LittleEndian.PutUint32(row[4*x:], uint32(mean|mean>>24))
		}
	}
	return result
}
