package texture

import (
	"encoding/binary"
	"image"

	"github.com/kazami/kazami/loaders/internal/wire"
)

const (
	ddsHeader         = 128
	ddsExtendedHeader = 148
)

// The bits of a DDS's pixel format.
const (
	ddsAlpha     = 0x00003
	ddsFourCC    = 0x00004
	ddsLuminance = 0x20000
)

// block is a square of 4 x 4 RGBA pixels.
type block [16][4]byte

// compression turns a fixed number of bytes into a block.
type compression struct {
	bytes  int
	expand func(*block, []byte)
}

var (
	dxt1 = compression{8, func(b *block, src []byte) { b.colors(src, true) }}
	dxt3 = compression{16, func(b *block, src []byte) {
		b.colors(src[8:], false)
		for i := range b {
			b[i][3] = src[i/2] >> (i % 2 * 4) & 0xF * 0x11
		}
	}}
	dxt5 = compression{16, func(b *block, src []byte) {
		b.colors(src[8:], false)
		b.blendedAlpha(src)
	}}
)

// dds is the top level of a file's first surface.
type dds struct {
	source
	data   []byte
	pixels int // where they start
}

func openDDS(data []byte) (source, error) {
	if len(data) < ddsHeader {
		return source{}, truncated("DDS header", data)
	}
	d := dds{source{width: i32(data, 16), height: i32(data, 12)}, data, ddsHeader}
	flags, depth := u32(data, 80), i32(data, 88)
	if flags&ddsFourCC == 0 {
		if depth != 8 && depth != 16 && depth != 24 && depth != 32 {
			return source{}, wire.Fault("DDS header", 88, "%d bits a pixel is not supported", depth)
		}
		p := packing{depth / 8, [4]uint32{u32(data, 92), u32(data, 96), u32(data, 100)}}
		if flags&ddsLuminance != 0 {
			p.masks[1], p.masks[2] = p.masks[0], p.masks[0]
		}
		if flags&ddsAlpha != 0 {
			p.masks[3] = u32(data, 104)
		}
		return d.packed(p), nil
	}
	switch code := string(data[84:88]); code {
	case "DXT1":
		return d.compressed(dxt1), nil
	case "DXT2", "DXT3":
		return d.compressed(dxt3), nil
	case "DXT4", "DXT5":
		return d.compressed(dxt5), nil
	case "DX10":
		return d.extended()
	default:
		return source{}, wire.Fault("DDS header", 84, "the format %q is not supported", code)
	}
}

// extended reads the header of Direct3D 10, which numbers its formats.
func (d dds) extended() (source, error) {
	if d.pixels = ddsExtendedHeader; len(d.data) < d.pixels {
		return source{}, truncated("DDS header", d.data)
	}
	switch format := u32(d.data, ddsHeader); format {
	case 27, 28, 29:
		return d.packed(rgba), nil
	case 87, 90, 91:
		return d.packed(bgra), nil
	case 88, 92, 93:
		return d.packed(packing{4, bgr.masks}), nil
	case 70, 71, 72:
		return d.compressed(dxt1), nil
	case 73, 74, 75:
		return d.compressed(dxt3), nil
	case 76, 77, 78:
		return d.compressed(dxt5), nil
	default:
		return source{}, wire.Fault("DDS header", ddsHeader, "DXGI format %d%s is not supported; save it as DXT1, DXT5 or PNG", format, dxgiName(format))
	}
}

// dxgiName returns what editors call a compressed format, in brackets. Each has three numbers.
func dxgiName(format uint32) string {
	for first, name := range map[uint32]string{79: " (BC4)", 82: " (BC5)", 94: " (BC6H)", 97: " (BC7)"} {
		if first <= format && format < first+3 {
			return name
		}
	}
	return ""
}

func (d dds) packed(p packing) source {
	return source{d.width, d.height, func() (*image.NRGBA, error) {
		if d.width*d.height*p.bytes > len(d.data)-d.pixels {
			return nil, truncated("DDS pixels", d.data)
		}
		picture := d.canvas()
		p.unpack(picture.Pix, d.data[d.pixels:])
		return picture, nil
	}}
}

func (d dds) compressed(c compression) source {
	return source{d.width, d.height, func() (*image.NRGBA, error) {
		src := d.data[d.pixels:]
		if (d.width+3)/4*((d.height+3)/4)*c.bytes > len(src) {
			return nil, truncated("DDS pixels", d.data)
		}
		picture, pixels := d.canvas(), new(block)
		for top := 0; top < d.height; top += 4 {
			for left := 0; left < d.width; left, src = left+4, src[c.bytes:] {
				c.expand(pixels, src)
				for y := range min(4, d.height-top) {
					dst := row(picture, top+y, false)[4*left:]
					for x := range min(4, d.width-left) {
						*(*[4]byte)(dst[4*x:]) = pixels[4*y+x]
					}
				}
			}
		}
		return picture, nil
	}}
}

// colors expands two 5-6-5 colours and a choice per pixel. With cutOut, colours in rising order
// make the fourth choice transparent.
func (b *block) colors(src []byte, cutOut bool) {
	var choices [4][4]byte
	for i := range 2 {
		c := u16(src, 2*i)
		red, green, blue := byte(c>>11), byte(c>>5&0x3F), byte(c&0x1F)
		choices[i] = [4]byte{red<<3 | red>>2, green<<2 | green>>4, blue<<3 | blue>>2, 0xFF}
	}
	threeColors := cutOut && u16(src, 0) <= u16(src, 2)
	for channel := range 4 {
		first, second := int(choices[0][channel]), int(choices[1][channel])
		if threeColors {
			choices[2][channel] = byte((first + second) / 2)
		} else {
			choices[2][channel], choices[3][channel] = byte((2*first+second)/3), byte((first+2*second)/3)
		}
	}
	chosen := u32(src, 4)
	for i := range b {
		b[i] = choices[chosen>>(2*i)&3]
	}
}

// blendedAlpha expands two alphas and a choice per pixel among eight steps, or six with 0 and 255.
func (b *block) blendedAlpha(src []byte) {
	choices, steps := [8]byte{src[0], src[1], 7: 0xFF}, 5
	if src[0] > src[1] {
		steps = 7
	}
	for i := 1; i < steps; i++ {
		choices[i+1] = byte(((steps-i)*int(src[0]) + i*int(src[1])) / steps)
	}
	chosen := binary.LittleEndian.Uint64(src) >> 16
	for i := range b {
		b[i][3] = choices[chosen>>(3*i)&7]
	}
}
