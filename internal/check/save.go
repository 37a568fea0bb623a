package check

import (
	"fmt"
	"io"
	"path/filepath"
)

// DefaultReport returns where a suite's HTML report goes unless the user says otherwise.
func DefaultReport(suite string, shard Shard) string {
	name := suiteName(suite)
	if shard.Of > 1 {
		name += fmt.Sprintf("-%d-of-%d", shard.Index, shard.Of)
	}
	return filepath.Join(filepath.Dir(suite), "kazami-report", name+".html")
}

// Save writes one form of a report to path, making its folder, or to stdout if path is "-".
func Save(path string, form func() ([]byte, error), stdout io.Writer) error {
	data, err := form()
	if err != nil {
		return err
	}
	if path == "-" {
		_, err = stdout.Write(data)
		return err
	}
	return writeFile(path, data)
}
