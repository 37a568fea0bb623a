//go:build !headless

package form

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/kit"
	"github.com/kazami/kazami/ui/internal/plot"
)

// Axes is what a curve runs over.
type Axes struct {
	End    float64 // it starts at 0
	Unit   string  // without one it runs from root to tip
	Empty  float64 // the value of a curve without keys
	Top    float64 // the least that the editor shows
	Signed bool
}

// AlongChain is the axes of a factor from the root to the tip.
var AlongChain = Axes{End: 1, Empty: 1, Top: 2}

func (r Row) curve() bool {
	r.begin(0)
	open := r.curveButton(imgui.CalcItemWidth())
	r.end()
	return open && r.curveEditor()
}

func (r Row) curveButton(width float32) (open bool) {
	return r.Axes.button(r.key(), param.Content[param.Curve](r.value), width)
}

func (r Row) curveEditor() bool {
	curve := param.Content[param.Curve](r.value)
	edited := curve
	r.Axes.editor(r.key(), &edited)
	return !slices.Equal(edited, curve) && set(r, edited)
}

// heldKey is the key that is being dragged, with the scale that the editor keeps meanwhile.
var heldKey struct {
	index    int
	top, end float64
}

func (a Axes) valueOf(curve param.Curve, time float64) float64 {
	if len(curve) == 0 {
		return a.Empty
	}
	keys := make(sim.Curve, len(curve))
	for i, key := range curve {
		keys[i] = sim.Key{Time: key[0], Value: key[1]}
	}
	return keys.At(time)
}

// fit scales a plot to hold every key, with room above to drag it higher.
func (a Axes) fit(p *plot.Plot, curve param.Curve) {
	p.Top, p.Right = a.Top, a.End
	for _, key := range curve {
		p.Top, p.Right = max(p.Top, 1.25*math.Abs(key[1])), max(p.Right, key[0])
	}
	if a.Signed {
		p.Bottom = -p.Top
	}
}

func (a Axes) trace(p plot.Plot, curve param.Curve, color kit.Color) {
	points := []imgui.Vec2{p.At(0, a.valueOf(curve, 0))}
	for _, key := range curve {
		if key[0] > 0 && key[0] < p.Right {
			points = append(points, p.At(key[0], key[1]))
		}
	}
	p.Line(append(points, p.At(p.Right, a.valueOf(curve, p.Right))), color, 1.5)
}

// button shows a curve in small, and reports whether its editor is unfolded.
func (a Axes) button(name string, curve param.Curve, width float32) (open bool) {
	storage, id := imgui.StateStorage(), imgui.IDStr(name+" open")
	if imgui.InvisibleButton(name+" button", imgui.Vec2{X: max(width, 1), Y: imgui.FrameHeight()}) {
		storage.SetBool(id, !storage.Bool(id))
	}
	kit.Mark(name)
	kit.Tooltip(kit.T("Edit the curve"))
	p, color := plot.OnItem(kit.Px(4)), kit.Faint
	open = storage.Bool(id)
	if open || imgui.IsItemHovered() {
		p.List.AddRectV(imgui.ItemRectMin(), imgui.ItemRectMax(), kit.Accent.U32(), imgui.CurrentStyle().FrameRounding(), 0, 1)
	}
	if len(curve) > 0 {
		color = kit.Caution
	}
	a.fit(&p, curve)
	a.trace(p, curve, color)
	return open
}

func (a Axes) editor(name string, curve *param.Curve) {
	imgui.PushIDStr(name)
	defer imgui.PopID()
	imgui.InvisibleButton("editor", imgui.Vec2{X: max(imgui.ContentRegionAvail().X, 1), Y: kit.Px(104)})
	kit.Mark(name + " editor")
	p := plot.OnItem(kit.Px(8))
	a.fit(&p, *curve)
	if imgui.IsItemActive() && !imgui.IsItemActivated() {
		p.Top, p.Right = heldKey.top, heldKey.end
		if a.Signed {
			p.Bottom = -p.Top
		}
	}
	near := a.handleMouse(p, curve)
	a.drawScale(p)
	a.trace(p, *curve, kit.Caution)
	for i, key := range *curve {
		radius := kit.Px(3.5)
		if i == near {
			radius = kit.Px(5.5)
			p.Label(imgui.Vec2{X: p.High.X, Y: p.Low.Y}, 1, 0.3, fmt.Sprintf("%.2f%s → %.2f", key[0], a.Unit, key[1]))
		}
		p.List.AddCircleFilled(p.At(key[0], key[1]), radius, kit.Ink.U32())
	}
	if near < 0 {
		kit.Tooltip(kit.T("Click to add a point, drag to move it, right-click to remove it."))
	}
	a.drawShapes(curve)
}

