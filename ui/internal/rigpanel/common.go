//go:build !headless

// Package rigpanel holds the panels for models, motions, IK, keys and the console. They read the
// scene and send it messages; a panel's own fields are only what is chosen or being typed in it.
package rigpanel

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/ui/internal/kit"
)

var (
	message = scene.NewMessage
	number  = scene.FormatNumber

	modelFiles  = []string{".pmx", ".pmd"}
	motionFiles = []string{".vmd", ".vpd"}
	imageFiles  = []string{".png", ".jpg", ".jpeg", ".bmp", ".tga", ".dds"}
)

// send puts messages on the timeline. A paused scene plays the one step that handles them.
func send(c *kit.Context, messages ...scene.Message) {
	for _, m := range messages {
		c.Send(m)
	}
	if c.Session.Paused() {
		c.Session.StepOnce()
	}
}

// chosenModel draws the choice of a model and returns it, or says that there is none.
func chosenModel(c *kit.Context) *scene.Model {
	c.ModelPicker()
	model := c.Model()
	if model == nil {
		kit.Hint(kit.T("There is no model. Drop a PMD or PMX file on the window."))
	}
	return model
}

// entryOf returns the document's entry for a model, adding one for a model that a script brought.
func entryOf(doc *scene.Document, alias string) *scene.ModelDef {
	if doc.Model(alias) == nil {
		doc.Models = append(doc.Models, scene.ModelDef{Alias: alias})
	}
	return doc.Model(alias)
}

func boneName(model *scene.Model, bone int) string { return model.Rig().Skeleton.Bones()[bone].Name }

func morphNames(model *rig.Model) []string {
	names := make([]string, len(model.Morphs))
	for i := range names {
		names[i] = model.Morphs[i].Name
	}
	return names
}

func baseName(file string) string { return path.Base(strings.ReplaceAll(file, `\`, "/")) }

// stemOf is a file's name without its folder and extension, and never empty.
func stemOf(file string) string {
	name := baseName(file)
	if stem := strings.TrimSuffix(name, path.Ext(name)); stem != "" {
		return stem
	}
	return name
}

// isPose reports a file with no length and nothing that moves, which plays only as a FULL loop.
func isPose(file string) bool { return strings.EqualFold(path.Ext(file), ".vpd") }

func rounded(v scene.Vector) scene.Vector {
	return scene.Vector{kit.Round(v[0], 3), kit.Round(v[1], 3), kit.Round(v[2], 3)}
}

// choose is a combo of names, and reports whether current changed.
func choose(label string, current *string, names []string) bool {
	if !slices.Contains(names, *current) {
		names = append(slices.Clone(names), *current)
	}
	at := slices.Index(names, *current)
	changed := kit.Combo(label, &at, names)
	*current = names[at]
	return changed
}

// either is a pair of buttons, the second of which is lit while on. It reports whether that changed.
func either(on *bool, no, yes string) bool {
	current := 0
	if *on {
		current = 1
	}
	clicked := kit.Segmented(no, []string{no, yes}, current)
	if clicked < 0 || clicked == current {
		return false
	}
	*on = !*on
	return true
}

// iconsWidth is the room that some icon buttons take side by side.
func iconsWidth(count int) float32 { return float32(count) * imgui.FrameHeight() }

// atRight goes on in the same line, width from its right end.
func atRight(width float32) {
	imgui.SameLineV(0, 0)
	imgui.SetCursorPosX(imgui.CursorPosX() + imgui.ContentRegionAvail().X - width)
}

// nameCell is a selectable name as high as a button, which leaves some room to its right.
func nameCell(name string, color kit.Color, selected bool, spare float32) (clicked bool) {
	size := imgui.Vec2{X: max(imgui.ContentRegionAvail().X-spare-kit.Px(4), 1), Y: imgui.FrameHeight()}
	clicked = imgui.InvisibleButton("name", size)
	kit.Mark(name)
	list, corner, style := imgui.WindowDrawList(), imgui.ItemRectMin(), imgui.CurrentStyle()
	if selected {
		list.AddRectFilledV(corner, corner.Add(size), kit.Chosen.U32(), style.FrameRounding(), 0)
	} else if imgui.IsItemHovered() {
		list.AddRectFilledV(corner, corner.Add(size), kit.Raised.U32(), style.FrameRounding(), 0)
	}
	shown := kit.Fit(name, size.X-kit.Px(8))
	list.AddTextVec2(corner.Add(imgui.Vec2{X: kit.Px(4), Y: style.FramePadding().Y}), color.U32(), shown)
	if shown != kit.Plain(name) {
		kit.Tooltip(name)
	}
	return clicked
}

// countedSection is a section that shows how much it holds while folded.
func countedSection(title string, count int, color kit.Color, openAtFirst bool) bool {
	open := kit.Section(title, openAtFirst)
	text, corner := strconv.Itoa(count), imgui.Vec2{X: imgui.ItemRectMax().X, Y: imgui.ItemRectMin().Y}
	at := corner.Add(imgui.Vec2{X: -kit.TextWidth(text) - kit.Px(10), Y: imgui.CurrentStyle().FramePadding().Y})
	imgui.WindowDrawList().AddTextVec2(at, color.U32(), text)
	return open
}

// boxedList draws rows of one height, in a box that scrolls once there are more than most.
func boxedList(id string, count, most int, height float32, row func(i int)) {
	if count <= most {
		imgui.PushIDStr(id)
		kit.List(count, row)
		imgui.PopID()
		return
	}
	// Half a row shows that there is more.
	if imgui.BeginChildStrV(id, imgui.Vec2{Y: height * (float32(most) - 0.5)}, 0, 0) {
		kit.List(count, row)
	}
	imgui.EndChild()
}

// warning draws a paragraph after a warning sign.
func warning(color kit.Color, text string) {
	kit.IconWarning.Show(color)
	imgui.SameLine()
	kit.Wrapped(color, text)
}
