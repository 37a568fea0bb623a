//go:build !headless

package windpanel

import (
	"slices"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/picture/overlay"
	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/ui/internal/bodies"
	"github.com/kazami/kazami/ui/internal/handles"
	"github.com/kazami/kazami/ui/internal/kit"
)

func shapeOptions() []option {
	return []option{
		{"Sphere", kit.T("Sphere")}, {"InnerSphere", kit.T("Inside of a sphere")}, {"Capsule", kit.T("Capsule")},
		{"TaperedCapsule", kit.T("Tapered capsule")}, {"Box", kit.T("Box")}, {"Plane", kit.T("Plane")},
	}
}

// colliderEditor is what the Groups panel remembers about colliders.
type colliderEditor struct {
	handles handles.Handles
	mirror  bool // an edit is made on the other side too
	reveal  int  // frames in which the list still scrolls to a collider that was clicked in the viewport
}

// revealFrames is how long the panel takes to come to the front and unfold.
const revealFrames = 5

func (e *colliderEditor) drawMirrorSwitch() {
	kit.Checkbox(kit.T("Mirror"), &e.mirror)
	kit.Tooltip(kit.T("Makes each change on the other side too."))
}

// reshape changes a body in every group that meets it.
func (e *colliderEditor) reshape(c *kit.Context, body bodies.Body, change scene.Collider) bool {
	if e.mirror {
		return c.Edit(body.ReshapeBoth(change)...)
	}
	return c.Edit(body.Reshape(change)...)
}

// unfoldIfClicked opens the section that is drawn next, if it holds a collider that was just clicked.
func (e *colliderEditor) unfoldIfClicked(selected string) {
	if e.reveal > 0 && selected != "" {
		imgui.SetNextItemOpen(true)
	}
}

// drawNew offers the shapes, and returns a new collider's table once one is chosen.
func drawNew(c *kit.Context, taken []scene.Collider) (table scene.Collider, chosen bool) {
	shape := ""
	if !new(form).choice(field{"NewCollider", kit.T("Add a collider"), ""}, &shape, append([]option{{"", kit.T("Shape…")}}, shapeOptions()...)...) || shape == "" {
		return table, false
	}
	table.Name = unusedName(shape, func(name string) bool {
		return slices.ContainsFunc(taken, func(other scene.Collider) bool { return other.Name == name })
	})
	if table.Shape = &shape; shape == "InnerSphere" {
		table.Radius = new(200.0) // or it would pull every chain to its centre
	}
	c.View.Overlays |= overlay.Physics
	c.Selection.Collider, c.Selection.WorldCollider = "", ""
	return table, true
}

func (p *groupsPanel) drawColliders(c *kit.Context, g *scene.Chains, tables, own []scene.Collider) {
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
		edit(c, "COLLIDER_SET", []string{g.Selector(), table.Name}, scene.Assignments(table))
	}
	for _, body := range bodies.Of(g, tables) {
		imgui.PushIDStr(kit.Label(body.Copies[0]))
		p.drawBody(c, body, own)
		imgui.PopID()
	}
}

func (p *groupsPanel) drawBody(c *kit.Context, body bodies.Body, own []scene.Collider) {
	row := colliderRow{label: body.Label(), group: body.Group, selected: &c.Selection.Collider}
	if slices.Contains(body.Copies, c.Selection.Collider) {
		c.Selection.Collider = body.Name // the handles go by the largest copy
	}
	if slices.ContainsFunc(own, func(saved scene.Collider) bool { return slices.Contains(body.Copies, saved.Name) }) {
		row.removal = kit.T("Delete it, or take back the changes to a fitted one")
	}
	change, open, remove := p.drawRow(c, row, body.Collider, own)
	var shared []scene.Message
	if open {
		shared = drawSharing(body)
		imgui.Separator()
	}
	switch {
	case remove:
		c.Edit(body.Revert()...)
	case change.Enabled != nil:
		c.Edit(body.Meet(body.Group, *change.Enabled)...)
	case change.Only != nil:
		edit(c, "COLLIDER_SET", []string{body.Group.Selector(), body.Name}, scene.Assignments(change))
	case change != scene.Collider{}:
		p.reshape(c, body, change)
	default:
		c.Edit(shared...)
	}
}

// drawSharing shows which groups meet a body, and offers to copy it to the other side.
func drawSharing(body bodies.Body) (messages []scene.Message) {
	if kit.Section(kit.T("Groups that meet it"), false) {
		for _, g := range groupsByTag(body.Group.Model()) {
			own, known := body.In(g)
			if avoids := known && *own.Enabled; kit.Checkbox(g.Tag(), &avoids) {
				messages = body.Meet(g, avoids)
			}
		}
	}
	if !body.Central() && kit.Toggle(kit.T("Copy to the other side"), false, -1) {
		messages = body.CopyAcross()
	}
	return messages
}

