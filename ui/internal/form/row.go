//go:build !headless

package form

import (
	"math"
	"reflect"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/ui/internal/kit"
)

// Row is one line of a form, as the schema describes it. A panel may adjust it before drawing it.
// Its methods draw nothing for a row that the form does not show, and report whether the value changed.
type Row struct {
	Label, Help string     // translated
	Slider      kit.Slider // of a number
	Axes        Axes       // of a curve

	form  *Form
	value param.Value
}

// Row returns the row with that key.
func (f *Form) Row(key string) Row {
	value := f.entry.Get(key)
	field := value.Field
	return Row{
		Label: kit.T(field.Label), Help: kit.T(field.Help), Axes: AlongChain, form: f, value: value,
		Slider: kit.Slider{
			Unit: field.Unit, Min: field.Slider[0], Max: field.Slider[1], Digits: field.Digits(),
			Curved: field.Taper() == param.Curved, Steep: field.Taper() == param.Steep,
		},
	}
}

func (r Row) key() string  { return r.value.Field.Key }
func (r Row) id() string   { return "##" + r.key() }
func (r Row) hidden() bool { return !r.form.Shows(r.key()) }

func set[C any](r Row, content C) bool { return r.form.Set(param.Holding(r.value, content)) }

// Draw draws the control that suits the row's type.
func (r Row) Draw() bool {
	if r.hidden() {
		return false
	}
	switch field := r.value.Field; field.Type {
	case reflect.TypeFor[bool]():
		return r.flag()
	case reflect.TypeFor[int]():
		number := numberOf(r.value, 0)
		return r.number(&number, 0) && set(r, int(min(max(number, math.MinInt32), math.MaxInt32)))
	case reflect.TypeFor[float64]():
		return r.amount()
	case reflect.TypeFor[[2]float64]():
		return r.pair()
	case reflect.TypeFor[param.Vector]():
		return r.vector()
	case reflect.TypeFor[param.Curve]():
		return r.curve()
	default:
		return r.Choose(Options(field)...)
	}
}

// begin draws the label and the diamond, and leaves room after the next widget for some square buttons.
func (r Row) begin(buttons int) {
	f, driver := r.form, ""
	if f.edit != nil && r.value.Field.Keyable {
		f.c.KeyNext(f.edit.With(r.value))
	}
	if f.Driven != nil {
		driver = f.Driven(r.key())
	}
	color := kit.Ink
	if driver != "" {
		color = kit.Accent
	}
	kit.ColoredRow(color, r.Label, r.Help, driver, r.key())
	if f.marked {
		buttons++
	}
	imgui.SetNextItemWidth(-1 - kit.IconsWidth(buttons))
}

// end draws the button that takes back the row's own value, and those of some other keys with it.
func (r Row) end(others ...string) {
	own := r.form.own.Where(func(v param.Value) bool { return v.Field.Key == r.key() || slices.Contains(others, v.Field.Key) })
	if len(own) == 0 {
		return
	}
	imgui.SameLineV(0, 0)
	imgui.PushIDStr(r.key())
	if kit.IconButton(kit.IconReset, kit.T("Take back this change"), false) {
		r.form.takeBack(own)
	}
	imgui.PopID()
}

func (r Row) flag() bool {
	on := param.Content[bool](r.value)
	changed := kit.Checkbox(r.Label, &on)
	kit.Tooltip(r.Help, r.key())
	r.end()
	return changed && set(r, on)
}

// slide draws the slider of one of the row's numbers.
func (r Row) slide(number *float64, index int) bool {
	slider := r.Slider
	slider.Label, slider.Tooltip = r.id(), r.Help
	if initial, found := r.form.Defaults.Get(r.key()); found {
		slider.Default = new(numberOf(initial, index))
	}
	return slider.Draw(number)
}

func numberOf(v param.Value, index int) float64 {
	switch v.Field.Type {
	case reflect.TypeFor[int]():
		return float64(param.Content[int](v))
	case reflect.TypeFor[[2]float64]():
		return param.Content[[2]float64](v)[index]
	}
	return param.Content[float64](v)
}

func (r Row) number(number *float64, index int) bool {
	r.begin(0)
	defer r.end()
	return r.slide(number, index)
}

// amount draws a number. If the table has a curve named after it, that scales it along the chain and has a button beside it.
func (r Row) amount() bool {
	number, curveKey := param.Content[float64](r.value), r.key()+"Curve"
	if r.form.entry.Field(curveKey) == nil {
		return r.number(&number, 0) && set(r, number)
	}
	r.begin(1)
	changed := r.slide(&number, 0) && set(r, number)
	imgui.SameLineV(0, 0)
	curve := r.form.Row(curveKey)
	open := curve.curveButton(imgui.FrameHeight())
	r.end(curveKey)
	return open && curve.curveEditor() || changed
}

// pair draws two sliders if the schema names both numbers, and else the two side by side.
func (r Row) pair() (changed bool) {
	pair, labels := param.Content[[2]float64](r.value), r.value.Field.Labels()
	if len(labels) == 0 {
		return r.numbers(pair[:], float32(max(math.Abs(pair[1]), 1)/100)) && set(r, pair)
	}
	for i, label := range labels {
		imgui.PushIDInt(int32(i))
		r.Label = kit.T(label)
		changed = r.number(&pair[i], i) || changed
		imgui.PopID()
	}
	return changed && set(r, pair)
}

// dragSpeeds is how far a pixel moves an element of a vector, by the digits that it shows.
var dragSpeeds = [...]float32{0.5, 0.05, 0.01}

func (r Row) vector() bool {
	vector := param.Content[param.Vector](r.value)
	if r.value.Field.IsColor() {
		return r.color(vector)
	}
	return r.numbers(vector[:], dragSpeeds[min(r.Slider.Digits, len(dragSpeeds)-1)]) && set(r, vector)
}

// numbers draws several side by side. They have no track to end at, so they are kept within the row's range.
func (r Row) numbers(numbers []float64, speed float32) bool {
	if r.Slider.Unit != "" {
		r.Label += " (" + r.Slider.Unit + ")"
	}
	r.begin(0)
	defer r.end()
	changed := kit.Vector(r.id(), r.Help, numbers, speed, r.Slider.Digits)
	for i := range numbers {
		numbers[i] = min(max(numbers[i], r.value.Field.Min), r.value.Field.Max)
	}
	return changed
}

func (r Row) color(color param.Vector) bool {
	const flags = imgui.ColorEditFlagsDisplayHex | imgui.ColorEditFlagsNoOptions | imgui.ColorEditFlagsNoTooltip
	r.begin(0)
	parts := [3]float32{float32(color[0]), float32(color[1]), float32(color[2])}
	changed := imgui.ColorEdit3V(r.id(), &parts, flags)
	kit.Mark(r.id())
	r.end()
	return changed && set(r, kit.Rounded(param.Vector{float64(parts[0]), float64(parts[1]), float64(parts[2])}))
}

// View draws a slider of a number that is worked out from the row's value, such as a direction's heading.
// When that is moved, the row is set to what value returns for it. C is the row's type.
func View[C any](r Row, number float64, value func(number float64) C) bool {
	if r.hidden() {
		return false
	}
	r.begin(0)
	defer r.end()
	slider := r.Slider
	slider.Label, slider.Tooltip = "##"+r.Label, r.Help
	return slider.Draw(&number) && set(r, value(number))
}
