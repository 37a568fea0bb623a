//go:build !headless

package browser

import "golang.org/x/sys/windows"

func roots() (drives []string) {
	present, _ := windows.GetLogicalDrives() // without them, a path can still be typed
	for letter := 'A'; letter <= 'Z'; letter++ {
		if present&(1<<(letter-'A')) != 0 {
			drives = append(drives, string(letter)+`:\`)
		}
	}
	return drives
}
