package engine

import (
	"errors"
	"fmt"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/lipsync"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/show"
)

// speech is what a model's mouth is saying.
type speech struct {
	utterance *lipsync.Utterance // nil in silence
	steps     int                // since it began
}

func (p *speech) seconds() float64 { return float64(p.steps) / message.StepsPerSecond }

func (p *speech) step() {
	if p.steps++; p.utterance != nil && p.seconds() > p.utterance.Seconds+lipsync.Release {
		p.utterance = nil
	}
}

// shapeMouth lays the speech over the animated morphs, until restoreMouth. So it leaves no trace in a morph that no motion drives.
func (m *Model) shapeMouth(weights []float64) {
	if m.unspoken = m.unspoken[:0]; m.speech.utterance != nil {
		m.unspoken = append(m.unspoken, weights...)
		m.asset.Mouth.Apply(weights, m.speech.utterance, m.speech.seconds())
	}
}

func (m *Model) restoreMouth(weights []float64) { copy(weights, m.unspoken) }

func startLipSync(s *Scene, start message.LipSyncStart) error {
	return s.forModels(start.Model, func(m *Model) error { return syncLips(s, m, start.Utterance) })
}

// startVoice sends a voice's start event now, and its stop event after some seconds.
func startVoice(s *Scene, voice message.Voice, model string, seconds float64) error {
	return s.scripts.EmitStubEvents(s.host(), message.Silent{Family: string(voice), Name: model, Seconds: seconds})
}

func moveMouth(s *Scene, m *Model, utterance *lipsync.Utterance) {
	if m.speech = (speech{utterance: utterance}); !m.asset.Mouth.Moves() {
		s.noteOnce(LevelInfo, fmt.Sprintf("the mouth of %q stays still: it has none of the morphs あ, い, う and お, and no .lip or .shapemap file names others", m.alias))
	}
}

func syncLips(s *Scene, m *Model, utterance *lipsync.Utterance) error {
	moveMouth(s, m, utterance)
	return startVoice(s, message.Lips, m.alias, utterance.Seconds+lipsync.Release)
}

// synthesise goes on without the model, as a speech engine would.
func synthesise(s *Scene, start message.SynthStart) error {
	const longest = 300 // seconds
	seconds := min(start.Seconds, longest)
	err := errors.Join(startVoice(s, message.Synth, start.Model, seconds), subtitle(s, start.Model, start.Text, seconds))
	if m := s.Model(start.Model); m != nil {
		err = errors.Join(err, syncLips(s, m, lipsync.FromText(start.Text, seconds)))
	}
	return err
}

// voiceAlias is the sound that a model speaks.
func voiceAlias(model string) string { return string(message.Speak) + model }

func speak(s *Scene, start message.SpeakStart) error {
	speech, err := s.loader().Speech(s.locate(start.File))
	var m *Model
	if err == nil {
		m, err = s.findModel(start.Model)
	}
	if err != nil {
		if !errors.Is(err, asset.ErrLoading) && s.current.origin == fromScript {
			return errors.Join(err, startVoice(s, message.Speak, start.Model, 0)) // so that the script goes on
		}
		return err
	}
	startSound(s, voiceAlias(m.alias), speech.Clip)
	moveMouth(s, m, speech.Utterance)
	seconds := speech.Clip.Duration()
	return errors.Join(startVoice(s, message.Speak, m.alias, seconds), subtitle(s, m.alias, start.Text, seconds))
}

// subtitle puts a speaker's words in the place of its last ones.
func subtitle(s *Scene, model, text string, seconds float64) error {
	if text == "" {
		s.show.Subtitles.Remove(model)
		return nil
	}
	return s.show.Subtitles.Put(show.Timed{Name: show.Name{Alias: model}, Text: text, Start: s.show.Now, End: showEnd(s, seconds)})
}

func stopSpeech(s *Scene, stop message.SpeechStop) error {
	event := string(stop.Voice) + "_EVENT_STOP"
	speaking := s.scripts.ClearAlarm(event, stop.Model)
	if speaking || stop.Voice == message.Speak { // which answers in any case
		s.emit(event, stop.Model)
	}
	if !speaking {
		return nil
	}
	if m := s.Model(stop.Model); m != nil && m.speech.utterance != nil {
		m.speech.utterance = m.speech.utterance.Until(m.speech.seconds())
	}
	switch stop.Voice {
	case message.Speak:
		s.show.Subtitles.Remove(stop.Model)
		stopSound(s, voiceAlias(stop.Model))
	case message.Synth:
		s.show.Subtitles.Remove(stop.Model)
		return stopSpeech(s, message.SpeechStop{Voice: message.Lips, Model: stop.Model})
	}
	return nil
}
