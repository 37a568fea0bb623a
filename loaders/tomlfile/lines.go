package tomlfile

import (
	"fmt"
	"sort"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// Lines knows where each value of a decoded file was written. A path is keys joined by dots,
// with list positions from 0 in brackets: "model[0].ik[1].tip". The zero Lines knows nothing.
type Lines struct {
	name   string
	byPath map[string]int
}

// Line returns the line of path, or of its nearest parent that the file has, or else 1.
func (l Lines) Line(path string) int {
	for ; path != ""; path = path[:max(0, strings.LastIndexAny(path, ".["))] {
		if line, present := l.byPath[path]; present {
			return line
		}
	}
	return 1
}

// Has reports whether the file has a value at path.
func (l Lines) Has(path string) bool {
	_, present := l.byPath[path]
	return present
}

// Errorf is fmt.Errorf with the file's name and the line of path in front.
func (l Lines) Errorf(path, format string, args ...any) error {
	if l.name == "" {
		return fmt.Errorf(format, args...)
	}
	return fmt.Errorf("%s:%d: %w", l.name, l.Line(path), fmt.Errorf(format, args...))
}

func keyPath(parent, key string) string {
	if parent == "" {
		return key
	}
	return parent + "." + key
}

func itemPath(list string, index int) string {
	return list + "[" + strconv.Itoa(index) + "]"
}

// longestPath bounds the memory that absurd nesting or key names can take.
const longestPath = 512

// scanner walks the syntax of a valid file for what decoding loses.
type scanner struct {
	parser          unstable.Parser
	lineEnds        []int          // byte offsets
	tables          map[string]int // how many [[path]] headers there have been
	byPath          map[string]int
	owners          map[int]string // by line: the table, key or item that it is there for
	mangledPathLine int            // of the first Windows path whose backslashes were read as escapes
}

func scan(source string) *scanner {
	s := &scanner{tables: map[string]int{}, byPath: map[string]int{}, owners: map[int]string{}}
	for offset := range len(source) {
		if source[offset] == '\n' {
			s.lineEnds = append(s.lineEnds, offset)
		}
	}
	s.parser.Reset([]byte(source))
	table := ""
	for s.parser.NextExpression() {
		if node := s.parser.Expression(); node.Kind == unstable.KeyValue {
			s.keyValue(table, node)
		} else {
			table = s.header(node)
		}
	}
	return s
}

func (s *scanner) line(node *unstable.Node) int { return s.lineAt(int(node.Raw.Offset)) }

func (s *scanner) lineAt(offset int) int { return 1 + sort.SearchInts(s.lineEnds, offset) }

func (s *scanner) note(path string, node *unstable.Node) {
	if _, seen := s.byPath[path]; !seen {
		s.byPath[path] = s.line(node)
	}
}

func (s *scanner) own(line int, path string) {
	if _, taken := s.owners[line]; !taken {
		s.owners[line] = path
	}
}

func (s *scanner) header(node *unstable.Node) (path string) {
	for keys := node.Key(); keys.Next() && len(path) < longestPath; {
		path = keyPath(path, string(keys.Node().Data))
		s.note(path, keys.Node())
		if keys.IsLast() && node.Kind == unstable.ArrayTable {
			s.tables[path]++
		}
		if count := s.tables[path]; count > 0 {
			path = itemPath(path, count-1)
			s.note(path, keys.Node())
		}
		s.owners[s.line(keys.Node())] = path
	}
	return path
}

func (s *scanner) keyValue(path string, node *unstable.Node) {
	for keys := node.Key(); keys.Next() && len(path) < longestPath; {
		path = keyPath(path, string(keys.Node().Data))
		if s.note(path, keys.Node()); keys.IsLast() {
			s.own(s.line(keys.Node()), path)
		}
	}
	s.value(path, node.Value())
}

func (s *scanner) value(path string, node *unstable.Node) {
	if len(path) >= longestPath {
		return
	}
	if node.Raw.Length > 0 { // an array has no place of its own, and takes its first item's
		s.note(path, node)
		s.own(s.line(node), path)
	}
	switch node.Kind {
	case unstable.Array:
		for items, i := node.Children(), 0; items.Next(); i++ {
			s.value(itemPath(path, i), items.Node())
		}
		if first, present := s.byPath[itemPath(path, 0)]; present && s.byPath[path] == 0 {
			s.byPath[path] = first
		}
	case unstable.InlineTable:
		for entries := node.Children(); entries.Next(); {
			s.keyValue(path, entries.Node())
		}
	case unstable.String:
		if s.mangledPathLine == 0 && mangledPath.Match(s.parser.Raw(node.Raw)) {
			s.mangledPathLine = s.line(node)
		}
	}
}
