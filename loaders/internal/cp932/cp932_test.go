package cp932

import (
	"bytes"
	"testing"
	"unicode/utf8"
)

func TestEveryPairOfBytesSurvives(t *testing.T) {
	for pair := range 1 << 16 {
		raw := []byte{byte(pair >> 8), byte(pair)}
		text := Decode(raw)
		again, complete := Encode(text)
		// The code page holds some characters twice, so those may come back as their other bytes.
		twin := utf8.RuneCountInString(text) == 1 && Decode(again) == text
		if !utf8.ValidString(text) || !complete || !bytes.Equal(again, raw) && !twin {
			t.Fatalf("% x became %q and then % x", raw, text, again)
		}
	}
}

func TestCutAndDisplay(t *testing.T) {
	for _, test := range []struct{ name, shown string }{
		{"センター", "センター"},
		{"あいうえおかきく", "あいうえおかき"},
		{"aあいうえおかきく", "aあいうえおかき"},
		{"头发", "??"},
		{"は〜", "は～"},
	} {
		if got := Display(Cut(test.name, 15)); got != test.shown {
			t.Errorf("%q is shown as %q, want %q", test.name, got, test.shown)
		}
	}
	if got := Display(Decode([]byte("a\xFDb"))); got != "a\uFFFDb" {
		t.Errorf("a stray byte is shown as %q", got)
	}
}
