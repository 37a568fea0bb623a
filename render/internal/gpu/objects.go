// Package gpu wraps the OpenGL objects, programs and state that the renderer and the post effects share.
package gpu

import (
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// Device is one context's programs, and the count of its objects.
type Device struct {
	Live    int
	Failure error // of the first program that did not build

	own      Objects
	noVertex uint32 // the empty vertex array that quads are drawn with
	programs map[Key]*Program
}

// NewDevice returns a device for the context that is current.
func NewDevice() *Device {
	d := &Device{programs: map[Key]*Program{}}
	d.own = d.Group()
	d.noVertex = d.own.NewVertexArray()
	return d
}

// Close deletes the programs.
func (d *Device) Close() {
	d.own.Release()
	clear(d.programs)
}

// Group returns an empty group.
func (d *Device) Group() Objects { return Objects{device: d} }

// Objects is a group of OpenGL objects that are released together. A new object is left bound.
type Objects struct {
	device   *Device
	deleters []func()
}

// Sibling returns an empty group on the same device.
func (o *Objects) Sibling() Objects { return o.device.Group() }

// Adopt adds an object that was made elsewhere.
func (o *Objects) Adopt(deleter func()) {
	o.deleters = append(o.deleters, deleter)
	o.device.Live++
}

// Release deletes the objects. The group can be filled again.
func (o *Objects) Release() {
	for _, deleter := range o.deleters {
		deleter()
	}
	o.device.Live -= len(o.deleters)
	o.deleters = nil
}

// Create makes an object with a pair of OpenGL's functions.
func (o *Objects) Create(generate, remove func(int32, *uint32)) (id uint32) {
	generate(1, &id)
	o.Adopt(func() { remove(1, &id) })
	return id
}

// NewTexture makes one without storage.
func (o *Objects) NewTexture(kind uint32) uint32 {
	id := o.Create(gl.GenTextures, gl.DeleteTextures)
	gl.ActiveTexture(gl.TEXTURE0 + UploadUnit)
	gl.BindTexture(kind, id)
	return id
}

// NewVertexArray makes an empty one.
func (o *Objects) NewVertexArray() uint32 {
	id := o.Create(gl.GenVertexArrays, gl.DeleteVertexArrays)
	gl.BindVertexArray(id)
	return id
}

// NewBuffer makes a buffer of that many bytes; data may be nil.
func (o *Objects) NewBuffer(size int, data unsafe.Pointer, usage uint32) uint32 {
	id := o.Create(gl.GenBuffers, gl.DeleteBuffers)
	gl.BindBuffer(gl.ARRAY_BUFFER, id)
	gl.BufferData(gl.ARRAY_BUFFER, size, data, usage)
	return id
}

// BufferOf makes a buffer that holds a slice.
func BufferOf[T any](o *Objects, data []T, usage uint32) uint32 {
	return o.NewBuffer(ByteSize(data), Address(data), usage)
}

// ByteSize is the length of a slice in bytes.
func ByteSize[T any](data []T) int { return len(data) * int(unsafe.Sizeof(data[0])) }

// Address is where a slice starts.
func Address[T any](data []T) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(data)) }
