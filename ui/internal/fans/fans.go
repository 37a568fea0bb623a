//go:build !headless

// Package fans lists a scene's fans in the Wind panel, and places them in the viewport.
package fans

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/track"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/ui/internal/form"
	"github.com/kazami/kazami/ui/internal/kit"
)

// Editor is the section of the fans. The zero value is ready.
type Editor struct {
	shown bool   // the section is unfolded, so the viewport shows the fans
	open  string // the fan whose row is unfolded, which has the gizmo
	drag  *drag
}

var kinds = param.SchemaOf[param.Fan]().Field("kind")

func editOf(name string) *message.Edit { return message.NewEdit("FAN_SET", name) }

// Draw draws the section.
func (e *Editor) Draw(c *kit.Context) {
	fans := c.Scene().Fans()
	if e.shown = kit.CountedSection(kit.T("Fans"), len(fans), kit.Faint, false); !e.shown {
		return
	}
	imgui.PushIDStr("fans")
	defer imgui.PopID()
	kit.Hint(kit.T("Add one, then drag it in the viewport."))
	if clicked := kit.Segmented("add", []string{kit.T("Jet"), kit.T("Updraft"), kit.T("Vortex"), kit.T("Burst")}, -1); clicked >= 0 {
		e.add(c, fans, clicked)
	}
	for i, fan := range fans {
		imgui.PushIDInt(int32(i))
		unfolded, remove := kit.FoldedRow(fan.Name, form.LabelOf(kinds, *fan.Kind), &e.open, kit.T("Delete the fan"))
		if remove {
			deleteFan(c, fan.Name)
		} else if unfolded {
			drawFan(c, fan)
		}
		imgui.PopID()
	}
}

// add makes a fan where the selected model feels it, as the viewer sees that.
func (e *Editor) add(c *kit.Context, fans []engine.Fan, button int) {
	model := c.Model()
	feet, height := model.Placement().Pos, 20.0
	if human := model.Rig().Skeleton.Humanoid(); human.Head != rig.None {
		head := model.World(human.Head).Pos
		feet.X, feet.Z, height = head.X, head.Z, max(1.15*(head.Y-feet.Y), 1)
	}
	right := c.Session.Camera().View().Eye.Rot.Rotate(rig.V(1, 0, 0))
	right = rig.V(right.X, 0, right.Z).Unit()
	at := func(left, up float64) *param.Vector {
		return new(kit.Rounded(param.VectorOf(feet.Sub(right.Scale(left * height)).Add(rig.V(0, up*height, 0)))))
	}
	fan := [...]param.Fan{
		{Name: "jet", Position: at(0.45, 0.7), Direction: new(kit.Rounded(param.VectorOf(right)))},
		{Name: "updraft", Position: at(0, 0), Direction: &param.Vector{0, 1, 0}, Speed: new(3.0), Size: new(120.0)},
		{Name: "vortex", Kind: new("Vortex"), Position: at(0, 0)},
		{Name: "burst", Kind: new("Burst"), Position: at(0.35, 0.45), Delay: new(now(c))},
	}[button]
	name := asset.FreeName(fan.Name, "%d", func(name string) bool {
		return slices.ContainsFunc(fans, func(f engine.Fan) bool { return f.Name == name })
	})
	fan.Name = ""
	if c.Apply(message.Setting(editOf(name), fan)) {
		e.open = name
	}
}

// deleteFan takes a fan's tracks along, which would otherwise make it anew.
func deleteFan(c *kit.Context, name string) {
	keys := func(t track.Track) bool { return t.Entry == name && t.Complete().Table == param.Fans }
	if !slices.ContainsFunc(c.Session.Timeline().Tracks, keys) {
		c.Apply(message.NewEdit("FAN_DELETE", name))
		return
	}
	c.Change(kit.N("Delete the fan"), func(doc *document.Document) {
		doc.Fans, doc.Tracks = param.Without(doc.Fans, name), slices.DeleteFunc(doc.Tracks, keys)
	})
}

func now(c *kit.Context) float64 {
	return param.Round(float64(max(c.Session.Now(), 0)) / message.StepsPerSecond)
}

func drawFan(c *kit.Context, fan engine.Fan) {
	f := form.Of(c, &fan.Fan, editOf(fan.Name))
	f.All("model", "bone")
	if *fan.Kind == "Burst" && kit.Toggle(kit.T("Set it off at the playhead"), false, -1) {
		f.Set(param.ValuesOf(param.Fan{Delay: new(now(c))})...)
	}
	owners := []form.Option{{Label: kit.T("(none)")}}
	for _, model := range c.Scene().Models() {
		owners = append(owners, form.Option{Word: model.Alias(), Label: model.Alias()})
	}
	// A new carrier takes several values at once, so these rows send nothing themselves.
	riding := fan.Fan
	draft := form.Draft(c, &riding)
	if draft.Row("model").Choose(owners...) {
		position, direction := fan.Carrier.Apply(fan.Position.File()), fan.Carrier.Rot.Rotate(fan.Direction.File())
		if model := c.Scene().Model(param.Or(riding.Model, "")); model != nil {
			toModel := model.Placement().Inverse()
			position, direction = toModel.Apply(position), toModel.Rot.Rotate(direction)
		}
		stays := param.Fan{Position: new(kit.Rounded(param.VectorOf(position))), Direction: new(kit.Rounded(param.VectorOf(direction)))}
		f.Set(slices.Concat(draft.Changes(), param.Pick(stays, "bone", "position", "direction"))...)
	} else if model := c.Scene().Model(*fan.Model); model != nil && draft.Row("bone").Bone(model.Rig().Skeleton) {
		f.Set(slices.Concat(draft.Changes(), param.Pick(param.Fan{}, "position"))...)
	}
}
