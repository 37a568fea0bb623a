package cp932

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
)

// Page is a code page in which Windows stores the names of files without saying so.
type Page struct {
	encoding encoding.Encoding
	// The characters in everyday use have a first byte in this range, and a second from lowestTrail up.
	firstLead, lastLead, lowestTrail byte
}

// Pages are Japanese, Simplified Chinese, Traditional Chinese and Korean: the likeliest first.
var Pages = [...]Page{
	{japanese.ShiftJIS, 0x88, 0x98, 0}, {simplifiedchinese.GBK, 0xB0, 0xD7, 0xA1}, {traditionalchinese.Big5, 0xA4, 0xC6, 0}, {korean.EUCKR, 0xB0, 0xC8, 0xA1},
}

// Decode returns how Windows reads raw under this page.
func (p Page) Decode(raw []byte) string {
	if p == Pages[0] {
		return Decode(raw)
	}
	text, _ := p.encoding.NewDecoder().Bytes(raw) // the decoder replaces what it cannot read
	return string(text)
}

func (p Page) encode(text string) (raw []byte, complete bool) {
	if p == Pages[0] {
		return Encode(text)
	}
	raw, err := p.encoding.NewEncoder().Bytes([]byte(text))
	return raw, err == nil
}

// Misreadings returns what a file's name becomes when it is stored under one page and read under
// another, or under code page 437, which is ZIP's own.
func Misreadings(name string) (misread []string) {
	for _, stored := range Pages {
		raw, complete := stored.encode(name)
		if !complete && stored != Pages[0] { // only Encode goes on past a character that the page lacks
			continue
		}
		for _, read := range append(Pages[:], Page{encoding: charmap.CodePage437}) {
			if read != stored {
				misread = append(misread, read.Decode(raw))
			}
		}
	}
	return misread
}

// Oddities weighs the signs that text was wrongly decoded under this page: half-width katakana, and rare ideographs and syllables.
func (p Page) Oddities(text string) (weight int) {
	syllables := map[rune]bool{}
	for _, r := range text {
		switch {
		case r == utf8.RuneError || isStray(r) || unicode.Is(unicode.Co, r):
			weight += 8
		case unicode.Is(unicode.Hangul, r) && p.isCommon(r):
			syllables[r] = true
		case '｡' <= r && r <= 'ﾟ', unicode.Is(unicode.Hangul, r), unicode.Is(unicode.Han, r) && !p.isCommon(r):
			weight++
		}
	}
	// All Korean is also common Chinese, but six Chinese characters are seldom all Korean.
	if len(syllables) >= 6 && !strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
		weight--
	}
	return weight
}

func (p Page) isCommon(r rune) bool {
	raw, complete := p.encode(string(r))
	return complete && len(raw) == 2 && p.firstLead <= raw[0] && raw[0] <= p.lastLead && raw[1] >= p.lowestTrail
}
