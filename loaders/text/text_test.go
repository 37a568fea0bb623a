package text_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/kazami/kazami/loaders/text"
)

func TestDecode(t *testing.T) {
	for name, c := range map[string]struct{ data, want string }{
		"empty":                 {"", ""},
		"UTF-8":                 {"風 a\n", "風 a\n"},
		"BOM":                   {"\ufeff0 1\n", "0 1\n"},
		"two BOMs":              {"\ufeff\ufeffa", "a"},
		"joined files":          {"\ufeffa\r\n\ufeffb", "a\nb"},
		"every line end":        {"a\r\nb\rc\nd\r\r\ne\r\n\r\n", "a\nb\nc\nd\ne\n\n"},
		"DOS end of file":       {"a\r\n\x1a", "a\n"},
		"UTF-16LE":              {"\xff\xfe\xa8\x98\r\x00\n\x00", "風\n"},
		"UTF-16BE":              {"\xfe\xff\x98\xa8\x00\n", "風\n"},
		"UTF-16 without a BOM":  {"a\x00=\x00\xa8\x98", "a=風"},
		"CP932":                 {"\x95\x97\x87\x40\r\n", "風①\n"},
		"backslash trail byte":  {"\x95\x5c\\a", `表\a`},
		"CP932 line like UTF-8": {"\x95\x97\n\xc3\xb1\n", "風\nﾃｱ\n"},
		"CP932 line in UTF-8":   {"風\n\x95\x97\n見\n", "風\n風\n見\n"},
		"Latin-1 keeps lines":   {"# caf\xe9\na=1\n", "# caf\ufffd\na=1\n"},
	} {
		if got := text.Decode([]byte(c.data)); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestReadRefuses(t *testing.T) {
	for want, data := range map[string]string{
		"a.fst:2: not a text file": "Pmd\n\x00\x00\x80",
		"over the limit of 16 MiB": strings.Repeat("#", text.MaxSize+1),
	} {
		if _, err := text.Read("a.fst", []byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{"a\r\n", "\xff\xfea\x00\x00", "\x95\x97\n風\n見"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if got := text.Decode(data); !utf8.ValidString(got) || strings.Contains(got, "\r") || strings.HasPrefix(got, "\ufeff") {
			t.Errorf("got %q", got)
		}
	})
}

func ExampleDecode() {
	fmt.Printf("%q\n", text.Decode([]byte("\x95\x97\x8c\xa9\r\n")))
	// Output: "風見\n"
}
