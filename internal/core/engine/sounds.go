package engine

import (
	"errors"
	"slices"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/sound"
)

// playedSound is one that a message has started. It is kept after its end, for a video's soundtrack.
type playedSound struct {
	alias string
	sound.Voice
}

const (
	mostSounds  = 4096
	soundFamily = "SOUND"
)

func (s *Scene) seconds() float64 { return float64(s.next) / message.StepsPerSecond }

// startSound plays a clip from this step, in place of any under that alias.
func startSound(s *Scene, alias string, clip *sound.Clip) {
	stopSound(s, alias)
	s.sounds = slices.Concat(s.sounds[max(len(s.sounds)+1-mostSounds, 0):], []playedSound{{alias, sound.Play(clip, s.seconds(), 1)}})
}

func stopSound(s *Scene, alias string) {
	if at := slices.IndexFunc(s.sounds, func(p playedSound) bool { return p.alias == alias && p.End > s.seconds() }); at >= 0 {
		s.sounds = slices.Clone(s.sounds)
		s.sounds[at].End = s.seconds()
	}
}

func playSound(s *Scene, start message.SoundStart) error {
	clip, err := s.loader().Sound(s.locate(start.File))
	if errors.Is(err, asset.ErrLoading) {
		return err
	}
	// A script that waits for the end goes on even without the file.
	events := message.Silent{Family: soundFamily, Name: start.Alias, Seconds: 1}
	if stopSound(s, soundFamily+start.Alias); err == nil {
		startSound(s, soundFamily+start.Alias, clip)
		events.Seconds = clip.Duration()
	}
	if failure := s.scripts.EmitStubEvents(s.host(), events); failure != nil || err == nil {
		return failure
	}
	return message.Warning{Cause: err}
}

func endSound(s *Scene, stop message.SoundStop) error {
	stopSound(s, soundFamily+stop.Alias)
	return s.scripts.StopEarly(s.host(), message.EarlyStop{Family: soundFamily, Name: stop.Alias})
}

// loadMusic only warns of a song that came in an archive, whose dance is worth seeing without it.
func loadMusic(s *Scene, music param.Music) error {
	if music.File == "" {
		return nil
	}
	_, err := s.loader().Find(music.File)
	if err == nil && !s.options.NoMusic {
		if _, err = s.loader().Sound(music.File); err != nil && !errors.Is(err, asset.ErrLoading) && asset.ArchiveOf(asset.Folder(music.File)) != "" {
			s.noteOnce(LevelWarning, "the music is left out: "+err.Error())
			return nil
		}
	}
	return param.AtKey(err, "music.file")
}

// Music returns the document's song, if it has one that could be read. A muted one has no volume.
func (s *Scene) Music() (song sound.Voice, found bool) {
	music := s.authored.Music
	if music.File == "" || s.options.NoMusic {
		return song, false
	}
	clip, err := asset.Loader{Cache: s.cache, NoWait: true}.Sound(music.File)
	if err != nil {
		return song, false
	}
	if song = sound.Play(clip, music.Offset, param.Or(music.Volume, 1)); music.Mute {
		song.Volume = 0
	}
	return song, true
}

// Sounds returns the music, and the sounds that messages have started so far.
func (s *Scene) Sounds() (voices []sound.Voice) {
	if song, found := s.Music(); found {
		voices = append(voices, song)
	}
	for _, played := range s.sounds {
		voices = append(voices, played.Voice)
	}
	return voices
}
