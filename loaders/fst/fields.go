package fst

import "strings"

// isSpace includes the non-breaking space of text copied from a web page. The ideographic
// space only counts as indentation, because speech is written with it.
func isSpace(r rune) bool {
	return r == ' ' || r == '\t' || r == '\u00a0'
}

func isComma(r rune) bool {
	return r == ','
}

// scanQuoted calls visit for each character, saying whether it is itself a quote mark or lies
// between two. It reports whether the last quote was left open.
func scanQuoted(s string, visit func(at int, r rune, mark, quoted bool)) (open bool) {
	var quote rune
	for at, r := range s {
		switch {
		case quote == 0 && (r == '"' || r == '\''):
			quote = r
			visit(at, r, true, true)
		case quote != 0 && r == quote:
			quote = 0
			visit(at, r, true, true)
		default:
			visit(at, r, false, quote != 0)
		}
	}
	return quote != 0
}

// splitFields cuts s at runs of separators outside quotes. The fields keep their quotes.
func splitFields(s string, separates func(rune) bool) (fields []string, openQuote bool) {
	start := -1
	openQuote = scanQuoted(s, func(at int, r rune, _, quoted bool) {
		switch cut := !quoted && separates(r); {
		case cut && start >= 0:
			fields, start = append(fields, s[start:at]), -1
		case !cut && start < 0:
			start = at
		}
	})
	if start >= 0 {
		fields = append(fields, s[start:])
	}
	return fields, openQuote
}

func unquote(field string) string {
	var bare strings.Builder
	scanQuoted(field, func(_ int, r rune, mark, _ bool) {
		if !mark {
			bare.WriteRune(r)
		}
	})
	return bare.String()
}

// splitMessage cuts TYPE|a|b, dropping empty arguments as commands do.
func splitMessage(message string) (kind string, args []string) {
	kind, rest, _ := strings.Cut(message, "|")
	if rest == "|" { // the key of that name
		return kind, []string{rest}
	}
	return kind, strings.FieldsFunc(rest, func(r rune) bool { return r == '|' })
}
