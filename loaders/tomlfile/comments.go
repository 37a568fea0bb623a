package tomlfile

import (
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/kazami/kazami/loaders/text"
)

// Comments is the text of a file that has some, kept to put them into a later version of it.
type Comments string

// token matches a string, a comment, a bracket or a comma.
var token = regexp.MustCompile(`(?s:"""(?:\\.|[^\\])*?"{3,5}|'''.*?'{3,5})|"(?:\\.|[^"\\])*"|'[^']*'|#.*|[][{},]`)

// CommentsOf returns "" for a file without any. A first line that starts with #! is for a program, and is left out.
func CommentsOf(data []byte) Comments {
	source := text.Decode(data)
	if strings.HasPrefix(source, "#!") {
		_, source, _ = strings.Cut(source, "\n")
	}
	if strings.Contains(source, "#") && slices.ContainsFunc(token.FindAllString(source, -1), isComment) {
		return Comments(source)
	}
	return ""
}

func isComment(token string) bool { return token[0] == '#' }

type side uint8

const (
	above side = iota
	beside
	below
	atEnd
)

// comment is a run of lines, and the path that it is about.
type comment struct {
	text  string
	path  string
	side  side
	apart bool // a blank line follows it
}

func (c Comments) list() (comments []comment) {
	source := string(c)
	found, lines := scan(source), strings.Split(source, "\n")
	byLine := map[int]string{}
	for _, at := range token.FindAllStringIndex(source, -1) {
		if written := source[at[0]:at[1]]; isComment(written) {
			byLine[found.lineAt(at[0])] = strings.TrimSpace(written)
		}
	}
	alone := func(line int) bool { return byLine[line] != "" && strings.TrimSpace(lines[line-1]) == byLine[line] }
	blank := func(line int) bool { return line < 1 || line > len(lines) || strings.TrimSpace(lines[line-1]) == "" }
	owner, waiting := "", 0 // the comments from waiting on are above what comes next
	for line := 1; line <= len(lines); line++ {
		if path, owned := found.owners[line]; owned {
			for owner = path; waiting < len(comments); waiting++ {
				if comments[waiting].side == atEnd {
					comments[waiting].path, comments[waiting].side = path, above
				}
			}
		}
		next, first := comment{text: byLine[line], path: owner, side: beside}, line
		for ; alone(line) && alone(line+1); line++ {
			next.text += "\n" + byLine[line+1]
		}
		switch {
		case next.text == "":
			continue
		case !alone(first):
		case !blank(first-1) && (blank(line+1) || strings.HasPrefix(strings.TrimSpace(lines[line]), "]")):
			next.side = below
		default:
			next.side, next.apart = atEnd, blank(line+1)
		}
		comments = append(comments, next)
	}
	return comments
}

// AddTo returns what Encode wrote, with each comment at its key, table or item, wherever that now is. The
// comments of an item that was deleted go with it, and those of a key that is left out stay in its table.
func (c Comments) AddTo(encoded []byte) []byte {
	var was, is map[string]any
	if c == "" || len(encoded) == 0 || toml.Unmarshal([]byte(c), &was) != nil || toml.Unmarshal(encoded, &is) != nil {
		return encoded
	}
	moves, comments := matcher{was: was, is: is, pairs: map[string][]int{}}, c.list()
	deleted := make([]bool, len(comments))
	for i := range comments {
		comments[i].path, deleted[i] = moves.follow(comments[i].path)
	}
	source := spreadLists(strings.TrimSuffix(string(encoded), "\n"), comments)
	places, lines := Lines{byPath: scan(source).byPath}, strings.Split(source, "\n")
	around, ending := make([][3]string, len(lines)), ""
	for i, note := range comments {
		line := places.Line(note.path) - 1
		indent := lines[line][:len(lines[line])-len(strings.TrimLeft(lines[line], " "))]
		block := indent + strings.ReplaceAll(note.text, "\n", "\n"+indent)
		switch key := note.path[strings.LastIndex(note.path, ".")+1:]; {
		case note.side == atEnd:
			ending += "\n" + note.text + "\n"
		case deleted[i] && !note.apart:
		case !places.Has(note.path) && note.side == beside:
			around[line][below] += "\n" + indent + "# " + quoteKey(key) + ":" + note.text[1:]
		case !places.Has(note.path) && !note.apart, note.side == below:
			around[line][below] += "\n" + block
		case note.side == beside:
			around[line][beside] += " " + note.text
		case note.apart:
			around[line][above] += block + "\n\n"
		default:
			around[line][above] += block + "\n"
		}
	}
	var out []byte
	for i, line := range lines {
		out = append(out, around[i][above]+line+around[i][beside]+around[i][below]+"\n"...)
	}
	return append(out, ending...)
}

// spreadLists writes one item to a line in each list whose items have comments.
func spreadLists(source string, comments []comment) string {
	found, lines := scan(source), strings.Split(source, "\n")
	for _, note := range comments {
		line := Lines{byPath: found.byPath}.Line(note.path)
		if written := lines[line-1]; strings.HasPrefix(note.path, found.owners[line]+"[") && strings.HasSuffix(written, "]") && written[0] != '[' && !strings.HasSuffix(written, "[]") && !strings.Contains(written, "\n") {
			depth := 0
			lines[line-1] = strings.ReplaceAll(token.ReplaceAllStringFunc(written, func(mark string) string {
				outer := depth
				depth += map[string]int{"[": 1, "{": 1, "]": -1, "}": -1}[mark]
				switch {
				case outer == 0 && depth == 1, depth == 1 && mark == ",":
					return mark + "\n  "
				case outer == 1 && depth == 0:
					return ",\n]"
				}
				return mark
			}), "\n   ", "\n  ")
		}
	}
	return strings.Join(lines, "\n")
}
