// Package report holds the outcome of a check, and writes it as HTML, JSON, JUnit and Markdown. A
// report is stored as a folder of files, from which shards are merged and pictures accepted.
package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/kazami/kazami/internal/app/check/pixels"
	"github.com/kazami/kazami/internal/app/check/state"
	"github.com/kazami/kazami/internal/app/check/suite"
)

// Status is the outcome of one shot.
type Status string

// Only Passed and Updated are good.
const (
	Passed  Status = "passed"
	Updated Status = "updated" // its baseline was written
	Failed  Status = "failed"  // it differs from its baseline, or a requirement does not hold
	Missing Status = "missing" // it has no baseline
	Errored Status = "error"   // it could not be rendered, it has a fault, or its baseline could not be read or written
)

var worstFirst = []Status{Errored, Failed, Missing, Updated, Passed}

// Report is a finished run, or several merged. Its JSON form is what other programs read.
type Report struct {
	Suite    string         `json:"suite"` // its path
	Renderer string         `json:"renderer"`
	Seconds  float64        `json:"seconds"`
	Counts   map[Status]int `json:"counts"` // as of the last call of JSON
	Shots    []Shot         `json:"shots"`  // in the suite's order
	Orphans  []Orphan       `json:"orphans,omitempty"`

	Format        int         `json:"format"`
	Finished      time.Time   `json:"finished"`
	Plan          string      `json:"plan"` // equal for the shards of one suite and choice of shots
	Shard         suite.Shard `json:"shard,omitzero"`
	Merged        bool        `json:"merged,omitempty"`
	MissingShards []string    `json:"missing_shards,omitempty"`
	Folder        string      `json:"folder,omitempty"` // where it was saved; the names of pictures start there

	// Place tells apart suites that Suite does not, since it leaves out a folder that is not below the working one.
	Place string `json:"place,omitempty"`
	// Files has a digest of each file that a shard saw, by its name from the suite's folder.
	Files  map[string]string `json:"files,omitempty"`
	Kazami string            `json:"kazami,omitempty"` // the version

	paths  paths
	origin string // the file that it was read from
}

// Shot is what became of one shot.
type Shot struct {
	Name       string             `json:"name"`
	Status     Status             `json:"status"`
	Step       int                `json:"step"`
	Baseline   string             `json:"baseline"`
	Causes     []string           `json:"causes,omitempty"`     // why it did not pass, or why its baseline was replaced
	Topic      string             `json:"topic,omitempty"`      // the likeliest cause, as other shots would word it too
	Difference *pixels.Difference `json:"difference,omitempty"` // nil when there was nothing to compare
	Measure    string             `json:"measure,omitempty"`    // the difference beside its limits
	Warnings   []string           `json:"warnings,omitempty"`
	Faults     []string           `json:"faults,omitempty"` // the kinds that made it an error
	Accept     string             `json:"accept,omitempty"` // the command that makes this picture the baseline, where that is a remedy
	Seconds    float64            `json:"seconds"`
	Cached     bool               `json:"cached,omitempty"`
	Pictures   Pictures           `json:"pictures,omitzero"` // once the report is saved

	Index       int        `json:"index"` // among the shots of all shards
	Line        int        `json:"line"`
	Size        suite.Size `json:"size"`
	PictureKey  string     `json:"picture_key"`
	BaselineSum string     `json:"baseline_sha256,omitempty"` // of the file that it was compared with
	ActualSum   string     `json:"actual_sha256,omitempty"`   // only of a picture that is fit to be a baseline

	Thumbnail []byte `json:"-"` // JPEG

	source fs.FS
	stored Pictures // in source
}

// Pictures names a shot's PNG files.
type Pictures struct {
	Expected   string `json:"expected,omitempty"`
	Actual     string `json:"actual,omitempty"`   // ready to be the baseline
	Rejected   string `json:"rejected,omitempty"` // in place of Actual: what a broken shot showed
	Difference string `json:"difference,omitempty"`
}

// Kind is one of Pictures, and the name of its folder.
type Kind string

// The kinds of picture.
const (
	Expected   Kind = "expected"
	Actual     Kind = "actual"
	Rejected   Kind = "rejected"
	Difference Kind = "difference"
)

