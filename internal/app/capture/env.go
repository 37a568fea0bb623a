package capture

import (
	"os"
	"slices"
)

// Env names the environment variables that content may read. Content is often someone else's, and what it reads reaches pictures and reports.
type Env []string

// Get returns "" for any other variable.
func (e Env) Get(name string) string {
	if !slices.Contains(e, name) {
		return ""
	}
	return os.Getenv(name)
}
