package sim

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/kazami/kazami/rig"
)

// largest bounds every number that is accepted, so that no product of them overflows.
const largest = 1e6

// checker keeps the first complaint about a run of values.
type checker struct{ err error }

func (c *checker) fail(format string, args ...any) {
	if c.err == nil {
		c.err = fmt.Errorf(format, args...)
	}
}

// within compares in 32 bits, so that a bound survives a slider or Unreal's text.
func (c *checker) within(name string, value, low, high float64) {
	switch {
	case math.IsNaN(value) || math.IsInf(value, 0):
		c.fail("%s must be a finite number, not %v", name, value)
	case float32(value) < float32(low):
		c.fail("%s must be at least %s, not %v", name, decimal(low), value)
	case float32(value) > float32(high):
		c.fail("%s must be at most %s, not %v", name, decimal(high), value)
	}
}

func (c *checker) number(name string, value float64) { c.within(name, value, -largest, largest) }

func (c *checker) size(name string, value float64) { c.within(name, value, 0, largest) }

func (c *checker) vector(name string, v rig.Vec3) {
	c.number(name, v.X)
	c.number(name, v.Y)
	c.number(name, v.Z)
}

func (c *checker) bones(name string, skeleton *rig.Skeleton, bones ...int) {
	for _, bone := range bones {
		if skeleton == nil || bone < 0 || bone >= skeleton.Len() {
			c.fail("%s refers to bone %d, which does not exist", name, bone)
		}
	}
}

// item takes over the complaint about one element of a list.
func (c *checker) item(kind string, index int, err error) {
	if err != nil {
		c.fail("%s %d: %w", kind, index, err)
	}
}

func enumName[E ~uint8](names []string, value E) string {
	if int(value) < len(names) {
		return names[value]
	}
	return fmt.Sprint(uint8(value))
}

func parseEnum[E ~uint8](kind string, names []string, name string) (E, error) {
	for i, candidate := range names {
		if strings.EqualFold(candidate, name) {
			return E(i), nil
		}
	}
	return 0, rig.UnknownName(kind, name, names)
}

// decimal writes a number with the precision of a 32-bit float and no exponent.
func decimal(value float64) string { return strconv.FormatFloat(value+0, 'f', -1, 32) }

// usableTime returns a step's length, or 0 for one that is negative, huge or not a number.
func usableTime(dt float64) float64 {
	if dt > 0 && dt <= largest {
		return dt
	}
	return 0
}
