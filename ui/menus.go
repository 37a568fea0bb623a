//go:build !headless

package ui

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/picture/overlay"
	"github.com/kazami/kazami/ui/internal/kit"
)

// menus is the menu bar. Like the toolbar and the keyboard, it gives commands to every part of the shell.
type menus struct{ *shell }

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

func (m menus) draw() {
	imgui.PushStyleVarY(imgui.StyleVarFramePadding, whole(kit.Px(4)))
	imgui.PushStyleVarFloat(imgui.StyleVarWindowBorderSize, 0)
	open := imgui.BeginMainMenuBar()
	imgui.PopStyleVarV(2)
	if !open {
		return
	}
	imgui.PushStyleVarX(imgui.StyleVarItemSpacing, kit.Px(9))
	menu(kit.T("File"), true, m.fileMenu)
	menu(kit.T("Edit"), true, m.editMenu)
	menu(kit.T("View"), true, m.viewMenu)
	menu(kit.T("Demos"), true, m.demosMenu)
	menu(kit.T("Window"), true, m.windowMenu)
	menu(kit.T("Help"), true, m.helpMenu)
	imgui.PopStyleVar()
	imgui.EndMainMenuBar()
}

func (m menus) fileMenu() {
	hasModel := m.Model() != nil
	item(kit.T("New"), "", true, func() { m.files.open() })
	item(kit.T("Open…"), control+"O", true, m.files.browseToOpen)
	menu(kit.T("Open recent"), len(m.settings.Recent) > 0, m.recentMenu)
	item(kit.T("Add to the scene…"), "", true, m.files.browseToAdd)
	item(kit.T("Apply a tuning from another scene…"), "", hasModel, m.files.browseForTuning)
	item(kit.T("Reload the files"), "R", true, func() { m.host.Reload() })
	imgui.Separator()
	item(kit.T("Save"), control+"S", true, func() { m.files.save(nil) })
	item(kit.T("Save as…"), control+"Shift+S", true, func() { m.files.saveAs(nil) })
	imgui.Separator()
	item(kit.T("Screenshot…"), "", true, m.exports.askScreenshot)
	item(kit.T("Choose a moment…"), "", true, m.exports.askMoment)
	item(kit.T("Render a video…"), "", true, m.exports.askRender)
	item(kit.T("Bake a motion…"), "", hasModel, m.exports.askBake)
	item(kit.T("Export as GLB…"), "", hasModel, m.exports.askGLB)
	item(kit.T("Export to Unreal…"), "", hasModel, m.exports.askUnreal)
	item(kit.T("Save as test…"), "", true, m.exports.askTest)
	imgui.Separator()
	item(kit.T("Quit"), control+"Q", true, m.files.askToQuit)
}

func (m menus) recentMenu() {
	for i, inputs := range m.settings.Recent {
		names := make([]string, len(inputs))
		for j, input := range inputs {
			names[j] = filepath.Base(input)
		}
		imgui.PushIDInt(int32(i))
		item(kit.Fit(strings.Join(names, " + "), kit.Px(420)), "", true, func() { m.files.open(inputs...) })
		kit.Tooltip(inputs...)
		imgui.PopID()
	}
	imgui.Separator()
	item(kit.T("Clear this list"), "", true, func() { m.settings.Recent = nil })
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
	"COLLIDER": kit.N("Collider"), "WORLD": kit.N("Collider"), "LINK": kit.N("Link"), "SYNC": kit.N("Group"), "NOTIFY": kit.N("Notify"), "IK": "IK",
	"MORPH": kit.N("Morph"), "BONE": kit.N("Bone"), "MODEL": kit.N("Model"), "MOTION": kit.N("Motion"), "STAGE": kit.N("Stage"), "KEY": kit.N("Hotkeys"),
	"GUST": kit.N("Gust"), "MULTIPLIER": kit.N("Multiplier"), "CAMERA": kit.N("Camera"), "CLOTH": kit.N("Cloth"),
	"LOOK": kit.N("Look"), "FAN": kit.N("Fans"), "PARTICLES": kit.N("In the air"),
}

