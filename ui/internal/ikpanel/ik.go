//go:build !headless

// Package ikpanel is the panel of IK controllers, and their handles in the viewport.
package ikpanel

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/ik"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/ui/internal/form"
	"github.com/kazami/kazami/ui/internal/kit"
)

// Panel lists a model's controllers in solve order, diagnoses that order, and edits them.
type Panel struct {
	draft  *controllerDraft // the controller that is being made, or nil
	joint  string           // the bone whose limits are shown
	drag   *goalDrag
	fix    fixPreview
	order  []string // of the rows; it stands still while the mouse is on the list
	onList bool

	shown   string // the selection when the list was last drawn
	scrolls int    // frames for which it still scrolls there
}

// ID implements kit.Panel.
func (*Panel) ID() string { return "ik" }

// Title implements kit.Panel.
func (*Panel) Title() string { return "IK" }

// Opened implements kit.Opener.
func (p *Panel) Opened(*kit.Context) { *p = Panel{} }

// Draw implements kit.Panel.
func (p *Panel) Draw(c *kit.Context) {
	model := kit.ChosenModel(c)
	if model == nil {
		return
	}
	statuses := model.Solver().Statuses(model.Pose())
	if len(statuses) == 0 {
		kit.Hint(kit.T("This model has no IK controller."))
	} else {
		kit.Heading(kit.T("In solve order"))
		p.list(c, model, statuses)
		p.diagnosis(c, model)
	}
	imgui.Spacing()
	if p.draft != nil && p.draft.model == model.Alias() {
		p.newController(c, model)
		return
	}
	if kit.Toggle(kit.T("New controller"), false, -1) {
		p.draft = &controllerDraft{model: model.Alias()}
	}
	if at := selectedStatus(c, statuses); at >= 0 {
		p.editor(c, controller{model, &statuses[at]})
	} else if len(statuses) > 0 {
		kit.Hint(kit.T("Click a name to edit its controller, or drag a goal in the viewport."))
	}
}

// list draws the controllers, and scrolls to one that has been selected elsewhere.
func (p *Panel) list(c *kit.Context, model *engine.Model, statuses []ik.Status) {
	most, height := 5, 2*imgui.FrameHeightWithSpacing()
	if selectedStatus(c, statuses) < 0 && p.draft == nil { // no editor needs the room
		const rowsBelow = 3
		most = max(most, int(imgui.ContentRegionAvail().Y/height)-rowsBelow)
	}
	if p.shown != c.Selection.Controller {
		p.scrolls = 2 // ImGui learns of a new row a frame late
	}
	rows := p.rows(statuses)
	if at := slices.Index(rows, selectedStatus(c, statuses)); at >= 0 && len(statuses) > most && p.scrolls > 0 {
		imgui.SetNextWindowScroll(imgui.Vec2{X: -1, Y: height * float32(max(at-most/2, 0))})
	}
	corner := imgui.CursorScreenPos()
	kit.BoxedList("controllers", len(statuses), most, height, func(i int) {
		controllerRow(c, controller{model, &statuses[rows[i]]}, rows[i]+1)
	})
	end := imgui.CursorScreenPos().Add(imgui.Vec2{X: imgui.ContentRegionAvail().X})
	p.onList = imgui.IsMouseHoveringRectV(corner, end, false) || p.onList && kit.Editing()
	p.shown, p.scrolls = c.Selection.Controller, max(p.scrolls-1, 0)
}

// rows returns the status that each row shows: in solve order, or as they were while the mouse is on them.
func (p *Panel) rows(statuses []ik.Status) []int {
	rows, names := make([]int, len(statuses)), make([]string, len(statuses))
	for i := range statuses {
		rows[i], names[i] = i, statuses[i].Controller.Name
	}
	if !p.onList {
		p.order = names
		return rows
	}
	places := make(map[string]int, len(p.order))
	for place, name := range p.order {
		places[name] = place
	}
	slices.SortStableFunc(rows, func(a, b int) int { return places[names[a]] - places[names[b]] })
	return rows
}

func selectedStatus(c *kit.Context, statuses []ik.Status) int {
	return slices.IndexFunc(statuses, func(s ik.Status) bool { return s.Controller.Name == c.Selection.Controller })
}

// controller is one controller of a model, as the last step left it.
type controller struct {
	model *engine.Model
	*ik.Status
}

func (k controller) edit(kind string, names ...string) *message.Edit {
	return message.NewEdit(kind, append([]string{k.model.Alias(), k.Controller.Name}, names...)...)
}

// set returns the edit that sets what a table does, and takes back some other keys.
func (k controller) set(table param.Controller, resets ...string) *message.Edit {
	return message.Setting(k.edit("IK_SET").With(param.Pick(param.Controller{}, resets...)...), table)
}

func (k controller) form(c *kit.Context) *form.Form {
	return form.Of(c, new(param.ControllerOf(k.Controller)), k.edit("IK_SET"))
}

// state is the remaining distance, or else who switched the controller off.
func (k controller) state() (string, kit.Color) {
	switch k.State {
	case ik.OffByUser:
		return kit.T("switched off"), kit.Faint
	case ik.OffByMotion:
		return kit.Tf("off by motion %s", k.model.Mixer().IKSwitchedBy(k.SwitchBone)), kit.Caution
	case ik.OffByPhysics:
		return kit.T("off by physics"), kit.Faint
	case ik.OffByGoal:
		return kit.T("goal is missing"), kit.Caution
	case ik.OffByWeight:
		if k.Controller.Weight > 0 {
			return kit.Tf("off by morph %s", k.Controller.WeightMorph), kit.Caution
		}
		return kit.T("weight is 0"), kit.Faint
	}
	if k.Distance > ik.Reached && k.Stretched && !k.OnlyAims() {
		return kit.T("at full stretch"), kit.Faint
	}
	color := kit.Good
	if k.Missed() {
		color = kit.Bad
	} else if k.Distance > ik.Reached {
		color = kit.Faint
	}
	return kit.Tf("gap %.2f", k.Distance), color
}

