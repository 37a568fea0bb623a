package tomlfile

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
)

// matcher finds where the parts of one version of a file are in the next, whose lists may have gained, lost or reordered items.
type matcher struct {
	was, is map[string]any
	pairs   map[string][]int // by a list's old path: the new place of each item, or -1
}

var pathStep = regexp.MustCompile(`\[(\d+)\]|[^.[]+`)

// follow returns the new path for an old one, which may name a key that is not there. If an item on
// the way was deleted, it returns that item's list.
func (m matcher) follow(path string) (moved string, deleted bool) {
	var was, is any = m.was, m.is
	for _, at := range pathStep.FindAllStringSubmatchIndex(path, -1) {
		if key := path[at[0]:at[1]]; at[2] < 0 {
			before, _ := was.(map[string]any)
			after, _ := is.(map[string]any)
			was, is, moved = before[key], after[key], keyPath(moved, key)
			continue
		}
		index, _ := strconv.Atoi(path[at[2]:at[3]]) // the pattern lets only digits through
		before, _ := was.([]any)
		after, isList := is.([]any)
		if index >= len(before) || !isList && is != nil { // a list of one, without its brackets
			return moved, false
		}
		list := path[:at[0]]
		if m.pairs[list] == nil {
			m.pairs[list] = pair(before, after)
		}
		place := m.pairs[list][index]
		if place < 0 {
			return moved, true
		}
		was, is, moved = before[index], after[place], itemPath(moved, place)
	}
	return moved, false
}

// pair matches the items that share the most values, of which the rarer count for more. If as many
// are then left on each side, those were edited, and are matched in order.
func pair(was, is []any) []int {
	const common = 64 // a value that more items have tells none apart
	holders := map[string][]int{}
	for j, item := range is {
		for _, value := range leaves("", item) {
			holders[value] = append(holders[value], j)
		}
	}
	scores := map[[2]int]float64{}
	for i, item := range was {
		for _, value := range leaves("", item) {
			if shared := holders[value]; len(shared) <= common {
				for _, j := range shared {
					scores[[2]int{i, j}] += 1 / float64(len(shared))
				}
			}
		}
	}
	places, taken := slices.Repeat([]int{-1}, len(was)), make([]bool, len(is))
	for _, p := range slices.SortedFunc(maps.Keys(scores), func(a, b [2]int) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), a[0]-b[0], a[1]-b[1]) }) {
		if places[p[0]] < 0 && !taken[p[1]] {
			places[p[0]], taken[p[1]] = p[1], true
		}
	}
	for i, j := 0, 0; len(was) == len(is) && i < len(was); i++ {
		if places[i] < 0 {
			j += slices.Index(taken[j:], false)
			places[i], taken[j] = j, true
		}
	}
	return places
}

// leaves lists an item's own values as "key=value". A list is one value.
func leaves(key string, value any) (found []string) {
	table, isTable := value.(map[string]any)
	if !isTable {
		return []string{fmt.Sprint(key, "=", value)}
	}
	for _, name := range slices.Sorted(maps.Keys(table)) {
		found = append(found, leaves(keyPath(key, name), table[name])...)
	}
	return found
}
