// Package layout places a show's text, pictures and questions in a view, paints their letters, and says
// what a click would answer. It needs no OpenGL. Lengths are pixels from the top left.
package layout

import (
	"image/color"
	"math"
	"strings"

	"github.com/kazami/kazami/internal/core/show"
	"github.com/kazami/kazami/loaders/texture"
)

// View is the size of a picture, and what only its viewer has done to it.
type View struct {
	Width, Height float64
	Viewer
}

// Viewer is the state of a window that is not part of the scene.
type Viewer struct {
	Focus   int  // the highlighted target, counted from 1
	Scroll  int  // the first line of a document that shows
	MenuTab bool // offer a tab that opens the menu
}

// Rect is an area of the view.
type Rect struct{ X, Y, Width, Height float64 }

// Contains reports whether a point is inside.
func (r Rect) Contains(x, y float64) bool {
	return r.X <= x && x < r.X+r.Width && r.Y <= y && y < r.Y+r.Height
}

// Piece is a picture or, without one, a card.
type Piece struct {
	Rect
	Picture *texture.Picture
	Card    Card
}

// Target is an area that sends a message when clicked.
type Target struct {
	Rect
	Message []string // the type and its arguments
}

// Screen is a laid out view.
type Screen struct {
	Pieces  []Piece // from the back
	Targets []Target
	Dismiss []string // what Esc or a click beside Panel sends, if anything
	Panel   Rect     // what a prompt or the menu covers

	MaxScroll, PageLines int // of a document
}

// TargetAt returns the number of the target at a point, counted from 1, or 0.
func (s *Screen) TargetAt(x, y float64) int {
	for number := len(s.Targets); number > 0; number-- {
		if s.Targets[number-1].Contains(x, y) {
			return number
		}
	}
	return 0
}

var (
	white  = color.NRGBA{255, 255, 255, 255}
	plate  = color.NRGBA{16, 18, 28, 200}
	panel  = color.NRGBA{28, 32, 46, 240}
	choice = color.NRGBA{58, 66, 92, 255}
	accent = color.NRGBA{40, 110, 215, 255}
)

const (
	letterSize = 0.85 // MMDAgent-EX's letters, as a share of their line
	linePitch  = 1.4  // of Kazami's own text, as a share of the letters' size
)

type builder struct {
	*Letters
	View
	Screen
	state *show.State
	size  float64 // of ordinary text
}

// Screen lays out everything but the text areas, which stand in the scene.
func (l *Letters) Screen(state *show.State, view View) Screen {
	b := builder{Letters: l, View: view, state: state, size: max(math.Round(min(view.Height/26, view.Width/22)), 6)}
	for _, frame := range state.Frames {
		b.picture(Rect{0, 0, view.Width, view.Height}, frame.Picture)
	}
	for _, overlay := range state.Overlays {
		b.overlay(overlay)
	}
	for i := range state.Captions {
		b.caption(&state.Captions[i])
	}
	b.controls(b.title(b.subtitles()))
	b.notice()
	return b.Screen
}

func (b *builder) picture(area Rect, picture *texture.Picture) {
	if picture != nil {
		b.Pieces = append(b.Pieces, Piece{Rect: area, Picture: picture})
	}
}

// put places a card on whole pixels, which keeps its letters sharp.
func (b *builder) put(c Card, x, y float64) Rect {
	c.Width, c.Height = math.Ceil(c.Width), math.Ceil(c.Height)
	area := Rect{math.Round(x), math.Round(y), c.Width, c.Height}
	if c.Width > 0 && c.Height > 0 {
		b.Pieces = append(b.Pieces, Piece{Rect: area, Card: c})
	}
	return area
}

// fitted returns a card that is as large as its text and margins.
func (l *Letters) fitted(c Card) Card {
	c.Width = l.width(c.Look.Font, c.Text)*c.Size + 2*c.Left
	c.Height = float64(strings.Count(c.Text, "\n"))*c.Pitch + (ascent+descent)*c.Size + 2*c.Top
	return c
}

func (c Card) scaled(by float64) Card {
	for _, length := range [...]*float64{&c.Width, &c.Height, &c.Radius, &c.Size, &c.Pitch, &c.Left, &c.Top} {
		*length *= by
	}
	return c
}

// within shrinks a card that is larger than that.
func (c Card) within(width, height float64) Card {
	return c.scaled(min(1, width/c.Width, height/c.Height))
}

// label returns centred white text on a rounded box.
func (b *builder) label(lines []string, size float64, fill color.NRGBA) Card {
	return b.fitted(Card{
		Text: strings.Join(lines, "\n"), Look: show.Look{Ink: white}, Align: 0.5,
		Size: size, Pitch: linePitch * size, Left: 0.7 * size, Top: 0.35 * size, Fill: fill, Radius: 0.35 * size,
	})
}

