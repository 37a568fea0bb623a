package atomicfile

import (
	"errors"
	"os"
	"strings"
	"testing"
)

func TestAGuardKnowsAFileUnderEveryName(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(Write("in.vmd", nil), Write("old.xml", nil), Write("a.PMX", []byte("PMX ")), os.Link("in.vmd", "hard"), os.Symlink("in.vmd", "soft")); err != nil {
		t.Skip(err)
	}
	var guard Guard
	guard.Protect("it is read", "in.vmd", "later.png")
	for _, c := range [][2]string{
		{"./in.vmd", "it is read"}, {"hard", "it is read"}, {"soft", "it is read"}, {"later.png", "it is read"}, {"a.PMX", "this is a model"},
		{"old.xml", ""}, {"./old.xml", "this is the JUnit report"}, {"new.xml", ""}, {"new.xml", "this is the JUnit report"}, {"-", ""}, {"-", ""}, {os.DevNull, ""}, {os.DevNull, ""},
	} {
		if err := guard.Claim(JUnitReport, c[0]); (err == nil) != (c[1] == "") || err != nil && !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%s: %v, want %q", c[0], err, c[1])
		}
	}
}

func TestEarlierFilesAreKeptUnderNumbers(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, want := range []string{"", "take-1.cues", "take-2.cues"} {
		before, _ := os.ReadFile("take.cues")
		kept, err := KeepEarlier("take.cues")
		if data, _ := os.ReadFile(kept); err != nil || kept != want || string(data) != string(before) {
			t.Fatalf("kept %q holding %q: %v", kept, data, err)
		}
		if err := Write("take.cues", []byte("after "+want)); err != nil {
			t.Fatal(err)
		}
	}
}
