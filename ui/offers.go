//go:build !headless

package ui

import (
	"cmp"
	"slices"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/ui/internal/kit"
)

// offers are questions at the foot of the viewport. They are no dialogs, so that the scene can be used meanwhile.
type offers struct {
	*app
	files *files
	offersState
}

// offersState starts afresh with each session.
type offersState struct {
	missing        []engine.Missing
	missingOf      *engine.Scene // that the list was made for
	missingAt      time.Time
	missingRefused []engine.Missing

	timed      []message.Cue // that the latest edit has added
	timedUntil time.Time
}

// timedEditStay is how long the offer about a timed edit stays after the last change.
const timedEditStay = 15 * time.Second

func (o *offers) opened() {
	o.offersState = offersState{}
}

// due returns the function that draws the most pressing offer, or nil.
func (o *offers) due() func() {
	if o.host == nil || o.presenting || o.state.Starting {
		return nil
	}
	// Looking for files takes time, and every seek brings another scene.
	if live := o.Scene(); live != o.missingOf && time.Since(o.missingAt) > time.Second {
		o.missing, o.missingOf, o.missingAt = live.Missing(), live, time.Now()
	}
	if timed := o.Session.TimedEdits(); !slices.EqualFunc(timed, o.timed, sameCue) {
		o.timed, o.timedUntil = timed, time.Now().Add(timedEditStay)
	}
	switch {
	case len(o.state.Drafts) > 0:
		return o.draft
	case slices.ContainsFunc(o.missing, func(part engine.Missing) bool { return !slices.Contains(o.missingRefused, part) }):
		return o.missingParts
	case len(o.timed) > 0 && time.Now().Before(o.timedUntil):
		return o.startingValue
	}
	return nil
}

func sameCue(a, b message.Cue) bool { return a.ID == b.ID && message.Equal(a.Message, b.Message) }

// draft asks about work that a killed program left.
func (o *offers) draft() {
	draft := o.state.Drafts[0]
	kit.Wrapped(kit.Caution, kit.Tf("Kazami ended without saving your changes to %s (%s).", cmp.Or(draft.Name, kit.T("Untitled")),
		draft.Time.Format("2006-01-02 15:04")))
	switch kit.Answers(kit.T("Recover"), kit.T("Discard"), kit.T("Later")) {
	case 0:
		o.files.leave(func() { o.host.Recover(draft.ID) })
	case 1:
		o.host.DropDraft(draft.ID, true)
	case 2:
		o.host.DropDraft(draft.ID, false)
	}
}

func (o *offers) missingParts() {
	const mostShown = 6
	kit.Wrapped(kit.Caution, kit.T("Parts of this scene cannot be found. They are left out for now, and saving keeps them."))
	parts := slices.Clone(o.missing)
	slices.SortStableFunc(parts, func(a, b engine.Missing) int { return cmp.Compare(min(len(b.File), 1), min(len(a.File), 1)) })
	kit.BoxedList("missing", len(parts), mostShown, imgui.FrameHeightWithSpacing(), func(i int) {
		if part := parts[i]; part.File == "" {
			imgui.AlignTextToFramePadding()
			kit.Clipped(kit.Ink, part.Text)
		} else {
			o.missingFile(part)
		}
	})
	if kit.Answers(kit.T("Later")) == 0 {
		o.missingRefused = o.missing
	}
}

func (o *offers) missingFile(part engine.Missing) {
	if kit.Button(kit.T("Locate…")) {
		o.locate(part.File)
	}
	imgui.SameLine()
	kit.Text(kit.Fit(kit.BaseName(part.File), imgui.ContentRegionAvail().X))
	kit.Tooltip(part.Text)
	imgui.SameLine()
	if imgui.ContentRegionAvail().X > kit.Px(60) {
		kit.Clipped(kit.Faint, asset.Folder(part.File))
	} else {
		imgui.NewLine()
	}
}

// locate asks where a file is now, and mends all the others that have moved with it.
func (o *offers) locate(missing string) {
	request := kit.FileRequest{Title: kit.Tf("Where is %s?", kit.BaseName(missing)), Extensions: asset.Extensions(asset.KindOf(missing))}
	o.Browse(request, func(found string) {
		session, trial := o.Session, o.Session.Document()
		o.Background(kit.BaseName(found), func() error { // so that the window does not wait for the files
			trial.Relocate(session.Cache(), missing, found)
			_, err := engine.New(session.Cache(), trial, engine.Options{Lenient: true, Env: session.Env()})
			return err
		}, func() {
			o.Change(kit.N("Locate files"), func(doc *document.Document) { doc.Relocate(session.Cache(), missing, found) })
			o.missingAt, o.missingOf = time.Time{}, o.Scene()
			if _, seeking := session.Seeking(); !seeking {
				o.missingOf = nil
			}
		})
	})
}

func (o *offers) showMissing() { o.missingRefused = nil }

func (o *offers) startingValue() {
	kit.Wrapped(kit.Ink, kit.Tf("A hotkey, a script or a cue sets this at %s, so your change holds from then on.",
		message.Clock(o.timed[0].Step)))
	switch kit.Answers(kit.T("OK"), kit.T("Make it the starting value")) {
	case 0:
		o.timedUntil = time.Time{}
	case 1:
		var ids []int
		for _, cue := range o.timed {
			ids = append(ids, cue.ID)
		}
		o.Check(o.Session.MakeStart(ids...))
	}
}

// menuItems bring back what has been put off.
func (o *offers) menuItems() {
	if len(o.missing) > 0 {
		item(kit.T("Show what is missing"), "", true, o.showMissing)
	}
}
