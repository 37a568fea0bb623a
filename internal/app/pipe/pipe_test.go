package pipe_test

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/kazami/kazami/internal/app/pipe"
)

func TestReadSkipsOnlyTheBadLine(t *testing.T) {
	longest := strings.Repeat("x", pipe.MaxLine)
	input := "\ufeffA|1\r\n\n # note\n" + longest + "\r\n" + longest + "y\n" + strings.Repeat(longest, 9) + "\nKEY| \nlast"
	var got []string
	for line := range pipe.Read(strings.NewReader(input), func() {}) {
		got = append(got, fmt.Sprintf("%d %.5s %v", line.Number, line.Text, line.Err))
	}
	const tooLong = "  the line is longer than 16384 bytes"
	if diff := cmp.Diff([]string{"1 A|1 <nil>", "4 xxxxx <nil>", "5" + tooLong, "6" + tooLong, "7 KEY|  <nil>", "8 last <nil>"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestSlowReaderMissesWholeLines(t *testing.T) {
	from, to := io.Pipe()
	w, line := pipe.NewWriter(to), strings.Repeat("x", 999)
	const sent = pipe.MaxUnread/1000 + 50
	for range sent {
		w.Line(line)
	}
	go func() {
		w.Close(time.Minute)
		_ = to.Close()
	}()
	data, _ := io.ReadAll(from)
	if w.Dropped() != 50 || string(data) != strings.Repeat(line+"\n", sent-50) {
		t.Errorf("%d lines dropped and %d bytes read", w.Dropped(), len(data))
	}
}

func TestCloseGivesUpOnlyOnAStuckReader(t *testing.T) {
	from, to := io.Pipe()
	stuck := pipe.NewWriter(to)
	if stuck.Line("A"); stuck.Close(time.Millisecond) {
		t.Error("a line that nobody read counts as written")
	}
	_ = from.Close()
	gone := pipe.NewWriter(to)
	if gone.Line("A"); !gone.Close(time.Minute) {
		t.Error("Close waited for a reader that is gone")
	}
}
