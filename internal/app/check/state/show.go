package state

import (
	"fmt"
	"strings"

	"github.com/kazami/kazami/internal/core/show"
)

// shown records the words in the picture, so that a report can say which of them changed.
func (r recorder) shown(s *show.State) {
	words := func(name, text string) { r.add("", name, fmt.Sprintf("%.200q", text)) }
	for _, area := range s.Areas {
		words("text area "+area.Alias, area.Text)
	}
	for _, caption := range s.Captions {
		words("caption "+caption.Alias, s.CaptionText(&caption))
	}
	for _, subtitle := range s.Subtitles {
		words("subtitle of "+subtitle.Alias, subtitle.Text)
	}
	if s.Shows(s.Title) {
		words("title", s.Title.Text)
	}
	if s.Shows(s.Notice) {
		words("notice", s.Notice.Text)
	}
	if s.Prompt != nil {
		words("prompt", s.Prompt.Text+" "+strings.Join(s.Prompt.Choices, ", "))
	}
	if s.Document != nil {
		words("document", s.Document.Title+" "+s.Document.Text)
	}
}
