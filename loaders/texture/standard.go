package texture

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"

	"github.com/kazami/kazami/loaders/internal/wire"
)

// The standard library's decoders allocate a picture as soon as they have read its size, so each
// is preceded by a check that the file is whole and long enough for that size.

const pngSignature = "\x89PNG\r\n\x1A\n"

func openPNG(data []byte) (source, error) {
	const firstChunkEnd = 33
	if len(data) < firstChunkEnd {
		return source{}, truncated("PNG header", data)
	}
	if string(data[12:16]) != "IHDR" {
		return source{}, wire.Fault("PNG header", 12, "the first chunk is not IHDR")
	}
	width, height := int(binary.BigEndian.Uint32(data[16:])), int(binary.BigEndian.Uint32(data[20:]))
	return source{width, height, func() (*image.NRGBA, error) {
		chunks, compressed, err := pngChunks(data)
		if err != nil {
			return nil, err
		}
		const bestDeflateRatio = 1032
		channels := [8]int64{1, 1, 3, 1, 2, 1, 4, 1}[data[25]%8]
		if int64(compressed)*bestDeflateRatio*8 < int64(width*height)*channels*int64(data[24]) {
			return nil, truncated("PNG pixels", data)
		}
		picture, err := png.Decode(io.MultiReader(chunks...))
		if err != nil {
			return nil, wire.Fault("PNG pixels", firstChunkEnd, "%v", err)
		}
		return straightAlpha(picture), nil
	}}, nil
}

// pngChunks returns the chunks that make the picture, and the size of its compressed pixels. It
// leaves out the others, in which editors often leave bad checksums that other viewers ignore.
func pngChunks(data []byte) (chunks []io.Reader, compressed int, err error) {
	const framing = 12
	start := 0 // of the chunks that are kept and not yet listed
	for offset := len(pngSignature); len(data)-offset >= framing; {
		length := binary.BigEndian.Uint32(data[offset:])
		if int64(length) > int64(len(data)-offset-framing) {
			break
		}
		end := offset + framing + int(length)
		switch kind := string(data[offset+4 : offset+8]); kind {
		case "IHDR", "PLTE", "tRNS", "IDAT", "IEND":
			if crc32.ChecksumIEEE(data[offset+4:end-4]) != binary.BigEndian.Uint32(data[end-4:]) {
				return nil, 0, wire.Fault("PNG chunks", offset, "%s has a wrong checksum", kind)
			}
			if kind == "IEND" {
				return append(chunks, bytes.NewReader(data[start:end])), compressed, nil
			}
			if kind == "IDAT" {
				compressed += int(length)
			}
		default:
			if start < offset {
				chunks = append(chunks, bytes.NewReader(data[start:offset]))
			}
			start = end
		}
		offset = end
	}
	return nil, 0, truncated("PNG chunks", data)
}

func openJPEG(data []byte) (source, error) {
	return openStandard("JPEG", data, jpeg.DecodeConfig, jpeg.Decode, func(pixels int) bool {
		const mostPixelsPerByte = 8 * 64 // every block of 8 x 8 takes a bit at least
		scan := bytes.Index(data, []byte{0xFF, 0xDA})
		return scan >= 0 && bytes.Contains(data[scan:], []byte{0xFF, 0xD9}) && (len(data)-scan)*mostPixelsPerByte >= pixels
	})
}

func openGIF(data []byte) (source, error) {
	return openStandard("GIF", data, gif.DecodeConfig, gif.Decode, func(pixels int) bool {
		const mostPixelsPerByte = 4096 // the longest string of one code
		return len(data)*mostPixelsPerByte >= pixels
	})
}

func openStandard(
	name string, data []byte,
	header func(io.Reader) (image.Config, error), decode func(io.Reader) (image.Image, error), holds func(pixels int) bool,
) (source, error) {
	reader := bytes.NewReader(data)
	config, err := header(reader)
	if err != nil {
		return source{}, wire.Fault(name+" header", len(data)-reader.Len(), "%v", err)
	}
	s := source{width: config.Width, height: config.Height}
	s.decode = func() (*image.NRGBA, error) {
		if !holds(s.width * s.height) {
			return nil, truncated(name+" pixels", data)
		}
		reader.Reset(data)
		picture, err := decode(reader)
		if err != nil {
			return nil, wire.Fault(name+" pixels", len(data)-reader.Len(), "%v", err)
		}
		if picture.Bounds() != image.Rect(0, 0, s.width, s.height) { // a GIF's frame may be a part of it
			whole := s.canvas()
			draw.Draw(whole, whole.Rect, picture, image.Point{}, draw.Src)
			return whole, nil
		}
		return straightAlpha(picture), nil
	}
	return s, nil
}

// straightAlpha keeps the colour of transparent pixels, which filtering blends into their
// neighbours, and copies nothing where the layout is already right.
func straightAlpha(picture image.Image) *image.NRGBA {
	switch p := picture.(type) {
	case *image.NRGBA:
		return p
	case *image.RGBA: // the decoders give this only for opaque pictures
		return (*image.NRGBA)(p)
	case *image.NRGBA64:
		narrow := image.NewNRGBA(p.Rect)
		for i := range narrow.Pix {
			narrow.Pix[i] = p.Pix[2*i]
		}
		return narrow
	case *image.Paletted:
		colors, expanded := newPalette(), image.NewNRGBA(p.Rect)
		for i, entry := range p.Palette {
			c, _ := color.NRGBAModel.Convert(entry).(color.NRGBA)
			copy(colors[4*i:], []byte{c.R, c.G, c.B, c.A})
		}
		for y := range p.Rect.Dy() {
			colors.unpack(row(expanded, y, false), p.Pix[y*p.Stride:], 8)
		}
		return expanded
	}
	opaque := image.NewRGBA(picture.Bounds())
	draw.Draw(opaque, opaque.Rect, picture, image.Point{}, draw.Src)
	return (*image.NRGBA)(opaque)
}
