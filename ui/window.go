//go:build !headless

package ui

import (
	"errors"
	"fmt"
	"image"
	"io"
	"log"
	"runtime"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/kazami/kazami/ui/host"
	"github.com/kazami/kazami/ui/internal/icon"
	"github.com/kazami/kazami/ui/internal/kit"
)

// macOS takes events only on the thread that the program started on.
func init() { runtime.LockOSThread() }

// The size of a new window, on a display of ordinary density.
const defaultWidth, defaultHeight = 1280, 720

type window struct {
	*glfw.Window
	native        nativeWindow
	shortestFrame time.Duration
	shown         bool
	title         string
	scale         float32
	windowed      image.Rectangle // where it returns to from full screen
	stirred       bool            // by any event
	pressed       bool            // a key, a button or the wheel, which unlike a move of the mouse may change the scene
}

func openWindow(settings *host.Settings) (w *window, err error) {
	// The binding logs a platform's errors, and panics on the calls that follow them.
	defer log.SetOutput(log.Writer())
	log.SetOutput(io.Discard)
	defer func() {
		if recover() != nil {
			err = errNoDisplay
		}
	}()
	if err := glfw.Init(); err != nil {
		return nil, fmt.Errorf("the window cannot be opened: %w", err)
	}
	glfw.WindowHint(glfw.ContextVersionMajor, 3)
	glfw.WindowHint(glfw.ContextVersionMinor, 3)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	glfw.WindowHint(glfw.DepthBits, 0) // the scene has buffers of its own
	glfw.WindowHint(glfw.StencilBits, 0)
	glfw.WindowHint(glfw.Visible, glfw.False)
	glfw.WindowHint(glfw.AutoIconify, glfw.False)
	glfw.WindowHint(glfw.ScaleToMonitor, glfw.True)
	glfw.WindowHintString(glfw.X11ClassName, "Kazami")
	glfw.WindowHintString(glfw.X11InstanceName, "kazami")
	defer glfw.DefaultWindowHints()

	width, height := defaultWidth, defaultHeight
	if min(settings.Width, settings.Height) >= 200 && max(settings.Width, settings.Height) <= 8192 {
		width, height = settings.Width, settings.Height
	}
	native, err := glfw.CreateWindow(width, height, "Kazami", nil, nil)
	if err != nil || native == nil {
		return nil, noOpenGL(err)
	}
	w = &window{Window: native, shortestFrame: time.Second / 60}
	w.SetSizeLimits(480, 320, glfw.DontCare, glfw.DontCare)
	w.SetIcon(icon.Draw(16, 32, 64))
	w.fitScreen()
	if settings.Maximized {
		w.Maximize()
	}
	w.MakeContextCurrent()
	glfw.SwapInterval(1)
	return w, nil
}

var errNoDisplay = errors.New("there is no display to open the window on; kazami shot makes a picture without one")

func noOpenGL(cause error) error {
	const problem = "OpenGL 3.3 is not available; update the graphics driver, or install Mesa"
	if cause == nil {
		return errors.New(problem)
	}
	return fmt.Errorf("%s (%w)", problem, cause)
}

// close leaves GLFW running, because an export may still have a hidden window.
func (w *window) close() { w.Destroy() }

// fitScreen shrinks a window that its screen has no room for, and paces frames by the fastest display.
func (w *window) fitScreen() {
	for _, monitor := range glfw.GetMonitors() {
		if mode := monitor.GetVideoMode(); mode != nil && mode.RefreshRate > 0 {
			// A little less than a refresh, so that waiting for the display comes first.
			w.shortestFrame = min(w.shortestFrame, time.Second*9/10/time.Duration(mode.RefreshRate))
		}
	}
	if monitor := w.monitor(); monitor != nil {
		_, _, roomX, roomY := monitor.GetWorkarea()
		if width, height := w.GetSize(); min(roomX, roomY) > 0 && (width > roomX || height > roomY) {
			w.SetSize(min(width, roomX), min(height, roomY))
			w.Maximize() // so that its title bar is on the screen too
		}
	}
}

// monitor returns the one that shows the window's middle, or else the main one, or nil.
func (w *window) monitor() *glfw.Monitor {
	middle := image.Pt(w.GetPos()).Add(image.Pt(w.GetSize()).Div(2))
	for _, monitor := range glfw.GetMonitors() {
		if mode := monitor.GetVideoMode(); mode != nil && middle.Sub(image.Pt(monitor.GetPos())).In(image.Rect(0, 0, mode.Width, mode.Height)) {
			return monitor
		}
	}
	return glfw.GetPrimaryMonitor()
}

func (w *window) show() {
	if !w.shown {
		w.shown, w.stirred = true, true
		w.Show()
	}
}

func (w *window) hidden() bool {
	width, height := w.GetFramebufferSize()
	return width == 0 || height == 0 || w.GetAttrib(glfw.Iconified) == glfw.True
}

// density is how many of the window's units make one on an ordinary display. On macOS that is 1, and the pixels are finer.
func (w *window) density() float32 {
	if content, _ := w.GetContentScale(); content > 0 && runtime.GOOS != "darwin" {
		return content
	}
	return 1
}

func (w *window) applyScale(s *shell) {
	scale := w.density()
	if zoom := s.settings.Zoom; zoom >= 0.5 && zoom <= 4 {
		scale *= zoom
	}
	if scale == w.scale {
		return
	}
	if w.scale != 0 {
		s.layout.store()
	}
	w.scale = scale
	kit.SetScale(scale)
	s.layout.load()
}

// follow gives the window the title, the mode and the caret that the shell wants.
func (w *window) follow(s *shell) {
	field := imgui.CurrentContext().PlatformImeData()
	caret := image.Pt(int(field.InputPos().X), int(field.InputPos().Y))
	w.native.SetCaret(field.WantTextInput(), image.Rectangle{Min: caret, Max: caret.Add(image.Pt(1, int(field.InputLineHeight())))})
	if title := s.title(); title != w.title {
		w.title = title
		w.SetTitle(title)
	}
	if s.fullScreen == (w.GetMonitor() != nil) {
		return
	}
	if !s.fullScreen {
		w.SetMonitor(nil, w.windowed.Min.X, w.windowed.Min.Y, w.windowed.Dx(), w.windowed.Dy(), 0)
	} else if monitor := w.monitor(); monitor != nil && monitor.GetVideoMode() != nil {
		mode := monitor.GetVideoMode()
		w.windowed = image.Rectangle{Max: image.Pt(w.GetSize())}.Add(image.Pt(w.GetPos()))
		w.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
		w.native.LeaveTop()
	}
	glfw.SwapInterval(1) // some drivers forget it
}

func (w *window) remember(settings *host.Settings) {
	if w.GetMonitor() != nil || w.hidden() {
		return
	}
	if settings.Maximized = w.GetAttrib(glfw.Maximized) == glfw.True; !settings.Maximized {
		width, height := w.GetSize()
		settings.Width, settings.Height = int(float32(width)/w.density()+0.5), int(float32(height)/w.density()+0.5)
	}
}
