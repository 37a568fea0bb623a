package report

import (
	"archive/zip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kazami/kazami/internal/app/check/suite"
	"github.com/kazami/kazami/loaders"
)

// Collection is the reports that were found in some folders and zips.
type Collection struct {
	Reports []*Report
	open    []io.Closer
}

// Open finds the reports at any depth in folders and zips, and in the zips that a folder without
// reports holds. A page or its JSON stands for that one report.
func Open(places ...string) (*Collection, error) {
	c := &Collection{}
	for _, place := range places {
		before := len(c.Reports)
		err := c.add(place)
		if err == nil && len(c.Reports) == before {
			err = fmt.Errorf("%s holds no report: there is no *%s, which kazami check writes beside its page", place, resultsSuffix)
		}
		if err != nil {
			c.Close()
			return nil, err
		}
	}
	return c, nil
}

// ShardFiles returns the JSON files of the reports that are one shard of several.
func (c *Collection) ShardFiles() (files []string) {
	for _, r := range c.Reports {
		if r.shards() > 1 {
			files = append(files, r.origin)
		}
	}
	return files
}

// Close ends the reading of pictures.
func (c *Collection) Close() {
	for _, file := range c.open {
		_ = file.Close() // it was only read
	}
}

func (c *Collection) add(place string) error {
	info, err := os.Stat(place)
	extension := strings.ToLower(filepath.Ext(place))
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", place, errors.Unwrap(err))
	case info.IsDir():
		return c.addFolder(place)
	case !loaders.IsFile(info.Mode()):
		return fmt.Errorf("%s is neither a folder nor a zip", place)
	case extension == ".html" || extension == "" && hasResults(place):
		return c.addOne(ResultsPath(place))
	case extension == ".json":
		return c.addOne(place)
	}
	return c.addZip(place)
}

func hasResults(page string) bool {
	_, err := os.Stat(ResultsPath(page))
	return err == nil
}

// root opens a folder so that no link in it leads outside.
func (c *Collection) root(folder string) (fs.FS, error) {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, err
	}
	c.open = append(c.open, root)
	return root.FS(), nil
}

func (c *Collection) addOne(results string) error {
	source, err := c.root(filepath.Dir(results))
	if err != nil {
		return err
	}
	found, err := read(source, filepath.Base(results), results)
	if err == nil {
		c.Reports = append(c.Reports, found)
	}
	return err
}

func (c *Collection) addFolder(folder string) error {
	source, err := c.root(folder)
	if err != nil {
		return err
	}
	before := len(c.Reports)
	if err := c.search(source, folder); err != nil || len(c.Reports) > before {
		return err
	}
	zips, _ := fs.Glob(source, "*.zip") // the pattern is well formed
	for _, name := range zips {
		if err := c.addZip(filepath.Join(folder, name)); err != nil {
			return err
		}
	}
	return nil
}

func (c *Collection) addZip(name string) error {
	archive, err := zip.OpenReader(name)
	if err != nil {
		return fmt.Errorf("%s is neither a folder nor a whole zip: %w", name, err)
	}
	c.open = append(c.open, archive)
	return c.search(archive, name)
}

func (c *Collection) search(source fs.FS, place string) error {
	return fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		switch hidden := name != "." && strings.HasPrefix(path.Base(name), "."); {
		case err != nil:
			return fmt.Errorf("%s: %w", place, err)
		case entry.IsDir() && name != "." && (entry.Name() == ".git" || strings.HasSuffix(name, filesSuffix)):
			return fs.SkipDir
		case entry.IsDir() || hidden || !strings.HasSuffix(name, resultsSuffix): // macOS adds a hidden twin of each file to a zip
			return nil
		}
		folder, err := fs.Sub(source, path.Dir(name))
		if err != nil {
			return err
		}
		found, err := read(folder, path.Base(name), filepath.Join(place, name))
		if err == nil {
			c.Reports = append(c.Reports, found)
		}
		return err
	})
}

// read reads the results of that name in a folder; origin is how the user knows the file.
func read(folder fs.FS, name, origin string) (*Report, error) {
	r := &Report{origin: origin}
	data, err := readFile(folder, name)
	if err == nil {
		err = json.Unmarshal(data, r)
	}
	if err == nil || r.Format > format {
		err = r.check()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", origin, err)
	}
	var thumbnails map[string][]byte
	if data, err := readFile(folder, path.Join(strings.TrimSuffix(name, resultsSuffix)+filesSuffix, thumbnailsFile)); err == nil {
		_ = json.Unmarshal(data, &thumbnails) // a report can do without them
	}
	for i := range r.Shots {
		shot := &r.Shots[i]
		shot.source, shot.stored, shot.Thumbnail = folder, shot.Pictures, thumbnails[shot.Name]
	}
	return r, nil
}

func (r *Report) check() error {
	const mostShards = suite.MostShots
	switch {
	case r.Format > format:
		return errors.New("a newer Kazami wrote this report: update Kazami")
	case r.Format < 1 || r.Suite == "" || r.Shard.Of > mostShards:
		return errors.New("this is not the JSON of a report's folder")
	}
	names := map[string]bool{}
	for _, shot := range r.Shots {
		if !slices.Contains(worstFirst, shot.Status) {
			return fmt.Errorf("the shot %q has the unknown status %q", shot.Name, shot.Status)
		}
		if names[shot.Name] {
			return fmt.Errorf("the shot %q is there twice", shot.Name)
		}
		names[shot.Name] = true
	}
	return nil
}

// SuiteFile returns the name of the suite's file, whichever system the report came from.
func (r *Report) SuiteFile() string { return path.Base(slashed(r.Suite)) }

func slashed(name string) string { return strings.ReplaceAll(name, `\`, "/") }
