//go:build !headless

// Package browser is the window's file chooser.
package browser

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/ui/host"
	"github.com/kazami/kazami/ui/internal/kit"
)

// Browser is the content of one dialog.
type Browser struct {
	files   loaders.Files
	request kit.FileRequest
	several bool
	places  []place

	folder   string
	entries  []entry
	selected []string // names in folder, in the order that they were clicked
	typed    string
	problem  string
	focus    bool // the name field is to take the keyboard
	rewind   bool // the list is to scroll to its top
}

// New starts in the folder of the request's name, or else in the one given, or else in the working one.
// recent folders are offered beside the usual ones. With several, Ctrl+click chooses more than one file.
func New(files loaders.Files, request kit.FileRequest, folder string, recent []string, several bool) *Browser {
	b := &Browser{files: files, request: request, several: several, places: places(recent)}
	if builtIn, _ := list(files, demoFolder, request.Extensions); len(builtIn) > 0 && !request.Save { // a host need not have any
		b.places = slices.Insert(b.places, 0, place{kit.T("Built-in files"), demoFolder})
	}
	named, name := filepath.Split(request.Name)
	for _, start := range []string{named, folder, ".", home()} {
		if start != "" && (!request.Save || !asset.IsDemo(start)) && b.enter(start) {
			break
		}
	}
	b.problem = ""
	if request.Save {
		b.typed = name
	}
	return b
}

// enter shows a folder, or says why it cannot.
func (b *Browser) enter(folder string) bool {
	if asset.IsDemo(folder) {
		folder = demoFolder
	} else if whole, err := filepath.Abs(folder); err == nil {
		folder = whole
	}
	entries, err := list(b.files, folder, b.request.Extensions)
	if err != nil {
		b.problem = err.Error()
		return false
	}
	b.folder, b.entries, b.selected, b.problem, b.focus, b.rewind = folder, entries, nil, "", true, true
	if !b.request.Save {
		b.typed = ""
	}
	return true
}

// Draw returns the files once they are chosen.
func (b *Browser) Draw() (paths []string, cancelled bool) {
	if kit.IconButton(kit.IconUp, kit.T("Up one folder"), false) {
		b.enter(filepath.Dir(b.folder))
	}
	imgui.SameLine()
	imgui.AlignTextToFramePadding()
	kit.Text(tail(b.folder, imgui.ContentRegionAvail().X))

	height := max(min(kit.Px(340), imgui.MainViewport().Size().Y-kit.Px(200)), kit.Px(60))
	b.drawPlaces(imgui.Vec2{X: min(kit.Px(160), imgui.ContentRegionAvail().X/3), Y: height})
	imgui.SameLine()
	accepted := b.drawEntries(imgui.Vec2{Y: height})

	if b.focus && kit.HasKeys() && !imgui.IsAnyMouseDown() {
		b.focus = false
		imgui.SetKeyboardFocusHere()
	}
	imgui.SetNextItemWidth(-1)
	before := b.typed
	imgui.InputTextWithHint("##name", kit.T("A name, or a whole path"), &b.typed, imgui.InputTextFlagsAutoSelectAll, nil)
	kit.Mark("##name")
	if b.typed != before {
		b.selected, b.problem = nil, ""
	}
	b.drawNote()

	verb := kit.T("Open")
	if b.request.Save {
		verb = kit.T("Save")
	}
	answer := kit.Answers(verb, kit.T("Cancel"))
	if accepted || answer == 0 || kit.EnterPressed() {
		b.focus, paths = true, b.choose()
	}
	return paths, answer == 1
}

func (b *Browser) drawNote() {
	note := strings.Join(b.request.Extensions, "  ")
	if b.several {
		note += "    " + kit.T("Ctrl+click chooses several.")
	}
	if b.problem != "" {
		kit.Clipped(kit.Bad, b.problem)
	} else {
		kit.Clipped(kit.Faint, note)
	}
}

// tail shortens a path from its start.
func tail(path string, width float32) string {
	for kept := []rune(path); len(kept) > 1 && kit.TextWidth(path) > width; path = "…" + string(kept) {
		kept = kept[1:]
	}
	return path
}

