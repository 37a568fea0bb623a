//go:build !headless

package windpanel

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/picture/overlay"
	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/ui/internal/kit"
)

const groupsID = "groups"

type groupsPanel struct {
	followed [2]string // the model and the bone whose group was last selected

	colliderEditor
	link, syncBone string // the rows that are unfolded

	newTag  string
	newLink [2]string
}

func (*groupsPanel) ID() string    { return groupsID }
func (*groupsPanel) Title() string { return kit.T("Groups") }

// followBone selects the group of a bone that has just been selected.
func (p *groupsPanel) followBone(c *kit.Context) {
	now := [2]string{c.Selection.Model, c.Selection.Bone}
	if now == p.followed || c.Model() == nil {
		return
	}
	p.followed = now
	if g := c.Model().GroupOf(c.Bone()); g != nil {
		c.Selection.Group = g.Tag()
	}
}

func (p *groupsPanel) DrawOver(c *kit.Context, v kit.Viewport) bool {
	p.followBone(c)
	p.reveal = max(p.reveal-1, 0)
	return p.drawHandles(c, v)
}

func (p *groupsPanel) Draw(c *kit.Context) {
	if c.Model() == nil {
		kit.Hint(kit.T("Open a model to tune its hair and clothes."))
		return
	}
	p.followBone(c)
	c.ModelPicker()
	if len(c.Model().Groups()) == 0 {
		kit.Wrapped(kit.Caution, kit.T("This model has no rigid bodies that swing."))
		p.drawNewGroup(c)
		return
	}
	drawGroupList(c)
	drawOverlaySwitch(c)
	if bone := c.Bone(); bone >= 0 && c.Model().GroupOf(bone) == nil {
		kit.Clipped(kit.Faint, kit.Tf("%s is in no group.", c.Selection.Bone))
	}
	p.drawGroup(c, c.ShownGroup())
	p.unfoldIfClicked(c.Selection.WorldCollider)
	if kit.Section(kit.T("Floor and scene colliders"), false) {
		imgui.PushIDStr("world")
		p.drawWorld(c)
		imgui.PopID()
	}
	if kit.Section(kit.T("New group"), false) {
		p.drawNewGroup(c)
	}
}

func drawOverlaySwitch(c *kit.Context) {
	on := c.View.Overlays&overlay.Physics != 0
	if kit.Checkbox(kit.T("Show chains and colliders"), &on) {
		c.View.Overlays ^= overlay.Physics
	}
	kit.Tooltip(kit.T("Click a collider in the viewport to shape it, or hair or cloth to find its group."))
	imgui.PushStyleVarX(imgui.StyleVarItemSpacing, kit.Px(2))
	defer imgui.PopStyleVar()
	width := kit.Share(3)
	if kit.Toggle(kit.T("All groups"), c.View.AllGroups, width) {
		c.View.AllGroups, c.View.Solo, c.View.Overlays = !c.View.AllGroups, false, c.View.Overlays|overlay.Physics
	}
	kit.Tooltip(kit.T("Draws the chains of the other groups too."))
	imgui.SameLine()
	if kit.Toggle(kit.T("Solo"), c.View.Solo, width) {
		c.View.Solo, c.View.AllGroups = !c.View.Solo, false
	}
	kit.Tooltip(kit.T("Shows only this group swinging. The scene and its exports do not change."))
	imgui.SameLine()
	if kit.Toggle(kit.T("Grab"), c.View.Grabbing, width) {
		c.View.Grabbing = !c.View.Grabbing
	}
	kit.Tooltip(kit.T("Drag hair or cloth in the viewport and let go. Ctrl+drag always does this."), "GRAB")
}

func drawGroupList(c *kit.Context) {
	const mostRows = 6.5 // half a row shows that there are more
	groups, shown := groupsByTag(c.Model()), c.ShownGroup()
	gap := kit.Px(1)
	visible := imgui.BeginChildStrV("groups", imgui.Vec2{Y: min(float32(len(groups)), mostRows) * (imgui.FrameHeight() + gap)}, 0, 0)
	imgui.PushStyleVarY(imgui.StyleVarItemSpacing, gap)
	if visible {
		storage, last := imgui.StateStorage(), imgui.IDStr("last shown")
		for i, g := range groups {
			imgui.PushIDInt(int32(i))
			drawGroupRow(c, g, g == shown)
			if g == shown && storage.Int(last) != int32(i) {
				storage.SetInt(last, int32(i))
				imgui.InternalScrollToItem()
			}
			imgui.PopID()
		}
	}
	imgui.PopStyleVar()
	imgui.EndChild()
}

func drawGroupRow(c *kit.Context, g *scene.Chains, selected bool) {
	if on := g.Enabled(); kit.Checkbox("##simulated", &on) {
		c.Edit(scene.NewMessage("GROUP_SET", g.Selector(), "Enabled="+strconv.FormatBool(on)))
	}
	kit.Tooltip(kit.T("Whether the group swings at all."))
	imgui.SameLineV(0, kit.Px(2))
	wind := kit.T("Wind")
	windWidth := kit.TextWidth(wind) + kit.Px(14)
	size := kit.Tf("%d bones", len(g.Sim().Bones()))
	if len(g.Sim().Bones()) == 1 {
		size = kit.T("1 bone")
	}
	if leftButton(g.Tag(), size, selected, imgui.ContentRegionAvail().X-windWidth-kit.Px(2)) {
		c.Selection.Group = g.Tag()
	}
	imgui.SameLineV(0, kit.Px(2))
	blown := false
	for i := range g.Sim().WindCount() {
		params, _ := g.Sim().WindParams(i)
		blown = blown || params.Enabled
	}
	if kit.Toggle(wind, blown, windWidth) {
		c.Edit(scene.NewMessage("WIND_SET", g.Selector(), "Enabled="+strconv.FormatBool(!blown)))
	}
	kit.Tooltip(kit.T("Whether the wind blows at this group."))
}

