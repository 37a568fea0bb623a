package report

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/kazami/kazami/internal/app/atomicfile"
	"github.com/kazami/kazami/loaders"
)

// Spool holds a run's pictures in a temporary folder until its report is saved, so that a long run
// does not keep them in memory and an interrupted one leaves the last report whole.
type Spool struct {
	once   sync.Once
	folder *atomicfile.Staging
	err    error
}

// Add gives a shot a picture. Different shots may be served at once.
func (s *Spool) Add(shot *Shot, kind Kind, png []byte) error {
	if s.once.Do(func() { s.folder, s.err = atomicfile.NewStaging(os.TempDir() + string(filepath.Separator)) }); s.err != nil {
		return s.err
	}
	name := fmt.Sprintf("%d-%s.png", shot.Index, kind)
	if err := os.WriteFile(s.folder.Path(name), png, 0o600); err != nil {
		return err
	}
	shot.source, *shot.stored.byKind()[kind] = os.DirFS(s.folder.Path(".")), name
	return nil
}

// Close removes the pictures.
func (s *Spool) Close() {
	if s.folder != nil {
		s.folder.Remove()
	}
}

// Picture returns one of a shot's PNG files, or nil if it has none of that kind.
func (s *Shot) Picture(kind Kind) ([]byte, error) {
	name := *s.stored.byKind()[kind]
	if name == "" {
		return nil, nil
	}
	return readFile(s.source, name)
}

// readFile reads from a report, which may have come from anywhere.
func readFile(source fs.FS, name string) ([]byte, error) {
	if !fs.ValidPath(name) {
		return nil, fmt.Errorf("%q is not inside the report", name)
	}
	info, err := fs.Stat(source, name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s is not in the report: %w", name, fs.ErrNotExist)
	case err != nil:
		return nil, err
	case !loaders.IsFile(info.Mode()) || info.Size() > loaders.MaxFileBytes:
		return nil, fmt.Errorf("%s is not a plain file of at most %d MiB", name, loaders.MaxFileBytes>>20)
	}
	file, err := source.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	data, err := io.ReadAll(io.LimitReader(file, loaders.MaxFileBytes))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return data, nil
}

// Thumbnail returns a small JPEG of a picture, over a chequer where it is transparent.
func Thumbnail(picture *image.NRGBA) ([]byte, error) {
	const side, square = 240, 8
	from := picture.Rect.Size()
	longest := max(from.X, from.Y, side)
	to := image.Pt(max(1, from.X*side/longest), max(1, from.Y*side/longest))
	small := image.NewRGBA(image.Rectangle{Max: to})
	for y := range to.Y {
		for x := range to.X {
			area := image.Rect(x*from.X/to.X, y*from.Y/to.Y, (x+1)*from.X/to.X, (y+1)*from.Y/to.Y)
			small.SetRGBA(x, y, meanOver(picture, area, 255-32*((x/square+y/square)%2)))
		}
	}
	var data bytes.Buffer
	err := jpeg.Encode(&data, small, &jpeg.Options{Quality: 75})
	return data.Bytes(), err
}

func meanOver(picture *image.NRGBA, area image.Rectangle, grey int) color.RGBA {
	var r, g, b, cover int
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for row := picture.Pix[picture.PixOffset(area.Min.X, y):][:4*area.Dx()]; len(row) >= 4; row = row[4:] {
			alpha := int(row[3])
			r, g, b, cover = r+int(row[0])*alpha, g+int(row[1])*alpha, b+int(row[2])*alpha, cover+alpha
		}
	}
	full := 255 * area.Dx() * area.Dy()
	behind := grey * (full - cover)
	return color.RGBA{uint8((r + behind) / full), uint8((g + behind) / full), uint8((b + behind) / full), 255}
}
