//go:build !headless

package kit

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/text/unicode/norm"

	"github.com/kazami/kazami/internal/core/param"
)

// Slider is a labelled number. A drag stays between Min and Max; a typed value may lie outside.
type Slider struct {
	Label    string
	Unit     string
	Tooltip  string
	Min, Max float64
	Digits   int      // after the point; 0 gives whole numbers
	Default  *float64 // if set, a button returns to it
	Curved   bool     // gives the values near Min more of the track
	Factor   float64  // unless 0, what is shown is the value times this
	Steep    bool     // like Curved, for a value that spans several powers of ten
}

// AirSlider shows a force of KawaiiPhysics as the speed of the air.
func AirSlider(label string) Slider {
	return Slider{Label: label, Unit: "m/s", Max: 20, Digits: 1, Curved: true, Factor: param.MetresPerForce}
}

// AmountSlider shows a group's WindAmount as a percentage.
func AmountSlider() Slider { return Slider{Unit: "%", Max: 200, Factor: 100} }

// typing is the slider whose value is being typed.
var typing struct {
	id    imgui.ID
	text  string
	fresh bool
}

// grip is where the drag of a slider has got to, as a share of its track.
var grip float64

// Draw reports whether the value changed. A drag moves it from where it was, so that a click alone changes nothing.
func (s Slider) Draw(value *float64) (changed bool) {
	if factor := s.Factor; factor != 0 {
		shown := *value * factor
		s.Factor = 0
		if changed = s.Draw(&shown); changed {
			*value = Round(shown/factor, 4)
		}
		return changed
	}
	id := field(s.Label, s.Tooltip)
	size := imgui.Vec2{X: imgui.CalcItemWidth(), Y: imgui.FrameHeight()}
	before := *value
	resettable := s.Default != nil && s.text(*value) != s.text(*s.Default)
	if s.Default != nil {
		size.X -= size.Y
	}
	size.X = max(size.X, 1)
	if typing.id == imgui.IDStr(id) {
		s.typeIn(id, value, size.X)
	} else {
		s.track(id, value, size)
	}
	if resettable {
		imgui.SameLineV(0, 0)
		imgui.PushIDStr(id)
		if IconButton(IconReset, Tf("Reset to %s", s.text(*s.Default)), false) {
			*value = *s.Default
		}
		imgui.PopID()
	}
	return *value != before
}

func (s Slider) text(value float64) string {
	return strings.TrimSpace(fmt.Sprintf("%.*f %s", s.Digits, value, s.Unit))
}

func (s Slider) share(value float64) float64 {
	if s.Max <= s.Min {
		return 0
	}
	share := min(max((value-s.Min)/(s.Max-s.Min), 0), 1)
	return math.Pow(share, 1/s.power())
}

func (s Slider) power() float64 {
	switch {
	case s.Steep:
		return 4
	case s.Curved:
		return 2
	}
	return 1
}

func (s Slider) valueAt(share float64) float64 {
	return Round(s.Min+math.Pow(share, s.power())*(s.Max-s.Min), s.Digits)
}

// Round keeps some digits after the point, so that a dragged value reads well in a scene file.
func Round(value float64, digits int) float64 {
	unit := math.Pow10(digits)
	return math.Round(value*unit)/unit + 0 // adding zero turns -0 into 0
}

func (s Slider) track(id string, value *float64, size imgui.Vec2) {
	imgui.InvisibleButton(id, size)
	Mark(s.Label)
	io := imgui.CurrentIO()
	switch moved := float64(io.MouseDelta().X / size.X); {
	case imgui.IsItemActivated() && (imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft) || io.KeyCtrl()):
		typing.id, typing.text, typing.fresh = imgui.ItemID(), strconv.FormatFloat(Round(*value, 6), 'f', -1, 64), true
	case imgui.IsItemActivated():
		grip = s.share(*value)
	case imgui.IsItemActive() && moved != 0:
		if io.KeyShift() {
			moved /= 10
		}
		grip += moved
		*value = s.valueAt(min(max(grip, 0), 1))
	}
	fill := Chosen.Alpha(0.8)
	if imgui.IsItemHovered() || imgui.IsItemActive() {
		fill = 0x358594ff
		imgui.SetMouseCursor(imgui.MouseCursorResizeEW)
	}
	if imgui.IsItemVisible() {
		s.paint(*value, imgui.ItemRectMin(), size, fill)
	}
	Tooltip(s.Tooltip, T("Drag, or double-click to type."))
}

func (s Slider) paint(value float64, corner, size imgui.Vec2, fill Color) {
	list, rounding := imgui.WindowDrawList(), imgui.CurrentStyle().FrameRounding()
	list.AddRectFilledV(corner, corner.Add(size), Well.U32(), rounding, 0)
	from, to := float32(s.share(0)), float32(s.share(value))
	imgui.InternalRenderRectFilledRangeH(list, imgui.Rect{Min: corner, Max: corner.Add(size)}, fill.U32(), min(from, to), max(from, to),
		rounding)
	text := Fit(s.text(value), size.X)
	list.AddTextVec2(corner.Add(imgui.Vec2{X: (size.X - TextWidth(text)) / 2, Y: imgui.CurrentStyle().FramePadding().Y}), Ink.U32(), text)
}

func (s Slider) typeIn(id string, value *float64, width float32) {
	if typing.fresh {
		imgui.InternalClearActiveID()
		imgui.SetKeyboardFocusHere()
	}
	imgui.SetNextItemWidth(width)
	imgui.InputTextWithHint(id+" typed", "", &typing.text, imgui.InputTextFlagsAutoSelectAll, nil)
	if imgui.IsItemActive() {
		typing.fresh = false
	}
	if typing.fresh || imgui.IsItemActive() {
		return
	}
	typing.id = 0
	text := strings.TrimSpace(strings.TrimSuffix(norm.NFKC.String(typing.text), s.Unit))
	typed, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if err != nil || math.IsInf(typed, 0) || math.IsNaN(typed) || !imgui.IsItemDeactivatedAfterEdit() {
		return
	}
	*value = typed
	if s.Digits == 0 {
		*value = Round(typed, 0)
	}
}

// Vector edits up to four numbers side by side, and reports whether one changed. A drag moves a
// number by speed for each pixel.
func Vector(label, tooltip string, values []float64, speed float32, digits int) (changed bool) {
	imgui.PushIDStr(field(label, tooltip))
	gap := Px(2)
	width := (imgui.CalcItemWidth() - gap*float32(len(values)-1)) / float32(len(values))
	imgui.PushStyleVarX(imgui.StyleVarFramePadding, gap)
	for i := range values {
		if i > 0 {
			imgui.SameLineV(0, gap)
		}
		axis, value := "XYZW"[i:i+1], float32(values[i])
		if Round(values[i], digits) == 0 {
			value = max(value, 0) // or it would show as -0
		}
		imgui.SetNextItemWidth(width)
		if imgui.DragFloatV("##"+axis, &value, speed, 0, 0, fmt.Sprintf("%%.%df", digits), 0) {
			values[i], changed = Round(float64(value), max(digits, 4)), true
		}
		Mark(label + " " + axis)
	}
	imgui.PopStyleVar()
	imgui.PopID()
	return changed
}
