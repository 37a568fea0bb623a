// Package texture decodes the pictures that MMD models use: PNG, JPEG, GIF, BMP, DDS and TGA, each
// recognised by its content. It also generates the ten toon ramps that models share.
package texture

import (
	"bytes"
	"image"

	"github.com/kazami/kazami/loaders/internal/wire"
)

// The largest picture.
const (
	MaxSide   = 16384
	MaxPixels = 8192 * 8192
)

// source is a picture whose header has been read.
type source struct {
	width, height int
	// decode checks that the file holds the pixels before it allocates them.
	decode func() (*image.NRGBA, error)
}

// Decode returns a picture with its top row first, its origin at (0,0) and no padding in its rows.
// An error reads "section, offset N: cause".
func Decode(data []byte) (*image.NRGBA, error) {
	picture, err := open(data)
	if err != nil {
		return nil, err
	}
	return picture.decode()
}

// Size returns a picture's width and height from its header alone.
func Size(data []byte) (image.Point, error) {
	picture, err := open(data)
	return image.Pt(picture.width, picture.height), err
}

// Detect reports whether data starts as a picture does, even one that is damaged or of a kind that is not supported.
func Detect(data []byte) bool {
	for _, format := range formats {
		if bytes.HasPrefix(data, []byte(format.signature)) {
			return true
		}
	}
	_, err := open(data)
	return err == nil
}

var formats = [...]struct {
	signature string
	open      func([]byte) (source, error)
}{
	{pngSignature, openPNG},
	{"\xFF\xD8\xFF", openJPEG},
	{"GIF8", openGIF},
	{"BM", openBMP},
	{"DDS ", openDDS},
}

func open(data []byte) (source, error) {
	reader := openTGA // which has no signature
	for _, format := range formats {
		if bytes.HasPrefix(data, []byte(format.signature)) {
			reader = format.open
		}
	}
	s, err := reader(data)
	switch {
	case err != nil:
		return source{}, err
	case s.width <= 0 || s.height <= 0:
		return source{}, wire.Fault("header", 0, "a size of %d x %d is no picture", s.width, s.height)
	case s.width > MaxSide || s.height > MaxSide || s.width*s.height > MaxPixels:
		return source{}, wire.Fault("header", 0, "%d x %d is over the limit of %d a side and %d pixels", s.width, s.height, MaxSide, MaxPixels)
	}
	return s, nil
}

func (s source) canvas() *image.NRGBA { return image.NewNRGBA(image.Rect(0, 0, s.width, s.height)) }

func truncated(section string, data []byte) error {
	return wire.Fault(section, len(data), "the file ends too early")
}

// row returns the pixels of the nth row in a file's order.
func row(picture *image.NRGBA, n int, bottomUp bool) []byte {
	if bottomUp {
		n = picture.Rect.Dy() - 1 - n
	}
	return picture.Pix[n*picture.Stride:][:picture.Stride]
}

// ignoreBlankAlpha makes a picture opaque if its fourth channel is only padding.
func ignoreBlankAlpha(picture *image.NRGBA) *image.NRGBA {
	for i := 3; i < len(picture.Pix); i += 4 {
		if picture.Pix[i] != 0 {
			return picture
		}
	}
	for i := 3; i < len(picture.Pix); i += 4 {
		picture.Pix[i] = 0xFF
	}
	return picture
}
