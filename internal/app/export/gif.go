package export

import (
	"bytes"
	"fmt"
	"image"
	"image/gif"

	"github.com/kazami/kazami/internal/app/atomicfile"
)

// fastestGIF is the highest rate that browsers play; they slow a faster GIF down to 10 frames a second.
const fastestGIF = 50

// animation writes a GIF frame by frame. One palette serves all frames, so that nothing flickers
// and a frame need hold only the pixels that changed.
type animation struct {
	file        *atomicfile.File
	palette     *palette
	rate        rate
	count       int
	transparent bool
	shown       []uint8 // the palette indices that are on screen
}

func openGIF(m Movie, samples func() ([]*image.NRGBA, error)) (reel, error) {
	if m.FPS > fastestGIF {
		return nil, fmt.Errorf("%s: a GIF plays at most %d frames a second", m.Output, fastestGIF)
	}
	file, err := atomicfile.Create(m.Output)
	if err != nil {
		return nil, err
	}
	pictures, err := samples()
	if err != nil {
		file.Discard()
		return nil, err
	}
	return &animation{file: file, palette: choosePalette(pictures), rate: rateOf(m.FPS), transparent: m.Picture.Transparent}, nil
}

func (a *animation) add(picture *image.NRGBA) error {
	frame, disposal := a.palette.apply(picture), byte(gif.DisposalBackground)
	if !a.transparent {
		a.keepChanges(frame)
		disposal = gif.DisposalNone
	}
	// Delays are whole hundredths of a second, so they vary to keep the total right.
	delay := a.rate.hundredths(a.count+1) - a.rate.hundredths(a.count)
	var single bytes.Buffer
	err := gif.EncodeAll(&single, &gif.GIF{
		Image: []*image.Paletted{frame}, Delay: []int{delay}, Disposal: []byte{disposal},
		Config: image.Config{ColorModel: frame.Palette, Width: frame.Rect.Dx(), Height: frame.Rect.Dy()},
	})
	if err != nil {
		return err
	}
	// Package gif only writes whole files, which would hold every frame in memory. Each frame is
	// therefore cut out of a file of its own, from between the header and the trailer.
	const header, loopForever = 13 + 3*paletteSize, "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	data := single.Bytes()[header : single.Len()-1]
	if a.count++; a.count == 1 {
		data = bytes.Join([][]byte{single.Bytes()[:header], []byte(loopForever), data}, nil)
	}
	_, err = a.file.Write(data)
	return err
}

// keepChanges makes the pixels that are already on screen transparent, which compresses well.
func (a *animation) keepChanges(frame *image.Paletted) {
	if a.shown == nil {
		a.shown = bytes.Clone(frame.Pix)
		return
	}
	for i, index := range frame.Pix {
		if index == a.shown[i] {
			frame.Pix[i] = transparentIndex
		}
		a.shown[i] = index
	}
}

func (a *animation) commit() error {
	const trailer = 0x3b
	if _, err := a.file.Write([]byte{trailer}); err != nil {
		return err
	}
	return a.file.Commit()
}

func (a *animation) discard() { a.file.Discard() }
