package track

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
)

// Calm names still air in a key, unless the scene has a preset of that name.
const Calm = param.Calm

// Shape returns all the values of a key of presets: those of still air if its preset is missing.
func (k *Key) Shape(presets sim.Presets) (shape param.WindShape, err error) {
	preset, err := param.FindPreset(presets, cmp.Or(k.Preset, Calm))
	if k.Preset == "" || err != nil {
		if preset.Wind = sim.DefaultWindParams(); k.Preset == "" || strings.EqualFold(k.Preset, Calm) {
			err = nil
		}
	}
	if param.Describe(&shape, &preset.Wind, nil); k.With != nil {
		param.Put(&shape, param.ValuesOf(*k.With))
	}
	return shape, err
}

// Numbers returns the value of a span of a field's track.
func (s Span) Numbers(f *param.Field) []float64 { return blend(f, s.From.Value, s.To.Value, s.Share) }

func blend(f *param.Field, from, to []float64, share float64) []float64 {
	if share == 0 {
		return from
	}
	if f.IsDirection() {
		if a, b := param.Plain(param.Vector(from)), param.Plain(param.Vector(to)); a.Len() > 0 && b.Len() > 0 {
			v := swing(a.Unit(), b.Unit(), share).Scale(a.Len() + float64((b.Len()-a.Len())*share))
			return []float64{v.X, v.Y, v.Z}
		}
	}
	numbers := make([]float64, len(from))
	for i := range numbers {
		numbers[i] = from[i] + float64((to[i]-from[i])*share)
	}
	return numbers
}

// swing turns a direction at an even pace. To its opposite it goes round the vertical, as a wind veers.
func swing(from, to rig.Vec3, share float64) rig.Vec3 {
	axis := from.Cross(to)
	angle := math.Atan2(axis.Len(), from.Dot(to))
	if axis.Len() < 1e-6 {
		axis = cmp.Or(rig.Vec3{Y: 1}.Sub(from.Scale(from.Y)).Unit(), rig.Vec3{X: 1})
	}
	return rig.AxisAngle(axis.Unit(), angle*share).Rotate(from)
}

// Edit returns what a checked track sets at a step, or nil before its first key.
func (t *Track) Edit(step int, presets sim.Presets) (*message.Edit, error) {
	span, started := t.SpanAt(step)
	if !started {
		return nil, nil
	}
	table, field, _ := t.resolve()
	schema := table.form().Table()
	if field != nil {
		return t.edit(table, param.Values{schema.ValueOf(field, span.Numbers(field))}), nil
	}
	from, err := span.From.Shape(presets)
	to, toErr := span.To.Shape(presets)
	values, goals := param.ValuesOf(from), param.ValuesOf(to)
	for i, v := range values {
		values[i] = schema.ValueOf(schema.Field(v.Field.Key), blend(v.Field, v.Numbers(), goals[i].Numbers(), span.Share))
	}
	return t.edit(table, values), cmp.Or(err, toErr)
}

// Check refuses a track that no scene could play. The error knows its place, as those of package param do.
func (t *Track) Check() error {
	if err := t.check(); err != nil {
		return err
	}
	if len(t.Keys) == 0 {
		return param.AtKey(errors.New("the track has no keys"), "keys")
	}
	table, field, _ := t.resolve()
	for i := range t.Keys {
		err := t.Keys[i].check(table, field)
		if i > 0 && t.Keys[i].At <= t.Keys[i-1].At {
			err = fmt.Errorf("the key at step %d does not come after the one before it, at step %d", t.Keys[i].At, t.Keys[i-1].At)
		}
		if err != nil {
			return param.AtItem(err, "keys", i)
		}
	}
	return param.AtKey(t.Message().Check(), "target")
}

// Message returns the edit that a checked track starts with. A preset counts as still air.
func (t *Track) Message() message.Message {
	edit, _ := t.Edit(t.Keys[0].Step(), nil)
	return edit.Message()
}

func (k *Key) check(t table, f *param.Field) error {
	switch {
	case k.At < 0 || k.At > message.MaxStep:
		return fmt.Errorf("step %d is not between 0 and 24 hours", k.At)
	case !slices.Contains([]Ease{Linear, "linear", Smooth, Hold}, k.Ease):
		return fmt.Errorf("ease: %q is not one of linear, smooth, hold", k.Ease)
	case f == nil && (k.Value != nil || k.Preset == "" && k.With == nil):
		return errors.New(`a key of presets needs a preset and no value, as in preset = "Storm"`)
	case f == nil && k.With != nil:
		return param.Check(k.With)
	case f == nil:
		return nil
	case k.Preset != "" || k.With != nil:
		return fmt.Errorf("a key of %s takes no preset; name the track %s", f.Key, PresetName)
	case len(k.Value) != f.Width() && f.Width() == 1:
		return fmt.Errorf("a key of %s needs a value of one number", f.Key)
	case len(k.Value) != f.Width():
		return fmt.Errorf("a key of %s needs a value of %d numbers", f.Key, f.Width())
	}
	return param.Values{t.form().Table().ValueOf(f, k.Value)}.Check()
}

// KeyAt returns a key that leaves the value at a step as it is, with the ease of the span that it lies in.
func (t *Track) KeyAt(step int, presets sim.Presets) Key {
	span, started := t.SpanAt(step)
	if !started {
		span.From = &t.Keys[0]
	}
	key := *span.From
	if key.At = message.Time(step); span.Share == 0 {
		return key
	}
	if field := t.Field(); field != nil {
		key.Value = span.Numbers(field)
		for i, number := range key.Value {
			key.Value[i] = param.Round(number)
		}
		return key
	}
	edit, _ := t.Edit(step, presets) // a missing preset counts as still air
	key.Preset, key.With = "", new(param.TableOf[param.WindShape](edit.Values))
	return key
}

// SupplyingKey returns the key that an edit at a step has to change, so that the track gives the edited
// value there: the one before it where the value holds, and else a new one.
func (t *Track) SupplyingKey(step int, presets sim.Presets) Key {
	next, _ := t.Search(step + 1)
	if next > 0 && (next == len(t.Keys) || t.Keys[next-1].Ease == Hold) {
		return t.Keys[next-1]
	}
	return t.KeyAt(step, presets)
}

// Set returns the key with a value of its track's field, or one that goes over its preset.
func (k Key) Set(v param.Value) Key {
	if k.Value != nil {
		k.Value = v.Numbers()
		return k
	}
	k.With = new(param.Or(k.With, param.WindShape{}))
	param.Put(k.With, param.Values{v})
	return k
}
