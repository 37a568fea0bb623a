package texture

import (
	"encoding/binary"
	"math/bits"
)

func u16(data []byte, offset int) int    { return int(binary.LittleEndian.Uint16(data[offset:])) }
func u32(data []byte, offset int) uint32 { return binary.LittleEndian.Uint32(data[offset:]) }
func i32(data []byte, offset int) int    { return int(int32(u32(data, offset))) }

// packing is how a pixel's channels lie in a little-endian number.
type packing struct {
	bytes int
	masks [4]uint32 // red, green, blue, alpha; no alpha mask means opaque
}

var (
	bgr555    = packing{2, [4]uint32{0x7C00, 0x03E0, 0x001F}}
	bgra5551  = packing{2, [4]uint32{0x7C00, 0x03E0, 0x001F, 0x8000}}
	bgr       = packing{3, [4]uint32{0xFF0000, 0xFF00, 0xFF}}
	bgra      = packing{4, [4]uint32{0xFF0000, 0xFF00, 0xFF, 0xFF000000}}
	rgba      = packing{4, [4]uint32{0xFF, 0xFF00, 0xFF0000, 0xFF000000}}
	gray      = packing{1, [4]uint32{0xFF, 0xFF, 0xFF}}
	grayAlpha = packing{2, [4]uint32{0xFF, 0xFF, 0xFF, 0xFF00}}
)

// unpack fills dst with RGBA pixels from src.
func (p packing) unpack(dst, src []byte) {
	switch p {
	case bgr:
		for ; len(dst) >= 4; dst, src = dst[4:], src[3:] {
			dst[0], dst[1], dst[2], dst[3] = src[2], src[1], src[0], 0xFF
		}
	case bgra:
		for ; len(dst) >= 4; dst, src = dst[4:], src[4:] {
			dst[0], dst[1], dst[2], dst[3] = src[2], src[1], src[0], src[3]
		}
	default:
		for ; len(dst) >= 4; dst, src = dst[4:], src[p.bytes:] {
			var stored [4]byte
			copy(stored[:], src[:p.bytes])
			pixel := u32(stored[:], 0)
			for channel, mask := range p.masks {
				dst[channel] = widen(pixel, mask)
			}
			if p.masks[3] == 0 {
				dst[3] = 0xFF
			}
		}
	}
}

// widen scales the bits under mask to a byte.
func widen(pixel, mask uint32) byte {
	if mask == 0 {
		return 0
	}
	shift := bits.TrailingZeros32(mask)
	top := uint64(mask >> shift)
	return byte((uint64(pixel&mask>>shift)*255 + top/2) / top)
}

// palette holds RGBA pixels. An entry that a file leaves out is opaque black.
type palette [256 * 4]byte

func newPalette() *palette {
	p := new(palette)
	for i := 3; i < len(p); i += 4 {
		p[i] = 0xFF
	}
	return p
}

// unpack fills dst from indices of 1, 2, 4 or 8 bits, the highest bits first.
func (p *palette) unpack(dst, src []byte, depth int) {
	for x := range len(dst) / 4 {
		bit := x * depth
		p.set(dst[4*x:], src[bit/8]<<(bit%8)>>(8-depth))
	}
}

func (p *palette) set(dst []byte, index byte) { *(*[4]byte)(dst) = [4]byte(p[4*int(index):]) }
