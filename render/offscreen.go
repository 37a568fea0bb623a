package render

import (
	"errors"
	"image"
	"runtime"
	"sync"

	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/render/internal/glcontext"
)

// Offscreen is a Renderer with a context and a thread of its own. It needs no display, and its methods
// are safe from any goroutine.
type Offscreen struct {
	name string
	mu   sync.Mutex // held for a whole job
	jobs chan func(*Renderer) error
	done chan error
}

// NewOffscreen opens a context. Without OpenGL 3.3 the error says what to install.
func NewOffscreen() (*Offscreen, error) {
	o := &Offscreen{jobs: make(chan func(*Renderer) error), done: make(chan error)}
	go o.serve(o.jobs)
	if err := <-o.done; err != nil {
		return nil, err
	}
	return o, nil
}

// serve never unlocks its thread, so the thread ends with it and takes the driver's state along.
func (o *Offscreen) serve(jobs <-chan func(*Renderer) error) {
	runtime.LockOSThread()
	defer close(o.done)
	context, err := glcontext.Open()
	if err != nil {
		o.done <- noOpenGL(err)
		return
	}
	defer context.Close()
	renderer, err := newRenderer(context.ProcAddress)
	if err != nil {
		o.done <- err
		return
	}
	defer renderer.Close()
	o.name = renderer.Name()
	o.done <- nil
	for job := range jobs {
		o.done <- job(renderer)
	}
}

// Name is that of the OpenGL renderer, such as "llvmpipe (LLVM 15.0.6, 256 bits)".
func (o *Offscreen) Name() string { return o.name }

// Do runs job on the context's thread and returns its error. The job may call OpenGL itself,
// but no method of o.
func (o *Offscreen) Do(job func(*Renderer) error) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.jobs != nil {
		o.jobs <- job
		if err, alive := <-o.done; alive {
			return err
		}
		o.jobs = nil // the job ended its goroutine, as a failing test does
	}
	return errors.New("the off-screen renderer is closed")
}

// Picture is [Renderer.Picture] on the context's thread.
func (o *Offscreen) Picture(frame *display.Frame, options Options) (picture *image.NRGBA, err error) {
	err = o.Do(func(r *Renderer) error {
		picture, err = r.Picture(frame, options)
		return err
	})
	return picture, err
}

// Close destroys the context. Calling it again does nothing.
func (o *Offscreen) Close() {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.jobs != nil {
		close(o.jobs)
		o.jobs = nil
		<-o.done //nolint:errcheck // it is closed, with no error, once the context is gone
	}
}
