package xfile

import (
	"fmt"
	"strconv"
	"strings"
)

// scanner cuts text into words, strings and braces. Exporters disagree on where commas and
// semicolons go, so both count as spaces. After its first failure it is at the end of the text.
type scanner struct {
	text   string
	offset int
	start  int // of the latest token
	err    error
	binary bool // the text was spelt out from the binary form, and has no lines
}

func (s *scanner) failf(format string, args ...any) {
	if s.err == nil && s.binary {
		s.err = fmt.Errorf(format, args...)
	} else if s.err == nil {
		s.err = fmt.Errorf("line %d: %s", 1+strings.Count(s.text[:s.start], "\n"), fmt.Sprintf(format, args...))
	}
	s.offset = len(s.text)
}

func isSpace(b byte) bool { return b <= ' ' || b == ',' || b == ';' }

// next returns a token, or "" at the end. A string keeps its opening quote.
func (s *scanner) next() string {
	for s.offset < len(s.text) {
		switch b := s.text[s.offset]; {
		case isSpace(b):
			s.offset++
		case b == '#' || strings.HasPrefix(s.text[s.offset:], "//"):
			line, _, _ := strings.Cut(s.text[s.offset:], "\n")
			s.offset += len(line)
		default:
			return s.token()
		}
	}
	return ""
}

func (s *scanner) token() string {
	s.start = s.offset
	s.offset++
	switch s.text[s.start] {
	case '{', '}':
	case '"':
		length := strings.IndexAny(s.text[s.offset:], "\"\n")
		if length < 0 || s.text[s.offset+length] != '"' {
			s.failf("a string has no closing quote")
			return ""
		}
		s.offset += length + 1
		return s.text[s.start : s.offset-1]
	default:
		for s.offset < len(s.text) && !isSpace(s.text[s.offset]) && !strings.Contains(`{}"/`, s.text[s.offset:s.offset+1]) {
			s.offset++
		}
	}
	return s.text[s.start:s.offset]
}

func (s *scanner) peek() string {
	offset := s.offset
	token := s.next()
	if s.err == nil {
		s.offset = offset
	}
	return token
}

func (s *scanner) expected(what, token string) {
	if token == "" {
		s.failf("the file ends where %s should be", what)
	} else {
		s.failf("%.40q is not %s", token, what)
	}
}

// number also takes the NaN and infinities that Microsoft's C library prints, such as -1.#IND00.
func (s *scanner) number() float32 {
	token := s.next()
	if strings.Contains(token, ".#") {
		token = "NaN"
	}
	value, err := strconv.ParseFloat(token, 64)
	if err != nil {
		s.expected("a number", token)
	}
	return float32(value)
}

func (s *scanner) numbers(into []float32) {
	for i := range into {
		into[i] = s.number()
	}
}

func (s *scanner) whole(what string) uint32 {
	token := s.next()
	value, err := strconv.ParseUint(token, 10, 32)
	if err != nil {
		s.expected(what, token)
		return 0
	}
	return uint32(value)
}

// count reads the length of a list whose items take at least that many tokens each.
func (s *scanner) count(what string, tokens int) int {
	count := int(s.whole("a count of " + what))
	if left := len(s.text) - s.offset; count > maxVertices {
		s.failf("%d %s are over the limit of %d", count, what, maxVertices)
	} else if count*tokens*2 > left {
		s.failf("%d %s need more than the %d bytes that are left", count, what, left)
	}
	if s.err != nil {
		return 0
	}
	return count
}
