//go:build !headless

package windpanel

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/ui/internal/kit"
)

func message(kind string, subjects, assignments []string) scene.Message {
	return scene.NewMessage(kind, slices.Concat(subjects, assignments)...)
}

// edit sends a message if it has anything to assign.
func edit(c *kit.Context, kind string, subjects, assignments []string) {
	if len(assignments) > 0 {
		c.Edit(message(kind, subjects, assignments))
	}
}

func nameOf(assignment string) string {
	name, _, _ := strings.Cut(assignment, "=")
	return name
}

func numbers(values ...float64) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = scene.FormatNumber(value)
	}
	return texts
}

// unusedName numbers a name until it is not taken.
func unusedName(base string, taken func(name string) bool) string {
	name := base
	for n := 2; taken(name); n++ {
		name = base + strconv.Itoa(n)
	}
	return name
}

// A field is a value of a table: its name in messages and files, and its translated label and help.
type field struct{ name, label, help string }

func (f field) id() string { return "##" + f.name }

// The ranges of sliders.
func seconds(most float64) kit.Slider {
	return kit.Slider{Unit: "s", Max: most, Digits: 2, Curved: true}
}
func length(most float64) kit.Slider {
	return kit.Slider{Unit: "cm", Max: most, Digits: 1, Curved: true}
}
func degrees(most float64) kit.Slider { return kit.Slider{Unit: "°", Max: most} }
func factor(most float64) kit.Slider {
	return kit.Slider{Unit: "×", Max: most, Digits: 2, Curved: true}
}
func whole(least, most float64) kit.Slider { return kit.Slider{Min: least, Max: most} }

var (
	share = kit.Slider{Max: 1, Digits: 2}
	speed = kit.Slider{Unit: "cm/s", Max: 50, Digits: 1, Curved: true}
)

// A form draws rows that write into a table. The zero value has no reset buttons.
type form struct {
	resettable bool
	tuned      []string // the names that a reset would take out of the document
	resets     []string

	keyNext  func(assignment string) // gives a row its diamond; nil if the table cannot be keyed
	assigned []string                // the table's values as they are
}

// keyedBy gives each row that can be keyed a diamond, whose edit is of that kind.
func (f *form) keyedBy(c *kit.Context, kind string, subjects ...string) {
	f.keyNext = func(assignment string) { c.KeyNext(message(kind, subjects, []string{assignment})) }
}

// formOver returns a form whose rows can be reset where own, the document's table, sets them.
func formOver[T scene.Table](own T) *form {
	f := &form{resettable: true}
	for _, assignment := range scene.Assignments(own) {
		f.tuned = append(f.tuned, nameOf(assignment))
	}
	return f
}

// changes lets draw write into a table that the caller owns, and returns the difference as assignments.
func changes[T scene.Table](f *form, table *T, draw func()) []string {
	before := scene.Assignments(*table)
	f.assigned = before
	draw()
	changed := slices.DeleteFunc(scene.Assignments(*table), func(assignment string) bool { return slices.Contains(before, assignment) })
	return append(changed, f.resets...)
}

// row draws the label, and leaves room after the next widget for some square buttons.
func (f *form) row(of field, buttons int) {
	if at := slices.IndexFunc(f.assigned, func(assignment string) bool { return nameOf(assignment) == of.name }); at >= 0 && f.keyNext != nil {
		f.keyNext(f.assigned[at])
	}
	kit.Row(of.label, of.help, of.name)
	if f.resettable {
		buttons++
	}
	imgui.SetNextItemWidth(-1 - float32(buttons)*imgui.FrameHeight())
}

// reset ends a row with a button that takes back whichever of the names are tuned.
func (f *form) reset(names ...string) {
	names = slices.DeleteFunc(names, func(name string) bool { return !slices.Contains(f.tuned, name) })
	if len(names) == 0 {
		return
	}
	imgui.SameLineV(0, 0)
	imgui.PushIDStr(names[0])
	if kit.IconButton(kit.IconReset, kit.T("Take back this change"), false) {
		for _, name := range names {
			f.resets = append(f.resets, name+"=")
		}
	}
	imgui.PopID()
}

func slide(of field, slider kit.Slider, value *float64) bool {
	slider.Label, slider.Tooltip = of.id(), of.help
	return slider.Draw(value)
}

func (f *form) number(of field, slider kit.Slider, value *float64) bool {
	f.row(of, 0)
	defer f.reset(of.name)
	return slide(of, slider, value)
}

func (f *form) integer(of field, slider kit.Slider, value *int) {
	if number := float64(*value); f.number(of, slider, &number) {
		*value = int(min(max(number, math.MinInt32), math.MaxInt32))
	}
}

// curved is a number with a curve that scales it along the chain.
func (f *form) curved(of field, slider kit.Slider, value *float64, curve *scene.Curve) {
	f.row(of, 1)
	slide(of, slider, value)
	imgui.SameLineV(0, 0)
	name := of.name + "Curve"
	open := alongChain.button(name, *curve, imgui.FrameHeight())
	if f.reset(of.name, name); open {
		alongChain.editor(name, curve)
	}
}

