package document

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
)

var updateDocs = flag.Bool("update", false, "rewrite docs/settings.md")

const settingsHeading = `# Settings

Every key of a [scene file](scene-files.md), with its label in the window in bold. A [message](messages.md) takes the same keys.
A vector is three numbers, a pair two, and a switch true or false.
` + "`go test ./internal/core/document -run SettingsPage -update` writes this page from the schema.\n"

func TestTheSettingsPageIsTheSchema(t *testing.T) {
	const page = "../../../docs/settings.md"
	var text strings.Builder
	text.WriteString(settingsHeading)
	(&settingsPage{text: &text, tables: map[*param.Schema]string{}, rows: map[string]string{}}).write("The top level", "", param.SchemaOf[sceneFile]())
	if *updateDocs {
		if err := os.WriteFile(page, []byte(text.String()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if stored, err := os.ReadFile(page); err != nil || string(stored) != text.String() {
		t.Errorf("%s is out of date (%v): run this test with -update", page, err)
	}
}

// settingsPage tells each table and each row once.
type settingsPage struct {
	text   *strings.Builder
	tables map[*param.Schema]string // the heading that each stands under
	rows   map[string]string        // likewise
}

func (p *settingsPage) write(heading, path string, table *param.Schema) {
	fmt.Fprintf(p.text, "\n## %s\n", heading)
	if earlier, found := p.tables[table]; found {
		fmt.Fprintf(p.text, "\nThe keys of %s.\n", earlier)
		return
	}
	p.tables[table] = heading
	own := p.writeRepeated(heading, slices.DeleteFunc(slices.Clone(table.Fields), func(f *param.Field) bool { return f.Nested }))
	own = p.writeUnexplained(own)
	if len(own) > 0 {
		p.text.WriteString("\n| Key | Value | Meaning |\n|---|---|---|\n")
	}
	for len(own) > 0 {
		alike := 1
		for alike < len(own) && describeValue(own[alike]) == describeValue(own[0]) && describeMeaning(own[alike]) == describeMeaning(own[0]) {
			alike++
		}
		fmt.Fprintf(p.text, "| %s | %s | %s |\n", keysOf(own[:alike]), describeValue(own[0]), strings.TrimSpace(labelsOf(own[:alike])+" "+describeMeaning(own[0])))
		own = own[alike:]
	}
	for _, f := range table.Fields {
		if f.Nested && f.Type.Kind() == reflect.Slice {
			p.write("`[["+path+f.Key+"]]`", path+f.Key+".", f.Table())
		} else if f.Nested {
			p.write("`["+path+f.Key+"]`", path+f.Key+".", f.Table())
		}
	}
}

// writeRepeated refers to an earlier table for each run of rows that it has too, and returns the other rows.
func (p *settingsPage) writeRepeated(heading string, fields []*param.Field) (own []*param.Field) {
	const shortestRun = 3
	row := func(f *param.Field) string { return f.Key + describeValue(f) + f.Label + f.Help }
	for len(fields) > 0 {
		earlier, run := p.rows[row(fields[0])], 1
		for earlier != "" && run < len(fields) && p.rows[row(fields[run])] == earlier {
			run++
		}
		if run >= shortestRun {
			fmt.Fprintf(p.text, "\nAs in %s: %s.\n", earlier, keysOf(fields[:run]))
		} else {
			own = append(own, fields[:run]...)
		}
		fields = fields[run:]
	}
	for _, f := range own {
		p.rows[row(f)] = cmp.Or(p.rows[row(f)], heading)
	}
	return own
}

// writeUnexplained lists in one line the rows that have only a key and a value, and returns the others.
func (p *settingsPage) writeUnexplained(fields []*param.Field) (explained []*param.Field) {
	var values []string
	byValue := map[string][]*param.Field{}
	for _, f := range fields {
		if labelsOf([]*param.Field{f})+describeMeaning(f) != "" {
			explained = append(explained, f)
			continue
		}
		value := describeValue(f)
		if byValue[value] == nil {
			values = append(values, value)
		}
		byValue[value] = append(byValue[value], f)
	}
	for i, value := range values {
		values[i] = keysOf(byValue[value]) + " (" + value + ")"
	}
	if len(values) > 0 {
		fmt.Fprintf(p.text, "\n%s.\n", strings.Join(values, "; "))
	}
	return explained
}

func keysOf(fields []*param.Field) string {
	var keys []string
	for _, f := range fields {
		keys = append(keys, "`"+f.Key+"`")
	}
	return strings.Join(keys, ", ")
}

// labelsOf leaves out a label that only spells its key.
func labelsOf(fields []*param.Field) string {
	var labels []string
	for _, f := range fields {
		if f.Label != "" && !param.SameKey(strings.NewReplacer(" ", "", "colour", "color", "Colour", "Color").Replace(f.Label), f.Key) {
			labels = append(labels, f.Label)
		}
	}
	if len(labels) == 0 {
		return ""
	}
	return "**" + strings.Join(labels, "; ") + ".**"
}

func describeMeaning(f *param.Field) string {
	if f.Solver != "" {
		return strings.TrimSpace(f.Help + " " + f.Solver + " only.")
	}
	return f.Help
}

func describeValue(f *param.Field) string {
	if len(f.Choices) > 0 {
		return "`" + strings.Join(f.Choices, "`, `") + "`"
	}
	kind, limits := describeType(f), ""
	switch low, high := f.Min > -param.LargestNumber, f.Max < param.LargestNumber; {
	case low && high:
		limits = param.FormatNumber(f.Min) + "…" + param.FormatNumber(f.Max)
	case low:
		limits = "≥" + param.FormatNumber(f.Min)
	case high:
		limits = "≤" + param.FormatNumber(f.Max)
	}
	if kind == "number" && limits+f.Unit != "" {
		kind = ""
	}
	return strings.Join(strings.Fields(kind+" "+limits+" "+f.Unit), " ")
}

func describeType(f *param.Field) string {
	switch kind := f.Type.Kind(); {
	case f.File && kind == reflect.Slice:
		return "files"
	case f.File:
		return "file"
	case f.Type == reflect.TypeFor[param.Curve]():
		return "curve"
	case f.Type == reflect.TypeFor[message.Time]():
		return "[time](messages.md#cues)"
	case f.Type == reflect.TypeFor[message.Message]():
		return "message"
	case kind == reflect.Array && f.Type.Elem().Kind() == reflect.String:
		return "two names"
	case kind == reflect.Array:
		return map[int]string{2: "pair", 3: "vector"}[f.Type.Len()]
	default:
		return cmp.Or(map[reflect.Kind]string{reflect.Bool: "switch", reflect.Int: "integer", reflect.Float64: "number", reflect.Slice: "list"}[kind], "text")
	}
}
