//go:build !headless

package windpanel

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/kit"
)

func settingCurves(g *scene.Group) [sim.SettingCount]*scene.Curve {
	return [...]*scene.Curve{
		g.DampingCurve, g.StiffnessCurve, g.WorldDampingLocationCurve, g.WorldDampingRotationCurve, g.RadiusCurve, g.LimitAngleCurve,
	}
}

func (f *form) settings(g *scene.Group) {
	damping, stiffness := kit.Slider{Max: 1, Digits: 3, Curved: true}, kit.Slider{Max: 1, Digits: 4, Steep: true}
	sliders := [sim.SettingCount]kit.Slider{damping, stiffness, share, share, length(sim.Radius.Info().SliderMax), degrees(180)}
	values, curves := settingValues(&g.Settings), settingCurves(g)
	f.choice(field{"Solver", kit.T("Solver"), ""}, g.Solver, option{"Natural", kit.T("Natural")}, option{"Kawaii", "Kawaii"})
	kit.Hint(kit.T("Natural looks right; Kawaii is for tuning that goes to Unreal."))
	if *g.Solver == sim.Natural.String() {
		f.number(field{"Bending", kit.T("Resists bending"), kit.T("From limp to rigid. At 0.5 it bends as its author rigged it.")}, share, g.Bending)
	}
	for _, setting := range []sim.Setting{sim.Stiffness, sim.Damping, sim.LimitAngle, sim.Radius, sim.WorldDampingLocation, sim.WorldDampingRotation} {
		f.curved(settingField(setting), sliders[setting], values[setting], curves[setting])
	}
	f.row(field{"Gravity", kit.T("Gravity"), kit.T("The downward pull. Earth's is 980.")}, 1)
	if down := 0 - g.Gravity[1]; slide(field{name: "Gravity"}, kit.Slider{Unit: "cm/s²", Max: 2000, Curved: true}, &down) {
		g.Gravity[1] = -down
	}
	imgui.SameLineV(0, 0)
	imgui.Dummy(imgui.Vec2{X: imgui.FrameHeight()})
	f.reset("Gravity")
	f.curved(field{"Support", kit.T("Keeps its shape"), kit.T("The share of gravity that is carried. At 1 it keeps the shape that its author gave it; at 0 it hangs.")},
		share, g.Support, g.SupportCurve)
}

func (f *form) chains(g *scene.Chains, table *scene.Group) {
	f.names(field{"Roots", kit.T("Root bones"), kit.T("Each stays in place, and all below it swings.")}, table.Roots, allBones(g.Model().Rig().Skeleton))
	f.names(field{"Exclude", kit.T("Left out"), kit.T("These do not swing, nor does what hangs from them.")}, table.Exclude, bonesOf(g))
	f.number(field{"TipLength", kit.T("Tip length"), kit.T("How far the last bone of each chain reaches. At 0 each has the length fitted to it.")}, length(30), table.TipLength)
	f.choice(field{"PlanarConstraint", kit.T("Swings in a plane"), kit.T("Keeps each bone in the plane across this axis of its parent.")}, table.PlanarConstraint,
		option{"None", kit.T("(none)")}, option{"X", "X"}, option{"Y", "Y"}, option{"Z", "Z"})
}

func complianceOptions() []option {
	return []option{
		{"Concrete", kit.T("Concrete")}, {"Wood", kit.T("Wood")}, {"Leather", kit.T("Leather")}, {"Tendon", kit.T("Tendon")},
		{"Rubber", kit.T("Rubber")}, {"Muscle", kit.T("Muscle")}, {"Fat", kit.T("Fat")},
	}
}

func complianceField() field {
	return field{"Compliance", kit.T("Made of"), kit.T("How readily a link gives. The list runs from the hardest to the softest.")}
}

func (f *form) links(g *scene.Group) {
	f.flag(field{"DerivedLinks", kit.T("Use the fitted links"), kit.T("They hold the columns of a skirt or a cloak together.")}, g.DerivedLinks)
	f.flag(field{"LinkTips", kit.T("Link the tips too"), kit.T("A link between two last bones also ties their tips.")}, g.LinkTips)
	f.choice(complianceField(), g.Compliance, complianceOptions()...)
	if *g.Solver == sim.Natural.String() {
		return
	}
	f.integer(field{"PassesBefore", kit.T("Passes before"), kit.T("How often the links are tightened before the collisions.")}, whole(0, 8), g.PassesBefore)
	f.integer(field{"PassesAfter", kit.T("Passes after"), kit.T("How often the links are tightened after the collisions.")}, whole(0, 8), g.PassesAfter)
}

