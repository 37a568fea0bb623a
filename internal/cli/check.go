package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/kazami/kazami/internal/check"
	"github.com/kazami/kazami/rig"
)

type checkCommand struct {
	Suite  string      `arg:"" name:"suite.toml" help:"The shots to check. Their baselines are in baselines/ beside it."`
	Update bool        `help:"Make each picture its baseline."`
	Filter []string    `sep:"none" placeholder:"NAME" help:"Check only the shots that match; * and ? are wildcards. Repeatable."`
	Skip   []string    `sep:"none" placeholder:"NAME" help:"Leave out the shots that match. Repeatable."`
	Shard  check.Shard `placeholder:"I/N" help:"Check part I of N, counted from 1."`
	Report string      `placeholder:"FILE" help:"Where the HTML report goes. By default kazami-report/ beside the suite."`
	JUnit  string      `name:"junit" placeholder:"FILE" help:"Also write the results as JUnit XML; - is standard output."`
	JSON   string      `name:"json" placeholder:"FILE" help:"Also write the results as JSON; - is standard output."`
}

func (*checkCommand) Help() string {
	return "The exit status is 0 if every shot matches, 1 if one differs or has no baseline, and 2 if one cannot be checked.\n\n" +
		"Examples:\n\n\tkazami check suite.toml --update\n\tkazami check suite.toml --filter 'storm*'\n\tkazami check suite.toml --shard 2/4 --junit results.xml"
}

func (c *checkCommand) Run(env *environment) error {
	suite, err := check.Load(c.Suite)
	if err != nil {
		return err
	}
	guard := suite.Guard()
	if err := errors.Join(
		guard.Claim("this is the HTML report", cmp.Or(c.Report, check.DefaultReport(c.Suite, c.Shard))),
		guard.Claim("this is the JUnit report", c.JUnit), guard.Claim("this is the JSON report", c.JSON),
	); err != nil {
		return err
	}
	if err := suite.Select(c.Filter, c.Skip, c.Shard); err != nil {
		return err
	}
	for _, warning := range suite.Warnings {
		env.say("warning", warning.Error())
	}
	out := env.stdout
	if slices.Contains([]string{c.Report, c.JUnit, c.JSON}, "-") {
		out = env.stderr
	}
	ctx, stop := interruptible()
	defer stop()
	photographer := check.NewPhotographer()
	defer photographer.Close()
	lines := checkProgress{env: env, out: out, total: len(suite.Shots), warned: map[string]bool{}}
	report, err := suite.Run(ctx, check.Options{Take: photographer.Take, Update: c.Update, Progress: lines.print})
	if err != nil {
		return err
	}
	fmt.Fprintln(out, report.Summary())
	if err := c.save(env, report); err != nil {
		return err
	}
	if report.Count(check.Missing) > 0 {
		env.say("note", "--update writes the missing baselines")
	}
	if at := slices.IndexFunc(report.Results, func(r check.Result) bool { return r.Status == check.Errored }); at >= 0 {
		shot := report.Results[at].Shot
		return fmt.Errorf("%s:%d: %s could not be checked: %s", c.Suite, shot.Line, shot.Name, report.Results[at].Cause())
	}
	if report.Count(check.Failed, check.Missing) > 0 {
		return errDifferences
	}
	return nil
}

func (c *checkCommand) save(env *environment, report *check.Report) error {
	page := cmp.Or(c.Report, check.DefaultReport(c.Suite, c.Shard))
	err := check.Save(page, report.HTML, env.stdout)
	if err == nil {
		env.say("report", page)
	} else if c.Report == "" { // a read-only checkout can still be checked
		env.say("warning", fmt.Sprintf("no report: %v; name another place with --report", err))
		err = nil
	}
	if c.JUnit != "" {
		err = errors.Join(err, check.Save(c.JUnit, report.JUnit, env.stdout))
	}
	if c.JSON != "" {
		err = errors.Join(err, check.Save(c.JSON, report.JSON, env.stdout))
	}
	return err
}

// checkProgress prints a line as each shot ends, which reads the same on a terminal and in a CI log.
type checkProgress struct {
	env    *environment
	out    io.Writer
	total  int
	warned map[string]bool
}

func (p checkProgress) print(done int, result check.Result) {
	for _, warning := range result.Warnings {
		if !p.warned[warning] {
			p.warned[warning] = true
			p.env.say("warning", warning)
		}
	}
	counter := fmt.Sprintf("[%*d/%d]", len(fmt.Sprint(p.total)), done, p.total)
	line := fmt.Sprintf("%s %-7s %s", counter, result.Status, result.Shot.Name)
	if cause := result.Cause(); cause != "" {
		line += ": " + cause
	}
	fmt.Fprintln(p.out, rig.Printable(line))
	if result.Status == check.Failed && result.Difference != nil {
		fmt.Fprintf(p.out, "%*s %s\n", len(counter), "", result.Measure())
	}
}
