package rig

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/unicode/norm"
)

// Nearest returns the candidate that takes the fewest edits to reach from name, ignoring case,
// and that number of edits. The first wins a tie; with no candidates the result is empty.
func Nearest(name string, candidates []string) (nearest string, edits int) {
	wanted := folded(name)
	for i, candidate := range candidates {
		if distance := levenshtein.ComputeDistance(wanted, folded(candidate)); i == 0 || distance < edits {
			nearest, edits = candidate, distance
		}
	}
	return nearest, edits
}

// LookupName returns the index of a name of some kind, even if it is written decomposed, as text
// that has passed through a Mac often is. Its error suggests the nearest name.
func LookupName(kind, name string, candidates []string) (int, error) {
	for _, spelling := range []string{name, norm.NFC.String(name)} {
		if i := slices.Index(candidates, spelling); i >= 0 {
			return i, nil
		}
	}
	return None, UnknownName(kind, name, candidates)
}

// UnknownName returns the error for a name of some kind that is not among the candidates.
func UnknownName(kind, name string, candidates []string) error {
	if len(candidates) == 0 {
		return fmt.Errorf("unknown %s %q: there are none", kind, name)
	}
	nearest, _ := Nearest(name, candidates)
	return fmt.Errorf("unknown %s %q; the nearest is %q", kind, name, nearest)
}

// Printable returns a name from a file as one line that is safe on a terminal or a label.
func Printable(name string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.In(r, unicode.Zl, unicode.Zp, unicode.Bidi_Control) {
			return ' '
		}
		return r
	}, name))
}

// folded drops case and full-width letters, and bounds the work that a huge name causes.
func folded(name string) string {
	const longest = 128
	runes := make([]rune, 0, min(len(name), longest))
	for _, r := range name {
		if len(runes) == longest {
			break
		}
		if '！' <= r && r <= '～' {
			r += '!' - '！'
		}
		runes = append(runes, unicode.ToLower(r))
	}
	return string(runes)
}
