//go:build !windows

package workspace

import (
	"cmp"
	"os"
	"syscall"
)

// tryLock fails if the file is locked through another handle. Closing the file unlocks it.
func tryLock(file *os.File) error {
	return syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
}

func systemLanguage() string {
	return cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"))
}
