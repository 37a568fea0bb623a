package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/kazami/kazami/ik"
	"github.com/kazami/kazami/internal/capture"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/sim"
)

type infoCommand struct {
	File string `arg:"" help:"A model, motion, pose, script, scene or preset file, or demo:NAME."`
	JSON bool   `name:"json" help:"Print JSON."`
}

func (*infoCommand) Help() string { return "Example:\n\n\tkazami info hero.pmx --json" }

// report is a file's description. In JSON, the keys of its details stand beside those of its info.
type report struct {
	info    loaders.Info
	details details
}

type details struct {
	File        string           `json:"file"`
	Models      []string         `json:"models,omitempty"`
	Groups      []groupInfo      `json:"groups,omitempty"`
	Controllers []controllerInfo `json:"controllers,omitempty"` // in solve order
	Presets     []string         `json:"presets,omitempty"`
	Keys        []keyInfo        `json:"keys,omitempty"`
}

type groupInfo struct {
	Model     string `json:"model,omitempty"`
	Tag       string `json:"tag"`
	Chains    int    `json:"chains"`
	Colliders int    `json:"colliders"`
	Links     int    `json:"links"`
}

type controllerInfo struct {
	Model string `json:"model,omitempty"`
	Name  string `json:"name"`
	Depth int    `json:"depth"`
}

type keyInfo struct {
	Key      string   `json:"key"`
	Label    string   `json:"label,omitempty"`
	Messages []string `json:"messages"`
}

func (c *infoCommand) Run(env *environment) error {
	name, describe := filepath.ToSlash(c.File), describeBinary
	if slices.Contains([]string{".toml", ".mdf", ".fst"}, strings.ToLower(path.Ext(name))) || scene.IsDemo(name) && path.Ext(name) == "" {
		describe = describeScene
	}
	r, err := describe(name)
	if err != nil {
		return err
	}
	if r.details.File = c.File; c.JSON {
		return r.writeJSON(env)
	}
	return r.writeText(env)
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
	for _, def := range sim.Derive(model) {
		r.addGroup("", def)
	}
	solver := ik.NewSolver(model)
	r.addControllers("", solver, rig.NewPose(model))
	for _, problem := range solver.Diagnose() {
		r.info.Warnings = append(r.info.Warnings, problem.String())
	}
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
	r.info = loaders.Info{Kind: sceneKind(name)}
	if file, err := os.Stat(name); err == nil {
		r.info.Bytes = int(file.Size())
	}
	var noted []string
	subject, err := capture.Source{Inputs: []string{name}}.Open(capture.NewCache(), scene.Options{OnNote: func(note scene.Note) {
		if note.Level >= scene.LevelWarning {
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
	case strings.HasSuffix(name, scene.PresetExtension):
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

func (r report) writeJSON(env *environment) error {
	if r.info.Warnings == nil {
		r.info.Warnings = []string{}
	}
	details, err := json.Marshal(r.details)
	if err != nil {
		return err
	}
	info, err := json.Marshal(r.info)
	if err != nil {
		return err
	}
	joined := json.RawMessage(slices.Concat(info[:len(info)-1], []byte(","), details[1:]))
	encoder := json.NewEncoder(env.stdout)
	encoder.SetIndent("", "  ")
	return encoder.Encode(joined)
}

func (r report) writeText(env *environment) error {
	table := tabwriter.NewWriter(env.stdout, 0, 0, 2, ' ', 0)
	row := func(label, text string) {
		if text = rig.Printable(strings.ToValidUTF8(text, "?")); text != "" {
			fmt.Fprintf(table, "%s\t%s\n", label, text)
		}
	}
	of := func(model string) string { return strings.TrimPrefix(model+": ", ": ") }
	row("file", r.details.File)
	row("format", cmp.Or(r.info.Format, r.info.Kind))
	row("name", r.info.Name)
	for _, count := range r.info.Counts {
		row(strings.ReplaceAll(count.Key, "_", " "), fmt.Sprint(count.Value))
	}
	row("models", strings.Join(r.details.Models, ", "))
	for _, g := range r.details.Groups {
		row("group", fmt.Sprintf("%s%s (chains %d, colliders %d, links %d)", of(g.Model), g.Tag, g.Chains, g.Colliders, g.Links))
	}
	for _, c := range r.details.Controllers {
		row("ik", fmt.Sprintf("%s%s (depth %d)", of(c.Model), c.Name, c.Depth))
	}
	row("presets", strings.Join(r.details.Presets, ", "))
	for _, key := range r.details.Keys {
		row("key", key.Key+"  "+cmp.Or(key.Label, strings.Join(key.Messages, "; ")))
	}
	for _, warning := range r.info.Warnings {
		row("warning", warning)
	}
	return table.Flush()
}
