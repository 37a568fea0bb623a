package layout_test

import (
	"testing"

	"github.com/kazami/kazami/internal/core/show"
	"github.com/kazami/kazami/internal/layout"
)

// BenchmarkPaint measures what a new text costs once, at 1920x1080.
func BenchmarkPaint(b *testing.B) {
	const text = "Nobody animated my hair. It only follows the wind."
	for name, state := range map[string]show.State{
		"subtitle": {Subtitles: show.List[show.Timed]{{Text: text, End: 1}}},
		"caption":  {Captions: show.List[show.Caption]{{Style: show.DefaultStyle, Lines: []show.Line{{Text: text}}, Size: 1}}},
	} {
		b.Run(name, func(b *testing.B) {
			letters := layout.NewLetters(nil)
			for b.Loop() {
				letters.Paint(letters.Screen(&state, layout.View{Width: 1920, Height: 1080}).Pieces[0].Card, 1)
			}
		})
	}
}
