//go:build !headless

package rigpanel

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/text/width"

	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/ui/internal/kit"
)

// messageField is a typed message, checked as it is typed and completed with Tab.
type messageField struct {
	text     string
	history  []string // oldest first
	recalled int      // how far back in it the text comes from; 0 is the line being written
	unsent   string   // that line, while another is recalled

	checked *string // the text that the verdict is for
	verdict verdict
}

// verdict is what can be said of a typed message.
type verdict struct {
	message scene.Message
	valid   bool
	advice  string
	color   kit.Color
}

func (v verdict) draw() {
	if v.advice != "" {
		kit.Wrapped(v.color, v.advice)
	}
}

func (v verdict) height() float32 {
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
	for _, usage := range scene.Usages() {
		if usageType(usage) == kind {
			return usage
		}
	}
	return ""
}

// completions lists what the last part of text may become: a type, or a name that its usage asks for there.
func completions(live *scene.Scene, text string) (start int, words []string) {
	parts := strings.Split(normalised(text), "|")
	last := parts[len(parts)-1]
	for _, word := range candidates(live, parts[:len(parts)-1]) {
		if len(word) >= len(last) && strings.EqualFold(word[:len(last)], last) && !strings.ContainsAny(word, "|\r\n") && !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	return len(normalised(text)) - len(last), words
}

func candidates(live *scene.Scene, before []string) (words []string) {
	if len(before) == 0 {
		for _, usage := range scene.Usages() {
			words = append(words, usageType(usage))
		}
		return words
	}
	form := strings.Split(strings.NewReplacer("[", "", "]", "").Replace(usageOf(before[0])), "|")
	if len(before) >= len(form) {
		return nil
	}
	wanted := form[len(before)]
	if choices := strings.Split(strings.ReplaceAll(wanted, ", ", " or "), " or "); len(choices) > 1 && wanted == strings.ReplaceAll(strings.ToUpper(wanted), " OR ", " or ") {
		return choices
	}
	if wanted == "preset" {
		return presetNames(live)
	}
	for _, model := range live.Models() {
		if wanted == "model" || wanted == "groups" {
			words = append(words, model.Alias())
		} else if len(before) > 1 && (before[1] == "*" || before[1] == model.Alias()) {
			words = append(words, namesIn(model, wanted, before[0])...)
		}
	}
	return words
}

// namesIn lists the names in a model that suit an argument of a type of message.
func namesIn(model *scene.Model, argument, kind string) (names []string) {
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
		return morphNames(model.Rig())
	case "alias":
		for i := 0; strings.HasPrefix(kind, "MOTION_") && i < model.Mixer().Len(); i++ {
			names = append(names, model.Mixer().Layer(i).Alias)
		}
	}
	return names
}

// complete extends text as far as its completions agree.
func complete(live *scene.Scene, text string) string {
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
	if typed, err := scene.ParseMessage(completed); len(words) == 1 && err == nil && (typed.Check() != nil || start == 0) {
		return completed + "|"
	}
	return completed
}

func judge(live *scene.Scene, text string) verdict {
	if strings.TrimSpace(text) == "" {
		return verdict{}
	}
	typed, err := scene.ParseMessage(normalised(text))
	if err != nil {
		return verdict{advice: err.Error(), color: kit.Bad}
	}
	v := verdict{message: typed, advice: usageOf(typed.Type), color: kit.Faint}
	err = typed.Check()
	v.valid = err == nil
	const mostWords = 12
	_, words := completions(live, text)
	unfinished := slices.ContainsFunc(words, func(word string) bool { return !strings.HasSuffix(normalised(text), word) })
	switch problems := live.LintMessage(typed); {
	case unfinished && (!v.valid || v.advice == ""):
		list := strings.Join(words[:min(len(words), mostWords)], "  ") + word(len(words) > mostWords, "  …", "")
		v.advice = strings.TrimSpace(v.advice + word(v.advice == "", "", "  →  ") + list)
	case err != nil && strings.Contains(err.Error(), "is missing; "): // the form says the same without blame
	case len(problems) > 0 && v.valid:
		v.advice, v.color = problems[0], kit.Caution
	case len(problems) > 0:
		v.advice, v.color = problems[0], kit.Bad
	case v.advice == "":
		v.advice = kit.Tf("Kazami does not perform %s; it only reaches scripts.", typed.Type)
	}
	return v
}

// judged returns the verdict on the text. Checking may look for files, so it waits for a change.
func (f *messageField) judged(live *scene.Scene) verdict {
	if f.checked == nil || *f.checked != f.text {
		f.checked, f.verdict = new(f.text), judge(live, f.text)
	}
	return f.verdict
}

// draw reports whether Enter was pressed.
func (f *messageField) draw(live *scene.Scene, label string) (entered bool) {
	flags := imgui.InputTextFlagsCallbackCompletion | imgui.InputTextFlagsCallbackHistory
	imgui.InputTextWithHint("##"+label, kit.T("A message such as KEY|1. Tab completes."), &f.text, flags, func(data imgui.InputTextCallbackData) int {
		switch data.EventFlag() {
		case imgui.InputTextFlagsCallbackCompletion:
			showInField(data, complete(live, data.Buf()))
		case imgui.InputTextFlagsCallbackHistory:
			showInField(data, f.recall(data.Buf(), data.EventKey() == imgui.KeyUpArrow))
		}
		return 0
	})
	kit.Mark(label)
	return imgui.IsItemDeactivated() && (imgui.IsKeyPressedBool(imgui.KeyEnter) || imgui.IsKeyPressedBool(imgui.KeyKeypadEnter))
}

// showInField replaces the text of the field that has the keyboard.
func showInField(data imgui.InputTextCallbackData, text string) {
	if data.Buf() != text {
		data.DeleteChars(0, data.BufTextLen())
		data.InsertChars(0, text)
	}
}

func (f *messageField) recall(shown string, earlier bool) string {
	if f.recalled == 0 {
		f.unsent = shown
	}
	if earlier {
		f.recalled = min(f.recalled+1, len(f.history))
	} else {
		f.recalled = max(f.recalled-1, 0)
	}
	if f.recalled == 0 {
		return f.unsent
	}
	return f.history[len(f.history)-f.recalled]
}

// accept moves the text into the history.
func (f *messageField) accept() {
	const mostLines = 200
	f.history = append(slices.DeleteFunc(f.history, func(line string) bool { return line == f.text }), f.text)
	f.history = f.history[max(0, len(f.history)-mostLines):]
	f.text, f.recalled = "", 0
}
