package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/rig"
)

type infoCommand struct {
	File string `arg:"" help:"A model, motion, pose, texture, sound, archive, script, scene, suite, preset or cue file, or demo:NAME."`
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
	Inputs      []string         `json:"inputs,omitempty"` // in an archive
	Groups      []groupInfo      `json:"groups,omitempty"`
	Controllers []controllerInfo `json:"controllers,omitempty"` // in solve order
	Presets     []string         `json:"presets,omitempty"`
	Keys        []keyInfo        `json:"keys,omitempty"`
	Shots       []string         `json:"shots,omitempty"`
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
	r, err := describe(filepath.ToSlash(c.File))
	if err != nil {
		return listScriptErrors(env, err)
	}
	if r.details.File = c.File; c.JSON {
		return r.writeJSON(env)
	}
	return r.writeText(env)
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
	for _, input := range r.details.Inputs {
		row("holds", input)
	}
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
	for _, shot := range r.details.Shots {
		row("shot", shot)
	}
	for _, warning := range r.info.Warnings {
		row("warning", warning)
	}
	return table.Flush()
}
