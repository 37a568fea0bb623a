package report

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/kazami/kazami/internal/app/atomicfile"
	"github.com/kazami/kazami/internal/app/check/suite"
)

// Beside the page NAME.html lie NAME.report.json and the folder NAME_files.
const (
	resultsSuffix  = ".report.json"
	filesSuffix    = "_files"
	thumbnailsFile = "thumbnails.json" // by shot; one file, since a thousand would be slow to write and to upload
)

// DefaultFolder returns where a suite's reports go unless the user says otherwise.
func DefaultFolder(suitePath string) string {
	return filepath.Join(filepath.Dir(suitePath), suite.ReportFolder)
}

// DefaultPage returns where a suite's HTML report goes unless the user says otherwise.
func DefaultPage(suitePath string, shard suite.Shard) string {
	name := suite.Stem(suitePath)
	if shard.Of > 1 {
		name += fmt.Sprintf("-%d-of-%d", shard.Index, shard.Of)
	}
	return filepath.Join(DefaultFolder(suitePath), name+".html")
}

// ResultsPath returns the JSON file that goes with a page.
func ResultsPath(page string) string {
	return strings.TrimSuffix(page, filepath.Ext(page)) + resultsSuffix
}

// Write writes one form of a report to a path, making its folder, or to stdout if the path is "-".
func Write(to string, form func() ([]byte, error), stdout io.Writer) error {
	data, err := form()
	if err != nil {
		return err
	}
	if to == "-" {
		_, err = stdout.Write(data)
		return err
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
		return err
	}
	return atomicfile.Write(to, data)
}

// Save writes the page, and beside it the results and the pictures. Those of an earlier report there
// are removed. The guard is asked about each picture.
func (r *Report) Save(page string, guard *atomicfile.Guard) error {
	folder, files := filepath.Dir(page), suite.Stem(page)+filesSuffix
	guard.RefuseLinks(page, ResultsPath(page), filepath.Join(folder, files))
	if err := cmp.Or(guard.CheckLinks(page), guard.CheckLinks(ResultsPath(page)), guard.CheckLinks(filepath.Join(folder, files, thumbnailsFile))); err != nil {
		return err
	}
	stale := picturesIn(ResultsPath(page), files)
	thumbnails := map[string][]byte{}
	for i := range r.Shots {
		shot := &r.Shots[i]
		if err := shot.copyPictures(folder, files, guard); err != nil {
			return fmt.Errorf("the pictures of %s: %w", shot.Name, err)
		}
		for _, name := range shot.stored.byKind() {
			delete(stale, suite.Fold(*name))
		}
		thumbnails[shot.Name] = shot.Thumbnail
	}
	r.Folder = filepath.ToSlash(r.paths.shorten(folder))
	for i := range r.Shots {
		shot := &r.Shots[i]
		if shot.Pictures = shot.stored; shot.Accept != "" {
			shot.Accept = r.acceptCommand(r.Folder) + filterOption(shot.Name)
		}
	}
	if err := Write(filepath.Join(folder, files, thumbnailsFile), func() ([]byte, error) { return json.Marshal(thumbnails) }, nil); err != nil {
		return err
	}
	if err := Write(ResultsPath(page), r.JSON, nil); err != nil {
		return err
	}
	for _, name := range stale {
		if file := filepath.Join(folder, name); guard.CheckProtected(file) == nil {
			_ = os.Remove(file) // no report names it any more
		}
	}
	return Write(page, r.HTML, nil)
}

// picturesIn returns the pictures under files that a saved report names, by folded name.
func picturesIn(results, files string) map[string]string {
	names := map[string]string{}
	earlier, err := read(os.DirFS(filepath.Dir(results)), filepath.Base(results), results)
	if err != nil {
		return names
	}
	for _, shot := range earlier.Shots {
		for kind, name := range shot.Pictures.byKind() {
			if *name == pictureName(files, kind, shot.Name) {
				names[suite.Fold(*name)] = *name
			}
		}
	}
	return names
}

func pictureName(files string, kind Kind, shot string) string {
	return path.Join(files, string(kind), suite.FileName(shot)+".png")
}

func (s *Shot) copyPictures(folder, files string, guard *atomicfile.Guard) error {
	var copied Pictures
	for kind, name := range copied.byKind() {
		data, err := s.Picture(kind)
		if err != nil {
			return err
		}
		if data == nil {
			continue
		}
		*name = pictureName(files, kind, s.Name)
		if err := replace(filepath.Join(folder, *name), data, guard); err != nil {
			return err
		}
	}
	s.source, s.stored = os.DirFS(folder), copied
	return nil
}

// replace does not wait for the disk, as a baseline must: a picture's checksum tells if it came out whole.
func replace(file string, data []byte, guard *atomicfile.Guard) error {
	if err := guard.CheckProtected(file); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	if err := os.Remove(file); err != nil && !errors.Is(err, fs.ErrNotExist) { // it may be a hard link
		return err
	}
	return os.WriteFile(file, data, 0o666)
}

// SaveAmong is Save that keeps what the earlier report there says of the suite's other shots, so that
// updating some leaves the rest to be reviewed.
func (r *Report) SaveAmong(page string, all []suite.Shot, guard *atomicfile.Guard) error {
	results := ResultsPath(page)
	var found Collection
	defer found.Close()
	if found.addOne(results) != nil || found.Reports[0].SuiteFile() != r.SuiteFile() {
		return r.Save(page, guard)
	}
	earlier := found.Reports[0]
	latest := map[string]Shot{}
	for _, shot := range earlier.Shots {
		if shot.complete() {
			latest[shot.Name] = shot
		}
	}
	for _, shot := range r.Shots {
		latest[shot.Name] = shot
	}
	joined := *r
	joined.Shots = nil
	for _, listed := range all {
		if shot, known := latest[listed.Name]; known {
			shot.Index = len(joined.Shots)
			joined.Shots = append(joined.Shots, shot)
		}
	}
	err := joined.Save(page, guard)
	for _, saved := range joined.Shots {
		latest[saved.Name] = saved
	}
	for i, shot := range r.Shots {
		r.Shots[i] = latest[shot.Name]
	}
	r.Folder = joined.Folder
	return err
}

func (s *Shot) complete() bool {
	for _, name := range s.stored.byKind() {
		if _, err := fs.Stat(s.source, *name); *name != "" && err != nil {
			return false
		}
	}
	return true
}
