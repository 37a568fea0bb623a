package suite

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kazami/kazami/internal/app/check/pixels"
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/show"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/loaders/text"
	"github.com/kazami/kazami/loaders/tomlfile"
	"github.com/kazami/kazami/sim"
)

// BaselineFolder is the folder beside a suite that holds its baselines.
const BaselineFolder = "baselines"

var shotTable = regexp.MustCompile(`(?m)^\s*(\[\[\s*shot\s*\]\]|shot\s*=)`)

// Is reports whether a TOML file is a suite. It goes by the content, since a suite may have any name.
func Is(path string) bool {
	data, err := loaders.Disk{}.ReadFile(filepath.ToSlash(path))
	return err == nil && shotTable.MatchString(text.Decode(data))
}

// Load reads a suite and its cue files.
func Load(path string) (*Suite, error) {
	data, err := loaders.Disk{}.ReadFile(filepath.ToSlash(path))
	if err != nil {
		return nil, err
	}
	loaded, err := parse(path, data)
	if err != nil {
		return nil, err
	}
	if len(loaded.Shots) == 0 {
		return nil, fmt.Errorf("%s: the suite has no [[shot]]", path)
	}
	return &loaded.Suite, nil
}

// loader turns a suite file into shots.
type loader struct {
	Suite
	lines    tomlfile.Lines
	defaults draft
	taken    map[string]int // the line of each name, folded
}

func parse(path string, data []byte) (*loader, error) {
	var file suiteFile
	lines, err := tomlfile.Decode(path, data, newestVersion, &file)
	if err != nil {
		return nil, err
	}
	l := &loader{Suite: Suite{Path: path}, lines: lines, taken: map[string]int{}}
	if file.BaselineFolder != "" {
		if err := l.checkName(file.BaselineFolder, "baseline_folder"); err != nil {
			return nil, err
		}
	}
	l.Baselines = filepath.Join(filepath.Dir(path), BaselineFolder, file.BaselineFolder)
	builtIn := draft{Shot: Shot{Size: Size{X: 640, Y: 480}, Tolerance: pixels.DefaultTolerance}, times: []moment{{}}}
	if file.Version == 1 { // release 1 had one solver, and passed pictures with these faults
		builtIn.StartSolver, builtIn.Warned = new(sim.Kawaii), []Fault{MissingFile, MissingTexture, UnknownMessage, FailedCue, LateCue}
	}
	if l.defaults, err = l.apply(file.Defaults, builtIn, "defaults"); err != nil {
		return nil, err
	}
	for i, e := range file.Entries {
		if err := l.add(e, entryPath(i)); err != nil {
			return nil, err
		}
	}
	return l, nil
}

func entryPath(index int) string { return fmt.Sprintf("shot[%d]", index) }

// apply returns t with what s sets; at is where s is in the file.
func (l *loader) apply(s settings, t draft, at string) (_ draft, err error) {
	if s.Inputs != nil {
		t.Inputs = l.resolveAll(*s.Inputs)
	}
	if err := cmp.Or(l.applyCues(s, &t, at), l.applyMatrix(s, &t, at)); err != nil {
		return t, err
	}
	if s.Overlays != nil {
		if t.Overlays, err = show.ParseDiagrams(strings.Join(*s.Overlays, ",")); err != nil {
			return t, l.lines.Errorf(at+".overlays", "%w", err)
		}
	}
	if s.Masks != nil {
		t.Masks = nil
		for i, m := range *s.Masks {
			if min(m.X, m.Y) < 0 || min(m.Width, m.Height) < 1 || max(m.X, m.Y, m.Width, m.Height) > LargestSide {
				return t, l.lines.Errorf(fmt.Sprintf("%s.masks[%d]", at, i), "a mask needs x and y from 0, and width and height from 1, all up to %d", LargestSide)
			}
			t.Masks = append(t.Masks, image.Rect(m.X, m.Y, m.X+m.Width, m.Y+m.Height))
		}
	}
	t.times, t.filmstrip, t.Seed = valueOr(s.At, t.times), valueOr(s.Filmstrip, t.filmstrip), cmp.Or(s.Seed, t.Seed)
	t.NoPhysics, t.Size = !valueOr(s.Physics, !t.NoPhysics), valueOr(s.Size, t.Size)
	t.UI, t.Transparent = valueOr(s.UI, t.UI), valueOr(s.Transparent, t.Transparent)
	t.Camera, t.Tolerance = s.Camera.over(t.Camera), s.Tolerance.over(t.Tolerance)
	t.Allow, t.Require = valueOr(s.Allow, t.Allow), s.Require.over(t.Require)
	switch {
	case len(t.times) == 0:
		return t, l.lines.Errorf(at+".at", "at needs at least one time")
	case valueOr(t.Require.Clipping, 1) <= 0:
		return t, l.lines.Errorf(at+".require.clipping", "clipping must be a length above 0, in centimetres")
	case t.Tolerance.TilePercent < 0 || t.Tolerance.TilePercent > 100:
		return t, l.lines.Errorf(at+".tolerance.tile_percent", "tile_percent must be from 0 to 100")
	case t.Tolerance.ImagePercent < 0 || t.Tolerance.ImagePercent > 100:
		return t, l.lines.Errorf(at+".tolerance.image_percent", "image_percent must be from 0 to 100")
	}
	return t, l.checkCamera(t.Camera, at+".camera")
}