func (p *Pictures) byKind() map[Kind]*string {
	return map[Kind]*string{Expected: &p.Expected, Actual: &p.Actual, Rejected: &p.Rejected, Difference: &p.Difference}
}

// Orphan is a baseline that no shot uses.
type Orphan struct {
	Baseline  string `json:"baseline"`
	RenamedTo string `json:"renamed_to,omitempty"` // the new shot that it looks like
	Lost      bool   `json:"lost,omitempty"`       // it had a shot, so it fails the check until it is pruned
	Pruned    bool   `json:"pruned,omitempty"`
}

func (o Orphan) String() string {
	text := o.Baseline + " has no shot"
	if o.Lost {
		text = o.Baseline + " has lost its shot"
	}
	if o.Pruned {
		text = o.Baseline + " had no shot, and was removed"
	}
	if o.RenamedTo != "" {
		text += "; it looks renamed to " + o.RenamedTo
	}
	return text
}

// Acceptable reports whether the shot has a picture that may replace its baseline.
func (s Shot) Acceptable() bool { return s.ActualSum != "" }

// Cause returns the first causes as one line.
func (s Shot) Cause() string {
	const most = 6
	if len(s.Causes) <= most {
		return strings.Join(s.Causes, "; ")
	}
	return strings.Join(s.Causes[:most-1], "; ") + "; and " + state.Count(len(s.Causes)-most+1, "more change")
}

// Count returns how many shots ended with one of these statuses.
func (r *Report) Count(statuses ...Status) int {
	n := 0
	for i := range r.Shots {
		if slices.Contains(statuses, r.Shots[i].Status) {
			n++
		}
	}
	return n
}

// lost returns the baselines that fail the check.
func (r *Report) lost() []Orphan {
	return slices.DeleteFunc(slices.Clone(r.Orphans), func(o Orphan) bool { return !o.Lost || o.Pruned })
}

// Verdict returns the worst status. A missing shard is an error, and a baseline that has lost its shot a failure.
func (r *Report) Verdict() Status {
	for _, status := range worstFirst {
		if r.Count(status) > 0 || status == Errored && len(r.MissingShards) > 0 || status == Failed && len(r.lost()) > 0 {
			return status
		}
	}
	return Passed
}

// Summary returns the counts as a phrase, such as "1 failed, 7 passed".
func (r *Report) Summary() string {
	var parts []string
	if n := len(r.MissingShards); n > 0 {
		parts = append(parts, state.Count(n, "shard")+" missing")
	}
	if n := len(r.lost()); n > 0 {
		parts = append(parts, state.Count(n, "shot")+" gone")
	}
	for _, status := range worstFirst {
		if n := r.Count(status); n > 0 && status == Errored {
			parts = append(parts, state.Count(n, "error"))
		} else if n > 0 {
			parts = append(parts, fmt.Sprint(n, " ", status))
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "nothing to check")
}

// group is the shots of one status and topic.
type group struct {
	Status Status `json:"status"`
	Topic  string `json:"topic"`
	Shots  []int  `json:"shots"`
}

// groups puts the worst first, and among those the largest.
func (r *Report) groups() []group {
	groups, places := []group{}, map[[2]string]int{}
	for i, shot := range r.Shots {
		key := [2]string{string(shot.Status), shot.Topic}
		if _, known := places[key]; !known {
			places[key], groups = len(groups), append(groups, group{Status: shot.Status, Topic: shot.Topic})
		}
		groups[places[key]].Shots = append(groups[places[key]].Shots, i)
	}
	slices.SortStableFunc(groups, func(a, b group) int {
		return cmp.Or(slices.Index(worstFirst, a.Status)-slices.Index(worstFirst, b.Status), len(b.Shots)-len(a.Shots))
	})
	return groups
}

// format is that of the JSON. It changes only if an older Kazami would misread a report.
const format = 1

// JSON returns the results for other programs.
func (r *Report) JSON() ([]byte, error) {
	r.Format, r.Counts = format, map[Status]int{}
	for _, status := range worstFirst {
		r.Counts[status] = r.Count(status)
	}
	if r.Shots == nil {
		r.Shots = []Shot{}
	}
	data, err := json.MarshalIndent(r, "", "  ")
	return append(data, '\n'), err
}

// Seconds returns a duration as a report gives it.
func Seconds(d time.Duration) float64 { return float64(d.Milliseconds()) / 1000 }
