//go:build !headless

package grouppanel

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/form"
	"github.com/kazami/kazami/ui/internal/kit"
)

// shown is the group whose settings are being drawn.
type shown struct {
	*form.Form
	c     *kit.Context
	group *engine.Group
	table *param.Group // the values in force
	own   param.Group  // what the document changes for this very group
}

func (p *Panel) drawGroup(c *kit.Context, g *engine.Group) {
	kit.Heading(g.Tag())
	p.cloth.Draw(c, g)
	s := shown{c: c, group: g, table: new(g.Describe()), own: param.Or(param.Lookup(g.Model().Tuning().Groups, g.Tag()), param.Group{})}
	if !g.Derived() {
		s.own.Roots = nil // they are what defines it
	}
	s.Form = form.Of(c, s.table, message.NewEdit("GROUP_SET", g.Selector())).Owning(param.ValuesOf(s.own))
	s.Solver = kit.Word(*s.table.UnrealPreview, sim.Kawaii.String(), *s.table.Solver)
	s.drawMain()
	s.drawActions()
	p.colliders.UnfoldIfClicked(c.Selection.Collider)
	kit.Parts(
		kit.Part{Title: kit.N("Colliders"), Draw: func() { p.colliders.DrawGroup(c, g, s.table.Colliders, s.own.Colliders) }},
		kit.Part{Title: kit.N("Bones and tips"), Draw: s.drawChains},
		kit.Part{Title: kit.N("Sideways links"), Draw: func() { p.drawLinks(s) }},
	)
	if s.Shows(param.SyncBones) {
		kit.Parts(kit.Part{Title: kit.N("Legs through a skirt"), Draw: func() { p.drawSkirtCures(s) }})
	}
	kit.Parts(
		kit.Part{Title: kit.N("Steps, forces and jumps"), Draw: s.drawSteps},
		kit.Part{Title: kit.N("Unreal text"), Draw: s.drawUnreal},
	)
}

// mainSettings are in the order of how often they are tuned.
var mainSettings = []string{"Stiffness", "Damping", "LimitAngle", "Radius", "WorldDampingLocation", "WorldDampingRotation"}

func (s shown) drawMain() {
	s.Rows("Solver", "Bending")
	s.Rows(mainSettings...)
	gravity, row := *s.table.Gravity, s.Row("Gravity")
	row.Slider.Min, row.Slider.Max, row.Slider.Curved = 0, 2000, true
	form.View(row, 0-gravity[1], func(down float64) param.Vector { return param.Vector{gravity[0], 0 - down, gravity[2]} })
	s.Rows("Support")
}

func (s shown) drawActions() {
	c, g, own := s.c, s.group, s.own
	imgui.Spacing()
	imgui.PushStyleVarX(imgui.StyleVarItemSpacing, kit.Px(2))
	defer imgui.PopStyleVar()
	width := kit.Share(3)
	if kit.Toggle(kit.T("Settle"), false, width) {
		c.Start(message.New("GROUP_RESET", g.Selector()))
	}
	kit.Tooltip(kit.T("Puts the chains back on the pose. Gusts and multipliers carry on."), "GROUP_RESET")
	imgui.SameLine()
	if kit.Toggle(kit.T("Re-initialise"), false, width) {
		c.Start(message.New("GROUP_REINIT", g.Selector()))
	}
	kit.Tooltip(kit.T("Also restarts its clocks, and drops its gusts, forces and multipliers."), "GROUP_REINIT")
	imgui.SameLine()
	if !g.Derived() {
		if kit.Toggle(kit.T("Delete group"), false, width) {
			c.Apply(message.NewEdit("GROUP_DELETE", g.Selector()))
		}
		return
	}
	imgui.BeginDisabledV(len(param.ValuesOf(own))+len(own.Colliders)+len(own.Links)+len(own.Forces)+len(own.SyncBones) == 0)
	if kit.Toggle(kit.T("Revert all"), false, width) {
		s.revert()
	}
	imgui.EndDisabled()
	kit.Tooltip(kit.T("Takes back every change to this group, except to its wind."))
}

// revert makes a group as it was derived. It keeps its winds, which are the Wind panel's.
func (s shown) revert() {
	selector := s.group.Selector()
	edits := []*message.Edit{message.NewEdit("GROUP_DELETE", selector)}
	for i, wind := range s.own.Winds {
		values := param.ValuesOf(wind)
		if i > 0 {
			edits = append(edits, message.NewEdit("WIND_ADD", selector).With(values...))
		} else if len(values) > 0 {
			edits = append(edits, message.NewEdit("WIND_SET", selector).OfWind(0).With(values...))
		}
	}
	s.c.Apply(edits...)
}

func (s shown) drawChains() {
	s.Row("Roots").Names(kit.AllBones(s.group.Model().Rig().Skeleton))
	s.Row("Exclude").Names(kit.BonesOf(s.group))
	s.Rows("TipLength", "PlanarConstraint")
}

func (s shown) drawSteps() {
	s.Rows("Suspended", "Interval", "TimeScale", "Substepping", "TargetFramerate", "MaxSubsteps", "WarmUpFrames")
	kit.Heading(kit.T("Forces"))
	s.Rows("Gravity", "LegacyGravity", "SimpleExternalForce")
	s.Row("FollowBone").Choose(followOptions(s.group)...)
	s.Rows("MoveScale", "WorldCollision")
	kit.Heading(kit.T("Jumps that the chains do not feel"))
	s.Rows("TeleportDistanceThreshold", "TeleportRotationThreshold", "CutDistance", "CutAngle")
}

// followOptions offers the bones that the group hangs from.
func followOptions(g *engine.Group) []form.Option {
	options, bones := []form.Option{{Word: param.NoBone, Label: kit.T("(the placement)")}}, g.Model().Rig().Skeleton.Bones()
	if swaying := g.Sim().Bones(); len(swaying) > 0 {
		for bone := bones[swaying[0]].Parent; bone != rig.None; bone = bones[bone].Parent {
			options = append(options, form.Option{Word: bones[bone].Name, Label: bones[bone].Name})
		}
	}
	return options
}

func (s shown) drawUnreal() {
	def := s.group.Sim().Def()
	s.Rows("UnrealPreview")
	kit.Hint(kit.T("File > Export to Unreal copies whole groups."))
	kit.UnrealRow(s.c, kit.T("The six settings"), func() string { return sim.FormatSettings(def.Settings) }, func(text string) error {
		settings, err := sim.ParseSettings(text)
		if err == nil {
			s.Set(param.ValuesOf(param.SettingsOf(settings))...)
		}
		return err
	})
	kit.Heading(kit.T("Their curves"))
	for setting := range sim.SettingCount {
		key := setting.String()
		kit.UnrealRow(s.c, s.Row(key).Label, func() string { return sim.FormatCurve(def.Curves[setting]) }, func(text string) (err error) {
			pasted, table := def, param.Group{}
			if pasted.Curves[setting], err = sim.ParseCurve(text); err == nil {
				param.Describe(&table, &pasted, nil)
				s.Set(param.Pick(table, key+"Curve")...)
			}
			return err
		})
	}
}
