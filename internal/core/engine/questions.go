package engine

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/show"
)

func showPrompt(s *Scene, ask message.PromptShow) error {
	s.show.Prompt = &ask.Prompt
	return nil
}

func answerPrompt(s *Scene, answer message.PromptAnswer) error {
	if p := s.show.Prompt; p != nil && (answer.Choice < -1 || answer.Choice >= len(p.Choices)) {
		return fmt.Errorf("the choices count from 0 to %d, and -1 cancels", len(p.Choices)-1)
	}
	s.show.Prompt = nil
	return nil
}

func showDocument(s *Scene, open message.DocumentShow) (err error) {
	if open.File != "" {
		if open.File, err = locateText(s, open.File); err == nil {
			open.Text, err = s.loader().Text(open.File)
		}
		if err != nil {
			return err
		}
	}
	if len(open.Text) > show.MaxDocument {
		return fmt.Errorf("the text is over %d MiB", show.MaxDocument>>20)
	}
	s.show.Document = &open.Document
	s.emit("INFOTEXT_EVENT_SHOW")
	return nil
}

func closeDocument(s *Scene, _ message.DocumentClose) error {
	s.show.Document = nil
	return nil
}

// storedAction returns a message for a later click, with its files found from where they are now.
func storedAction(s *Scene, m message.Message) show.Action {
	return show.Action{Message: message.MapFiles(m, s.locate).String(), Folder: s.current.folder}
}

func enqueueAction(s *Scene, action show.Action, source string) {
	if m, err := message.ParseExact(action.Message); err == nil { // an action may be empty
		s.enqueueCaused(queued{message: m, origin: fromKey, source: source, folder: action.Folder})
	}
}

func addButton(s *Scene, add message.ButtonAdd) error {
	if s.show.Buttons.Has(add.Alias) {
		return message.Warningf("the alias %q is in use", add.Alias)
	}
	image, err := s.loader().ShapedImage(s.locate(add.File))
	if errors.Is(err, asset.ErrLoading) {
		return err
	}
	add.Picture, add.Aspect, add.Action = image.Picture, cmp.Or(image.Aspect, 1), storedAction(s, add.Sends)
	return cmp.Or(s.emitUnless(s.show.Buttons.Put(add.Button), "BUTTON_EVENT_ADD", add.Alias), asWarning(err))
}

func pressButton(s *Scene, press message.ButtonPress) error {
	button, err := s.show.Buttons.Get("button", press.Alias)
	if err != nil {
		return asWarning(err)
	}
	enqueueAction(s, button.Action, fmt.Sprintf("button %q", press.Alias))
	if !button.AutoClose {
		return nil
	}
	return deleteDisplay(s, message.DisplayDelete{Display: message.Button, Alias: press.Alias})
}

func changeMenu(s *Scene, change message.Menu) error {
	pages := &s.show.Menu
	switch {
	case change.Verb == "HIDE":
		s.show.OpenPage = ""
		return nil
	case change.Verb == "ADD" && pages.Has(change.Page):
		return message.Warningf("the page %q exists", change.Page)
	case change.Verb == "ADD":
		return s.emitUnless(pages.Put(show.Page{Name: show.Name{Alias: change.Page}}), "MENU_EVENT", change.Written...)
	case change.Page == "" && len(*pages) > 0:
		change.Page = (*pages)[0].Alias
	}
	page, err := pages.Get("menu page", change.Page)
	if err != nil {
		return asWarning(err)
	}
	switch item := &page.Items[change.Item]; change.Verb {
	case "SHOW":
		s.show.OpenPage = page.Alias
		return nil
	case "SELECT":
		if item.Label == "" {
			return message.Warningf("page %q has no item %d", page.Alias, change.Item)
		}
		s.show.OpenPage = ""
		enqueueAction(s, item.Action, fmt.Sprintf("menu item %q", item.Label))
		return nil
	case "DELETE":
		if pages.Remove(page.Alias); s.show.OpenPage == page.Alias {
			s.show.OpenPage = ""
		}
	default:
		*item = show.Item{Label: change.Label, Action: storedAction(s, change.Sends)}
		err = pages.Put(page)
	}
	return s.emitUnless(err, "MENU_EVENT", change.Written...)
}

// firstAnswer returns what takes the first choice of the open prompt or document.
func firstAnswer(s *Scene) (answer message.Message, asked bool) {
	switch {
	case s.show.Prompt != nil:
		return message.New("PROMPT_EVENT_SELECTED", "0"), true
	case s.show.Document != nil:
		return message.New("INFOTEXT_EVENT_CLOSE", s.show.Document.Buttons[0]), true
	}
	return answer, false
}
