package render

import (
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/kazami/kazami/render/internal/gpu"
	"github.com/kazami/kazami/rig"
)

// channel is a vertex attribute that morphs can change.
type channel struct {
	width int // floats a vertex
	rest  func(m *rig.Model, vertex uint32) []float32
	count func(m *rig.Morph) int
	entry func(m *rig.Morph, i int) (vertex uint32, offset []float32)
}

var (
	positionChannel = channel{
		width: 3,
		rest:  func(m *rig.Model, vertex uint32) []float32 { return m.Vertices[vertex].Position[:] },
		count: func(m *rig.Morph) int { return len(m.Vertices) },
		entry: func(m *rig.Morph, i int) (uint32, []float32) { return m.Vertices[i].Vertex, m.Vertices[i].Offset[:] },
	}
	uvChannel = channel{
		width: 2,
		rest:  func(m *rig.Model, vertex uint32) []float32 { return m.Vertices[vertex].UV[:] },
		count: func(m *rig.Morph) int { return len(m.UVs) },
		entry: func(m *rig.Morph, i int) (uint32, []float32) { return m.UVs[i].Vertex, m.UVs[i].Offset[:2] },
	}
	extraUVChannel = channel{
		width: 4,
		rest:  func(m *rig.Model, vertex uint32) []float32 { return m.ExtraUV[vertex][:] },
		count: func(m *rig.Morph) int { return len(m.ExtraUVs) },
		entry: func(m *rig.Morph, i int) (uint32, []float32) { return m.ExtraUVs[i].Vertex, m.ExtraUVs[i].Offset[:] },
	}
)

// pageVertices is the grain at which changes are uploaded.
const pageVertices = 256

// morphedBuffer is one channel of one figure, with its morphs applied.
type morphedBuffer struct {
	channel
	buffer  uint32
	values  []float32 // nil if no morph acts on the channel
	stale   []bool    // by vertex, during an update
	changed []bool    // by page
}

func newMorphedBuffer(group *gpu.Objects, model *rig.Model, c channel) morphedBuffer {
	values := make([]float32, 0, c.width*len(model.Vertices))
	for vertex := range model.Vertices {
		values = append(values, c.rest(model, uint32(vertex))...)
	}
	if !slices.ContainsFunc(model.Morphs, func(m rig.Morph) bool { return c.count(&m) > 0 }) {
		return morphedBuffer{channel: c, buffer: gpu.BufferOf(group, values, gl.STATIC_DRAW)}
	}
	return morphedBuffer{
		channel: c, buffer: gpu.BufferOf(group, values, gl.DYNAMIC_DRAW), values: values,
		stale: make([]bool, len(model.Vertices)), changed: make([]bool, len(model.Vertices)/pageVertices+1),
	}
}

// update moves from one set of weights to another and reports whether anything changed. The vertices concerned
// are summed afresh from rest, because adding differences would make the rounding depend on history.
func (b *morphedBuffer) update(model *rig.Model, before, after []float32) bool {
	if b.values == nil {
		return false
	}
	for i := range model.Morphs {
		if before[i] != after[i] {
			b.reset(model, &model.Morphs[i])
		}
	}
	if !slices.Contains(b.changed, true) {
		return false
	}
	for i, weight := range after {
		if weight != 0 {
			b.add(&model.Morphs[i], weight)
		}
	}
	b.upload()
	return true
}

func (b *morphedBuffer) reset(model *rig.Model, morph *rig.Morph) {
	for i := range b.count(morph) {
		if vertex, _ := b.entry(morph, i); !b.stale[vertex] {
			b.stale[vertex], b.changed[vertex/pageVertices] = true, true
			copy(b.values[int(vertex)*b.width:], b.rest(model, vertex))
		}
	}
}

func (b *morphedBuffer) add(morph *rig.Morph, weight float32) {
	for i := range b.count(morph) {
		if vertex, offset := b.entry(morph, i); b.stale[vertex] {
			for axis, value := range offset {
				b.values[int(vertex)*b.width+axis] += weight * value
			}
		}
	}
}

func (b *morphedBuffer) upload() {
	gl.BindBuffer(gl.ARRAY_BUFFER, b.buffer)
	for page := 0; page < len(b.changed); page++ {
		first := page * pageVertices
		for ; page < len(b.changed) && b.changed[page]; page++ {
			b.changed[page] = false
		}
		if end := min(page*pageVertices, len(b.stale)); first < end {
			clear(b.stale[first:end])
			run := b.values[first*b.width : end*b.width]
			gl.BufferSubData(gl.ARRAY_BUFFER, 4*first*b.width, gpu.ByteSize(run), gpu.Address(run))
		}
	}
}
