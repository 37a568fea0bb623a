//go:build !headless

package ui

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/portable"
	"github.com/kazami/kazami/ui/internal/kit"
)

// bakeFields are those that a VMD and a GLB share.
func (x *exports) bakeFields() {
	b := &x.choices.baking
	x.ModelPicker()
	x.spanFields()
	kit.Slider{
		Label: kit.T("Keyframe reduction"), Max: 0.2, Digits: 3, Curved: true,
		Tooltip: kit.T("Keyframes are dropped as long as no joint moves by more than this many units."),
	}.Draw(&b.Tolerance)
	kit.Checkbox(kit.T("Close a seamless loop"), &b.Loop)
	kit.Checkbox(kit.T("Keep the dance's frame numbers"), &b.KeepFrames)
}

func (x *exports) askBake() {
	b := &x.choices.baking
	x.proposeSpan()
	hasCloth := func() bool { return x.Model() != nil && len(x.Model().Cloths()) > 0 }
	b.ShortNames = b.ShortNames || hasCloth()
	x.exportDialog(kit.T("Bake a motion"), func() string {
		kit.Hint(kit.T("Layers, IK and wind as one VMD file, for MMD and Blender."))
		x.bakeFields()
		kit.Checkbox(kit.T("Only the bones that sway"), &b.SwayingOnly)
		kit.Checkbox(kit.T("With a copy of the model with short names"), &b.ShortNames)
		kit.Tooltip(kit.T("Blender binds only the names that fit in a VMD. The copy goes into a folder beside the motion."))
		if hasCloth() {
			kit.Hint(kit.T("Only the copy has the bones of the cloth that you made."))
		}
		return ".vmd"
	}, func(path string) {
		b.Path, b.Span, b.Model = path, x.span(), x.modelAlias()
		if b.KeepFrames {
			b.From -= b.From % 2 // a frame is two steps
		}
		x.host.Bake(*b)
	})
}

func (x *exports) askGLB() {
	x.proposeSpan()
	x.exportDialog(kit.T("Export as GLB"), func() string {
		kit.Hint(kit.T("The model with its textures, morphs and final motion, for Blender, game engines and the web. Check that its terms allow this."))
		x.bakeFields()
		return ".glb"
	}, func(path string) {
		b := x.choices.baking
		b.Path, b.Span, b.Model, b.SwayingOnly, b.ShortNames = path, x.span(), x.modelAlias(), false, false
		x.host.Bake(b)
	})
}

func (x *exports) askUnreal() {
	model := x.Model()
	groups, changes, err := x.Session.Scene().UnrealGroups(model)
	if !x.Check(err) {
		return
	}
	text, err := portable.NodeText(model.Rig().Skeleton, groups, model.Scale())
	if !x.Check(err) {
		return
	}
	copyNodes := answer{kit.T("Copy"), func() {
		imgui.SetClipboardText(text)
		x.Notify(engine.LevelInfo, kit.T("Copied to the clipboard."))
	}}
	save := answer{kit.T("Save…"), func() {
		x.Browse(kit.FileRequest{Title: kit.T("Export to Unreal"), Save: true, Extensions: []string{".txt"}, Name: x.stem() + ".txt"},
			func(path string) {
				if x.Check(x.WriteFile(path, []byte(text))) {
					x.Notify(engine.LevelInfo, kit.Tf("Saved %s", path))
				}
			})
	}}
	preview := answer{kit.T("Preview as exported"), func() {
		x.Apply(message.Setting(message.NewEdit("GROUP_SET", model.Alias()), param.Group{UnrealPreview: new(true)}))
		x.Notify(engine.LevelInfo, kit.T("The groups now move as their nodes. Undo ends the preview."))
	}}
	x.dialogs.open(kit.T("Export to Unreal"), 620, func(d *dialog) {
		kit.Wrapped(kit.Ink, kit.Tf("%d KawaiiPhysics nodes, to paste into the AnimGraph of this scene's GLB. Not yet tried in Unreal itself.",
			len(groups)))
		if len(changes) > 0 {
			kit.Heading(kit.T("Converted or left out"))
			if imgui.BeginChildStrV("changes", imgui.Vec2{Y: kit.Px(200)}, 0, 0) {
				for _, change := range changes {
					kit.Hint(change)
				}
			}
			imgui.EndChild()
		}
		d.buttons(copyNodes, save, preview, cancel())
	})
}
