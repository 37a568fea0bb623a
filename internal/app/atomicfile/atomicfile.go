// Package atomicfile replaces a file all at once or not at all, and guards the user's files against
// outputs. The new contents go to a hidden folder beside the file, and take its place only when they
// are complete and on the disk.
package atomicfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/kazami/kazami/loaders"
)

// Write replaces the file at path with data. If it fails it keeps nothing, since the caller can try again.
func Write(path string, data []byte) error {
	file, err := Create(path)
	if err != nil {
		return err
	}
	defer file.Discard()
	if _, err := file.Write(data); err != nil || file.staging == nil {
		return err
	}
	if err := file.flush(); err != nil {
		return describe(path, err)
	}
	return describe(path, rename(file.temp, file.target))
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
	staging *Staging    // nil for a device or a pipe, such as /dev/stdout, which can only be written in place
}

// Create starts a replacement for path, whose folder must exist. A link is followed, so that it
// stays a link. Defer Discard, and call Commit when the contents are complete.
func Create(path string) (*File, error) {
	f := &File{path: path}
	if err := f.open(); err != nil {
		f.Discard()
		return nil, describe(f.path, err)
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
	case !loaders.IsFile(f.old.Mode()):
		f.temp = f.path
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
	folder, _ := filepath.Split(f.target)
	if f.staging, err = NewStaging(folder); err != nil {
		return err
	}
	f.temp = f.staging.Path("new" + filepath.Ext(f.path)) // ffmpeg chooses the format by the extension
	f.handle, err = os.OpenFile(f.temp, os.O_RDWR|os.O_CREATE|os.O_EXCL, mode)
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
	return n, describe(f.path, err)
}

// Seek moves the place of the next Write.
func (f *File) Seek(offset int64, whence int) (int64, error) {
	at, err := f.handle.Seek(offset, whence)
	return at, describe(f.path, err)
}

// TempPath returns an empty file, with the final extension, for another program to overwrite.
// Write no longer works afterwards.
func (f *File) TempPath() string {
	f.close()
	return f.temp
}

// Commit puts the new contents in place, with the old file's permissions. If it fails, the old file
// stays, and the new one is kept as by Staging.Move.
func (f *File) Commit() error { return f.commitAs(f.target) }

// KeepAside is Commit under the first free name such as film-1.mp4, which it returns.
func (f *File) KeepAside() (string, error) {
	kept, err := freeName(f.path)
	if err != nil {
		return "", err
	}
	return kept, f.commitAs(kept)
}

func (f *File) commitAs(target string) error {
	defer f.Discard()
	if f.staging == nil {
		return nil
	}
	if err := f.flush(); err != nil {
		return describe(f.path, err)
	}
	return f.staging.Move([]string{filepath.Base(f.temp)}, []string{target})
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
	if f.old != nil {
		_ = os.Chmod(f.temp, f.old.Mode().Perm()) // FAT and some shares have no permissions to keep
	}
	handle := f.handle
	f.handle = nil
	return handle.Close()
}

// Discard removes the unfinished contents. After Commit it does nothing.
func (f *File) Discard() {
	if f.close(); f.staging != nil {
		f.staging.Remove()
	}
}

func (f *File) close() {
	if f.handle != nil {
		_ = f.handle.Close() // its contents are being dropped or overwritten
		f.handle = nil
	}
}

// describe names the user's file instead of the temporary one.
func describe(path string, err error) error {
	if err == nil {
		return nil
	}
	if onPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = onPath.Err
	} else if onLink, ok := errors.AsType[*os.LinkError](err); ok {
		err = onLink.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
