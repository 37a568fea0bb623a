//go:build !headless

package timelinepanel

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/arrange"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/sound/soundtest"
	"github.com/kazami/kazami/ui/internal/kit"
	"github.com/kazami/kazami/ui/internal/kit/kittest"
)

// bench stands in for the timeline bar: it draws the editor, wide, in a window of its own.
type bench struct {
	Editor
	*kittest.Bench
}

func (*bench) ID() string    { return "timeline" }
func (*bench) Title() string { return "" }

func (b *bench) Draw(c *kit.Context) {
	imgui.SetNextWindowPos(imgui.Vec2{Y: 1000})
	imgui.SetNextWindowSize(imgui.Vec2{X: 1120, Y: 600})
	imgui.BeginV("bar", nil, imgui.WindowFlagsNoDecoration|imgui.WindowFlagsNoMove)
	b.Follow(c)
	imgui.SetCursorPosX(160)
	b.Ruler(c, imgui.Vec2{X: 820, Y: 30})
	b.Lanes(c)
	imgui.End()
}

func open(t testing.TB, body string) *bench {
	b := &bench{}
	head := "version = 2\n[[model]]\nalias = \"m\"\nfile = \"demo:/mascot.pmd\"\n"
	b.Bench = kittest.Open(t, b, kittest.Write(t, "a.kazami.toml", []byte(head+body)))
	b.Context.Session.SetPhysics(false)
	b.Context.Session.SetPaused(true)
	b.Frames(2)
	return b
}

const gusts = "Gusts and multipliers"

// at returns a point of a lane: at a time, and some pixels above its floor.
func (b *bench) at(lane string, seconds float64, up float32) imgui.Vec2 {
	_, high := b.Rect("Lane: " + lane)
	return imgui.Vec2{X: b.scale.X(seconds * 60), Y: high.Y - up}
}

func (b *bench) expect(what, want string) {
	b.T.Helper()
	all, parts := b.Context.Session.Timeline(), []string{}
	for _, cue := range all.Cues {
		if shape, shaped := arrange.EnvelopeOf(cue.Message); shaped {
			parts = append(parts, fmt.Sprintf("%d:%gx%g", cue.Step, math.Round(shape.Peak), shape.Duration))
		}
	}
	for _, each := range all.Tracks {
		for _, key := range each.Keys {
			parts = append(parts, fmt.Sprintf("%d=%g%s", key.At, math.Round(key.Value[0]), key.Ease))
		}
	}
	kittest.Equal(b.Bench, what, strings.Join(parts, " "), want)
}

func TestAGustIsPlacedOnTheBeatMovedStretchedRaisedAndUndone(t *testing.T) {
	b := open(t, "[music]\ntempo = 60\nbeat = 0.5")
	b.ClickAt(b.at(gusts, 2.55, 5), imgui.MouseButtonRight)
	b.Click("Add one here")
	b.expect("placed", "150:15x1.6")
	kittest.MustShow(b.Bench, "Gust 5.4 m/s")
	b.DragAt(b.at(gusts, 3, 5), b.at(gusts, 5.95, 5))
	b.expect("moved", "330:15x1.6")
	b.DragAt(b.at(gusts, 7.15, 5), b.at(gusts, 8.55, 5))
	b.expect("stretched", "330:15x3")
	b.DragAt(b.at(gusts, 6.3, 24), b.at(gusts, 6.3, 44))
	b.expect("raised", "330:30x3")
	b.Enter("##Strength", "3.24")
	b.Enter("##At", "90f")
	b.expect("typed", "180:9x3")
	for range 5 {
		b.Context.Session.Undo()
	}
	b.expect("undone", "150:15x1.6")
}

const keyed = `[[track]]
name = "ConstantForce"
keys = [{ at = "1s", value = 0 }, { at = "3s", value = 12 }]
[[cue]]
at = "2s"
message = "GUST_START|*|Gust|15|1|0|0"
`

