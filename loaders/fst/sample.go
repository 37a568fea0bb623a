package fst

import (
	"regexp/syntax"
	"strings"
)

// example returns a short message that the expression matches, or "" if it leaves an argument to the sender.
func (e *expression) example(sc *scope) string {
	c := e.compile(sc.expand(e.source))
	tree, err := syntax.Parse(c.source, syntax.Perl)
	if err != nil {
		return ""
	}
	var text strings.Builder
	writeExample(&text, tree)
	if _, found := c.find(text.String()); !found || text.Len() > MaxText || strings.Contains(text.String()+"|", "||") {
		return ""
	}
	return text.String()
}

// writeExample takes the first of each choice, and nothing for a wildcard.
func writeExample(text *strings.Builder, tree *syntax.Regexp) {
	switch tree.Op {
	case syntax.OpLiteral:
		text.WriteString(string(tree.Rune))
	case syntax.OpCharClass:
		if len(tree.Rune) > 0 && tree.Rune[0] > ' ' {
			text.WriteRune(tree.Rune[0])
		}
	case syntax.OpConcat:
		for _, part := range tree.Sub {
			writeExample(text, part)
		}
	case syntax.OpAlternate, syntax.OpCapture, syntax.OpStar, syntax.OpPlus, syntax.OpQuest:
		writeExample(text, tree.Sub[0])
	}
}
