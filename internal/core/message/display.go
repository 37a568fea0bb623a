package message

import (
	"encoding/hex"
	"image/color"
	"math"
	"strings"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/show"
)

// AreaAdd puts up an empty text area.
type AreaAdd struct {
	show.Area
	Position, Rotation param.Vector
}

// AreaSet fills a text area with the picture in File, or else with Text.
type AreaSet struct{ Alias, Text, File string }

// FrameAdd stretches a picture over the view.
type FrameAdd struct{ Alias, File string }

// OverlayAdd places a picture in the view.
type OverlayAdd struct {
	show.Overlay
	File string
}

// OverlayHide hides an overlay, or shows it again.
type OverlayHide struct {
	Alias  string
	Hidden bool
}

// StyleSet defines a caption style, with the font in File if one is named.
type StyleSet struct {
	show.Style
	File string
}

// CaptionStart shows the lyrics in File, or else Text for some seconds.
type CaptionStart struct {
	show.Caption
	Text, File string
	Seconds    float64
}

// Display is a kind of thing on show. It starts the types of its messages and events.
type Display string

// The displays that have aliases.
const (
	TextArea Display = "TEXTAREA"
	Frame    Display = "WINDOWFRAME"
	Overlay  Display = "WINDOWOVERLAY"
	Caption  Display = "CAPTION"
	Button   Display = "BUTTON"
)

// DisplayDelete takes one thing down, or with no alias all of its kind.
type DisplayDelete struct {
	Display Display
	Alias   string
}

// Announce shows a title or a notice. No text takes it away, and negative seconds keep it up.
type Announce struct {
	Title   bool
	Text    string
	Seconds float64
}

func init() {
	define("TEXTAREA_ADD|alias|width,height|size,margin,spacing|r,g,b,a|r,g,b,a|x,y,z[|rx,ry,rz|model|bone]", readArea)
	define("TEXTAREA_SET|alias|text or image", func(a *arguments) AreaSet {
		set := AreaSet{Alias: a.text("the alias")}
		set.Text, set.File = a.textOrFile(asset.ImageFile)
		a.rest() // as MMDAgent-EX does with what follows a bar in the text
		return set
	}).Prose = true
	define("WINDOWFRAME_ADD|alias|file", func(a *arguments) FrameAdd { return FrameAdd{a.text("the alias"), a.file()} })
	define("WINDOWOVERLAY_ADD|alias|file|width|height|anchor|padding", readOverlay)
	for kind, hidden := range map[string]bool{"WINDOWOVERLAY_HIDE": true, "WINDOWOVERLAY_SHOW": false} {
		define(kind+"|alias", func(a *arguments) OverlayHide { return OverlayHide{a.text("the alias"), hidden} })
	}
	define("CAPTION_SETSTYLE|alias|font or default|r,g,b,a[|r,g,b,a,width|r,g,b,a,width|r,g,b,a]", readStyle)
	define("CAPTION_START|alias|style|text or .lrc file|size|CENTER, LEFT or RIGHT|height|frames", readCaption).Prose = true
	for display, verb := range map[Display]string{TextArea: "_DELETE", Frame: "_DELETE", Overlay: "_DELETE", Caption: "_STOP", Button: "_DELETE"} {
		define(string(display)+verb+"|alias", func(a *arguments) DisplayDelete { return DisplayDelete{display, a.text("the alias")} })
	}
	for _, display := range []Display{Frame, Overlay} {
		define(string(display)+"_DELETEALL", func(*arguments) DisplayDelete { return DisplayDelete{Display: display} })
	}
	define("NOTIFY_SHOW|text[|seconds]", func(a *arguments) Announce {
		return Announce{Text: prose(a.text("the text")), Seconds: a.notNegative("the seconds", a.numberOr("the seconds", 2))}
	}).Prose = true
	define("TITLE_SHOW|text[|seconds]", func(a *arguments) Announce {
		return Announce{true, prose(a.text("the text")), a.numberOr("the seconds", -1)}
	}).Prose = true
	define("TITLE_HIDE", func(*arguments) Announce { return Announce{Title: true} })
}

var lineBreaks = strings.NewReplacer(`\n`, "\n", `\r`, "\n")

// prose returns an argument as it is shown: \n breaks the line, and quotes round the whole are dropped.
func prose(text string) string {
	if last := len(text) - 1; last > 0 && text[0] == '"' && strings.IndexByte(text[1:], '"') == last-1 {
		text = text[1:last]
	}
	return lineBreaks.Replace(text)
}

