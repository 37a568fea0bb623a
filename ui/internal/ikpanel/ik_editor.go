//go:build !headless

package ikpanel

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/ik"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/ui/internal/form"
	"github.com/kazami/kazami/ui/internal/kit"
)

// heads lists the bones that a chain to tip can start from, the nearest first.
func heads(skeleton *rig.Skeleton, tip int, kind ik.Kind) (names []string) {
	for bone := tip; bone != rig.None; bone = skeleton.Bones()[bone].Parent {
		if bone != tip || kind == ik.LookAt {
			names = append(names, skeleton.Bones()[bone].Name)
		}
	}
	return names
}

func kindField(kind *ik.Kind) bool {
	kit.Row(kit.T("Type"), kit.T("Position brings the tip to the goal. LookAt points the tip at it."))
	looks := *kind == ik.LookAt
	changed := kit.Either(&looks, ik.Position.String(), ik.LookAt.String())
	*kind = ik.Position
	if looks {
		*kind = ik.LookAt
	}
	return changed
}

func (p *Panel) editor(c *kit.Context, k controller) {
	imgui.PushIDStr(kit.Label(k.Controller.Name))
	kit.Heading(kit.Fit(k.Controller.Name, imgui.ContentRegionAvail().X))
	k.goalFields(c)
	k.chainFields(c)
	imgui.PopID()
	if kit.Section(kit.T("Solver"), false) {
		k.solverFields(c)
	}
	if !k.Own && kit.Section(kit.T("Limits and bend"), false) {
		p.limitFields(c, k)
	}
	imgui.Spacing()
	if k.Own {
		kit.Hint(kit.T("The type, chain and limits of a model's own IK are fixed. To change them, switch it off and add a controller."))
		edited := slices.ContainsFunc(k.model.Tuning().IK, func(t param.Controller) bool { return t.Name == k.Controller.Name })
		if edited && kit.Button(kit.T("Revert to the model's settings")) {
			c.Apply(k.edit("IK_DELETE"))
		}
	} else if kit.Button(kit.T("Delete controller")) {
		c.Apply(k.edit("IK_DELETE"))
	}
}

func (k controller) setOffset(offset rig.Vec3) *message.Edit {
	return k.set(param.Controller{Offset: new(kit.Rounded(param.VectorOf(offset)))})
}

func (k controller) reset(keys ...string) *message.Edit { return k.set(param.Controller{}, keys...) }

func (k controller) tip() int { return k.Bones[len(k.Bones)-1] }

func (k controller) goalFields(c *kit.Context) {
	def, owner := k.Controller, k.model
	k.ownerField(c)
	if def.GoalOwner != "" {
		owner = c.Scene().Model(def.GoalOwner)
	}
	goal := def.Goal
	if owner != nil && kit.BonePicker(kit.T("Goal"), &goal, owner.Rig().Skeleton, !k.Own) {
		switch {
		case goal != "":
			c.Apply(k.set(param.Controller{Goal: &goal}, "offset"))
		case def.GoalOwner != "":
			c.Apply(k.reset("goal", "offset"))
		default: // the goal stays where it is
			c.Apply(k.setOffset(k.Goal), k.reset("goal"))
		}
	}
	label, tooltip := kit.T("Offset"), kit.T("From the goal bone, in the model's space.")
	home, reset := rig.Vec3{}, k.reset("offset")
	if def.Goal == "" && def.GoalOwner == "" {
		label, tooltip = kit.T("Goal point"), kit.T("In the model's space.")
		home = freeGoal(k.model, k.tip(), def.Kind)
		reset = k.setOffset(home)
	}
	offset := param.VectorOf(def.GoalOffset)
	c.KeyNext(k.setOffset(def.GoalOffset))
	if kit.Vector(label, tooltip, offset[:], 0.02, 2) {
		c.Apply(k.setOffset(offset.File()))
	}
	kit.Row("")
	imgui.BeginDisabledV(def.GoalOffset.Sub(home).Len() < 0.002)
	if kit.Toggle(kit.T("Reset the goal"), false, -1) {
		c.Apply(reset)
	}
	imgui.EndDisabled()
	if def.Kind == ik.Position {
		k.form(c).Rows("orient")
	}
}

