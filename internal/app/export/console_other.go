//go:build !windows

package export

import "os/exec"

func hideConsole(*exec.Cmd) {}
