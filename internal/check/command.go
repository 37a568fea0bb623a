package check

import (
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
)

// acceptCommand is for this system's shell, in the folder that the check ran in.
func acceptCommand(suite, shot string) string {
	quote := quotePOSIX
	if runtime.GOOS == "windows" {
		quote = quoteWindows
	}
	if suite = filepath.ToSlash(suite); strings.HasPrefix(suite, "-") {
		suite = "./" + suite
	}
	filter := "--filter " + quote(shot)
	if strings.HasPrefix(shot, "-") {
		filter = quote("--filter=" + shot)
	}
	return "kazami check " + quote(suite) + " --update " + filter
}

var (
	plainWord       = regexp.MustCompile(`^[\pL\pN_./][\pL\pN_./@:-]*$`)
	powerShellQuote = regexp.MustCompile(`['‘’‚‛]`)
)

func quotePOSIX(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// quoteWindows suits both cmd.exe and PowerShell where one form can, and otherwise PowerShell.
func quoteWindows(word string) string {
	switch {
	case plainWord.MatchString(word):
		return word
	case !strings.ContainsAny(word, "$`%\"“”„"):
		return `"` + word + `"`
	}
	return "'" + powerShellQuote.ReplaceAllString(word, "$0$0") + "'"
}
