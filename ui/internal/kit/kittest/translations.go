//go:build !headless

package kittest

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/kazami/kazami/ui/internal/kit"
)

var verb = regexp.MustCompile(`%(?:\[\d+\])?[-+ 0#]*[\d.]*([a-zA-Z])`)

func verbs(format string) (letters []string) {
	for _, match := range verb.FindAllStringSubmatch(format, -1) {
		letters = append(letters, match[1])
	}
	slices.Sort(letters)
	return letters
}

// CheckTranslations fails for each literal that the package under test gives to T, Tf or N and that
// has no Japanese, or one with other format verbs.
// It looks in any further folders too.
func CheckTranslations(t *testing.T, folders ...string) {
	t.Helper()
	for _, dispute := range kit.Disputed {
		t.Error(dispute)
	}
	var names []string
	for _, folder := range append(folders, ".") {
		found, _ := filepath.Glob(filepath.Join(folder, "*.go")) // the pattern is well formed
		names = append(names, found...)
	}
	files := token.NewFileSet()
	for _, name := range names {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(files, name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			english, marked := markedText(node)
			if !marked {
				continue
			}
			if japanese, found := kit.InJapanese(english); !found {
				t.Errorf("%s: no Japanese for %q", files.Position(node.Pos()), english)
			} else if !slices.Equal(verbs(english), verbs(japanese)) {
				t.Errorf("%s: %q and %q take different values", files.Position(node.Pos()), english, japanese)
			}
		}
	}
}

func markedText(node ast.Node) (string, bool) {
	call, ok := node.(*ast.CallExpr)
	if !ok || len(call.Args) == 0 {
		return "", false
	}
	function := call.Fun
	if selector, ok := function.(*ast.SelectorExpr); ok {
		function = selector.Sel
	}
	name, named := function.(*ast.Ident)
	literal, written := call.Args[0].(*ast.BasicLit)
	if !named || !written || !slices.Contains([]string{"T", "Tf", "N"}, name.Name) {
		return "", false
	}
	text, err := strconv.Unquote(literal.Value)
	return text, err == nil
}
