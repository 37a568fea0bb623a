package render

import (
	"encoding/binary"
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/render/internal/gpu"
)

// tileSide bounds the memory that a large picture takes. Every supersampling factor divides it.
const tileSide = 2040

// Picture draws a frame and returns it with straight alpha. It may be larger than OpenGL's limits.
func (r *Renderer) Picture(frame *display.Frame, options Options) (*image.NRGBA, error) {
	if err := options.check(MaxPictureSide); err != nil {
		return nil, err
	}
	options.Supersample = max(options.Supersample, 1)
	options.Progressive = false
	factor := options.Supersample
	picture := image.NewNRGBA(image.Rect(0, 0, options.Width, options.Height))
	side := min(tileSide, r.maxSide) / factor
	step := image.Pt(evenShare(options.Width, side), evenShare(options.Height, side))
	err := r.run(r.tile, step.Mul(factor), frame, options, func(p *pass) {
		if step != picture.Rect.Size() && p.look.Spreads() {
			p.drawOverview()
		}
		for y := 0; y < options.Height; y += step.Y {
			for x := 0; x < options.Width; x += step.X {
				part := image.Rectangle{Max: step}.Add(image.Pt(x, y))
				p.draw(image.Rectangle{part.Min.Mul(factor), part.Max.Mul(factor)})
				r.tile.read(picture.SubImage(part).(*image.NRGBA), factor)
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return picture, nil
}

// evenShare cuts a length into the fewest equal parts that are no longer than longest.
func evenShare(length, longest int) int {
	parts := (length + longest - 1) / longest
	return (length + parts - 1) / parts
}

// read fills a picture from the target's top left corner, averaging squares of factor pixels.
func (t *Target) read(picture *image.NRGBA, factor int) {
	width, height := picture.Rect.Dx(), picture.Rect.Dy()
	stride := 4 * width * factor
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.result.Framebuffer)
	const band = 64 // rows of the picture read at once
	pixels := make([]byte, stride*factor*band)
	for top := 0; top < height; top += band {
		rows := min(band, height-top)
		bottom := t.Size().Y - (top+rows)*factor
		gl.ReadPixels(0, int32(bottom), int32(width*factor), int32(rows*factor), gl.RGBA, gl.UNSIGNED_BYTE, gpu.Address(pixels))
		for y := range rows {
			row := picture.Pix[(top+y)*picture.Stride:][:4*width]
			averageDown(row, pixels[(rows-1-y)*factor*stride:], factor)
			unpremultiply(row)
		}
	}
}

// averageDown makes one row from factor rows that are factor times as wide.
func averageDown(row, source []byte, factor int) {
	if factor == 1 {
		copy(row, source)
		return
	}
	// Each channel gets 16 bits of one word, so a single addition sums all four.
	const lanes, ones = 0x00FF00FF00FF00FF, 0x0001000100010001
	stride, area := len(row)*factor, uint64(factor*factor)
	reciprocal := (1<<16 + area - 1) / area // exact for every sum of that many bytes
	for i := 0; i < len(row); i += 4 {
		sum := area / 2 * ones
		for y := range factor {
			for line := source[y*stride+i*factor:][:4*factor]; len(line) >= 4; line = line[4:] {
				pixel := uint64(binary.LittleEndian.Uint32(line))
				sum += (pixel | pixel<<24) & lanes
			}
		}
		mean := func(lane int) byte { return byte((sum >> (16 * lane) & 0xFFFF) * reciprocal >> 16) }
		row[i], row[i+1], row[i+2], row[i+3] = mean(0), mean(2), mean(1), mean(3)
	}
}

func unpremultiply(row []byte) {
	for ; len(row) >= 4; row = row[4:] {
		if alpha := int(row[3]); alpha != 0 && alpha != 255 {
			for i, value := range row[:3] {
				row[i] = byte(min((int(value)*255+alpha/2)/alpha, 255))
			}
		}
	}
}
