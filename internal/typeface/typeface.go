// Package typeface finds the font for a letter: the built-in M+, or else one of the system's.
// The window and the overlays both ask it, so they show the same letters. It is safe for concurrent use.
package typeface

import (
	"sync"
	"sync/atomic"
	"unicode"

	"github.com/hajimehoshi/ebiten/v2/examples/resources/fonts"
	"golang.org/x/image/font/opentype"
)

// BuiltInData is the file of the built-in font. It is part of the executable, so it never moves.
var BuiltInData = fonts.MPlus1pRegular_ttf

// Font is a font with the file that it came from.
type Font struct {
	*opentype.Font
	File string // empty for the built-in font
}

// BuiltIn returns M+ 1p, which has Latin and Japanese.
var BuiltIn = sync.OnceValue(func() *Font {
	parsed, err := opentype.Parse(BuiltInData)
	if err != nil {
		panic(err) // the font is part of the program
	}
	return &Font{Font: parsed}
})

func (f *Font) has(letter rune) bool {
	index, err := f.GlyphIndex(nil, letter)
	return err == nil && index != 0
}

// Set is the built-in font followed by font files, each of which is opened when a letter first needs it.
type Set struct {
	fallbacks []func() *Font
	lacked    atomic.Int32
}

// System is the set of this computer's fonts.
var System = NewSet(systemFiles()...)

// NewSet returns a set that falls back on these files. Those that are absent or damaged are passed over.
func NewSet(files ...string) *Set {
	s := &Set{}
	for _, name := range files {
		s.fallbacks = append(s.fallbacks, sync.OnceValue(func() *Font { return open(name) }))
	}
	return s
}

// For returns the first font that has a letter, or the built-in one if none has.
func (s *Set) For(letter rune) *Font {
	if BuiltIn().has(letter) {
		return BuiltIn()
	}
	for _, load := range s.fallbacks {
		if font := load(); font != nil && font.has(letter) {
			return font
		}
	}
	if unicode.In(letter, unicode.Han, unicode.Hangul) { // no one font would help with the rest
		s.lacked.CompareAndSwap(0, letter)
	}
	return BuiltIn()
}

// Lacks reports whether a Chinese or Korean letter has been asked for in vain. [Remedy] says what to install.
func (s *Set) Lacks() bool { return s.lacked.Load() != 0 }
