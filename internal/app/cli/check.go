package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kazami/kazami/internal/app/atomicfile"
	"github.com/kazami/kazami/internal/app/check"
	results "github.com/kazami/kazami/internal/app/check/report"
	"github.com/kazami/kazami/internal/app/check/suite"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/rig"
)

type checkCommand struct {
	Suite        string      `arg:"" name:"suite.toml" help:"The shots to check. Their baselines are in baselines/ beside it."`
	Update       bool        `xor:"update" help:"Make each picture its baseline, unless the pixels are the same."`
	UpdateFailed bool        `xor:"update" help:"Write only the baselines that fail or are missing."`
	Prune        bool        `help:"Remove the baselines that no shot uses."`
	Filter       []string    `sep:"none" placeholder:"NAME" help:"Check only the shots that match; * and ? are wildcards. Repeatable."`
	Skip         []string    `sep:"none" placeholder:"NAME" help:"Leave out the shots that match. Repeatable."`
	Shard        suite.Shard `placeholder:"I/N" help:"Check part I of N, counted from 1."`
	Cache        string      `placeholder:"FOLDER" help:"Remember passes here, and skip a shot while its files, its baseline, this build and the renderer stay the same."`
	Jobs         int         `placeholder:"N" help:"Draw this many shots at once. By default one for each core, up to 4."`
	Report       string      `placeholder:"FILE" help:"Where the HTML report goes, with its pictures beside it. By default kazami-report/ beside the suite."`
	JUnit        string      `name:"junit" placeholder:"FILE" help:"Also write the results as JUnit XML; - is standard output."`
	JSON         string      `name:"json" placeholder:"FILE" help:"Also write the results as JSON; - is standard output."`
	envFlag
}

func (*checkCommand) Help() string {
	return "The exit status is 0 if every shot matches, 1 if one differs or has no baseline, and 2 if one cannot be checked.\n\n" +
		"Examples:\n\n\tkazami check suite.toml --update\n\tkazami check suite.toml --filter 'storm*'\n\tkazami check suite.toml --shard 2/4 --junit results.xml"
}

const mostJobs = 64

func (c *checkCommand) Run(env *environment) error {
	if c.Jobs < 0 || c.Jobs > mostJobs {
		return fmt.Errorf("--jobs: %d is not from 1 to %d", c.Jobs, mostJobs)
	}
	loaded, err := suite.Load(c.Suite)
	if err != nil {
		return err
	}
	if err := c.claimOutputs(loaded); err != nil {
		return err
	}
	for _, warning := range loaded.Warnings {
		env.say("warning", warning.Error())
	}
	lines := checkProgress{env: env, out: env.stdout, warned: map[string]bool{}}
	if slices.Contains([]string{c.Report, c.JUnit, c.JSON}, "-") {
		lines.out = env.stderr
	}
	ctx, stop := interruptible()
	defer stop()
	var spool results.Spool
	defer spool.Close()
	result, err := check.Run(ctx, loaded, check.Options{
		Only: c.Filter, Skip: c.Skip, Shard: c.Shard, Update: c.update(), Prune: c.Prune, Jobs: c.Jobs, Cache: c.Cache,
		Env: c.Env, Kazami: buildVersion(), Spool: &spool, Progress: lines.print,
	})
	if err != nil {
		return err
	}
	for _, shot := range result.Shots { // some are found only at the end
		warnOnce(env, lines.warned, shot.Warnings)
	}
	fmt.Fprintln(lines.out, result.Summary())
	result.HideFolders()
	if err := c.save(env, loaded, result); err != nil {
		return err
	}
	tellRemedies(env, result)
	return worstOutcome(result)
}

func (c *checkCommand) update() check.Update {
	switch {
	case c.Update:
		return check.UpdateAll
	case c.UpdateFailed:
		return check.UpdateFailing
	}
	return check.UpdateNone
}

// page returns where the HTML goes, and whether that is a file with room for others beside it.
func (c *checkCommand) page() (path string, inFolder bool) {
	standard := results.DefaultPage(c.Suite, c.Shard)
	info, err := os.Stat(c.Report)
	if err == nil && info.IsDir() || strings.HasSuffix(filepath.ToSlash(c.Report), "/") {
		return filepath.Join(c.Report, filepath.Base(standard)), true
	}
	return cmp.Or(c.Report, standard), c.Report != "-" && (err != nil || loaders.IsFile(info.Mode()))
}

