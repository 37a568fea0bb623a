//go:build !headless

package form

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/ui/internal/kit"
)

// Option is a word of a message and its translated label.
type Option struct{ Word, Label string }

// Options returns a row's choices.
func Options(field *param.Field) []Option {
	options := make([]Option, len(field.Choices))
	for i, label := range field.Labels() {
		options[i] = Option{field.Choices[i], kit.T(label)}
	}
	return options
}

// LabelOf returns the label of one of a row's choices, or else the word itself.
func LabelOf(field *param.Field, word string) string {
	if at := slices.Index(field.Choices, word); at >= 0 {
		return kit.T(field.Labels()[at])
	}
	return word
}

// setWord takes an empty word for the default, as a message does.
func (r Row) setWord(word string) bool {
	if word == "" {
		r.form.takeBack(param.Values{r.value})
		r.form.entry.Put(param.Holding(r.value, word))
		return true
	}
	return set(r, word)
}

// Choose draws a text as a choice among options. A value that is none of them is offered too.
func (r Row) Choose(options ...Option) bool {
	if r.hidden() {
		return false
	}
	word := param.Content[string](r.value)
	current := slices.IndexFunc(options, func(o Option) bool { return o.Word == word })
	if current < 0 {
		current, options = len(options), append(slices.Clip(options), Option{word, word})
	}
	labels := make([]string, len(options))
	for i, option := range options {
		labels[i] = option.Label
	}
	r.begin(0)
	changed := kit.Combo(r.id(), &current, labels)
	r.end()
	return changed && r.setWord(options[current].Word)
}

// Pick draws a text as a choice among many names, with a search field.
func (r Row) Pick(names func() []string) bool {
	return r.pick(func(name *string) bool { return kit.Picker(r.id(), name, names) })
}

// Bone draws a text as a choice among a skeleton's bones.
func (r Row) Bone(skeleton *rig.Skeleton) bool {
	return r.pick(func(name *string) bool { return kit.BonePicker(r.id(), name, skeleton, false) })
}

func (r Row) pick(picker func(name *string) bool) bool {
	if r.hidden() {
		return false
	}
	name := param.Content[string](r.value)
	r.begin(0)
	changed := picker(&name)
	r.end()
	return changed && r.setWord(name)
}

// Names draws a list of names: a picker adds to it, and a click takes one out.
func (r Row) Names(candidates func() []string) bool {
	if r.hidden() {
		return false
	}
	list, chosen := param.Content[[]string](r.value), kit.T("Add…")
	r.begin(0)
	added := kit.Picker(r.id(), &chosen, candidates) && !slices.Contains(list, chosen)
	r.end()
	imgui.PushIDStr(r.key())
	clicked := drawNames(list)
	imgui.PopID()
	if clicked >= 0 {
		return set(r, slices.Delete(slices.Clone(list), clicked, clicked+1))
	}
	return added && set(r, append(slices.Clip(list), chosen))
}

// drawNames returns the name that was clicked, or -1. A long list starts folded.
func drawNames(list []string) (clicked int) {
	const folded = 4
	storage, unfolded := imgui.StateStorage(), imgui.IDStr("unfolded")
	clicked = -1
	for i, name := range list {
		if i == folded && len(list) > folded+1 && !storage.Bool(unfolded) {
			storage.SetBool(unfolded, flowButton(kit.Tf("%d more…", len(list)-folded), false))
			break
		}
		imgui.PushIDInt(int32(i))
		if flowButton(name+" ×", i == 0) {
			clicked = i
		}
		imgui.PopID()
	}
	return clicked
}

// flowButton goes beside the last item if there is room, and otherwise starts a line.
func flowButton(label string, first bool) bool {
	line := imgui.ContentRegionAvail().X
	width := min(kit.TextWidth(label)+2*imgui.CurrentStyle().FramePadding().X, line)
	if !first {
		imgui.SameLine()
		if imgui.ContentRegionAvail().X < width {
			imgui.NewLine()
		}
	}
	return kit.Toggle(label, false, width)
}
