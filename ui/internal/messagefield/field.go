//go:build !headless

// Package messagefield is a field in which a message is typed, checked and completed.
package messagefield

import (
	"errors"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/text/width"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/ui/internal/kit"
)

// Field is a typed message, checked as it is typed and completed with Tab.
type Field struct {
	Text     string
	History  []string // oldest first
	recalled int      // how far back in it the text comes from; 0 is the line being written
	unsent   string   // that line, while another is recalled

	checked *string // the text that the verdict is for
	verdict Verdict
}

// Verdict is what can be said of a typed message.
type Verdict struct {
	Message message.Message
	Valid   bool
	Err     error // why it is not valid
	advice  string
	color   kit.Color
}

// Draw shows the advice, if there is any.
func (v Verdict) Draw() {
	if v.advice != "" {
		kit.Wrapped(v.color, v.advice)
	}
}

// Height is the room that Draw takes.
func (v Verdict) Height() float32 {
	if v.advice == "" {
		return 0
	}
	return imgui.CalcTextSizeV(kit.Plain(v.advice), false, imgui.ContentRegionAvail().X).Y + imgui.CurrentStyle().ItemSpacing().Y
}

func usageType(usage string) string { return usage[:strings.IndexAny(usage+"|", "|[")] }

// normalised forgives lower case and an input method's full-width letters in a type that Kazami knows.
func normalised(text string) string {
	cut := strings.IndexAny(text+"|", "|｜")
	kind := strings.ToUpper(width.Narrow.String(strings.TrimSpace(text[:cut])))
	if usageOf(kind) == "" {
		return text
	}
	if rest, wide := strings.CutPrefix(text[cut:], "｜"); wide {
		return kind + "|" + strings.ReplaceAll(rest, "｜", "|")
	}
	return kind + text[cut:]
}

func usageOf(kind string) string {
	for _, usage := range message.Usages() {
		if usageType(usage) == kind {
			return usage
		}
	}
	return ""
}

