package lipsync

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// kana lists hiragana by the phoneme that shapes the mouth. Voicing marks are split off beforehand.
var kana = [...][2]string{
	{"あかさたなはまやらわぁゃゎ", "a"}, {"いきしちにひみりぃゐ", "i"}, {"うくすつぬふむゆるぅゅ", "u"},
	{"えけせてねへめれぇゑ", "e"}, {"おこそとのほもよろをぉょ", "o"}, {"ん", "N"}, {"っ", "cl"},
}

// hangulVowels has a phoneme for each vowel jamo from U+1161.
const hangulVowels = "aeaeoeoeoaeeouoeiuuii"

// FromText guesses how a text is spoken in that many seconds. Kana, Hangul and Latin letters give
// their own vowels; other letters, which need a dictionary, give arbitrary but repeatable ones.
func FromText(text string, seconds float64) *Utterance {
	var sounds []spoken
	for _, letter := range norm.NFKD.String(strings.ToLower(text)) {
		sounds = appendSounds(sounds, letter)
	}
	sounds = append(sounds, spoken{"sil", 1})
	total := 0.0
	for _, s := range sounds {
		total += s.length
	}
	u := &Utterance{}
	for _, s := range sounds {
		u.add(s.phoneme, seconds*s.length/total)
	}
	u.Seconds = seconds
	return u
}

type spoken struct {
	phoneme string
	length  float64 // in syllables
}

func appendSounds(sounds []spoken, letter rune) []spoken {
	syllable := func(phoneme string) []spoken { return append(sounds, spoken{"k", 0.3}, spoken{phoneme, 0.7}) }
	if 'ァ' <= letter && letter <= 'ヶ' {
		letter += 'ぁ' - 'ァ'
	}
	for _, row := range kana {
		if strings.ContainsRune(row[0], letter) {
			return syllable(row[1])
		}
	}
	switch jamo := int(letter - 0x1161); {
	case letter == 'ー' && len(sounds) > 0:
		sounds[len(sounds)-1].length++
	case 0 <= jamo && jamo < len(hangulVowels):
		return syllable(hangulVowels[jamo : jamo+1])
	case strings.ContainsRune("aiueo", letter):
		return append(sounds, spoken{string(letter), 0.8})
	case strings.ContainsRune("mbp", letter):
		return append(sounds, spoken{"m", 0.35})
	case 'a' <= letter && letter <= 'z':
		return append(sounds, spoken{"k", 0.25})
	case unicode.Is(unicode.Hangul, letter):
	case unicode.IsLetter(letter) || unicode.IsDigit(letter):
		return syllable(string("aoiea"[letter%5]))
	case strings.ContainsRune(",.!?;:、。\n", letter):
		return append(sounds, spoken{"pau", 1.5})
	}
	return sounds
}
