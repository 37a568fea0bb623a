package texture

import (
	"image"

	"github.com/kazami/kazami/loaders/internal/wire"
)

// The compressions of a BMP.
const (
	bmpRaw        = 0
	bmpRuns8      = 1
	bmpRuns4      = 2
	bmpMasks      = 3
	bmpAlphaMasks = 6
)

const (
	bmpFileHeader = 14
	bmpOS2Header  = 12
	bmpInfoHeader = 40
)

type bmp struct {
	source
	data        []byte
	header      int // bytes in the second header
	pixels      int // where they start
	depth       int
	compression uint32
	bottomUp    bool
}

// openBMP exists because other decoders drop the alpha that MMD takes from a plain 32-bit file.
func openBMP(data []byte) (source, error) {
	if len(data) < bmpFileHeader+bmpOS2Header {
		return source{}, truncated("BMP header", data)
	}
	b := bmp{data: data, header: i32(data, 14), pixels: i32(data, 10), bottomUp: true}
	switch {
	case b.header == bmpOS2Header:
		b.width, b.height, b.depth = u16(data, 18), u16(data, 20), u16(data, 24)
	case b.header < bmpInfoHeader:
		return source{}, wire.Fault("BMP header", 14, "unknown header of %d bytes", b.header)
	case b.header > len(data)-bmpFileHeader:
		return source{}, truncated("BMP header", data)
	default:
		b.width, b.height, b.depth, b.compression = i32(data, 18), i32(data, 22), u16(data, 28), u32(data, 30)
		if b.height < 0 {
			b.height, b.bottomUp = -b.height, false
		}
	}
	if b.pixels < bmpFileHeader+b.header || b.pixels > len(data) {
		return source{}, wire.Fault("BMP header", 10, "the pixels cannot start at %d", b.pixels)
	}
	masked := b.compression == bmpMasks || b.compression == bmpAlphaMasks
	switch {
	case b.compression == bmpRuns8 && b.depth == 8, b.compression == bmpRuns4 && b.depth == 4:
		return source{b.width, b.height, b.decodeRuns}, nil
	case b.compression == bmpRaw && (b.depth == 1 || b.depth == 2 || b.depth == 4 || b.depth == 8 || b.depth == 24),
		(b.compression == bmpRaw || masked && b.pixels >= 66) && (b.depth == 16 || b.depth == 32):
		return source{b.width, b.height, b.decodeRows}, nil
	}
	return source{}, wire.Fault("BMP header", 28, "%d bits with compression %d is not supported", b.depth, b.compression)
}

func (b bmp) palette() *palette {
	entry := 4
	if b.header == bmpOS2Header {
		entry = 3
	}
	colors, stored := newPalette(), b.data[bmpFileHeader+b.header:b.pixels]
	for i := range min(256, len(stored)/entry) {
		bgr.unpack(colors[4*i:][:4], stored[entry*i:])
	}
	return colors
}

func (b bmp) packing() packing {
	if b.compression == bmpRaw {
		return [...]packing{2: bgr555, 3: bgr, 4: bgra}[b.depth/8]
	}
	p := packing{b.depth / 8, [4]uint32{u32(b.data, 54), u32(b.data, 58), u32(b.data, 62)}}
	if (b.header >= 56 || b.compression == bmpAlphaMasks) && b.pixels >= 70 {
		p.masks[3] = u32(b.data, 66)
	} else if b.header == bmpInfoHeader && b.depth == 32 && p.masks == bgr.masks {
		return bgra
	}
	return p
}

func (b bmp) decodeRows() (*image.NRGBA, error) {
	stride, used := (b.width*b.depth+31)/32*4, (b.width*b.depth+7)/8
	if stride*(b.height-1)+used > len(b.data)-b.pixels { // some writers leave the last row unpadded
		return nil, truncated("BMP pixels", b.data)
	}
	var unpack func(dst, src []byte)
	if b.depth <= 8 {
		colors := b.palette()
		unpack = func(dst, src []byte) { colors.unpack(dst, src, b.depth) }
	} else {
		unpack = b.packing().unpack
	}
	picture := b.canvas()
	for y := range b.height {
		unpack(row(picture, y, b.bottomUp), b.data[b.pixels+y*stride:])
	}
	return ignoreBlankAlpha(picture), nil
}

func (b bmp) decodeRuns() (*image.NRGBA, error) {
	if !b.walkRuns(func(int, int, byte) {}) {
		return nil, truncated("BMP pixels", b.data)
	}
	picture, colors := b.canvas(), b.palette()
	for i := 0; i < len(picture.Pix); i += 4 { // runs may skip pixels
		colors.set(picture.Pix[i:], 0)
	}
	b.walkRuns(func(x, y int, index byte) { colors.set(row(picture, y, b.bottomUp)[4*x:], index) })
	return picture, nil
}

// walkRuns visits each stored pixel that lies in the picture, and reports whether the runs came to an end.
func (b bmp) walkRuns(visit func(x, y int, index byte)) bool {
	const endOfRow, endOfPicture, jump = 0, 1, 2
	x, y, data := 0, 0, b.data[b.pixels:]
	emit := func(count int, from []byte) {
		for i := range min(count, b.width-x) {
			bit := i * b.depth
			visit(x+i, y, from[bit/8%len(from)]<<(bit%8)>>(8-b.depth))
		}
		x += count
	}
	for y < b.height && len(data) >= 2 {
		count, value := int(data[0]), data[1:2]
		data = data[2:]
		switch literal := (int(value[0])*b.depth + 15) / 16 * 2; {
		case count > 0:
			emit(count, value)
		case value[0] == endOfRow:
			x, y = 0, y+1
		case value[0] == endOfPicture:
			return true
		case len(data) < literal:
			return false
		case value[0] == jump:
			x, y, data = x+int(data[0]), y+int(data[1]), data[2:]
		default:
			emit(int(value[0]), data)
			data = data[literal:]
		}
	}
	return y >= b.height
}
