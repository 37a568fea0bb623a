//go:build !headless

package ui

import (
	"errors"
	"image"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/impl/opengl3"
	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/core/engine"
	showlayout "github.com/kazami/kazami/internal/layout"
	"github.com/kazami/kazami/internal/picture/inspect"
	"github.com/kazami/kazami/render"
	"github.com/kazami/kazami/ui/internal/kit"
)

// painter does all of the window's OpenGL: the scene's pictures, and ImGui's lists over them.
type painter struct {
	renderer        *render.Renderer
	main, reference side
	sheet           sheetPainter
	progressive     bool // large textures may take several frames
}

// side is one picture of the viewport, and what it was last drawn from.
type side struct {
	target *render.Target
	shows  subject
}

type subject struct {
	scene  *engine.Scene
	step   int
	camera display.View
	size   image.Point
	viewer showlayout.Viewer
}

func newPainter(renderer *render.Renderer) (*painter, error) {
	if !loadImGuiFunctions() || !opengl3.InitV("#version 330 core") {
		return nil, errors.New("ImGui could not load OpenGL; on Debian and Ubuntu, install libgl1 and libopengl0")
	}
	return &painter{
		renderer: renderer, main: side{target: renderer.NewTarget()}, reference: side{target: renderer.NewTarget()},
		sheet: sheetPainter{targets: map[*moment]*render.Target{}},
	}, nil
}

func (p *painter) close() {
	p.main.target.Close()
	p.reference.target.Close()
	for _, target := range p.sheet.targets {
		target.Close()
	}
	opengl3.Shutdown()
}

// unfinished reports whether the scene is still waiting for textures.
func (p *painter) unfinished() bool {
	return p.sheet.behind || p.main.target.Unfinished() || p.reference.target.Unfinished()
}

// layOut runs one ImGui frame.
func (*painter) layOut(s *shell) {
	opengl3.NewFrame()
	imgui.NewFrame()
	s.frame()
	imgui.Render()
}

// paint fills a framebuffer with the frame that was laid out. Unless stale is set, it draws the
// scene only if that shows another step, camera or size.
func (p *painter) paint(s *shell, framebuffer uint32, pixels image.Point, stale bool) error {
	density := imgui.CurrentIO().DisplayFramebufferScale().X
	inPixels := func(r imgui.Rect) image.Rectangle { // from the bottom, as OpenGL counts
		return image.Rect(int(r.Min.X*density), pixels.Y-int(r.Max.Y*density), int(r.Max.X*density), pixels.Y-int(r.Min.Y*density))
	}
	mainArea, referenceArea := inPixels(s.viewport.main), inPixels(s.viewport.reference)
	options := s.drawOptions()
	options.Viewer = s.viewport.questions.viewer
	options.Scale, options.Progressive = float64(kit.Px(density)), p.progressive

	preview := func(frame *display.Frame) *display.Frame {
		if s.settings.Jagged {
			frame.Look.Samples = 0
		}
		if s.View.Solo {
			solo(frame, s.ShownGroup())
		}
		return tinted(frame, s.View.Tint)
	}

	var moments []*moment
	if sheet := s.viewport.sheet; sheet != nil {
		moments, mainArea, referenceArea = sheet.moments, image.Rectangle{}, image.Rectangle{}
	}
	began := time.Now()
	err := errors.Join(p.sheet.draw(p.renderer, moments, options, inPixels),
		p.main.draw(p.renderer, s.Scene(), preview(s.Session.Frame()), mainArea.Size(), options, s.View, stale))
	if reference, frame := s.Session.Reference(); reference != nil {
		err = errors.Join(err, p.reference.draw(p.renderer, reference, preview(frame), referenceArea.Size(), options, s.View, stale))
	} else {
		p.reference.target.Close()
		p.reference.shows, referenceArea = subject{}, image.Rectangle{}
	}
	if s.layout.visible[s.stats.ID()] {
		gl.Finish() // or the time would only be that of sending the commands
		s.stats.drew(time.Since(began), p.renderer)
	}

	gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)
	gl.Viewport(0, 0, int32(pixels.X), int32(pixels.Y))
	if filled := mainArea.Size() == pixels && p.main.target.Size() == pixels; !filled {
		paper := kit.Paper.Vec4()
		gl.ClearColor(paper.X, paper.Y, paper.Z, 1)
		gl.Clear(gl.COLOR_BUFFER_BIT)
	}
	copyTo(mainArea, p.main.target)
	copyTo(referenceArea, p.reference.target)
	for m, target := range p.sheet.targets {
		copyTo(inPixels(m.area), target)
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)
	opengl3.RenderDrawData(imgui.CurrentDrawData())
	return err
}

func (s *side) draw(renderer *render.Renderer, live *engine.Scene, frame *display.Frame, size image.Point, options render.Options,
	view kit.View, stale bool) error {
	now := subject{live, live.Now(), frame.Camera, size, options.Viewer}
	if min(size.X, size.Y) < 1 || !stale && now == s.shows && !s.target.Unfinished() {
		return nil
	}
	s.shows = now
	options.Width, options.Height = size.X, size.Y
	options.Overlay.Inspection = inspect.Scene(live, frame, options.Overlay.Shown)
	if view.Marks != nil {
		options.Overlay.Marks = view.Marks(live, frame.Camera)
	}
	return renderer.Draw(s.target, frame, options)
}

func copyTo(area image.Rectangle, target *render.Target) {
	if area.Empty() || target.Size() != area.Size() {
		return
	}
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, target.Framebuffer())
	gl.BlitFramebuffer(0, 0, int32(area.Dx()), int32(area.Dy()),
		int32(area.Min.X), int32(area.Min.Y), int32(area.Max.X), int32(area.Max.Y), gl.COLOR_BUFFER_BIT, gl.NEAREST)
}
