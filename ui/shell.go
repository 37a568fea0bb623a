//go:build !headless

// Package ui is Kazami's window: a viewport, docked panels and a timeline over a scene.Session.
// [Run] shows it with GLFW, and [Picture] draws it off screen. Files and exports are left to a host.Host.
package ui

import (
	"path/filepath"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/ui/host"
	"github.com/kazami/kazami/ui/internal/kit"
	"github.com/kazami/kazami/ui/internal/rigpanel"
	"github.com/kazami/kazami/ui/internal/windpanel"
)

// shell lays out one frame of the whole window. It calls neither GLFW nor OpenGL.
type shell struct {
	kit.Context
	host     host.Host // nil for a Picture, to which no input comes
	state    host.State
	settings *host.Settings

	layout   layout
	viewport viewport
	timeline timeline
	stats    *statistics
	notices  notices
	dialogs  []*dialog
	export   exportChoices
	folder   string // that the file browser last chose from

	presenting bool // the panels are hidden
	keySheet   bool
	fullScreen bool // as it is wanted
	quit       bool
	hadPopup   bool // a menu or a dialog was open in the last frame, so the key that closed it is spent
}

func newShell(h host.Host, settings *host.Settings) *shell {
	s := &shell{host: h, settings: settings, stats: &statistics{}, export: defaultExportChoices()}
	s.Shell = s
	s.layout.panels = append(windpanel.Panels(),
		&rigpanel.IK{}, &rigpanel.Motion{}, &rigpanel.Keys{}, &rigpanel.Models{}, &rigpanel.Console{}, s.stats)
	return s
}

// update takes the host's news.
func (s *shell) update(state host.State) {
	s.state = state
	if state.Session != s.Session {
		s.adopt(state.Session)
	}
	for _, notice := range state.Notices {
		s.Notify(notice.Level, phrase(notice))
	}
}

func phrase(p host.Phrase) string { return kit.Tf(p.Format, p.Subject) }

func (s *shell) adopt(session *scene.Session) {
	s.Session, s.Selection, s.View.Hidden = session, kit.Selection{}, nil
	s.timeline, s.notices.notesSeen, s.notices.problems = timeline{}, 0, 0
	if session.Scene().FullScreen() {
		s.present()
	}
	session.OnStep = func(live *scene.Scene) {
		for _, panel := range s.layout.panels {
			if stepper, ok := panel.(kit.Stepper); ok {
				stepper.Stepped(&s.Context, live)
			}
		}
	}
	for _, panel := range s.layout.panels {
		if opener, ok := panel.(kit.Opener); ok {
			opener.Opened(&s.Context)
		}
	}
}

// present leaves nothing but the scene on the screen, until Esc.
func (s *shell) present() { s.presenting, s.fullScreen = true, true }

// frame runs between ImGui's NewFrame and Render.
func (s *shell) frame() {
	s.catchUp()
	s.readNotes()
	if !s.presenting {
		s.menuBar()
		s.statusBar()
		s.timeline.draw(s)
	}
	free := s.dockPanels()
	if !s.presenting {
		free = s.toolbar(free)
	}
	s.viewport.draw(s, free)
	s.drawNotices(free)
	s.drawDialogs()
	s.takeKeys()
	if !kit.Editing() {
		s.Session.EndEdit()
	}
}

// name is that of the scene, for titles and questions.
func (s *shell) name() string {
	if s.state.Name == "" {
		return kit.T("Untitled")
	}
	return kit.Plain(s.state.Name)
}

func (s *shell) title() string {
	if s.Session.Modified() {
		return s.name() + " * - Kazami"
	}
	return s.name() + " - Kazami"
}

// modelAlias is empty in a scene without models.
func (s *shell) modelAlias() string {
	if model := s.Model(); model != nil {
		return model.Alias()
	}
	return ""
}

// ReadFile is that of kit.Shell.
func (s *shell) ReadFile(path string) ([]byte, error) {
	return s.host.Files().ReadFile(filepath.ToSlash(path))
}

// WriteFile is that of kit.Shell.
func (s *shell) WriteFile(path string, data []byte) error { return s.host.WriteFile(path, data) }

// Background is that of kit.Shell.
func (s *shell) Background(label string, work func() error, done func()) {
	s.host.Background(label, work, done)
}

// fixture is a window that the user cannot move, size or dock.
const fixture = imgui.WindowFlagsNoDecoration | imgui.WindowFlagsNoMove | imgui.WindowFlagsNoDocking |
	imgui.WindowFlagsNoSavedSettings | imgui.WindowFlagsNoFocusOnAppearing | imgui.WindowFlagsNoScrollWithMouse

// flat starts a square, borderless window with that padding, by calling begin.
func flat(padding imgui.Vec2, begin func() bool) {
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, padding)
	imgui.PushStyleVarVec2(imgui.StyleVarWindowMinSize, imgui.Vec2{X: 1, Y: 1})
	imgui.PushStyleVarFloat(imgui.StyleVarWindowRounding, 0)
	imgui.PushStyleVarFloat(imgui.StyleVarWindowBorderSize, 0)
	begin()
	imgui.PopStyleVarV(4)
}

func px(x, y float32) imgui.Vec2 { return imgui.Vec2{X: kit.Px(x), Y: kit.Px(y)} }

// whole rounds a length down to pixels.
func whole(length float32) float32 { return float32(int(length)) }

// alignRight continues the line so that an item of that width ends it, if there is room.
func alignRight(width float32) {
	imgui.SameLine()
	if spare := imgui.ContentRegionAvail().X - width; spare > 0 {
		imgui.SetCursorPosX(whole(imgui.CursorPosX() + spare))
	}
}
