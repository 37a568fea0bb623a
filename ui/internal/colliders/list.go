//go:build !headless

// Package colliders edits the colliders of a group and of the scene: in a list, and by handles in the viewport.
package colliders

import (
	"cmp"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/picture/overlay"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/bodies"
	"github.com/kazami/kazami/ui/internal/form"
	"github.com/kazami/kazami/ui/internal/handles"
	"github.com/kazami/kazami/ui/internal/kit"
)

// Editor is what is remembered about colliders from frame to frame.
type Editor struct {
	handles handles.Handles
	mirror  bool // an edit is made on the other side too
	reveal  int  // frames in which the list still scrolls to a collider that was clicked in the viewport
}

// revealFrames is how long the panel takes to come to the front and unfold.
const revealFrames = 5

var shapeRow = param.SchemaOf[param.Collider]().Field("Shape")

func (e *Editor) drawMirrorSwitch() {
	kit.Checkbox(kit.T("Mirror"), &e.mirror)
	kit.Tooltip(kit.T("Makes each change on the other side too."))
}

// reshape changes a body in every group that meets it.
func (e *Editor) reshape(c *kit.Context, body bodies.Body, change param.Collider) bool {
	if e.mirror {
		return c.Apply(body.ReshapeBoth(change)...)
	}
	return c.Apply(body.Reshape(change)...)
}

// UnfoldIfClicked opens the section that is drawn next, if it holds a collider that was just clicked.
func (e *Editor) UnfoldIfClicked(selected string) {
	if e.reveal > 0 && selected != "" {
		imgui.SetNextItemOpen(true)
	}
}

// drawNew offers the shapes, and returns a new collider's table once one is chosen.
func drawNew(c *kit.Context, taken []param.Collider) (table param.Collider, chosen bool) {
	labels, at := []string{kit.T("Shape…")}, 0
	for _, shape := range form.Options(shapeRow) {
		labels = append(labels, shape.Label)
	}
	if !kit.Combo(kit.T("Add a collider"), &at, labels) {
		return table, false
	}
	shape := shapeRow.Choices[at-1]
	table.Name = asset.FreeName(shape, "%d", func(name string) bool { return param.Lookup(taken, name) != nil })
	table.Shape = &shape
	if shape == sim.InnerSphere.String() {
		table.Radius = new(200.0) // or it would pull every chain to its centre
	}
	c.View.Overlays |= overlay.Physics
	c.Selection.Collider, c.Selection.WorldCollider = "", ""
	return table, true
}

// DrawGroup lists a group's colliders. tables are all of them as they are, and own those that the document has for it.
func (e *Editor) DrawGroup(c *kit.Context, g *engine.Group, tables, own []param.Collider) {
	if table, chosen := drawNew(c, tables); chosen {
		// A new one goes on the selected bone unless that swings, or else where the chains hang from.
		skeleton, bone := g.Model().Rig().Skeleton, c.Bone()
		if bones := g.Sim().Bones(); len(bones) > 0 && (bone < 0 || slices.Contains(bones, bone)) {
			bone = skeleton.Bones()[bones[0]].Parent
		}
		if bone >= 0 {
			table.DrivingBone = &skeleton.Bones()[bone].Name
		}
		c.Selection.Collider = table.Name
		c.Apply(message.Setting(message.NewEdit("COLLIDER_SET", g.Selector(), table.Name), table))
	}
	for _, body := range bodies.Of(g, tables) {
		imgui.PushIDStr(kit.Label(body.Copies[0]))
		e.drawBody(c, body, own)
		imgui.PopID()
	}
}

func (e *Editor) drawBody(c *kit.Context, body bodies.Body, own []param.Collider) {
	row := listRow{label: body.Label(), group: body.Group, selected: &c.Selection.Collider}
	if slices.Contains(body.Copies, c.Selection.Collider) {
		c.Selection.Collider = body.Name // the handles go by the largest copy
	}
	if slices.ContainsFunc(own, func(saved param.Collider) bool { return slices.Contains(body.Copies, saved.Name) }) {
		row.removal = kit.T("Delete it, or take back the changes to a fitted one")
	}
	changes, open, remove := e.drawRow(c, row, body.Collider, own)
	if open {
		drawSharing(c, body)
		imgui.Separator()
	}
	switch change := param.TableOf[param.Collider](changes); {
	case remove:
		c.Apply(body.Revert()...)
	case change.Enabled != nil:
		c.Apply(body.Meet(body.Group, *change.Enabled)...)
	case change.Only != nil:
		c.Apply(message.NewEdit("COLLIDER_SET", body.Group.Selector(), body.Name).With(changes...))
	case len(changes) > 0:
		e.reshape(c, body, change)
	}
}

