//go:build !headless

package grouppanel

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/ui/internal/form"
	"github.com/kazami/kazami/ui/internal/kit"
)

// drawSkirtCures draws KawaiiPhysics' subdivision and sync bones.
func (p *Panel) drawSkirtCures(s shown) {
	c, selector, skeleton := s.c, s.group.Selector(), s.group.Model().Rig().Skeleton
	s.Rows("BoneSubdivisionCount", "BoneSubdivisionSimulated", "BoneSubdivisionDensifyByRadius",
		"BoneConstraintSubdivisionCount", "BoneConstraintSubdivisionFeedbackScale")
	kit.Heading(kit.T("Sync bones"))
	kit.Hint(kit.T("The chains give way as a bone travels, before it touches them."))
	for i, saved := range s.own.SyncBones {
		imgui.PushIDInt(int32(i))
		if open, remove := kit.FoldedRow(saved.Bone, "", &p.syncBone, kit.T("Delete the sync bone")); remove {
			c.Apply(message.NewEdit("SYNC_DELETE", selector, saved.Bone))
		} else if sync, err := param.CompileSyncBone(saved, skeleton); open && err == nil {
			table := param.DescribeSyncBone(sync, skeleton)
			drawSyncBone(form.Of(c, &table, message.NewEdit("SYNC_SET", selector, saved.Bone)).Owning(param.ValuesOf(saved)), s.group)
		}
		imgui.PopID()
	}
	bone := kit.T("Add…")
	first := param.SyncBone{GlobalScale: &param.Vector{0.3, 0, 0.3}} // all of a leg's travel would throw the whole skirt about
	if kit.Picker(kit.T("Sync bone"), &bone, kit.AllBones(skeleton)) &&
		c.Apply(message.Setting(message.NewEdit("SYNC_SET", selector, bone), first)) {
		p.syncBone = bone
	}
}

func drawSyncBone(f *form.Form, g *engine.Group) {
	f.Rows("GlobalScale")
	f.Row("TargetRoots").Names(kit.BonesOf(g))
	byDistance := f.Row("ScaleCurveByDeltaDistance")
	byDistance.Axes = form.Axes{End: 50, Unit: "cm", Empty: 1, Top: 2}
	byDistance.Draw()
	f.All("GlobalScale", "TargetRoots", "ScaleCurveByDeltaDistance")
}
