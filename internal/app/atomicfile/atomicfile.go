// Package atomicfile replaces a file all at once or not at all. The new contents go to a hidden
// file beside it, which takes its place only when it is complete and on the disk.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces the file at path with data.
func Write(path string, data []byte) error {
	return Stream(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Stream replaces the file at path with what write produces, unless write fails. The writer is buffered.
func Stream(path string, write func(io.Writer) error) error {
	file, err := Create(path)
	if err != nil {
		return err
	}
	defer file.Discard()
	buffered := bufio.NewWriterSize(file, 64<<10)
	if err := write(buffered); err != nil {
		return err
	}
	if err := buffered.Flush(); err != nil {
		return err
	}
	return file.Commit()
}

// File is a replacement in the making. Either write to it, or have another program write to TempPath.
type File struct {
	path    string // as the caller gave it
	target  string // with links followed
	temp    string
	handle  *os.File    // nil while closed
	old     fs.FileInfo // nil when there is no file to replace
	special bool        // a device or a pipe, such as /dev/stdout, which can only be written in place
	done    bool
}

// Create starts a replacement for path, whose folder must exist. A link is followed, so that it
// stays a link. Defer Discard, and call Commit when the contents are complete.
func Create(path string) (*File, error) {
	f := &File{path: path}
	if err := f.open(); err != nil {
		return nil, f.describe(err)
	}
	return f, nil
}

func (f *File) open() (err error) {
	if f.old, err = os.Stat(f.path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	switch {
	case f.old == nil:
	case f.old.IsDir():
		return errors.New("it is a folder")
	case !f.old.Mode().IsRegular():
		f.special, f.temp = true, f.path
		f.handle, err = os.OpenFile(f.path, os.O_WRONLY, 0)
		return err
	case f.old.Mode().Perm()&0o222 == 0: // a rename would go through regardless
		return fmt.Errorf("it is read-only: %w", fs.ErrPermission)
	}
	if f.target, err = followLinks(f.path); err != nil {
		return err
	}
	mode := fs.FileMode(0o666)
	if f.old != nil {
		mode = f.old.Mode().Perm() | 0o600
	}
	// The extension stays last, because ffmpeg chooses the format by it.
	folder, _ := filepath.Split(f.target)
	f.temp = folder + ".kazami-" + rand.Text()[:10] + ".tmp" + filepath.Ext(f.path)
	f.handle, err = os.OpenFile(f.temp, os.O_RDWR|os.O_CREATE|os.O_EXCL, mode)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("its folder is missing: %w", fs.ErrNotExist)
	}
	return err
}

// followLinks also follows a link whose target is yet to be made, which filepath.EvalSymlinks does not.
func followLinks(path string) (string, error) {
	for range 40 {
		next, err := os.Readlink(path)
		if err != nil {
			return path, nil
		}
		if !filepath.IsAbs(next) {
			folder, _ := filepath.Split(path) // not cleaned: ".." after a linked folder is the system's to resolve
			next = folder + next
		}
		path = next
	}
	return "", errors.New("too many links")
}

// Write adds to the new contents.
func (f *File) Write(data []byte) (int, error) {
	n, err := f.handle.Write(data)
	return n, f.describe(err)
}

// Seek moves the place of the next Write.
func (f *File) Seek(offset int64, whence int) (int64, error) {
	at, err := f.handle.Seek(offset, whence)
	return at, f.describe(err)
}

// TempPath returns an empty file, with the final extension, for another program to overwrite.
// Write no longer works afterwards.
func (f *File) TempPath() string {
	f.close()
	return f.temp
}

// Commit puts the new contents in place, with the old file's permissions. If it fails, the old file stays.
func (f *File) Commit() error {
	if f.done {
		return f.describe(fs.ErrClosed)
	}
	defer f.Discard()
	if f.special {
		return nil
	}
	if err := f.flush(); err != nil {
		return f.describe(err)
	}
	if f.old != nil {
		_ = os.Chmod(f.temp, f.old.Mode().Perm()) // FAT and some shares have no permissions to keep
	}
	if err := rename(f.temp, f.target); err != nil {
		return f.describe(err)
	}
	f.done = true
	return nil
}

func (f *File) flush() (err error) {
	if f.handle == nil {
		if f.handle, err = os.OpenFile(f.temp, os.O_RDWR, 0); err != nil {
			return err
		}
	}
	if err := f.handle.Sync(); err != nil && !errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	handle := f.handle
	f.handle = nil
	return handle.Close()
}

// Discard removes the unfinished contents. After Commit it does nothing.
func (f *File) Discard() {
	f.close()
	if !f.done && !f.special {
		_ = os.Remove(f.temp) // nothing more can be done about a failure
	}
	f.done = true
}

func (f *File) close() {
	if f.handle != nil {
		_ = f.handle.Close() // its contents are being dropped or overwritten
		f.handle = nil
	}
}

// describe names the user's file instead of the temporary one.
func (f *File) describe(err error) error {
	if err == nil {
		return nil
	}
	if onPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = onPath.Err
	} else if onLink, ok := errors.AsType[*os.LinkError](err); ok {
		err = onLink.Err
	}
	return fmt.Errorf("cannot write %s: %w", f.path, err)
}
