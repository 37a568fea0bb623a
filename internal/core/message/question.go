package message

import (
	"image/color"
	"slices"
	"strings"

	"github.com/kazami/kazami/internal/core/show"
)

// A question is answered by the very event that scripts wait for, whether a click or a cue sends it.

// PromptShow asks a question.
type PromptShow struct{ show.Prompt }

// PromptAnswer closes the prompt. The choice counts from 0, and -1 cancels.
type PromptAnswer struct{ Choice int }

// DocumentShow covers the view with a text, which is that of File if one is named.
type DocumentShow struct {
	show.Document
	File string
}

// DocumentClose is a press of the document's button.
type DocumentClose struct{ Button string }

// ButtonAdd puts up a button with the picture in File. A press sends Sends, if that has a type.
type ButtonAdd struct {
	show.Button
	File  string
	Sends Message
}

// ButtonPress is a click on a button.
type ButtonPress struct{ Alias string }

// Menu changes, opens or closes the menu, or chooses one of its items.
type Menu struct {
	Verb, Page string
	Item       int
	Written    []string // the arguments that its event repeats
	Label      string
	Sends      Message
}

func init() {
	define("PROMPT_SHOW|text|choice...", func(a *arguments) (ask PromptShow) {
		ask.Text, ask.Choices = prose(a.text("the text")), []string{prose(a.text("a choice"))}
		for _, choice := range a.rest() {
			ask.Choices = append(ask.Choices, prose(choice))
		}
		if len(ask.Choices) > show.MaxChoices {
			a.fail("there are more than %d choices", show.MaxChoices)
		}
		return ask
	}).Prose = true
	define("PROMPT_EVENT_SELECTED|number", func(a *arguments) PromptAnswer { return PromptAnswer{a.integer("the number")} }).Marked = true

	const documentForm = "|title|buttons[|scale|RRGGBBAA|RRGGBBAA]"
	define("INFOTEXT_FILE|file"+documentForm, func(a *arguments) DocumentShow {
		file := a.file()
		return DocumentShow{readDocument(a, ""), file}
	}).Prose = true
	define("INFOTEXT_STRING|text"+documentForm, func(a *arguments) DocumentShow {
		return DocumentShow{Document: readDocument(a, prose(a.text("the text")))}
	}).Prose = true
	define("INFOTEXT_EVENT_CLOSE|button", func(a *arguments) DocumentClose { return DocumentClose{a.text("the button")} }).Prose = true

	define("BUTTON_ADD|alias|scale|x,y|image|action|ON or OFF", readButton)
	define("BUTTON_EVENT_EXEC|alias", func(a *arguments) ButtonPress { return ButtonPress{a.text("the alias")} }).Marked = true
	define("MENU|ADD, DELETE, SETITEM, DELETEITEM, SHOW, HIDE or SELECT[|page|item|label|message]", readMenu).Prose = true
}

func readDocument(a *arguments, text string) show.Document {
	d := show.Document{Text: text, Title: prose(a.text("the title"))}
	d.Buttons = strings.FieldsFunc(prose(a.text("the buttons")), func(r rune) bool { return r == ',' })
	if len(d.Buttons) == 0 || len(d.Buttons) > show.MaxChoices {
		a.fail("there must be from 1 to %d buttons", show.MaxChoices)
	}
	d.Scale = a.numberOr("the scale", 1)
	d.Background = a.hexColorOr("the background", color.NRGBA{20, 22, 32, 240})
	d.Ink = a.hexColorOr("the text's colour", color.NRGBA{255, 255, 255, 255})
	return d
}

// inner reads a message that is written without quotes, from its type to the argument before end.
func (a *arguments) inner(kind string, end int) Message {
	m := Message{kind, a.list[a.next:max(end, a.next)]}
	a.next += len(m.Args)
	if a.rename != nil && !nests(m) {
		copy(m.Args, MapFiles(m, a.rename).Args)
	}
	return m
}

// nests reports whether a message holds another. Those are not followed down, which could take quadratic time.
func nests(m Message) bool { return m.Type == "MENU" || m.Type == "BUTTON_ADD" }

func readButton(a *arguments) (add ButtonAdd) {
	add.Alias, add.Width = a.text("the alias"), a.notNegative("the scale", a.number("the scale"))
	at := a.numbers("the position", 2)
	add.X, add.Y, add.File = at[0], at[1], a.file()
	switch verb, object, _ := strings.Cut(a.text("the action"), ","); verb {
	case "message":
		kind, rest, _ := strings.Cut(object, "|") // there is a bar only if the action was quoted
		add.Sends = a.inner(kind, len(a.list)-1)
		add.Sends.Args = slices.Concat(strings.FieldsFunc(rest, func(r rune) bool { return r == '|' }), add.Sends.Args)
	case "setkeyvalue":
		key, value, _ := strings.Cut(object, "=")
		add.Sends = New("KEYVALUE_SET", key, value)
	case "play":
		add.Sends = New("OPEN_CONTENT", object)
	case "open":
		add.Sends = New("EXECUTE", object)
	}
	add.AutoClose = a.choice("the closing switch", "ON", "OFF") == "ON"
	return add
}

func readMenu(a *arguments) Menu {
	m := Menu{Verb: a.choice("the verb", "ADD", "DELETE", "SETITEM", "DELETEITEM", "SHOW", "HIDE", "SELECT")}
	if m.Verb == "SHOW" || m.Verb == "HIDE" {
		m.Page = a.optionalText()
		return m
	}
	if m.Page = a.text("the page"); m.Verb != "ADD" && m.Verb != "DELETE" {
		if m.Item = a.integer("the item"); m.Item < 0 || m.Item >= show.MaxMenuItems {
			a.fail("the item: %d is not from 0 to %d", m.Item, show.MaxMenuItems-1)
		}
	}
	switch m.Written = a.list[:a.next]; m.Verb {
	case "ADD":
		a.optionalText() // a background picture, which is not drawn
	case "SETITEM":
		m.Label = prose(a.text("the label"))
		m.Sends = a.inner(a.text("the message"), len(a.list))
	}
	return m
}
