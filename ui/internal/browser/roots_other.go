//go:build !headless && !windows

package browser

func roots() []string { return []string{"/"} }
