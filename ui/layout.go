//go:build !headless

package ui

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/ui/internal/kit"
)

// The places of the default layout. The first of each is in front.
var (
	leftPanels   = []string{"wind", "groups", "clipping", "look"}
	rightPanels  = []string{"model", "motion", "keys", "ik"}
	bottomPanels = []string{"scope", "console", "statistics"} // closed at first
)

// keySheet is shown like a panel, but painted over the viewport.
const keySheet = "keysheet"

const dockSpace imgui.ID = 0x4b415a41

type layout struct {
	*app

	panels   []kit.Panel
	arrivals arrivals
	rebuild  bool
	working  bool            // a panel has work in the background
	raise    []string        // panels to bring to the front, one in each frame
	visible  map[string]bool // in the last frame
	docked   map[string]bool // likewise, to the main window
}

func (l *layout) work() {
	l.working = false
	l.greet()
	for _, panel := range l.panels {
		if worker, ok := panel.(kit.Worker); ok && worker.Work(&l.Context) {
			l.working = true
		}
	}
}

func windowName(id string) string { return "###" + id }

func (l *layout) isOpen(id string) bool {
	if open, chosen := l.settings.Panels[id]; chosen {
		return open
	}
	return slices.Contains(leftPanels, id) || slices.Contains(rightPanels, id)
}

func (l *layout) setOpen(id string, open bool) {
	if l.settings.Panels == nil {
		l.settings.Panels = map[string]bool{}
	}
	l.settings.Panels[id] = open
}

func (l *layout) show(id string) {
	if id == keySheet {
		l.keySheet = true
		return
	}
	l.setOpen(id, true)
	l.raise = append(l.raise, id)
}

// toggle closes a panel that is in view, and shows any other.
func (l *layout) toggle(id string) {
	if l.visible[id] {
		l.setOpen(id, false)
	} else {
		l.Show(id)
	}
}

func (l *layout) reset() { l.settings.Panels, l.rebuild = nil, true }

func (l *layout) build(size imgui.Vec2) {
	imgui.InternalDockBuilderRemoveNode(dockSpace)
	imgui.InternalDockBuilderAddNodeV(dockSpace, imgui.DockNodeFlags(imgui.DockNodeFlagsDockSpace))
	imgui.InternalDockBuilderSetNodeSize(dockSpace, size)
	middle := dockSpace
	dock := func(ids []string, side imgui.Dir, share float32) {
		var node imgui.ID
		imgui.InternalDockBuilderSplitNode(middle, side, share, &node, &middle)
		for _, id := range ids {
			imgui.InternalDockBuilderDockWindow(windowName(id), node)
		}
	}
	side := min(max(kit.Px(302), size.X*0.19), size.X*0.3)
	dock(leftPanels, imgui.DirLeft, side/size.X)
	dock(rightPanels, imgui.DirRight, side/(size.X-side))
	dock(bottomPanels, imgui.DirDown, min(kit.Px(200)/size.Y, 0.4))
	imgui.InternalDockBuilderFinish(dockSpace)
	l.rebuild, l.raise = false, []string{l.arrivals.front(), leftPanels[0]}
}

