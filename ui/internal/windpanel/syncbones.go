//go:build !headless

package windpanel

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/kit"
)

// drawSkirtCures draws KawaiiPhysics' subdivision and sync bones. own are the sync bones of the group's own table.
func (p *groupsPanel) drawSkirtCures(c *kit.Context, f *form, g *scene.Chains, table *scene.Group, own []scene.SyncBone) {
	if *table.Solver != sim.Kawaii.String() && !*table.UnrealPreview {
		kit.Hint(kit.T("Subdivision and sync bones are for the Kawaii solver."))
		return
	}
	if rows(f, table, "BoneSubdivisionCount"); *table.BoneSubdivisionCount > 0 {
		rows(f, table, "BoneSubdivisionSimulated", "BoneSubdivisionDensifyByRadius")
	}
	if rows(f, table, "BoneConstraintSubdivisionCount"); *table.BoneConstraintSubdivisionCount > 0 {
		rows(f, table, "BoneConstraintSubdivisionFeedbackScale")
	}
	kit.Heading(kit.T("Sync bones"))
	kit.Hint(kit.T("The chains give way as a bone travels, before it touches them."))
	for i, saved := range own {
		imgui.PushIDInt(int32(i))
		subjects := []string{g.Selector(), saved.Bone}
		if open, remove := foldedRow(saved.Bone, "", &p.syncBone, kit.T("Delete the sync bone")); remove {
			c.Edit(message("SYNC_DELETE", subjects, nil))
		} else if sync, err := param.CompileSyncBone(saved, g.Model().Rig().Skeleton); open && err == nil {
			f, complete := formOver(saved), param.DescribeSyncBone(sync, g.Model().Rig().Skeleton)
			edit(c, "SYNC_SET", subjects, changes(f, &complete, func() { f.syncBone(g, &complete) }))
		}
		imgui.PopID()
	}
	bone := kit.T("Add…")
	// All of a leg's travel would throw the whole skirt about.
	if kit.Picker(kit.T("Sync bone"), &bone, allBones(g.Model().Rig().Skeleton)) && c.Edit(scene.NewMessage("SYNC_SET", g.Selector(), bone, "GlobalScale=0.3,0,0.3")) {
		p.syncBone = bone
	}
}

func (f *form) syncBone(g *scene.Chains, table *scene.SyncBone) {
	of := fieldOf[scene.SyncBone]
	rows(f, table, "GlobalScale")
	f.names(of("TargetRoots"), table.TargetRoots, bonesOf(g))
	rows(f, table, "IncludeChildBones")
	f.curve(of("ScaleCurveByBoneLengthRate"), alongChain, table.ScaleCurveByBoneLengthRate)
	f.curve(of("ScaleCurveByDeltaDistance"), curveAxes{end: 50, unit: "cm", empty: 1, top: 2}, table.ScaleCurveByDeltaDistance)
	directions := []option{{"Both", kit.T("Both ways")}, {"Positive", "+"}, {"Negative", "-"}, {"None", kit.T("(none)")}}
	f.choice(of("ApplyDirectionX"), table.ApplyDirectionX, directions...)
	f.choice(of("ApplyDirectionY"), table.ApplyDirectionY, directions...)
	f.choice(of("ApplyDirectionZ"), table.ApplyDirectionZ, directions...)
	if rows(f, table, "EnableDistanceAttenuation"); *table.EnableDistanceAttenuation {
		rows(f, table, "AttenuationInnerRadius", "AttenuationOuterRadius", "MaxAttenuationRate")
	}
}
