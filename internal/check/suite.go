package check

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/loaders/tomlfile"
	"github.com/kazami/kazami/render"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/scene"
)

// Suite is a suite file with its defaults applied.
type Suite struct {
	Path     string
	Shots    []Shot
	Warnings []error
}

// Shot is one picture to check. Its paths are absolute or start from the working directory.
type Shot struct {
	Name      string // the entry's, followed by "@" and the time if the entry has several
	Inputs    []string
	Cues      []scene.Cue
	Seed      *int // nil leaves the scene's own
	NoPhysics bool
	Step      int

	Size        Size
	Camera      Camera
	Overlays    render.Overlays
	UI          bool
	Transparent bool

	// These come from the suite; AddShot ignores them.
	Entry     string // the name of its [[shot]]
	Line      int
	Baseline  string
	Tolerance Tolerance
}

// timeline is equal for shots of the same simulation.
func (s Shot) timeline() string {
	return fmt.Sprintf("%q %q %t %d %t", s.Inputs, s.Cues, s.Seed != nil, valueOr(s.Seed, 0), s.NoPhysics)
}

// Load reads a suite and its cue files.
func Load(path string) (*Suite, error) {
	data, err := loaders.Disk{}.ReadFile(filepath.ToSlash(path))
	if err != nil {
		return nil, err
	}
	loaded, err := parseSuite(path, data)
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
	taken    map[string]int // the line of each name, in lower case because Windows and macOS ignore case
}

// draft is a shot before its times are known, with its cues still in two parts that are replaced separately.
type draft struct {
	Shot
	fileCues, ownCues []scene.Cue
	times             []moment
}

func parseSuite(path string, data []byte) (*loader, error) {
	var file suiteFile
	lines, err := tomlfile.Decode(path, data, suiteVersion, &file)
	if err != nil {
		return nil, err
	}
	l := &loader{Suite: Suite{Path: path}, lines: lines, taken: map[string]int{}}
	builtIn := draft{Shot: Shot{Size: Size{640, 480}, Tolerance: defaultTolerance}, times: []moment{{}}}
	if l.defaults, err = l.apply(file.Defaults, builtIn, "defaults"); err != nil {
		return nil, err
	}
	for i, e := range file.Entries {
		if err := l.add(e, fmt.Sprintf("shot[%d]", i)); err != nil {
			return nil, err
		}
	}
	return l, nil
}

func (l *loader) add(e entry, at string) error {
	if err := checkName(e.Name); err != nil {
		return l.lines.Errorf(at+".name", "%w", err)
	}
	if notOnWindows.MatchString(e.Name) {
		problem := l.lines.Errorf(at+".name", "%q cannot be a file name on Windows", e.Name+".png")
		if runtime.GOOS == "windows" {
			return problem
		}
		l.Warnings = append(l.Warnings, problem)
	}
	t, err := l.apply(e.settings, l.defaults, at)
	if err != nil {
		return err
	}
	for _, time := range t.times {
		shot := t.Shot
		shot.Name, shot.Entry, shot.Line, shot.Step = e.Name, e.Name, l.lines.Line(at), time.step
		if len(t.times) > 1 {
			shot.Name += "@" + time.text
		}
		if line, taken := l.taken[strings.ToLower(shot.Name)]; taken {
			return l.lines.Errorf(at+".name", "the name %q is already used on line %d; names must differ by more than case", shot.Name, line)
		}
		l.taken[strings.ToLower(shot.Name)] = l.lines.Line(at + ".name")
		shot.Baseline = filepath.Join(filepath.Dir(l.Path), "baselines", shot.Name+".png")
		l.Shots = append(l.Shots, shot)
	}
	return nil
}

var notOnWindows = regexp.MustCompile(`[<>:"|?*]|(?i)^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)`)

