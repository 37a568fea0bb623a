package export

import (
	"encoding/binary"
	"io"
	"math"
	"slices"

	"github.com/kazami/kazami/internal/core/sound"
)

// soundtrack is what is heard during a movie. Its times are in seconds.
type soundtrack struct {
	voices       []sound.Voice
	from, length float64
}

// audible returns the track without the voices that are not heard in it.
func (s soundtrack) audible() soundtrack {
	s.voices = slices.DeleteFunc(slices.Clone(s.voices), func(v sound.Voice) bool {
		return v.Volume == 0 || v.End <= s.from || v.Start >= s.from+s.length
	})
	return s
}

// rate is the highest among the voices, so that a song is not resampled twice.
func (s soundtrack) rate() (rate int) {
	for _, voice := range s.voices {
		rate = max(rate, voice.Clip.Rate())
	}
	return rate
}

// write sends interleaved stereo samples as little-endian floats.
func (s soundtrack) write(to io.Writer) error {
	rate, voices := float64(s.rate()), slices.Clone(s.voices)
	for i := range voices { // on whole samples, which are then copied exactly
		voices[i].Start, voices[i].End = math.Round((voices[i].Start-s.from)*rate)/rate, voices[i].End-s.from
	}
	block := make([]float32, 2*4096)
	for at, frames := 0, int(math.Round(s.length*rate)); at < frames; at += len(block) / 2 {
		samples := block[:min(len(block), 2*(frames-at))]
		sound.Mix(samples, voices, float64(at)/rate, 1/rate)
		if err := binary.Write(to, binary.LittleEndian, samples); err != nil {
			return err
		}
	}
	return nil
}