func (f *form) curve(of field, axes curveAxes, curve *scene.Curve) {
	f.row(of, 0)
	open := axes.button(of.name, *curve, imgui.CalcItemWidth())
	if f.reset(of.name); open {
		axes.editor(of.name, curve)
	}
}

// vector edits several numbers, each of which a drag moves by step for a pixel.
func (f *form) vector(of field, values []float64, step float32, digits int) bool {
	f.row(of, 0)
	defer f.reset(of.name)
	return kit.Vector(of.id(), of.help, values, step, digits)
}

func (*form) flag(of field, value *bool) {
	kit.Checkbox(of.label, value)
	kit.Tooltip(of.help, of.name)
}

// An option is a word of a message and its label.
type option struct{ word, label string }

func (f *form) choice(of field, value *string, options ...option) bool {
	labels := make([]string, len(options))
	for i, o := range options {
		labels[i] = o.label
	}
	f.row(of, 0)
	current := slices.IndexFunc(options, func(o option) bool { return o.word == *value })
	changed := kit.Combo(of.id(), &current, labels)
	if f.reset(of.name); changed {
		*value = options[current].word
	}
	return changed
}

// names edits a list: a picker adds to it, and a click takes one out.
func (f *form) names(of field, list *[]string, candidates func() []string) {
	f.row(of, 0)
	chosen := kit.T("Add…")
	if kit.Picker(of.id(), &chosen, candidates) && !slices.Contains(*list, chosen) {
		*list = append(slices.Clone(*list), chosen)
	}
	f.reset(of.name)
	imgui.PushIDStr(of.name)
	const folded = 4
	storage, unfolded := imgui.StateStorage(), imgui.IDStr("unfolded")
	for i, name := range *list {
		if i == folded && len(*list) > folded+1 && !storage.Bool(unfolded) {
			storage.SetBool(unfolded, flowButton(kit.Tf("%d more…", len(*list)-folded), false))
			break
		}
		imgui.PushIDInt(int32(i))
		if flowButton(name+" ×", i == 0) {
			*list = slices.Delete(slices.Clone(*list), i, i+1)
			imgui.PopID()
			break
		}
		imgui.PopID()
	}
	imgui.PopID()
}

// flowButton goes beside the last item if there is room, and otherwise starts a line.
func flowButton(label string, first bool) bool {
	line := imgui.ContentRegionAvail().X
	width := min(kit.TextWidth(label)+2*imgui.CurrentStyle().FramePadding().X, line)
	if !first {
		if imgui.SameLine(); imgui.ContentRegionAvail().X < width {
			imgui.NewLine()
		}
	}
	return kit.Toggle(label, false, width)
}

func allBones(skeleton *rig.Skeleton) func() []string {
	return func() (names []string) {
		for _, bone := range skeleton.Bones() {
			names = append(names, bone.Name)
		}
		return names
	}
}

func bonesOf(groups ...*scene.Chains) func() []string {
	return func() (names []string) {
		for _, g := range groups {
			for _, bone := range g.Sim().Bones() {
				names = append(names, g.Model().Rig().Skeleton.Bones()[bone].Name)
			}
		}
		return names
	}
}

// foldedRow is a line of a list that unfolds when clicked, and ends in a button that removes it.
// It reports whether it is open and whether that button was clicked.
func foldedRow(name, detail string, open *string, removal string) (unfolded, remove bool) {
	width := imgui.ContentRegionAvail().X - imgui.FrameHeight()
	if leftButton(name, detail, name == *open, width) {
		if *open == name {
			*open = ""
		} else {
			*open = name
		}
	}
	if removal != "" {
		imgui.SameLineV(0, 0)
		remove = kit.IconButton(kit.IconTrash, removal, false)
	}
	return name == *open && !remove, remove
}

// leftButton is a flat button with a name at its left and a faint detail at its right.
func leftButton(name, detail string, on bool, width float32) bool {
	clicked := imgui.InvisibleButton("row", imgui.Vec2{X: max(width, 1), Y: imgui.FrameHeight()})
	kit.Mark(name)
	list, style := imgui.WindowDrawList(), imgui.CurrentStyle()
	low, high, padding := imgui.ItemRectMin(), imgui.ItemRectMax(), style.FramePadding()
	if on {
		list.AddRectFilledV(low, high, kit.Chosen.U32(), style.FrameRounding(), 0)
	} else if imgui.IsItemHovered() {
		list.AddRectFilledV(low, high, kit.Raised.U32(), style.FrameRounding(), 0)
	}
	room := width - 2*padding.X
	shown := kit.Fit(name, room)
	list.AddTextVec2(low.Add(padding), kit.Ink.U32(), shown)
	if kit.TextWidth(shown)+kit.TextWidth(detail)+padding.X < room {
		list.AddTextVec2(imgui.Vec2{X: high.X - padding.X - kit.TextWidth(detail), Y: low.Y + padding.Y}, kit.Ink.Alpha(0.6).U32(), kit.Plain(detail))
	} else {
		kit.Tooltip(name, detail)
	}
	return clicked
}
