//go:build !headless

package ui

import (
	"context"
	"image"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	platform "github.com/AllenDang/cimgui-go/impl/glfw"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/render"
	"github.com/kazami/kazami/ui/host"
	"github.com/kazami/kazami/ui/internal/kit"
	"github.com/kazami/kazami/ui/internal/speaker"
)

// Options say how the window starts.
type Options struct {
	Present bool // full screen, with the panels hidden
}

// Run shows the window until the user quits or ctx ends, and returns nil for the first and the
// context's error for the second. It must be called from the main goroutine.
func Run(ctx context.Context, h host.Host, options Options) error {
	w, err := openWindow(h.Settings())
	if err != nil {
		return firstFailure(ctx, h, err)
	}
	defer w.close()
	renderer, err := render.New()
	if err != nil {
		return firstFailure(ctx, h, err)
	}
	defer renderer.Close()
	defer kit.Start()()
	painter, err := newPainter(renderer)
	if err != nil {
		return err
	}
	defer painter.close()
	painter.progressive = true
	l := &loop{window: w, painter: painter, shell: newShell(h, h.Settings())}
	if options.Present {
		l.shell.present()
	}
	defer w.connect(l.shell)()
	w.attach(func() {
		l.shell.update(h.Poll(time.Now()))
		if !l.shell.quit {
			l.drawIfDue()
		}
	})
	h.SetWake(glfw.PostEmptyEvent)
	defer h.SetWake(nil)
	return l.run(ctx)
}

// firstFailure prefers what is wrong with the user's files to what is wrong with the display.
func firstFailure(ctx context.Context, h host.Host, fallback error) error {
	for ctx.Err() == nil {
		state := h.Poll(time.Now())
		if state.Failure != nil {
			return state.Failure
		}
		if !state.Starting {
			break
		}
		time.Sleep(10 * time.Millisecond)
	}
	return fallback
}

// How the loop spends its time when nothing is playing.
const (
	startPatience = 400 * time.Millisecond // a scene that loads sooner is there when the window appears
	idlePoll      = 250 * time.Millisecond
	slowFrame     = 100 * time.Millisecond // between frames that only show progress or wait for a tooltip
	replayFrame   = 600 * time.Millisecond // between frames during a long seek, which drawing would slow
	tooltipWait   = 900 * time.Millisecond
)

// staleFrames is how long after an action the scene is drawn again, since a panel may act a frame later.
const staleFrames = 2

type loop struct {
	window  *window
	painter *painter
	shell   *shell
	fonts   fallbackFonts
	speaker speaker.Speaker

	lastFrame, lastInput time.Time
	owed                 int // frames to draw although nothing more happens
	staleFor             int // frames in which the scene is drawn again although its step and camera are the same
	failure              string
}

func (l *loop) run(ctx context.Context) error {
	s, w := l.shell, l.window
	defer l.speaker.Close()
	defer s.layout.store()
	for began := time.Now(); !s.quit; {
		if err := ctx.Err(); err != nil {
			return err
		}
		state := s.host.Poll(time.Now())
		if state.Failure != nil {
			return state.Failure
		}
		s.update(state)
		if state.Starting && time.Since(began) < startPatience {
			glfw.WaitEventsTimeout(0.01)
			continue
		}
		w.show()
		l.drawIfDue()
		l.wait()
	}
	return nil
}

func (l *loop) drawIfDue() {
	w, changed := l.window, l.shell.state.Changed
	if w.stirred || changed {
		l.owed, l.lastInput = settlingFrames, time.Now()
	}
	w.stirred = false
	if changed {
		l.staleFor = staleFrames
	}
	if l.due() {
		l.frame()
	}
}

// lively reports whether frames are wanted at the display's rate.
func (l *loop) lively() bool {
	session := l.shell.Session
	return !l.window.hidden() && (l.owed > 0 || !session.Replaying() && (!session.Paused() || session.Busy()))
}

