//go:build !headless

package ui

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/render"
	"github.com/kazami/kazami/ui/internal/kit"
)

func menu(title string, enabled bool, items func()) {
	if !imgui.BeginMenuV(kit.Label(title), enabled) {
		kit.Mark(title)
		return
	}
	imgui.PushStyleVarY(imgui.StyleVarItemSpacing, kit.Px(6))
	items()
	imgui.PopStyleVar()
	imgui.EndMenu()
}

// item is a line of a menu that does something.
func item(label, keys string, enabled bool, do func()) {
	if kit.MenuItem(label, keys, false, enabled) {
		do()
	}
}

// switchItem is a line of a menu with a check mark.
func switchItem(label, keys string, on *bool) {
	if kit.MenuItem(label, keys, *on, true) {
		*on = !*on
	}
}

func (s *shell) menuBar() {
	imgui.PushStyleVarY(imgui.StyleVarFramePadding, whole(kit.Px(4)))
	imgui.PushStyleVarFloat(imgui.StyleVarWindowBorderSize, 0)
	open := imgui.BeginMainMenuBar()
	imgui.PopStyleVarV(2)
	if !open {
		return
	}
	imgui.PushStyleVarX(imgui.StyleVarItemSpacing, kit.Px(9))
	menu(kit.T("File"), true, s.fileMenu)
	menu(kit.T("Edit"), true, s.editMenu)
	menu(kit.T("View"), true, s.viewMenu)
	menu(kit.T("Demos"), true, s.demosMenu)
	menu(kit.T("Window"), true, s.windowMenu)
	menu(kit.T("Help"), true, s.helpMenu)
	imgui.PopStyleVar()
	imgui.EndMainMenuBar()
}

func (s *shell) fileMenu() {
	hasModel := s.Model() != nil
	item(kit.T("New"), "", true, func() { s.open() })
	item(kit.T("Open…"), control+"O", true, s.browseToOpen)
	menu(kit.T("Open recent"), len(s.settings.Recent) > 0, s.recentMenu)
	item(kit.T("Add to the scene…"), "", true, s.browseToAdd)
	item(kit.T("Apply a tuning from another scene…"), "", hasModel, s.browseForTuning)
	item(kit.T("Reload the files"), "R", true, func() { s.host.Reload() })
	imgui.Separator()
	item(kit.T("Save"), control+"S", true, func() { s.save(nil) })
	item(kit.T("Save as…"), control+"Shift+S", true, func() { s.saveAs(nil) })
	imgui.Separator()
	item(kit.T("Screenshot…"), "", true, s.askScreenshot)
	item(kit.T("Render a video…"), "", true, s.askRender)
	item(kit.T("Bake a motion…"), "", hasModel, s.askBake)
	item(kit.T("Save as test…"), "", true, s.askTest)
	imgui.Separator()
	item(kit.T("Quit"), control+"Q", true, s.askToQuit)
}

func (s *shell) recentMenu() {
	for i, inputs := range s.settings.Recent {
		names := make([]string, len(inputs))
		for j, input := range inputs {
			names[j] = filepath.Base(input)
		}
		imgui.PushIDInt(int32(i))
		item(kit.Fit(strings.Join(names, " + "), kit.Px(420)), "", true, func() { s.open(inputs...) })
		kit.Tooltip(inputs...)
		imgui.PopID()
	}
	imgui.Separator()
	item(kit.T("Clear this list"), "", true, func() { s.settings.Recent = nil })
}

// editName turns the label of an edit, such as WIND_SET, into the name of what it changed.
func editName(label string) string {
	kind, _, _ := strings.Cut(label, "_")
	if name, known := editNames[kind]; known {
		return kit.T(name)
	}
	return kit.T(label)
}

var editNames = map[string]string{
	"WIND": kit.N("Wind"), "SHARED": kit.N("Shared wind"), "PRESET": kit.N("Presets"), "GROUP": kit.N("Group"),
	"COLLIDER": kit.N("Collider"), "WORLD": kit.N("Collider"), "LINK": kit.N("Link"), "NOTIFY": kit.N("Notify"), "IK": "IK",
	"MORPH": kit.N("Morph"), "MODEL": kit.N("Model"), "MOTION": kit.N("Motion"), "STAGE": kit.N("Stage"), "KEY": kit.N("Keys"),
}

