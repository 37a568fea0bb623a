//go:build !headless

package windpanel

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/kit"
)

// curveAxes is what a curve runs over.
type curveAxes struct {
	end    float64 // it starts at 0
	unit   string  // of time; without one it runs from root to tip
	empty  float64 // the value of a curve without keys
	top    float64 // the least that the editor shows
	signed bool
}

var alongChain = curveAxes{end: 1, empty: 1, top: 2}

// heldKey is the key that is being dragged, with the scale that the editor keeps meanwhile.
var heldKey struct {
	index    int
	top, end float64
}

func (a curveAxes) valueOf(curve scene.Curve, time float64) float64 {
	if len(curve) == 0 {
		return a.empty
	}
	keys := make(sim.Curve, len(curve))
	for i, key := range curve {
		keys[i] = sim.Key{Time: key[0], Value: key[1]}
	}
	return keys.At(time)
}

// fit scales a plot to hold every key, with room above to drag it higher.
func (a curveAxes) fit(p *plot, curve scene.Curve) {
	p.top, p.right = a.top, a.end
	for _, key := range curve {
		p.top, p.right = max(p.top, 1.25*math.Abs(key[1])), max(p.right, key[0])
	}
	if a.signed {
		p.bottom = -p.top
	}
}

func (a curveAxes) trace(p plot, curve scene.Curve, color kit.Color) {
	points := []imgui.Vec2{p.at(0, a.valueOf(curve, 0))}
	for _, key := range curve {
		if key[0] > 0 && key[0] < p.right {
			points = append(points, p.at(key[0], key[1]))
		}
	}
	p.line(append(points, p.at(p.right, a.valueOf(curve, p.right))), color, 1.5)
}

// button shows a curve in small, and reports whether its editor is unfolded.
func (a curveAxes) button(name string, curve scene.Curve, width float32) (open bool) {
	storage, id := imgui.StateStorage(), imgui.IDStr(name+" open")
	if imgui.InvisibleButton(name+" button", imgui.Vec2{X: max(width, 1), Y: imgui.FrameHeight()}) {
		storage.SetBool(id, !storage.Bool(id))
	}
	kit.Mark(name)
	kit.Tooltip(kit.T("Edit the curve"))
	p, color := plotOnItem(kit.Px(4)), kit.Faint
	if open = storage.Bool(id); open || imgui.IsItemHovered() {
		p.list.AddRectV(imgui.ItemRectMin(), imgui.ItemRectMax(), kit.Accent.U32(), imgui.CurrentStyle().FrameRounding(), 0, 1)
	}
	if len(curve) > 0 {
		color = kit.Caution
	}
	a.fit(&p, curve)
	a.trace(p, curve, color)
	return open
}

func (a curveAxes) editor(name string, curve *scene.Curve) {
	imgui.PushIDStr(name)
	defer imgui.PopID()
	imgui.InvisibleButton("editor", imgui.Vec2{X: max(imgui.ContentRegionAvail().X, 1), Y: kit.Px(104)})
	kit.Mark(name + " editor")
	p := plotOnItem(kit.Px(8))
	if a.fit(&p, *curve); imgui.IsItemActive() && !imgui.IsItemActivated() {
		p.top, p.right = heldKey.top, heldKey.end
		if a.signed {
			p.bottom = -p.top
		}
	}
	near := a.handleMouse(p, curve)
	a.drawScale(p)
	a.trace(p, *curve, kit.Caution)
	for i, key := range *curve {
		radius := kit.Px(3.5)
		if i == near {
			radius = kit.Px(5.5)
			p.label(imgui.Vec2{X: p.high.X, Y: p.low.Y}, 1, 0.3, fmt.Sprintf("%.2f%s → %.2f", key[0], a.unit, key[1]))
		}
		p.list.AddCircleFilled(p.at(key[0], key[1]), radius, kit.Ink.U32())
	}
	if near < 0 {
		kit.Tooltip(kit.T("Click to add a point, drag to move it, right-click to remove it."))
	}
	a.drawShapes(curve)
}

func (a curveAxes) drawScale(p plot) {
	p.level(0, kit.Rule)
	step := gridStep(p.top, 2.5)
	for y := step; y <= p.top; y += step {
		p.level(y, kit.Rule)
		p.label(p.at(0, y), 0, 0, strconv.FormatFloat(y, 'g', 4, 64))
	}
	first, last := kit.T("Root"), kit.T("Tip")
	if a.unit != "" {
		first, last = "0", fmt.Sprintf("%g%s", kit.Round(p.right, 2), a.unit)
	}
	p.label(p.at(0, p.bottom), 0, 0.9, first)
	p.label(p.high, 1, 0.9, last)
}

// handleMouse adds, moves and removes keys, and returns the one at the mouse, or -1.
func (a curveAxes) handleMouse(p plot, curve *scene.Curve) int {
	mouse, near, reach := imgui.MousePos(), -1, float64(kit.Px(9))
	for i, key := range *curve {
		if gap := p.at(key[0], key[1]).Sub(mouse); imgui.IsItemHovered() && math.Hypot(float64(gap.X), float64(gap.Y)) < reach {
			near, reach = i, math.Hypot(float64(gap.X), float64(gap.Y))
		}
	}
	x, y := p.valueAt(mouse)
	key, keys := [2]float64{kit.Round(x, 2), kit.Round(y, 2)}, slices.Clone(*curve)
	switch moved := imgui.CurrentIO().MouseDelta(); {
	case imgui.IsItemActivated():
		if near < 0 {
			keys, near = a.withKey(keys, key)
		}
		heldKey.index, heldKey.top, heldKey.end = near, p.top, p.right
	case imgui.IsItemActive() && heldKey.index < len(keys):
		if near = heldKey.index; moved == (imgui.Vec2{}) {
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
func (a curveAxes) withKey(keys scene.Curve, key [2]float64) (scene.Curve, int) {
	if len(keys) == 0 {
		keys = slices.DeleteFunc(scene.Curve{{0, a.empty}, {a.end, a.empty}}, func(end [2]float64) bool {
			return math.Abs(end[0]-key[0]) < 0.06*a.end
		})
	}
	at, _ := slices.BinarySearchFunc(keys, key, func(a, b [2]float64) int { return cmp.Compare(a[0], b[0]) })
	return slices.Insert(keys, at, key), at
}

func (a curveAxes) drawShapes(curve *scene.Curve) {
	high := a.top / 2
	shapes := []scene.Curve{{}, {{0, 0}, {a.end, high}}, {{0, high}, {a.end, 0}}, {{0, 0}, {a.end / 2, high}, {a.end, 0}}}
	current := slices.IndexFunc(shapes, func(shape scene.Curve) bool { return slices.Equal(shape, *curve) })
	if clicked := kit.Segmented("shapes", []string{kit.T("No curve"), kit.T("Rising"), kit.T("Falling"), kit.T("Peak")}, current); clicked >= 0 {
		*curve = shapes[clicked]
	}
	imgui.Spacing()
}