// ownerField chooses what the goal is on: this model, the camera or another model.
func (k controller) ownerField(c *kit.Context) {
	owners, labels := []string{"", param.AtCamera}, []string{kit.T("This model"), kit.T("The camera")}
	for _, other := range c.Scene().Models() {
		if other != k.model {
			owners, labels = append(owners, other.Alias()), append(labels, other.Alias())
		}
	}
	at := slices.Index(owners, k.Controller.GoalOwner)
	switch {
	case !kit.Combo(kit.T("Goal is on"), &at, labels):
	case at > 0:
		c.Apply(k.set(param.Controller{GoalOn: &owners[at]}, "goal", "offset"))
	case k.Own:
		c.Apply(k.reset("goal_on", "goal", "offset"))
	default:
		c.Apply(k.setOffset(freeGoal(k.model, k.tip(), k.Controller.Kind)), k.reset("goal_on", "goal"))
	}
}

// freeGoal is where a goal without a bone starts: on the tip at rest, or in front of one that looks.
func freeGoal(model *engine.Model, tip int, kind ik.Kind) rig.Vec3 {
	const ahead = 8
	at := model.Rig().Skeleton.Bones()[tip].Position
	if kind == ik.LookAt {
		at.Z -= ahead
	}
	return at
}

func (k controller) chainFields(c *kit.Context) {
	head, kind := kit.BoneName(k.model, k.Bones[0]), k.Controller.Kind
	skeleton := k.model.Rig().Skeleton
	kit.Row(kit.T("Tip"), kit.T("The bone that must arrive."))
	kit.Clipped(kit.Ink, k.Controller.Tip)
	imgui.BeginDisabledV(k.Own)
	changed := kit.Choose(kit.T("Chain head"), &head, heads(skeleton, k.tip(), kind))
	kit.Tooltip(kit.T("The highest bone that turns."))
	if kindField(&kind) || changed {
		c.Apply(k.rechain(head, kind)...)
	}
	imgui.EndDisabled()
	if kind == ik.LookAt {
		k.form(c).Rows("aim")
	}
}

// rechain changes the head and the type, and drops the limits of the bones that no longer turn.
func (k controller) rechain(head string, kind ik.Kind) (edits []*message.Edit) {
	turning := heads(k.model.Rig().Skeleton, k.tip(), kind)
	if len(turning) > 0 {
		turning = turning[:max(slices.Index(turning, head), 0)+1]
		head = turning[len(turning)-1]
	}
	for _, joint := range k.Controller.Joints {
		if !slices.Contains(turning, joint.Bone) {
			edits = append(edits, k.edit("IK_LIMIT", joint.Bone).Deleting())
		}
	}
	return append(edits, k.set(param.Controller{Head: &head, Type: new(kind.String())}))
}

func (k controller) solverFields(c *kit.Context) {
	f := k.form(c)
	if k.Controller.Kind == ik.Position {
		methods := form.Options(param.SchemaOf[param.Controller]().Field("method"))
		f.Row("method").Choose(slices.DeleteFunc(methods, func(o form.Option) bool { return o.Word == ik.MMD.String() && !k.Own })...)
		f.Rows("iterations")
	}
	f.Row("weight_morph").Pick(func() []string { return append([]string{""}, kit.MorphNames(k.model.Rig())...) })
	f.Rows("after_physics")
}

func (p *Panel) limitFields(c *kit.Context, k controller) {
	turning := k.Bones
	if k.Controller.Kind == ik.Position {
		turning = turning[:len(turning)-1]
	}
	limits := param.ControllerOf(k.Controller).Limits
	limitOf := func(bone string) (param.Limit, bool) {
		if at := slices.IndexFunc(limits, func(l param.Limit) bool { return l.Bone == bone }); at >= 0 {
			return limits[at], true
		}
		return param.Limit{Bone: bone, Bend: &param.Vector{}}, false
	}
	labels, current := make([]string, len(turning)), len(turning)-1
	for i, bone := range turning {
		if labels[i] = kit.BoneName(k.model, bone); labels[i] == p.joint {
			current = i
		}
		if _, set := limitOf(labels[i]); set {
			labels[i] += " •"
		}
	}
	kit.Combo(kit.T("Joint"), &current, labels)
	p.joint = kit.BoneName(k.model, turning[current])
	limit, _ := limitOf(p.joint)
	if editLimit(&limit) {
		if *limit.Bend == (param.Vector{}) {
			limit.Bend = nil
		}
		c.Apply(k.edit("IK_LIMIT", p.joint).With(param.Pick(limit, "min", "max", "bend")...))
	}
}

