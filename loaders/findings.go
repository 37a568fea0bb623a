package loaders

import (
	"fmt"
	"math"
	"strings"

	"github.com/kazami/kazami/loaders/internal/cp932"
	"github.com/kazami/kazami/rig"
)

// findings gathers what is wrong with a file: one warning per kind of fault, however often it occurs.
type findings struct {
	here  place
	found []finding
}

// place is the record being looked at.
type place struct {
	kind  string
	index int // or None
	name  string
}

type finding struct {
	fault       string
	first, last place
	places      int
}

func (f *findings) at(kind string, index int, name string) { f.here = place{kind, index, name} }

func (f *findings) note(fault string) {
	for i := range f.found {
		if found := &f.found[i]; found.fault == fault && found.first.kind == f.here.kind {
			if found.last != f.here {
				found.last = f.here
				found.places++
			}
			return
		}
	}
	f.found = append(f.found, finding{fault, f.here, f.here, 1})
}

func (f *findings) warnings() []string {
	return convert(f.found, func(found *finding) string {
		where := found.first.kind
		if found.first.index != rig.None {
			where += fmt.Sprint(" ", found.first.index)
		}
		if found.first.name != "" {
			where += " " + quoted(found.first.name)
		}
		if found.places > 1 {
			where += fmt.Sprintf(" and %d more", found.places-1)
		}
		return where + ": " + found.fault
	})
}

// quoted shows a name from a file on one short line.
func quoted(name string) string {
	const longest = 200
	if len(name) > longest {
		name = strings.ToValidUTF8(name[:longest], "") + "..."
	}
	return `"` + rig.Printable(cp932.Display(name)) + `"`
}

// largest bounds every number, so that a product of a few stays finite even in 32 bits.
const largest = 1e9

func (f *findings) number(v float64) float64 {
	if math.IsNaN(v) || math.IsInf(v, 0) {
		f.note("a number that is not finite was replaced with 0")
		return 0
	}
	return max(-largest, min(v, largest))
}

func (f *findings) single(v *float32) {
	if !(*v >= -largest && *v <= largest) {
		*v = float32(f.number(float64(*v)))
	}
}

func (f *findings) singles(v []float32) {
	for i := range v {
		f.single(&v[i])
	}
}

func (f *findings) vector(v rig.Vec3) rig.Vec3 {
	return rig.V(f.number(v.X), f.number(v.Y), f.number(v.Z))
}

func (f *findings) rotation(q rig.Quat) rig.Quat {
	if squared := q.Dot(q); !(squared > 1e-24 && squared <= math.MaxFloat64) {
		f.note("a rotation that is zero or not finite was replaced with none")
	}
	return q.Unit()
}

// reference returns index if it is in range, and otherwise None.
func (f *findings) reference(index, count int, fault string) int {
	if within(index, count) {
		return index
	}
	if index != rig.None {
		f.note(fault)
	}
	return rig.None
}

func within(index, count int) bool { return 0 <= index && index < count }

func widenQuat(q [4]float32) rig.Quat {
	return rig.Quat{X: float64(q[0]), Y: float64(q[1]), Z: float64(q[2]), W: float64(q[3])}
}

// convert maps a list, and keeps an empty one nil.
func convert[From, To any](items []From, each func(*From) To) []To {
	if len(items) == 0 {
		return nil
	}
	converted := make([]To, len(items))
	for i := range items {
		converted[i] = each(&items[i])
	}
	return converted
}

// keep filters a list in place, and lets the test repair the items that it keeps.
func keep[T any](items []T, sound func(*T) bool) []T {
	kept := items[:0]
	for i := range items {
		if sound(&items[i]) {
			kept = append(kept, items[i])
		}
	}
	return kept
}
