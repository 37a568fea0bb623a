//go:build !headless

package modelpanel

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/ui/internal/form"
	"github.com/kazami/kazami/ui/internal/gizmo"
	"github.com/kazami/kazami/ui/internal/kit"
)

// placed is a model or the stage model, and where it stands.
type placed struct {
	alias              string        // empty for the stage model
	frame              rig.Transform // that it stands in: the world, or its parent's bone
	position, rotation param.Vector
	scale              float64
}

func placedModel(c *kit.Context, model *engine.Model) placed {
	p := placed{alias: model.Alias(), scale: model.Scale()}
	p.position, p.rotation = model.Stance()
	p.frame = model.Placement().Mul(rig.Transform{Pos: p.position.File(), Rot: param.Turn(p.rotation)}.Inverse())
	// The document's angles go on past a right angle, where those read back from a rotation jump.
	if def := c.Scene().Document().Model(p.alias); def != nil && def.Rotation != nil && sameTurn(*def.Rotation, p.rotation) {
		p.rotation = *def.Rotation
	}
	return p
}

func placedStage(c *kit.Context) placed {
	stage := c.Scene().Stage()
	return placed{frame: rig.Identity(), position: *stage.Position, rotation: param.Or(c.Scene().Document().Stage.Rotation, *stage.Rotation),
		scale: *stage.Scale}
}

func (p placed) edit() *message.Edit {
	if p.alias == "" {
		return message.NewEdit("STAGE_SET")
	}
	return message.NewEdit("MODEL_SET", p.alias)
}

func (p placed) fields(c *kit.Context) {
	f := form.Of(c, &param.Place{Position: &p.position, Rotation: &p.rotation, Scale: &p.scale}, p.edit())
	f.Defaults = param.ValuesOf(param.Place{Scale: new(1.0)})
	f.All()
}

// The knobs beside the arrows, and where they sit, in pixels from the centre.
const (
	turnKnob gizmo.Part = iota + 3
	scaleKnob
)

var knobs = [...]imgui.Vec2{{X: -46, Y: 26}, {X: -46, Y: -34}}

func knobAt(cross gizmo.Cross, knob gizmo.Part) imgui.Vec2 {
	return cross.Centre.Add(knobs[knob-turnKnob].Mul(kit.Px(1)))
}

type placeDrag struct {
	from           placed
	cross          gizmo.Cross
	part           gizmo.Part
	mouse          imgui.Vec2
	last           param.Place // that was sent last
	moving, edited bool
}

// DrawOver implements kit.Gizmo. What the panel shows the placement of has handles, once it is selected.
func (p *Panel) DrawOver(c *kit.Context, v kit.Viewport) (hasMouse bool) {
	if !imgui.IsMouseDown(imgui.MouseButtonLeft) {
		p.drag = nil
	}
	for i := 0; i < len(p.placing) && v.InFront; i++ {
		subject := p.placing[len(p.placing)-1-i]
		if subject.alias != "" && c.Selection.Model == "" { // the first screen stays clear
			continue
		}
		cross, inFront := gizmo.At(v, subject.frame.Mul(rig.Transform{Pos: subject.position.File(), Rot: rig.NoRotation()}), true)
		part := gizmo.None
		if p.drag != nil && p.drag.from.alias == subject.alias {
			part = p.drag.part
		} else if p.drag == nil && inFront && v.Hovered && !hasMouse && (!imgui.IsAnyMouseDown() ||
			imgui.IsMouseClickedBool(imgui.MouseButtonLeft)) {
			part = partAt(cross, imgui.MousePos())
		}
		if inFront {
			paintGizmo(v, cross, part)
		}
		if part == gizmo.None {
			continue
		}
		hasMouse = true
		imgui.SetMouseCursor(imgui.MouseCursorResizeAll)
		gizmo.Caption(v, subject.caption(part))
		if p.drag != nil {
			p.drag.follow(c, v)
		} else if imgui.IsMouseClickedBool(imgui.MouseButtonLeft) {
			c.Session.EndEdit()
			p.drag = &placeDrag{from: subject, cross: cross, part: part, mouse: imgui.MousePos()}
		}
	}
	return hasMouse || p.drag != nil
}

