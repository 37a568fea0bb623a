//go:build !headless

package windpanel

import (
	"slices"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/render"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/ui/internal/kit"
)

func shapeOptions() []option {
	return []option{
		{"Sphere", kit.T("Sphere")}, {"InnerSphere", kit.T("Inside of a sphere")}, {"Capsule", kit.T("Capsule")},
		{"TaperedCapsule", kit.T("Tapered capsule")}, {"Box", kit.T("Box")}, {"Plane", kit.T("Plane")},
	}
}

// colliderList is the colliders of a group, or of the scene.
type colliderList struct {
	prefix   string   // of its messages' types
	subjects []string // before a collider's name
	group    *scene.Chains
	tables   []scene.Collider // complete
	own      []scene.Collider // as the document has them
	open     *string
	removal  string
	initial  scene.Collider // where a new one goes
}

func (p *groupsPanel) drawColliders(c *kit.Context, g *scene.Chains, tables, own []scene.Collider) {
	// A new one goes on the selected bone unless that swings, or else where the chains hang from.
	skeleton, bone := g.Model().Rig().Skeleton, c.Bone()
	if bones := g.Sim().Bones(); len(bones) > 0 && (bone < 0 || slices.Contains(bones, bone)) {
		bone = skeleton.Bones()[bones[0]].Parent
	}
	list := colliderList{
		subjects: []string{g.Selector()}, group: g, tables: tables, own: own, open: &p.collider,
		removal: kit.T("Delete it, or take back the changes to a fitted one"),
	}
	if bone >= 0 {
		list.initial.DrivingBone = &skeleton.Bones()[bone].Name
	}
	list.draw(c)
}

func (p *groupsPanel) drawWorld(c *kit.Context) {
	floor := *orDefault(c.Scene().Stage().FloorCollision, false)
	if kit.Checkbox(kit.T("Chains stay above the floor"), &floor) {
		c.Edit(scene.NewMessage("STAGE_SET", "floor_collision="+strconv.FormatBool(floor)))
	}
	list := colliderList{
		prefix: "WORLD_", own: c.Scene().Document().Colliders, open: &p.worldCollider, removal: kit.T("Delete the collider"),
		initial: scene.Collider{OffsetLocation: &scene.Vector{40, 80, 0}},
	}
	for _, table := range list.own {
		list.tables = append(list.tables, table.Complete())
	}
	list.draw(c)
}

func (l colliderList) set(c *kit.Context, name string, assignments []string) {
	edit(c, l.prefix+"COLLIDER_SET", append(slices.Clone(l.subjects), name), assignments)
}

func (l colliderList) draw(c *kit.Context) {
	shape := ""
	if new(form).choice(field{"NewCollider", kit.T("Add a collider"), ""}, &shape, append([]option{{"", kit.T("Shape…")}}, shapeOptions()...)...) {
		*l.open = unusedName(shape, func(name string) bool {
			return slices.ContainsFunc(l.tables, func(table scene.Collider) bool { return table.Name == name })
		})
		if l.initial.Shape = &shape; shape == "InnerSphere" {
			l.initial.Radius = new(200.0) // or it would pull every chain to its centre
		}
		l.set(c, *l.open, scene.Assignments(l.initial))
		c.View.Overlays |= render.PhysicsOverlay
	}
	for _, table := range l.tables {
		imgui.PushIDStr(kit.Label(table.Name))
		l.drawRow(c, table)
		imgui.PopID()
	}
}

func (l colliderList) drawRow(c *kit.Context, table scene.Collider) {
	own, removal := scene.Collider{}, ""
	if at := slices.IndexFunc(l.own, func(saved scene.Collider) bool { return saved.Name == table.Name }); at >= 0 {
		own, removal = l.own[at], l.removal
	}
	// Angles that have been through a rotation may come back as others, in the middle of a drag.
	table.OffsetRotation = orDefault(own.OffsetRotation, *table.OffsetRotation)
	var f form
	remove := false
	changed := changes(&f, &table, func() {
		kit.Checkbox("##in use", table.Enabled)
		kit.Tooltip(kit.T("Whether the chains avoid it."))
		imgui.SameLineV(0, kit.Px(2))
		var open bool
		if open, remove = foldedRow(table.Name, labelOf(*table.Shape, shapeOptions()), l.open, removal); open {
			f.collider(l.group, &table)
			imgui.Separator()
		}
	})
	if l.set(c, table.Name, changed); remove {
		c.Edit(message(l.prefix+"COLLIDER_DELETE", l.subjects, []string{table.Name}))
	}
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

// markCollider names the unfolded colliders in the viewport.
func (p *groupsPanel) markCollider(c *kit.Context, v kit.Viewport) {
	mark := func(name string, point rig.Vec3) {
		if at, visible := v.Project(point); visible {
			v.List.AddCircleFilled(at, kit.Px(9), kit.Well.Alpha(0.8).U32())
			kit.IconTarget.Draw(v.List, at, kit.Caution)
			corner, line := at.Add(imgui.Vec2{X: kit.Px(14), Y: -imgui.TextLineHeight() / 2}), imgui.TextLineHeight()
			v.List.AddRectFilled(corner.Sub(imgui.Vec2{X: kit.Px(3)}), corner.Add(imgui.Vec2{X: kit.TextWidth(name) + kit.Px(3), Y: line}), kit.Well.Alpha(0.8).U32())
			v.List.AddTextVec2(corner, kit.Caution.U32(), kit.Plain(name))
		}
	}
	if c.View.Overlays&render.PhysicsOverlay == 0 {
		return
	}
	if g := shownGroup(c); g != nil && p.collider != "" {
		for _, placed := range g.Sim().AppendColliders(nil) {
			if placed.Name == p.collider {
				mark(placed.Name, g.Model().Placement().Apply(placed.At.Pos.Scale(1.0/rig.CentimetresPerUnit)))
			}
		}
	}
	for _, collider := range c.Scene().WorldColliders() {
		if collider.Name == p.worldCollider {
			mark(collider.Name, collider.Offset.Pos.Scale(1.0/rig.CentimetresPerUnit))
		}
	}
}
