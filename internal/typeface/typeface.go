// Package typeface finds the font for a letter: the built-in M+, or else one of the system's. It also breaks lines.
// The window and the overlays both ask it, so they show the same letters. It is safe for concurrent use.
package typeface

import (
	_ "embed"
	"slices"
	"sync"
	"sync/atomic"
	"unicode"

	"golang.org/x/image/font/opentype"
)

// BuiltInData is the file of the built-in font. It is part of the executable, so it never moves.
//
//go:embed mplus-1p-regular.ttf
var BuiltInData []byte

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

// fontFile is opened when a letter first needs it.
type fontFile struct {
	mayHave func(letter rune) bool
	font    func() *Font
}

func newFontFile(name string, mayHave func(rune) bool) fontFile {
	return fontFile{mayHave, sync.OnceValue(func() *Font { return open(name) })}
}

func (f fontFile) has(letter rune) bool {
	return f.mayHave(letter) && f.font() != nil && f.font().has(letter)
}

func filesOf(names []string) (files []fontFile) {
	for _, name := range names {
		files = append(files, newFontFile(name, func(rune) bool { return true }))
	}
	return files
}

// Set is the built-in font followed by font files.
type Set struct {
	named     []fontFile
	installed func() []fontFile // asked only for a letter that the others lack
	lacked    atomic.Int32
}

// NewSet returns a set that falls back on these files. Those that are absent or damaged are passed over.
func NewSet(files ...string) *Set {
	return &Set{named: filesOf(files), installed: func() []fontFile { return nil }}
}

// For returns the first font that has a letter, or the built-in one if none has.
func (s *Set) For(letter rune) *Font {
	if BuiltIn().has(letter) {
		return BuiltIn()
	}
	has := func(file fontFile) bool { return file.has(letter) }
	if at := slices.IndexFunc(s.named, has); at >= 0 {
		return s.named[at].font()
	}
	if at := slices.IndexFunc(s.installed(), has); at >= 0 {
		return s.installed()[at].font()
	}
	if unicode.In(letter, unicode.Han, unicode.Hangul) { // no one font would help with the rest
		s.lacked.CompareAndSwap(0, letter)
	}
	return BuiltIn()
}

// Lacks reports whether a Chinese or Korean letter has been asked for in vain. [Remedy] says what to install.
func (s *Set) Lacks() bool { return s.lacked.Load() != 0 }
