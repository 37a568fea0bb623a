// Package show holds what a scene displays besides its models: text, pictures, and questions to the viewer.
// It knows nothing of messages or of pixels.
package show

import (
	"fmt"
	"image/color"
	"slices"

	"golang.org/x/image/font/opentype"

	"github.com/kazami/kazami/loaders/texture"
	"github.com/kazami/kazami/rig"
)

// The limits of a display.
const (
	MaxItems     = 256 // of each kind
	MaxChoices   = 15
	MaxMenuItems = 30      // on a page
	MaxDocument  = 1 << 20 // bytes
)

// State is all that is displayed. Nothing that it refers to is changed in place, so a copy is a snapshot.
type State struct {
	Now int // in steps; the times below are on this clock

	Areas     List[Area]
	Frames    List[Frame]
	Overlays  List[Overlay]
	Styles    List[Style]
	Captions  List[Caption]
	Subtitles List[Timed] // by the speaker
	Title     Timed
	Notice    Timed
	Diagrams  Diagrams

	Buttons  List[Button]
	Menu     List[Page]
	OpenPage string // empty while the menu is closed
	Prompt   *Prompt
	Document *Document
}

// Name is the alias of an item.
type Name struct{ Alias string }

func (n Name) alias() string { return n.Alias }

// List is items with different aliases, in the order of their arrival. Its methods replace the slice.
type List[T interface{ alias() string }] []T

func (l List[T]) index(alias string) int {
	for i := range l {
		if l[i].alias() == alias {
			return i
		}
	}
	return -1
}

// Has reports whether an alias is in use.
func (l List[T]) Has(alias string) bool { return l.index(alias) >= 0 }

// Get returns an item, or an error that calls it a kind.
func (l List[T]) Get(kind, alias string) (item T, err error) {
	if at := l.index(alias); at >= 0 {
		return l[at], nil
	}
	aliases := make([]string, len(l))
	for i := range l {
		aliases[i] = l[i].alias()
	}
	return item, rig.UnknownName(kind, alias, aliases)
}

// Put adds an item, or replaces the one with its alias.
func (l *List[T]) Put(item T) error {
	switch at := l.index(item.alias()); {
	case at >= 0:
		*l = slices.Clone(*l)
		(*l)[at] = item
	case len(*l) == MaxItems:
		return fmt.Errorf("there are already %d of these", MaxItems)
	default:
		*l = append(slices.Clip(*l), item)
	}
	return nil
}

// Remove reports whether the alias was in use.
func (l *List[T]) Remove(alias string) bool {
	at := l.index(alias)
	if at >= 0 {
		*l = slices.Concat((*l)[:at], (*l)[at+1:])
	}
	return at >= 0
}

// Area is a flat sign in the scene, with text or a picture. Lengths are in model units.
type Area struct {
	Name
	Width, Height         float64 // 0 or less follows the content
	Size, Margin, Spacing float64 // a line takes Size × (1 + Spacing)
	Outlined              bool
	Background, Ink       color.NRGBA
	Offset                rig.Transform // of its centre, from the bone or the origin
	Model, Bone           string
	Placement             rig.Transform // Offset in the world; a captured frame has it
	Text                  string
	Picture               *texture.Picture
	Aspect                float64 // the picture's width over its height
}

// Frame is a picture stretched over the whole view.
type Frame struct {
	Name
	Picture *texture.Picture
}

// Overlay is a picture that keeps its proportions. Lengths are shares of the view.
type Overlay struct {
	Name
	Picture       *texture.Picture
	Aspect        float64
	Width, Height float64    // at most
	Anchor        [2]float64 // from the top left: 0, 0.5 or 1
	Padding       float64
	Hidden        bool
}

// Edge is an outline around letters.
type Edge struct {
	Color color.NRGBA
	Width float64 // as a share of the letters' size
}

// Look is how letters are painted.
type Look struct {
	Font  *opentype.Font // nil for the built-in one
	Ink   color.NRGBA
	Edges [2]Edge // the inner first
}

// Style is a named look for captions.
type Style struct {
	Name
	Look
	Background color.NRGBA
}

// Timed is a text that shows for a while.
type Timed struct {
	Name
	Text       string
	Start, End int
}

// Prompt is a question with choices.
type Prompt struct {
	Text    string
	Choices []string
}

// Document is a long text over the whole view, which one of its buttons closes.
type Document struct {
	Title, Text     string
	Buttons         []string
	Scale           float64
	Background, Ink color.NRGBA
}

// Button is a picture to click. Lengths are in tenths of the view's longer side.
type Button struct {
	Name
	Picture   *texture.Picture // if nil, the alias is shown
	Aspect    float64
	Width     float64
	X, Y      float64 // from the left and the bottom if positive, else from the right and the top
	Action    Action
	AutoClose bool
}

// Page is one page of the menu.
type Page struct {
	Name
	Items [MaxMenuItems]Item // those without a label are unused
}

// Item is a line of the menu.
type Item struct {
	Label  string
	Action Action
}

// Action is what a click sends.
type Action struct {
	Message string // may be empty
	Folder  string // of the content that wrote it
}

// Advance moves on one step, and calls ended with the alias of each caption that has run out.
func (s *State) Advance(ended func(alias string)) {
	s.Now++
	for _, caption := range s.Captions {
		if s.Now >= caption.End {
			s.Captions.Remove(caption.Alias)
			ended(caption.Alias)
		}
	}
	for _, subtitle := range s.Subtitles {
		if s.Now >= subtitle.End {
			s.Subtitles.Remove(subtitle.Alias)
		}
	}
}

// Shows reports whether a text is up now.
func (s *State) Shows(t Timed) bool { return t.Text != "" && s.Now < t.End }

// Asks reports whether a prompt, a document or the menu is waiting for the viewer.
func (s *State) Asks() bool { return s.Prompt != nil || s.Document != nil || s.OpenPage != "" }