// editLimit draws one joint's angles, and keeps each lower limit at or below its upper one.
func editLimit(limit *param.Limit) (changed bool) {
	angles := func(label, tooltip string, v *param.Vector, most float64) bool {
		edited := kit.Vector(label, tooltip, v[:], 0.5, 0)
		for i := 0; edited && i < len(v); i++ {
			v[i] = min(max(v[i], -most), most)
		}
		changed = changed || edited
		return edited
	}
	if limited := limit.Min != nil; kit.Checkbox(kit.T("Limit its angles"), &limited) {
		limit.Min, limit.Max, changed = nil, nil, true
		if limited {
			limit.Min, limit.Max = &param.Vector{-90, -90, -90}, &param.Vector{90, 90, 90}
		}
	}
	if limit.Min != nil {
		tooltip := kit.T("Degrees about X, Y and Z. Equal limits lock an axis.")
		raised := angles(kit.T("Lower limit"), tooltip, limit.Min, 360)
		angles(kit.T("Upper limit"), tooltip, limit.Max, 360)
		for i := range limit.Min {
			if raised {
				limit.Max[i] = max(limit.Max[i], limit.Min[i])
			}
			limit.Min[i] = min(limit.Min[i], limit.Max[i])
		}
	}
	angles(kit.T("Preferred bend"), kit.T("Degrees added before solving, so that the joint folds this way."), limit.Bend, 180)
	return changed
}

// controllerDraft is the form of a new controller.
type controllerDraft struct {
	model           string
	kind            ik.Kind
	tip, head, goal string
}

// usualHead is the upper end of a limb of two bones, not counting twist bones, or the tip that looks.
func usualHead(skeleton *rig.Skeleton, tip int, kind ik.Kind) string {
	bones, head := skeleton.Bones(), tip
	for links := 0; kind == ik.Position && links < 2 && bones[head].Parent != rig.None; {
		if head = bones[head].Parent; bones[head].Role != rig.Twist && !bones[head].Inherit.Active() {
			links++
		}
	}
	return bones[head].Name
}

func (p *Panel) newController(c *kit.Context, model *engine.Model) {
	d, skeleton := p.draft, model.Rig().Skeleton
	imgui.PushIDStr("draft")
	defer imgui.PopID()
	kit.Heading(kit.T("New controller"))
	changed := kindField(&d.kind)
	kit.BonePicker(kit.T("Tip"), &c.Selection.Bone, skeleton, false)
	if changed || d.tip != c.Selection.Bone {
		d.tip, d.head = c.Selection.Bone, ""
	}
	tip := c.Bone()
	choices := heads(skeleton, tip, d.kind)
	switch {
	case tip == rig.None:
		kit.Hint(kit.T("Choose the bone that must arrive, such as a wrist, here or in the viewport."))
	case len(choices) == 0:
		kit.Warning(kit.Caution, kit.T("This bone has no parent, so no chain can move it."))
	default:
		if d.head == "" {
			d.head = usualHead(skeleton, tip, d.kind)
		}
		kit.Choose(kit.T("Chain head"), &d.head, choices)
		kit.Tooltip(kit.T("The highest bone that turns."))
		kit.BonePicker(kit.T("Goal"), &d.goal, skeleton, true)
		if d.goal == "" {
			kit.Hint(kit.T("With no bone, the goal is a point that you drag."))
		}
	}
	width := kit.Share(2)
	imgui.BeginDisabledV(len(choices) == 0)
	known := len(model.Solver().Controllers())
	if kit.Toggle(kit.T("Create"), true, width) && c.Edit(d.message(model, tip)) {
		p.draft = nil
		if defined := model.Solver().Controllers(); len(defined) > known { // while recording it comes a step later
			c.Selection.Controller = defined[known].Name
		}
	}
	imgui.EndDisabled()
	imgui.SameLine()
	if kit.Toggle(kit.T("Cancel"), false, width) {
		p.draft = nil
	}
}

func (d *controllerDraft) message(model *engine.Model, tip int) message.Message {
	add := message.New("IK_ADD", d.model, d.tip, d.head, d.goal)
	if d.goal == "" {
		at := model.Pose().World[tip].Pos // so that nothing jumps
		if d.kind == ik.LookAt {
			at = freeGoal(model, tip, d.kind)
		}
		add.Args = append(add.Args[:3], "-", "offset="+kit.Rounded(param.VectorOf(at)).String())
	}
	if d.kind == ik.LookAt {
		add.Args = append(add.Args, "type=LookAt", "aim=0,0,1")
	}
	return add
}
