package lipsync

import (
	"math"
	"slices"

	"github.com/kazami/kazami/internal/core/sound"
)

const shapesPerSecond = 25 // about four for each syllable

// FromSound opens the mouth as far as a sound is loud, in the shape of the vowel that it hears. Loudness is taken
// against the sound's own loud parts, so a quiet recording works too.
func FromSound(clip *sound.Clip) *Utterance {
	const (
		silence = 0.003 // about -50 dB
		widest  = 1.6   // times a spoken "a"
	)
	levels := make([]float64, int(math.Ceil(clip.Duration()*shapesPerSecond)))
	for i := range levels {
		levels[i] = clip.Loudness((float64(i)-0.5)/shapesPerSecond, (float64(i)+0.5)/shapesPerSecond)
	}
	audible := slices.DeleteFunc(slices.Clone(levels), func(level float64) bool { return level <= silence })
	slices.Sort(audible)
	loud := 1.0
	if len(audible) > 0 {
		loud = max(audible[len(audible)*9/10], 10*silence)
	}
	u := &Utterance{Seconds: clip.Duration(), keys: make([]key, 0, len(levels)+1)}
	ear := listener{voice: []sound.Voice{sound.Play(clip, 0, 1)}}
	for i, level := range levels {
		k := key{float64(i) / shapesPerSecond, "a", min(max(level-silence, 0)/loud, 1)}
		if k.level > 0 {
			k.phoneme = ear.vowelAt(k.at)
		}
		if k.phoneme == "a" {
			k.level *= widest
		} else { // a narrow mouth is a quiet one, so loudness says less of it
			k.level = math.Sqrt(k.level)
		}
		u.keys = append(u.keys, k)
	}
	u.keys = append(u.keys, key{at: u.Seconds})
	return u
}
