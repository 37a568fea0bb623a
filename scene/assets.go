package scene

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"
	"weak"

	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/loaders/fst"
	"github.com/kazami/kazami/loaders/text"
	"github.com/kazami/kazami/loaders/texture"
	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
)

// modelAsset is a model with everything that follows from its files alone.
type modelAsset struct {
	file             string
	standsFor        string // the PMD that was asked for, if file is the PMX beside it
	model            *rig.Model
	textures         []*texture.Picture
	warnings         []string
	rest             *rig.Pose
	bounds           [2]rig.Vec3
	derived          []sim.GroupDef
	onLoad, onDelete []queued

	mu      sync.Mutex
	matches map[weak.Pointer[motion.Clip]]match // weak, so that a clip that has been reloaded is let go
}

type clipAsset struct {
	file     string
	clip     *motion.Clip
	warnings []string
}

// match is how a clip's tracks bind to a model.
type match struct {
	file     string
	names    motion.Names
	warnings []string
}

func (a *modelAsset) match(clip *clipAsset) match {
	a.mu.Lock()
	defer a.mu.Unlock()
	found, known := a.matches[weak.Make(clip.clip)]
	if !known {
		found.file = clip.file
		found.names, found.warnings = loaders.Match(clip.clip, a.model)
		a.matches[weak.Make(clip.clip)] = found
	}
	return found
}

// clipOf returns the asset of a clip that has been matched to this model.
func (a *modelAsset) clipOf(clip *motion.Clip) *clipAsset {
	a.mu.Lock()
	defer a.mu.Unlock()
	return &clipAsset{file: a.matches[weak.Make(clip)].file, clip: clip}
}

func (a *modelAsset) derives(tag string) bool {
	return slices.ContainsFunc(a.derived, func(def sim.GroupDef) bool { return def.Tag == tag })
}

func (a *modelAsset) regressed(from asset) error {
	old := from.(*modelAsset)
	if !slices.Equal(a.model.Textures, old.model.Textures) {
		return nil
	}
	for _, material := range a.model.Materials {
		for _, i := range []int{material.Texture, material.Sphere, material.Toon} {
			if i == rig.None || a.textures[i] != nil || old.textures[i] == nil {
				continue
			}
			if at := slices.IndexFunc(a.warnings, func(w string) bool { return !slices.Contains(old.warnings, w) }); at >= 0 {
				return errors.New(a.warnings[at])
			}
		}
	}
	return nil
}

func (*clipAsset) regressed(asset) error { return nil }

func readModel(files *trackedFiles, name string, textured bool) (*modelAsset, error) {
	a := &modelAsset{file: loaders.ModelSource(files, name), matches: map[weak.Pointer[motion.Clip]]match{}}
	if a.file != name {
		a.standsFor = name
	}
	var err error
	if a.model, a.warnings, err = loaders.Model(files, a.file); err != nil {
		return nil, err
	}
	a.textures = make([]*texture.Picture, len(a.model.Textures))
	if textured {
		var missing []string
		a.textures, missing = loaders.Textures(files, a.file, a.model)
		a.warnings = append(a.warnings, missing...)
	}
	for i, wanted := range a.model.Textures {
		if a.textures[i] == nil { // so that it is picked up when it appears
			files.names = append(files.names, joinPath(folderOf(a.file), wanted))
		}
	}
	a.rest, a.derived = rig.NewPose(a.model), sim.Derive(a.model)
	a.bounds[0], a.bounds[1] = a.model.Bounds()
	for _, def := range a.derived {
		nameColliders(def.Colliders)
	}
	a.onLoad, a.onDelete = readMessages(files, name+".loadmessage"), readMessages(files, name+".deletemessage")
	return a, nil
}

