package layout

import (
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/kazami/kazami/internal/core/show"
)

// controls lays out what can be clicked, above floor if there is room. Only the frontmost takes clicks.
func (b *builder) controls(floor float64) {
	s := b.state
	for i := range s.Buttons {
		b.button(&s.Buttons[i], !s.Asks())
	}
	switch {
	case s.Prompt != nil:
		b.prompt(s.Prompt, floor)
	case s.Document != nil:
		b.document(s.Document)
	case s.OpenPage != "":
		b.menu()
	case b.MenuTab && len(s.Menu) > 0:
		card := b.label([]string{"≡"}, b.size, plate)
		b.option(card, b.Width-card.Width-b.size/2, b.Height-card.Height-b.size/2, "MENU", "SHOW")
	}
}

// option places a card that can be clicked.
func (b *builder) option(c Card, x, y float64, message ...string) {
	if b.Focus == len(b.Targets)+1 {
		c.Fill = accent
	}
	b.Targets = append(b.Targets, Target{b.put(c, x, y), message})
}

func (b *builder) button(button *show.Button, live bool) {
	unit := max(b.Width, b.Height) / 10
	area := Rect{button.X * unit, b.Height - button.Y*unit, button.Width * unit, button.Width * unit / button.Aspect}
	if button.X <= 0 {
		area.X += b.Width - area.Width
	}
	if area.Y -= area.Height; button.Y <= 0 {
		area.Y = -button.Y * unit
	}
	if b.picture(area, button.Picture); button.Picture == nil {
		b.put(b.stretched(button.Alias, choice, area.Width, area.Height), area.X, area.Y)
	}
	if !live {
		return
	}
	if b.Targets = append(b.Targets, Target{area, []string{"BUTTON_EVENT_EXEC", button.Alias}}); b.Focus == len(b.Targets) {
		b.put(Card{Width: area.Width, Height: area.Height, Fill: color.NRGBA{255, 255, 255, 50}}, area.X, area.Y)
	}
}

// stretched returns a label of exactly that size.
func (b *builder) stretched(text string, fill color.NRGBA, width, height float64) Card {
	card := b.label([]string{tidy(text)}, b.size, fill).within(width, height)
	card.Top += (height - card.Height) / 2
	card.Width, card.Height = width, height
	return card
}

// column is a heading over options on a panel.
type column struct {
	cards    []Card
	messages [][]string // nil for the heading
}

func (c *column) add(card Card, message ...string) {
	c.cards, c.messages = append(c.cards, card), append(c.messages, message)
}

// column places its panel at a share of the spare width, and above floor if it fits there.
func (b *builder) column(c column, align, floor float64) {
	gap := b.size / 3
	width, height := 9*b.size, 3*gap
	for _, card := range c.cards {
		width, height = max(width, card.Width), height+card.Height+gap
	}
	scale := min(1, (b.Height-2*gap)/height, b.Width/(width+6*gap))
	width, height, gap = width*scale, height*scale, gap*scale
	x, y := gap+align*(b.Width-width-6*gap), max(floor-height, gap)
	b.Panel = b.put(Card{Width: width + 4*gap, Height: height, Fill: panel, Radius: 2 * gap}, x, y)
	y += 2 * gap
	for i, card := range c.cards {
		card = card.scaled(scale)
		if card.Width = width; c.messages[i] == nil {
			b.put(card, x+2*gap, y)
		} else {
			b.option(card, x+2*gap, y, c.messages[i]...)
		}
		y += card.Height + gap
	}
}

func (b *builder) prompt(p *show.Prompt, floor float64) {
	const event = "PROMPT_EVENT_SELECTED"
	room := 0.7 * b.Width / b.size
	var c column
	c.add(b.label(b.wrap(p.Text, room), b.size, color.NRGBA{}))
	for i, text := range p.Choices {
		c.add(b.label(b.wrap(text, room), b.size, choice), event, strconv.Itoa(i))
	}
	b.column(c, 0.5, floor)
	b.Dismiss = []string{event, "-1"}
}

func (b *builder) menu() {
	pages := b.state.Menu
	at := slices.IndexFunc(pages, func(page show.Page) bool { return page.Alias == b.state.OpenPage })
	if at < 0 {
		return
	}
	size := 0.85 * b.size
	line := func(text string, fill color.NRGBA) Card { return b.label(b.wrap(text, 0.5*b.Width/size), size, fill) }
	var c column
	c.add(line(pages[at].Alias, color.NRGBA{}))
	for id, item := range pages[at].Items {
		if item.Label != "" {
			c.add(line(item.Label, choice), "MENU", "SELECT", pages[at].Alias, strconv.Itoa(id))
		}
	}
	if next := pages[(at+1)%len(pages)].Alias; len(pages) > 1 {
		c.add(line(next+" →", plate), "MENU", "SHOW", next)
	}
	b.column(c, 1, b.Height-b.size/3)
	b.Dismiss = []string{"MENU", "HIDE"}
}

func (b *builder) document(d *show.Document) {
	margin, bar := b.size, 2*b.size
	width := b.Width - 2*margin
	b.put(Card{Width: b.Width, Height: b.Height, Fill: d.Background}, 0, 0)
	heading := b.stretched(d.Title, color.NRGBA{}, width, bar)
	heading.Look.Ink = d.Ink
	b.put(heading, margin, margin/2)

	size := min(max(0.8*b.size*d.Scale, 4), b.Height/4)
	top, bottom := margin+bar, b.Height-bar-margin
	lines := b.wrap(d.Text, (width-margin)/size)
	shown := max(int((bottom-top)/(linePitch*size)), 1)
	b.MaxScroll, b.PageLines = max(len(lines)-shown, 0), shown
	first := min(max(b.Scroll, 0), b.MaxScroll)
	for i, text := range lines[first:min(first+shown, len(lines))] {
		if strings.TrimSpace(text) != "" {
			card := b.fitted(Card{Text: text, Look: show.Look{Ink: d.Ink}, Size: size, Left: 0.1 * size, Top: 0.1 * size})
			b.put(card, margin, top+float64(i)*linePitch*size)
		}
	}
	if b.MaxScroll > 0 {
		length := max((bottom-top)*float64(shown)/float64(len(lines)), margin)
		thumb := Card{Width: margin / 4, Height: length, Fill: color.NRGBA{d.Ink.R, d.Ink.G, d.Ink.B, 120}, Radius: margin}
		b.put(thumb, b.Width-margin, top+(bottom-top-length)*float64(first)/float64(b.MaxScroll))
	}

	count := float64(len(d.Buttons))
	pitch := math.Min(10*b.size, width/count)
	for i, text := range d.Buttons {
		x := b.Width/2 + (float64(i)-count/2+0.03)*pitch
		b.option(b.stretched(text, choice, 0.94*pitch, bar), x, b.Height-bar-margin/2, "INFOTEXT_EVENT_CLOSE", text)
	}
}
