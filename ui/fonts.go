//go:build !headless

package ui

import (
	"slices"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/typeface"
	"github.com/kazami/kazami/ui/internal/kit"
)

// fallbackFonts adds the system's fonts for letters that the built-in one lacks, such as those of
// Chinese and Korean names. They are large, so each is read only once such a letter has come up.
type fallbackFonts struct {
	added []string
}

// supply is called between frames.
func (f *fallbackFonts) supply(s *shell) {
	for _, letter := range kit.NewlyMissingLetters() {
		if file := typeface.System.For(letter).File; file != "" && !slices.Contains(f.added, file) {
			f.added = append(f.added, file)
			kit.AddFallbackFont(file)
		}
	}
	if typeface.System.Lacks() && !s.settings.FontAdviceGiven && !s.presenting {
		s.settings.FontAdviceGiven = true
		s.Notify(engine.LevelWarning, kit.Tf("No font has some Chinese or Korean letters, so they show as ?. Install %s and start Kazami again.",
			typeface.Remedy()))
	}
}
