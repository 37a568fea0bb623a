package layout_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kazami/kazami/internal/core/show"
	"github.com/kazami/kazami/internal/layout"
)

var views = []layout.View{{Width: 1280, Height: 720}, {Width: 300, Height: 900}, {Width: 160, Height: 90}}

func texts(screen layout.Screen) (all []string) {
	for _, piece := range screen.Pieces {
		if piece.Card.Text != "" {
			all = append(all, piece.Card.Text)
		}
	}
	return all
}

func TestEveryChoiceCanBeClickedInAnyView(t *testing.T) {
	long := strings.Repeat("長い答え and more ", 9)
	page := show.Page{Name: show.Name{Alias: "page"}}
	for id := range page.Items {
		page.Items[id].Label = long
	}
	for want, state := range map[string]show.State{
		"15 PROMPT_EVENT_SELECTED|14": {Prompt: &show.Prompt{Text: long, Choices: slices.Repeat([]string{long}, show.MaxChoices)}},
		"30 MENU|SELECT|page|29":      {Menu: show.List[show.Page]{page}, OpenPage: "page"},
		"2 INFOTEXT_EVENT_CLOSE|No":   {Document: &show.Document{Title: long, Text: long, Buttons: []string{long, "No"}, Scale: 1}},
		"1 BUTTON_EVENT_EXEC|b":       {Buttons: show.List[show.Button]{{Name: show.Name{Alias: "b"}, Aspect: 1, Width: 1, X: -0.2, Y: -0.2}}},
	} {
		for _, view := range views {
			screen := layout.NewLetters(nil).Screen(&state, view)
			if got := fmt.Sprint(len(screen.Targets), " ", strings.Join(screen.Targets[len(screen.Targets)-1].Message, "|")); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
			for i, target := range screen.Targets {
				x, y := target.X+target.Width/2, target.Y+target.Height/2
				if !(layout.Rect{Width: view.Width, Height: view.Height}).Contains(x, y) || screen.TargetAt(x, y) != i+1 {
					t.Errorf("%s in %v: target %d at %v cannot be clicked", want, view, i, target.Rect)
				}
			}
		}
	}
}

func TestLongSubtitleShowsAllItsWordsInTurn(t *testing.T) {
	var words strings.Builder
	for i := range 120 {
		fmt.Fprintf(&words, "word%d, 風が吹く。", i)
	}
	unspaced := strings.NewReplacer(" ", "", "\n", "").Replace
	for _, view := range views {
		letters, state := layout.NewLetters(nil), show.State{Subtitles: show.List[show.Timed]{{Text: words.String(), End: 600}}}
		var pages []string
		for ; len(state.Subtitles) > 0; state.Advance(nil) {
			card := letters.Screen(&state, view).Pieces[0].Card
			if pages = append(pages, card.Text); card.Width > view.Width || strings.Count(card.Text, "\n") > 2 || strings.Contains(card.Text, "\n。") {
				t.Fatalf("in %v: %v wide: %q", view, card.Width, card.Text)
			}
		}
		if got := strings.Join(slices.Compact(pages), ""); unspaced(got) != unspaced(words.String()) {
			t.Errorf("in %v: %q", view, got)
		}
	}
}

func TestDocumentScrollsToItsLastLine(t *testing.T) {
	state := show.State{Document: &show.Document{Text: strings.Repeat("line\n", 99) + "last", Buttons: []string{"OK"}, Scale: 1}}
	letters, view := layout.NewLetters(nil), views[0]
	top := letters.Screen(&state, view)
	view.Scroll = top.MaxScroll
	if slices.Contains(texts(top), "last") || !slices.Contains(texts(letters.Screen(&state, view)), "last") {
		t.Errorf("scrolling by %d does not bring the end into view", top.MaxScroll)
	}
}

func TestHugeCardIsPaintedSmaller(t *testing.T) {
	letters := layout.NewLetters(nil)
	card := letters.Sign(&show.Area{Size: 1e6, Text: strings.Repeat("風", 5000)})
	if size := letters.Paint(card, 1000).Rect.Size(); size.X > 8192 || size.Y < 1 {
		t.Error(size)
	}
}

func TestAnyViewAndSizeGiveSoundPieces(t *testing.T) {
	lengths := []float64{-1e6, -1, 0, 1e-9, 0.5, 3, 1e6}
	random, letters := rand.New(rand.NewPCG(1, 2)), layout.NewLetters(nil)
	length := func() float64 { return lengths[random.IntN(len(lengths))] }
	for range 300 {
		text := []string{"a", "\n\n", "\u200b", "風\tx\n\x00\xff"}[random.IntN(4)]
		timed := show.Timed{Text: text, End: 1}
		state := show.State{
			Title: timed, Notice: timed, Subtitles: show.List[show.Timed]{timed},
			Captions: show.List[show.Caption]{{Style: show.DefaultStyle, Lines: []show.Line{{Text: text}}, Size: length(), Height: length()}},
			Buttons:  show.List[show.Button]{{Width: math.Abs(length()), Aspect: 1, X: length()}},
			Document: &show.Document{Text: text, Buttons: []string{text}, Scale: length()},
		}
		if random.IntN(2) == 0 {
			state.Prompt = &show.Prompt{Text: text, Choices: []string{text}}
		}
		cards := []layout.Card{letters.Sign(&show.Area{Text: text, Width: length(), Height: length(), Size: length(), Margin: length(), Spacing: length()})}
		for _, piece := range letters.Screen(&state, layout.View{Width: float64(1 + random.IntN(40)), Height: float64(1 + random.IntN(40))}).Pieces {
			cards = append(cards, piece.Card)
		}
		for _, card := range cards {
			if sum := card.Width + card.Height + card.Size + card.Top; math.IsNaN(sum) || math.IsInf(sum, 0) {
				t.Fatalf("%+v", card)
			}
			if card.Width > 0 && card.Height > 0 {
				letters.Paint(card, 50/max(card.Width, card.Height))
			}
		}
	}
}
