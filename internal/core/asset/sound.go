package asset

import (
	"fmt"

	"github.com/kazami/kazami/internal/core/sound"
	"github.com/kazami/kazami/loaders"
)

// Sound returns a decoded sound file.
func (l Loader) Sound(name string) (*sound.Clip, error) {
	return Load(l, "sound", name, func(files loaders.Files, found string) (*sound.Clip, error) {
		data, err := files.ReadFile(found)
		if err != nil {
			return nil, err
		}
		clip, err := sound.Decode(data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", found, err)
		}
		return clip, nil
	})
}
