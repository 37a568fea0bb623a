package check

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kazami/kazami/rig"
)

// Shard is one of several parts of a suite, written "2/4". The zero Shard is the whole.
type Shard struct {
	Index, Of int // from 1
}

// UnmarshalText reads "i/n".
func (s *Shard) UnmarshalText(text []byte) error {
	index, of, _ := strings.Cut(string(text), "/")
	var indexErr, ofErr error
	s.Index, indexErr = strconv.Atoi(index)
	s.Of, ofErr = strconv.Atoi(of)
	if errors.Join(indexErr, ofErr) != nil || s.Index < 1 || s.Index > s.Of {
		return fmt.Errorf("%q is not a shard: write i/n with i from 1 to n, such as 2/4", text)
	}
	return nil
}

// Select narrows the suite to the shots that match one of only (all, if there are none) and none
// of skip, and then to a shard. Entries are dealt to shards in turn, each with all its times.
// A pattern in only that matches nothing is an error, so that a misspelling cannot pass.
func (s *Suite) Select(only, skip []string, shard Shard) error {
	chosen := slices.Repeat([]bool{len(only) == 0}, len(s.Shots))
	for _, pattern := range only {
		if !s.mark(chosen, pattern, true) {
			names := make([]string, len(s.Shots))
			for i, shot := range s.Shots {
				names[i] = shot.Name
			}
			return fmt.Errorf("%s: %w", s.Path, rig.UnknownName("shot", pattern, names))
		}
	}
	for _, pattern := range skip {
		s.mark(chosen, pattern, false)
	}
	if !slices.Contains(chosen, true) {
		return fmt.Errorf("%s: the filters leave no shot to check", s.Path)
	}
	var kept []Shot
	dealt, latest := 0, ""
	for i, shot := range s.Shots {
		if !chosen[i] {
			continue
		}
		if shot.Entry != latest {
			dealt, latest = dealt+1, shot.Entry
		}
		if shard.Of == 0 || (dealt-1)%shard.Of == shard.Index-1 {
			kept = append(kept, shot)
		}
	}
	s.Shots = kept
	return nil
}

// mark sets chosen for the shots that a pattern with * and ? matches, by their name or their
// entry's. A pattern that is exactly some shot's name means that shot alone.
func (s *Suite) mark(chosen []bool, pattern string, value bool) (matched bool) {
	if at := slices.IndexFunc(s.Shots, func(t Shot) bool { return t.Name == pattern }); at >= 0 {
		chosen[at] = value
		return true
	}
	expression, err := regexp.Compile("^" + strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(pattern)) + "$")
	for i, shot := range s.Shots {
		if err == nil && (expression.MatchString(shot.Name) || expression.MatchString(shot.Entry)) {
			chosen[i], matched = value, true
		}
	}
	return matched
}
