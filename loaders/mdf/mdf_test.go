package mdf_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kazami/kazami/internal/corpus"
	"github.com/kazami/kazami/loaders/mdf"
)

func TestDecode(t *testing.T) {
	const source = "\ufeffa=1\r\n# b=2\r\n  # c=3\r\n\r\n\td = x=y # z \r\nstray words\r\nhome=%ENV{HOME}/%ENV{UNSET}x\r\nwide＝1\r\nempty=\r\na=2"
	file, err := mdf.Decode("m.mdf", []byte(source), func(name string) string { return map[string]string{"HOME": "%ENV{HOME}!"}[name] })
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, entry := range file.Entries {
		got = append(got, fmt.Sprintf("%d %s:%s", entry.Line, entry.Key, entry.Value))
	}
	if diff := cmp.Diff([]string{"1 a:1", "5 d:x=y # z", "7 home:%ENV{HOME}!/x", "8 wide:1", "9 empty:", "10 a:2"}, got); diff != "" {
		t.Error(diff)
	}
	if got := fmt.Sprint(file.Warnings); got != `[m.mdf:6: skipped "stray words", which is not key=value]` {
		t.Errorf("warnings: %s", got)
	}
	if entry, _ := file.Lookup("a"); entry.Value != "2" {
		t.Errorf("a repeated key gives %q, want its last value", entry.Value)
	}
	if _, found := file.Lookup("b"); found {
		t.Error("a comment was read as a key")
	}
}

func TestNumbers(t *testing.T) {
	for _, value := range []string{"1,0.5,-2", "1, .5, -2.0f", `"1,0.5,-2"`, "1,0.5,-2, # sky", "1,0.5,-2 // sky", "１，０．５，－２"} {
		if got, err := (mdf.Entry{Value: value}).Numbers(4, 3); err != nil || !slices.Equal(got, []float64{1, 0.5, -2}) {
			t.Errorf("%q gives %v, %v", value, got, err)
		}
	}
	for _, c := range []struct {
		value string
		count int
		want  string
	}{
		{"0,5", 1, "takes one number, with a point"},
		{"1,2", 3, "takes 3 numbers"},
		{"1,NaN,2", 3, `"NaN" is not a number`},
		{"1e999", 1, "is not a number"},
		{"", 1, "is not a number"},
	} {
		_, err := mdf.Entry{Key: "k", Value: c.value, File: "m.mdf", Line: 7}.Numbers(c.count)
		if err == nil || !strings.HasPrefix(err.Error(), "m.mdf:7: k") || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %q", c.value, err, c.want)
		}
	}
}

func TestOnlyTrueIsTrue(t *testing.T) {
	for value, want := range map[string][2]bool{
		"true": {true, false}, "true # yes": {true, false}, "false": {false, false}, "TRUE": {false, true}, "1": {false, true},
	} {
		if got, err := (mdf.Entry{Value: value}).Bool(); got != want[0] || (err != nil) != want[1] {
			t.Errorf("%q gives %v, %v", value, got, err)
		}
	}
}

func TestTextDropsQuotes(t *testing.T) {
	for value, want := range map[string]string{`"a #1.fst"`: "a #1.fst", `it's`: `it's`, `"`: `"`} {
		if got := (mdf.Entry{Value: value}).Text(); got != want {
			t.Errorf("%s gives %s", value, got)
		}
	}
}

func TestCorpus(t *testing.T) {
	for _, path := range corpus.Files(t, "corpus", ".mdf") {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		file, err := mdf.Decode(path, data, nil)
		if err != nil || len(file.Warnings) > 0 || len(file.Entries) == 0 && len(data) > 0 {
			t.Errorf("%s: %+v, %v", path, file, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte("a=1,2 # c\r\n#x\nb = '%ENV{A}'\n=\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := mdf.Decode("m", data, strings.ToUpper)
		if err != nil {
			return
		}
		for _, entry := range file.Entries {
			numbers, err := entry.Numbers(2)
			if entry.Key == "" || err == nil && len(numbers) != 2 || len(entry.Text()) > len(entry.Value) {
				t.Errorf("%+v gives %v", entry, numbers)
			}
		}
	})
}

func ExampleDecode() {
	file, _ := mdf.Decode("demo.mdf", []byte("# a white sky\ncampus_color=1,1,1\n"), os.Getenv)
	entry, _ := file.Lookup("campus_color")
	fmt.Println(entry.Numbers(3))
	// Output: [1 1 1] <nil>
}
