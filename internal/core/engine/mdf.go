package engine

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/loaders/mdf"
	"github.com/kazami/kazami/rig"
)

// windowWish is how content asks to be shown.
type windowWish struct {
	size       [2]int // in pixels
	fullScreen bool
	pipe       bool
	driven     bool // by a program that Kazami does not start
}

// openContent starts an .mdf or .fst file as MMDAgent-EX would.
func openContent(s *Scene, file string) error {
	settings, script := &mdf.File{}, file
	if asset.Extension(file) == ".mdf" {
		data, err := s.loader().Bytes(file)
		if err == nil {
			settings, err = mdf.Decode(file, data, s.host().Getenv)
		}
		if err != nil {
			return err
		}
		script = asset.Join(asset.Folder(file), asset.Stem(file)+".fst")
	}
	named, isNamed := settings.Lookup("ContentFile")
	if isNamed {
		script = asset.Join(asset.Folder(file), named.Text())
	}
	s.scripts.Folder = asset.Folder(file)
	applySettings(s, settings)
	err := s.scripts.Load(s.host(), message.ScriptLoad{File: script})
	if script != file && !isNamed && errors.Is(err, fs.ErrNotExist) {
		if _, missing := s.loader().Bytes(script); missing != nil {
			s.note(LevelWarning, fmt.Sprintf("%s has no script: %v", file, err))
			return nil
		}
	}
	return err
}

// settingsReader reads .mdf values; one that is malformed is a warning and keeps its default.
type settingsReader struct {
	file *mdf.File
	warn func(error)
	keys []string // that have been asked for
}

func (r *settingsReader) lookup(key string) (mdf.Entry, bool) {
	r.keys = append(r.keys, key)
	return r.file.Lookup(key)
}

// warnOfSlips names the keys that are nearly one that has been asked for. Any other may be a script's variable.
func (r *settingsReader) warnOfSlips() {
	const mostEntries = 1000
	for _, entry := range r.file.Entries[:min(len(r.file.Entries), mostEntries)] {
		if nearest, edits := rig.Nearest(entry.Key, r.keys); nearest != entry.Key && edits <= 2 {
			r.warn(fmt.Errorf("%s:%d: %s looks misspelt; the nearest key is %s", entry.File, entry.Line, entry.Key, nearest))
		}
	}
}

func (r *settingsReader) numbers(key string, fallback []float64, counts ...int) []float64 {
	entry, found := r.lookup(key)
	if !found {
		return fallback
	}
	numbers, err := entry.Numbers(append(counts, len(fallback))...)
	if err == nil && slices.ContainsFunc(numbers, func(n float64) bool { return param.CheckNumber(n) != nil }) {
		err = fmt.Errorf("%s:%d: %s is out of range", entry.File, entry.Line, key)
	}
	if err != nil {
		r.warn(err)
		return fallback
	}
	return numbers
}

func (r *settingsReader) number(key string, fallback, low, high float64) float64 {
	return min(max(r.numbers(key, []float64{fallback})[0], low), high)
}

func (r *settingsReader) vector(key string, fallback param.Vector, counts ...int) param.Vector {
	return param.Vector(r.numbers(key, fallback[:], counts...))
}

func (r *settingsReader) flag(key string, fallback bool) bool {
	entry, found := r.lookup(key)
	if !found {
		return fallback
	}
	on, err := entry.Bool()
	if err != nil {
		r.warn(err)
	}
	return on
}

// applySettings applies .mdf settings over MMDAgent-EX's defaults.
func applySettings(s *Scene, file *mdf.File) {
	r := &settingsReader{file: file, warn: func(err error) { s.note(LevelWarning, err.Error()) }, keys: []string{"ContentFile"}}
	defer r.warnOfSlips()
	for _, problem := range file.Warnings {
		r.warn(problem)
	}
	for _, entry := range file.Entries {
		if err := s.scripts.SetGlobal(s.host(), message.GlobalSet{Key: entry.Key, Value: entry.Value}); err != nil {
			r.warn(err)
			break
		}
	}
	for i, size := range r.numbers("window_size", []float64{0, 0}) {
		s.window.size[i] = int(min(max(size, 0), 4096))
	}
	s.window.fullScreen = r.flag("full_screen", false)
	s.window.pipe = r.flag("use_stdinout", false)
	refuseOutwardKeys(s, file)

	camera := defaultCamera()
	camera.Target = r.vector("camera_transition", camera.Target)
	for i, angle := range r.vector("camera_rotation", camera.Rotation) {
		camera.Rotation[i] = min(max(angle, 0), 360)
	}
	camera.Distance = r.number("camera_distance", camera.Distance, 0, param.LargestNumber)
	camera.FieldOfView = r.number("camera_fovy", camera.FieldOfView, 0.1, 179)
	s.camera.moveTo(camera, 0)

	u, def := &s.surroundings, &s.surroundings.defaults
	u.intensity, u.toon = r.number("light_intensity", 0.6, 0, 1), r.flag("use_cartoon_rendering", true)
	u.samples = int(r.number("max_multi_sampling", 4, 0, 32))
	def.Background = new(r.vector("campus_color", param.Vector{0, 0, 0.2}))
	def.Size = new(r.vector("stage_size", *def.Size))
	def.LightColor = new(r.vector("light_color", *def.LightColor))
	def.LightDirection = new(cmp.Or(r.vector("light_direction", *def.LightDirection, 4), *def.LightDirection))
	def.Subtitles, def.FloorCollision = new(r.flag("show_caption", true)), new(r.flag("bullet_floor", true))
	const standardEdge = 0.7
	def.EdgeWidth = new(r.number("cartoon_edge_width", standardEdge, 0, 1000) / standardEdge)
	def.SelfShadow = new(r.flag("use_shadow_mapping", false))
	def.ShadowDensity = new(r.number("shadow_density", 0.5, 0, 1))
	if !r.flag("use_shadow", true) {
		def.ShadowDensity = new(0.0)
	}
}
