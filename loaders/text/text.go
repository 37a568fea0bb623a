// Package text turns the bytes of a text file, however an editor saved it, into UTF-8 with LF line ends.
package text

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
)

// MaxSize is the largest file, in bytes, that Read accepts.
const MaxSize = 16 << 20

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

// Decode returns data as valid UTF-8 without a BOM, with LF for every CRLF and CR.
// It reads UTF-8 and UTF-16, and anything else as Shift_JIS (CP932).
func Decode(data []byte) string {
	const bom, endOfFile = "\ufeff", "\x1a"
	decoded := lineEnds.Replace(toUTF8(data))
	// A BOM also opens a later line where two files were joined.
	decoded = strings.ReplaceAll(strings.TrimLeft(decoded, bom), "\n"+bom, "\n")
	return strings.TrimSuffix(decoded, endOfFile)
}

// Read is Decode for a whole file: it refuses one that is over MaxSize or is not text.
// The name is only used in errors.
func Read(name string, data []byte) (string, error) {
	if len(data) > MaxSize {
		return "", fmt.Errorf("%s: %d bytes is over the limit of %d MiB for a text file", name, len(data), MaxSize>>20)
	}
	decoded := Decode(data)
	if at := strings.IndexByte(decoded, 0); at >= 0 {
		return "", fmt.Errorf("%s:%d: not a text file: it holds a NUL byte", name, 1+strings.Count(decoded[:at], "\n"))
	}
	return decoded, nil
}

func toUTF8(data []byte) string {
	switch {
	case opensUTF16(data, 0, 1):
		return convert(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), data)
	case opensUTF16(data, 1, 0):
		return convert(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), data)
	case utf8.Valid(data):
		return string(data)
	case !mostlyUTF8(data):
		return convert(japanese.ShiftJIS, data)
	}
	var mixed strings.Builder
	for line := range bytes.Lines(data) {
		if utf8.Valid(line) {
			mixed.Write(line)
		} else {
			mixed.WriteString(convert(japanese.ShiftJIS, line))
		}
	}
	return mixed.String()
}

// opensUTF16 reports whether data starts with a BOM, or with two ASCII characters, whose bytes are in this order.
func opensUTF16(data []byte, low, high int) bool {
	if len(data) >= 2 && data[low] == 0xff && data[high] == 0xfe {
		return true
	}
	ascii := func(at int) bool { return data[at+high] == 0 && '\t' <= data[at+low] && data[at+low] <= '~' }
	return len(data) >= 4 && len(data)%2 == 0 && ascii(0) && ascii(2)
}

// mostlyUTF8 tells a UTF-8 file with a few foreign lines pasted in from a Shift_JIS file,
// where a short line is now and then valid UTF-8 by chance.
func mostlyUTF8(data []byte) bool {
	balance := 0
	for line := range bytes.Lines(data) {
		if !utf8.Valid(line) {
			balance--
		} else if utf8.RuneCount(line) < len(line) {
			balance++
		}
	}
	return balance > 0 || bytes.HasPrefix(data, []byte("\ufeff"))
}

func convert(from encoding.Encoding, data []byte) string {
	converted, _ := from.NewDecoder().Bytes(data) // these decoders replace bad bytes and never fail
	return string(converted)
}
