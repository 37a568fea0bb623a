package script

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/rig"
)

// maxValues stops a script that stores values under ever new names.
const maxValues = 65536

// value is a number of the VALUE messages, with the arguments that set it.
type value struct {
	number  float64
	written []string
}

func store[T any](values map[string]T, name string, v T) error {
	if _, replaces := values[name]; !replaces && len(values) >= maxValues {
		return fmt.Errorf("more than %d values are stored", maxValues)
	}
	values[name] = v
	return nil
}

func (r *Runner) findValue(name string) (value, error) {
	v, found := r.values[name]
	if !found {
		return v, message.Warning{Cause: rig.UnknownName("value", name, slices.Sorted(maps.Keys(r.values)))}
	}
	return v, nil
}

// SetValue draws from the seed only for a range.
func (r *Runner) SetValue(h Host, set message.ValueSet) error {
	v := value{set.Low, set.Written}
	if set.High != set.Low {
		v.number += (set.High - set.Low) * float64(r.random.Uint64()>>11) / (1 << 53)
	}
	err := store(r.values, set.Name, v)
	if err == nil {
		h.Emit("VALUE_EVENT_SET", set.Name)
	}
	return err
}

// UnsetValue forgets a value.
func (r *Runner) UnsetValue(h Host, unset message.ValueUnset) error {
	_, err := r.findValue(unset.Name)
	if err == nil {
		delete(r.values, unset.Name)
		h.Emit("VALUE_EVENT_UNSET", unset.Name)
	}
	return err
}

// GetValue answers with the value as it was written.
func (r *Runner) GetValue(h Host, get message.ValueGet) error {
	v, err := r.findValue(get.Name)
	if err == nil {
		h.Emit("VALUE_EVENT_GET", append([]string{get.Name}, v.written...)...)
	}
	return err
}

// EvalValue answers with TRUE or FALSE.
func (r *Runner) EvalValue(h Host, eval message.ValueEval) error {
	v, err := r.findValue(eval.Name)
	if err != nil {
		return err
	}
	n, other, result := v.number, eval.Other, "FALSE"
	if map[string]bool{"EQ": n == other, "NE": n != other, "LE": n <= other, "LT": n < other, "GE": n >= other, "GT": n > other}[eval.Test] {
		result = "TRUE"
	}
	h.Emit("VALUE_EVENT_EVAL", eval.Name, eval.Test, eval.Written, result)
	return nil
}

// Number returns a global as a number, or 0.
func (r *Runner) Number(global string) float64 {
	text := strings.TrimSpace(r.globals[global])
	if text == "" { // spares the error's allocation
		return 0
	}
	number, _ := strconv.ParseFloat(text, 64)
	return number
}

// SetGlobal sets a variable of all scripts.
func (r *Runner) SetGlobal(_ Host, set message.GlobalSet) error {
	return store(r.globals, set.Key, set.Value)
}
