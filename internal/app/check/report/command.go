package report

import (
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
)

// The commands are for this system's shell, in the folder that the report was made in.

// UpdateCommand renders one shot again and makes that its baseline. It serves where no report was saved.
func UpdateCommand(suite, shot string) string {
	return "kazami check " + pathArgument(suite) + " --update" + filterOption(shot)
}

func (r *Report) acceptCommand(from string) string {
	return "kazami accept " + pathArgument(r.Suite) + " --from " + pathArgument(from)
}

func pathArgument(path string) string {
	if path = filepath.ToSlash(path); strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	return quote(path)
}

func filterOption(shot string) string {
	if strings.HasPrefix(shot, "-") {
		return " " + quote("--filter="+shot)
	}
	return " --filter " + quote(shot)
}

func quote(word string) string {
	if runtime.GOOS == "windows" {
		return quoteWindows(word)
	}
	return quotePOSIX(word)
}

var (
	plainWord       = regexp.MustCompile(`^[\pL\pN_./][\pL\pN_./@:+-]*$`)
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
