package report

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kazami/kazami/internal/app/check/suite"
)

// Merge returns one report for each suite, joined from the shards of its latest run. The notes tell what was left out.
func (c *Collection) Merge() (merged []*Report, notes []string) {
	var runs [][]*Report
	for _, r := range slices.SortedStableFunc(slices.Values(c.Reports), newestFirst) {
		sameRun := slices.IndexFunc(runs, func(run []*Report) bool {
			return run[0].Plan == r.Plan && run[0].SuiteFile() == r.SuiteFile() && run[0].shards() == r.shards()
		})
		sameSuite := slices.IndexFunc(runs, func(run []*Report) bool {
			return path.Clean(slashed(run[0].Suite)) == path.Clean(slashed(r.Suite)) && run[0].Place == r.Place || run[0].Plan == r.Plan && run[0].SuiteFile() == r.SuiteFile()
		})
		switch {
		case sameRun >= 0 && !slices.ContainsFunc(runs[sameRun], func(o *Report) bool { return o.shard() == r.shard() }):
			if difference := r.differenceFrom(runs[sameRun]); difference != "" {
				notes = append(notes, fmt.Sprintf("%s is left out: %s", r.origin, difference))
			} else {
				runs[sameRun] = append(runs[sameRun], r)
			}
		case sameSuite < 0:
			runs = append(runs, []*Report{r})
		case r.Merged:
		case sameRun < 0 && runs[sameSuite][0].shards() == r.shards():
			notes = append(notes, fmt.Sprintf("%s is left out: its suite or filters differ from those of %s", r.origin, runs[sameSuite][0].origin))
		default:
			notes = append(notes, fmt.Sprintf("%s is left out: there is a later run of %s", r.origin, r.Suite))
		}
	}
	for _, run := range runs {
		merged = append(merged, join(run))
	}
	slices.SortFunc(merged, func(a, b *Report) int { return strings.Compare(a.Suite, b.Suite) })
	return merged, notes
}

// differenceFrom says why a shard did not check what the others did, or returns "".
func (r *Report) differenceFrom(others []*Report) string {
	for _, other := range others {
		for _, name := range slices.Sorted(maps.Keys(r.Files)) {
			if theirs, seen := other.Files[name]; seen && theirs != r.Files[name] {
				return fmt.Sprintf("it saw another %s than %s did", name, other.origin)
			}
		}
		if r.Kazami != other.Kazami {
			return fmt.Sprintf("another Kazami made it than %s", other.origin)
		}
	}
	return ""
}

// newestFirst puts shards before what was merged from them.
func newestFirst(a, b *Report) int {
	if order := b.Finished.Compare(a.Finished); order != 0 || a.Merged == b.Merged {
		return order
	}
	if a.Merged {
		return 1
	}
	return -1
}

func (r *Report) shards() int { return max(r.Shard.Of, 1) }
func (r *Report) shard() int  { return max(r.Shard.Index, 1) }

// join takes the shards of one run, newest first.
func join(run []*Report) *Report {
	first := run[0]
	whole := &Report{Suite: first.Suite, Finished: first.Finished, Plan: first.Plan, Place: first.Place, Kazami: first.Kazami, Merged: true, MissingShards: first.MissingShards}
	present, renderers, orphans := map[int]bool{}, map[string]bool{}, map[string]Orphan{}
	for _, r := range run {
		present[r.shard()], renderers[r.Renderer] = true, true
		whole.Shots, whole.Seconds = append(whole.Shots, r.Shots...), math.Round(1000*(whole.Seconds+r.Seconds))/1000
		for _, orphan := range r.Orphans {
			orphan.RenamedTo = cmp.Or(orphan.RenamedTo, orphans[orphan.Baseline].RenamedTo) // only the new shot's shard can tell
			orphan.Pruned = orphan.Pruned || orphans[orphan.Baseline].Pruned
			orphans[orphan.Baseline] = orphan
		}
	}
	for index := 1; index <= first.shards(); index++ {
		if !present[index] {
			whole.MissingShards = append(whole.MissingShards, fmt.Sprintf("%d/%d", index, first.shards()))
		}
	}
	delete(renderers, "")
	whole.Renderer = strings.Join(slices.Sorted(maps.Keys(renderers)), " and ")
	whole.Orphans = slices.SortedFunc(maps.Values(orphans), func(a, b Orphan) int { return strings.Compare(a.Baseline, b.Baseline) })
	slices.SortStableFunc(whole.Shots, func(a, b Shot) int { return a.Index - b.Index })
	return whole
}

// Choose returns the report of the suite at a path: of those with its file name, the one whose folders are most like its own.
func Choose(reports []*Report, suitePath string) (*Report, error) {
	if absolute, err := filepath.Abs(suitePath); err == nil {
		suitePath = absolute
	}
	wanted := strings.Split(suite.Fold(slashed(suitePath)), "/")
	var best []*Report
	var all []string
	most := 1
	for _, r := range reports {
		theirs, shared := strings.Split(suite.Fold(path.Clean(slashed(r.Suite))), "/"), 0
		for shared < min(len(theirs), len(wanted)) && theirs[len(theirs)-1-shared] == wanted[len(wanted)-1-shared] {
			shared++
		}
		if all = append(all, r.Suite); shared > most {
			best, most = nil, shared
		}
		if shared == most {
			best = append(best, r)
		}
	}
	switch len(best) {
	case 0:
		return nil, fmt.Errorf("there is no report of %s, only of %s", filepath.Base(suitePath), strings.Join(all, ", "))
	case 1:
		return best[0], nil
	}
	return nil, fmt.Errorf("the reports of %s and %s both fit: name the right one's folder", best[0].Suite, best[1].Suite)
}