func (a Axes) drawScale(p plot.Plot) {
	p.Level(0, kit.Rule)
	step := plot.GridStep(p.Top, 2.5)
	for y := step; y <= p.Top; y += step {
		p.Level(y, kit.Rule)
		p.Label(p.At(0, y), 0, 0, strconv.FormatFloat(y, 'g', 4, 64))
	}
	first, last := kit.T("Root"), kit.T("Tip")
	if a.Unit != "" {
		first, last = "0", fmt.Sprintf("%g%s", kit.Round(p.Right, 2), a.Unit)
	}
	p.Label(p.At(0, p.Bottom), 0, 0.9, first)
	p.Label(p.High, 1, 0.9, last)
}

// handleMouse adds, moves and removes keys, and returns the one at the mouse, or -1.
func (a Axes) handleMouse(p plot.Plot, curve *param.Curve) int {
	mouse, near, reach := imgui.MousePos(), -1, float64(kit.Px(9))
	for i, key := range *curve {
		if gap := p.At(key[0], key[1]).Sub(mouse); imgui.IsItemHovered() && math.Hypot(float64(gap.X), float64(gap.Y)) < reach {
			near, reach = i, math.Hypot(float64(gap.X), float64(gap.Y))
		}
	}
	x, y := p.ValueAt(mouse)
	key, keys := [2]float64{kit.Round(x, 2), kit.Round(y, 2)}, slices.Clone(*curve)
	switch moved := imgui.CurrentIO().MouseDelta(); {
	case imgui.IsItemActivated():
		if near < 0 {
			keys, near = a.withKey(keys, key)
		}
		heldKey.index, heldKey.top, heldKey.end = near, p.Top, p.Right
	case imgui.IsItemActive() && heldKey.index < len(keys):
		near = heldKey.index
		if moved == (imgui.Vec2{}) {
			break
		}
		if near > 0 {
			key[0] = max(key[0], keys[near-1][0])
		}
		if near+1 < len(keys) {
			key[0] = min(key[0], keys[near+1][0])
		}
		keys[near] = key
	case near >= 0 && imgui.IsMouseClickedBool(imgui.MouseButtonRight):
		keys, near = slices.Delete(keys, near, near+1), -1
	}
	*curve = keys
	return near
}

// withKey adds a key. The first brings two ends along, or it would only lift the whole line.
func (a Axes) withKey(keys param.Curve, key [2]float64) (param.Curve, int) {
	if len(keys) == 0 {
		keys = slices.DeleteFunc(param.Curve{{0, a.Empty}, {a.End, a.Empty}}, func(end [2]float64) bool {
			return math.Abs(end[0]-key[0]) < 0.06*a.End
		})
	}
	at, _ := slices.BinarySearchFunc(keys, key, func(a, b [2]float64) int { return cmp.Compare(a[0], b[0]) })
	return slices.Insert(keys, at, key), at
}

func (a Axes) drawShapes(curve *param.Curve) {
	high := a.Top / 2
	shapes := []param.Curve{{}, {{0, 0}, {a.End, high}}, {{0, high}, {a.End, 0}}, {{0, 0}, {a.End / 2, high}, {a.End, 0}}}
	current := slices.IndexFunc(shapes, func(shape param.Curve) bool { return slices.Equal(shape, *curve) })
	if clicked := kit.Segmented("shapes", []string{kit.T("No curve"), kit.T("Rising"), kit.T("Falling"), kit.T("Peak")},
		current); clicked >= 0 {
		*curve = shapes[clicked]
	}
	imgui.Spacing()
}
