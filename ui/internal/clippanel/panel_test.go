//go:build !headless

package clippanel

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kazami/kazami/assets"
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/ui/internal/kit/kittest"
)

type bench struct {
	*kittest.Bench
	panel *Panel
}

// open shows the walking mascot in a head wind, with a skirt whose colliders are too thin.
func open(t *testing.T) bench {
	p := &Panel{}
	b := bench{kittest.New(t, asset.NewCache(asset.WithDemos(loaders.Disk{}, assets.Demos())), p, "demo:/mascot.pmd", "demo:/walk.vmd"), p}
	t.Cleanup(func() { p.Opened(b.Context) })
	b.Context.Session.SetLoop(30, 90)
	b.Context.Edit(message.New("GROUP_SET", "*", "Enabled=false"), message.New("GROUP_SET", "*:Skirt", "Enabled=true", "Solver=Kawaii", "SimpleExternalForce=0,0,-40"))
	skirt, _ := b.Context.Scene().Groups("*:Skirt")
	for _, c := range skirt[0].Describe().Colliders {
		b.Context.Edit(message.New("COLLIDER_SET", "*:Skirt", c.Name, "Radius="+param.FormatNumber(max(*c.Radius-3, 0)), "EndRadius="+param.FormatNumber(max(*c.EndRadius-3, 0))))
	}
	b.Context.Session.EndEdit()
	b.finish()
	return b
}

func (b bench) finish() {
	b.T.Helper()
	const pause = 10 * time.Millisecond
	limit := time.Now().Add(3 * time.Minute) // far longer than an idle machine needs
	for b.Frames(1); b.panel.Work(b.Context); b.Frames(1) {
		if time.Sleep(pause); time.Now().After(limit) {
			b.T.Fatalf("still busy, with %q", b.Labels())
		}
		if b.Context.Session.Paused() {
			b.Context.Session.Advance(pause)
		}
	}
	b.Frames(2)
}

func (b bench) row(part string) string {
	b.T.Helper()
	at := slices.IndexFunc(b.Labels(), func(label string) bool { return strings.Contains(label, part) })
	if at < 0 {
		b.T.Fatalf("no %q among %q", part, b.Labels())
	}
	return b.Labels()[at]
}

func TestAClickShowsAClipAndAnEditScansAgain(t *testing.T) {
	b := open(t)
	session := b.Context.Session
	b.Click(b.row("hips through Skirt, 0:0"))
	b.finish()
	if now := session.Now(); now < 30 || now > 90 || !session.Paused() || !session.Looking() {
		t.Errorf("at step %d, paused %v, with the free camera %v", now, session.Paused(), session.Looking())
	}
	marks := b.Context.View.Marks(b.Context.Scene(), session.Frame().Camera)
	if len(marks) == 0 {
		t.Fatal("nothing is painted")
	}
	if at, _ := b.Viewport.Project(marks[0][0]); at.X < b.Viewport.Min.X || at.X > b.Viewport.Max.X || at.Y < 0 || at.Y > b.Viewport.Max.Y {
		t.Errorf("the paint is out of view, at %v", at)
	}

	var all []string
	for i := range b.Context.Model().Rig().Materials {
		all = append(all, fmt.Sprint("#", i+1))
	}
	b.Context.Apply(message.Setting(message.NewEdit("MODEL_SET", b.Context.Model().Alias()), param.Visibility{Hidden: &all}))
	if b.finish(); !b.Shows("No clipping.") {
		t.Errorf("with every material hidden: %q", b.Labels())
	}
	b.Context.Session.Undo()
	b.panel.Work(b.Context)
	b.Frames(2)
	b.Click("Stop")
	if b.panel.Work(b.Context) {
		t.Error("it goes on after Stop")
	}
	b.Click("Find clipping")
	b.finish()
	b.row("hips through Skirt")
}

func TestReducingIsOneUndoStepShownInAB(t *testing.T) {
	b := open(t)
	session := b.Context.Session
	encoded := func() string {
		doc := session.Document()
		doc.Camera = param.CameraDef{}
		data, _ := doc.Encode("a")
		return string(data)
	}
	before := encoded()
	b.Click("Reduce clipping")
	b.finish()
	b.row("Clipping is down from")
	b.row("What was changed")
	reference, frame := session.Reference()
	if reference == nil || encoded() == before {
		t.Fatal("there is no comparison, or no change")
	}
	if was, is := len(b.Context.View.Marks(reference, frame.Camera)), len(b.Context.View.Marks(b.Context.Scene(), frame.Camera)); is >= was {
		t.Errorf("%d marks before and %d after", was, is)
	}
	reduced := encoded()
	if b.Click("Skirt"); encoded() != before {
		t.Error("unticking its only group has not taken the changes back")
	}
	b.finish()
	if b.Click("Skirt"); encoded() != reduced {
		t.Error("ticking it has not made them again")
	}
	b.finish()
	if b.Click("Take it back"); encoded() != before {
		t.Error("one undo has not brought the scene back")
	}

	b.finish()
	b.Click("Reduce clipping")
	b.Context.Edit(message.New("GROUP_SET", "*:Skirt", "Damping=0.3"))
	edited := encoded()
	if b.finish(); encoded() != edited || !strings.Contains(b.Notices[len(b.Notices)-1], "was stopped") {
		t.Errorf("a search of an older scene was applied, with %q", b.Notices)
	}
}