// ownTable returns what the document changes for this very group.
func ownTable(g *scene.Chains) scene.Group {
	for _, table := range g.Model().Tuning().Groups {
		if table.Tag == g.Tag() {
			return table
		}
	}
	return scene.Group{}
}

func (p *groupsPanel) drawGroup(c *kit.Context, g *scene.Chains) {
	kit.Heading(g.Tag())
	table, own := g.Describe(), ownTable(g)
	if !g.Derived() {
		own.Roots = nil // they are what defines it
	}
	f := formOver(own)
	f.keyedBy(c, "GROUP_SET", g.Selector())
	edit(c, "GROUP_SET", []string{g.Selector()}, changes(f, &table, func() {
		f.settings(&table)
		drawGroupActions(c, g, own)
		for _, section := range []struct {
			title string
			draw  func()
		}{
			{kit.N("Colliders"), func() { p.drawColliders(c, g, table.Colliders, own.Colliders) }},
			{kit.N("Bones and tips"), func() { f.chains(g, &table) }},
			{kit.N("Sideways links"), func() { f.links(&table); p.drawLinks(c, g, table.Links) }},
			{kit.N("Legs through a skirt"), func() { p.drawSkirtCures(c, f, g, &table, own.SyncBones) }},
			{kit.N("Steps, forces and jumps"), func() { f.solver(g, &table) }},
			{kit.N("Unreal text"), func() { drawUnrealGroup(c, g, &table) }},
		} {
			if section.title == "Colliders" {
				p.unfoldIfClicked(c.Selection.Collider)
			}
			if kit.Section(kit.T(section.title), false) {
				imgui.PushIDStr(section.title)
				section.draw()
				imgui.PopID()
			}
		}
	}))
}

func drawGroupActions(c *kit.Context, g *scene.Chains, own scene.Group) {
	imgui.Spacing()
	imgui.PushStyleVarX(imgui.StyleVarItemSpacing, kit.Px(2))
	defer imgui.PopStyleVar()
	width := kit.Share(3)
	if kit.Toggle(kit.T("Settle"), false, width) {
		start(c, scene.NewMessage("GROUP_RESET", g.Selector()))
	}
	kit.Tooltip(kit.T("Puts the chains back on the pose. Gusts and multipliers carry on."), "GROUP_RESET")
	imgui.SameLine()
	if kit.Toggle(kit.T("Re-initialise"), false, width) {
		start(c, scene.NewMessage("GROUP_REINIT", g.Selector()))
	}
	kit.Tooltip(kit.T("Also restarts its clocks, and drops its gusts, forces and multipliers."), "GROUP_REINIT")
	imgui.SameLine()
	if !g.Derived() {
		if kit.Toggle(kit.T("Delete group"), false, width) {
			c.Edit(scene.NewMessage("GROUP_DELETE", g.Selector()))
		}
		return
	}
	imgui.BeginDisabledV(len(scene.Assignments(own))+len(own.Colliders)+len(own.Links)+len(own.Forces)+len(own.SyncBones) == 0)
	if kit.Toggle(kit.T("Revert all"), false, width) {
		revert(c, g, own.Winds)
	}
	imgui.EndDisabled()
	kit.Tooltip(kit.T("Takes back every change to this group, except to its wind."))
}

// revert makes a group as it was derived. It keeps its winds, or it would be the only one to fall still.
func revert(c *kit.Context, g *scene.Chains, winds []scene.Wind) {
	messages := []scene.Message{scene.NewMessage("GROUP_DELETE", g.Selector())}
	for i, wind := range winds {
		if assignments := scene.Assignments(wind); i > 0 {
			messages = append(messages, message("WIND_ADD", []string{g.Selector()}, assignments))
		} else if len(assignments) > 0 {
			messages = append(messages, message("WIND_SET", []string{g.Selector(), "Wind=1"}, assignments))
		}
	}
	c.Edit(messages...)
}

func (p *groupsPanel) drawNewGroup(c *kit.Context) {
	model := c.Model()
	kit.Hint(kit.T("Click a bone in the viewport, or choose it here. It stays in place, and all below it swings."))
	kit.BonePicker(kit.T("Root bone"), &c.Selection.Bone, model.Rig().Skeleton, false)
	tag := unusedName(cmp.Or(tagFrom(strings.TrimSpace(p.newTag)), "Chain"), func(tag string) bool {
		return slices.ContainsFunc(model.Groups(), func(g *scene.Chains) bool { return g.Tag() == tag })
	})
	kit.Input(kit.T("Tag"), tag, &p.newTag)
	imgui.BeginDisabledV(c.Bone() < 0)
	if kit.Toggle(kit.T("Make the group"), false, -1) && c.Edit(scene.NewMessage("GROUP_ADD", model.Alias(), tag, c.Selection.Bone)) {
		c.Selection.Group, p.newTag = tag, ""
	}
	imgui.EndDisabled()
}
