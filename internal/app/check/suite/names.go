package suite

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/kazami/kazami/rig"
)

// longestName leaves room, within the 255 bytes of a file's name, for a time and the extension.
const longestName = 200

var notOnWindows = regexp.MustCompile(`[<>:"|?*]|(?i)^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)`)

// checkName keeps a baseline inside its folder, and a name harmless on a terminal.
func checkName(name string) error {
	switch {
	case name == "":
		return errors.New("a shot's name cannot be empty")
	case strings.ContainsAny(name, `/\`) || strings.Trim(name, ".") == "":
		return fmt.Errorf(`the name %q is a path: it must be a file name, with no / or \`, name)
	case rig.Printable(name) != name:
		return fmt.Errorf("the name %q has a control character, or a space at one end", name)
	case len(name) > longestName:
		return fmt.Errorf("the name %.40q... is longer than %d bytes", name, longestName)
	}
	return nil
}

// Fold is the same for two names that Windows or macOS take for one file.
func Fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

// FileName returns a name as every system can store it. An ordinary one stays as it is.
func FileName(name string) string { return shortened(escaped(name, `/\`), 240) }

// labelOf makes a part of a shot's name from a relative path. Different paths give different labels.
func labelOf(path string) string {
	return strings.ReplaceAll(escaped(norm.NFC.String(path), `%+@\`), "/", "+")
}

// escaped writes as %XX what Windows forbids in a file's name, what cannot be printed, and the characters of also.
func escaped(text, also string) string {
	var out strings.Builder
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		written := text[at : at+size]
		innerSpace := (r == ' ' || r == '\u3000') && at > 0 && at+size < len(text)
		if r == utf8.RuneError || strings.ContainsRune(`<>:"|?*`+also, r) || rig.Printable(written) != written && !innerSpace {
			for _, b := range []byte(written) {
				fmt.Fprintf(&out, "%%%02X", b)
			}
		} else {
			out.WriteString(written)
		}
		at += size
	}
	return out.String()
}

// shortened ends a name that is too long with a digest of the whole.
func shortened(name string, longest int) string {
	if len(name) <= longest {
		return name
	}
	return strings.ToValidUTF8(name[:longest-9], "") + "-" + digest(name)[:8]
}