func partAt(cross gizmo.Cross, mouse imgui.Vec2) gizmo.Part {
	for _, knob := range [...]gizmo.Part{turnKnob, scaleKnob} {
		if gizmo.Length(mouse.Sub(knobAt(cross, knob))) <= kit.Px(gizmo.Radius) {
			return knob
		}
	}
	return cross.PartAt(mouse)
}

func paintGizmo(v kit.Viewport, cross gizmo.Cross, lit gizmo.Part) {
	cross.Paint(v.List, lit)
	for i, icon := range [...]kit.Icon{kit.IconReset, kit.IconFrame} {
		at, color := knobAt(cross, turnKnob+gizmo.Part(i)), kit.Ink
		if lit == turnKnob+gizmo.Part(i) {
			color = gizmo.Lit
		}
		v.List.AddCircleFilled(at, kit.Px(gizmo.Radius), gizmo.Outline.U32())
		icon.Draw(v.List, at, color)
	}
}

func (p placed) caption(part gizmo.Part) string {
	name := kit.Word(p.alias == "", kit.T("Stage model"), p.alias)
	switch part {
	case turnKnob:
		return kit.Tf("Turn %s: %.0f°", name, p.rotation[1])
	case scaleKnob:
		return kit.Tf("Scale %s: %.2f ×", name, p.scale)
	}
	return kit.Tf("Move %s: %.1f, %.1f, %.1f", name, p.position[0], p.position[1], p.position[2])
}

func (d *placeDrag) follow(c *kit.Context, v kit.Viewport) {
	travel := imgui.MousePos().Sub(d.mouse)
	if imgui.IsKeyPressedBool(imgui.KeyEscape) {
		if d.edited {
			c.Apply(message.Setting(d.from.edit(), d.place(v, imgui.Vec2{})))
		}
		d.part = gizmo.None
		return
	}
	d.moving = d.moving || gizmo.Length(travel) >= kit.Px(gizmo.DragStart)
	if !d.moving || !imgui.IsMousePosValid() {
		return
	}
	if place := d.place(v, travel); !param.Equal(&place, &d.last) {
		d.last, d.edited = place, true
		if !c.Apply(message.Setting(d.from.edit(), place)) {
			d.part = gizmo.None // or every frame would repeat the notice
		}
	}
}

// place returns the value that a drag has come to.
func (d *placeDrag) place(v kit.Viewport, travel imgui.Vec2) param.Place {
	const degreesPerPixel, pixelsToDouble = 1, 100
	p := d.from
	var shift rig.Vec3
	switch d.part {
	case turnKnob:
		p.rotation[1] = math.Round(p.rotation[1] + float64(travel.X/kit.Px(1))*degreesPerPixel)
		return param.Place{Rotation: &p.rotation}
	case scaleKnob:
		scale := kit.Round(p.scale*math.Exp2(float64(-travel.Y/kit.Px(pixelsToDouble))), 3)
		row := param.SchemaOf[param.Place]().Field("scale")
		return param.Place{Scale: new(min(max(scale, row.Min), row.Max))}
	case gizmo.Ring:
		shift = d.slide(v, travel)
	default:
		shift = d.cross.Shift(d.part, travel)
	}
	return param.Place{Position: new(kit.Rounded(param.VectorOf(p.position.File().Add(shift))))}
}

// slide moves over the floor: sideways with the mouse, and away from the eye as the mouse goes up.
func (d *placeDrag) slide(v kit.Viewport, travel imgui.Vec2) rig.Vec3 {
	const shallowest = 0.25 // the sine of the view's pitch, below which a pixel would be a long way
	toFrame := d.from.frame.Rot.Inverse()
	_, sight := v.Ray(d.cross.Centre)
	_, beside := v.Ray(d.cross.Centre.Add(imgui.Vec2{X: 1}))
	right := toFrame.Rotate(beside.Sub(sight))
	right = rig.V(right.X, 0, right.Z).Unit()
	away := right.Cross(rig.V(0, 1, 0)).Scale(1 / max(math.Abs(toFrame.Rotate(sight).Y), shallowest))
	return right.Scale(float64(travel.X)).Sub(away.Scale(float64(travel.Y))).Scale(d.cross.Size / float64(kit.Px(gizmo.ArrowLength)))
}
