//go:build !headless

// Package ui is Kazami's window: a viewport, docked panels and a timeline over a editor.Session.
// [Run] shows it with GLFW, and [Picture] draws it off screen. Files and exports are left to a host.Host.
package ui

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/editor"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/ui/host"
	"github.com/kazami/kazami/ui/internal/clippanel"
	"github.com/kazami/kazami/ui/internal/console"
	"github.com/kazami/kazami/ui/internal/grouppanel"
	"github.com/kazami/kazami/ui/internal/ikpanel"
	"github.com/kazami/kazami/ui/internal/keypanel"
	"github.com/kazami/kazami/ui/internal/kit"
	"github.com/kazami/kazami/ui/internal/lookpanel"
	"github.com/kazami/kazami/ui/internal/modelpanel"
	"github.com/kazami/kazami/ui/internal/motionpanel"
	"github.com/kazami/kazami/ui/internal/scopepanel"
	"github.com/kazami/kazami/ui/internal/windpanel"
)

// shell lays out one frame of the whole window, part by part. It calls neither GLFW nor OpenGL.
type shell struct {
	*app
	notices  notices
	offers   offers
	layout   layout
	viewport viewport
	timeline timeline
	files    files
	exports  exports
	keyboard keyboard
	overlays sceneOverlays
	stats    *statistics
}

// newPanels lists every panel, in the order of the Window menu.
func newPanels(stats *statistics) []kit.Panel {
	wind := windpanel.New()
	return []kit.Panel{
		wind,
		&grouppanel.Panel{},
		scopepanel.New(wind.Subject),
		&clippanel.Panel{},
		&lookpanel.Panel{},
		&modelpanel.Panel{},
		&motionpanel.Panel{},
		&keypanel.Panel{},
		&ikpanel.Panel{},
		&console.Panel{},
		stats,
	}
}

// newShell makes the parts in order: each knows only those before it.
func newShell(h host.Host, settings *host.Settings) *shell {
	a := &app{host: h, settings: settings, choices: defaultExportChoices()}
	s := &shell{app: a, stats: &statistics{}}
	a.Shell = s
	s.layout = layout{app: a, panels: newPanels(s.stats)}
	s.viewport = viewport{app: a, layout: &s.layout, questions: questions{app: a}}
	s.timeline = timeline{app: a, layout: &s.layout}
	s.files = files{app: a}
	s.offers = offers{app: a, files: &s.files}
	s.notices = notices{app: a, offers: &s.offers}
	s.exports = exports{app: a, files: &s.files, timeline: &s.timeline, viewport: &s.viewport}
	s.keyboard = keyboard{shell: s}
	return s
}

// Notify is that of kit.Shell.
func (s *shell) Notify(level engine.Level, text string) { s.notices.add(level, text) }

// Browse is that of kit.Shell.
func (s *shell) Browse(request kit.FileRequest, done func(path string)) {
	s.files.browseOne(request, done)
}

// Show is that of kit.Shell.
func (s *shell) Show(id string) { s.layout.show(id) }

// BuiltInKeys is that of kit.Shell.
func (s *shell) BuiltInKeys() []kit.KeyUse { return s.keyboard.builtIn() }

// update takes the host's news.
func (s *shell) update(state host.State) {
	s.state = state
	if state.Session != s.Session {
		s.adopt(state.Session)
	}
	if state.Choice != nil {
		s.files.choose(*state.Choice)
	}
	for _, notice := range state.Notices {
		s.Notify(notice.Level, phrase(notice))
	}
}

func phrase(p host.Phrase) string { return kit.Tf(p.Format, p.Subject) }

func (s *shell) adopt(session *editor.Session) {
	s.Session, s.Selection = session, kit.Selection{}
	s.timeline.timelineState, s.notices.notesSeen, s.notices.problems = timelineState{}, 0, 0
	s.offers.opened()
	s.overlays = sceneOverlays{}
	s.viewport.cameraState, s.viewport.sheet, s.choices.stillSize = cameraState{}, nil, param.Size{}
	if session.Scene().FullScreen() {
		s.present()
	}
	session.OnStep = func(live *engine.Scene) {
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

// frame runs between ImGui's NewFrame and Render.
func (s *shell) frame() {
	s.timeline.catchUp()
	s.overlays.follow(&s.Context)
	s.layout.work()
	s.notices.readNotes()
	if !s.presenting {
		menus{s}.draw()
		statusBar{s}.draw()
		s.timeline.draw()
	}
	free := s.layout.dock()
	if !s.presenting {
		free = toolbar{s}.draw(free)
	}
	s.viewport.draw(free)
	s.notices.draw(free)
	s.dialogs.draw()
	s.keyboard.take()
	if !kit.Editing() {
		s.Session.EndEdit()
	}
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