func (m menus) editMenu() {
	undo, redo, canUndo, canRedo := m.undoLabels()
	item(undo, control+"Z", canUndo, m.Session.Undo)
	item(redo, control+"Y", canRedo, m.Session.Redo)
	imgui.Separator()
	if kit.MenuItem(kit.T("Compare A and B"), "", m.comparing(), true) {
		m.toggleCompare()
	}
	item(kit.T("Swap A and B"), "", m.comparing(), func() { m.Check(m.Session.SwapCompare()) })
	imgui.Separator()
	m.timeline.logItems()
	m.offers.menuItems()
}

var overlays = []struct {
	which       overlay.Set
	key         string
	short, long string
}{
	{overlay.Bones, "b", kit.N("Bones"), kit.N("Bone overlay")},
	{overlay.Physics, "p", kit.N("Physics"), kit.N("Physics overlay")},
	{overlay.IK, "i", kit.N("IK"), kit.N("IK overlay")},
}

func (m menus) viewMenu() {
	for _, item := range overlays {
		if kit.MenuItem(kit.T(item.long), item.key, m.View.Overlays&item.which != 0, true) {
			m.View.Overlays ^= item.which
		}
	}
	switchItem(kit.T("Wireframe"), "w", &m.View.Wireframe)
	on := *m.Scene().Stage().Subtitles
	if kit.MenuItem(kit.T("Subtitles"), "", on, true) {
		m.Apply(message.Setting(message.NewEdit("STAGE_SET"), param.StageDef{Subtitles: new(!on)}))
	}
	switchItem(kit.T("Faster preview, without anti-aliasing"), "", &m.settings.Jagged)
	if shadowed := *m.Scene().Stage().SelfShadow; kit.MenuItem(kit.T("Self shadow"), "", shadowed, true) {
		m.Apply(message.Setting(message.NewEdit("STAGE_SET"), param.StageDef{SelfShadow: new(!shadowed)}))
	}
	imgui.Separator()
	m.viewport.cameraItems()
	imgui.Separator()
	switchItem(kit.T("Hide the panels"), "Tab", &m.presenting)
	switchItem(kit.T("Full screen"), "F11", &m.fullScreen)
}

var demoTitles = map[string]string{
	"wind": kit.N("Wind and gusts"), "layers": kit.N("Motion layers"), "ik-series": kit.N("IK: controllers in series"),
	"show": kit.N("A short talk"), "shot": kit.N("A shot with keyed wind"),
	"ik-claw": kit.N("IK: a claw"), "ik-depth": kit.N("IK: why depth matters"),
}

func (m menus) demosMenu() {
	for _, name := range m.state.Demos {
		item(kit.T(cmp.Or(demoTitles[name], name)), "demo:"+name, true, func() { m.files.open("demo:" + name) })
	}
}

func (m menus) windowMenu() {
	for _, panel := range m.layout.panels {
		if kit.MenuItem(panel.Title(), "", m.layout.isOpen(panel.ID()), true) {
			m.layout.toggle(panel.ID())
		}
	}
	imgui.Separator()
	item(kit.T("Reset the layout"), "", true, m.layout.reset)
	menu(kit.T("Size of the interface"), true, func() {
		for _, zoom := range []float32{0.85, 1, 1.25, 1.5, 2} {
			if kit.MenuItem(fmt.Sprintf("%.0f%%", zoom*100), "", zoom == cmp.Or(m.settings.Zoom, 1), true) {
				m.settings.Zoom = zoom
			}
		}
	})
	// In both languages, so that it can be found from either.
	menu("Language / 言語", true, func() {
		for i, name := range []string{"English", "日本語"} {
			if kit.MenuItem(name, "", m.settings.Japanese == (i == 1), true) {
				m.settings.Japanese = i == 1
			}
		}
	})
}

func (m menus) helpMenu() {
	switchItem(kit.T("Key sheet"), "?", &m.keySheet)
	item(kit.T("About Kazami"), "", true, func() {
		m.dialogs.ask(kit.T("About Kazami"), kit.T("Kazami (風見, \"weather vane\") previews MMD models with wind, depth-ordered IK and layered motions. Run kazami --help for its commands."),
			answer{kit.T("Close"), nil})
	})
}
