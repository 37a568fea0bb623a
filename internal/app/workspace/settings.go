package workspace

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"

	"github.com/jeandeaual/go-locale"
	"github.com/pelletier/go-toml/v2"

	"github.com/kazami/kazami/internal/app/atomicfile"
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/loaders/tomlfile"
	"github.com/kazami/kazami/ui/host"
)

const maxRecent = 10

type settingsFile struct {
	path   string
	now    host.Settings
	stored []byte
}

// load falls back on the defaults if the file is missing or damaged.
func (s *settingsFile) load() {
	language, _ := locale.GetLanguage() // English serves if it is not known
	defaults := host.Settings{Japanese: language == "ja"}
	if s.now = defaults; toml.Unmarshal([]byte(contentOf(s.path)), &s.now) != nil {
		s.now = defaults
	}
	s.now.Recent = slices.DeleteFunc(s.now.Recent, func(inputs []string) bool { return len(inputs) == 0 })
	s.stored, _ = toml.Marshal(s.now) // plain values always encode
}

func (s *settingsFile) store(writer *backgroundWriter) {
	data, err := toml.Marshal(s.now)
	if s.path == "" || err != nil || bytes.Equal(data, s.stored) {
		return
	}
	s.stored = data
	writer.put(s.path, func() error {
		if err := os.MkdirAll(filepath.Dir(s.path), 0o700); err != nil {
			return err
		}
		return atomicfile.Write(s.path, tomlfile.CommentsOf([]byte(contentOf(s.path))).AddTo(data))
	})
}

// remember puts inputs at the head of the recent list. Demos have a menu of their own.
func (w *Workspace) remember(inputs []string) {
	var entry []string
	for _, input := range inputs {
		entry = append(entry, absolute(input))
	}
	if len(entry) == 0 || len(entry) == 1 && asset.IsDemo(entry[0]) || filepath.Dir(entry[0]) == absolute(w.drafts.folder) && w.drafts.folder != "" {
		return
	}
	older := slices.DeleteFunc(w.settings.now.Recent, func(other []string) bool { return slices.Equal(other, entry) })
	w.settings.now.Recent = append([][]string{entry}, older[:min(len(older), maxRecent-1)]...)
}