// completions lists what the last part of text may become: a type, or a name that its usage asks for there.
func completions(live *engine.Scene, text string) (start int, words []string) {
	parts := strings.Split(normalised(text), "|")
	last := parts[len(parts)-1]
	for _, word := range candidates(live, parts[:len(parts)-1]) {
		if len(word) >= len(last) && strings.EqualFold(word[:len(last)], last) && !strings.ContainsAny(word, "|\r\n") &&
			!slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	return len(normalised(text)) - len(last), words
}

func candidates(live *engine.Scene, before []string) (words []string) {
	if len(before) == 0 {
		for _, usage := range message.Usages() {
			words = append(words, usageType(usage))
		}
		return words
	}
	form := strings.Split(strings.NewReplacer("[", "", "]", "").Replace(usageOf(before[0])), "|")
	if len(before) >= len(form) {
		return nil
	}
	wanted := form[len(before)]
	if choices := strings.Split(strings.ReplaceAll(wanted, ", ", " or "), " or "); len(choices) > 1 &&
		wanted == strings.ReplaceAll(strings.ToUpper(wanted), " OR ", " or ") {
		return choices
	}
	if wanted == "preset" {
		return kit.PresetNames(live)
	}
	for _, model := range live.Models() {
		if wanted == "model" || wanted == "groups" {
			words = append(words, model.Alias())
		} else if len(before) > 1 && (before[1] == "*" || before[1] == model.Alias()) {
			words = append(words, NamesIn(model, wanted, before[0])...)
		}
	}
	return words
}

// NamesIn lists the names in a model that suit an argument of a type of message.
func NamesIn(model *engine.Model, argument, kind string) (names []string) {
	switch argument {
	case "controller":
		for _, def := range model.Solver().Controllers() {
			names = append(names, def.Name)
		}
	case "bone", "tip", "head", "goal":
		for _, bone := range model.Rig().Skeleton.Bones() {
			names = append(names, bone.Name)
		}
	case "morph":
		return kit.MorphNames(model.Rig())
	case "alias":
		for i := 0; strings.HasPrefix(kind, "MOTION_") && i < model.Mixer().Len(); i++ {
			names = append(names, model.Mixer().Layer(i).Alias)
		}
	}
	return names
}

// Complete extends text as far as its completions agree.
func Complete(live *engine.Scene, text string) string {
	start, words := completions(live, text)
	if len(words) == 0 {
		return text
	}
	common := []rune(words[0])
	for _, word := range words {
		for !strings.HasPrefix(word, string(common)) {
			common = common[:len(common)-1]
		}
	}
	completed := normalised(text)[:start] + string(common)
	if len(completed) < len(normalised(text)) {
		return text
	}
	if typed, err := message.Parse(completed); len(words) == 1 && err == nil && (typed.Check() != nil || start == 0) {
		return completed + "|"
	}
	return completed
}

func judge(live *engine.Scene, text string) Verdict {
	if strings.TrimSpace(text) == "" {
		return Verdict{}
	}
	typed, err := message.Parse(normalised(text))
	if err != nil {
		return Verdict{Err: err, advice: err.Error(), color: kit.Bad}
	}
	v := Verdict{Message: typed, advice: usageOf(typed.Type), color: kit.Faint}
	err = typed.Check()
	v.Valid, v.Err = err == nil, err
	const mostWords = 12
	_, words := completions(live, text)
	unfinished := slices.ContainsFunc(words, func(word string) bool { return !strings.HasSuffix(normalised(text), word) })
	switch problems := live.LintMessage(typed); {
	case unfinished && (!v.Valid || v.advice == ""):
		list := strings.Join(words[:min(len(words), mostWords)], "  ") + kit.Word(len(words) > mostWords, "  …", "")
		v.advice = strings.TrimSpace(v.advice + kit.Word(v.advice == "", "", "  →  ") + list)
	case err != nil && errors.Is(err, message.ErrMissingArgument): // the form says the same without blame
	case len(problems) > 0 && v.Valid:
		v.advice, v.color = problems[0], kit.Caution
	case len(problems) > 0:
		v.advice, v.color = problems[0], kit.Bad
	case v.advice == "":
		v.advice = kit.Tf("Kazami does not perform %s; it only reaches scripts.", typed.Type)
	}
	return v
}

// Judged returns the verdict on the text. Checking may look for files, so it waits for a change.
func (f *Field) Judged(live *engine.Scene) Verdict {
	if f.checked == nil || *f.checked != f.Text {
		f.checked, f.verdict = new(f.Text), judge(live, f.Text)
	}
	return f.verdict
}

// Draw reports whether Enter was pressed.
func (f *Field) Draw(live *engine.Scene, label string) (entered bool) {
	flags := imgui.InputTextFlagsCallbackCompletion | imgui.InputTextFlagsCallbackHistory
	imgui.InputTextWithHint("##"+label, kit.T("A message such as KEY|1. Tab completes."), &f.Text, flags,
		func(data imgui.InputTextCallbackData) int {
			switch data.EventFlag() {
			case imgui.InputTextFlagsCallbackCompletion:
				Show(data, Complete(live, data.Buf()))
			case imgui.InputTextFlagsCallbackHistory:
				Show(data, f.recall(data.Buf(), data.EventKey() == imgui.KeyUpArrow))
			}
			return 0
		})
	kit.Mark(label)
	return imgui.IsItemDeactivated() && (imgui.IsKeyPressedBool(imgui.KeyEnter) || imgui.IsKeyPressedBool(imgui.KeyKeypadEnter))
}

// Show replaces the text of the field that has the keyboard.
func Show(data imgui.InputTextCallbackData, text string) {
	if data.Buf() != text {
		data.DeleteChars(0, data.BufTextLen())
		data.InsertChars(0, text)
	}
}

func (f *Field) recall(shown string, earlier bool) string {
	if f.recalled == 0 {
		f.unsent = shown
	}
	if earlier {
		f.recalled = min(f.recalled+1, len(f.History))
	} else {
		f.recalled = max(f.recalled-1, 0)
	}
	if f.recalled == 0 {
		return f.unsent
	}
	return f.History[len(f.History)-f.recalled]
}

// Accept moves the text into the history.
func (f *Field) Accept() {
	const mostLines = 200
	f.History = append(slices.DeleteFunc(f.History, func(line string) bool { return line == f.Text }), f.Text)
	f.History = f.History[max(0, len(f.History)-mostLines):]
	f.Text, f.recalled = "", 0
}