func TestSeveralItemsAreSelectedMovedCopiedAndDeleted(t *testing.T) {
	const wind = "Wind: Constant"
	b := open(t, keyed)
	b.DragAt(b.at(wind, 1.5, 19), b.at(gusts, 4, 5))
	b.DragAt(b.at(wind, 3, 10), b.at(wind, 4, 10))
	if b.Context.Session.Timeline().Cues[0].Step%2 != 0 {
		t.Error("it did not snap to a frame")
	}
	b.Enter("##At", "3s")
	b.expect("moved", "180:15x1 60=0 240=12")
	b.Click("Smooth")
	b.Press(imgui.ModCtrl, imgui.KeyC)
	b.Context.Session.Seek(600)
	b.Press(imgui.ModCtrl, imgui.KeyV)
	b.expect("pasted", "180:15x1 600:15x1 60=0 240=12smooth 660=12smooth")
	b.Press(imgui.KeyDelete)
	b.expect("deleted", "180:15x1 60=0 240=12smooth")

	b.Click("Show the curve")
	key := b.handles[1]
	middle := key.low.Add(key.high).Div(2)
	b.DragAt(middle, middle.Add(imgui.Vec2{Y: 28}))
	b.expect("lowered in the curve view", "180:15x1 60=0 240=6smooth")
	if len(kittest.Saved(b.Bench).Tracks[0].Keys) != 2 {
		t.Error("the keys were not saved")
	}
}

func TestTheTakeIsShownAndKept(t *testing.T) {
	b := open(t, "")
	kittest.Post(b.Bench, "KEY", "b") // nothing is bound to it
	kittest.MustLack(b.Bench, "Keep the take")
	kittest.Post(b.Bench, "GUST_START", "*", "Puff@2", "7", "1", "0", "0")
	kittest.MustShow(b.Bench, "Puff 2.5 m/s")
	b.Click("Keep the take (1)")
	b.expect("kept", "2:7x1")
}

func TestTheTempoIsTappedOverASong(t *testing.T) {
	song := kittest.Write(t, "song.wav", soundtest.WAV(8000, 20, soundtest.Tone(440, 1, 2)))
	b := open(t, fmt.Sprintf("[music]\nfile = %q\noffset = 1", song))
	kittest.MustShow(b.Bench, "Music: song.wav")
	session := b.Context.Session
	session.SetPaused(false)
	for range 4 {
		session.Advance(time.Second / 5)
		session.Advance(time.Second / 5)
		b.Key(tapKey)
	}
	if beats := session.Music().Beats(); beats.Tempo != 150 || math.Abs(beats.First-0.4) > 0.02 {
		t.Errorf("the pulse is %+v, want 150 a minute from 0.4 s", beats)
	}
	b.Click("Mute the music")
	kittest.Equal(b.Bench, "the volume", session.Scene().Sounds()[0].Volume, 0)
}

func TestANotifyIsDraggedAlongItsMotion(t *testing.T) {
	b := open(t, "[[model.motion]]\nalias = \"base\"\nfile = \"demo:/idle.vmd\"\n[[model.notify]]\nname = \"puff\"\nFrame = 15\nDuration = 1")
	kittest.MustShow(b.Bench, "idle.vmd", "puff")
	b.DragAt(b.at("Notifies", 1, 10), b.at("Notifies", 2, 10))
	if frame := *b.Context.Model().Tuning().Notifies[0].Frame; math.Abs(frame-45) > 1 {
		t.Errorf("it is at frame %g, want 45", frame)
	}
}

// BenchmarkTenThousandKeysAndCues times one frame with all of them in view.
func BenchmarkTenThousandKeysAndCues(t *testing.B) {
	var text strings.Builder
	for _, name := range []string{"ConstantForce", "SwayForce", "RippleForce", "RandomForce", "RipplePeriod"} {
		fmt.Fprintf(&text, "[[track]]\nname = %q\nkeys = [\n", name)
		for i := range 1000 {
			fmt.Fprintf(&text, "{ at = %d, value = %d },\n", 36*i, 1+i%7)
		}
		text.WriteString("]\n")
	}
	for i := range 5000 {
		fmt.Fprintf(&text, "[[cue]]\nat = %d\nmessage = \"GUST_START|*|g|9|0.5|0.1|0.2\"\n", 7*i)
	}
	b := open(t, text.String())
	t.Run("draw", func(t *testing.B) {
		for t.Loop() {
			b.Frames(1)
		}
	})
	t.Run("drag", func(t *testing.B) {
		from := b.Context.Session.Timeline()
		selected := arrange.Selection{arrange.CueItem(from.Cues[2500]): true}
		for i := 0; t.Loop(); i++ {
			b.arrange(b.Context, "move", from, selected, from.Only(selected).Shifted(1+i%message.StepsPerSecond))
			b.Frames(1)
		}
	})
}
