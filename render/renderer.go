package render

import (
	"errors"
	"fmt"
	"image"
	"strings"
	"sync"
	"time"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/render/internal/glcontext"
	"github.com/kazami/kazami/render/internal/gpu"
	"github.com/kazami/kazami/rig"
)

// Renderer draws frames in one OpenGL context, and must be used on that context's thread.
// It uploads models and images when it first meets them and releases them once they are no longer drawn.
type Renderer struct {
	limits
	name         string
	software     bool
	uploadBudget time.Duration

	device                    *gpu.Device
	own                       gpu.Objects
	query                     uint32 // for Options.ModelSeen
	meshes                    cache[*rig.Model, *mesh]
	instances                 cache[instanceKey, *instance]
	textures                  cache[textureKey, *texture]
	coverages                 cache[coverageKey, *coverage]
	shadowMap, stageShadowMap shadowMap
	tile                      *Target // what Picture draws into
	overview                  *Target // and the whole picture in small, when a look needs that for its tiles
	batch                     batch
	cards                     cardPainter
	particles                 particleBatch
	pass                      pass
}

// functions guards the addresses of OpenGL's functions, which every context of a process shares.
var functions struct {
	sync.Mutex
	loaded bool
}

// New returns a renderer for the context that is current on this thread, and loads OpenGL's functions.
func New() (*Renderer, error) { return newRenderer(nil) }

func newRenderer(procAddress func(string) unsafe.Pointer) (*Renderer, error) {
	if err := loadFunctions(procAddress); err != nil {
		return nil, noOpenGL(fmt.Errorf("the driver lacks %w", err))
	}
	name := gl.GetString(gl.RENDERER)
	if name == nil {
		return nil, noOpenGL(errors.New("no context is current"))
	}
	if integer(gl.MAJOR_VERSION)*10+integer(gl.MINOR_VERSION) < 33 {
		return nil, noOpenGL(fmt.Errorf("the driver offers %s", gl.GoStr(gl.GetString(gl.VERSION))))
	}
	r := &Renderer{
		name:         gl.GoStr(name),
		software:     strings.Contains(gl.GoStr(name), "llvmpipe"),
		uploadBudget: uploadBudget,
		device:       gpu.NewDevice(),
	}
	r.limits = readLimits(r.software)
	if r.software {
		glcontext.KeepHeap()
	}
	r.own = r.device.Group()
	r.query = r.own.Create(gl.GenQueries, gl.DeleteQueries)
	r.shadowMap.Objects, r.stageShadowMap.Objects = r.device.Group(), r.device.Group()
	r.tile, r.overview = r.NewTarget(), r.NewTarget()
	return r, nil
}

func loadFunctions(procAddress func(string) unsafe.Pointer) (err error) {
	functions.Lock()
	defer functions.Unlock()
	switch {
	case functions.loaded:
	case procAddress == nil:
		err = gl.Init()
	default:
		err = gl.InitWithProcAddrFunc(procAddress)
	}
	functions.loaded = err == nil
	return err
}

func noOpenGL(cause error) error {
	return fmt.Errorf("OpenGL 3.3 is not available: %w; %s", cause, glcontext.Remedy)
}

// Name is that of the OpenGL renderer, such as "llvmpipe (LLVM 15.0.6, 256 bits)".
func (r *Renderer) Name() string { return r.name }

// Objects counts the OpenGL objects that the renderer and its targets hold.
func (r *Renderer) Objects() int { return r.device.Live }

// Unload releases the models and images now, instead of some draws after their last use.
func (r *Renderer) Unload() {
	r.instances.clear()
	r.meshes.clear()
	r.textures.clear()
	r.coverages.clear()
}

// Close releases everything but the targets that the caller made.
func (r *Renderer) Close() {
	r.Unload()
	r.shadowMap.Release()
	r.stageShadowMap.Release()
	r.tile.Close()
	r.overview.Close()
	r.own.Release()
	r.device.Close()
}

// Draw draws a frame into a target, which takes the size in the options. It leaves the default framebuffer
// bound, with blending, culling, scissoring and the depth and stencil tests off.
func (r *Renderer) Draw(target *Target, frame *display.Frame, options Options) error {
	if err := options.check(r.maxSide); err != nil {
		return err
	}
	options.Supersample = 1
	whole := image.Rect(0, 0, options.Width, options.Height)
	return r.run(target, whole.Size(), frame, options, func(p *pass) { p.draw(whole) })
}

// run prepares a pass over a target of that size and lets draw fill it, once or tile by tile.
func (r *Renderer) run(target *Target, size image.Point, frame *display.Frame, options Options, draw func(*pass)) error {
	if err := checkFigures(frame.Figures); err != nil {
		return err
	}
	for range 8 { // errors that others left are not ours to report
		if gl.GetError() == gl.NO_ERROR {
			break
		}
	}
	gpu.ResetState()
	defer gpu.ResetState()
	if options.ModelSeen != nil {
		*options.ModelSeen = false
	}
	target.resize(r.device, size)
	r.pass.begin(r, target, frame, options)
	draw(&r.pass)
	r.pass.end()
	r.instances.sweep()
	r.meshes.sweep()
	r.textures.sweep()
	r.coverages.sweep()

	switch code := gl.GetError(); {
	case r.device.Failure != nil:
		return fmt.Errorf("%s %w", r.name, r.device.Failure)
	case code == gl.OUT_OF_MEMORY:
		return errors.New("OpenGL is out of memory")
	case code == gl.INVALID_FRAMEBUFFER_OPERATION:
		return fmt.Errorf("%s cannot draw %dx%d pixels; try a smaller size or no anti-aliasing", r.name, size.X, size.Y)
	case code != gl.NO_ERROR:
		return fmt.Errorf("OpenGL error %#x on %s", code, r.name)
	}
	return nil
}

func checkFigures(figures []display.Figure) error {
	for i := range figures {
		f := &figures[i]
		if f.Model == nil {
			return fmt.Errorf("figure %q has no model", f.Alias)
		}
		if len(f.Bones) != f.Model.Skeleton.Len() {
			return fmt.Errorf("figure %q poses %d bones of %d", f.Alias, len(f.Bones), f.Model.Skeleton.Len())
		}
	}
	return nil
}
