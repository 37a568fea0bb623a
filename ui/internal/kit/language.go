//go:build !headless

package kit

import (
	"fmt"

	"github.com/kazami/kazami/ui/internal/language"
)

// Japanese chooses the language of [T].
var Japanese bool

// T translates a text. The test of package language asks for the Japanese of each literal.
func T(original string) string {
	if Japanese {
		return language.Japanese(original)
	}
	return original
}

// Tf translates a format and fills it in.
func Tf(original string, values ...any) string { return fmt.Sprintf(T(original), values...) }

// N marks a literal, as in a table, that is given to [T] later.
func N(original string) string { return original }

// untranslated returns the English of a translated text, so that an ID outlasts a change of language.
func untranslated(text string) string {
	if Japanese {
		return language.English(text)
	}
	return text
}
