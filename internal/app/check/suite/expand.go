package suite

import (
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/sim"
)

// MostShots is how many shots a suite may come to.
const MostShots = 100_000

// draft is an entry before it is expanded. Its cues are still in parts that are replaced separately.
type draft struct {
	Shot
	fileCues, ownCues cueList
	times             []moment
	filmstrip         bool

	each, motions []match
	cueSets       []named[cueList]
	cameras       []named[Camera]
}

type cueList struct {
	cues   []message.Cue
	digest string // the same in any checkout
}

type named[T any] struct {
	label string
	value T
}

// orOne makes an axis that is not used count as one choice that changes nothing.
func orOne[T any](choices []T) []T {
	if len(choices) == 0 {
		return make([]T, 1)
	}
	return choices
}

func withLabels(name string, labels ...string) string {
	return shortened(strings.Join(slices.DeleteFunc(append([]string{name}, labels...), func(s string) bool { return s == "" }), "@"), longestName)
}

// add appends an entry's shots: one for each file, motion, set of cues, camera and time.
func (l *loader) add(e entry, at string) error {
	if err := l.checkName(e.Name, at+".name"); err != nil {
		return err
	}
	t, err := l.apply(e.settings, l.defaults, at)
	if err == nil {
		err = l.checkEntry(t, at)
	}
	if err != nil {
		return err
	}
	t.Entry, t.Line = e.Name, l.lines.Line(at)
	t.LastStep = slices.MaxFunc(t.times, earlier).step
	for _, file := range orOne(t.each) {
		for _, motion := range orOne(t.motions) {
			for _, set := range orOne(t.cueSets) {
				if err := l.addViews(t, l.variant(t, file, motion, set), at); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (l *loader) checkName(name, at string) error {
	if err := checkName(name); err != nil {
		return l.lines.Errorf(at, "%w", err)
	}
	if notOnWindows.MatchString(name) {
		problem := l.lines.Errorf(at, "%q cannot be a file name on Windows", name+".png")
		if runtime.GOOS == "windows" {
			return problem
		}
		l.Warnings = append(l.Warnings, problem)
	}
	return nil
}

// variant returns the shot of one simulation.
func (l *loader) variant(t draft, file, motion match, set named[cueList]) Shot {
	shot := t.Shot
	shot.Variant = withLabels(t.Entry, file.label, motion.label, set.label)
	if file.path != "" {
		shot.Inputs = slices.Concat([]string{file.path}, shot.Inputs)
	}
	if motion.path != "" { // straight after the first input, so that it is that model's base
		shot.Inputs = slices.Insert(slices.Clone(shot.Inputs), min(1, len(shot.Inputs)), motion.path)
	}
	shot.Cues = slices.Concat(t.fileCues.cues, t.ownCues.cues, set.value.cues)
	var files []string
	for _, file := range slices.Concat(shot.Inputs, shot.CueFiles) {
		files = append(files, asset.Relative(filepath.Dir(l.Path), file))
	}
	shot.Timeline = digest(fmt.Sprintf("%v %q %q %t %d %t", valueOr(shot.StartSolver, sim.Natural), files,
		[]string{t.fileCues.digest, t.ownCues.digest, set.value.digest}, shot.Seed != nil, valueOr(shot.Seed, 0), shot.NoPhysics))
	return shot
}

func (l *loader) addViews(t draft, variant Shot, at string) error {
	times := t.times
	if t.filmstrip {
		for _, time := range slices.SortedFunc(slices.Values(times), earlier) {
			variant.Filmstrip = append(variant.Filmstrip, time.step)
		}
		times = []moment{{step: t.LastStep}}
	}
	if size := variant.PictureSize(); max(size.X, size.Y) > LargestSide {
		return l.lines.Errorf(at+".filmstrip", "the filmstrip would be %s, and a side can be at most %d", size, LargestSide)
	}
	for _, camera := range orOne(t.cameras) {
		for _, time := range times {
			shot := variant
			shot.Name, shot.Step, shot.Camera = withLabels(variant.Variant, camera.label), time.step, camera.value.over(variant.Camera)
			if len(times) > 1 {
				shot.Name += "@" + strings.ReplaceAll(time.text, ":", "m") // Windows has no colon in a file's name
			}
			if err := l.keep(shot, at); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l *loader) keep(shot Shot, at string) error {
	if line, taken := l.taken[Fold(shot.Name)]; taken {
		return l.lines.Errorf(at+".name", "the name %q is already used on line %d; names must differ by more than case", shot.Name, line)
	}
	if len(l.Shots) == MostShots {
		return l.lines.Errorf(at, "the suite comes to more than %d shots", MostShots)
	}
	l.taken[Fold(shot.Name)] = l.lines.Line(at + ".name")
	shot.Baseline = filepath.Join(l.Baselines, shot.Name+".png")
	l.Shots = append(l.Shots, shot)
	return nil
}
