package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/kazami/kazami/internal/app/atomicfile"
	results "github.com/kazami/kazami/internal/app/check/report"
	"github.com/kazami/kazami/internal/app/check/suite"
	"github.com/kazami/kazami/rig"
)

type reportCommand struct {
	Folders []string `arg:"" name:"folder" sep:"none" help:"The shards' report folders or zips, or a folder that holds them."`
	Output  string   `short:"o" required:"" placeholder:"FOLDER" help:"Where the merged report goes."`
}

func (*reportCommand) Help() string {
	return "For the suite NAME.toml it writes NAME.html, NAME.report.json, NAME.junit.xml and the pictures; summary.md covers every suite. " +
		"The exit status is that of checking all the shots at once, and 2 if a shard is missing.\n\nExample:\n\n\tkazami report shards -o kazami-report"
}

func (c *reportCommand) Run(env *environment) error {
	found, err := results.Open(c.Folders...)
	if err != nil {
		return err
	}
	defer found.Close()
	merged := mergeReports(env, found)
	var guard atomicfile.Guard
	guard.Protect("a report is read from this file", c.Folders...)
	guard.Protect("this is a shard's report", found.ShardFiles()...)
	summaryPath := filepath.Join(c.Output, "summary.md")
	guard.RefuseLinks(summaryPath)
	if err := guard.Claim(atomicfile.Summary, summaryPath); err != nil {
		return err
	}
	var summaries []string
	taken := map[string]bool{}
	for _, r := range merged {
		stem := suite.FileName(suite.Stem(r.SuiteFile()))
		for n := 2; taken[suite.Fold(stem)]; n++ { // suites of one name in different folders
			stem = fmt.Sprintf("%s-%d", suite.FileName(suite.Stem(r.SuiteFile())), n)
		}
		taken[suite.Fold(stem)] = true
		summary, err := saveMerged(env, r, filepath.Join(c.Output, stem), &guard)
		if err != nil {
			return err
		}
		summaries = append(summaries, string(summary))
	}
	if err := results.Write(summaryPath, func() ([]byte, error) { return []byte(strings.Join(summaries, "\n")), nil }, nil); err != nil {
		return err
	}
	return worstOutcome(merged...)
}

// saveMerged writes a report's files, whose paths all start with stem, and returns its summary.
func saveMerged(env *environment, r *results.Report, stem string, guard *atomicfile.Guard) ([]byte, error) {
	page, junit := stem+".html", stem+".junit.xml"
	guard.RefuseLinks(junit)
	if err := errors.Join(guard.CheckAs(atomicfile.HTMLReport, page), guard.CheckAs(atomicfile.JSONReport, results.ResultsPath(page)), guard.CheckAs(atomicfile.JUnitReport, junit)); err != nil {
		return nil, err
	}
	if err := r.Save(page, guard); err != nil {
		return nil, err
	}
	if err := results.Write(junit, r.JUnit, nil); err != nil {
		return nil, err
	}
	fmt.Fprintln(env.stdout, rig.Printable(r.Suite+": "+r.Summary()))
	tellOrphans(env, r.Orphans)
	env.say("report", page)
	return r.Markdown()
}

func mergeReports(env *environment, found *results.Collection) []*results.Report {
	merged, notes := found.Merge()
	for _, note := range notes {
		env.say("note", note)
	}
	return merged
}
