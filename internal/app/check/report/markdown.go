package report

import (
	"fmt"
	"strings"

	"github.com/kazami/kazami/internal/app/check/state"
	"github.com/kazami/kazami/internal/app/check/suite"
	"github.com/kazami/kazami/rig"
)

// Markdown returns a summary that is short enough for a pull request, whatever the number of shots.
func (r *Report) Markdown() ([]byte, error) {
	const mostGroups, mostNames = 10, 3
	mark := map[Status]string{Passed: "✅", Updated: "✅", Missing: "🆕", Failed: "❌", Errored: "⛔"}
	out := fmt.Appendf(nil, "### %s %s: %s\n", mark[r.Verdict()], code(r.Suite), r.Summary())
	if len(r.MissingShards) > 0 {
		out = fmt.Appendf(out, "\nNo report came from shard %s.\n", some(r.MissingShards, mostGroups))
	}
	groups := r.groups()
	if n := len(groups); n > 0 && groups[n-1].Status == Passed {
		groups = groups[:n-1]
	}
	if len(groups) > 0 {
		out = append(out, "\n| Status | Cause | Shots |\n|---|---|---|\n"...)
	}
	for _, g := range groups[:min(len(groups), mostGroups)] {
		var names []string
		for _, i := range g.Shots {
			names = append(names, r.Shots[i].Name)
		}
		cells := strings.NewReplacer("|", `\|`) // a table is split before its code spans are read
		out = fmt.Appendf(out, "| %d %s | %s | %s |\n", len(names), g.Status, cells.Replace(code(g.Topic)), cells.Replace(some(names, mostNames)))
	}
	if rest := len(groups) - mostGroups; rest > 0 {
		out = fmt.Appendf(out, "\nThe report has %s.\n", state.Count(rest, "more cause"))
	}
	var orphans []string
	for _, orphan := range r.Orphans {
		orphans = append(orphans, orphan.String())
	}
	if len(orphans) > 0 {
		out = fmt.Appendf(out, "\nUnused baselines, which `--prune` removes: %s.\n", some(orphans, mostNames))
	}
	if r.anyToAccept() {
		out = fmt.Appendf(out, "\nDownload the report and look through it. To accept every new picture in it: %s\n", span(r.acceptCommand(suite.ReportFolder+".zip")))
	}
	return out, nil
}

func (r *Report) anyToAccept() bool {
	for _, shot := range r.Shots {
		if shot.Accept != "" {
			return true
		}
	}
	return false
}

func some(names []string, most int) string {
	var listed []string
	for _, name := range names[:min(len(names), most)] {
		listed = append(listed, code(name))
	}
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(listed, ", "), len(names)-most)
	}
	return strings.Join(listed, ", ")
}

// code is span for a text that may be cut short.
func code(text string) string {
	const longest = 160
	if runes := []rune(text); len(runes) > longest {
		text = string(runes[:longest]) + "…"
	}
	return span(text)
}

// span keeps a user's text from being read as markup, a link or a mention.
func span(text string) string {
	if text = rig.Printable(text); text == "" {
		return ""
	}
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}
