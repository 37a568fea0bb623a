//go:build !headless

// Package kit is what the window's panels are made of: their context, the theme, the widgets and
// the translations. Like ImGui itself, it serves one goroutine.
//
// Its widgets draw every string as plain text. ImGui's own take format strings and treat "##" as
// markup, so give them names from files only through [Label].
package kit

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/picture/lens"
	"github.com/kazami/kazami/rig"
)

// Panel is the content of one dockable window.
type Panel interface {
	// ID names the panel in the saved layout, and never changes.
	ID() string
	// Title is the tab's text, translated.
	Title() string
	// Draw is called inside the panel's window while that is visible.
	Draw(c *Context)
}

// Gizmo is a panel that also draws over the viewport.
type Gizmo interface {
	// DrawOver is called for each frame unless all panels are hidden. It returns true while the
	// mouse is over a handle or drags one, which keeps the mouse from the camera and the picker.
	DrawOver(c *Context, v Viewport) (hasMouse bool)
}

// Clicker is a panel that may take a click in the viewport before a bone is picked.
type Clicker interface {
	// Click is given the group of the surface under the mouse, if that sways, and reports whether it has taken the click.
	Click(c *Context, v Viewport, at imgui.Vec2, surface *engine.Group) (taken bool)
}

// Worker is a panel with work in the background.
type Worker interface {
	// Work is called for each frame, visible or not. While it is busy, frames keep coming.
	Work(c *Context) (busy bool)
}

// Stepper is a panel that is told of each step that is played, visible or not.
type Stepper interface {
	Stepped(c *Context, live *engine.Scene)
}

// Opener is a panel that is told when the context has a new session, the first included.
type Opener interface {
	Opened(c *Context)
}

// KeyOwner is a panel with keys of its own, which work while it is hidden too.
type KeyOwner interface {
	Shortcuts(c *Context) []Shortcut
}

// Shortcut is a typed character with a built-in meaning. A key that the scene binds wins over it.
type Shortcut struct {
	Key   rune
	Label string // translated
	Do    func()
}

// Viewport is where the scene is shown. In a comparison it is the side that is being edited.
type Viewport struct {
	Min, Max imgui.Vec2
	Lens     lens.Lens // its pixels count from Min
	List     *imgui.DrawList
	Hovered  bool // the mouse is here and nothing else has it
	InFront  bool // the gizmo's panel is visible
	// SurfaceAt returns the nearest surface at a place on the screen, scenery included.
	SurfaceAt func(at imgui.Vec2) Surface
}

// Project returns where on the screen a point in file coordinates appears, and false if it is behind the eye.
func (v Viewport) Project(point rig.Vec3) (imgui.Vec2, bool) {
	x, y, ok := v.Lens.Project(point)
	return imgui.Vec2{X: v.Min.X + float32(x), Y: v.Min.Y + float32(y)}, ok
}

// Ray returns the line of sight through a place on the screen, in file coordinates.
func (v Viewport) Ray(at imgui.Vec2) (origin, direction rig.Vec3) {
	return v.Lens.Ray(float64(at.X-v.Min.X), float64(at.Y-v.Min.Y))
}
