//go:build !headless

package fans

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/picture/overlay"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/ui/internal/gizmo"
	"github.com/kazami/kazami/ui/internal/kit"
)

// aimKnob lies along the fan's direction, aimReach times as far out as the gizmo's arrows reach.
const aimKnob gizmo.Part = 3

const aimReach = 1.5

const outlineColor kit.Color = 0x2f8fffff

type drag struct {
	from   engine.Fan
	cross  gizmo.Cross
	part   gizmo.Part
	mouse  imgui.Vec2
	last   param.Fan // that was sent last
	moving bool
}

// DrawOver shows the fans while their section is in view, and reports whether one has the mouse.
func (e *Editor) DrawOver(c *kit.Context, v kit.Viewport) (hasMouse bool) {
	if !imgui.IsMouseDown(imgui.MouseButtonLeft) {
		e.drag = nil
	}
	if !e.shown || !v.InFront {
		return false
	}
	for _, fan := range c.Scene().Fans() {
		paintOutline(v, fan, fan.Name == e.open)
		v.Hovered = v.Hovered && !hasMouse
		hasMouse = e.handle(c, v, fan) || hasMouse
	}
	return hasMouse || e.drag != nil
}

func paintOutline(v kit.Viewport, fan engine.Fan, selected bool) {
	shape, _ := param.CompileFan(fan.Fan) // it is running
	carrier, color := fan.Carrier, outlineColor.Alpha(0.45)
	carrier.Pos = carrier.Pos.Scale(rig.CentimetresPerUnit)
	if selected {
		color = outlineColor
	}
	for _, line := range overlay.FanOutline(shape.Moved(carrier)) {
		from, fromSeen := v.Project(line[0])
		if to, seen := v.Project(line[1]); seen && fromSeen {
			v.List.AddLineV(from, to, color.U32(), kit.Px(1.5))
		}
	}
}

// handle draws a fan's ring, which selects it, and for the selected one the arrows and the knob that aims it.
func (e *Editor) handle(c *kit.Context, v kit.Viewport, fan engine.Fan) (hasMouse bool) {
	selected := fan.Name == e.open
	place := fan.Carrier.Mul(rig.Transform{Pos: fan.Position.File(), Rot: rig.NoRotation()})
	cross, inFront := gizmo.At(v, place, selected)
	if !inFront {
		return false
	}
	knob, aimed := v.Project(place.Apply(fan.Direction.File().Unit().Scale(aimReach * cross.Size)))
	aimed = aimed && selected && *fan.Kind != "Burst"
	part := gizmo.None
	if e.drag != nil && selected {
		part = e.drag.part
	} else if e.drag == nil && v.Hovered && (!imgui.IsAnyMouseDown() || imgui.IsMouseClickedBool(imgui.MouseButtonLeft)) {
		part = cross.PartAt(imgui.MousePos())
		if aimed && gizmo.Length(imgui.MousePos().Sub(knob)) <= kit.Px(gizmo.Radius) {
			part = aimKnob
		}
	}
	cross.Paint(v.List, part)
	if aimed {
		color := outlineColor
		if part == aimKnob {
			color = gizmo.Lit
		}
		v.List.AddCircleFilled(knob, kit.Px(8), gizmo.Outline.U32())
		v.List.AddCircleFilled(knob, kit.Px(6), color.U32())
	}
	if part == gizmo.None {
		return false
	}
	imgui.SetMouseCursor(imgui.MouseCursorResizeAll)
	gizmo.Caption(v, kit.Word(part == aimKnob, kit.Tf("Aim %s", fan.Name), kit.Tf("Move %s", fan.Name)))
	if e.drag != nil {
		e.drag.follow(c, v)
	} else if imgui.IsMouseClickedBool(imgui.MouseButtonLeft) {
		c.Session.EndEdit()
		e.open, e.drag = fan.Name, &drag{from: fan, cross: cross, part: part, mouse: imgui.MousePos()}
	}
	return true
}

func (d *drag) follow(c *kit.Context, v kit.Viewport) {
	travel, cancelled := imgui.MousePos().Sub(d.mouse), imgui.IsKeyPressedBool(imgui.KeyEscape)
	if d.moving = d.moving || gizmo.Length(travel) >= kit.Px(gizmo.DragStart); !d.moving || !imgui.IsMousePosValid() {
		return
	}
	if cancelled {
		travel = imgui.Vec2{}
	}
	// After a refusal, every frame would repeat the notice.
	if values := d.values(v, travel); !param.Equal(&values, &d.last) {
		d.last, cancelled = values, !c.Apply(message.Setting(editOf(d.from.Name), values)) || cancelled
	}
	if cancelled {
		d.part = gizmo.None
	}
}

// values returns what a drag has come to. The ring and the knob move in the plane of the picture.
func (d *drag) values(v kit.Viewport, travel imgui.Vec2) param.Fan {
	pixel := d.cross.Size / float64(kit.Px(gizmo.ArrowLength))
	shift := d.from.Carrier.Rot.Inverse().Mul(v.Lens.View.Eye.Rot).Rotate(rig.V(float64(travel.X), -float64(travel.Y), 0).Scale(pixel))
	switch d.part {
	case aimKnob:
		if way := d.from.Direction.File().Unit().Scale(aimReach * d.cross.Size).Add(shift).Unit(); way != (rig.Vec3{}) {
			return param.Fan{Direction: new(kit.Rounded(param.VectorOf(way)))}
		}
		return d.last
	case gizmo.Ring:
	default:
		shift = d.cross.Shift(d.part, travel)
	}
	return param.Fan{Position: new(kit.Rounded(param.VectorOf(d.from.Position.File().Add(shift))))}
}