func (l *loader) checkCamera(camera Camera, at string) error {
	if fov := valueOr(camera.FieldOfView, 1); fov <= 0 || fov >= 180 {
		return l.lines.Errorf(at+".fov", "fov must lie between 0 and 180 degrees")
	}
	return nil
}

// checkEntry checks what depends on several keys, which the defaults alone may leave at odds.
func (l *loader) checkEntry(t draft, at string) error {
	frame := image.Rectangle{Max: image.Point(t.Size)}
	for i, mask := range t.Masks {
		if !mask.Overlaps(frame) {
			return l.lines.Errorf(fmt.Sprintf("%s.masks[%d]", at, i), "the mask at %d,%d is outside a picture of %s", mask.Min.X, mask.Min.Y, t.Size)
		}
	}
	if pixels.Covers(t.Masks, frame) {
		return l.lines.Errorf(at+".masks", "the masks cover the whole picture, so nothing would be compared")
	}
	return nil
}

func (l *loader) applyMatrix(s settings, t *draft, at string) (err error) {
	if s.Each != nil {
		if t.each, err = l.glob(*s.Each, at+".each"); err != nil {
			return err
		}
	}
	if s.Matrix.Motions != nil {
		if t.motions, err = l.glob(*s.Matrix.Motions, at+".matrix.motions"); err != nil {
			return err
		}
	}
	if s.Matrix.Cues != nil {
		if t.cueSets, err = axis(l, *s.Matrix.Cues, at+".matrix.cues", l.parseCues); err != nil {
			return err
		}
	}
	if s.Matrix.Cameras != nil {
		t.cameras, err = axis(l, *s.Matrix.Cameras, at+".matrix.cameras", func(camera Camera, at string) (Camera, error) {
			return camera, l.checkCamera(camera, at)
		})
	}
	return err
}

// axis reads a table of named choices, in the order of their names.
func axis[W, T any](l *loader, written map[string]W, at string, read func(W, string) (T, error)) (choices []named[T], err error) {
	for _, label := range slices.Sorted(maps.Keys(written)) {
		value, err := read(written[label], at+"."+label)
		if err := cmp.Or(l.checkName(label, at+"."+label), err); err != nil {
			return nil, err
		}
		choices = append(choices, named[T]{label, value})
	}
	return choices, nil
}

func (l *loader) applyCues(s settings, t *draft, at string) (err error) {
	if s.CueFiles != nil {
		var all []message.Cue
		t.CueFiles = l.resolveAll(*s.CueFiles)
		for i, path := range t.CueFiles {
			data, err := loaders.Disk{}.ReadFile(filepath.ToSlash(path))
			if err != nil {
				return l.lines.Errorf(fmt.Sprintf("%s.cue_files[%d]", at, i), "%w", err)
			}
			cues, err := message.ParseCues(filepath.ToSlash(path), data)
			if err != nil {
				return err
			}
			all = append(all, cues...)
		}
		t.fileCues = l.listOf(all)
	}
	if s.Cues != nil {
		t.ownCues, err = l.parseCues(*s.Cues, at+".cues")
	}
	return err
}

func (l *loader) parseCues(lines []string, at string) (cueList, error) {
	var cues []message.Cue
	for i, line := range lines {
		source := fmt.Sprintf("%s:%d", l.Path, l.lines.Line(fmt.Sprintf("%s[%d]", at, i)))
		cue, err := message.ParseCue(line, filepath.ToSlash(filepath.Dir(l.Path)))
		if err != nil {
			return cueList{}, fmt.Errorf("%s: %w", source, err)
		}
		cue.Source = source
		cues = append(cues, cue)
	}
	return l.listOf(cues), nil
}

func (l *loader) listOf(cues []message.Cue) cueList {
	if len(cues) == 0 {
		return cueList{}
	}
	return cueList{cues, digest(string(message.FormatCues(filepath.ToSlash(l.Path), cues)))}
}

func (l *loader) resolveAll(names []string) []string {
	paths := make([]string, len(names))
	for i, name := range names {
		paths[i] = l.resolve(name)
	}
	return paths
}

// resolve takes / and \ alike, so that a suite written on Windows runs in CI.
func (l *loader) resolve(name string) string {
	if asset.IsDemo(name) || filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(filepath.Dir(l.Path), strings.ReplaceAll(name, `\`, "/"))
}
