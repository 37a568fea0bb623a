package suite

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/kazami/kazami/internal/app/atomicfile"
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/loaders/tomlfile"
	"github.com/kazami/kazami/sim"
)

// AddShot appends a shot to a suite, which it creates if need be. What the file holds is left
// byte for byte, and the new entry overrides whichever of its defaults would change the picture.
// A zero Size or Camera, or a nil Seed, takes the suite's.
// The baseline comes from the next update.
func AddShot(suitePath string, shot Shot) error {
	data, err := os.ReadFile(suitePath)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(bytes.TrimSpace(data)) == 0 {
		data, err = fmt.Appendf(nil, "version = %d\n", newestVersion), nil
	}
	if err != nil {
		return err
	}
	existing, err := parse(suitePath, data)
	if err != nil {
		return err
	}
	if err := checkName(shot.Name); err != nil {
		return err
	}
	if slices.ContainsFunc(existing.Shots, func(s Shot) bool { return strings.EqualFold(s.Entry, shot.Name) }) {
		return fmt.Errorf("%s already has a shot named %q", suitePath, shot.Name)
	}
	added, err := tomlfile.Encode(struct {
		Entries []entry `toml:"shot"`
	}{[]entry{entryFor(shot, existing.defaults, filepath.Dir(suitePath))}})
	if err != nil {
		return err
	}
	if data, err = appendText(data, string(added)); err != nil {
		return fmt.Errorf("%s: %w", suitePath, err)
	}
	if _, err := parse(suitePath, data); err != nil {
		return fmt.Errorf("the shot was not added: %w", err)
	}
	if err := os.MkdirAll(filepath.Dir(suitePath), 0o777); err != nil {
		return err
	}
	return atomicfile.Write(suitePath, data)
}

// StartSolverAt returns the StartSolver that a shot added to the suite at a path would have.
func StartSolverAt(suitePath string) *sim.Solver {
	if data, err := os.ReadFile(suitePath); err == nil {
		if existing, err := parse(suitePath, data); err == nil {
			return existing.defaults.StartSolver
		}
	}
	return nil
}

func entryFor(shot Shot, defaults draft, folder string) entry {
	e := entry{Name: shot.Name}
	e.Inputs, e.At = new([]string), &[]moment{{shot.Step, strconv.Itoa(shot.Step)}}
	for _, input := range shot.Inputs {
		*e.Inputs = append(*e.Inputs, asset.Relative(folder, input))
	}
	e.CueFiles, e.Each, e.Matrix.Motions = cleared[[]string](defaults.CueFiles), cleared[[]string](defaults.each), cleared[[]string](defaults.motions)
	e.Matrix.Cues, e.Matrix.Cameras = cleared[map[string][]string](defaults.cueSets), cleared[map[string]Camera](defaults.cameras)
	e.Filmstrip, e.Require.Events = unless(false, defaults.filmstrip), cleared[[]Event](valueOr(defaults.Require.Events, nil))
	var cues []string
	for _, cue := range shot.Cues {
		if cue.Step <= shot.Step {
			cue.Message = cue.Message.Relative(folder)
			cues = append(cues, cue.String())
		}
	}
	if len(cues) > 0 || len(defaults.ownCues.cues) > 0 {
		e.Cues = &cues
	}
	if shot.Overlays != defaults.Overlays {
		e.Overlays = new(shot.Overlays.Names())
	}
	if shot.Size != (Size{}) {
		e.Size = unless(shot.Size, defaults.Size)
	}
	e.Seed, e.Camera = shot.Seed, shot.Camera
	e.Physics = unless(!shot.NoPhysics, !defaults.NoPhysics)
	e.UI, e.Transparent = unless(shot.UI, defaults.UI), unless(shot.Transparent, defaults.Transparent)
	return e
}

// cleared returns an empty value to set against a default that is not empty, or else nil.
func cleared[T, E any](inherited []E) *T {
	if len(inherited) == 0 {
		return nil
	}
	return new(T)
}

// unless returns the value, or nil where the default already says so.
func unless[T comparable](value, inherited T) *T {
	if value == inherited {
		return nil
	}
	return &value
}
