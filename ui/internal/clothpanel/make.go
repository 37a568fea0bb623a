//go:build !headless

package clothpanel

import (
	"cmp"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/cloth"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/picture/overlay"
	"github.com/kazami/kazami/ui/internal/kit"
)

// ChooseButton draws the button after which a click in the viewport makes cloth.
func ChooseButton(c *kit.Context) {
	if kit.Toggle(kit.T("Make cloth sway…"), c.View.ChoosingCloth, -1) {
		c.View.ChoosingCloth = !c.View.ChoosingCloth
	}
	kit.Tooltip(kit.T("Then click a flag, a curtain, a coat or a sleeve that has no bones of its own."), "CLOTH_SET")
}

// choose waits for a click on a surface. A drag still moves the camera.
func choose(c *kit.Context, v kit.Viewport) (hasMouse bool) {
	kit.Badge(v.List, imgui.Vec2{X: (v.Min.X + v.Max.X) / 2, Y: v.Min.Y + kit.Px(20)},
		kit.T("Click the cloth that should sway. Esc cancels."), kit.Accent)
	if imgui.IsKeyPressedBool(imgui.KeyEscape) {
		c.View.ChoosingCloth = false
	}
	if v.Hovered {
		imgui.SetMouseCursor(imgui.MouseCursorHand)
	}
	return false
}

// Click takes the click that ChooseButton waits for.
func Click(c *kit.Context, v kit.Viewport, at imgui.Vec2) (taken bool) {
	if !c.View.ChoosingCloth {
		return false
	}
	if surface := v.SurfaceAt(at); surface.Model != "" && makeSway(c, surface) {
		c.View.ChoosingCloth = false
	}
	return true
}

// offer draws buttons beside the surface that was clicked last, if that does not sway.
func offer(c *kit.Context, v kit.Viewport) (hasMouse bool) {
	surface := c.Selection.Surface
	model := c.Scene().Model(surface.Model)
	if imgui.IsKeyPressedBool(imgui.KeyEscape) || model == nil || surface.Material >= len(model.Rig().Materials) {
		c.Selection.Surface = kit.Surface{}
		return false
	}
	at, seen := v.Project(surface.World)
	if !seen || surface.Sways || c.View.Overlays&(overlay.Bones|overlay.IK) != 0 ||
		imgui.IsMouseDragging(imgui.MouseButtonLeft) && !v.Hovered {
		return false
	}
	if at.X < v.Min.X || at.X > v.Max.X || at.Y < v.Min.Y || at.Y > v.Max.Y {
		return false
	}
	v.List.AddCircleFilled(at, kit.Px(3), kit.Accent.U32())
	corner := imgui.Vec2{X: min(at.X+kit.Px(14), v.Max.X-kit.Px(150)), Y: min(at.Y+kit.Px(14), v.Max.Y-kit.Px(70))}
	button := func(label, help string) bool {
		imgui.SetCursorScreenPos(corner)
		corner.Y += imgui.FrameHeightWithSpacing()
		pressed := kit.Button(label)
		hasMouse = hasMouse || imgui.IsItemHovered() || imgui.IsItemActive() || pressed
		kit.Tooltip(help)
		return pressed
	}
	if button(kit.T("Make this sway"), kit.T("Lays bones over this piece and those like it. The model's file is not changed.")) {
		makeSway(c, surface)
	} else if s, isCloth := clothOf(c.Group()); isCloth && s.model == model &&
		button(kit.Tf("Add to %s", s.table.Name), kit.T("They then sway as one group.")) {
		addTo(c, &s, surface)
	}
	return hasMouse
}

// piecesLike returns the clicked piece and those of its size, such as the other sleeve.
func piecesLike(model *engine.Model, surface kit.Surface) (pieces []param.Vector) {
	for _, at := range cloth.Alike(model.BareRig(), surface.Material, surface.Rest) {
		pieces = append(pieces, param.Rounded(param.VectorOf(at)))
	}
	return pieces
}

func makeSway(c *kit.Context, surface kit.Surface) bool {
	model := c.Scene().Model(surface.Model)
	material := cloth.MaterialName(model.Rig(), surface.Material)
	wanted := ""
	if !strings.HasPrefix(material, "#") {
		wanted = kit.TagFrom(material)
	}
	name := asset.FreeName(cmp.Or(wanted, "Cloth"), "%d", func(name string) bool {
		return slices.ContainsFunc(model.Groups(), func(g *engine.Group) bool { return strings.HasPrefix(g.Tag()+".", name+".") })
	})
	table := param.Cloth{Materials: &[]string{material}, Pieces: new(piecesLike(model, surface))}
	c.Session.EndEdit()
	if !c.Apply(message.NewEdit("CLOTH_SET", model.Alias(), name).With(param.Pick(table, "materials", "pieces")...)) {
		return false
	}
	c.SelectModel(surface.Model)
	c.Selection.Group, c.Selection.Bone, c.Selection.Surface = name, "", kit.Surface{}
	c.Show(kit.GroupsID)
	return true
}

func addTo(c *kit.Context, s *selected, surface kit.Surface) {
	table := s.table
	if !slices.Contains(s.Choice.Materials, surface.Material) {
		table.Materials = new(append(slices.Clone(*table.Materials), cloth.MaterialName(s.model.Rig(), surface.Material)))
	}
	if len(s.Choice.Pieces) > 0 { // otherwise all pieces are taken, of the new material too
		table.Pieces = new(slices.Concat(*table.Pieces, piecesLike(s.model, surface)))
	}
	before := len(s.Triangles)
	if !s.set(c, table, "materials", "pieces") {
		return
	}
	c.Selection.Bone, c.Selection.Surface = "", kit.Surface{}
	if after, _ := clothOf(c.Group()); after.Cloth != nil && len(after.Triangles) == before {
		c.Notify(engine.LevelWarning, kit.T("No more sways than before: that part is held, or is no sheet."))
	}
}