func (p *groupsPanel) drawWorld(c *kit.Context) {
	floor := *orDefault(c.Scene().Stage().FloorCollision, false)
	if kit.Checkbox(kit.T("Chains stay above the floor"), &floor) {
		c.Edit(scene.NewMessage("STAGE_SET", "floor_collision="+strconv.FormatBool(floor)))
	}
	own := c.Scene().Document().Colliders
	if table, chosen := drawNew(c, own); chosen {
		table.OffsetLocation, c.Selection.WorldCollider = &scene.Vector{40, 80, 0}, table.Name
		edit(c, "WORLD_COLLIDER_SET", []string{table.Name}, scene.Assignments(table))
	}
	for _, table := range own {
		imgui.PushIDStr(kit.Label(table.Name))
		row := colliderRow{label: table.Name, selected: &c.Selection.WorldCollider, removal: kit.T("Delete the collider")}
		change, _, remove := p.drawRow(c, row, table.Complete(), own)
		if edit(c, "WORLD_COLLIDER_SET", []string{table.Name}, scene.Assignments(change)); remove {
			c.Edit(scene.NewMessage("WORLD_COLLIDER_DELETE", table.Name))
		}
		imgui.PopID()
	}
}

// colliderRow is a line of a list of colliders, which unfolds while it is selected.
type colliderRow struct {
	label    string
	group    *scene.Chains // nil for one of the scene
	selected *string
	removal  string
}

// drawRow returns the values that have been changed.
func (e *colliderEditor) drawRow(c *kit.Context, row colliderRow, table scene.Collider, own []scene.Collider) (change scene.Collider, open, remove bool) {
	// Angles that have been through a rotation may come back as others, in the middle of a drag.
	if at := slices.IndexFunc(own, func(saved scene.Collider) bool { return saved.Name == table.Name }); at >= 0 {
		table.OffsetRotation = orDefault(own[at].OffsetRotation, *table.OffsetRotation)
	}
	edited := scene.Collider{
		Enabled: new(*table.Enabled), Shape: new(*table.Shape), DrivingBone: new(*orDefault(table.DrivingBone, "")), Only: new(*orDefault(table.Only, nil)),
		OffsetLocation: new(*table.OffsetLocation), OffsetRotation: new(*table.OffsetRotation), Extent: new(*table.Extent),
		Radius: new(*table.Radius), EndRadius: new(*table.EndRadius), Length: new(*table.Length),
	}
	table.DrivingBone, table.Only = orDefault(table.DrivingBone, ""), orDefault(table.Only, nil)
	kit.Checkbox("##in use", edited.Enabled)
	kit.Tooltip(kit.T("Whether the chains avoid it."))
	imgui.SameLineV(0, kit.Px(2))
	wasOpen, unfolded := *row.selected == table.Name, ""
	if wasOpen {
		unfolded = row.label
	}
	open, remove = foldedRow(row.label, labelOf(*table.Shape, shapeOptions()), &unfolded, row.removal)
	if open != wasOpen {
		if c.Selection.Collider, c.Selection.WorldCollider = "", ""; open {
			*row.selected = table.Name
			c.View.Overlays |= overlay.Physics
		}
	}
	if !open && *edited.Enabled == *table.Enabled {
		return change, open, remove
	}
	if open && e.reveal > 0 {
		imgui.SetScrollHereYV(0.25)
	}
	if open {
		new(form).collider(row.group, &edited)
	}
	for differing := range param.Differences(&edited, &table) {
		param.Put(&change, param.Pick(edited, differing.Key))
	}
	change.Name = ""
	return change, open, remove
}

// collider draws one of a group, or of the scene if g is nil.
func (f *form) collider(g *scene.Chains, table *scene.Collider) {
	f.choice(field{"Shape", kit.T("Shape"), ""}, table.Shape, shapeOptions()...)
	size := length(200)
	if g != nil {
		size = length(50)
		kit.BonePicker(kit.T("On bone"), table.DrivingBone, g.Model().Rig().Skeleton, false)
	}
	switch shape := *table.Shape; shape {
	case "Plane":
	case "Box":
		if f.vector(field{"Extent", kit.T("Half size (cm)"), ""}, table.Extent[:], 0.1, 1) {
			*table.Extent = scene.Vector{max(table.Extent[0], 0), max(table.Extent[1], 0), max(table.Extent[2], 0)}
		}
	default:
		f.number(field{"Radius", kit.T("Radius"), ""}, size, table.Radius)
		if shape == "TaperedCapsule" {
			f.number(field{"EndRadius", kit.T("Other radius"), ""}, size, table.EndRadius)
		}
		if strings.HasSuffix(shape, "Capsule") {
			f.number(field{"Length", kit.T("Length"), kit.T("Between the centres of its ends.")}, size, table.Length)
		}
	}
	f.vector(field{"OffsetLocation", kit.T("Offset (cm)"), ""}, table.OffsetLocation[:], 0.1, 1)
	if !strings.HasSuffix(*table.Shape, "Sphere") {
		f.vector(field{"OffsetRotation", kit.T("Turn (°)"), ""}, table.OffsetRotation[:], 0.5, 0)
	}
	if g != nil {
		f.names(field{"Only", kit.T("Only these bones"), kit.T("The bones that avoid it. With none listed, all do.")}, table.Only, bonesOf(g))
	}
}
