package scene

import (
	"fmt"
	"strings"

	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/loaders/fst"
)

// Lint lists what looks wrong in a scene without running it: in its scripts, unreachable states,
// missing files and misspelt or malformed messages; the same in its keys; and IK in the wrong order.
func (s *Scene) Lint() []string {
	var problems []string
	for _, script := range s.scripts {
		problems = append(problems, s.lintScript(script.machine.Script())...)
	}
	for _, key := range s.doc.Keys {
		for _, message := range key.Messages {
			problems = append(problems, s.lintMessage(fmt.Sprintf("key %q", key.Key), message, "")...)
		}
	}
	for _, message := range s.doc.Start {
		problems = append(problems, s.lintMessage("start", message, "")...)
	}
	for _, m := range s.models {
		for _, problem := range m.solver.Diagnose() {
			problems = append(problems, fmt.Sprintf("model %q: %v", m.alias, problem))
		}
	}
	return problems
}

func (s *Scene) lintScript(script *fst.Script) (problems []string) {
	for _, arc := range script.Unreachable() {
		problems = append(problems, fmt.Sprintf("%v: state %q is unreachable", arc.Position, arc.From))
	}
	for _, arc := range script.Arcs() {
		if kind, _, _ := strings.Cut(arc.Input, "|"); kind != fst.Epsilon && !strings.ContainsAny(kind, "@$") {
			problems = append(problems, lintSpelling(arc.String(), kind)...)
		}
	}
	for _, output := range script.Outputs() {
		message, err := ParseMessage(output.Message)
		if err != nil {
			problems = append(problems, fmt.Sprintf("%v: %v", output.Position, err))
		} else {
			problems = append(problems, s.lintMessage(output.String(), message, s.content)...)
		}
	}
	return problems
}

// LintMessage lists what looks wrong in one message: a slip in its type, a malformed argument or a missing file.
func (s *Scene) LintMessage(message Message) []string {
	problems := s.lintMessage("", message, "")
	for i, problem := range problems {
		problems[i] = strings.TrimPrefix(problem, ": ")
	}
	return problems
}

func lintSpelling(source, kind string) []string {
	if nearest := Misspelt(kind); nearest != "" {
		return []string{fmt.Sprintf("%s: %s looks misspelt; the nearest message is %s", source, kind, nearest)}
	}
	return nil
}

func (s *Scene) lintMessage(source string, message Message, dir string) []string {
	const variable = "${" // its value is only known while the script runs
	problems := lintSpelling(source, message.Type)
	if err := message.Check(); err != nil && !strings.Contains(message.String(), variable) {
		problems = append(problems, fmt.Sprintf("%s: %v", source, err))
	}
	message.mapFiles(func(name string) string {
		if !strings.Contains(name, variable) && message.Type != "SUBFST_START_IF" {
			if _, err := loaders.Resolve(s.cache.files, ".", joinPath(dir, name)); err != nil {
				problems = append(problems, fmt.Sprintf("%s: %v", source, err))
			}
		}
		return name
	})
	return problems
}
