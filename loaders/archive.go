package loaders

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
)

// The limits of a ZIP archive. Each file in it is also held to MaxFileBytes.
const (
	maxArchiveEntries = 65535
	maxUnpackedBytes  = 4 << 30
	// maxDirectoryBytes stops the reading of a list of entries that is sure to be over the limit.
	maxDirectoryBytes = 32 << 20
)

// DiskFile returns the file on the disk that holds name: the archive if name leads into one, or else name.
func DiskFile(name string) string {
	if file, _, inside := splitArchive(name); inside {
		return file
	}
	return name
}

// ArchiveOf returns the archive that a folder is or lies in, or "". It need not exist under that spelling.
func ArchiveOf(dir string) string {
	for end := range zipEndings(dir) {
		if info, err := os.Stat(filepath.FromSlash(dir[:end])); err != nil || !info.IsDir() {
			return dir[:end]
		}
	}
	return ""
}

// Confine returns name, unless a file in the folder dir would reach out of its archive by it. Then it returns a name
// that says so, and is not there.
func Confine(dir, name string) string {
	archive := ArchiveOf(dir)
	if archive == "" || strings.HasPrefix(join(name, ".")+"/", join(archive, ".")+"/") {
		return name
	}
	return join(archive, "(outside the archive)/"+path.Base(name))
}

// zipEndings yields the end of each part of a path that is named *.zip.
func zipEndings(name string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for end := len(".zip"); end <= len(name); end++ {
			if (end == len(name) || name[end] == '/') && strings.EqualFold(name[end-len(".zip"):end], ".zip") && !yield(end) {
				return
			}
		}
	}
}

// splitArchive finds the first part of name that is a file ending in .zip. The entry is "." for the archive itself.
func splitArchive(name string) (file, entry string, found bool) {
	for end := range zipEndings(name) {
		if info, err := os.Stat(filepath.FromSlash(name[:end])); err == nil && IsFile(info.Mode()) {
			return name[:end], path.Clean("." + name[end:]), true
		}
	}
	return "", "", false
}

// archive is the index of a ZIP file. The file is open only while it is being read, so that Windows lets it be replaced.
type archive struct {
	file    string
	stamp   fs.FileInfo
	entries map[string]*archiveEntry // by their clean names; the top folder is "."
}

// archiveEntry is a file or a folder.
type archiveEntry struct {
	name     string
	index    int // in the archive's directory
	size     int64
	modified time.Time
	folder   bool
	children []fs.DirEntry
}

func (e *archiveEntry) Name() string       { return e.name }
func (e *archiveEntry) Size() int64        { return e.size }
func (e *archiveEntry) ModTime() time.Time { return e.modified }
func (e *archiveEntry) IsDir() bool        { return e.folder }
func (*archiveEntry) Sys() any             { return nil }

func (e *archiveEntry) Mode() fs.FileMode {
	if e.folder {
		return fs.ModeDir | 0o555
	}
	return 0o444
}

// archiveError is a fault of a whole archive, as opposed to a name that it lacks.
type archiveError struct{ error }

// recentArchives spares each texture of a model from indexing its archive again.
var recentArchives struct {
	sync.Mutex
	list []*archive
}

func openArchive(file string) (*archive, error) {
	const kept = 8
	stamp, err := os.Stat(filepath.FromSlash(file))
	if err != nil {
		return nil, named(file, err)
	}
	recentArchives.Lock()
	defer recentArchives.Unlock()
	for _, a := range recentArchives.list {
		if a.file == file && a.unchanged(stamp) {
			return a, nil
		}
	}
	a := &archive{file: file, stamp: stamp}
	if err := a.withReader(a.index); err != nil {
		return nil, archiveError{named(file, err)}
	}
	recentArchives.list = append(recentArchives.list[max(0, len(recentArchives.list)-kept+1):], a)
	return a, nil
}

func (a *archive) unchanged(now fs.FileInfo) bool {
	return os.SameFile(a.stamp, now) && a.stamp.Size() == now.Size() && a.stamp.ModTime().Equal(now.ModTime())
}

// meteredReader fails once it has been asked for more than its budget.
type meteredReader struct {
	file   io.ReaderAt
	budget int64
}

var errTooManyEntries = fmt.Errorf("the archive is over the limit of %d entries", maxArchiveEntries)

func (r *meteredReader) ReadAt(buffer []byte, offset int64) (int, error) {
	if r.budget -= int64(len(buffer)); r.budget < 0 {
		return 0, errTooManyEntries
	}
	return r.file.ReadAt(buffer, offset)
}

