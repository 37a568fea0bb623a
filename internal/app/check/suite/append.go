package suite

import (
	"bytes"
	"errors"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"github.com/kazami/kazami/loaders/text"
)

// appendText adds a blank line and lines to a text file, in the file's own encoding and line ends.
func appendText(data []byte, lines string) ([]byte, error) {
	before := text.Decode(data)
	lines = "\n" + lines
	if !strings.HasSuffix(before, "\n") {
		lines = "\n" + lines
	}
	written := lines
	if bytes.ContainsRune(data, '\r') {
		written = strings.ReplaceAll(lines, "\n", "\r\n")
	}
	for _, candidate := range []encoding.Encoding{
		unicode.UTF8, japanese.ShiftJIS,
		unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	} {
		encoded, err := candidate.NewEncoder().String(written)
		if joined := append(bytes.Clone(data), encoded...); err == nil && text.Decode(joined) == before+lines {
			return joined, nil
		}
	}
	return nil, errors.New("its encoding cannot hold the new text: save it as UTF-8")
}
