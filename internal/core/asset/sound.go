package asset

import (
	"fmt"

	"github.com/kazami/kazami/internal/core/lipsync"
	"github.com/kazami/kazami/internal/core/sound"
	"github.com/kazami/kazami/loaders"
)

// Find is the package's Find for a file that counts among a scene's sources without being read.
func (l Loader) Find(name string) (string, error) {
	return Load(l, "name", name, func(_ loaders.Files, found string) (string, error) { return found, nil })
}

// Sound returns a decoded sound file.
func (l Loader) Sound(name string) (*sound.Clip, error) { return Load(l, "sound", name, readSound) }

// Beats returns the pulse that is heard in a sound file.
func (l Loader) Beats(name string) (sound.Beats, error) {
	song, err := l.Sound(name)
	if err != nil {
		return sound.Beats{}, err
	}
	return Load(l, "beats", name, func(loaders.Files, string) (sound.Beats, error) { return song.FindBeats(), nil })
}

func readSound(files loaders.Files, found string) (*sound.Clip, error) {
	data, err := files.ReadFile(found)
	if err != nil {
		return nil, err
	}
	clip, err := sound.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", found, err)
	}
	return clip, nil
}

// Speech is a sound, and the shapes of a mouth that says it.
type Speech struct {
	Clip      *sound.Clip
	Utterance *lipsync.Utterance
}

// Speech returns a sound file that is to be spoken.
func (l Loader) Speech(name string) (Speech, error) {
	return Load(l, "speech", name, func(files loaders.Files, found string) (Speech, error) {
		clip, err := readSound(files, found)
		if err != nil {
			return Speech{}, err
		}
		return Speech{clip, lipsync.FromSound(clip)}, nil
	})
}
