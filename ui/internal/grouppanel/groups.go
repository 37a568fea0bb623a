//go:build !headless

// Package grouppanel is the Groups panel, which tunes the hair and cloth of a model.
package grouppanel

import (
	"cmp"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/picture/overlay"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/ui/internal/clothpanel"
	"github.com/kazami/kazami/ui/internal/colliders"
	"github.com/kazami/kazami/ui/internal/kit"
)

// Panel lists a model's groups, and shows the settings of one.
type Panel struct {
	followed [2]string // the model and the bone whose group was last selected

	colliders      colliders.Editor
	cloth          clothpanel.Editor
	link, syncBone string // the rows that are unfolded

	newTag  string
	newLink [2]string
}

// ID implements kit.Panel.
func (*Panel) ID() string { return kit.GroupsID }

// Title implements kit.Panel.
func (*Panel) Title() string { return kit.T("Groups") }

// Click implements kit.Clicker.
func (p *Panel) Click(c *kit.Context, v kit.Viewport, at imgui.Vec2, surface *engine.Group) bool {
	return clothpanel.Click(c, v, at) || p.colliders.Click(c, v, at, surface)
}

// followBone selects the group of a bone that has just been selected.
func (p *Panel) followBone(c *kit.Context) {
	now := [2]string{c.Selection.Model, c.Selection.Bone}
	if now == p.followed || c.Model() == nil {
		return
	}
	p.followed = now
	if g := c.Model().GroupOf(c.Bone()); g != nil {
		c.Selection.Group = g.Tag()
	}
}

// DrawOver implements kit.Gizmo.
func (p *Panel) DrawOver(c *kit.Context, v kit.Viewport) bool {
	p.followBone(c)
	if p.cloth.DrawOver(c, v) {
		return true
	}
	return p.colliders.DrawHandles(c, v)
}

// Draw implements kit.Panel.
func (p *Panel) Draw(c *kit.Context) {
	if c.Model() == nil {
		kit.Hint(kit.T("Open a model to tune its hair and clothes."))
		return
	}
	p.followBone(c)
	c.ModelPicker()
	if len(c.Model().Groups()) == 0 {
		kit.Wrapped(kit.Caution, kit.T("This model has no rigid bodies that swing."))
		clothpanel.ChooseButton(c)
		kit.Heading(kit.T("New group"))
		p.drawNewGroup(c)
		return
	}
	drawGroupList(c)
	clothpanel.ChooseButton(c)
	drawOverlaySwitch(c)
	if bone := c.Bone(); bone >= 0 && c.Model().GroupOf(bone) == nil {
		kit.Clipped(kit.Faint, kit.Tf("%s is in no group.", c.Selection.Bone))
	}
	p.drawGroup(c, c.ShownGroup())
	p.colliders.UnfoldIfClicked(c.Selection.WorldCollider)
	kit.Parts(
		kit.Part{Title: kit.N("Floor and scene colliders"), Draw: func() { p.colliders.DrawWorld(c) }},
		kit.Part{Title: kit.N("New group"), Draw: func() { p.drawNewGroup(c) }},
	)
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
	groups, shown := kit.GroupsByTag(c.Model()), c.ShownGroup()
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

func drawGroupRow(c *kit.Context, g *engine.Group, selected bool) {
	on := g.Enabled()
	if kit.Checkbox("##simulated", &on) {
		c.Apply(message.Setting(message.NewEdit("GROUP_SET", g.Selector()), param.Group{Enabled: &on}))
	}
	kit.Tooltip(kit.T("Whether the group swings at all."))
	imgui.SameLineV(0, kit.Px(2))
	windWidth := kit.Px(56)
	size := kit.Tf("%d bones", len(g.Sim().Bones()))
	if len(g.Sim().Bones()) == 1 {
		size = kit.T("1 bone")
	}
	if kit.LeftButton(g.Tag(), size, selected, imgui.ContentRegionAvail().X-windWidth-kit.Px(2)) {
		c.Selection.Group = g.Tag()
	}
	imgui.SameLineV(0, kit.Px(2))
	amount, slider := g.WindAmount(), kit.AmountSlider()
	slider.Label, slider.Tooltip = "##WindAmount", kit.T("How much of the wind this group feels.")
	imgui.SetNextItemWidth(windWidth)
	if slider.Draw(&amount) {
		c.Apply(message.Setting(message.NewEdit("GROUP_SET", g.Selector()), param.Group{WindAmount: &amount}))
	}
}

func (p *Panel) drawNewGroup(c *kit.Context) {
	model := c.Model()
	kit.Hint(kit.T("Click a bone in the viewport, or choose it here. It stays in place, and all below it swings."))
	kit.BonePicker(kit.T("Root bone"), &c.Selection.Bone, model.Rig().Skeleton, false)
	tag := asset.FreeName(cmp.Or(kit.TagFrom(strings.TrimSpace(p.newTag)), "Chain"), "%d", func(tag string) bool {
		return slices.ContainsFunc(model.Groups(), func(g *engine.Group) bool { return g.Tag() == tag })
	})
	kit.Input(kit.T("Tag"), tag, &p.newTag)
	label := kit.T("Make the group")
	if c.Bone() >= 0 && carriesBody(model.Rig().Skeleton, c.Bone()) {
		kit.Wrapped(kit.Caution, kit.Tf("%s moves the body, which would go limp. For a skirt, a coat or a sleeve without bones, click it and choose Make this sway.", c.Selection.Bone))
		label = kit.T("Make the body swing anyway")
	}
	imgui.BeginDisabledV(c.Bone() < 0)
	if kit.Toggle(label, false, -1) && c.Edit(message.New("GROUP_ADD", model.Alias(), tag, c.Selection.Bone)) {
		c.Selection.Group, p.newTag = tag, ""
	}
	imgui.EndDisabled()
}

// carriesBody reports whether a bone, or one below it, is a part of the body or twists one.
func carriesBody(skeleton *rig.Skeleton, root int) bool {
	return slices.ContainsFunc(skeleton.Subtree(root), func(bone int) bool {
		place, own := skeleton.Place(bone), &skeleton.Bones()[bone]
		return place.Bone == bone || place.Part.Sided() && (own.Role == rig.Twist || own.Inherit.Active())
	})
}
