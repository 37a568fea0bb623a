package fst_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kazami/kazami/internal/corpus"
	"github.com/kazami/kazami/loaders/fst"
)

func TestLoadErrors(t *testing.T) {
	files := folder{"bad.fst": "\n0 1", "b.fst": "%INCLUDE(c.fst)", "c.fst": "\n%INCLUDE(b.fst)", "empty.fst": "", "big.fst": "#" + strings.Repeat(" ", 9<<20)}
	for depth := range fst.MaxIncludeDepth {
		files[fmt.Sprint(depth)] = fmt.Sprintf("%%INCLUDE(%d)", depth+1)
	}
	for _, c := range [][2]string{
		{"0 1", "a.fst:1: a block opens with"},
		{"0 1 X", "but found 3 fields"},
		{"0 1 X A # a note", "a comment needs its own line"},
		{"0 1 X SAY|a b c", "text with spaces needs straight quotes"},
		{"0\u30001 X A", "a full-width space"},
		{"0 1:\n KEY|' A", "a.fst:2: expected \"input output [assignments]\", but found 1 field; a quote is not closed"},
		{"0 1:\n<eps> A", "a.fst:2: an arc in a block must be indented"},
		{"0 1:\n X A\n \n Y B", "a.fst:4: this indented line is outside a block: the blank line 3 ended it"},
		{"0 1 X A\n Y B", "a.fst:2: this indented line is outside a block"},
		{"0 1:\n +X A", "a.fst:2: a + line"},
		{"0 1 X A\n${a}=1", "a.fst:2: an initial value must come before"},
		{"0 1 ${a}=1 A", "must compare with == or !="},
		{"0 1 |a A", "has no message type"},
		{"0 1 X ''", "has no message type"},
		{"0 1 X " + strings.Repeat("A", fst.MaxText), "a.fst:1: the line is longer"},
		{"\n%INCLUDE(gone.fst)", `a.fst:2: cannot include "gone.fst": file does not exist`},
		{"%INCLUDE()", "names no file"},
		{"%INCLUDE(bad.fst)", "bad.fst:2: a block opens"},
		{"%INCLUDE(b.fst)", "c.fst:2: include loop: b.fst -> c.fst -> b.fst"},
		{"%INCLUDE(0)", "nested more than 16 deep"},
		{strings.Repeat("%INCLUDE(empty.fst)\n", fst.MaxIncludes+1), "a.fst:1001: the script has more than 1000 includes"},
		{"%INCLUDE(big.fst)\n%INCLUDE(big.fst)", "a.fst:2: the script and its includes are over 16 MiB"},
	} {
		if script, err := fst.Parse("a.fst", []byte(c[0]), files.include); script != nil || !strings.Contains(fmt.Sprint(err), c[1]) {
			t.Errorf("%.60q:\n got %v\nwant %s", c[0], err, c[1])
		}
	}
}

func TestLoopWithAWayOutIsNotACycle(t *testing.T) {
	if got := play(parse(t, "0 1 ${n}==iii DONE\n0 0 <eps> A ${n}=${n}i", nil)); got != "A A A DONE" {
		t.Error(got)
	}
}

func TestWarnings(t *testing.T) {
	for source, want := range map[string]string{
		"0 1:\n X A\n Y B # a note": "a.fst:3: skipped the line",
		"0 1 X A #note":             `a.fst:1: skipped "#note"`,
		"${a}=1,2\n0 1 X A":         `a.fst:1: skipped "2"`,
		"0 1 @(@ A":                 "a.fst:1: error parsing regexp",
		"0 1 @a A":                  "no closing @",
		"0 1: X A":                  "the colon is part of the state name",
		"":                          "the script has no arcs",
		"0 1:\n\n0 1 X A":           "a.fst:1: the block has no indented lines",
		"%include(b.fst)\n0 1 X A":  "the only directive",
		"1 2 X A":                   "no arc leaves state 0",
	} {
		if got := parse(t, source, nil).Warnings(); len(got) != 1 || !strings.Contains(got[0].Error(), want) {
			t.Errorf("%q: got %v, want %q", source, got, want)
		}
	}
}

func TestAnalysis(t *testing.T) {
	script := parse(t, `${dir}=m
${n}=0
0 LOOP <eps> ADD|${dir}/a.pmd|${n}|${%g}
LOOP LOOP:
 KEY|1 A ${n}=1
 +@KEY\|([a-c])@ B|$1
 DONE C
 KEY|2 D
LOOP 5 KEY|, <eps>
5 6 DONE E
6 LOOP YES F
6 LOOP NO <eps>
%INCLUDE(b.fst)`, folder{"b.fst": "lost lost2:\n X <eps>\n Y <eps>\nlost lost Z <eps>\nlost2 0 X <eps>\nAT_EXIT 9 <eps> <eps>"})
	var keys []string
	for _, key := range script.Keys() {
		keys = append(keys, fmt.Sprint(key.Position, " ", key.Name, " ", key.Outputs))
	}
	got := []string{
		strings.Join(keys, "; "), sent(script.Outputs(), nil), fmt.Sprint(script.Files(), len(script.Arcs())),
		fmt.Sprint(script.Unreachable(), script.Unreachable("lost")),
	}
	want := []string{
		`a.fst:5 1 [A C]; a.fst:6 @KEY\|([a-c])@ [B|${1} C]; a.fst:8 2 [D]; a.fst:9 , [E]`,
		"ADD|m/a.pmd|${n}|${%g} A B|${1} C D E F", "[a.fst b.fst] 14", "[b.fst:2 b.fst:5] []",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestCorpus(t *testing.T) {
	read := func(from, path string) (string, []byte, error) {
		name := filepath.Join(filepath.Dir(from), path)
		data, err := os.ReadFile(name)
		return name, data, err
	}
	for _, path := range corpus.Files(t, "corpus", ".fst") {
		_, data, err := read(path, filepath.Base(path))
		if err != nil {
			t.Fatal(err)
		}
		script, err := fst.Parse(path, data, read)
		if err != nil {
			t.Error(err)
			continue
		}
		if len(script.Arcs()) == 0 || strings.ContainsRune(sent(script.Outputs(), nil), '\ufffd') {
			t.Errorf("%s was misread", path)
		}
		machine := fst.NewMachine(script)
		outputs, err := machine.Start(fst.Host{})
		if onlyIncluded := machine.Finished(); err != nil || !onlyIncluded && (len(outputs) == 0 || len(script.Warnings()) > 0) {
			t.Errorf("%s starts with %v, %v, %v", path, outputs, err, script.Warnings())
		}
	}
}

func FuzzScript(f *testing.F) {
	f.Add("${a}='1 2',$b=$$\n0 1:\n <eps> A|${a}\n @K\\|(.)$a@ B|$1 ${%g}=$1\n +${a}!=x\n\n1 0 KEY|a,b <eps>\n%INCLUDE(b)", "KEY|b,a")
	f.Fuzz(func(t *testing.T, source, message string) {
		script, err := fst.Parse("a.fst", []byte(source), folder{"b": "${z}=1\n1 2 Z Z"}.include)
		if err != nil {
			if strings.Contains(err.Error(), "\n") {
				t.Errorf("not one line: %q", err)
			}
			return
		}
		if arcs := len(script.Arcs()); len(script.Keys()) > arcs || len(script.Outputs()) > arcs || len(script.Unreachable()) > arcs {
			t.Error("the analysis found more than there is")
		}
		if first, second := play(script, message, message), play(script, message, message); first != second {
			t.Errorf("two runs differ: %q, %q", first, second)
		}
	})
}
