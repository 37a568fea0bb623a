// Package cp932 converts the names in MMD's binary files without ever failing or losing a byte.
// A byte that is not text, such as the first half of a character that a field cut in two,
// becomes a private-use rune that encodes back to the same byte.
package cp932

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
)

// strayBase plus a byte stands for that byte.
const strayBase = 0x10FF00

func isLead(b byte) bool  { return 0x81 <= b && b <= 0x9F || 0xE0 <= b && b <= 0xFC }
func isTrail(b byte) bool { return 0x40 <= b && b <= 0xFC && b != 0x7F }
func isStray(r rune) bool { return r >= strayBase }

// Terminated returns a field up to its first NUL.
func Terminated(field []byte) []byte {
	name, _, _ := bytes.Cut(field, []byte{0})
	return name
}

// Decode returns the text of raw.
func Decode(raw []byte) string {
	text := make([]byte, 0, 3*len(raw))
	decoder := japanese.ShiftJIS.NewDecoder()
	scratch := make([]byte, 2*utf8.UTFMax)
	for len(raw) > 0 {
		if raw[0] < utf8.RuneSelf {
			text, raw = append(text, raw[0]), raw[1:]
			continue
		}
		char := raw[:1]
		if isLead(raw[0]) && len(raw) > 1 && isTrail(raw[1]) {
			char = raw[:2]
		}
		raw = raw[len(char):]
		n, _, err := decoder.Transform(scratch, char, true)
		if r, _ := utf8.DecodeRune(scratch[:n]); err == nil && r != utf8.RuneError && r != 0x80 {
			text = utf8.AppendRune(text, r)
			continue
		}
		for _, b := range char {
			text = utf8.AppendRune(text, strayBase+rune(b))
		}
	}
	return string(text)
}

// twins are what macOS and Linux type for characters that Windows keeps at other code points.
var twins = strings.NewReplacer("〜", "～", "−", "－", "‖", "∥", "—", "―")

// Encode returns the bytes of text. A character that the code page lacks becomes '?', as it does
// on Windows, and makes complete false.
func Encode(text string) (raw []byte, complete bool) {
	raw, complete = make([]byte, 0, len(text)), true
	encoder := japanese.ShiftJIS.NewEncoder()
	scratch := make([]byte, 2*utf8.UTFMax)
	for _, r := range twins.Replace(text) {
		if r < utf8.RuneSelf || isStray(r) {
			raw = append(raw, byte(r))
			continue
		}
		char, encoded := utf8.AppendRune(scratch[:0], r), scratch[utf8.UTFMax:]
		if n, _, err := encoder.Transform(encoded, char, true); err == nil {
			raw = append(raw, encoded[:n]...)
		} else {
			raw, complete = append(raw, '?'), false
		}
	}
	return raw, complete
}

// Cut returns what is left of text after a stay in a field of that many bytes.
func Cut(text string, size int) string {
	raw, _ := Encode(text)
	return Decode(Terminated(raw[:min(size, len(raw))]))
}

// Display drops the half character that may end decoded text, and marks other stray bytes.
func Display(text string) string {
	if last, size := utf8.DecodeLastRuneInString(text); isStray(last) {
		text = text[:len(text)-size]
	}
	return strings.Map(func(r rune) rune {
		if isStray(r) {
			return utf8.RuneError
		}
		return r
	}, text)
}

// FromGBK returns how text reads here after Chinese Windows has stored it in its own code page.
// It is empty if that code page cannot hold text.
func FromGBK(text string, size int) string {
	raw, err := simplifiedchinese.GBK.NewEncoder().Bytes([]byte(text))
	if err != nil {
		return ""
	}
	return Decode(raw[:min(size, len(raw))])
}