// textOrFile reads a file of that kind, or else text in which an underscore is a space.
func (a *arguments) textOrFile(kind asset.Kind) (text, file string) {
	if a.more() && asset.KindOf(a.list[a.next]) == kind {
		return "", a.file()
	}
	return strings.ReplaceAll(prose(a.optionalText()), "_", " "), ""
}

func (a *arguments) numbers(what string, count int) []float64 {
	numbers := make([]float64, count)
	a.check(what, param.ParseNumbers(a.text(what), numbers))
	return numbers
}

func colorOf(channels []float64) color.NRGBA {
	level := func(i int) uint8 { return uint8(math.Round(255 * min(max(channels[i], 0), 1))) }
	return color.NRGBA{level(0), level(1), level(2), level(3)}
}

func (a *arguments) color(what string) color.NRGBA { return colorOf(a.numbers(what, 4)) }

// hexColorOr reads RRGGBB or RRGGBBAA, if there is another argument.
func (a *arguments) hexColorOr(what string, fallback color.NRGBA) color.NRGBA {
	if !a.more() {
		return fallback
	}
	text := a.text(what)
	channels, err := hex.DecodeString(strings.TrimPrefix(text, "#") + "FF")
	if err != nil || len(channels) < 4 || len(channels) > 5 {
		a.fail("%s: %q is not RRGGBBAA", what, text)
		return fallback
	}
	return color.NRGBA{channels[0], channels[1], channels[2], channels[3]}
}

func readArea(a *arguments) (add AreaAdd) {
	add.Alias = a.text("the alias")
	size, count := a.numbers("the width and height", 2), 3
	if a.more() && strings.Count(a.list[a.next], ",") == 3 {
		count++ // an outline
	}
	letters := append(a.numbers("the size, margin and spacing", count), 0)
	add.Width, add.Height = size[0], size[1]
	add.Size, add.Margin, add.Spacing, add.Outlined = letters[0], letters[1], letters[2], letters[3] != 0
	add.Background, add.Ink = a.color("the background"), a.color("the text's colour")
	add.Position, add.Rotation = a.vector("the position"), a.optionalVector("the rotation")
	add.Model, add.Bone = a.optionalText(), a.optionalText()
	return add
}

func readOverlay(a *arguments) (add OverlayAdd) {
	share := func(what string) float64 {
		if value := a.notNegative(what, a.number(what)); value > 0 {
			return value
		}
		return 1
	}
	add.Alias, add.File, add.Width, add.Height = a.text("the alias"), a.file(), share("the width"), share("the height")
	anchor := a.choice("the anchor", "CENTER", "TOP_LEFT", "TOP_RIGHT", "BOTTOM_LEFT", "BOTTOM_RIGHT", "LEFT_TOP", "RIGHT_TOP", "LEFT_BOTTOM", "RIGHT_BOTTOM")
	for axis, far := range [...]string{"RIGHT", "BOTTOM"} {
		if anchor == "CENTER" {
			add.Anchor[axis] = 0.5
		} else if strings.Contains(anchor, far) {
			add.Anchor[axis] = 1
		}
	}
	add.Padding = a.number("the padding")
	return add
}

func readStyle(a *arguments) (set StyleSet) {
	alias := a.text("the alias")
	if a.more() && a.list[a.next] == "default" {
		a.next++
	} else {
		set.File = a.file()
	}
	if set.Style = show.NewStyle(alias, a.color("the colour")); !a.more() {
		return set
	}
	for i, what := range [...]string{"the first edge", "the second edge"} {
		edge := a.numbers(what, 5)
		set.Edges[i] = show.Edge{Color: colorOf(edge), Width: show.EdgeWidth(edge[4])}
	}
	set.Background = a.color("the background")
	return set
}

func readCaption(a *arguments) (start CaptionStart) {
	const framesPerSecond = 30
	start.Alias, start.Style = a.text("the alias"), a.text("the style")
	start.Text, start.File = a.textOrFile(asset.LyricsFile)
	start.Size = a.number("the size")
	start.Align = map[string]float64{"CENTER": 0.5, "RIGHT": 1}[a.choice("the alignment", "CENTER", "LEFT", "RIGHT")]
	start.Height, start.Seconds = a.number("the height"), a.anyNumber("the frames")/framesPerSecond
	return start
}
