package texture

import (
	"image"
	"sync/atomic"
)

// Picture is an image that need not stay decoded: once a renderer has its own copy, the file's
// bytes are enough. It is safe for concurrent use.
type Picture struct {
	pixels atomic.Pointer[image.NRGBA]
	file   []byte // nil if it would save too little
	opaque bool
}

// NewPicture holds an image for good. A nil or empty image gives a nil picture.
func NewPicture(pixels *image.NRGBA) *Picture {
	if pixels == nil || pixels.Rect.Empty() {
		return nil
	}
	p := &Picture{opaque: pixels.Opaque()}
	p.pixels.Store(pixels)
	return p
}

// DecodePicture is [Decode] for a picture that can be released. It may keep data.
func DecodePicture(data []byte) (*Picture, error) {
	pixels, err := Decode(data)
	if err != nil {
		return nil, err
	}
	p := NewPicture(pixels)
	if p != nil && len(data) <= len(pixels.Pix)/2 {
		p.file = data
	}
	return p, nil
}

// Pixels returns the image, which is read-only. After Release each call decodes it anew.
// Those of a nil picture are nil.
func (p *Picture) Pixels() *image.NRGBA {
	if p == nil {
		return nil
	}
	pixels := p.pixels.Load()
	if pixels == nil {
		pixels, _ = Decode(p.file) // it has been decoded before
	}
	return pixels
}

// Opaque reports that no pixel is transparent.
func (p *Picture) Opaque() bool { return p.opaque }

// Release lets go of the decoded image if the file is much smaller, and returns the bytes that this frees.
func (p *Picture) Release() int {
	if p.file == nil {
		return 0
	}
	if pixels := p.pixels.Swap(nil); pixels != nil {
		return len(pixels.Pix)
	}
	return 0
}
