package suite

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

// MarshalText writes "i/n".
func (s Shard) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "%d/%d", s.Index, s.Of), nil }

// Select returns the shots that match one of only (all, if there are none) and none of skip.
// A pattern in only that matches nothing is an error, so that a misspelling cannot pass.
func (s *Suite) Select(only, skip []string) ([]Shot, error) {
	chosen := slices.Repeat([]bool{len(only) == 0}, len(s.Shots))
	for _, pattern := range only {
		if !s.mark(chosen, pattern, true) {
			names := make([]string, len(s.Shots))
			for i, shot := range s.Shots {
				names[i] = shot.Name
			}
			return nil, fmt.Errorf("%s: %w", s.Path, rig.UnknownName("shot", pattern, names))
		}
	}
	for _, pattern := range skip {
		s.mark(chosen, pattern, false)
	}
	var kept []Shot
	for i, shot := range s.Shots {
		if chosen[i] {
			kept = append(kept, shot)
		}
	}
	if len(kept) == 0 {
		return nil, fmt.Errorf("%s: the filters leave no shot to check", s.Path)
	}
	return kept, nil
}

// Deal returns the indices of the shard's shots. Simulations are dealt in turn, each with all its cameras and times.
func (s Shard) Deal(shots []Shot) (indices []int) {
	dealt := -1
	for i, shot := range shots {
		if i == 0 || shot.Variant != shots[i-1].Variant {
			dealt++
		}
		if s.Of == 0 || dealt%s.Of == s.Index-1 {
			indices = append(indices, i)
		}
	}
	return indices
}

// Plan is equal for two lists of the same shots, in any checkout.
func Plan(shots []Shot) string {
	var keys strings.Builder
	for _, shot := range shots {
		keys.WriteString(shot.Key())
	}
	return digest(keys.String())
}

// mark sets chosen for the shots that a pattern matches, by their name, their variant's or their
// entry's. A pattern that is exactly some shot's name means that shot alone.
func (s *Suite) mark(chosen []bool, pattern string, value bool) (matched bool) {
	if at := slices.IndexFunc(s.Shots, func(t Shot) bool { return t.Name == pattern }); at >= 0 {
		chosen[at] = value
		return true
	}
	matches := wildcard(pattern)
	for i, shot := range s.Shots {
		if matches(shot.Name) || matches(shot.Variant) || matches(shot.Entry) {
			chosen[i], matched = value, true
		}
	}
	return matched
}

// wildcard returns the test for a pattern with * and ?.
func wildcard(pattern string) func(string) bool {
	expression, err := regexp.Compile("^" + strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(pattern)) + "$")
	return func(text string) bool { return err == nil && expression.MatchString(text) }
}
