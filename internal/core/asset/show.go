package asset

import (
	"fmt"
	"strings"

	"golang.org/x/image/font/opentype"

	"github.com/kazami/kazami/internal/core/lipsync"
	"github.com/kazami/kazami/internal/core/show"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/loaders/text"
	"github.com/kazami/kazami/loaders/texture"
)

// ShapedImage is a picture with its width over its height.
type ShapedImage struct {
	Picture *texture.Picture
	Aspect  float64
}

// ShapedImage returns a picture that is shown in its own proportions.
func (l Loader) ShapedImage(name string) (ShapedImage, error) {
	return Load(l, "shaped image", name, func(files loaders.Files, found string) (ShapedImage, error) {
		picture, err := loaders.Picture(files, found)
		if err != nil || picture == nil {
			return ShapedImage{Aspect: 1}, err
		}
		size := picture.Pixels().Rect.Size()
		return ShapedImage{picture, float64(size.X) / float64(size.Y)}, nil
	})
}

// parsed adapts a function of a file's bytes to Load.
func parsed[T any](parse func(name string, data []byte) (T, error)) func(loaders.Files, string) (T, error) {
	return func(files loaders.Files, name string) (none T, err error) {
		data, err := files.ReadFile(name)
		if err != nil {
			return none, err
		}
		return parse(name, data)
	}
}

// Text returns a text file.
func (l Loader) Text(name string) (string, error) { return Load(l, "text", name, parsed(text.Read)) }

// Lyrics returns the lines of an .lrc file.
func (l Loader) Lyrics(name string) ([]show.Line, error) {
	return Load(l, "lyrics", name, parsed(show.ParseLyrics))
}

// Font returns the first font of a TrueType or OpenType file.
func (l Loader) Font(name string) (*opentype.Font, error) {
	return Load(l, "font", name, parsed(func(name string, data []byte) (font *opentype.Font, err error) {
		fonts, err := opentype.ParseCollection(data)
		if err == nil {
			font, err = fonts.Font(0)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: not a usable font: %w", name, err)
		}
		return font, nil
	}))
}

// readMouth uses hero.lip and hero.pmd.shapemap, where they lie beside the model that was asked for.
func (m *Model) readMouth(files loaders.Files, name string) {
	stem := name[:len(name)-len(Extension(name))]
	lip := readBeside(m, files, stem+".lip", lipsync.ParseLip)
	shapes := readBeside(m, files, name+".shapemap", lipsync.ParseShapeMap)
	if shapes == nil && strings.EqualFold(Extension(name), ".pmx") {
		shapes = readBeside(m, files, stem+".pmd.shapemap", lipsync.ParseShapeMap)
	}
	m.Mouth = lipsync.NewMouth(lip, shapes, m.Rig)
}

// readBeside returns nil for a file that is not there, and also warns of one that is damaged.
func readBeside[T any](m *Model, files loaders.Files, name string, parse func(string, []byte) (*T, error)) *T {
	data, err := files.ReadFile(name)
	if err != nil {
		return nil
	}
	value, err := parse(name, data)
	if err != nil {
		m.Warnings = append(m.Warnings, err.Error())
	}
	return value
}
