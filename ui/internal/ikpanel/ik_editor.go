//go:build !headless

package ikpanel

import (
	"slices"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/ik"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/scene"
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
	if *kind = ik.Position; looks {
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
		edited := slices.ContainsFunc(k.model.Tuning().IK, func(t scene.Controller) bool { return t.Name == k.Controller.Name })
		if edited && kit.Button(kit.T("Revert to the model's settings")) {
			c.Edit(k.message("IK_DELETE"))
		}
	} else if kit.Button(kit.T("Delete controller")) {
		c.Edit(k.message("IK_DELETE"))
	}
}

func (k controller) setOffset(offset rig.Vec3) scene.Message {
	return k.set("offset=" + kit.Rounded(scene.VectorOf(offset)).String())
}

func (k controller) tip() int { return k.Bones[len(k.Bones)-1] }

func (k controller) goalFields(c *kit.Context) {
	def, owner := k.Controller, k.model
	if k.ownerField(c); def.GoalOwner != "" {
		owner = c.Scene().Model(def.GoalOwner)
	}
	if goal := def.Goal; owner != nil && kit.BonePicker(kit.T("Goal"), &goal, owner.Rig().Skeleton, !k.Own) {
		if goal == "" && def.GoalOwner == "" { // the goal stays where it is
			c.Edit(k.setOffset(k.Goal), k.set("goal="))
		} else {
			c.Edit(k.set("goal="+goal, "offset="))
		}
	}
	label, tooltip := kit.T("Offset"), kit.T("From the goal bone, in the model's space.")
	home, reset := rig.Vec3{}, k.set("offset=")
	if def.Goal == "" && def.GoalOwner == "" {
		label, tooltip = kit.T("Goal point"), kit.T("In the model's space.")
		home = freeGoal(k.model, k.tip(), def.Kind)
		reset = k.setOffset(home)
	}
	offset := scene.VectorOf(def.GoalOffset)
	c.KeyNext(k.setOffset(def.GoalOffset))
	if kit.Vector(label, tooltip, offset[:], 0.02, 2) {
		c.Edit(k.setOffset(offset.File()))
	}
	kit.Row("")
	imgui.BeginDisabledV(def.GoalOffset.Sub(home).Len() < 0.002)
	if kit.Toggle(kit.T("Reset the goal"), false, -1) {
		c.Edit(reset)
	}
	imgui.EndDisabled()
	if def.Kind == ik.Position && kit.Checkbox(kit.T("Tip turns as the goal"), &def.Orient) {
		c.Edit(k.set("orient=" + strconv.FormatBool(def.Orient)))
	}
}

// ownerField chooses what the goal is on: this model, the camera or another model.
func (k controller) ownerField(c *kit.Context) {
	owners, labels := []string{"", scene.CameraGoal}, []string{kit.T("This model"), kit.T("The camera")}
	for _, other := range c.Scene().Models() {
		if other != k.model {
			owners, labels = append(owners, other.Alias()), append(labels, other.Alias())
		}
	}
	at := slices.Index(owners, k.Controller.GoalOwner)
	switch {
	case !kit.Combo(kit.T("Goal is on"), &at, labels):
	case at > 0:
		c.Edit(k.set("goal_on="+owners[at], "goal=", "offset="))
	case k.Own:
		c.Edit(k.set("goal_on=", "goal=", "offset="))
	default:
		c.Edit(k.setOffset(freeGoal(k.model, k.tip(), k.Controller.Kind)), k.set("goal_on=", "goal="))
	}
}

// freeGoal is where a goal without a bone starts: on the tip at rest, or in front of one that looks.
func freeGoal(model *scene.Model, tip int, kind ik.Kind) rig.Vec3 {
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
	if changed = kindField(&kind) || changed; changed {
		c.Edit(k.rechain(head, kind)...)
	}
	imgui.EndDisabled()
	aim := scene.VectorOf(k.Controller.Aim)
	if kind == ik.LookAt && kit.Vector(kit.T("Aim"), kit.T("The direction at rest that turns toward the goal. A face looks along 0, 0, 1; zero is along the bone."), aim[:], 0.01, 2) {
		c.Edit(k.set("aim=" + aim.String()))
	}
}

// rechain changes the head and the type, and drops the limits of the bones that no longer turn.
func (k controller) rechain(head string, kind ik.Kind) (messages []scene.Message) {
	turning := heads(k.model.Rig().Skeleton, k.tip(), kind)
	if len(turning) > 0 {
		turning = turning[:max(slices.Index(turning, head), 0)+1]
		head = turning[len(turning)-1]
	}
	for _, joint := range k.Controller.Joints {
		if !slices.Contains(turning, joint.Bone) {
			messages = append(messages, k.message("IK_LIMIT", joint.Bone))
		}
	}
	return append(messages, k.set("head="+head, "type="+kind.String()))
}

