package loaders

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kazami/kazami/rig"
)

// Files is where files come from. Names are separated by slashes, and may be relative, absolute
// or start with a scheme such as "demo:". If it also has the Stat method of [fs.StatFS], that
// saves listing folders. One call into this package uses it from the calling goroutine only.
type Files interface {
	ReadFile(name string) ([]byte, error)
	ReadDir(name string) ([]fs.DirEntry, error)
}

// MaxFileBytes is the size of the largest file that [Disk] reads.
const MaxFileBytes = 512 << 20

// Disk is the operating system's files. A ZIP archive among them is also a folder, which is read in
// place: "pack.zip/dir/model.pmx". Its errors read "name: cause".
type Disk struct{}

// IsFile reports whether a mode is that of a file with contents, and not of a folder, a link, a pipe or a device.
// Unlike [fs.FileMode.IsRegular] it takes Windows' reparse points, which files in OneDrive and on some shares are.
func IsFile(mode fs.FileMode) bool { return mode.Type()&^fs.ModeIrregular == 0 }

// Stat describes a file, following links.
func (Disk) Stat(name string) (fs.FileInfo, error) {
	if file, inner, inside := splitArchive(name); inside && inner != "." {
		_, entry, err := findEntry(file, inner)
		if err != nil {
			return nil, err
		}
		return entry, nil
	}
	info, err := os.Stat(filepath.FromSlash(name))
	return info, named(name, err)
}

// ReadDir lists a folder in the order of its names.
func (d Disk) ReadDir(name string) ([]fs.DirEntry, error) {
	if file, inner, inside := splitArchive(name); inside {
		if _, entry, err := findEntry(file, inner); err != nil {
			return nil, err
		} else if entry.folder {
			return slices.Clone(entry.children), nil
		}
	}
	if info, err := d.Stat(name); err != nil {
		return nil, err
	} else if !info.IsDir() {
		return nil, named(name, errors.New("is not a folder"))
	}
	entries, err := os.ReadDir(filepath.FromSlash(name))
	return entries, named(name, err)
}

// ReadFile reads a regular file. It opens no pipe or device, which could block or never end.
func (d Disk) ReadFile(name string) ([]byte, error) {
	info, err := d.Stat(name)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, named(name, errors.New("is a folder, not a file"))
	case !IsFile(info.Mode()):
		return nil, named(name, errors.New("is not a regular file"))
	case info.Size() > MaxFileBytes:
		return nil, named(name, tooLarge(info.Size()))
	}
	if file, inner, inside := splitArchive(name); inside && inner != "." {
		data, err := readEntry(file, inner)
		return data, named(name, err)
	}
	data, err := readRegular(name, info.Size())
	return data, named(name, err)
}

func tooLarge(size int64) error {
	return fmt.Errorf("its %d bytes are over the limit of %d MiB", size, MaxFileBytes>>20)
}

func readRegular(name string, size int64) ([]byte, error) {
	file, err := os.Open(filepath.FromSlash(name))
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // nothing was written, so nothing can be lost

	if size > vetAbove {
		if err := vet(file, int(size), name); err != nil {
			return nil, err
		}
	}
	data := make([]byte, size)
	n, err := io.ReadFull(file, data)
	if err != nil && !errors.Is(err, io.ErrUnexpectedEOF) && !errors.Is(err, io.EOF) { // it may have shrunk
		return nil, err
	}
	return data[:n], nil
}

// fileError reads "name: cause".
type fileError struct {
	name  string
	cause error
}

func (e *fileError) Error() string { return rig.Printable(e.name + ": " + e.cause.Error()) }
func (e *fileError) Unwrap() error { return e.cause }

// named puts a file's name before an error, unless it is there already.
func named(name string, err error) error {
	if _, whole := errors.AsType[archiveError](err); whole || err == nil || strings.HasPrefix(err.Error(), rig.Printable(name)+": ") {
		return err
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return &fileError{name, err}
}

// located puts a file's name before each warning.
func located(name string, warnings []string) []string {
	for i, warning := range warnings {
		warnings[i] = rig.Printable(name + ": " + warning)
	}
	return warnings
}

func read(files Files, name string) ([]byte, error) {
	data, err := files.ReadFile(name)
	return data, named(name, err)
}
