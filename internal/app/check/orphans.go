package check

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/kazami/kazami/internal/app/check/baseline"
	"github.com/kazami/kazami/internal/app/check/report"
	"github.com/kazami/kazami/internal/app/check/state"
	"github.com/kazami/kazami/internal/app/check/suite"
	"github.com/kazami/kazami/rig"
)

// likenessOf returns digests that a picture shares with itself under another name: that of its pixels, and
// that of its pose and settings, which another renderer or texture leaves the same.
func likenessOf(picture baseline.Picture) []string {
	likeness := []string{fmt.Sprintf("%x", sha256.Sum256(picture.Image.Pix))}
	if recorded := picture.State; recorded != nil {
		models, _ := json.Marshal(recorded.Models) // what cannot be encoded fails when it is stored
		settings := slices.DeleteFunc(slices.Clone(recorded.Values), func(v state.Value) bool { return v.Digest })
		likeness = append(likeness, fmt.Sprintf("%x", sha256.Sum256(fmt.Append(models, settings, picture.Image.Rect))))
	}
	return likeness
}

// tellOrphans pairs unused baselines with the new shots that they look like, and prunes them if that is wanted.
func (r *run) tellOrphans(paths []string) (orphans []report.Orphan, err error) {
	var newNames []string
	alike := map[string][]string{}
	for i, likeness := range r.likenesses {
		for _, digest := range likeness {
			alike[digest] = append(alike[digest], r.shots[i].Name)
		}
		if likeness != nil {
			newNames = append(newNames, r.shots[i].Name)
		}
	}
	lost := r.folder.Lost(paths)
	for _, path := range paths {
		orphans = append(orphans, report.Orphan{Baseline: path, Lost: slices.Contains(lost, path), RenamedTo: renamed(path, alike, newNames)})
	}
	if !r.Prune {
		return orphans, nil
	}
	removed, err := r.folder.Prune()
	for i := range orphans {
		orphans[i].Pruned = slices.Contains(removed, orphans[i].Baseline)
	}
	return orphans, err
}

func renamed(path string, alike map[string][]string, newNames []string) string {
	if len(newNames) == 0 {
		return ""
	}
	name := suite.Stem(path)
	data, _ := baseline.Read(path) // a damaged one is known by its name alone
	if picture, err := baseline.Decode(path, data); err == nil {
		for _, digest := range likenessOf(picture) {
			if nearest, _ := rig.Nearest(name, alike[digest]); nearest != "" {
				return nearest
			}
		}
	}
	if nearest, edits := rig.Nearest(name, newNames); edits <= min(2, len(name)/4) {
		return nearest
	}
	return ""
}
