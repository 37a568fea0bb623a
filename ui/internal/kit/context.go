//go:build !headless

package kit

import (
	"slices"

	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/editor"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/picture/overlay"
	"github.com/kazami/kazami/rig"
)

// Context is all that a panel knows of the program.
type Context struct {
	Shell
	Session   *editor.Session
	Selection Selection
	View      View
}

// Shell is what the window does for its panels.
type Shell interface {
	// Notify shows a line over the viewport for a while.
	Notify(level engine.Level, text string)
	// Browse opens the file browser. Unless that is cancelled, done is called in a later frame.
	Browse(request FileRequest, done func(path string))
	ReadFile(path string) ([]byte, error)
	// WriteFile replaces a file atomically, and refuses a model, a motion or the like.
	WriteFile(path string, data []byte) error
	// Background runs slow work, such as filling the session's cache, on another goroutine and shows
	// its label meanwhile. Then done, if any, is called in a frame; an error becomes a notice instead.
	Background(label string, work func() error, done func())
	// Show opens the panel with that ID and brings it to the front.
	Show(id string)
	// BuiltInKeys lists the keys of the window and of every KeyOwner.
	BuiltInKeys() []KeyUse
}

// FileRequest says what the file browser is for.
type FileRequest struct {
	Title      string   // translated
	Extensions []string // such as ".vmd". When saving, a name with none of them gets the first
	Save       bool     // asks before it chooses a file that exists
	Adds       bool     // when saving, a file that exists is added to, so there is nothing to ask
	Name       string   // the name or path that is offered
}

// KeyUse is a line of the key sheet.
type KeyUse struct {
	Keys  string // such as "b" or "Ctrl+S"
	Label string
}

// Selection is what all panels and the viewport have in hand. It goes by names, which outlast a seek or a reload.
type Selection struct {
	Model      string // an alias
	Bone       string // of that model, like the next two
	Group      string // a tag
	Controller string
	// Collider is one of the shown group, and WorldCollider one of the scene. At most one is set.
	Collider, WorldCollider string
	Surface                 Surface // that was clicked last, on any model
}

// View is how the viewport draws the scene.
type View struct {
	Overlays  overlay.Set
	Wireframe bool

	AllGroups     bool // the physics overlay is not only of the shown group
	Solo          bool // the other groups are drawn as if they did not swing
	Grabbing      bool // a drag on hair or cloth pulls it
	ChoosingCloth bool // the next click on a surface makes it sway
	Tint          Tint
	// Marks, unless nil, returns the lines to paint red in a scene that is about to be drawn.
	Marks func(*engine.Scene, display.View) []Line
}

// Line is two points of the world.
type Line = [2]rig.Vec3

// Scene returns the running scene. An edit or a seek may replace it and its models.
func (c *Context) Scene() *engine.Scene { return c.Session.Scene() }

// Model returns the selected model, or else the first that is not scenery, or else the first, or nil.
func (c *Context) Model() *engine.Model {
	if model := c.Scene().Model(c.Selection.Model); model != nil {
		return model
	}
	models := c.Scene().Models()
	for _, model := range models {
		if !model.Scenery() {
			return model
		}
	}
	if len(models) > 0 {
		return models[0]
	}
	return nil
}

// SelectModel selects a model, and forgets what was selected on another.
func (c *Context) SelectModel(alias string) {
	if now := c.Model(); now == nil || now.Alias() != alias {
		c.Selection = Selection{}
	}
	c.Selection.Model = alias
}

// Bone returns the index of the selected bone in Model, or -1.
func (c *Context) Bone() int {
	if model := c.Model(); model != nil && c.Selection.Bone != "" {
		return model.Rig().Skeleton.Find(c.Selection.Bone)
	}
	return -1
}

// Group returns the selected group of Model, or nil.
func (c *Context) Group() *engine.Group {
	if model := c.Model(); model != nil {
		for _, group := range model.Groups() {
			if group.Tag() == c.Selection.Group {
				return group
			}
		}
	}
	return nil
}

// ShownGroup returns the selected group, or else the model's largest, or nil.
func (c *Context) ShownGroup() *engine.Group {
	if g := c.Group(); g != nil || c.Model() == nil || len(c.Model().Groups()) == 0 {
		return g
	}
	return slices.MaxFunc(c.Model().Groups(), func(a, b *engine.Group) int { return len(a.Sim().Bones()) - len(b.Sim().Bones()) })
}

// Apply is Session.Apply with its error as a notice. The window ends the edit when the mouse and every field are let go.
//
// While paused, an edit of values that have keys sets one at the playhead.
func (c *Context) Apply(edits ...*message.Edit) bool {
	if c.Session.Paused() && c.keyState(edits) >= editor.Animated {
		return c.Check(c.Session.SetKeys(edits...))
	}
	return c.Check(c.Session.Apply(edits...))
}

// Edit is Apply for the edits that add an entry or name files, which are written as messages.
func (c *Context) Edit(messages ...message.Message) bool {
	edits, err := message.ReadEdits(messages...)
	return c.Check(err) && c.Apply(edits...)
}

// Start begins something: live while the scene plays, and on the timeline at the playhead while it is paused.
func (c *Context) Start(m message.Message) {
	if !c.Session.Paused() || c.Session.Recording() {
		c.Send(m)
		return
	}
	c.Session.EndEdit()
	_, err := c.Session.AddCue(c.Session.Now(), m)
	c.Check(err)
}

// Send is Session.Send with its error as a notice.
func (c *Context) Send(m message.Message) bool { return c.Check(c.Session.Send(m)) }

// Change is Session.Change with its error as a notice.
func (c *Context) Change(label string, change func(*document.Document)) bool {
	return c.Check(c.Session.Change(label, change))
}

// Check shows an error as a notice, and reports whether there was none.
func (c *Context) Check(err error) bool {
	if err != nil {
		c.Notify(engine.LevelError, err.Error())
	}
	return err == nil
}
