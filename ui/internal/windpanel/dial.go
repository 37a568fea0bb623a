//go:build !headless

package windpanel

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/form"
	"github.com/kazami/kazami/ui/internal/kit"
)

const degree = math.Pi / 180

// bearing is a direction in degrees. Its heading runs from +X round to -Z, counter-clockwise seen from above.
type bearing struct{ heading, elevation float64 }

func bearingOf(v rig.Vec3) bearing {
	return bearing{math.Atan2(v.Z, v.X) / degree, math.Atan2(v.Y, math.Hypot(v.X, v.Z)) / degree}
}

func (b bearing) vector() param.Vector {
	sin, cos := math.Sincos(b.heading * degree)
	up, level := math.Sincos(b.elevation * degree)
	return param.Vector{kit.Round(cos*level, 4), kit.Round(up, 4), kit.Round(-sin*level, 4)}
}

func headingOf(turn rig.Quat) float64 { return bearingOf(turn.Rotate(rig.Vec3{X: 1})).heading }

// drawDirection shows the wind from above, turned so that the viewer stands at the bottom.
func drawDirection(t target) {
	params := t.params()
	now, camera := bearingOf(params.Direction), headingOf(t.Session.Camera().View().Eye.Rot)
	offset := -camera // from a heading to an angle on the dial
	if t.shared == nil && t.lead().Wind(t.wind).Space != sim.WorldSpace {
		offset += headingOf(t.lead().Model().Placement().Rot)
	}

	d := newDial()
	if angle, held := d.drag(); held && math.Remainder(angle-offset, 360) != now.heading {
		now.heading = math.Remainder(angle-offset, 360)
		t.Apply(t.setting(param.WindValues{WindDirection: new(now.vector())}))
	}
	d.drawFace(now.heading+offset, min(params.DirectionNoiseAngle, 90))
	if state := t.state(); state.Velocity.Len() > 0 {
		d.drawNeedle(bearingOf(state.Velocity), -camera)
	}
	if params.Direction.Len() > 0 {
		d.drawArrow(now, offset)
	}

	imgui.SameLine()
	imgui.BeginGroup()
	kit.Clipped(kit.Ink, describeAngle(now.heading+offset))
	heading := t.form().Row("WindDirection")
	heading.Label, heading.Help = kit.T("Heading"), kit.T("0° blows along +X, and 90° away from the default camera.")
	heading.Slider = kit.Slider{Unit: "°", Min: -180, Max: 180}
	form.View(heading, now.heading, func(to float64) param.Vector { return bearing{to, now.elevation}.vector() })
	// Straight up would forget the heading, so a drag stops short of it.
	elevation := kit.Slider{Label: kit.T("Elevation"), Tooltip: kit.T("Above 0° the wind blows upward."), Unit: "°", Min: -89, Max: 89}
	if elevation.Draw(&now.elevation) {
		t.Apply(t.setting(param.WindValues{WindDirection: new(now.vector())}))
	}
	imgui.EndGroup()
}

// describeAngle says where an angle of the dial points, as the viewer sees it.
func describeAngle(angle float64) string {
	words := [...]string{
		kit.N("Blows to the right"), kit.N("Blows away, to the right"), kit.N("Blows away from you"), kit.N("Blows away, to the left"),
		kit.N("Blows to the left"), kit.N("Blows at you, to the left"), kit.N("Blows toward you"), kit.N("Blows at you, to the right"),
	}
	return kit.T(words[int(math.Round(math.Remainder(angle, 360)/45)+8)%8])
}

type dial struct {
	list   *imgui.DrawList
	center imgui.Vec2
	radius float32
}

func newDial() dial {
	side := kit.Px(84)
	imgui.InvisibleButton("dial", imgui.Vec2{X: side, Y: side})
	kit.Mark("dial")
	kit.Tooltip(kit.T("The wind from above, with you at the bottom. Drag to turn it."), kit.T("The white dot is where it blows right now."))
	radius := side/2 - kit.Px(6)
	return dial{imgui.WindowDrawList(), imgui.ItemRectMin().Add(imgui.Vec2{X: side / 2, Y: radius}), radius}
}

// drag returns the angle of the mouse while it holds the dial. Multiples of 45° attract it.
func (d dial) drag() (angle float64, held bool) {
	gap := imgui.MousePos().Sub(d.center)
	if !imgui.IsItemActive() || math.Hypot(float64(gap.X), float64(gap.Y)) < 2 {
		return 0, false
	}
	angle = math.Round(math.Atan2(float64(-gap.Y), float64(gap.X)) / degree)
	if off := math.Remainder(angle, 45); math.Abs(off) <= 4 {
		angle -= off
	}
	return angle, true
}

// at returns a point by its angle and its share of the radius.
func (d dial) at(angle, reach float64) imgui.Vec2 {
	sin, cos := math.Sincos(angle * degree)
	return d.center.Add(imgui.Vec2{X: float32(cos * reach), Y: float32(-sin * reach)}.Mul(d.radius))
}

func (d dial) drawFace(angle, wander float64) {
	rim := kit.Rule
	if imgui.IsItemHovered() || imgui.IsItemActive() {
		rim = kit.Accent
	}
	d.list.AddCircleFilled(d.center, d.radius, kit.Well.U32())
	if wander > 0 {
		const pieces = 8
		d.list.PathLineTo(d.center)
		for i := range pieces + 1 {
			d.list.PathLineTo(d.at(angle+wander*(1-2*float64(i)/pieces), 1))
		}
		d.list.PathFillConvex(kit.Chosen.Alpha(0.5).U32())
	}
	for tick := 0.0; tick < 360; tick += 45 {
		d.list.AddLine(d.at(tick, 0.86), d.at(tick, 1), kit.Rule.U32())
	}
	d.list.AddCircle(d.center, d.radius, rim.U32())
	kit.IconCamera.Draw(d.list, d.at(-90, 1).Add(imgui.Vec2{Y: kit.Px(5)}), kit.Faint)
}

func (d dial) drawNeedle(b bearing, offset float64) {
	d.list.AddCircleFilled(d.at(b.heading+offset, 0.93*math.Cos(b.elevation*degree)), kit.Px(2.5), kit.Ink.U32())
}

func (d dial) drawArrow(b bearing, offset float64) {
	angle, reach := b.heading+offset, 0.8*max(math.Cos(b.elevation*degree), 0.4)
	d.list.AddLineV(d.at(angle+180, reach), d.at(angle, reach/2), kit.Accent.U32(), kit.Px(3))
	d.list.AddTriangleFilled(d.at(angle, reach), d.at(angle-32, reach/2), d.at(angle+32, reach/2), kit.Accent.U32())
}