// drowsy reports whether a few frames a second are enough.
func (l *loop) drowsy() bool {
	s := l.shell
	wait := tooltipWait
	if s.presenting {
		wait += pointerStay
	}
	return !l.window.hidden() && (time.Since(l.lastInput) < wait || len(s.state.Jobs) > 0 || s.layout.working || s.notices.expiring())
}

func (l *loop) due() bool {
	idle := time.Since(l.lastFrame)
	return l.lively() || l.drowsy() && idle >= slowFrame || l.shell.Session.Replaying() && idle >= replayFrame
}

func (l *loop) wait() {
	switch {
	case l.lively():
		time.Sleep(l.window.shortestFrame - time.Since(l.lastFrame)) // for drivers that do not wait for the display
		glfw.PollEvents()
	case l.shell.Session.Replaying():
		glfw.WaitEventsTimeout(l.window.shortestFrame.Seconds())
	case l.drowsy():
		glfw.WaitEventsTimeout(slowFrame.Seconds())
	default:
		if l.window.hidden() {
			l.lastFrame = time.Now() // scene time stands still
		}
		glfw.WaitEventsTimeout(idlePoll.Seconds())
	}
}

// takeInput lays the frame out, and reports whether there was input that may have changed the scene.
// ImGui takes one press or release in each frame so that none is lost. Laying out is cheap next
// to drawing, so it is repeated until the input is used up: a slow display then does not lag behind.
func (l *loop) takeInput() (acted bool) {
	const mostPasses, toAppear = 64, 2 // a menu or a dialog shows two frames after it is opened
	queued := func() bool { return imgui.CurrentContext().InputEventsQueue().Size > 0 }
	pressed, extra := l.window.pressed, 0
	if pressed {
		extra = toAppear
	}
	for pass := 0; pass < mostPasses && extra >= 0 && !l.shell.quit; pass++ {
		platform.NewFrame()
		l.painter.layOut(l.shell)
		if !queued() {
			extra--
		}
	}
	l.window.pressed = queued()
	return pressed || imgui.IsAnyMouseDown()
}

// playSound tells the speaker where the clock was at an instant.
func (l *loop) playSound(now time.Time) {
	session, speed := l.shell.Session, 0.0
	if _, seeking := session.Seeking(); !session.Paused() && !seeking {
		speed = session.Speed()
	}
	if err := l.speaker.Follow(now, session.Seconds(), speed, session.Scene().Sounds()); err != nil {
		l.shell.Notify(engine.LevelWarning, kit.Tf("There is no sound device (%v). Videos still get their sound.", err))
	}
}

func (l *loop) frame() {
	s, w := l.shell, l.window
	now, busy := time.Now(), s.Session.Busy() && !s.Session.Replaying()
	s.Session.Advance(now.Sub(l.lastFrame))
	l.lastFrame = now
	l.playSound(now)

	kit.Japanese = s.settings.Japanese
	w.applyScale(s)
	l.fonts.supply(s)
	worked := s.layout.working
	if acted := l.takeInput(); acted || busy {
		l.owed, l.staleFor = settlingFrames, staleFrames
	} else if worked && !s.layout.working { // its result may change the layout, which follows a frame later
		l.owed = settlingFrames
	}
	err := l.painter.paint(s, 0, image.Pt(w.GetFramebufferSize()), l.staleFor > 0 || !s.Session.Paused() && !s.Session.Replaying())
	if err != nil && err.Error() != l.failure {
		l.failure = err.Error()
		s.Check(err)
	}
	w.SwapBuffers()
	l.owed, l.staleFor = max(l.owed-1, 0), max(l.staleFor-1, 0)
	if l.painter.unfinished() {
		l.owed = max(l.owed, 1)
	}

	w.follow(s)
	if io := imgui.CurrentIO(); io.WantSaveIniSettings() {
		io.SetWantSaveIniSettings(false)
		s.layout.store()
	}
}
