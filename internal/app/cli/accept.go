package cli

import (
	"fmt"

	"github.com/kazami/kazami/internal/app/check"
	"github.com/kazami/kazami/internal/app/check/baseline"
	results "github.com/kazami/kazami/internal/app/check/report"
	"github.com/kazami/kazami/internal/app/check/suite"
	"github.com/kazami/kazami/rig"
)

type acceptCommand struct {
	Suite  string   `arg:"" name:"suite.toml" help:"The suite whose baselines are replaced."`
	From   []string `sep:"none" placeholder:"FOLDER" help:"A report's folder or zip. Repeatable. By default kazami-report/ beside the suite."`
	Filter []string `sep:"none" placeholder:"NAME" help:"Accept only the shots that match; * and ? are wildcards. Repeatable."`
	Cause  []string `sep:"none" placeholder:"TEXT" help:"Accept the shots under this heading of the report. Repeatable."`
	Skip   []string `sep:"none" placeholder:"NAME" help:"Leave out the shots that match. Repeatable."`
	Prune  bool     `help:"Also remove the baselines that no shot uses."`
}

func (*acceptCommand) Help() string {
	return "Nothing is rendered, and the report is left as it is. If a chosen shot's baseline has changed since the report was made, nothing is accepted.\n\n" +
		"Examples:\n\n\tkazami accept suite.toml --from kazami-report.zip\n\tkazami accept suite.toml --from kazami-report --filter 'storm*'"
}

func (c *acceptCommand) Run(env *environment) error {
	loaded, err := suite.Load(c.Suite)
	if err != nil {
		return err
	}
	if len(c.From) == 0 {
		c.From = []string{results.DefaultFolder(c.Suite)}
	}
	found, err := results.Open(c.From...)
	if err != nil {
		return err
	}
	defer found.Close()
	from, err := results.Choose(mergeReports(env, found), c.Suite)
	if err != nil {
		return fmt.Errorf("%s: %w", c.From[0], err)
	}
	plan, err := check.PlanAccept(loaded, from, check.Choice{Only: c.Filter, Skip: c.Skip, Causes: c.Cause})
	if err != nil {
		return err
	}
	warnOnce(env, map[string]bool{}, plan.Warnings)
	ctx, stop := interruptible()
	defer stop()
	if err := plan.Write(ctx, func(a check.Accepted) { fmt.Fprintln(env.stdout, rig.Printable("accepted "+a.Baseline)) }); err != nil {
		return err
	}
	if plan.Already > 0 {
		fmt.Fprintf(env.stdout, "%d accepted, %d accepted before\n", len(plan.Pictures), plan.Already)
	} else {
		fmt.Fprintf(env.stdout, "%d accepted\n", len(plan.Pictures))
	}
	return c.handleOrphans(env, baseline.FolderOf(loaded))
}

func (c *acceptCommand) handleOrphans(env *environment, folder *baseline.Folder) (err error) {
	var paths []string
	if c.Prune {
		paths, err = folder.Prune()
	} else {
		paths = folder.Orphans()
	}
	var orphans []results.Orphan
	for _, path := range paths {
		orphans = append(orphans, results.Orphan{Baseline: path, Pruned: c.Prune})
	}
	tellOrphans(env, orphans)
	return err
}
