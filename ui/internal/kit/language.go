//go:build !headless

package kit

import (
	"fmt"
	"maps"
	"slices"
)

// Japanese chooses the language of [T].
var Japanese bool

var japanese, english = map[string]string{}, map[string]string{}

// Disputed lists the texts that two packages translate differently, of which only one can win.
var Disputed []string

// Translations adds Japanese texts, by their English ones. A package calls it from init.
func Translations(table map[string]string) {
	for _, original := range slices.Sorted(maps.Keys(table)) {
		if earlier, found := japanese[original]; found && earlier != table[original] {
			Disputed = append(Disputed, fmt.Sprintf("%q is both %s and %s", original, earlier, table[original]))
		}
		japanese[original], english[table[original]] = table[original], original
	}
}

// T translates a text. A package's test finds its literals with kittest.CheckTranslations.
func T(original string) string {
	if text, found := japanese[original]; found && Japanese {
		return text
	}
	return original
}

// Tf translates a format and fills it in.
func Tf(original string, values ...any) string { return fmt.Sprintf(T(original), values...) }

// N marks a literal, as in a table, that is given to [T] later.
func N(original string) string { return original }

func init() {
	Translations(map[string]string{
		"Reset to %s":                    "%s に戻す",
		"Stop":                           "停止",
		"Model":                          "モデル",
		"Search":                         "検索",
		"(none)":                         "(なし)",
		"Nothing matches.":               "該当するものがありません。",
		"Drag, or double-click to type.": "ドラッグで調整、ダブルクリックで数値入力。",
	})
}

// untranslated returns the English of a translated text, so that an ID outlasts a change of language.
func untranslated(text string) string {
	if original, found := english[text]; found && Japanese {
		return original
	}
	return text
}

// InJapanese looks a text up, whatever the language.
func InJapanese(original string) (text string, found bool) {
	text, found = japanese[original]
	return text, found
}
