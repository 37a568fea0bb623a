package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/loaders/fst"
)

// Lint lists what looks wrong in a scene without running it: in its scripts and those that they start, unreachable states,
// arcs that wait in vain, missing files, unknown morphs and misspelt or malformed messages; the same in its keys and cues;
// and IK in the wrong order.
func (s *Scene) Lint() []string {
	var problems []string
	all := repertoireOf(s)
	for _, script := range all.scripts {
		problems = slices.Concat(problems, lintScript(s, script, all.commands), all.lintInputs(script))
	}
	for _, err := range all.broken {
		problems = append(problems, err.Error())
	}
	lint := func(source string, messages ...message.Message) {
		for _, m := range messages {
			problems = append(problems, lintMessage(s, source, m, "", all.commands)...)
		}
	}
	for _, key := range s.doc.Keys {
		lint(fmt.Sprintf("key %q", key.Key), slices.Concat(key.Messages, key.Off)...)
	}
	for i, cue := range s.doc.CueList {
		lint(fmt.Sprintf("cue %d of the list", i+1), cue.Messages...)
	}
	lint("start", s.doc.Start...)
	for _, cue := range s.schedule.Cues {
		lint(cmp.Or(cue.Source, "a cue"), cue.Message)
	}
	if subject := s.doc.Look.Subject; subject != "" && !all.adds(subject) {
		problems = append(problems, fmt.Sprintf("the look's subject %q is no model of the scene", subject))
	}
	for _, m := range s.models {
		for _, problem := range m.solver.Diagnose() {
			problems = append(problems, fmt.Sprintf("model %q: %v", m.alias, problem))
		}
	}
	return problems
}

func lintScript(s *Scene, script *fst.Script, others []message.Message) (problems []string) {
	var entries []string
	for _, m := range others {
		if m.Type == "FST_LOAD" && len(m.Args) > 1 {
			entries = append(entries, m.Args[1])
		}
	}
	for _, warning := range script.Warnings() {
		problems = append(problems, warning.Error())
	}
	for _, arc := range script.Unreachable(entries...) {
		problems = append(problems, fmt.Sprintf("%v: state %q is unreachable", arc.Position, arc.From))
	}
	for _, arc := range script.Arcs() {
		if kind, _, _ := strings.Cut(arc.Input, "|"); kind != fst.Epsilon && !strings.ContainsAny(kind, "@$") {
			problems = append(problems, lintSpelling(arc.String(), kind)...)
		}
	}
	for _, output := range script.Outputs() {
		m, err := message.ParseExact(output.Message)
		if err != nil {
			problems = append(problems, fmt.Sprintf("%v: %v", output.Position, err))
		} else {
			problems = append(problems, lintMessage(s, output.String(), m, s.scripts.Folder, others)...)
		}
	}
	return problems
}

// LintMessage lists what looks wrong in one message: a slip in its type, a malformed argument, a missing file or an unknown morph.
func (s *Scene) LintMessage(m message.Message) []string {
	problems := lintMessage(s, "", m, "", nil)
	for i, problem := range problems {
		problems[i] = strings.TrimPrefix(problem, ": ")
	}
	return problems
}

func lintSpelling(source, kind string) []string {
	if nearest := message.Misspelt(kind); nearest != "" {
		return []string{fmt.Sprintf("%s: %s looks misspelt; the nearest message is %s", source, kind, nearest)}
	}
	return nil
}

func lintMessage(s *Scene, source string, m message.Message, dir string, others []message.Message) []string {
	problems := lintSpelling(source, m.Type)
	if err := m.Check(); err != nil && !strings.Contains(m.String(), unknownPart) {
		problems = append(problems, fmt.Sprintf("%s: %v", source, err))
	}
	if err := lintName(s, m, others); err != nil {
		problems = append(problems, fmt.Sprintf("%s: %s: %v", source, m.Type, err))
	}
	for _, name := range message.Files(m) {
		if _, err := asset.Find(s.cache, asset.Join(dir, name)); err != nil && !strings.Contains(name, unknownPart) {
			problems = append(problems, fmt.Sprintf("%s: %v", source, err))
		}
	}
	return problems
}

// Sources returns the files that the scene has read, and those that its keys, cues and scripts may
// yet make it read, sorted.
func (s *Scene) Sources() []string {
	names, asked := s.cache.Sources(), map[string]bool{}
	add := func(name string) string {
		asked[name] = true
		return name
	}
	s.Document().MapFiles(add)
	for _, cue := range s.schedule.Take {
		message.MapFiles(cue.Message, add)
	}
	for _, script := range s.scripts.Scripts() {
		for _, output := range script.Machine.Script().Outputs() {
			if m, err := message.ParseExact(output.Message); err == nil {
				message.MapFiles(m.Resolve(s.scripts.Folder), add)
			}
		}
	}
	for name := range asked {
		if found, err := asset.Find(s.cache, name); err == nil && !asset.IsDemo(found) {
			names = append(names, found)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
