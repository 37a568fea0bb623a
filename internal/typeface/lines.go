package typeface

import (
	"slices"
	"strings"

	"github.com/go-text/typesetting/segmenter"
)

// Lines breaks a paragraph where Unicode allows it, and within a word only if that fills a line by itself.
// fitting returns how many of some letters fit on one line.
func Lines(paragraph string, fitting func(letters []rune) int) (lines []string) {
	letters := []rune(strings.TrimRight(paragraph, " "))
	var breaks []int
	for start := 0; ; {
		end := start + max(fitting(letters[start:]), 1)
		for end < len(letters) && letters[end] == ' ' { // spaces hang past the edge
			end++
		}
		if end >= len(letters) {
			return append(lines, string(letters[start:]))
		}
		if breaks == nil {
			breaks = breaksOf(letters)
		}
		if after, _ := slices.BinarySearch(breaks, end+1); after > 0 && breaks[after-1] > start {
			end = breaks[after-1]
		}
		lines, start = append(lines, strings.TrimRight(string(letters[start:end]), " ")), end
	}
}

// breaksOf returns, in order, the places before which a line may end.
func breaksOf(letters []rune) (breaks []int) {
	var text segmenter.Segmenter
	text.Init(letters)
	for pieces := text.LineIterator(); pieces.Next(); {
		breaks = append(breaks, pieces.Line().Offset+len(pieces.Line().Text))
	}
	return breaks
}
