package texture

import (
	"image"

	"github.com/kazami/kazami/loaders/internal/wire"
)

const tgaHeader = 18

// The kinds of TGA, and the bit that adds run-length coding to each.
const (
	tgaMapped = 1
	tgaColor  = 2
	tgaGray   = 3
	tgaRuns   = 8
)

// The bits of a TGA's descriptor.
const (
	tgaAlphaBits   = 0x0F
	tgaRightToLeft = 0x10
	tgaTopDown     = 0x20
)

type tga struct {
	source
	data       []byte
	pixels     int // where they start
	pixelBytes int
	unpack     func(dst, src []byte)
}

func tgaPacking(depth, descriptor byte) (p packing, known bool) {
	switch {
	case depth == 16 && descriptor&tgaAlphaBits != 0:
		return bgra5551, true
	case depth == 15 || depth == 16:
		return bgr555, true
	case depth == 24:
		return bgr, true
	}
	return bgra, depth == 32
}

func openTGA(data []byte) (source, error) {
	unknown := wire.Fault("header", 0, "not a PNG, JPEG, GIF, BMP, DDS or TGA picture")
	if len(data) < tgaHeader || data[1] > 1 {
		return source{}, unknown
	}
	kind, depth, descriptor := data[2]&^tgaRuns, data[16], data[17]
	colorMap := tgaHeader + int(data[0])
	t := tga{data: data, pixelBytes: (int(depth) + 7) / 8}
	t.width, t.height = u16(data, 12), u16(data, 14)
	t.pixels = colorMap + int(data[1])*u16(data, 5)*((int(data[7])+7)/8)
	pixel, colored := tgaPacking(depth, descriptor)
	entry, mapped := tgaPacking(data[7], descriptor)
	switch {
	case kind == tgaColor && colored:
		t.unpack = pixel.unpack
	case kind == tgaGray && depth == 8:
		t.unpack = gray.unpack
	case kind == tgaGray && depth == 16:
		t.unpack = grayAlpha.unpack
	case kind == tgaMapped && depth == 8 && data[1] == 1 && mapped:
		colors := newPalette()
		if first := min(u16(data, 3), 256); t.pixels <= len(data) {
			entry.unpack(colors[4*first:4*min(first+u16(data, 5), 256)], data[colorMap:])
		}
		t.unpack = func(dst, src []byte) { colors.unpack(dst, src, 8) }
	default:
		return source{}, unknown
	}
	if t.pixels > len(data) {
		return source{}, truncated("TGA header", data)
	}
	return source{t.width, t.height, t.decodePixels}, nil
}

func (t tga) decodePixels() (*image.NRGBA, error) {
	if !t.walk(func(int, int, []byte, bool) {}) {
		return nil, truncated("TGA pixels", t.data)
	}
	picture := t.canvas()
	t.walk(func(first, count int, src []byte, repeated bool) {
		dst := picture.Pix[4*first:][:4*count]
		if !repeated {
			t.unpack(dst, src)
			return
		}
		t.unpack(dst[:4], src)
		for filled := 4; filled < len(dst); filled *= 2 {
			copy(dst[filled:], dst[:filled])
		}
	})
	if t.data[17]&tgaTopDown == 0 {
		flipRows(picture)
	}
	if t.data[17]&tgaRightToLeft != 0 {
		flipColumns(picture)
	}
	return ignoreBlankAlpha(picture), nil
}

// walk visits each run of pixels, which may cross rows, and reports whether all are there.
func (t tga) walk(visit func(first, count int, src []byte, repeated bool)) bool {
	data, total := t.data[t.pixels:], t.width*t.height
	for first := 0; first < total; {
		count, repeated := total, false
		if t.data[2]&tgaRuns != 0 && len(data) > 0 {
			count, repeated, data = min(int(data[0]&0x7F)+1, total-first), data[0]&0x80 != 0, data[1:]
		}
		stored := count * t.pixelBytes
		if repeated {
			stored = t.pixelBytes
		}
		if stored > len(data) {
			return false
		}
		visit(first, count, data, repeated)
		first, data = first+count, data[stored:]
	}
	return true
}

func flipRows(picture *image.NRGBA) {
	spare := make([]byte, picture.Stride)
	for y := range picture.Rect.Dy() / 2 {
		top, bottom := row(picture, y, false), row(picture, y, true)
		copy(spare, top)
		copy(top, bottom)
		copy(bottom, spare)
	}
}

func flipColumns(picture *image.NRGBA) {
	for y := range picture.Rect.Dy() {
		for rest := row(picture, y, false); len(rest) >= 8; rest = rest[4 : len(rest)-4] {
			left, right := (*[4]byte)(rest), (*[4]byte)(rest[len(rest)-4:])
			*left, *right = *right, *left
		}
	}
}
