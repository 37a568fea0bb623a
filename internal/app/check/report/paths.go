package report

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// paths writes file names without the folders of this machine, since reports are uploaded.
type paths struct {
	base string // what they start from; "" is the working directory
}

// below returns a path from the base, if it lies there.
func (p paths) below(path string) (string, bool) {
	base, _ := filepath.Abs(p.base) // on a failure Rel fails too
	full, _ := filepath.Abs(path)
	relative, err := filepath.Rel(base, full)
	return relative, err == nil && filepath.IsLocal(relative) && filepath.Dir(base) != base
}

// shorten leaves only the last part of an absolute path that lies elsewhere.
func (p paths) shorten(path string) string {
	if !filepath.IsAbs(path) {
		return path
	}
	if relative, isBelow := p.below(path); isBelow {
		return relative
	}
	return filepath.Base(path)
}

// shortener returns a function that rewrites the absolute paths in a text to start from the base, or else from the home folder.
func (p paths) shortener() func(string) string {
	replacements := map[string]string{}
	if home, err := os.UserHomeDir(); err == nil && filepath.Dir(home) != home {
		replacements[filepath.ToSlash(home)] = "~/"
	}
	base, _ := filepath.Abs(p.base) // on a failure there is nothing to replace
	actual, _ := filepath.EvalSymlinks(base)
	for _, folder := range []string{actual, base} {
		for up := ""; folder != "" && filepath.Dir(folder) != folder; folder, up = filepath.Dir(folder), up+"../" {
			if name := filepath.ToSlash(folder); replacements[name] != "~/" || up == "" {
				replacements[name] = up
			}
		}
	}
	var folders []string
	for folder := range replacements {
		folders = append(folders, strings.ReplaceAll(regexp.QuoteMeta(strings.ToValidUTF8(folder, "\ufffd")), "/", `[/\\]`))
	}
	slices.SortFunc(folders, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	start := regexp.MustCompile(`(^|[\s"'(|=,])(` + strings.Join(folders, "|") + `)[/\\]`)
	return func(text string) string {
		return start.ReplaceAllStringFunc(text, func(found string) string {
			parts := start.FindStringSubmatch(found)
			return parts[1] + replacements[filepath.ToSlash(parts[2])]
		})
	}
}

// HideFolders makes every path in the report start from the working directory, or from the suite's folder if the suite lies elsewhere.
func (r *Report) HideFolders() {
	if _, isBelow := r.paths.below(r.Suite); !isBelow && filepath.IsAbs(r.Suite) {
		r.paths.base = filepath.Dir(r.Suite)
		r.Place = fmt.Sprintf("%.4x", sha256.Sum256([]byte(r.paths.base)))
	}
	shorten := r.paths.shortener()
	r.Suite = r.paths.shorten(r.Suite)
	for i := range r.Shots {
		shot := &r.Shots[i]
		shot.Baseline, shot.Topic = r.paths.shorten(shot.Baseline), shorten(shot.Topic)
		if shot.Accept != "" {
			shot.Accept = UpdateCommand(r.Suite, shot.Name)
		}
		for _, lines := range []*[]string{&shot.Causes, &shot.Warnings} {
			*lines = slices.Clone(*lines)
			for j, line := range *lines {
				(*lines)[j] = shorten(line)
			}
		}
	}
	for i := range r.Orphans {
		r.Orphans[i].Baseline = r.paths.shorten(r.Orphans[i].Baseline)
	}
}
