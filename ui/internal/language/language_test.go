package language

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/kazami/kazami/internal/app/clipping"
)

const root = "../../../"

var verb = regexp.MustCompile(`%(?:\[\d+\])?[-+ 0#]*[\d.]*([a-zA-Z])`)

func verbs(format string) (letters []string) {
	for _, match := range verb.FindAllStringSubmatch(format, -1) {
		letters = append(letters, match[1])
	}
	slices.Sort(letters)
	return letters
}

func TestTableIsWellFormed(t *testing.T) {
	previous := ""
	for i, line := range slices.Collect(strings.Lines(table)) {
		switch original, text, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t"); {
		case text == "" || strings.Contains(text, "\t"):
			t.Errorf("ja.tsv:%d: want English, one tab and Japanese", i+1)
		case original <= previous:
			t.Errorf("ja.tsv:%d: %q is given twice, or is out of the order of LC_ALL=C sort", i+1, original)
		case !slices.Equal(verbs(original), verbs(text)):
			t.Errorf("ja.tsv:%d: %q and %q take different values", i+1, original, text)
		default:
			previous = original
		}
	}
}

// shownTexts returns the literal of a call of T, Tf or N, a reason that sim gives, or the labels and help of a schema row.
func shownTexts(node ast.Node) []string {
	switch node := node.(type) {
	case *ast.Field:
		if tag := reflect.StructTag(unquoted(node.Tag)); tag.Get("label") != "" {
			choices := strings.Split(cmp.Or(tag.Get("labels"), strings.ReplaceAll(tag.Get("choices"), ",", "|")), "|")
			words := slices.DeleteFunc(choices, func(word string) bool { return word == strings.ToUpper(word) }) // not X or CCD
			return append(words, tag.Get("label"), tag.Get("help"))
		}
	case *ast.ValueSpec:
		if strings.HasPrefix(node.Names[0].Name, "Why") && len(node.Values) > 0 {
			literal, _ := node.Values[0].(*ast.BasicLit)
			return []string{unquoted(literal)}
		}
	case *ast.CallExpr:
		function := node.Fun
		if selector, ok := function.(*ast.SelectorExpr); ok {
			function = selector.Sel
		}
		if name, ok := function.(*ast.Ident); ok && len(node.Args) > 0 && slices.Contains([]string{"T", "Tf", "N"}, name.Name) {
			literal, _ := node.Args[0].(*ast.BasicLit)
			return []string{unquoted(literal)}
		}
	}
	return nil
}

func unquoted(literal *ast.BasicLit) string {
	if literal == nil {
		return ""
	}
	text, _ := strconv.Unquote(literal.Value) // a number is no text
	return text
}

func TestEveryLabelHasItsJapanese(t *testing.T) {
	names, err := doublestar.Glob(os.DirFS(root), "{ui,sim,internal/app/workspace,internal/core}/**/*.go")
	if err != nil || len(names) == 0 {
		t.Fatalf("no sources: %v", err)
	}
	check := func(place, text string) {
		if _, found := japanese[text]; !found && text != "" {
			t.Errorf("%s: no Japanese for %q", place, text)
		}
	}
	files := token.NewFileSet()
	for _, name := range names {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(files, root+name, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			for _, text := range shownTexts(node) {
				check(files.Position(node.Pos()).String(), text)
			}
		}
	}
	for _, limb := range clipping.Limbs() {
		check("a limb", limb)
	}
}
