// Package lipsync moves a mouth. An Utterance is phonemes in time, a Table says which morphs each
// phoneme sets, and a Mouth is a table bound to one model. All three are read-only once made.
package lipsync

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/kazami/kazami/loaders/text"
)

// Table gives each phoneme a weight for each of some morphs.
type Table struct {
	Morphs  []string
	Weights map[string][]float64 // by phoneme, as Morphs
}

// ParseLip reads a .lip file: a count and that many morph names, then a count and that many
// phonemes, each with a weight for every morph. A # starts a comment.
func ParseLip(name string, data []byte) (*Table, error) {
	source, err := text.Read(name, data)
	if err != nil {
		return nil, err
	}
	words := wordReader{file: name, lines: strings.Split(source, "\n")}
	table := &Table{Weights: map[string][]float64{}}
	for left := words.count("the number of morphs"); left > 0 && words.err == nil; left-- {
		table.Morphs = append(table.Morphs, words.next("a morph's name"))
	}
	for left := words.count("the number of phonemes"); left > 0 && words.err == nil; left-- {
		phoneme := words.next("a phoneme")
		weights := make([]float64, len(table.Morphs))
		for i := range weights {
			weights[i] = words.weight(phoneme)
		}
		if table.Weights[phoneme] == nil {
			table.Weights[phoneme] = weights
		}
	}
	if words.err != nil {
		return nil, words.err
	}
	return table, nil
}

// wordReader hands out a file's words and keeps the first error.
type wordReader struct {
	file  string
	lines []string
	line  int      // how many have been split
	words []string // what is left of the latest
	err   error
}

func (r *wordReader) fail(problem string) {
	if r.err == nil {
		r.err = fmt.Errorf("%s:%d: %s", r.file, r.line, problem)
	}
}

func (r *wordReader) next(what string) string {
	for len(r.words) == 0 || r.words[0][0] == '#' {
		if r.line == len(r.lines) {
			r.fail("the file ends before " + what)
			return ""
		}
		r.words = fields(r.lines[r.line])
		r.line++
	}
	word := r.words[0]
	r.words = r.words[1:]
	return word
}

// fields leaves full-width spaces alone, since morph names may hold them.
func fields(line string) []string {
	return strings.FieldsFunc(line, func(r rune) bool { return r == ' ' || r == '\t' || r == '\u00a0' })
}

func (r *wordReader) count(what string) int {
	word := r.next(what)
	count, err := strconv.Atoi(word)
	if err != nil || count < 1 {
		r.fail(fmt.Sprintf("%.40q is not %s", word, what))
	}
	return count
}

func (r *wordReader) weight(phoneme string) float64 {
	word := r.next("the last weight")
	weight, err := strconv.ParseFloat(word, 64)
	if err != nil || math.IsNaN(weight) || weight < 0 || weight > 100 {
		r.fail(fmt.Sprintf("phoneme %.40q: %.40q is not a weight from 0 to 100", phoneme, word))
	}
	return weight
}

// The order of the built-in table's morphs.
const vowels = "AIUO"

// builtInShapes covers the phonemes of Open JTalk and of English (ARPAbet). The others close the mouth.
var builtInShapes = map[string][]float64{
	"a aa ae ah aw ax axr ay": {0.5, 0, 0, 0},
	"i ih iy":                 {0, 0.4, 0, 0},
	"u uh uw":                 {0, 0, 1, 0},
	"e eh er ey":              {0.1, 0.6, 0.2, 0},
	"o ao ow oy":              {0, 0, 0, 0.8},
	"A":                       {0.2, 0, 0, 0},
	"I":                       {0, 0.2, 0, 0},
	"U zh":                    {0, 0, 0.2, 0},
	"E":                       {0.1, 0.3, 0.1, 0},
	"O":                       {0, 0, 0, 0.2},
	"f w":                     {0, 0, 0.5, 0},
	"y th":                    {0, 0.3, 0, 0},
	"cl h hy ts hh jh":        {0, 0, 0.3, 0},

	"b by ch d dy g gy k ky r ry s sh t ty z dh l": {0.1, 0, 0, 0},
}

var builtInWeights = func() map[string][]float64 {
	weights := map[string][]float64{}
	for phonemes, shape := range builtInShapes {
		for phoneme := range strings.FieldsSeq(phonemes) {
			weights[phoneme] = shape
		}
	}
	return weights
}()

// ShapeMap is what a .shapemap file says about the mouth. Its lines for face tracking are skipped.
type ShapeMap struct {
	Vowels [len(vowels)]string // the morphs of LIP_A, LIP_I, LIP_U and LIP_O
	Muted  []string            // NOLIP: morphs that would spoil the mouth while it speaks
}

// ParseShapeMap reads lines of a key and a value.
func ParseShapeMap(name string, data []byte) (*ShapeMap, error) {
	source, err := text.Read(name, data)
	if err != nil {
		return nil, err
	}
	shapes := &ShapeMap{}
	for line := range strings.SplitSeq(source, "\n") {
		words := fields(line)
		if len(words) < 2 {
			continue
		}
		if words[0] == "NOLIP" {
			shapes.Muted = strings.Split(words[1], ",")
		}
		for i, vowel := range vowels {
			if words[0] == "LIP_"+string(vowel) && shapes.Vowels[i] == "" {
				shapes.Vowels[i] = words[1]
			}
		}
	}
	return shapes, nil
}
