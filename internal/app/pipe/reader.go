// Package pipe carries lines between a running scene and another program, so that neither can stall the other.
package pipe

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/kazami/kazami/loaders/text"
)

// The limits of a pipe.
const (
	MaxLine    = 16 << 10 // bytes
	MaxPerStep = 100      // lines; the rest wait for later steps
	MaxUnread  = 16 << 20 // bytes of output that wait for a slow reader; more are dropped
	maxWaiting = 1024     // lines read ahead; after that the sender blocks
)

// Line is one line of input, or the reason that it was skipped.
type Line struct {
	Number int
	Text   string // of one that is too long, only the message's type
	Err    error
}

// Read returns the lines of a stream, without blank ones and comments. The channel closes at the end of
// the stream. ended is then called, on another goroutine.
func Read(from io.Reader, ended func()) <-chan Line {
	lines := make(chan Line, maxWaiting)
	go func() {
		defer ended()
		defer close(lines)
		source := bufio.NewReaderSize(from, MaxLine+len("\r\n"))
		for number, more := 1, true; more; number++ {
			var line Line
			if line, more = next(source); line.Err != nil || line.Text != "" && line.Text[0] != '#' {
				line.Number = number
				lines <- line
			}
		}
	}()
	return lines
}

func next(source *bufio.Reader) (line Line, more bool) {
	data, err := source.ReadSlice('\n')
	raw := slices.Clone(bytes.TrimRight(data, "\r\n"))
	for errors.Is(err, bufio.ErrBufferFull) {
		_, err = source.ReadSlice('\n')
	}
	switch {
	case len(raw) > MaxLine:
		if start, _, found := bytes.Cut(raw, []byte("|")); found {
			line.Text = text.Decode(start)
		}
		line.Err = fmt.Errorf("the line is longer than %d bytes", MaxLine)
	case err != nil && !errors.Is(err, io.EOF):
		line.Err = err
	default:
		line.Text = strings.TrimLeft(text.Decode(raw), " \t")
	}
	return line, err == nil
}
