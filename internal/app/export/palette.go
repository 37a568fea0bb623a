package export

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"
)

const (
	paletteSize      = 256
	transparentIndex = paletteSize - 1
	cellBits         = 6 // of each channel, in the tables that colours are looked up in
)

// palette maps colours to a GIF's.
type palette struct {
	colors  color.Palette
	nearest []int16 // by cell; -1 until it is first needed
}

// swatch is the pixels that fall into one cell.
type swatch struct {
	mean   [3]float64
	weight float64
}

func cellOf(pixel []uint8) int {
	const drop = 8 - cellBits
	return int(pixel[0]>>drop)<<(2*cellBits) | int(pixel[1]>>drop)<<cellBits | int(pixel[2]>>drop)
}

func isSeen(pixel []uint8) bool { return pixel[3] >= 128 }

// choosePalette splits the pictures' colours into boxes, always the box with the largest error.
func choosePalette(pictures []*image.NRGBA) *palette {
	boxes := []box{newBox(swatchesOf(pictures))}
	for len(boxes) < transparentIndex {
		worst := 0
		for i := range boxes {
			if boxes[i].error > boxes[worst].error {
				worst = i
			}
		}
		low, high := boxes[worst].split()
		if len(low) == 0 || len(high) == 0 {
			break
		}
		boxes[worst] = newBox(low)
		boxes = append(boxes, newBox(high))
	}
	p := &palette{colors: make(color.Palette, paletteSize), nearest: slices.Repeat([]int16{-1}, 1<<(3*cellBits))}
	for i := range transparentIndex {
		mean := boxes[min(i, len(boxes)-1)].mean
		p.colors[i] = color.RGBA{uint8(mean[0] + 0.5), uint8(mean[1] + 0.5), uint8(mean[2] + 0.5), 255}
	}
	p.colors[transparentIndex] = color.RGBA{}
	return p
}

func swatchesOf(pictures []*image.NRGBA) []swatch {
	cells := make([]swatch, 1<<(3*cellBits))
	for _, picture := range pictures {
		for pixel := range slices.Chunk(picture.Pix, 4) {
			if cell := &cells[cellOf(pixel)]; isSeen(pixel) {
				cell.weight++
				for c := range cell.mean {
					cell.mean[c] += (float64(pixel[c]) - cell.mean[c]) / cell.weight
				}
			}
		}
	}
	cells = slices.DeleteFunc(cells, func(s swatch) bool { return s.weight == 0 })
	for i := range cells {
		cells[i].weight = math.Sqrt(cells[i].weight) // or a background would take the colours that a face needs
	}
	return cells
}

type box struct {
	swatches []swatch
	mean     [3]float64
	widest   int // the channel that varies most
	error    float64
}

func newBox(swatches []swatch) box {
	b, total, spread := box{swatches: swatches}, 0.0, [3]float64{}
	for _, s := range swatches {
		total += s.weight
		for c := range b.mean {
			gap := s.mean[c] - b.mean[c]
			b.mean[c] += gap * s.weight / total
			spread[c] += s.weight * gap * (s.mean[c] - b.mean[c])
		}
	}
	if len(swatches) > 1 {
		b.error = slices.Max(spread[:])
		b.widest = slices.Index(spread[:], b.error)
	}
	return b
}

func (b box) split() (low, high []swatch) {
	slices.SortStableFunc(b.swatches, func(x, y swatch) int { return cmp.Compare(x.mean[b.widest], y.mean[b.widest]) })
	at := max(slices.IndexFunc(b.swatches, func(s swatch) bool { return s.mean[b.widest] > b.mean[b.widest] }), 0)
	return b.swatches[:at], b.swatches[at:]
}

// apply gives each pixel its nearest colour. It does not dither, which would crawl in an animation.
func (p *palette) apply(picture *image.NRGBA) *image.Paletted {
	frame := image.NewPaletted(picture.Rect, p.colors)
	for i := range frame.Pix {
		pixel := picture.Pix[4*i : 4*i+4]
		if frame.Pix[i] = transparentIndex; !isSeen(pixel) {
			continue
		}
		index := &p.nearest[cellOf(pixel)]
		if *index < 0 {
			*index = int16(p.colors[:transparentIndex].Index(color.RGBA{pixel[0], pixel[1], pixel[2], 255}))
		}
		frame.Pix[i] = uint8(*index)
	}
	return frame
}
