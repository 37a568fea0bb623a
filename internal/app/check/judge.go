package check

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image/png"
	"slices"

	"github.com/kazami/kazami/internal/app/check/baseline"
	"github.com/kazami/kazami/internal/app/check/photo"
	"github.com/kazami/kazami/internal/app/check/pixels"
	"github.com/kazami/kazami/internal/app/check/report"
	"github.com/kazami/kazami/internal/app/check/state"
	"github.com/kazami/kazami/internal/app/check/suite"
	"github.com/kazami/kazami/rig"
)

// judgement is the work on one picture.
type judgement struct {
	*run
	shot   suite.Shot
	result *report.Shot
	actual photo.Photo

	stored     []byte // the baseline's file, or nil
	expected   baseline.Picture
	difference *pixels.Difference
	identical  bool // no pixel that is compared differs at all
	fit        bool // to be a baseline
}

// judge fills in a shot's result, and writes its baseline if that is due.
func (r *run) judge(i int, actual photo.Photo, failure error) {
	j := judgement{run: r, shot: r.shots[i], result: &r.report.Shots[i], actual: actual, fit: true}
	result := j.result
	result.Warnings = slices.Clone(actual.Warnings)
	if failure != nil {
		result.Status, result.Causes, result.Topic = report.Errored, []string{failure.Error()}, failure.Error()
	} else {
		actual.State.Kazami = r.Kazami
		j.compare()
		j.applyRules()
		if r.hasOrphans && result.Status == report.Missing {
			r.likenesses[i] = likenessOf(actual.Picture)
		}
		if err := j.store(); err != nil {
			result.Status, result.Causes, result.Topic = report.Errored, []string{err.Error()}, "a file could not be written"
		} else if result.Acceptable() {
			r.swaying[i] = photo.SwayingBones(actual.State)
		}
	}
	result.Causes, result.Warnings, result.Topic = printable(result.Causes), printable(result.Warnings), rig.Printable(result.Topic)
	if r.cache != nil && (result.Status == report.Passed || result.Status == report.Updated) {
		r.cache.remember(j.shot, *result, actual, j.identical || result.Status == report.Updated)
	}
}

func printable(lines []string) (safe []string) {
	for _, line := range lines {
		safe = append(safe, rig.Printable(line))
	}
	return safe
}

func (j *judgement) compare() {
	var err error
	if j.stored, err = j.folder.Read(j.shot.Baseline); j.stored != nil {
		j.expected, err = baseline.Decode(j.shot.Baseline, j.stored)
	}
	r := j.result
	switch r.BaselineSum = baseline.Sum(j.stored); {
	case err != nil:
		r.Status, r.Topic = report.Errored, "the baseline could not be read"
		r.Causes = []string{r.Topic + ": " + err.Error()}
	case j.stored == nil:
		r.Status, r.Topic, r.Causes = report.Missing, "no baseline", []string{"no baseline at " + j.shot.Baseline}
	case j.expected.Image.Rect.Size() != j.actual.Image.Rect.Size():
		r.Topic = fmt.Sprintf("size %s → %s", suite.Size(j.expected.Image.Rect.Size()), suite.Size(j.actual.Image.Rect.Size()))
		r.Status, r.Causes = report.Failed, []string{r.Topic}
	default:
		j.comparePixels()
	}
}

func (j *judgement) comparePixels() {
	r, limit, masks := j.result, j.shot.Tolerance, j.shot.Masked()
	changes := state.Compare(j.expected.State, j.actual.State)
	d := pixels.Compare(j.expected.Image, j.actual.Image, limit, masks, changes.Evidence)
	j.difference, j.identical = &d, d.Changed+d.Antialiased == 0 && pixels.Same(j.expected.Image, j.actual.Image, masks)
	r.Status, r.Difference = report.Passed, d.Figures()
	if d.Changed > 0 {
		r.Measure = fmt.Sprintf("%s changed: %.3g%% of the picture (limit %g%%), %.3g%% of the tile at %d,%d (limit %g%%)",
			state.Count(d.Changed, "pixel"), d.ImagePercent, limit.ImagePercent, d.TilePercent, d.Tile[0], d.Tile[1], limit.TilePercent)
	}
	if !d.Within(limit) {
		r.Status = report.Failed
		r.Causes, r.Topic = changes.Explain(d.AlphaOnly)
	}
}

// applyRules lets faults and unmet requirements overrule the pixels.
func (j *judgement) applyRules() {
	var faults, kinds []string
	r := j.result
	for _, finding := range j.actual.Findings {
		switch {
		case slices.Contains(j.shot.Allow, finding.Fault):
		case !slices.Contains(j.shot.Warned, finding.Fault):
			faults = append(faults, fmt.Sprintf("%s [%s]", finding.Text, finding.Fault))
			kinds = append(kinds, string(finding.Fault))
		case !finding.Warned:
			r.Warnings = append(r.Warnings, fmt.Sprintf("%s [%s]", finding.Text, finding.Fault))
		}
	}
	switch {
	case len(faults) > 0:
		r.Status, r.Causes, r.Topic, j.fit = report.Errored, faults, kinds[0], false
		r.Faults = slices.Compact(slices.Sorted(slices.Values(kinds)))
	case len(j.actual.Unmet) > 0 && r.Status != report.Errored:
		r.Status, r.Causes, r.Topic, j.fit = report.Failed, slices.Concat(j.actual.Unmet, r.Causes), "a requirement does not hold", false
	case len(j.actual.Unmet) > 0:
		j.fit = false
	}
}

// store updates the baseline if that is due, and keeps the pictures that a reviewer needs.
func (j *judgement) store() (err error) {
	r := j.result
	due := j.fit && (j.Update >= UpdateFailing && r.Status != report.Passed || j.Update == UpdateAll && !j.identical)
	if r.Thumbnail, err = report.Thumbnail(j.actual.Image); err != nil || r.Status == report.Passed && !due {
		return err
	}
	encoded, err := baseline.Encode(j.actual.Picture)
	if err != nil {
		return err
	}
	if err := j.keepPictures(encoded); err != nil || !j.fit {
		return err
	}
	if !due {
		r.ActualSum, r.Accept = baseline.Sum(encoded), report.UpdateCommand(j.report.Suite, r.Name)
		return nil
	}
	if err := j.folder.CheckOverwrite(j.shot, j.stored); err != nil {
		return err
	}
	if err := baseline.Write(j.shot.Baseline, encoded); err != nil {
		return err
	}
	if r.Status == report.Missing {
		r.Causes, r.Topic = []string{"new baseline " + j.shot.Baseline}, "new baseline"
	}
	r.Status, r.Topic, r.ActualSum = report.Updated, cmp.Or(r.Topic, "within the tolerance"), baseline.Sum(encoded)
	return nil
}

func (j *judgement) keepPictures(encoded []byte) error {
	kind := report.Actual
	if !j.fit {
		kind = report.Rejected
	}
	err := j.Spool.Add(j.result, kind, encoded)
	if j.expected.Image != nil {
		err = errors.Join(err, j.Spool.Add(j.result, report.Expected, j.stored))
	}
	if j.difference != nil {
		var marked bytes.Buffer
		err = errors.Join(err, png.Encode(&marked, j.difference.Picture(j.expected.Image)), j.Spool.Add(j.result, report.Difference, marked.Bytes()))
	}
	return err
}
