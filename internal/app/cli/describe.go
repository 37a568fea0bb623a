package cli

import (
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/kazami/kazami/ik"
	"github.com/kazami/kazami/internal/app/capture"
	"github.com/kazami/kazami/internal/app/check/suite"
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
)

func describe(name string) (report, error) {
	switch extension := strings.ToLower(path.Ext(name)); {
	case extension == ".toml" && suite.Is(name):
		return describeSuite(name)
	case extension == ".toml" || extension == ".mdf" || extension == ".fst" || extension == "" && asset.IsDemo(name):
		return describeScene(name)
	case asset.KindOf(name) == asset.ArchiveFile:
		return describeArchive(name)
	case asset.KindOf(name) == asset.SoundFile:
		return describeSound(name)
	case extension == ".cues":
		return describeCues(name)
	}
	return describeBinary(name)
}

func sizeOf(name string) int {
	if file, err := (loaders.Disk{}).Stat(name); err == nil {
		return int(file.Size())
	}
	return 0
}

func describeBinary(name string) (r report, err error) {
	files := capture.Files()
	if r.info, err = loaders.Describe(files, name); err != nil || r.info.Kind != "pmd" && r.info.Kind != "pmx" {
		return r, err
	}
	model, _, err := loaders.Model(files, name)
	if err != nil {
		return r, err
	}
	for _, def := range (sim.Derivation{Solver: sim.Natural}).Groups(model) {
		r.addGroup("", def)
	}
	solver := ik.NewSolver(model)
	r.addControllers("", solver, rig.NewPose(model))
	for _, problem := range solver.Diagnose() {
		r.info.Warnings = append(r.info.Warnings, problem.String())
	}
	return r, nil
}

func describeSound(name string) (r report, err error) {
	clip, err := asset.Loader{Cache: capture.NewCache()}.Sound(name)
	if err != nil {
		return r, err
	}
	r.info = loaders.Info{Kind: "sound", Format: fmt.Sprintf("sound, %.2f s", clip.Duration()), Bytes: sizeOf(name), Counts: []loaders.Count{
		{Key: "sample_rate", Value: int64(clip.Rate())}, {Key: "samples", Value: int64(math.Round(clip.Duration() * float64(clip.Rate())))},
	}}
	if clip.Peak(0, clip.Duration()) == 0 {
		r.info.Warnings = []string{"it holds only silence"}
	}
	return r, nil
}

// describeArchive lists what can be opened, by the names that lead into the archive.
func describeArchive(name string) (r report, err error) {
	held, err := asset.ListArchive(capture.Files(), name)
	if err != nil {
		return r, err
	}
	r.info = loaders.Info{Kind: "zip", Format: "ZIP archive", Bytes: sizeOf(name), Counts: []loaders.Count{{Key: "entries"}}}
	for _, names := range held {
		r.info.Counts[0].Value += int64(len(names))
		r.details.Inputs = append(r.details.Inputs, slices.DeleteFunc(names, func(name string) bool {
			return !slices.ContainsFunc(asset.InputExtensions(), func(end string) bool { return strings.HasSuffix(strings.ToLower(name), end) })
		})...)
	}
	slices.Sort(r.details.Inputs)
	return r, nil
}

func (r *report) addGroup(model string, def sim.GroupDef) {
	r.details.Groups = append(r.details.Groups, groupInfo{model, def.Tag, len(def.Roots), len(def.Colliders), len(def.Links)})
}

func (r *report) addControllers(model string, solver *ik.Solver, pose *rig.Pose) {
	for _, status := range solver.Statuses(pose) {
		r.details.Controllers = append(r.details.Controllers, controllerInfo{model, status.Controller.Name, status.Controller.Depth})
	}
}

func describeScene(name string) (r report, err error) {
	r.info = loaders.Info{Kind: sceneKind(name), Bytes: sizeOf(name)}
	var noted []string
	subject, err := capture.Source{Inputs: []string{name}}.Open(capture.NewCache(), engine.Options{OnNote: func(note engine.Note) {
		if note.Level >= engine.LevelWarning {
			noted = append(noted, note.Text)
		}
	}})
	if err != nil {
		return r, err
	}
	// Scripts are read before step 0, which may end them, and models after it, which may add them.
	found := subject.Lint()
	_ = subject.Step() // its failures are among the notes
	r.info.Warnings = distinct(slices.Concat(found, subject.Lint(), noted))
	for _, m := range subject.Models() {
		r.details.Models = append(r.details.Models, m.Alias())
		r.addControllers(m.Alias(), m.Solver(), m.Pose())
		for _, g := range m.Groups() {
			r.addGroup(m.Alias(), g.Sim().Def())
		}
	}
	for _, key := range subject.Keys() {
		r.details.Keys = append(r.details.Keys, keyInfo{key.Key, key.Label, key.Messages})
	}
	if doc := subject.Document(); len(doc.Presets)+len(doc.PresetFiles) > 0 {
		for _, preset := range subject.Presets() {
			r.details.Presets = append(r.details.Presets, preset.Tag)
		}
	}
	return r, nil
}

func sceneKind(name string) string {
	switch name = strings.ToLower(name); {
	case strings.HasSuffix(name, asset.PresetExtension):
		return "presets"
	case path.Ext(name) == ".mdf" || path.Ext(name) == ".fst":
		return path.Ext(name)[1:]
	}
	return "scene"
}

// distinct drops each "place: cause" that says the same as an earlier one about the same place.
func distinct(problems []string) (kept []string) {
	causes := map[string][]string{}
	for _, problem := range problems {
		place, cause, _ := strings.Cut(problem, ": ")
		if !slices.ContainsFunc(causes[place], func(earlier string) bool { return strings.HasSuffix(cause, earlier) }) {
			kept, causes[place] = append(kept, problem), append(causes[place], cause)
		}
	}
	return kept
}

func describeSuite(name string) (r report, err error) {
	loaded, err := suite.Load(name)
	if err != nil {
		return r, err
	}
	r.info = loaders.Info{Kind: "suite", Bytes: sizeOf(name)}
	for _, warning := range loaded.Warnings {
		r.info.Warnings = append(r.info.Warnings, warning.Error())
	}
	for _, shot := range loaded.Shots {
		r.details.Shots = append(r.details.Shots, shot.Name)
		if sizeOf(shot.Baseline) == 0 {
			r.info.Warnings = append(r.info.Warnings, fmt.Sprintf("%s:%d: %q has no baseline; kazami check --update writes it", name, shot.Line, shot.Name))
		}
	}
	return r, nil
}

func describeCues(name string) (r report, err error) {
	cues, err := readCues(name)
	if err != nil {
		return r, err
	}
	empty, err := capture.Source{}.Open(capture.NewCache(), engine.Options{})
	if err != nil {
		return r, err
	}
	r.info = loaders.Info{Kind: "cues", Bytes: sizeOf(name)}
	last := 0
	for _, cue := range cues {
		last = max(last, cue.Step)
		for _, problem := range empty.LintMessage(cue.Message) {
			r.info.Warnings = append(r.info.Warnings, cue.Source+": "+problem)
		}
	}
	r.info.Counts = []loaders.Count{{Key: "cues", Value: int64(len(cues))}, {Key: "last_step", Value: int64(last)}}
	return r, nil
}
