// Package mdf reads MMDAgent's .mdf settings files: lines of key=value.
package mdf

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/kazami/kazami/loaders/text"
)

// File is one decoded .mdf.
type File struct {
	Entries  []Entry // in file order; where a key repeats, the last one counts
	Warnings []error // lines that were skipped, as "file:line: cause"
}

// Entry is one key=value line, without the spaces around either and with %ENV{NAME} expanded.
type Entry struct {
	Key, Value string
	File       string
	Line       int
}

var (
	environmentVariable = regexp.MustCompile(`%ENV\{[^}]*\}`)
	trailingComment     = regexp.MustCompile(`(?:^|\s)(?:#|//).*`)
)

const mostWarnings = 100

// Decode reads a file in any encoding that package text does; name is only used in messages.
// getenv gives the value of %ENV{NAME}; with nil, every such value is empty.
func Decode(name string, data []byte, getenv func(name string) string) (*File, error) {
	source, err := text.Read(name, data)
	if err != nil {
		return nil, err
	}
	file, number, size := &File{}, 0, 0
	for line := range strings.Lines(source) {
		number++
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		key, value, found := strings.Cut(line, "=")
		if !found {
			key, value, found = strings.Cut(line, "＝")
		}
		if !found || key == "" {
			if len(file.Warnings) < mostWarnings {
				file.Warnings = append(file.Warnings, fmt.Errorf("%s:%d: skipped %.40q, which is not key=value", name, number, line))
			}
			continue
		}
		value = environmentVariable.ReplaceAllStringFunc(strings.TrimSpace(value), func(reference string) string {
			if getenv == nil || size > text.MaxSize {
				return ""
			}
			expanded := getenv(reference[len("%ENV{") : len(reference)-1])
			size += len(expanded)
			return expanded
		})
		if size > text.MaxSize {
			return nil, fmt.Errorf("%s:%d: %%ENV values add up to over %d MiB", name, number, text.MaxSize>>20)
		}
		file.Entries = append(file.Entries, Entry{Key: strings.TrimSpace(key), Value: value, File: name, Line: number})
	}
	return file, nil
}

// Lookup returns the last entry with this key.
func (f *File) Lookup(key string) (Entry, bool) {
	for _, entry := range slices.Backward(f.Entries) {
		if entry.Key == key {
			return entry, true
		}
	}
	return Entry{}, false
}

// Text returns the value without any quotes around it, as a file name is often pasted.
func (e Entry) Text() string {
	return unquote(e.Value)
}

// Bool reports whether the value is true. As in MMDAgent, only "true" is; anything
// but that or "false" also comes with an error, to be shown as a warning.
func (e Entry) Bool() (bool, error) {
	value := e.bare()
	if value != "true" && value != "false" {
		return false, fmt.Errorf("%s:%d: %s: %.40q counts as false; write true or false", e.File, e.Line, e.Key, e.Value)
	}
	return value == "true", nil
}

// Numbers returns the value as finite numbers separated by commas. There must be as many as one of counts.
func (e Entry) Numbers(counts ...int) ([]float64, error) {
	var numbers []float64
	for item := range strings.SplitSeq(strings.TrimSuffix(e.bare(), ","), ",") {
		number, err := strconv.ParseFloat(strings.TrimSuffix(strings.TrimSpace(item), "f"), 64)
		if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
			return nil, fmt.Errorf("%s:%d: %s: %.40q is not a number", e.File, e.Line, e.Key, strings.TrimSpace(item))
		}
		numbers = append(numbers, number)
	}
	if len(counts) > 0 && !slices.Contains(counts, len(numbers)) {
		if counts[0] == 1 {
			return nil, fmt.Errorf("%s:%d: %s takes one number, with a point for decimals, not %.40q", e.File, e.Line, e.Key, e.Value)
		}
		return nil, fmt.Errorf("%s:%d: %s takes %d numbers with commas between them, not %.40q", e.File, e.Line, e.Key, counts[0], e.Value)
	}
	return numbers, nil
}

// bare drops what people add around a number or a switch, and narrows full-width digits.
func (e Entry) bare() string {
	return unquote(strings.TrimSpace(trailingComment.ReplaceAllString(width.Fold.String(e.Value), "")))
}

func unquote(value string) string {
	if last := len(value) - 1; last > 0 && value[0] == value[last] && (value[0] == '"' || value[0] == '\'') {
		return value[1:last]
	}
	return value
}
