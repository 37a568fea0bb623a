package render

import (
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// device counts the OpenGL objects of one renderer.
type device struct{ live int }

func (d *device) group() objects { return objects{device: d} }

// objects is a group of OpenGL objects that are released together. A new object is left bound.
type objects struct {
	device   *device
	deleters []func()
}

func (o *objects) adopt(deleter func()) {
	o.deleters = append(o.deleters, deleter)
	o.device.live++
}

func (o *objects) release() {
	for _, deleter := range o.deleters {
		deleter()
	}
	o.device.live -= len(o.deleters)
	o.deleters = nil
}

func (o *objects) create(generate, remove func(int32, *uint32)) (id uint32) {
	generate(1, &id)
	o.adopt(func() { remove(1, &id) })
	return id
}

func (o *objects) texture(kind uint32) uint32 {
	id := o.create(gl.GenTextures, gl.DeleteTextures)
	gl.ActiveTexture(gl.TEXTURE0 + uploadUnit)
	gl.BindTexture(kind, id)
	return id
}

func (o *objects) vertexArray() uint32 {
	id := o.create(gl.GenVertexArrays, gl.DeleteVertexArrays)
	gl.BindVertexArray(id)
	return id
}

func (o *objects) framebuffer() uint32 {
	id := o.create(gl.GenFramebuffers, gl.DeleteFramebuffers)
	gl.BindFramebuffer(gl.FRAMEBUFFER, id)
	return id
}

// buffer makes a buffer of that many bytes; data may be nil.
func (o *objects) buffer(size int, data unsafe.Pointer, usage uint32) uint32 {
	id := o.create(gl.GenBuffers, gl.DeleteBuffers)
	gl.BindBuffer(gl.ARRAY_BUFFER, id)
	gl.BufferData(gl.ARRAY_BUFFER, size, data, usage)
	return id
}

func newBuffer[T any](o *objects, data []T, usage uint32) uint32 {
	return o.buffer(byteSize(data), address(data), usage)
}

func byteSize[T any](data []T) int { return len(data) * int(unsafe.Sizeof(data[0])) }

func address[T any](data []T) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(data)) }

// keptFor is the number of draws that something may go unused before it is released:
// enough for several views to take turns.
const keptFor = 8

// cache holds what was uploaded for as long as it keeps being drawn.
type cache[K comparable, V interface{ release() }] struct {
	entries map[K]*cacheEntry[V]
}

type cacheEntry[V any] struct {
	value V
	idle  int
}

func (c *cache[K, V]) get(key K, create func() V) V {
	entry, ok := c.entries[key]
	if !ok {
		if c.entries == nil {
			c.entries = map[K]*cacheEntry[V]{}
		}
		entry = &cacheEntry[V]{value: create()}
		c.entries[key] = entry
	}
	entry.idle = 0
	return entry.value
}

// sweep ends a draw.
func (c *cache[K, V]) sweep() {
	for key, entry := range c.entries {
		if entry.idle++; entry.idle > keptFor {
			entry.value.release()
			delete(c.entries, key)
		}
	}
}

func (c *cache[K, V]) clear() {
	for _, entry := range c.entries {
		entry.value.release()
	}
	c.entries = nil
}
