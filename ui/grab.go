//go:build !headless

package ui

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/editor"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/kit"
)

// grab is the mouse pulling at hair or cloth.
type grab struct {
	session     *editor.Session
	model, bone string
	end         rig.Vec3   // of the bone when it was taken, in the world
	mouse       imgui.Vec2 // likewise
	sent        param.Vector
	sentAt      int // the step
	released    bool
}

// farEnd returns the point of a swaying bone that GRAB moves.
func farEnd(c choice) rig.Vec3 {
	particles := c.group().Sim().AppendParticles(nil)
	at := slices.IndexFunc(particles, func(p sim.Particle) bool { return p.Parent != rig.None && particles[p.Parent].Bone == c.bone })
	if at < 0 {
		return c.model.World(c.bone).Pos
	}
	return c.model.Placement().Apply(particles[at].Position.Scale(c.model.Scale() / rig.CentimetresPerUnit))
}

// pull takes hold of what sways under a Ctrl+drag, and reports whether it has the mouse.
func (v *viewport) pull(view kit.Viewport) bool {
	if v.grab != nil && v.grab.session == v.Session {
		v.follow(view)
		return true
	}
	v.grab = nil
	if !view.Hovered || !v.View.Grabbing && !imgui.CurrentIO().KeyCtrl() {
		return false
	}
	imgui.SetMouseCursor(imgui.MouseCursorHand)
	if !imgui.IsMouseClickedBool(imgui.MouseButtonLeft) {
		return false
	}
	under := v.surfaceUnder(view, imgui.MousePos())
	if g := under.group(); g == nil || !g.Enabled() || !v.Scene().Physics() {
		return false
	}
	v.Session.EndEdit()
	v.Session.SetPaused(false) // there is nothing to feel while time stands still
	v.SelectModel(under.model.Alias())
	v.Selection.Group = under.group().Tag()
	v.grab = &grab{session: v.Session, model: under.model.Alias(), bone: kit.BoneName(under.model, under.bone), end: farEnd(under),
		mouse: imgui.MousePos(), sentAt: -1}
	return true
}

// follow sends at most one GRAB for each step, and lets go before a loop would leave the hand shut.
func (v *viewport) follow(view kit.Viewport) {
	const longestFrame = message.StepsPerSecond/4 + 1
	g, down, now := v.grab, imgui.IsMouseDown(imgui.MouseButtonLeft), v.Session.Now()
	start, end := v.Session.Loop()
	if !g.released && (!down || end > start && now >= end-longestFrame) {
		g.released = true
		if g.sentAt >= 0 {
			v.Send(message.New("GRAB_RELEASE", g.model))
		}
	}
	if !down {
		v.grab = nil
	}
	if g.released || !imgui.IsMousePosValid() {
		return
	}
	_, facing := view.Ray(view.Min.Add(view.Max).Div(2))
	under := func(mouse imgui.Vec2) rig.Vec3 { // in the plane through the bone that faces the eye
		origin, ray := view.Ray(mouse)
		return origin.Add(ray.Scale(g.end.Sub(origin).Dot(facing) / ray.Dot(facing)))
	}
	target := kit.Rounded(param.VectorOf(g.end.Add(under(imgui.MousePos()).Sub(under(g.mouse)))))
	if now != g.sentAt && target != g.sent && target.File().Finite() {
		g.sent, g.sentAt = target, now
		g.released = !v.Send(message.New("GRAB", g.model, g.bone, target.String()))
	}
	imgui.SetMouseCursor(imgui.MouseCursorHand)
	view.List.AddCircleV(imgui.MousePos(), kit.Px(9), kit.Well.U32(), 0, kit.Px(4))
	view.List.AddCircleV(imgui.MousePos(), kit.Px(9), kit.Caution.U32(), 0, kit.Px(2))
}