func (b *Browser) drawPlaces(size imgui.Vec2) {
	if imgui.BeginChildStrV("places", size, imgui.ChildFlagsAlwaysUseWindowPadding, 0) {
		kit.List(len(b.places), func(i int) {
			if kit.Selectable(kit.Fit(b.places[i].name, imgui.ContentRegionAvail().X), b.places[i].folder == b.folder) {
				b.enter(b.places[i].folder)
			}
			kit.Tooltip(b.places[i].folder)
		})
	}
	imgui.EndChild()
}

// drawEntries reports whether a file was double-clicked.
func (b *Browser) drawEntries(size imgui.Vec2) (accepted bool) {
	imgui.PushStyleColorVec4(imgui.ColChildBg, kit.Well.Vec4())
	visible := imgui.BeginChildStrV("entries", size, imgui.ChildFlagsAlwaysUseWindowPadding, 0)
	imgui.PopStyleColor()
	defer imgui.EndChild()
	if !visible {
		return false
	}
	if b.rewind {
		b.rewind = false
		imgui.SetScrollYFloat(0)
	}
	entries := b.entries
	if len(entries) == 0 {
		kit.Hint(kit.T("This folder has no such file."))
	}
	kit.List(len(entries), func(i int) {
		e, icon, color := entries[i], kit.IconFile, kit.Faint
		if e.isFolder {
			icon, color = kit.IconFolder, kit.Accent
		}
		icon.Show(color)
		imgui.SameLine()
		if kit.SelectableV(e.name, slices.Contains(b.selected, e.name),
			imgui.SelectableFlagsAllowDoubleClick|imgui.SelectableFlagsNoAutoClosePopups) {
			accepted = b.click(e) || accepted
		}
	})
	return accepted
}

func (b *Browser) click(e entry) (accepted bool) {
	double := imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft)
	imgui.InternalClearActiveID() // or the name field would keep its own text
	switch {
	case e.isFolder && double:
		b.enter(filepath.Join(b.folder, e.name))
		return false
	case e.isFolder || !b.several || !imgui.CurrentIO().KeyCtrl():
		b.selected = []string{e.name}
	case slices.Contains(b.selected, e.name):
		b.selected = slices.DeleteFunc(b.selected, func(name string) bool { return name == e.name })
	default:
		b.selected = append(b.selected, e.name)
	}
	b.problem = ""
	if !e.isFolder {
		b.typed = strings.Join(b.selected, ", ")
	}
	return double
}

// choose returns what is selected or typed. Given a folder, it enters that instead.
func (b *Browser) choose() (paths []string) {
	for _, name := range b.selected {
		paths = append(paths, filepath.Join(b.folder, name))
	}
	typedIn := len(paths) == 0
	if typedIn && strings.TrimSpace(b.typed) != "" {
		paths = []string{resolve(b.folder, b.typed)}
	}
	for i, path := range paths {
		info, err := os.Stat(path)
		switch {
		case err == nil && info.IsDir():
			if b.enter(path) && typedIn && b.request.Save {
				b.typed = filepath.Base(b.request.Name)
			}
			return nil
		case b.request.Save:
			paths[i] = withExtension(path, b.request.Extensions)
			if !isFolder(filepath.Dir(path)) {
				b.problem = kit.Tf("There is no folder %s.", filepath.Dir(path))
				return nil
			}
		case asset.IsDemo(path) && slices.Contains(b.entries, entry{name: filepath.Base(path)}):
			paths[i] = filepath.ToSlash(path)
		case err != nil:
			b.problem = kit.Tf("There is no file %s.", path)
			return nil
		}
	}
	return paths
}

// withExtension completes a name: "a" and "a.toml" both become "a.kazami.toml".
func withExtension(path string, extensions []string) string {
	if len(extensions) == 0 || host.HasExtension(path, extensions...) {
		return path
	}
	return strings.TrimSuffix(path, filepath.Ext(extensions[0])) + extensions[0]
}
