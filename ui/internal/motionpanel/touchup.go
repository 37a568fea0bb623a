//go:build !headless

package motionpanel

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/ik"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/track"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/ui/internal/form"
	"github.com/kazami/kazami/ui/internal/handles"
	"github.com/kazami/kazami/ui/internal/kit"
)

// touchUps edits the selected bone over the motions.
type touchUps struct {
	handles handles.Handles
	bone    string // that the handles' mode was chosen for
}

// touchUpOf returns a bone's values in force.
func touchUpOf(model *engine.Model, bone string) param.TouchUp {
	own := param.Or(param.Lookup(model.Tuning().Bones, bone), param.TouchUp{})
	return param.TouchUp{Name: bone, Rotation: new(param.Or(own.Rotation, param.Vector{})),
		Position: new(param.Or(own.Position, param.Vector{}))}
}

func (t *touchUps) draw(c *kit.Context, model *engine.Model) {
	skeleton := model.Rig().Skeleton
	kit.BonePicker(kit.T("Bone"), &c.Selection.Bone, skeleton, true)
	if bone := c.Bone(); bone == rig.None {
		kit.Hint(kit.T("Click a bone in the viewport, and drag a ring to turn it over the motion."))
	} else {
		t.boneRows(c, model, bone)
	}
	touched := model.Tuning().Bones
	if len(touched) == 0 {
		return
	}
	kit.Heading(kit.T("Touched up"))
	kit.BoxedList("touched", len(touched), 8, imgui.FrameHeightWithSpacing(), func(i int) {
		name := touched[i].Name
		if kit.NameCell(name, kit.Ink, name == c.Selection.Bone, kit.IconsWidth(1)) {
			c.Selection.Bone = name
		}
		kit.AtRight(kit.IconsWidth(1))
		if kit.IconButton(kit.IconTrash, kit.T("Give the bone back to the motions"), false) {
			removeTouchUp(c, model, name)
		}
	})
}

// removeTouchUp also removes the bone's keyframes, which would bring it back.
func removeTouchUp(c *kit.Context, model *engine.Model, bone string) {
	keysIt := func(t track.Track) bool {
		subject := t.Complete()
		return subject.Table == param.Bones && subject.Target == model.Alias() && subject.Entry == bone
	}
	if slices.ContainsFunc(c.Session.Timeline().Tracks, keysIt) && !c.Session.Recording() {
		c.Change("BONE_DELETE", func(doc *document.Document) {
			entry := kit.EntryOf(doc, model.Alias())
			doc.Tracks, entry.Bones = slices.DeleteFunc(doc.Tracks, keysIt), param.Without(entry.Bones, bone)
		})
		return
	}
	c.Apply(message.NewEdit("BONE_DELETE", model.Alias(), bone))
}

func (t *touchUps) boneRows(c *kit.Context, model *engine.Model, bone int) {
	skeleton := model.Rig().Skeleton
	if t.bone != c.Selection.Bone {
		t.bone, t.handles.Mode = c.Selection.Bone, handles.Turn
		if skeleton.Bones()[bone].Role == rig.IKGoal {
			t.handles.Mode = handles.Move
		}
	}
	kit.Row(kit.T("Handles"))
	turning := t.handles.Mode == handles.Turn
	if kit.Either(&turning, kit.T("Move"), kit.T("Turn")) {
		t.handles.Mode = map[bool]handles.Mode{false: handles.Move, true: handles.Turn}[turning]
	}
	table := touchUpOf(model, t.bone)
	form.Of(c, &table, message.NewEdit("BONE_SET", model.Alias(), t.bone)).Rows("rotation", "position")
	for _, status := range model.Solver().Statuses(model.Pose()) {
		if status.State != ik.On || status.GoalBone == rig.None || !slices.Contains(status.Bones[:len(status.Bones)-1], bone) {
			continue
		}
		goal := kit.BoneName(model, status.GoalBone)
		kit.Hint(kit.T("IK places this bone, and overrules most of a turn."))
		if kit.Toggle(kit.Tf("Move %s instead", goal), false, -1) {
			c.Selection.Bone = goal
		}
		break
	}
	if parent := skeleton.Bones()[bone].Parent; parent != rig.None &&
		kit.Toggle(kit.Tf("Select its parent, %s", kit.BoneName(model, parent)), false, -1) {
		c.Selection.Bone = kit.BoneName(model, parent)
	}
	kit.Heading(kit.T("Who drives it"))
	boneDrivers(c, model, bone)
}

// DrawOver implements kit.Gizmo. The selected bone has handles while its touch-up is in view.
func (p *Panel) DrawOver(c *kit.Context, v kit.Viewport) (hasMouse bool) {
	model, bone := c.Model(), c.Bone()
	if !v.InFront || p.page != posePage || bone == rig.None {
		return false
	}
	c.Selection.Surface = kit.Surface{} // its offer to make cloth would lie over the rings
	h, table, joint := &p.touchUps.handles, touchUpOf(model, c.Selection.Bone), model.World(bone)
	solid := handles.Solid{Scale: model.Scale()}
	solid.Offset = rig.Transform{Rot: param.Turn(*table.Rotation)}
	solid.Carrier = rig.Transform{Pos: joint.Pos, Rot: joint.Rot.Mul(solid.Offset.Rot.Inverse())}
	if h.Mode == handles.Move {
		solid.Carrier.Rot = model.Placement().Rot
		if parent := model.Rig().Skeleton.Bones()[bone].Parent; parent != rig.None {
			solid.Carrier.Rot = model.World(parent).Rot
		}
		solid.Offset.Pos = table.Position.File().Scale(rig.CentimetresPerUnit)
		solid.Carrier.Pos = solid.Carrier.Apply(table.Position.File().Scale(-model.Scale()))
	}
	switch outcome := h.Draw(v, solid); {
	case outcome.Cancelled && !c.Session.Recording():
		c.Session.Undo()
	case outcome.Change == nil:
		return outcome.HasMouse
	default:
		changed := param.TouchUp{Rotation: outcome.Change.OffsetRotation}
		if centimetres := outcome.Change.OffsetLocation; centimetres != nil {
			changed.Position = new(param.Rounded(param.VectorOf(centimetres.File().Scale(1.0 / rig.CentimetresPerUnit))))
		}
		if !c.Apply(message.Setting(message.NewEdit("BONE_SET", model.Alias(), table.Name), changed)) {
			h.Drop() // or every frame would repeat the notice
		}
	}
	return true
}
