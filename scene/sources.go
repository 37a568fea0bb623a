package scene

import (
	"slices"
	"strings"

	"github.com/kazami/kazami/loaders"
)

// Sources returns the files that the scene has read, and those that its keys, cues and scripts may
// yet make it read, sorted.
func (s *Scene) Sources() []string {
	names := s.cache.Sources()
	add := func(name string) string {
		if found, err := loaders.Resolve(s.cache.files, ".", name); err == nil && !IsDemo(found) {
			names = append(names, found)
		}
		return name
	}
	s.doc.Clone().mapFiles(add)
	for _, cue := range s.options.Cues {
		cue.Message.mapFiles(add)
	}
	for _, script := range s.scripts {
		for _, output := range script.machine.Script().Outputs() {
			if message, err := ParseMessage(output.Message); err == nil && !strings.Contains(output.Message, "${") {
				message.Resolve(s.content).mapFiles(add)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
