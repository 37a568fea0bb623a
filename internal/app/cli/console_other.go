//go:build !headless && !windows

package cli

// Only Windows opens a console for a double click.
func leaveOwnConsole() (unseen bool) { return false }

func showError(error) {}
