package check

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/kazami/kazami/internal/app/check/baseline"
	"github.com/kazami/kazami/internal/app/check/report"
	"github.com/kazami/kazami/internal/app/check/state"
	"github.com/kazami/kazami/internal/app/check/suite"
	"github.com/kazami/kazami/rig"
)

// Choice picks shots of a report. With neither Only nor Causes it is all of them.
type Choice struct {
	Only, Skip []string // as for Suite.Select
	Causes     []string // topics, whose shots are added to those of Only
}

// Acceptance is a set of pictures that have been checked and may become baselines.
type Acceptance struct {
	Pictures []Accepted
	Already  int // shots whose baseline is the report's picture by now
	Warnings []string
}

// Accepted is one picture and the baseline that it replaces. The path comes from the suite, never from the report.
type Accepted struct {
	Result   report.Shot
	Baseline string
}

// PlanAccept checks every chosen picture of a report, and writes nothing. It needs no OpenGL.
func PlanAccept(s *suite.Suite, from *report.Report, choice Choice) (*Acceptance, error) {
	chosen, err := choice.pick(s, from)
	if err != nil {
		return nil, err
	}
	shots, folder := map[string]suite.Shot{}, baseline.FolderOf(s)
	for _, shot := range s.Shots {
		shots[shot.Name] = shot
	}
	a := &Acceptance{}
	var refusals, broken []error
	for _, result := range chosen {
		shot, listed := shots[result.Name]
		switch {
		case !result.Acceptable() && result.Status != report.Passed:
			broken = append(broken, fmt.Errorf("%s has no picture that is fit to be a baseline: %s", result.Name, result.Cause()))
		case !result.Acceptable():
		case !listed:
			refusals = append(refusals, fmt.Errorf("%q is not a shot of %s", result.Name, s.Path))
		default:
			if err := a.add(folder, shot, result); err != nil {
				refusals = append(refusals, fmt.Errorf("%s: %w", shot.Name, err))
			}
		}
	}
	if len(refusals) == 0 && len(a.Pictures)+a.Already == 0 {
		refusals = broken
	}
	if len(refusals) > 0 {
		return nil, refusal(refusals)
	}
	for _, problem := range broken {
		a.Warnings = append(a.Warnings, problem.Error())
	}
	for _, shard := range from.MissingShards {
		a.Warnings = append(a.Warnings, "there is no report of shard "+shard+", so its pictures are not among these")
	}
	return a, nil
}

func refusal(reasons []error) error {
	const most = 5
	if len(reasons) > most {
		reasons = append(reasons[:most:most], errors.New("and "+state.Count(len(reasons)-most, "more shot")))
	}
	return fmt.Errorf("nothing was accepted: %w", errors.Join(reasons...))
}

func (c Choice) pick(s *suite.Suite, from *report.Report) (chosen []report.Shot, err error) {
	// Names that only the report has can be skipped too.
	known, listed := suite.Suite{Path: s.Path, Shots: slices.Clone(s.Shots)}, map[string]bool{}
	for _, shot := range s.Shots {
		listed[shot.Name] = true
	}
	var topics []string
	for _, result := range from.Shots {
		if topics = append(topics, result.Topic); !listed[result.Name] {
			known.Shots = append(known.Shots, suite.Shot{Name: result.Name, Variant: result.Name, Entry: result.Name})
		}
	}
	only := slices.Clone(c.Only)
	for _, cause := range c.Causes {
		if !slices.Contains(topics, cause) || cause == "" {
			return nil, rig.UnknownName("cause", cause, topics)
		}
		for _, result := range from.Shots {
			if result.Topic == cause {
				only = append(only, result.Name)
			}
		}
	}
	selected, err := known.Select(only, c.Skip)
	if err != nil {
		return nil, err
	}
	wanted := map[string]bool{}
	for _, shot := range selected {
		wanted[shot.Name] = true
	}
	chosen = slices.DeleteFunc(slices.Clone(from.Shots), func(result report.Shot) bool { return !wanted[result.Name] })
	if len(chosen) == 0 && len(only) > 0 {
		return nil, errors.New("the report has none of the shots that the filters match")
	}
	return chosen, nil
}

func (a *Acceptance) add(folder *baseline.Folder, shot suite.Shot, result report.Shot) error {
	stored, err := baseline.Read(shot.Baseline)
	switch sum := baseline.Sum(stored); {
	case err != nil:
		return err
	case sum == result.ActualSum:
		a.Already++
		return nil
	case sum != result.BaselineSum:
		return fmt.Errorf("%s has changed since the report was made: use a later report, or --skip the shot", shot.Baseline)
	}
	if err := folder.CheckOverwrite(shot, stored); err != nil {
		return err
	}
	data, err := actualPicture(result)
	if err != nil {
		return err
	}
	picture, err := baseline.Decode("its picture", data)
	if err != nil {
		return err
	}
	if size := suite.Size(picture.Image.Rect.Size()); size != shot.PictureSize() {
		return fmt.Errorf("its picture is %s, and the suite now asks for %s", size, shot.PictureSize())
	}
	if result.PictureKey != shot.PictureKey() {
		a.Warnings = append(a.Warnings, shot.Name+" is not as it was in the suite that the report was made from, so it may fail again")
	}
	a.Pictures, a.Warnings = append(a.Pictures, Accepted{result, shot.Baseline}), append(a.Warnings, result.Warnings...)
	return nil
}

func actualPicture(result report.Shot) ([]byte, error) {
	data, err := result.Picture(report.Actual)
	if err == nil && baseline.Sum(data) != result.ActualSum {
		err = errors.New("its picture is not the one that was rendered: download the report again")
	}
	return data, err
}

// Write replaces the baselines, each at once or not at all, and tells of each that it has.
func (a *Acceptance) Write(ctx context.Context, written func(Accepted)) error {
	for _, picture := range a.Pictures {
		data, err := actualPicture(picture.Result)
		if err = errors.Join(err, ctx.Err()); err == nil {
			err = baseline.Write(picture.Baseline, data)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", picture.Result.Name, err)
		}
		written(picture)
	}
	return nil
}