func (s *shell) undoLabels() (undo, redo string, canUndo, canRedo bool) {
	named := func(verb, label string) string {
		if label == "" {
			return verb
		}
		return verb + ": " + editName(label)
	}
	undo, redo = s.Session.UndoLabels()
	return named(kit.T("Undo"), undo), named(kit.T("Redo"), redo), undo != "", redo != ""
}

func (s *shell) editMenu() {
	undo, redo, canUndo, canRedo := s.undoLabels()
	item(undo, control+"Z", canUndo, s.Session.Undo)
	item(redo, control+"Y", canRedo, s.Session.Redo)
	imgui.Separator()
	if kit.MenuItem(kit.T("Compare A and B"), "", s.comparing(), true) {
		s.toggleCompare()
	}
	item(kit.T("Swap A and B"), "", s.comparing(), func() { s.Check(s.Session.SwapCompare()) })
	imgui.Separator()
	s.logItems()
}

var overlays = []struct {
	which       render.Overlays
	key         string
	short, long string
}{
	{render.BoneOverlay, "b", kit.N("Bones"), kit.N("Bone overlay")},
	{render.PhysicsOverlay, "p", kit.N("Physics"), kit.N("Physics overlay")},
	{render.IKOverlay, "i", kit.N("IK"), kit.N("IK overlay")},
}

func (s *shell) viewMenu() {
	for _, overlay := range overlays {
		if kit.MenuItem(kit.T(overlay.long), overlay.key, s.View.Overlays&overlay.which != 0, true) {
			s.View.Overlays ^= overlay.which
		}
	}
	switchItem(kit.T("Wireframe"), "w", &s.View.Wireframe)
	switchItem(kit.T("Faster preview, without anti-aliasing"), "", &s.settings.Jagged)
	menu(kit.T("Self shadow"), true, func() {
		for choice, label := range []string{render.AsScene: kit.T("As the scene says"), render.On: kit.T("Always"), render.Off: kit.T("Never")} {
			if kit.MenuItem(label, "", s.View.SelfShadow == render.Override(choice), true) {
				s.View.SelfShadow = render.Override(choice)
			}
		}
	})
	imgui.Separator()
	s.cameraItems()
	imgui.Separator()
	switchItem(kit.T("Hide the panels"), "Tab", &s.presenting)
	switchItem(kit.T("Full screen"), "F11", &s.fullScreen)
}

func (s *shell) cameraItems() {
	item(kit.T("Frame the model"), "f", true, s.frameModel)
	for _, view := range standardViews {
		item(kit.T(view.name), "", true, func() { s.lookFrom(view.rotation) })
	}
	item(kit.T("Back to the scene's camera"), "c", s.Session.Looking(), s.Session.StopLooking)
}

var demoTitles = map[string]string{
	"wind": kit.N("Wind and gusts"), "layers": kit.N("Motion layers"), "ik-series": kit.N("IK: controllers in series"),
	"ik-claw": kit.N("IK: a claw"), "ik-depth": kit.N("IK: why depth matters"),
}

func (s *shell) demosMenu() {
	for _, name := range s.state.Demos {
		item(kit.T(cmp.Or(demoTitles[name], name)), "demo:"+name, true, func() { s.open("demo:" + name) })
	}
}

func (s *shell) windowMenu() {
	for _, panel := range s.layout.panels {
		if kit.MenuItem(panel.Title(), "", s.isOpen(panel.ID()), true) {
			s.togglePanel(panel.ID())
		}
	}
	imgui.Separator()
	item(kit.T("Reset the layout"), "", true, s.resetLayout)
	menu(kit.T("Size of the interface"), true, func() {
		for _, zoom := range []float32{0.85, 1, 1.25, 1.5, 2} {
			if kit.MenuItem(fmt.Sprintf("%.0f%%", zoom*100), "", zoom == cmp.Or(s.settings.Zoom, 1), true) {
				s.settings.Zoom = zoom
			}
		}
	})
	// In both languages, so that it can be found from either.
	menu("Language / 言語", true, func() {
		for i, name := range []string{"English", "日本語"} {
			if kit.MenuItem(name, "", s.settings.Japanese == (i == 1), true) {
				s.settings.Japanese = i == 1
			}
		}
	})
}

func (s *shell) helpMenu() {
	switchItem(kit.T("Key sheet"), "?", &s.keySheet)
	item(kit.T("About Kazami"), "", true, func() {
		s.ask(kit.T("About Kazami"), kit.T("Kazami (風見, \"weather vane\") previews MMD models with wind, depth-ordered IK and layered motions. Run kazami --help for its commands."),
			answer{kit.T("Close"), nil})
	})
}
