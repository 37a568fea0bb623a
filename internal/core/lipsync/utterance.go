package lipsync

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

const (
	// Release is the seconds that the mouth takes to go back to its motion after an utterance.
	Release = 0.2
	attack  = 0.05
	// A phoneme is held, weakening to heldLevel, until glide seconds before the next: MMDAgent's figures.
	glide     = 2.0 / 30
	heldLevel = 0.8
	longest   = 3600 // seconds
)

// Utterance is the shapes of a mouth over time.
type Utterance struct {
	Seconds float64
	keys    []key // in order of time, the first at 0
}

type key struct {
	at      float64
	phoneme string
	level   float64
}

func (u *Utterance) add(phoneme string, seconds float64) {
	u.keys = append(u.keys, key{u.Seconds, phoneme, 1})
	u.Seconds += seconds
	if seconds > glide {
		u.keys = append(u.keys, key{u.Seconds - glide, phoneme, heldLevel})
	}
}

// ParsePhonemes reads "phoneme,milliseconds,phoneme,milliseconds...".
func ParsePhonemes(sequence string) (*Utterance, error) {
	items := strings.FieldsFunc(sequence, func(r rune) bool { return r == ',' || r == ' ' })
	if len(items) == 0 || len(items)%2 == 1 {
		return nil, errors.New("each phoneme needs its milliseconds, as in a,120,sil,200")
	}
	u := &Utterance{}
	for pair := range slices.Chunk(items, 2) {
		milliseconds, err := strconv.ParseFloat(pair[1], 64)
		if err != nil || math.IsNaN(milliseconds) || milliseconds < 0 {
			return nil, fmt.Errorf("%.40q, after the phoneme %.40q, is not a number of milliseconds", pair[1], pair[0])
		}
		if u.add(pair[0], milliseconds/1000); u.Seconds > longest {
			return nil, errors.New("the phonemes last over an hour")
		}
	}
	return u, nil
}

// Until returns the utterance cut short at that time.
func (u *Utterance) Until(seconds float64) *Utterance {
	return &Utterance{min(seconds, u.Seconds), u.keys}
}

// hold is how far the utterance overrides the motion, from 0 to 1.
func (u *Utterance) hold(seconds float64) float64 {
	return min(seconds/attack, 1, 1-(seconds-u.Seconds)/Release)
}

// around returns the keys on either side of a time, and the share of the way between them.
func (u *Utterance) around(seconds float64) (from, to key, share float64) {
	seconds = min(seconds, u.Seconds)
	next, exact := slices.BinarySearchFunc(u.keys, seconds, func(k key, at float64) int { return cmp.Compare(k.at, at) })
	if exact || next == 0 || next == len(u.keys) {
		only := u.keys[min(next, len(u.keys)-1)]
		return only, only, 0
	}
	from, to = u.keys[next-1], u.keys[next]
	return from, to, (seconds - from.at) / (to.at - from.at)
}
