package scene

import (
	"errors"
	"slices"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/sound"
)

// Voice is a sound placed in scene time.
type Voice = sound.Voice

// playedSound is one that a message has started. It is kept after its end, for a video's soundtrack.
type playedSound struct {
	alias string
	Voice
}

const mostSounds = 4096

func (s *Scene) seconds() float64 { return float64(s.next) / StepsPerSecond }

// startSound plays a clip from this step, in place of any under that alias.
func (s *Scene) startSound(alias string, clip *sound.Clip) {
	s.stopSound(alias)
	s.sounds = slices.Concat(s.sounds[max(len(s.sounds)+1-mostSounds, 0):], []playedSound{{alias, sound.Play(clip, s.seconds(), 1)}})
}

func (s *Scene) stopSound(alias string) {
	if at := slices.IndexFunc(s.sounds, func(p playedSound) bool { return p.alias == alias && p.End > s.seconds() }); at >= 0 {
		s.sounds = slices.Clone(s.sounds)
		s.sounds[at].End = s.seconds()
	}
}

func init() {
	const family = "SOUND"
	handles(func(s *Scene, start message.SoundStart) error {
		clip, err := s.loader().Sound(s.locate(start.File))
		if errors.Is(err, asset.ErrLoading) {
			return err
		}
		// A script that waits for the end goes on even without the file.
		events := message.Silent{Family: family, Name: start.Alias, Seconds: 1}
		if s.stopSound(family + start.Alias); err == nil {
			if s.startSound(family+start.Alias, clip); *s.doc.defaultsFor("").SoundEnds == "WithFile" {
				events.Seconds = clip.Duration()
			}
		}
		if failure := s.scripts.EmitStubEvents(s.host(), events); failure != nil || err == nil {
			return failure
		}
		return message.Warning{Cause: err}
	})
	handles(func(s *Scene, stop message.SoundStop) error {
		s.stopSound(family + stop.Alias)
		return s.scripts.StopEarly(s.host(), message.EarlyStop{Family: family, Name: stop.Alias})
	})
	openers[asset.SoundFile] = func(o *opener, name string) error {
		_, err := o.loader.loader().Sound(name)
		o.doc.Music.File = name
		return err
	}
}

func (s *Scene) loadMusic(music Music) (err error) {
	if music.File != "" {
		_, err = s.loader().Sound(music.File)
	}
	return param.AtKey(err, "music.file")
}

// Music returns the document's song, if it has one that could be read. A muted one has no volume.
func (s *Scene) Music() (song Voice, found bool) {
	music := s.authored.Music
	if music.File == "" {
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
func (s *Scene) Sounds() (voices []Voice) {
	if song, found := s.Music(); found {
		voices = append(voices, song)
	}
	for _, played := range s.sounds {
		voices = append(voices, played.Voice)
	}
	return voices
}

// Music returns the document's music.
func (s *Session) Music() Music { return s.main.doc.Music }

// SetMusic changes the document's music, which needs no replay. It joins Edit's changes for Undo.
func (s *Session) SetMusic(music Music) error {
	if s.recording {
		return errRecording
	}
	if err := param.Check(&music); err != nil {
		return err
	}
	if music.File != s.Music().File {
		if err := blank(s.cache, s.options).loadMusic(music); err != nil {
			return err
		}
	}
	doc := *s.main.doc
	doc.Music = music
	s.commit("Change the music", editing, revision{&doc, s.take})
	return nil
}

// Seconds returns the time of the picture that Frame gives.
func (s *Session) Seconds() float64 {
	if s.paused || s.main.Seeking() {
		return float64(s.Now()) / StepsPerSecond
	}
	return (float64(s.Now()) - 1 + s.owed) / StepsPerSecond
}
