package document

import (
	"flag"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
)

var updateDocs = flag.Bool("update", false, "rewrite docs/settings.md")

func TestTheSettingsPageIsTheSchema(t *testing.T) {
	const page = "../../../docs/settings.md"
	var text strings.Builder
	text.WriteString("# Settings\n\nEvery key of a [scene file](scene-files.md). A [message](messages.md) takes the same keys as `Name=value`.\n" +
		"This page is written from the schema by `go test ./internal/core/document -run SettingsPage -update`.\n")
	writeTable(&text, "The top level", "", param.SchemaOf[sceneFile](), map[*param.Schema]string{})
	if *updateDocs {
		if err := os.WriteFile(page, []byte(text.String()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if stored, err := os.ReadFile(page); err != nil || string(stored) != text.String() {
		t.Errorf("%s is out of date (%v): run this test with -update", page, err)
	}
}

func writeTable(text *strings.Builder, heading, path string, table *param.Schema, written map[*param.Schema]string) {
	fmt.Fprintf(text, "\n## %s\n\n", heading)
	if earlier, found := written[table]; found {
		fmt.Fprintf(text, "The keys of %s.\n", earlier)
		return
	}
	written[table] = heading
	text.WriteString("| Key | Value | In the window | Meaning |\n|---|---|---|---|\n")
	for _, f := range table.Fields {
		if !f.Nested {
			fmt.Fprintf(text, "| `%s` | %s | %s | %s |\n", f.Key, describeValue(f), f.Label, describeMeaning(f))
		}
	}
	for _, f := range table.Fields {
		if f.Nested && f.Type.Kind() == reflect.Slice {
			writeTable(text, "`[["+path+f.Key+"]]`", path+f.Key+".", f.Table(), written)
		} else if f.Nested {
			writeTable(text, "`["+path+f.Key+"]`", path+f.Key+".", f.Table(), written)
		}
	}
}

func describeMeaning(f *param.Field) string {
	if f.Solver != "" {
		return strings.TrimSpace(f.Help + " " + f.Solver + " only.")
	}
	return f.Help
}

func describeValue(f *param.Field) string {
	value := map[reflect.Kind]string{
		reflect.Bool: "true or false", reflect.Int: "whole number", reflect.Float64: "number", reflect.String: "text", reflect.Struct: "message", reflect.Slice: "list",
	}[f.Type.Kind()]
	switch {
	case len(f.Choices) > 0:
		return "`" + strings.Join(f.Choices, "`, `") + "`"
	case f.File:
		value = strings.NewReplacer("text", "file", "list", "list of files").Replace(value)
	case f.Type == reflect.TypeFor[param.Curve]():
		value = "curve"
	case f.Type == reflect.TypeFor[message.Time]():
		value = "time"
	case f.Type.Kind() == reflect.Array && f.Type.Elem().Kind() == reflect.String:
		value = "2 names"
	case f.Type.Kind() == reflect.Array:
		value = fmt.Sprint(f.Type.Len(), " numbers")
	}
	if f.Min > -param.LargestNumber && f.Type.Kind() != reflect.Bool {
		value += " from " + param.FormatNumber(f.Min)
	}
	if f.Max < param.LargestNumber && f.Type.Kind() != reflect.Bool {
		value += " to " + param.FormatNumber(f.Max)
	}
	if f.Unit != "" {
		value += " (" + f.Unit + ")"
	}
	return value
}