func (c *checkCommand) claimOutputs(loaded *suite.Suite) error {
	guard := loaded.Guard()
	page, inFolder := c.page()
	err := errors.Join(guard.Claim(atomicfile.HTMLReport, page), guard.Claim(atomicfile.JUnitReport, c.JUnit))
	if own := results.ResultsPath(page); inFolder && filepath.Clean(c.JSON) != filepath.Clean(own) {
		err = cmp.Or(err, guard.Claim(atomicfile.JSONReport, own))
	}
	return errors.Join(err, guard.Claim(atomicfile.JSONReport, c.JSON))
}

func (c *checkCommand) save(env *environment, loaded *suite.Suite, result *results.Report) error {
	page, inFolder := c.page()
	var err error
	switch {
	case !inFolder:
		err = results.Write(page, result.HTML, env.stdout)
	case c.update() != check.UpdateNone && c.Shard.Of <= 1 && len(result.Shots) < len(loaded.Shots):
		err = result.SaveAmong(page, loaded.Shots, loaded.Guard())
	default:
		err = result.Save(page, loaded.Guard())
	}
	if err == nil {
		env.say("report", page)
	} else if c.Report == "" { // a read-only checkout can still be checked
		env.say("warning", fmt.Sprintf("no report: %v; name another place with --report", err))
		err = nil
	}
	if c.JUnit != "" {
		err = errors.Join(err, results.Write(c.JUnit, result.JUnit, env.stdout))
	}
	if c.JSON != "" {
		err = errors.Join(err, results.Write(c.JSON, result.JSON, env.stdout))
	}
	return err
}

func tellRemedies(env *environment, result *results.Report) {
	tellOrphans(env, result.Orphans)
	if result.Count(results.Missing) > 0 {
		env.say("note", "--update writes the missing baselines")
	}
	if at := slices.IndexFunc(result.Shots, func(s results.Shot) bool { return len(s.Faults) > 0 }); at >= 0 {
		shot := result.Shots[at]
		env.say("note", fmt.Sprintf(`if %s is meant to be so, give it allow = ["%s"]`, shot.Name, strings.Join(shot.Faults, `", "`)))
	}
}

func tellOrphans(env *environment, orphans []results.Orphan) {
	for _, orphan := range orphans {
		env.say("note", orphan.String())
	}
	if slices.ContainsFunc(orphans, func(o results.Orphan) bool { return !o.Pruned }) {
		env.say("note", "--prune removes the baselines that have no shot")
	}
}

// worstOutcome returns the error that gives reports their exit status.
func worstOutcome(reports ...*results.Report) (err error) {
	for _, r := range reports {
		if len(r.MissingShards) > 0 {
			const most = 10
			return fmt.Errorf("%s: the report of shard %s is missing", r.Suite, strings.Join(r.MissingShards[:min(most, len(r.MissingShards))], ", "))
		}
		if at := slices.IndexFunc(r.Shots, func(s results.Shot) bool { return s.Status == results.Errored }); at >= 0 {
			shot := r.Shots[at]
			return fmt.Errorf("%s:%d: %s could not be checked: %s", r.Suite, shot.Line, shot.Name, shot.Cause())
		}
		if verdict := r.Verdict(); verdict == results.Failed || verdict == results.Missing {
			err = errDifferences
		}
	}
	return err
}

func warnOnce(env *environment, warned map[string]bool, warnings []string) {
	for _, warning := range warnings {
		if !warned[warning] {
			warned[warning] = true
			env.say("warning", warning)
		}
	}
}

// checkProgress prints a line as each shot ends, which reads the same on a terminal and in a CI log.
type checkProgress struct {
	env    *environment
	out    io.Writer
	warned map[string]bool
}

func (p checkProgress) print(done, total int, shot results.Shot) {
	warnOnce(p.env, p.warned, shot.Warnings)
	counter := fmt.Sprintf("[%*d/%d]", len(fmt.Sprint(total)), done, total)
	line := fmt.Sprintf("%s %-7s %s", counter, shot.Status, shot.Name)
	if cause := shot.Cause(); cause != "" {
		line += ": " + cause
	} else if shot.Cached {
		line += " (cached)"
	}
	fmt.Fprintln(p.out, rig.Printable(line))
	if shot.Status == results.Failed && shot.Measure != "" {
		fmt.Fprintf(p.out, "%*s %s\n", len(counter), "", shot.Measure)
	}
}