// checkName keeps a baseline inside its folder, and a name harmless on a terminal.
func checkName(name string) error {
	const longest = 200
	switch {
	case name == "":
		return errors.New("a shot's name cannot be empty")
	case strings.ContainsAny(name, `/\`) || strings.Trim(name, ".") == "":
		return fmt.Errorf(`the name %q is a path: it must be a file name, with no / or \`, name)
	case rig.Printable(name) != name:
		return fmt.Errorf("the name %q has a control character, or a space at one end", name)
	case len(name) > longest:
		return fmt.Errorf("the name %.40q... is longer than %d bytes", name, longest)
	}
	return nil
}

// apply returns t with what s sets; at is where s is in the file.
func (l *loader) apply(s settings, t draft, at string) (draft, error) {
	if s.Inputs != nil {
		t.Inputs = make([]string, len(*s.Inputs))
		for i, input := range *s.Inputs {
			t.Inputs[i] = l.resolve(input)
		}
	}
	if err := l.applyCues(s, &t, at); err != nil {
		return t, err
	}
	if s.Overlays != nil {
		var err error
		if t.Overlays, err = render.ParseOverlays(strings.Join(*s.Overlays, ",")); err != nil {
			return t, l.lines.Errorf(at+".overlays", "%w", err)
		}
	}
	t.times, t.Seed = valueOr(s.At, t.times), cmp.Or(s.Seed, t.Seed)
	t.NoPhysics, t.Size = !valueOr(s.Physics, !t.NoPhysics), valueOr(s.Size, t.Size)
	t.UI, t.Transparent = valueOr(s.UI, t.UI), valueOr(s.Transparent, t.Transparent)
	t.Camera, t.Tolerance = s.Camera.over(t.Camera), s.Tolerance.over(t.Tolerance)
	switch fov := valueOr(t.Camera.FieldOfView, 1); {
	case len(t.times) == 0:
		return t, l.lines.Errorf(at+".at", "at needs at least one time")
	case fov <= 0 || fov >= 180:
		return t, l.lines.Errorf(at+".camera.fov", "fov must lie between 0 and 180 degrees")
	case t.Tolerance.TilePercent < 0 || t.Tolerance.TilePercent > 100:
		return t, l.lines.Errorf(at+".tolerance.tile_percent", "tile_percent must be from 0 to 100")
	case t.Tolerance.ImagePercent < 0 || t.Tolerance.ImagePercent > 100:
		return t, l.lines.Errorf(at+".tolerance.image_percent", "image_percent must be from 0 to 100")
	}
	return t, nil
}

func (l *loader) applyCues(s settings, t *draft, at string) error {
	if s.CueFiles != nil {
		t.fileCues = nil
		for i, name := range *s.CueFiles {
			path := l.resolve(name)
			data, err := loaders.Disk{}.ReadFile(filepath.ToSlash(path))
			if err != nil {
				return l.lines.Errorf(fmt.Sprintf("%s.cue_files[%d]", at, i), "%w", err)
			}
			cues, err := scene.ParseCues(filepath.ToSlash(path), data)
			if err != nil {
				return err
			}
			t.fileCues = append(t.fileCues, cues...)
		}
	}
	if s.Cues != nil {
		t.ownCues = nil
		for i, line := range *s.Cues {
			source := fmt.Sprintf("%s:%d", l.Path, l.lines.Line(fmt.Sprintf("%s.cues[%d]", at, i)))
			cue, err := scene.ParseCue(line, filepath.ToSlash(filepath.Dir(l.Path)))
			if err != nil {
				return fmt.Errorf("%s: %w", source, err)
			}
			cue.Source = source
			t.ownCues = append(t.ownCues, cue)
		}
	}
	t.Cues = slices.Concat(t.fileCues, t.ownCues)
	return nil
}

// resolve takes / and \ alike, so that a suite written on Windows runs in CI.
func (l *loader) resolve(name string) string {
	if scene.IsDemo(name) || filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(filepath.Dir(l.Path), strings.ReplaceAll(name, `\`, "/"))
}