func controllerRow(c *kit.Context, k controller, order int) {
	def := k.Controller
	// A row moves when its depth changes, and has to take the field that is being edited along.
	imgui.InternalPushOverrideID(imgui.ID(crc32.ChecksumIEEE([]byte("controller " + def.Name))))
	defer imgui.PopID()
	if kit.Checkbox("##enabled", &def.Enabled) {
		c.Apply(k.set(param.Controller{Enabled: &def.Enabled}))
	}
	imgui.SameLineV(0, kit.Px(4))
	left := imgui.CursorPosX() + kit.Px(4)
	state, color := k.state()
	shown := kit.Fit(state, imgui.ContentRegionAvail().X/2)
	width := max(kit.TextWidth(shown), kit.TextWidth(kit.Tf("gap %.2f", 10.0)))
	if kit.NameCell(fmt.Sprintf("%d  %s", order, def.Name), kit.Ink, def.Name == c.Selection.Controller, width) {
		c.Selection.Controller = kit.Word(def.Name == c.Selection.Controller, "", def.Name)
	}
	kit.AtRight(kit.TextWidth(shown))
	kit.Colored(color, shown)
	if k.State == ik.On {
		kit.Tooltip(kit.T("The distance from the tip to the goal, in units of 8 cm."))
	} else {
		kit.Tooltip(state)
	}

	imgui.SetCursorPosX(left)
	imgui.AlignTextToFramePadding()
	kit.Colored(kit.Faint, kit.T("Depth"))
	kit.Tooltip(kit.T("Smaller depth is solved first."))
	imgui.SameLineV(0, kit.Px(2))
	if depthField(&def.Depth) {
		c.Apply(k.set(param.Controller{Depth: &def.Depth}))
	}
	imgui.SameLine()
	kit.Colored(kit.Faint, kit.T("Weight"))
	imgui.SameLineV(0, 0)
	c.KeyButton(kit.T("Weight"), k.set(param.Controller{Weight: new(def.Weight)}))
	imgui.SameLineV(0, 0)
	imgui.SetNextItemWidth(-1)
	if (kit.Slider{Label: "##weight", Max: 1, Digits: 2, Tooltip: kit.T("0 keeps the animated pose, and 1 is full IK.")}).Draw(&def.Weight) {
		c.Apply(k.set(param.Controller{Weight: new(min(max(def.Weight, 0), 1))}))
	}
}

func depthField(depth *int) bool {
	before := *depth
	if kit.IconButton(kit.IconBack, kit.T("Solve earlier"), false) {
		*depth--
	}
	imgui.SameLineV(0, 0)
	imgui.SetNextItemWidth(kit.Px(36))
	dragged := int32(before)
	if imgui.DragIntV("##depth", &dragged, 0.05, 0, 0, "%d", 0) {
		*depth = int(dragged)
	}
	kit.Mark("##depth")
	imgui.SameLineV(0, 0)
	if kit.IconButton(kit.IconForward, kit.T("Solve later"), false) {
		*depth++
	}
	return *depth != before
}

// fixPreview is what "Fix order" would do to a solver. An edit replaces the solver.
type fixPreview struct {
	solver  *ik.Solver
	changes []ik.DepthChange
}

func (p *Panel) diagnosis(c *kit.Context, model *engine.Model) {
	const most = 4
	problems := model.Solver().Diagnose()
	imgui.Spacing()
	if len(problems) == 0 {
		kit.IconCheck.Show(kit.Good)
		imgui.SameLine()
		kit.Hint(kit.T("The order is right."))
		return
	}
	// Cycles come first, since no button removes them.
	problems = slices.Clone(problems)
	slices.SortStableFunc(problems, func(a, b ik.Problem) int { return int(b.Kind) - int(a.Kind) })
	for _, problem := range problems[:min(len(problems), most)] {
		color := kit.Caution
		if problem.Kind == ik.Cycle {
			color = kit.Bad
		}
		kit.Warning(color, explain(problem))
	}
	kit.AndMore(len(problems) - most)
	if !slices.ContainsFunc(problems, func(p ik.Problem) bool { return p.Fixable }) {
		return
	}
	if p.fix.solver != model.Solver() {
		p.fix = fixPreview{model.Solver(), model.Solver().Clone().FixOrder()}
	}
	if kit.Toggle(kit.T("Fix order"), true, -1) {
		c.Apply(message.NewEdit("IK_FIX_ORDER", model.Alias()))
	}
	for _, change := range p.fix.changes[:min(len(p.fix.changes), 2*most)] {
		kit.Hint(kit.Tf("%s: depth %d → %d", change.Controller, change.From, change.To))
	}
	kit.AndMore(len(p.fix.changes) - 2*most)
}

func explain(problem ik.Problem) string {
	names := problem.Controllers
	switch {
	case len(names) == 1:
		return kit.Tf("Cycle: “%s” moves its own goal. Choose a goal outside its chain.", names[0])
	case problem.Kind == ik.Cycle:
		return kit.Tf("Cycle: %s move each other, so no order works. Change a goal or shorten a chain.", strings.Join(names, kit.T(", ")))
	case !problem.Fixable:
		return kit.Tf("“%s” is solved before physics, and “%s” moves it afterward. Solve both after physics.", names[0], names[1])
	case problem.Kind == ik.GoalMoved:
		return kit.Tf("“%s” is solved before “%s”, which then moves its goal.", names[0], names[1])
	}
	return kit.Tf("“%s” is solved before “%s”, which then moves its chain.", names[0], names[1])
}