// drawSharing shows which groups meet a body, and offers to copy it to the other side.
func drawSharing(c *kit.Context, body bodies.Body) {
	if kit.Section(kit.T("Groups that meet it"), false) {
		for _, g := range kit.GroupsByTag(body.Group.Model()) {
			own, known := body.In(g)
			avoids := known && *own.Enabled
			if kit.Checkbox(g.Tag(), &avoids) {
				c.Apply(body.Meet(g, avoids)...)
			}
		}
	}
	if !body.Central() && kit.Toggle(kit.T("Copy to the other side"), false, -1) {
		c.Apply(body.CopyAcross()...)
	}
}

// DrawWorld lists the scene's colliders.
func (e *Editor) DrawWorld(c *kit.Context) {
	form.Of(c, new(c.Scene().Stage()), message.NewEdit("STAGE_SET")).Rows("floor_collision")
	own := c.Scene().Document().Colliders
	if table, chosen := drawNew(c, own); chosen {
		table.OffsetLocation, c.Selection.WorldCollider = &param.Vector{40, 80, 0}, table.Name
		c.Apply(message.Setting(message.NewEdit("WORLD_COLLIDER_SET", table.Name), table))
	}
	for _, table := range own {
		imgui.PushIDStr(kit.Label(table.Name))
		row := listRow{label: table.Name, selected: &c.Selection.WorldCollider, removal: kit.T("Delete the collider")}
		switch changes, _, remove := e.drawRow(c, row, table.Complete(), own); {
		case remove:
			c.Apply(message.NewEdit("WORLD_COLLIDER_DELETE", table.Name))
		case len(changes) > 0:
			c.Apply(message.NewEdit("WORLD_COLLIDER_SET", table.Name).With(changes...))
		}
		imgui.PopID()
	}
}

// listRow is a line of a list of colliders, which unfolds while it is selected.
type listRow struct {
	label    string
	group    *engine.Group // nil for one of the scene
	selected *string
	removal  string
}

func (e *Editor) drawRow(c *kit.Context, row listRow, table param.Collider, own []param.Collider) (changes param.Values, open,
	remove bool) {
	// Angles that have been through a rotation may come back as others, in the middle of a drag.
	if saved := param.Lookup(own, table.Name); saved != nil {
		table.OffsetRotation = cmp.Or(saved.OffsetRotation, table.OffsetRotation)
	}
	f, enabled := form.Draft(c, &table), *table.Enabled
	if kit.Checkbox("##in use", &enabled) {
		f.Set(param.ValuesOf(param.Collider{Enabled: &enabled})...)
	}
	kit.Tooltip(f.Row("Enabled").Help)
	imgui.SameLineV(0, kit.Px(2))
	wasOpen := *row.selected == table.Name
	unfolded := kit.Word(wasOpen, row.label, "")
	open, remove = kit.FoldedRow(row.label, form.LabelOf(shapeRow, *table.Shape), &unfolded, row.removal)
	if open != wasOpen {
		c.Selection.Collider, c.Selection.WorldCollider = "", ""
		if open {
			*row.selected = table.Name
			c.View.Overlays |= overlay.Physics
		}
	}
	if open {
		if e.reveal > 0 {
			imgui.SetScrollHereYV(0.25)
		}
		drawShape(f, row.group)
	}
	return f.Changes(), open, remove
}

// drawShape draws a collider of a group, or of the scene if g is nil.
func drawShape(f *form.Form, g *engine.Group) {
	const largestOnABody = 50 // cm
	f.Rows("Shape")
	if g != nil {
		f.Row("DrivingBone").Bone(g.Model().Rig().Skeleton)
	}
	for _, key := range []string{"Radius", "EndRadius", "Length"} {
		size := f.Row(key)
		if g != nil {
			size.Slider.Max = largestOnABody
		}
		size.Draw()
	}
	f.Rows("Extent", "OffsetLocation", "OffsetRotation")
	if g != nil {
		f.Row("Only").Names(kit.BonesOf(g))
	}
}
