package asset

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"weak"

	"github.com/kazami/kazami/ik"
	"github.com/kazami/kazami/internal/core/cloth"
	"github.com/kazami/kazami/internal/core/life"
	"github.com/kazami/kazami/internal/core/lipsync"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/loaders/text"
	"github.com/kazami/kazami/loaders/texture"
	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/sim/air"
)

// Model is a model with everything that follows from its files alone. It is read-only.
type Model struct {
	File             string
	StandsFor        string // the PMD that was asked for, if File is the PMX beside it
	Accessory        bool   // a DirectX file, which is lit plainly
	Rig              *rig.Model
	Textures         []*texture.Picture
	Warnings         []string
	Rest             *rig.Pose
	Bounds           [2]rig.Vec3
	IK               *ik.Solver // as the file has it; clone it to solve
	Mouth            *lipsync.Mouth
	Body             *life.Body
	OnLoad, OnDelete []Line         // the messages that it comes with
	Cloths           []*cloth.Cloth // that were made for it: see WithCloth

	bare     *Model
	clothing sync.Mutex
	variants []*Model // with one more cloth; the last used is last

	fitShelters sync.Once
	shelters    []air.BodyPart

	mu      sync.Mutex
	matches map[weak.Pointer[motion.Clip]]Match // weak, so that a clip that has been reloaded is let go
	derived map[sim.Derivation]func() []sim.GroupDef
}

// Line is a line of a file, and "file:line".
type Line struct{ Text, Source string }

// Clip is a motion or a pose.
type Clip struct {
	File     string
	Keys     *motion.Clip
	Warnings []string
}

// Match is how a clip's tracks bind to a model.
type Match struct {
	Names    motion.Names
	Warnings []string
	Misses   bool // it is for another kind of model: it drives no bone although it moves some, or nothing at all
	file     string
}

// Match binds a clip to the bones and morphs of the model's file.
func (m *Model) Match(clip *Clip) Match {
	m = m.Bare()
	m.mu.Lock()
	defer m.mu.Unlock()
	found, known := m.matches[weak.Make(clip.Keys)]
	if !known {
		found.file = clip.File
		found.Names, found.Warnings = loaders.Match(clip.Keys, m.Rig)
		found.Misses = misses(clip.Keys, found.Names)
		m.matches[weak.Make(clip.Keys)] = found
	}
	return found
}

func misses(clip *motion.Clip, names motion.Names) bool {
	binds := func(targets []int) bool {
		return slices.ContainsFunc(targets, func(target int) bool { return target != rig.None })
	}
	moves := slices.ContainsFunc(clip.Bones, func(track motion.BoneTrack) bool { return len(track.Keys) > 1 })
	onlySwitches := len(clip.Bones)+len(clip.Morphs) == 0 && len(clip.IK)+len(clip.Visible) > 0
	return !binds(names.Bones) && !onlySwitches && (moves || !binds(names.Morphs))
}

// ClipOf returns the asset of a clip that has been matched to this model.
func (m *Model) ClipOf(keys *motion.Clip) *Clip {
	m = m.Bare()
	m.mu.Lock()
	defer m.mu.Unlock()
	return &Clip{File: m.matches[weak.Make(keys)].file, Keys: keys}
}

// Groups returns the groups of a derivation, which is worked out once.
func (m *Model) Groups(derivation sim.Derivation) []sim.GroupDef {
	m.mu.Lock()
	derive := m.derived[derivation]
	if derive == nil {
		derive = sync.OnceValue(func() []sim.GroupDef {
			defs := derivation.Groups(m.Rig)
			for _, def := range defs {
				NameColliders(def.Colliders)
			}
			return defs
		})
		m.derived[derivation] = derive
	}
	m.mu.Unlock()
	return derive()
}

// NameColliders makes derived colliders addressable: bodies' names may be empty, repeated or unprintable.
func NameColliders(colliders []sim.Collider) {
	taken := map[string]bool{}
	for i := range colliders {
		base := rig.Printable(colliders[i].Name)
		if base == "" {
			base = colliders[i].Shape.String()
		}
		colliders[i].Name = FreeName(base, " (%d)", func(name string) bool { return taken[name] })
		taken[colliders[i].Name] = true
	}
}

