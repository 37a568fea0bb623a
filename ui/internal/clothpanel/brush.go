//go:build !headless

package clothpanel

import (
	"cmp"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/ui/internal/kit"
)

// brush paints where cloth is held. A stroke is one edit, made when the mouse is let go.
type brush struct {
	mode   mode
	size   float64 // its radius on the screen, in points; 0 is defaultSize
	down   bool
	stroke []param.Dab
	trail  []imgui.Vec2
}

type mode int

const (
	off mode = iota
	holding
	freeing
)

const defaultSize = 24

func (b *brush) inHand() bool { return b.mode != off }

func (b *brush) putDown() { *b = brush{size: b.size} }

func (b *brush) radius() float32 { return kit.Px(float32(cmp.Or(b.size, defaultSize))) }

func (b *brush) color() kit.Color {
	if b.mode == holding {
		return heldColor
	}
	return freeColor
}

func (b *brush) draw(c *kit.Context, s *selected) {
	kit.Row(kit.T("Paint"), kit.T("Drag over the cloth in the viewport. Seams always stay held."), "paint")
	if clicked := kit.Segmented("paint", []string{kit.T("Off"), kit.T("Pin"), kit.T("Free")}, int(b.mode)); clicked >= 0 {
		b.mode, c.View.ChoosingCloth = mode(clicked), false
	}
	if b.inHand() {
		b.size = cmp.Or(b.size, defaultSize)
		kit.Slider{Label: kit.T("Brush size"), Min: 4, Max: 100}.Draw(&b.size)
		b.size = max(b.size, 1)
	}
	if len(s.Choice.Paint) > 0 && kit.Toggle(kit.T("Clear the paint"), false, -1) {
		s.set(c, param.Cloth{}, "paint")
	}
}

// paint leaves the mouse to the camera beside the model, and with the other buttons.
func (b *brush) paint(c *kit.Context, v kit.Viewport, s *selected) (hasMouse bool) {
	if imgui.IsKeyPressedBool(imgui.KeyEscape) {
		b.putDown()
		return false
	}
	for _, at := range b.trail {
		v.List.AddCircleFilled(at, b.radius(), b.color().Alpha(0.3).U32())
	}
	if b.down && !imgui.IsMouseDown(imgui.MouseButtonLeft) {
		s.set(c, param.Cloth{Paint: new(painted(param.Or(s.table.Paint, nil), b.stroke))}, "paint")
		b.down, b.stroke, b.trail = false, nil, nil
		return true
	}
	if !v.Hovered && !b.down {
		return false
	}
	mouse := imgui.MousePos()
	v.List.AddCircleV(mouse, b.radius(), b.color().U32(), 0, kit.Px(2))
	if !b.down && !imgui.IsMouseClickedBool(imgui.MouseButtonLeft) {
		return false
	}
	from := mouse
	if b.down {
		from = b.trail[len(b.trail)-1]
	}
	// Dabs lie half a radius apart, however fast the mouse moves.
	way := mouse.Sub(from)
	count := int(rig.V(float64(way.X), float64(way.Y), 0).Len() / float64(b.radius()/2))
	if !b.down {
		b.down = b.dab(v, s, mouse)
	}
	for i := range min(count, mostDabsInAFrame) {
		b.dab(v, s, from.Add(way.Mul(float32(i+1)/float32(min(count, mostDabsInAFrame)))))
	}
	return b.down
}

// mostDabsInAFrame bounds the rays that one jump of the mouse costs.
const mostDabsInAFrame = 16

// dab reports whether there is a surface of the cloth's model at a place on the screen.
func (b *brush) dab(v kit.Viewport, s *selected, at imgui.Vec2) bool {
	surface := v.SurfaceAt(at)
	if b.down || surface.Model == s.model.Alias() {
		b.trail = append(b.trail, at)
	}
	if surface.Model != s.model.Alias() {
		return false
	}
	origin, way := v.Ray(at.Add(imgui.Vec2{X: b.radius()}))
	radius := surface.World.Sub(origin).Cross(way.Unit()).Len() / s.model.Scale()
	place := param.Rounded(param.VectorOf(surface.Rest))
	dab := param.Dab{place[0], place[1], place[2], max(param.Round(radius), 0.001), 0}
	if b.mode == holding {
		dab[4] = 1
	}
	b.stroke = append(b.stroke, dab)
	return true
}

// painted adds a stroke to the paint, without the dabs that it covers.
func painted(paint, stroke []param.Dab) []param.Dab {
	covered := func(old param.Dab) bool {
		return slices.ContainsFunc(stroke, func(dab param.Dab) bool {
			return rig.V(dab[0]-old[0], dab[1]-old[1], dab[2]-old[2]).Len()+old[3] <= dab[3]
		})
	}
	return append(slices.DeleteFunc(slices.Clone(paint), covered), stroke...)
}
