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

func init() {
	kit.Translations(map[string]string{
		"Legs through a skirt": "脚の貫通対策", "Sync bones": "同期ボーン", "Sync bone": "同期ボーン", "Delete the sync bone": "同期ボーンを削除", "Both ways": "両方向",
		"Particles on a bone": "ボーン上の粒子", "They feel forces too": "力も受ける", "More, until they touch": "隙間がなくなるまで増やす",
		"Particles on a link": "リンク上の粒子", "Push handed on": "押しを伝える量",
		"Bones that follow": "追従するボーン", "And what hangs from them": "子のボーンも含める", "Share along the chain": "チェーンに沿った割合",
		"Share of its travel": "移動の割合", "By its travel": "移動量による倍率", "Along X": "X 方向", "Along Y": "Y 方向", "Along Z": "Z 方向",
		"Less far from it": "離れるほど弱める", "In full up to": "弱まり始める距離", "Least from": "最も弱まる距離", "Share lost there": "弱める割合",

		"File > Export to Unreal copies whole groups.": "グループ全体は「ファイル > Unreal に書き出す」でコピーできます。",
		"Preview as exported":                          "書き出す状態でプレビュー",
		"Otherwise they only collide.":                 "オフでは衝突だけを行います。",
		"The count is then a minimum.":                 "指定した数は最小値になります。",
		"Along each of the model's axes.":              "モデルの軸ごとの値です。",

		"Subdivision and sync bones are for the Kawaii solver.":                                             "細分化と同期ボーンは Kawaii ソルバー用です。",
		"The chains give way as a bone travels, before it touches them.":                                    "ボーンの移動に合わせて、触れる前にチェーンがよけます。",
		"Inserted between its joints, so that a limb cannot slip through. Only the Kawaii solver reads it.": "関節の間に挿入して、手足がすり抜けないようにします。Kawaii ソルバーだけが使います。",
		"They collide, and hand the push on to the link's ends. Only the Kawaii solver reads it.":           "衝突して、押された分をリンクの両端に伝えます。Kawaii ソルバーだけが使います。",
		"The bones that follow it. With none, every chain does.":                                            "追従するボーンです。空ならすべてのチェーンが追従します。",
		"A factor for each distance that it has travelled, in cm.":                                          "移動した距離（cm）ごとの倍率です。",
	})
}
