package atomicfile

import (
	"os"
	"runtime"
	"time"
)

// rename tries for about a second on Windows, where a virus scanner or an indexer briefly holds new files open.
func rename(from, to string) error {
	err := os.Rename(from, to)
	for wait := time.Millisecond; err != nil && runtime.GOOS == "windows" && wait < time.Second; wait *= 2 {
		time.Sleep(wait)
		err = os.Rename(from, to)
	}
	return err
}
