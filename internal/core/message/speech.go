package message

import (
	"strings"
	"unicode/utf8"

	"github.com/kazami/kazami/internal/core/lipsync"
)

// Voice is a way to speak. It starts the types of its messages and events.
type Voice string

// The voices.
const (
	Synth Voice = "SYNTH"   // a text
	Speak Voice = "SPEAK"   // a sound file
	Lips  Voice = "LIPSYNC" // phonemes
)

// SynthStart has a model say a text, which takes about that many seconds.
type SynthStart struct {
	Model, Text string
	Seconds     float64
}

// SpeakStart has a model say what a sound file holds, with a subtitle if there is a text.
type SpeakStart struct{ Model, File, Text string }

// LipSyncStart moves a model's mouth.
type LipSyncStart struct {
	Model     string
	Utterance *lipsync.Utterance
}

// SpeechStop cuts a model's speech short.
type SpeechStop struct {
	Voice Voice
	Model string
}

func init() {
	define("SYNTH_START|model|voice|text", func(a *arguments) SynthStart {
		model, _, parts := a.text("the model"), a.text("the voice"), a.rest()
		return SynthStart{model, prose(strings.Join(parts, "|")), speakingTime(parts)}
	}).Prose = true
	define("SPEAK_START|model|file[|subtitle]", func(a *arguments) SpeakStart {
		return SpeakStart{a.text("the model"), a.file(), prose(strings.Join(a.rest(), "|"))}
	}).Prose = true
	define("LIPSYNC_START|model|phoneme,milliseconds,...", func(a *arguments) LipSyncStart {
		model := a.text("the model")
		utterance, err := lipsync.ParsePhonemes(a.text("the phonemes"))
		a.valid(err)
		return LipSyncStart{model, utterance}
	})
	for _, voice := range []Voice{Synth, Speak, Lips} {
		define(string(voice)+"_STOP|model", func(a *arguments) SpeechStop { return SpeechStop{voice, a.text("the model")} })
	}
}

// speakingTime is about as long as saying a text takes, which leaves time for the gesture that goes with it.
func speakingTime(parts []string) float64 {
	seconds := 0.5
	for _, part := range parts {
		for _, r := range part {
			if seconds += 0.06; r >= utf8.RuneSelf {
				seconds += 0.06
			}
		}
	}
	return seconds
}
