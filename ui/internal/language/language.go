// Package language holds the window's texts in Japanese.
//
// Each line of ja.tsv is an English text, a tab and its Japanese, in the order of LC_ALL=C sort.
package language

import (
	_ "embed"
	"strings"
)

//go:embed ja.tsv
var table string

var japanese, english = func() (japanese, english map[string]string) {
	japanese, english = map[string]string{}, map[string]string{}
	for line := range strings.Lines(table) {
		original, text, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		japanese[original], english[text] = text, original
	}
	return japanese, english
}()

// Japanese translates a text. One that the table lacks, such as a name, stays as it is.
func Japanese(original string) string { return lookUp(japanese, original) }

// English is the inverse of Japanese.
func English(text string) string { return lookUp(english, text) }

func lookUp(texts map[string]string, text string) string {
	if other, found := texts[text]; found {
		return other
	}
	return text
}