// readMessages reads a file of one message a line, if it is there.
func readMessages(files loaders.Files, name string) (messages []queued) {
	const mostMessages = 100
	data, err := files.ReadFile(name)
	if err != nil {
		return nil
	}
	for i, line := range strings.Split(text.Decode(data), "\n") {
		line = strings.TrimSpace(line)
		if message, err := ParseMessage(line); err == nil && line[0] != '#' && len(messages) < mostMessages {
			messages = append(messages, queued{message, fromScript, fmt.Sprintf("%s:%d", name, i+1)})
		}
	}
	return messages
}

func (s *Scene) loadModel(name string) (*modelAsset, error) {
	kind := "model"
	textured := !s.options.NoTextures || s.cache.has(kind, name)
	if !textured {
		kind = "bare model"
	}
	a, err := fetch(s, kind, name, func(files *trackedFiles, found string) (*modelAsset, error) { return readModel(files, found, textured) })
	if err != nil {
		return nil, err
	}
	if a.standsFor != "" {
		s.noteOnce(LevelInfo, fmt.Sprintf("%s has a .csv and a .pmx beside it, so %s is loaded", a.standsFor, path.Base(a.file)))
	}
	s.warnOnce(a.warnings)
	return a, nil
}

func (s *Scene) warnOnce(warnings []string) {
	for _, problem := range warnings {
		s.noteOnce(LevelWarning, problem)
	}
}

func (s *Scene) loadClip(name string) (*clipAsset, error) {
	a, err := fetch(s, "clip", name, func(files *trackedFiles, found string) (*clipAsset, error) {
		clip, warnings, err := loaders.Clip(files, found)
		return &clipAsset{found, clip, warnings}, err
	})
	if err == nil {
		s.warnOnce(a.warnings)
	}
	return a, err
}

func fetchPlain[T any](s *Scene, kind, name string, read func(loaders.Files, string) (T, error)) (T, error) {
	a, err := fetch(s, kind, name, func(files *trackedFiles, found string) (plain[T], error) {
		value, err := read(files, found)
		return plain[T]{value}, err
	})
	return a.value, err
}

func (s *Scene) loadImage(name string) (*texture.Picture, error) {
	return fetchPlain(s, "image", name, loaders.Picture)
}

func (s *Scene) loadBytes(name string) ([]byte, error) {
	return fetchPlain(s, "bytes", name, loaders.Files.ReadFile)
}

func (s *Scene) loadPresets(name string) ([]Preset, error) {
	return fetchPlain(s, "presets", name, func(files loaders.Files, found string) ([]Preset, error) {
		data, err := files.ReadFile(found)
		if err != nil {
			return nil, err
		}
		return DecodePresets(found, data)
	})
}

func readScript(files loaders.Files, name string) (*fst.Script, error) {
	data, err := files.ReadFile(name)
	if err != nil {
		return nil, err
	}
	return fst.Parse(name, data, func(from, included string) (string, []byte, error) {
		found, err := loaders.Resolve(files, ".", joinPath(folderOf(from), included))
		if err != nil {
			return "", nil, err
		}
		data, err := files.ReadFile(found)
		return found, data, err
	})
}

func (s *Scene) loadScript(name string) (*fst.Script, error) {
	return fetchPlain(s, "script", name, readScript)
}

// loadScriptFamily loads x.fst and then, in name order, every x.fst*.fst beside it.
func (s *Scene) loadScriptFamily(name string) ([]*fst.Script, error) {
	return fetchPlain(s, "scripts", name, func(files loaders.Files, found string) ([]*fst.Script, error) {
		names := []string{found}
		entries, _ := files.ReadDir(folderOf(found)) // a folder that cannot be listed shows no sub-scripts
		for _, entry := range entries {
			if rest, related := strings.CutPrefix(entry.Name(), path.Base(found)); related && extensionOf(rest) == ".fst" {
				names = append(names, found+rest)
			}
		}
		slices.Sort(names)
		family := make([]*fst.Script, len(names))
		for i, name := range names {
			var err error
			if family[i], err = readScript(files, name); err != nil {
				return nil, err
			}
		}
		return family, nil
	})
}
