package tomlfile

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/kazami/kazami/rig"
)

const backslashAdvice = `a backslash in double quotes starts an escape: write the path with / or in single quotes, as in 'models\hero.pmd'`

// mangledPath matches a string such as "motions\turn.vmd", which is valid TOML with a tab in it.
var mangledPath = regexp.MustCompile(`^"(?:[^"\\]|\\.)*\\[befnrt][^"|]*\.[A-Za-z][A-Za-z0-9]{1,3}["|,]`)

// advice names the usual slips, by how the line that failed looks.
var advice = []struct {
	line *regexp.Regexp
	text string
}{
	{regexp.MustCompile(`^[^#]*"(?:[^"\\]|\\\\)*\\[^"\\]`), backslashAdvice},
	{regexp.MustCompile(`^[^"'#]*[“”‘’]`), `use straight quotes (") instead of curly ones`},
	{regexp.MustCompile(`^[^"'#]*[\x{3000}\x{a0}！-～]`), "the line has a full-width or non-breaking character: retype it in plain ASCII"},
	{regexp.MustCompile("^\\s*```"), "remove the ``` lines, which are Markdown and not part of the file"},
	{regexp.MustCompile(`^\s*(?://|;)`), "a comment starts with #"},
	{regexp.MustCompile(`^\s*[\w-]+\s*:`), "write key = value"},
	{regexp.MustCompile(`=\s*(?:True|TRUE|False|FALSE|(?i:yes|no|on|off))\s*(?:#|$)`), "write true or false, in lower case"},
	{regexp.MustCompile(`=\s*-?\d+,\d+\s*(?:#|$)`), "write a number with a decimal point, or a list in [brackets]"},
	{regexp.MustCompile(`^[^"'#]*[=\[,]\s*-?(?:\.\d|\d+\.\s*(?:[,\]#]|$))`), "a decimal point needs a digit on each side"},
	{regexp.MustCompile(`=\s*(?:[\pL./]|[\d.]+(?:s\b|x\d))[^"']*$`), "text needs quotes around it"},
}

func explainSyntax(name, source string, err error) error {
	cause := rig.Printable(strings.TrimPrefix(err.Error(), "toml: "))
	var located *toml.DecodeError
	if !errors.As(err, &located) {
		return fmt.Errorf("%s: %s", name, cause)
	}
	lines := strings.Split(source, "\n")
	row, _ := located.Position()
	row = max(1, min(row, len(lines)))
	if !strings.Contains(cause, "already") { // a repeated key is wrong however its line looks
		for _, slip := range advice {
			if slip.line.MatchString(lines[row-1]) {
				return fmt.Errorf("%s:%d: %s (%s)", name, row, slip.text, cause)
			}
		}
	}
	return fmt.Errorf("%s:%d: %s", name, row, cause)
}