func (p *groupsPanel) drawLinks(c *kit.Context, g *scene.Chains, links []scene.Link) {
	kit.Heading(kit.T("Your links"))
	for i, saved := range links {
		imgui.PushIDInt(int32(i))
		subjects := []string{g.Selector(), saved.Bones[0], saved.Bones[1]}
		if open, remove := foldedRow(saved.Bones[0]+" - "+saved.Bones[1], "", &p.link, kit.T("Delete the link")); remove {
			c.Edit(message("LINK_DELETE", subjects, nil))
		} else if open {
			f := formOver(saved)
			link := scene.Link{Compliance: orDefault(saved.Compliance, ""), Length: orDefault(saved.Length, 0), Slack: orDefault(saved.Slack, 0)}
			edit(c, "LINK_SET", subjects, changes(f, &link, func() {
				f.choice(complianceField(), link.Compliance, append([]option{{"", kit.T("As the group")}}, complianceOptions()...)...)
				f.number(field{"Length", kit.T("Length"), kit.T("At 0 it is their distance at rest.")}, length(50), link.Length)
				f.number(field{"Slack", kit.T("Slack"), kit.T("How far from that length they move freely.")}, length(20), link.Slack)
			}))
		}
		imgui.PopID()
	}
	kit.Picker(kit.T("From bone"), &p.newLink[0], bonesOf(g))
	kit.Picker(kit.T("To bone"), &p.newLink[1], bonesOf(g))
	imgui.BeginDisabledV(p.newLink[0] == "" || p.newLink[1] == "" || p.newLink[0] == p.newLink[1])
	if kit.Toggle(kit.T("Add the link"), false, -1) && c.Edit(scene.NewMessage("LINK_SET", g.Selector(), p.newLink[0], p.newLink[1])) {
		p.newLink = [2]string{p.newLink[1]} // the next usually goes on from here
	}
	imgui.EndDisabled()
}

// followOptions offers the bones that the group hangs from, and the one in force.
func followOptions(g *scene.Chains, now string) []option {
	options, bones := []option{{"-", kit.T("(the placement)")}}, g.Model().Rig().Skeleton.Bones()
	if swaying := g.Sim().Bones(); len(swaying) > 0 {
		for bone := bones[swaying[0]].Parent; bone != rig.None; bone = bones[bone].Parent {
			options = append(options, option{bones[bone].Name, rig.Printable(bones[bone].Name)})
		}
	}
	if !slices.ContainsFunc(options, func(o option) bool { return o.word == now }) {
		options = append(options, option{now, rig.Printable(now)})
	}
	return options
}

func (f *form) solver(chains *scene.Chains, g *scene.Group) {
	f.flag(field{"Suspended", kit.T("Suspended"), kit.T("Its time stands still and requests wait, as for a character out of sight in a game.")}, g.Suspended)
	f.integer(field{"Interval", kit.T("Every Nth step"), kit.T("Runs it less often, as for a distant character in a game.")}, whole(1, 10), g.Interval)
	f.number(field{"TimeScale", kit.T("Time scale"), ""}, kit.Slider{Unit: "×", Min: 0.01, Max: 10, Digits: 2, Curved: true}, g.TimeScale)
	f.flag(field{"Substepping", kit.T("Steps of fixed length"), ""}, g.Substepping)
	f.integer(field{"TargetFramerate", kit.T("Steps a second"), kit.T("Damping, stiffness and wind act per step, so this changes the look.")}, whole(15, 240), g.TargetFramerate)
	f.integer(field{"MaxSubsteps", kit.T("Most steps at once"), ""}, whole(1, 16), g.MaxSubsteps)
	f.integer(field{"WarmUpFrames", kit.T("Warm-up steps"), kit.T("Run unseen at the start, so that it has settled in the first picture.")}, whole(0, 300), g.WarmUpFrames)

	kit.Heading(kit.T("Forces"))
	f.vector(field{"Gravity", kit.T("Gravity (cm/s²)"), ""}, g.Gravity[:], 2, 0)
	f.flag(field{"LegacyGravity", kit.T("Legacy gravity"), kit.T("As in older KawaiiPhysics: it pulls half as hard.")}, g.LegacyGravity)
	f.vector(field{"SimpleExternalForce", kit.T("Push (cm/s)"), kit.T("A constant push beside the wind.")}, g.SimpleExternalForce[:], 0.1, 1)
	f.choice(field{"FollowBone", kit.T("Travel is that of"), kit.T("The bone whose travel and turning the two Ignores settings refer to.")}, g.FollowBone, followOptions(chains, *g.FollowBone)...)
	f.vector(field{"MoveScale", kit.T("Travel felt"), kit.T("Scales the model's travel along each of its axes.")}, g.MoveScale[:], 0.01, 2)
	f.flag(field{"WorldCollision", kit.T("Avoids the floor and scene colliders"), ""}, g.WorldCollision)

	kit.Heading(kit.T("Jumps that the chains do not feel"))
	teleport, cut := kit.T("A model that moves more than this in a step takes its chains along. 0 is off."),
		kit.T("A root that jumps by more than this, as at a loop's seam, takes its chains along. 0 is off.")
	f.number(field{"TeleportDistanceThreshold", kit.T("Teleport distance"), teleport}, length(1000), g.TeleportDistanceThreshold)
	f.number(field{"TeleportRotationThreshold", kit.T("Teleport angle"), teleport}, degrees(180), g.TeleportRotationThreshold)
	f.number(field{"CutDistance", kit.T("Cut distance"), cut}, length(100), g.CutDistance)
	f.number(field{"CutAngle", kit.T("Cut angle"), cut}, degrees(180), g.CutAngle)
}
