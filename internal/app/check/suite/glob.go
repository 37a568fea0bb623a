package suite

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/kazami/kazami/internal/core/asset"
)

// match is a file that a glob found.
type match struct {
	path  string
	label string // depends on the pattern and this file alone, so that a new file renames no other shot
}

// glob returns the files that patterns match, less those that a pattern starting with ! does.
func (l *loader) glob(patterns []string, at string) (matches []match, err error) {
	taken := map[string]bool{}
	var wanted []match
	for i, written := range patterns {
		pattern, excluded := strings.CutPrefix(strings.ReplaceAll(written, `\`, "/"), "!")
		found, err := l.find(pattern)
		if err == nil && len(found) == 0 && !excluded {
			err = errors.New("it matches no file")
		}
		if err != nil {
			return nil, l.lines.Errorf(fmt.Sprintf("%s[%d]", at, i), "%q: %w", written, err)
		}
		for _, m := range found {
			if excluded {
				taken[m.path] = true
			} else {
				wanted = append(wanted, m)
			}
		}
	}
	for _, m := range wanted {
		if !taken[m.path] {
			matches, taken[m.path] = append(matches, m), true
		}
	}
	if len(matches) == 0 && len(patterns) > 0 {
		return nil, l.lines.Errorf(at, "the patterns that start with ! leave no file")
	}
	return matches, nil
}

func (l *loader) find(pattern string) ([]match, error) {
	if asset.IsDemo(pattern) {
		return []match{{pattern, labelOf(withoutExtension(pattern[strings.LastIndexAny(pattern, ":/")+1:]))}}, nil
	}
	if info, err := os.Stat(l.resolve(pattern)); err == nil && !info.IsDir() { // its name may hold [ or {
		return []match{{l.resolve(pattern), labelOf(withoutExtension(path.Base(pattern)))}}, nil
	}
	if err := checkEffort(pattern); err != nil {
		return nil, err
	}
	base, rest := doublestar.SplitPattern(path.Clean(pattern))
	folder := l.resolve(base)
	names, err := doublestar.Glob(os.DirFS(folder), rest,
		doublestar.WithFilesOnly(), doublestar.WithNoHidden(), doublestar.WithCaseInsensitive(), doublestar.WithFailOnIOErrors())
	if errors.Is(err, fs.ErrInvalid) {
		err = fmt.Errorf("%w: a folder's name is not UTF-8, so rename it", err)
	}
	if err != nil {
		return nil, err
	}
	slices.Sort(names)
	oneKind := path.Ext(rest) != "" && !strings.ContainsAny(path.Ext(rest), "*?[]{}")
	matches := make([]match, len(names))
	for i, name := range names {
		if matches[i].path = filepath.Join(folder, name); oneKind {
			name = withoutExtension(name)
		}
		matches[i].label = labelOf(name)
	}
	return matches, nil
}

// checkEffort refuses a pattern whose search would not end: each {a,b} and each ** multiplies it.
func checkEffort(pattern string) error {
	const mostChoices, mostDescents = 256, 4
	if strings.Count(pattern, "**") > mostDescents {
		return fmt.Errorf("it has more than %d of **", mostDescents)
	}
	choices, open := 1, []int{}
	for _, r := range pattern {
		switch last := len(open) - 1; {
		case r == '{':
			open = append(open, 1)
		case r == ',' && last >= 0:
			open[last]++
		case r == '}' && last >= 0:
			choices, open = choices*open[last], open[:last]
		}
		if choices > mostChoices || len(open) > mostChoices {
			return fmt.Errorf("its {a,b} come to more than %d combinations", mostChoices)
		}
	}
	return nil
}

func withoutExtension(name string) string {
	if stem, isScene := strings.CutSuffix(name, asset.SceneExtension); isScene {
		return stem
	}
	return strings.TrimSuffix(name, path.Ext(name))
}