func (k controller) solverFields(c *kit.Context) {
	def := k.Controller
	if def.Kind == ik.Position {
		methods := []string{ik.FABRIK.String(), ik.CCD.String()}
		if k.Own {
			methods = append(methods, ik.MMD.String())
		}
		if method := def.Method.String(); kit.Choose(kit.T("Method"), &method, methods) {
			c.Edit(k.set("method=" + method))
		}
		iterations := float64(def.Iterations)
		if (kit.Slider{Label: kit.T("Iterations"), Min: 1, Max: 256, Curved: true}).Draw(&iterations) {
			c.Edit(k.set("iterations=" + scene.FormatNumber(min(max(iterations, 1), ik.MaxIterations))))
		}
	}
	if kit.Picker(kit.T("Weight morph"), &def.WeightMorph, func() []string { return append([]string{""}, kit.MorphNames(k.model.Rig())...) }) {
		c.Edit(k.set("weight_morph=" + def.WeightMorph))
	}
	if kit.Checkbox(kit.T("Solve after physics"), &def.AfterPhysics) {
		c.Edit(k.set("after_physics=" + strconv.FormatBool(def.AfterPhysics)))
	}
	kit.Tooltip(kit.T("Follows a swaying goal and overrules physics. Otherwise it shapes the pose that physics starts from."))
}

func (p *Panel) limitFields(c *kit.Context, k controller) {
	turning := k.Bones
	if k.Controller.Kind == ik.Position {
		turning = turning[:len(turning)-1]
	}
	limits := scene.ControllerOf(k.Controller).Limits
	limitOf := func(bone string) (scene.Limit, bool) {
		if at := slices.IndexFunc(limits, func(l scene.Limit) bool { return l.Bone == bone }); at >= 0 {
			return limits[at], true
		}
		return scene.Limit{Bone: bone, Bend: &scene.Vector{}}, false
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
		if *limit.Bend == (scene.Vector{}) {
			limit.Bend = nil
		}
		c.Edit(k.message("IK_LIMIT", append([]string{p.joint, "min=", "max=", "bend="}, scene.Assignments(limit)...)...))
	}
}

// editLimit draws one joint's angles, and keeps each lower limit at or below its upper one.
func editLimit(limit *scene.Limit) (changed bool) {
	angles := func(label, tooltip string, v *scene.Vector, most float64) bool {
		edited := kit.Vector(label, tooltip, v[:], 0.5, 0)
		for i := 0; edited && i < len(v); i++ {
			v[i] = min(max(v[i], -most), most)
		}
		changed = changed || edited
		return edited
	}
	if limited := limit.Min != nil; kit.Checkbox(kit.T("Limit its angles"), &limited) {
		if limit.Min, limit.Max, changed = nil, nil, true; limited {
			limit.Min, limit.Max = &scene.Vector{-90, -90, -90}, &scene.Vector{90, 90, 90}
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

func (p *Panel) newController(c *kit.Context, model *scene.Model) {
	d, skeleton := p.draft, model.Rig().Skeleton
	imgui.PushIDStr("draft")
	defer imgui.PopID()
	kit.Heading(kit.T("New controller"))
	changed := kindField(&d.kind)
	if kit.BonePicker(kit.T("Tip"), &c.Selection.Bone, skeleton, false); changed || d.tip != c.Selection.Bone {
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
		if kit.BonePicker(kit.T("Goal"), &d.goal, skeleton, true); d.goal == "" {
			kit.Hint(kit.T("With no bone, the goal is a point that you drag."))
		}
	}
	width := kit.Share(2)
	imgui.BeginDisabledV(len(choices) == 0)
	if known := len(model.Solver().Controllers()); kit.Toggle(kit.T("Create"), true, width) && c.Edit(d.message(model, tip)) {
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

func (d *controllerDraft) message(model *scene.Model, tip int) scene.Message {
	add := scene.NewMessage("IK_ADD", d.model, d.tip, d.head, d.goal)
	if d.goal == "" {
		at := model.Pose().World[tip].Pos // so that nothing jumps
		if d.kind == ik.LookAt {
			at = freeGoal(model, tip, d.kind)
		}
		add.Args = append(add.Args[:3], "-", "offset="+kit.Rounded(scene.VectorOf(at)).String())
	}
	if d.kind == ik.LookAt {
		add.Args = append(add.Args, "type=LookAt", "aim=0,0,1")
	}
	return add
}
