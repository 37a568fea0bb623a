//go:build !headless

package kit

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/text/unicode/norm"

	"github.com/kazami/kazami/rig"
)

// Row starts a line with a label, and gives the next widget the rest of it. The fields below call
// it themselves, unless their label starts with "##": then they take the width that has been set.
func Row(label string, tooltip ...string) { ColoredRow(Ink, label, tooltip...) }

// ColoredRow is Row with the label in a colour.
func ColoredRow(color Color, label string, tooltip ...string) {
	left, width := imgui.CursorPosX(), min(imgui.ContentRegionAvail().X*0.46, Px(170))
	key := takeNextKey()
	shown := Fit(label, width-Px(4)-key.width())
	imgui.AlignTextToFramePadding()
	imgui.PushStyleColorVec4(imgui.ColText, color.Vec4())
	imgui.TextUnformatted(shown)
	imgui.PopStyleColor()
	if shown != Plain(label) {
		tooltip = append([]string{label}, tooltip...)
	}
	Tooltip(tooltip...)
	key.drawBefore(label, left+width)
	imgui.SameLine()
	imgui.SetCursorPosX(float32(int(left + width)))
	imgui.SetNextItemWidth(-1)
}

// field starts a labelled widget and returns its ID.
func field(label string, tooltip ...string) string {
	if !strings.HasPrefix(label, "##") {
		Row(label, tooltip...)
	}
	return "##" + Label(label)
}

// Input edits a line of text, and reports whether Enter was pressed.
func Input(label, hint string, text *string) (entered bool) {
	imgui.InputTextWithHint(field(label), Plain(hint), text, 0, nil)
	Mark(label)
	return imgui.IsItemDeactivated() && (imgui.IsKeyPressedBool(imgui.KeyEnter) || imgui.IsKeyPressedBool(imgui.KeyKeypadEnter))
}

// Combo chooses one of a few texts, and reports whether current changed.
func Combo(label string, current *int, choices []string) (changed bool) {
	preview := ""
	if *current >= 0 && *current < len(choices) {
		preview = choices[*current]
	}
	if !beginCombo(label, preview) {
		return false
	}
	for i, choice := range choices {
		imgui.PushIDInt(int32(i))
		if Selectable(choice, i == *current) && i != *current {
			*current, changed = i, true
		}
		imgui.PopID()
	}
	imgui.EndCombo()
	return changed
}

func beginCombo(label, preview string) bool {
	id, list := field(label), imgui.WindowDrawList()
	corner, size := imgui.CursorScreenPos(), imgui.Vec2{X: imgui.CalcItemWidth(), Y: imgui.FrameHeight()}
	padding := imgui.CurrentStyle().FramePadding().X
	open := imgui.BeginComboV(id, Label(Fit(preview, size.X-padding-size.Y)), imgui.ComboFlagsNoArrowButton|imgui.ComboFlagsHeightLarge)
	IconDown.Draw(list, corner.Add(imgui.Vec2{X: size.X - size.Y/2, Y: size.Y / 2}), Faint)
	if !open {
		Mark(label)
	}
	return open
}

// search is the filter of the one picker that is open.
var search string

// Matches reports whether a name contains what was typed, whatever the case or width of its letters.
func Matches(name, typed string) bool {
	fold := func(text string) string { return strings.ToLower(norm.NFKC.String(text)) }
	return typed == "" || strings.Contains(fold(name), fold(strings.TrimSpace(typed)))
}

// Picker chooses among many names with a search field, and reports whether current changed.
// names is called only while the list is open; an empty name reads "(none)".
func Picker(label string, current *string, names func() []string) (changed bool) {
	return searchPicker(label, current, names, func(string) string { return "" })
}

// searchPicker also finds a name by what it means, and shows that beside it.
func searchPicker(label string, current *string, names func() []string, meaning func(string) string) (changed bool) {
	orNone := func(name string) string {
		if name == "" {
			return T("(none)")
		}
		return name
	}
	if !beginCombo(label, orNone(*current)) {
		return false
	}
	defer imgui.EndCombo()
	if imgui.IsWindowAppearing() {
		search = ""
		imgui.SetKeyboardFocusHere()
	}
	width := max(Px(220), imgui.ContentRegionAvail().X)
	imgui.SetNextItemWidth(width)
	entered := Input("##search", T("Search"), &search)
	var matches []string
	for _, name := range names() {
		if Matches(name, search) || search != "" && Matches(meaning(name), search) {
			matches = append(matches, name)
		}
	}
	choose := func(name string) {
		*current, changed = name, name != *current
		imgui.CloseCurrentPopup()
	}
	if len(matches) == 0 {
		Colored(Faint, T("Nothing matches."))
		return false
	}
	if entered {
		choose(matches[0])
	}
	if imgui.BeginChildStrV("names", imgui.Vec2{X: width, Y: imgui.TextLineHeightWithSpacing() * float32(min(len(matches), 12))}, 0, 0) {
		List(len(matches), func(i int) {
			if Selectable(orNone(matches[i]), matches[i] == *current) {
				choose(matches[i])
			}
			if means := meaning(matches[i]); means != "" && !Japanese {
				imgui.SameLine()
				Colored(Faint, means)
			}
		})
	}
	imgui.EndChild()
	return changed
}

// BonePicker is a Picker of a skeleton's bones. If optional, "" can be chosen too.
func BonePicker(label string, current *string, skeleton *rig.Skeleton, optional bool) bool {
	return searchPicker(label, current, func() (names []string) {
		if optional {
			names = append(names, "")
		}
		for _, bone := range skeleton.Bones() {
			names = append(names, bone.Name)
		}
		return names
	}, BoneInEnglish)
}

// ModelPicker chooses the selected model. With fewer than two models it draws nothing.
func (c *Context) ModelPicker() {
	models, current := c.Scene().Models(), 0
	if len(models) < 2 {
		return
	}
	aliases := make([]string, len(models))
	for i, model := range models {
		aliases[i] = model.Alias()
		if model == c.Model() {
			current = i
		}
	}
	if Combo(T("Model"), &current, aliases) {
		c.SelectModel(aliases[current])
	}
}