// FreeName numbers a name until it is not taken.
func FreeName(base, suffix string, taken func(string) bool) string {
	name := base
	for n := 2; taken(name); n++ {
		name = base + fmt.Sprintf(suffix, n)
	}
	return name
}

func (m *Model) regressed(from asset) error {
	old := from.(*Model)
	if !slices.Equal(m.Rig.Textures, old.Rig.Textures) {
		return nil
	}
	for _, material := range m.Rig.Materials {
		for _, i := range []int{material.Texture, material.Sphere, material.Toon} {
			if i == rig.None || m.Textures[i] != nil || old.Textures[i] == nil {
				continue
			}
			if at := slices.IndexFunc(m.Warnings, func(w string) bool { return !slices.Contains(old.Warnings, w) }); at >= 0 {
				return errors.New(m.Warnings[at])
			}
		}
	}
	return nil
}

// Model returns a model, with its images if they are wanted or at hand. The first load also works out
// the groups of a derivation, so that a scene does not wait for them.
func (l Loader) Model(name string, textured bool, derivation sim.Derivation) (*Model, error) {
	kind := "model"
	if textured = textured || l.Cache.has(kind, name); !textured {
		kind = "bare model"
	}
	return fetch(l, kind, name, func(files *trackedFiles, found string) (*Model, error) {
		m, err := readModel(files, found, textured)
		if err == nil {
			m.Groups(derivation)
		}
		return m, err
	})
}

func readModel(files *trackedFiles, name string, textured bool) (m *Model, err error) {
	m = &Model{
		File:    loaders.ModelSource(files, name),
		matches: map[weak.Pointer[motion.Clip]]Match{}, derived: map[sim.Derivation]func() []sim.GroupDef{},
	}
	if m.File != name {
		m.StandsFor = name
	}
	if m.Rig, m.Warnings, err = loaders.Model(files, m.File); err != nil {
		return nil, err
	}
	m.Textures = make([]*texture.Picture, len(m.Rig.Textures))
	if textured {
		var missing []string
		m.Textures, missing = loaders.Textures(files, m.File, m.Rig)
		m.Warnings = append(m.Warnings, missing...)
	}
	for i, wanted := range m.Rig.Textures {
		if m.Textures[i] == nil { // so that it is picked up when it appears
			files.names = append(files.names, Join(Folder(m.File), wanted))
		}
	}
	m.Accessory = IsAccessory(m.File)
	m.Rest, m.IK, m.Body = rig.NewPose(m.Rig), ik.NewSolver(m.Rig), life.NewBody(m.Rig)
	m.Bounds[0], m.Bounds[1] = m.Rig.Bounds()
	m.readMouth(files, name)
	m.OnLoad, m.OnDelete = readLines(files, name+".loadmessage"), readLines(files, name+".deletemessage")
	return m, nil
}

// readLines reads a file of one message a line, if it is there.
func readLines(files loaders.Files, name string) (lines []Line) {
	const mostLines = 100
	data, err := files.ReadFile(name)
	if err != nil {
		return nil
	}
	for i, line := range strings.Split(text.Decode(data), "\n") {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' && len(lines) < mostLines {
			lines = append(lines, Line{line, fmt.Sprintf("%s:%d", name, i+1)})
		}
	}
	return lines
}

// Clip returns a motion or a pose.
func (l Loader) Clip(name string) (*Clip, error) {
	return Load(l, "clip", name, func(files loaders.Files, found string) (*Clip, error) {
		keys, warnings, err := loaders.Clip(files, found)
		return &Clip{found, keys, warnings}, err
	})
}

// Image returns a picture.
func (l Loader) Image(name string) (*texture.Picture, error) {
	return Load(l, "image", name, loaders.Picture)
}

// Bytes returns a file as it is.
func (l Loader) Bytes(name string) ([]byte, error) {
	return Load(l, "bytes", name, loaders.Files.ReadFile)
}

// Shelters returns the parts of the model that shelter from the wind. They are read-only.
func (m *Model) Shelters() []air.BodyPart {
	m.fitShelters.Do(func() { m.shelters = air.BodyOf(m.Rig) })
	return m.shelters
}