func (b *builder) overlay(o show.Overlay) {
	if o.Hidden {
		return
	}
	width := min(o.Width*b.Width, o.Height*b.Height*o.Aspect)
	height := width / o.Aspect
	place := func(anchor, room, length float64) float64 { return anchor*(room-length) + (1-2*anchor)*o.Padding*room }
	b.picture(Rect{place(o.Anchor[0], b.Width, width), place(o.Anchor[1], b.Height, height), width, height}, o.Picture)
}

func (b *builder) caption(c *show.Caption) {
	text := b.state.CaptionText(c)
	style, err := b.state.Style(c.Style)
	if text == "" || err != nil || c.Size <= 0 {
		return
	}
	line := c.Size * max(b.Width, b.Height) / 30
	size := letterSize * line
	margin := max(0.2*line, size*max(style.Edges[0].Width, style.Edges[1].Width)+1)
	card := b.fitted(Card{
		Text: tidy(text), Look: style.Look, Fill: style.Background, Align: c.Align, Size: size, Pitch: 1.1 * line, Left: margin, Top: margin,
	}).within(b.Width, b.Height)
	top := (1-c.Height)*b.Height - card.Top - ascent*card.Size
	b.put(card, c.Align*(b.Width-card.Width), max(min(top, b.Height-card.Height), 0))
}

// title stands in the lower third, clear of a face in any usual framing, and returns the top of what is there now.
func (b *builder) title(floor float64) (top float64) {
	title := b.state.Title
	if !b.state.Shows(title) {
		return floor
	}
	size, bottom := 1.6*b.size, min(floor, 0.84*b.Height)-0.3*b.size // it does not move for one line of subtitle
	card := b.label(b.wrap(title.Text, 0.85*b.Width/size), size, plate).within(b.Width, 0.8*bottom)
	return b.put(card, (b.Width-card.Width)/2, bottom-card.Height).Y
}

func (b *builder) notice() {
	if notice := b.state.Notice; b.state.Shows(notice) {
		size := 0.85 * b.size
		card := b.label(b.wrap(notice.Text, 0.6*b.Width/size), size, panel).within(b.Width-b.size, b.Height-b.size)
		b.put(card, b.Width-card.Width-b.size/2, b.size/2)
	}
}

// subtitles stacks what each speaker says, a few lines at a time, and returns the top of the stack.
func (b *builder) subtitles() (top float64) {
	const mostLines = 3
	top = 0.95 * b.Height
	for i := len(b.state.Subtitles) - 1; i >= 0 && top > b.Height/2; i-- {
		subtitle := b.state.Subtitles[i]
		lines := b.wrap(subtitle.Text, 0.85*b.Width/b.size)
		pages := (len(lines) + mostLines - 1) / mostLines
		perPage := (len(lines) + pages - 1) / pages
		first := (b.state.Now - subtitle.Start) * len(lines) / max(subtitle.End-subtitle.Start, 1)
		first = min(first, len(lines)-1) / perPage * perPage
		card := b.label(lines[first:min(first+perPage, len(lines))], b.size, plate)
		top = b.put(card, (b.Width-card.Width)/2, top-card.Height).Y - b.size/4
	}
	return top
}

// Sign returns the card of a text area, in model units. For a picture only its size counts.
func (l *Letters) Sign(a *show.Area) Card {
	if a.Picture != nil {
		const usualWidth = 8
		width, height := a.Width, a.Height
		switch {
		case width <= 0 && height <= 0:
			width, height = usualWidth, usualWidth/a.Aspect
		case width <= 0:
			width = height * a.Aspect
		case height <= 0:
			height = width / a.Aspect
		}
		return Card{Width: width, Height: height}
	}
	if a.Text == "" || a.Size <= 0 {
		return Card{}
	}
	look := show.Look{Ink: a.Ink}
	if a.Outlined {
		look.Edges[0] = show.Edge{Color: color.NRGBA{A: a.Ink.A}, Width: show.EdgeWidth(1.5)}
	}
	card := l.fitted(Card{Text: tidy(a.Text), Look: look, Size: letterSize * a.Size, Pitch: max(1+a.Spacing, 0) * a.Size})
	// Margins give way in a small sign before the text does.
	room := func(side, content float64) (margin, most float64) {
		if margin = max(a.Margin, 0); side <= 0 {
			return margin, content
		}
		margin = min(margin, max(side-content, side*2/3)/2)
		return margin, side - 2*margin
	}
	left, width := room(a.Width, card.Width)
	top, height := room(a.Height, card.Height)
	if card.Width > 0 {
		card = card.within(width, height)
	}
	card.Fill, card.Left, card.Top = a.Background, left, top
	card.Width, card.Height = max(a.Width, card.Width+2*left), max(a.Height, card.Height+2*top)
	return card
}
