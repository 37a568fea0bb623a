//go:build !headless

package ui

import (
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/picture/overlay"
	"github.com/kazami/kazami/ui/internal/kit"
)

// sceneOverlays joins the window's overlays to those of OVERLAY messages. Whichever has switched one last wins.
type sceneOverlays struct {
	scene overlay.Set // as it was in the last frame
	told  overlay.Set // the scene's, with what has been sent since
}

// follow shows what the scene has switched, and sends what the user has while that is recorded.
func (o *sceneOverlays) follow(c *kit.Context) {
	now := c.Scene().Diagrams()
	switched := now ^ o.scene
	o.scene, o.told = now, o.told&^switched|now&switched
	c.View.Overlays = c.View.Overlays&^switched | now&switched
	if !c.Session.Recording() && !c.Session.Writing() {
		o.told = now
		return
	}
	for _, which := range [...]overlay.Set{overlay.Bones, overlay.Physics, overlay.IK} {
		if (c.View.Overlays^o.told)&which != 0 {
			o.told ^= which
			c.Send(message.DiagramSwitch{Which: which, On: o.told&which != 0}.Message())
		}
	}
}
