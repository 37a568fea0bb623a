package scene

import (
	"fmt"
	"maps"
	"slices"

	"github.com/kazami/kazami/rig"
)

// maxValues stops a script that stores values under ever new names.
const maxValues = 65536

// value is a number of the VALUE messages, with the arguments that set it.
type value struct {
	number float64
	text   []string
}

func store[T any](values map[string]T, name string, v T) error {
	if _, replaces := values[name]; !replaces && len(values) >= maxValues {
		return fmt.Errorf("more than %d values are stored", maxValues)
	}
	values[name] = v
	return nil
}

func (s *Scene) findValue(name string) (value, error) {
	v, found := s.values[name]
	if !found {
		return v, warning{rig.UnknownName("value", name, slices.Sorted(maps.Keys(s.values)))}
	}
	return v, nil
}

func parseValueSet(a *arguments) action {
	name, low := a.text("the name"), a.anyNumber("the value")
	high := low
	if a.more() {
		high = a.anyNumber("the maximum")
	}
	return func(s *Scene) error {
		v := value{low, a.list[1:]}
		if high != low {
			v.number += (high - low) * float64(s.random.Uint64()>>11) / (1 << 53)
		}
		err := store(s.values, name, v)
		if err == nil {
			s.emit("VALUE_EVENT_SET", name)
		}
		return err
	}
}

func parseValueUnset(a *arguments) action {
	name := a.text("the name")
	return func(s *Scene) error {
		_, err := s.findValue(name)
		if err == nil {
			delete(s.values, name)
			s.emit("VALUE_EVENT_UNSET", name)
		}
		return err
	}
}

func parseValueGet(a *arguments) action {
	name := a.text("the name")
	return func(s *Scene) error {
		v, err := s.findValue(name)
		if err == nil {
			s.emit("VALUE_EVENT_GET", append([]string{name}, v.text...)...)
		}
		return err
	}
}

func parseValueEval(a *arguments) action {
	name, test, other := a.text("the name"), a.choice("the test", "EQ", "NE", "LE", "LT", "GE", "GT"), a.anyNumber("the value")
	return func(s *Scene) error {
		v, err := s.findValue(name)
		if err != nil {
			return err
		}
		n := v.number
		holds := map[string]bool{"EQ": n == other, "NE": n != other, "LE": n <= other, "LT": n < other, "GE": n >= other, "GT": n > other}
		result := "FALSE"
		if holds[test] {
			result = "TRUE"
		}
		s.emit("VALUE_EVENT_EVAL", name, test, a.list[2], result)
		return nil
	}
}

func parseKeyValueSet(a *arguments) action {
	key, text := a.text("the key"), a.optionalText()
	return func(s *Scene) error { return store(s.globals, key, text) }
}
