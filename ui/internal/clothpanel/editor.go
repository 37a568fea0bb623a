//go:build !headless

// Package clothpanel is the part of the Groups panel that makes cloth from a material, and corrects what holds it.
package clothpanel

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/cloth"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/ui/internal/form"
	"github.com/kazami/kazami/ui/internal/kit"
)

// Editor draws the controls of the selected cloth, and its brush and its tint in the viewport.
type Editor struct {
	dragged param.Values // by a slider that is not let go yet: each change makes the cloth again
	noTint  bool
	brush   brush
	tinted  *cloth.Cloth // whose tint the view has
}

// selected is a cloth and its table.
type selected struct {
	*cloth.Cloth
	model *engine.Model
	table param.Cloth
}

// clothOf returns the cloth that a group was made for. The group may be nil.
func clothOf(g *engine.Group) (selected, bool) {
	if g == nil {
		return selected{}, false
	}
	model := g.Model()
	i := slices.IndexFunc(model.Cloths(), func(c *cloth.Cloth) bool { return slices.Contains(c.Tags, g.Tag()) })
	if i < 0 {
		return selected{}, false
	}
	return selected{model.Cloths()[i], model, model.Tuning().Cloths[i]}, true
}

func (s *selected) edit(kind string) *message.Edit {
	return message.NewEdit(kind, s.model.Alias(), s.table.Name)
}

// set changes some of the table's rows. A nil list takes its row out.
func (s *selected) set(c *kit.Context, table param.Cloth, keys ...string) bool {
	return c.Apply(s.edit("CLOTH_SET").With(param.Pick(table, keys...)...))
}

// Draw draws the controls of a group if that is cloth from a material.
func (e *Editor) Draw(c *kit.Context, g *engine.Group) {
	s, isCloth := clothOf(g)
	if !isCloth {
		return
	}
	imgui.PushIDStr("cloth")
	defer imgui.PopID()
	e.drawSliders(c, &s)
	e.brush.draw(c, &s)
	if tint := !e.noTint; kit.Checkbox(kit.T("Show the held part"), &tint) {
		e.noTint = !tint
	}
	kit.Tooltip(kit.T("What is held is orange, and what sways is blue."))
	if len(param.Or(s.table.Pieces, nil)) > 0 {
		if kit.Toggle(kit.T("Take all pieces"), false, kit.Share(2)) {
			s.set(c, param.Cloth{}, "pieces")
		}
		kit.Tooltip(kit.T("Makes every piece of the same materials sway, and not only those that were clicked."))
		imgui.SameLine()
	}
	if kit.Toggle(kit.T("Remove the cloth"), false, -1) {
		c.Apply(s.edit("CLOTH_DELETE"))
	}
	kit.Tooltip(kit.T("The surface is as the model's file has it again."))
	imgui.Separator()
}

func (e *Editor) drawSliders(c *kit.Context, s *selected) {
	table := param.Cloth{Hold: new(s.Choice.Hold), Divisions: new(s.Choice.Divisions)}
	param.Put(&table, e.dragged)
	f := form.Draft(c, &table)
	f.Defaults = param.ValuesOf(param.Cloth{Hold: new(0.0), Divisions: new(cloth.DefaultDivisions)})
	f.Rows("hold", "divisions")
	for _, value := range f.Changes() {
		e.dragged = e.dragged.With(value)
	}
	if len(e.dragged) > 0 && !imgui.IsAnyItemActive() {
		c.Apply(s.edit("CLOTH_SET").With(e.dragged...))
		e.dragged = nil
	}
}

// DrawOver is called for each frame, as a kit.Gizmo is.
func (e *Editor) DrawOver(c *kit.Context, v kit.Viewport) (hasMouse bool) {
	s, isCloth := clothOf(c.ShownGroup())
	if !isCloth || !v.InFront {
		e.brush.putDown()
		e.dragged = nil
	}
	e.showTint(c, &s, isCloth && v.InFront && (!e.noTint || e.brush.inHand()))
	switch {
	case c.View.ChoosingCloth:
		return choose(c, v)
	case e.brush.inHand():
		return e.brush.paint(c, v, &s)
	}
	return offer(c, v)
}