func (a *archive) withReader(use func([]*zip.File) error) error {
	file, err := os.Open(filepath.FromSlash(a.file))
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // nothing was written, so nothing can be lost

	if now, err := file.Stat(); err != nil || !a.unchanged(now) {
		return errors.New("the archive changed while it was being read")
	}
	metered := &meteredReader{file, maxDirectoryBytes}
	reader, err := zip.NewReader(metered, a.stamp.Size())
	switch {
	case errors.Is(err, errTooManyEntries):
		return errTooManyEntries
	case reader == nil: // with a reader, the error is about names that leave the archive, which index cleans
		return notAnArchive(file)
	}
	metered.budget = 1 << 62
	return use(reader.File)
}

func notAnArchive(file io.ReaderAt) error {
	head := make([]byte, 64)
	n, _ := file.ReadAt(head, 0) // a short file is told by what there is
	if strings.HasPrefix(string(head[:n]), "PK") {
		return errors.New("the ZIP archive is damaged or incomplete; download it again")
	}
	return wrongFormat(head[:n], "ZIP archive")
}

func (a *archive) index(files []*zip.File) error {
	if len(files) > maxArchiveEntries {
		return errTooManyEntries
	}
	var unpacked uint64
	for _, file := range files {
		if unpacked += min(file.UncompressedSize64, maxUnpackedBytes+1); unpacked > maxUnpackedBytes {
			return fmt.Errorf("unpacked, the archive is over the limit of %d GiB", maxUnpackedBytes>>30)
		}
	}
	a.entries = map[string]*archiveEntry{".": {name: path.Base(a.file), folder: true}}
	for i, name := range entryNames(files) {
		const deepest = 64
		clean := path.Clean("/" + name)[1:]
		switch {
		case strings.Count(clean, "/") > deepest || len(a.entries) > 2*maxArchiveEntries:
			return fmt.Errorf("the archive is over the limit of %d entries, or of %d folders deep", maxArchiveEntries, deepest)
		case clean != "" && !strings.HasSuffix(name, "/") && !isMacMetadata(clean):
			a.add(clean, &archiveEntry{index: i, size: int64(files[i].UncompressedSize64), modified: files[i].Modified})
		}
	}
	for _, entry := range a.entries {
		slices.SortFunc(entry.children, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	}
	return nil
}

func isMacMetadata(name string) bool {
	return strings.Contains("/"+name, "/__MACOSX/") || strings.HasPrefix(path.Base(name), "._")
}

// add files an entry under its folders. Of several with one name the first counts.
func (a *archive) add(name string, entry *archiveEntry) {
	if a.entries[name] != nil {
		return
	}
	entry.name, a.entries[name] = path.Base(name), entry
	a.add(path.Dir(name), &archiveEntry{folder: true})
	parent := a.entries[path.Dir(name)]
	parent.folder, parent.children = true, append(parent.children, fs.FileInfoToDirEntry(entry))
}

func findEntry(file, name string) (*archive, *archiveEntry, error) {
	a, err := openArchive(file)
	if err != nil {
		return nil, nil, err
	}
	if a.entries[name] == nil {
		return nil, nil, named(join(file, name), errMissing)
	}
	return a, a.entries[name], nil
}

func readEntry(file, name string) (data []byte, err error) {
	a, entry, err := findEntry(file, name)
	if err != nil {
		return nil, err
	}
	err = a.withReader(func(files []*zip.File) error {
		data, err = unpack(files[entry.index])
		return err
	})
	return data, err
}

func unpack(file *zip.File) ([]byte, error) {
	const encrypted = 1
	switch {
	case file.Flags&encrypted != 0:
		return nil, errors.New("the archive has a password; unpack it first")
	case file.Method != zip.Store && file.Method != zip.Deflate:
		return nil, fmt.Errorf("the archive uses compression method %d, and only Deflate is read; unpack it first", file.Method)
	case file.UncompressedSize64 > MaxFileBytes:
		return nil, tooLarge(int64(file.UncompressedSize64))
	}
	stream, err := file.Open()
	if err != nil {
		return nil, damagedEntry(err)
	}
	defer func() { _ = stream.Close() }() // nothing was written, so nothing can be lost

	data := make([]byte, file.UncompressedSize64)
	if _, err := io.ReadFull(stream, data); err != nil {
		return nil, damagedEntry(err)
	}
	// The checksum is compared at the end of the stream, and a stream that is longer than it says fails there.
	if _, err := io.Copy(io.Discard, stream); err != nil {
		return nil, damagedEntry(err)
	}
	return data, nil
}

func damagedEntry(cause error) error {
	return fmt.Errorf("the archive is damaged here (%w); download it again", cause)
}
