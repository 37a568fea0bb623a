package spec

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/kazami/kazami/rig"
)

// Largest bounds every number that is accepted, so that no product of them overflows.
const Largest = 1e6

// Checker keeps the first complaint about a run of values.
type Checker struct{ Err error }

// Fail keeps a complaint, unless there is one already.
func (c *Checker) Fail(format string, args ...any) {
	if c.Err == nil {
		c.Err = fmt.Errorf(format, args...)
	}
}

// Within compares in 32 bits, so that a bound survives a slider or Unreal's text.
func (c *Checker) Within(name string, value, low, high float64) {
	switch {
	case math.IsNaN(value) || math.IsInf(value, 0):
		c.Fail("%s must be a finite number, not %v", name, value)
	case float32(value) < float32(low):
		c.Fail("%s must be at least %s, not %v", name, Decimal(low), value)
	case float32(value) > float32(high):
		c.Fail("%s must be at most %s, not %v", name, Decimal(high), value)
	}
}

// Number refuses what is huge or not finite.
func (c *Checker) Number(name string, value float64) { c.Within(name, value, -Largest, Largest) }

// Size also refuses what is negative.
func (c *Checker) Size(name string, value float64) { c.Within(name, value, 0, Largest) }

// Vector is Number for each part.
func (c *Checker) Vector(name string, v rig.Vec3) {
	c.Number(name, v.X)
	c.Number(name, v.Y)
	c.Number(name, v.Z)
}

// Bones refuses an index that the skeleton lacks.
func (c *Checker) Bones(name string, skeleton *rig.Skeleton, bones ...int) {
	for _, bone := range bones {
		if skeleton == nil || bone < 0 || bone >= skeleton.Len() {
			c.Fail("%s refers to bone %d, which does not exist", name, bone)
		}
	}
}

// Item takes over the complaint about one element of a list.
func (c *Checker) Item(kind string, index int, err error) {
	if err != nil {
		c.Fail("%s %d: %w", kind, index, err)
	}
}

// EnumName returns the name of a value, or else its number.
func EnumName[E ~uint8](names []string, value E) string {
	if int(value) < len(names) {
		return names[value]
	}
	return fmt.Sprint(uint8(value))
}

// ParseEnum finds a value by its name, in any case.
func ParseEnum[E ~uint8](kind string, names []string, name string) (E, error) {
	for i, candidate := range names {
		if strings.EqualFold(candidate, name) {
			return E(i), nil
		}
	}
	return 0, rig.UnknownName(kind, name, names)
}

// Decimal writes a number with the precision of a 32-bit float and no exponent.
func Decimal(value float64) string { return strconv.FormatFloat(value+0, 'f', -1, 32) }

// Tag refuses what is not words joined by dots.
func (c *Checker) Tag(name, tag string) {
	unfit := func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || strings.ContainsRune(`,|:"()`, r)
	}
	if slices.Contains(strings.Split(tag, "."), "") || strings.ContainsFunc(tag, unfit) {
		c.Fail("%s must be words joined by dots, such as Hair.Front, not %q", name, tag)
	}
}
