package show_test

import (
	"testing"

	"github.com/kazami/kazami/internal/core/show"
)

func TestCopyIsASnapshot(t *testing.T) {
	caption := func(alias string, end int) show.Caption { return show.Caption{Name: show.Name{Alias: alias}, End: end} }
	state := show.State{Captions: append(make(show.List[show.Caption], 0, 9), caption("a", 1), caption("b", 1), caption("c", 9))}
	snapshot, ended := state, ""
	_ = state.Captions.Put(caption("c", 1))
	_ = state.Captions.Put(caption("d", 9))
	state.Advance(func(alias string) { ended += alias })
	if ended != "abc" || len(state.Captions) != 1 || snapshot.Captions[0].Alias != "a" || snapshot.Captions[2].End != 9 {
		t.Errorf("%q ended, leaving %v; the snapshot has %v", ended, state.Captions, snapshot.Captions)
	}
}

func TestLyrics(t *testing.T) {
	lines, err := show.ParseLyrics("a.lrc", []byte("\ufeff[ti:Song]\r\n[00:01.50][01:00:25]chorus [x2]\r\n[00:03]\r\n[00:02.125] 風\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	caption := show.Caption{Lines: lines}
	for seconds, want := range map[float64]string{1.4: "", 1.5: "chorus [x2]", 2.13: "風", 60.2: "", 60.25: "chorus [x2]"} {
		if got := caption.TextAt(seconds); got != want {
			t.Errorf("at %v s: got %q, want %q", seconds, got, want)
		}
	}
	if _, err := show.ParseLyrics("a.lrc", []byte("prose")); err == nil {
		t.Error("a file without times was accepted")
	}
}