// dock draws the panels, and returns the space that they leave.
func (l *layout) dock() imgui.Rect {
	screen := imgui.MainViewport()
	if size := screen.WorkSize(); l.rebuild && imgui.FrameCount() > 1 && size.X > 0 && size.Y > 0 { // the bars have taken their room by then
		l.build(size)
	}
	flags := imgui.DockNodeFlagsPassthruCentralNode | imgui.DockNodeFlagsNoDockingOverCentralNode
	if l.presenting {
		flags |= imgui.DockNodeFlagsKeepAliveOnly
	}
	// The window is cleared to the panels' colour, which is much quicker than filling them on a software renderer.
	imgui.PushStyleColorVec4(imgui.ColWindowBg, kit.Clear.Vec4())
	anyClass := imgui.NewWindowClass()
	pushTabPadding()
	imgui.DockSpaceOverViewportV(dockSpace, screen, flags, anyClass)
	imgui.PopStyleVar()
	anyClass.Destroy()
	imgui.PopStyleColor()

	wasDocked := l.docked
	l.visible, l.docked = map[string]bool{}, map[string]bool{}
	for _, panel := range l.panels {
		if id := panel.ID(); l.isOpen(id) && !l.rebuild && !l.presenting {
			l.drawPanel(panel, wasDocked[id])
		}
	}
	if len(l.raise) > 0 && !l.rebuild {
		imgui.SetWindowFocusStr(windowName(l.raise[0]))
		l.raise = l.raise[1:]
	}
	if middle := imgui.InternalDockBuilderGetCentralNode(dockSpace); !l.presenting && middle.CData != nil {
		return imgui.Rect{Min: middle.Pos(), Max: middle.Pos().Add(middle.Size())}
	}
	return imgui.Rect{Min: screen.Pos(), Max: screen.Pos().Add(screen.Size())}
}

// pushTabPadding makes tabs and title bars as high as the toolbar beside them.
func pushTabPadding() {
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, imgui.Vec2{X: whole(kit.Px(10)), Y: whole(kit.Px(5))})
}

func (l *layout) drawPanel(panel kit.Panel, docked bool) {
	id, open := panel.ID(), true
	screen := imgui.MainViewport()
	imgui.SetNextWindowPosV(screen.WorkCenter(), imgui.CondFirstUseEver, imgui.Vec2{X: 0.5, Y: 0.5})
	imgui.SetNextWindowSizeV(imgui.Vec2{X: kit.Px(440), Y: min(kit.Px(560), screen.WorkSize().Y*0.9)}, imgui.CondFirstUseEver)
	if at := slices.Index(leftPanels, id); at > 0 { // one that a saved layout does not know joins its neighbour
		if neighbour := imgui.InternalFindWindowByName(windowName(leftPanels[at-1])); neighbour.CData != nil && neighbour.DockId() != 0 {
			imgui.SetNextWindowDockIDV(neighbour.DockId(), imgui.CondFirstUseEver)
		}
	}
	if docked {
		imgui.SetNextWindowBgAlpha(0)
	}
	closable := &open
	if docked && !slices.Contains(bottomPanels, id) {
		closable = nil // the Window menu does it, and the tabs stay compact
	}
	pushTabPadding()
	visible := imgui.BeginV(kit.Label(panel.Title())+windowName(id), closable, imgui.WindowFlagsNoCollapse|imgui.WindowFlagsNoFocusOnAppearing)
	imgui.PopStyleVar()
	if visible {
		l.visible[id] = true
		panel.Draw(&l.Context)
	}
	l.docked[id] = imgui.IsWindowDocked() && imgui.InternalDockNodeGetRootNode(imgui.InternalWindowDockNode()).InternalIsDockSpace()
	imgui.End()
	if !open {
		l.setOpen(id, false)
	}
}

var layoutLength = regexp.MustCompile(`\b(Pos|Size|SizeRef)=-?\d+,-?\d+`)

// load applies the saved layout at the present scale. Call it between frames.
func (l *layout) load() {
	if l.settings.Layout != "" && l.settings.LayoutScale > 0 {
		ratio := kit.Px(1) / l.settings.LayoutScale
		imgui.LoadIniSettingsFromMemory(layoutLength.ReplaceAllStringFunc(l.settings.Layout, func(entry string) string {
			name, pair, _ := strings.Cut(entry, "=")
			var x, y float32
			_, _ = fmt.Sscanf(pair, "%f,%f", &x, &y) // the pattern has checked it
			return fmt.Sprintf("%s=%.0f,%.0f", name, x*ratio, y*ratio)
		}))
	}
	l.rebuild = imgui.InternalDockBuilderGetNode(dockSpace).CData == nil
}

func (l *layout) store() {
	if !l.rebuild {
		l.settings.Layout, l.settings.LayoutScale = imgui.SaveIniSettingsToMemory(), kit.Px(1)
	}
}
