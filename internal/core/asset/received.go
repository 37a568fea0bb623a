package asset

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/kazami/kazami/loaders"
)

// receivedPrefix starts the name of a copy that a cache holds, as in "received:/5d41402abc4b2a76/reply.wav".
const receivedPrefix = "received:/"

// IsReceived reports a name that [Receive] has given.
func IsReceived(name string) bool { return strings.HasPrefix(name, receivedPrefix) }

// inMemory reports a name that is not on the disk.
func inMemory(name string) bool { return IsDemo(name) || IsReceived(name) }

// Receive reads a file now, and returns a name under which the cache has those bytes for good, whatever happens to
// the file. One that cannot be read keeps its own name. The files beside it cannot be found from the copy.
func Receive(c *Cache, name string) string {
	if inMemory(name) {
		return name
	}
	found, err := Find(c, name)
	if err != nil {
		return name
	}
	data, err := c.files.ReadFile(found)
	if err != nil {
		return name
	}
	sum := sha256.Sum256(data)
	name = fmt.Sprintf("%s%x/%s", receivedPrefix, sum[:8], path.Base(found))
	c.files.keep(name, data)
	return name
}

// ReceivedBase returns a name for a received file on the disk, which differs for each content.
func ReceivedBase(name string) string {
	return Stem(name) + "-" + path.Base(path.Dir(name)) + path.Ext(name)
}

// receivedFiles serves the received copies beside other files.
type receivedFiles struct {
	loaders.Files

	mu     sync.Mutex
	copies map[string][]byte
}

func (r *receivedFiles) keep(name string, data []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if _, known := r.copies[name]; !known {
		r.copies[name] = data
	}
}

func (r *receivedFiles) ReadFile(name string) ([]byte, error) {
	if !IsReceived(name) {
		return r.Files.ReadFile(name)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	data, known := r.copies[name]
	if !known {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return data, nil
}

func (r *receivedFiles) Stat(name string) (fs.FileInfo, error) {
	if !IsReceived(name) {
		return statFile(r.Files, name)
	}
	data, err := r.ReadFile(name)
	return receivedInfo{path.Base(name), int64(len(data))}, err
}

type receivedInfo struct {
	name string
	size int64
}

func (i receivedInfo) Name() string     { return i.name }
func (i receivedInfo) Size() int64      { return i.size }
func (receivedInfo) Mode() fs.FileMode  { return 0o444 }
func (receivedInfo) ModTime() time.Time { return time.Time{} }
func (receivedInfo) IsDir() bool        { return false }
func (receivedInfo) Sys() any           { return nil }
