package gltf

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
)

// storage is a document's binary chunk and what describes it.
type storage struct {
	Textures    []texture    `json:"textures,omitempty"`
	Images      []image      `json:"images,omitempty"`
	Accessors   []accessor   `json:"accessors,omitempty"`
	BufferViews []bufferView `json:"bufferViews,omitempty"`
	Buffers     []buffer     `json:"buffers,omitempty"`
	chunk       []byte
}

type texture struct {
	Source int `json:"source"`
}

type image struct {
	Name       string `json:"name"`
	BufferView int    `json:"bufferView"`
	MimeType   string `json:"mimeType"`
}

type accessor struct {
	BufferView    *int      `json:"bufferView,omitempty"`
	ComponentType int       `json:"componentType"`
	Count         int       `json:"count"`
	Type          string    `json:"type"`
	Min           []float32 `json:"min,omitempty"`
	Max           []float32 `json:"max,omitempty"`
	Sparse        *sparse   `json:"sparse,omitempty"`
}

type sparse struct {
	Count   int        `json:"count"`
	Indices sparsePart `json:"indices"`
	Values  sparsePart `json:"values"`
}

type sparsePart struct {
	BufferView    int `json:"bufferView"`
	ComponentType int `json:"componentType,omitempty"`
}

type bufferView struct {
	Buffer     int   `json:"buffer"`
	ByteOffset int   `json:"byteOffset"`
	ByteLength int   `json:"byteLength"`
	Target     Usage `json:"target,omitempty"`
}

type buffer struct {
	ByteLength int `json:"byteLength"`
}

// Usage is what an accessor's numbers are for.
type Usage int

// The usages, numbered as in OpenGL.
const (
	Plain    Usage = 0
	Vertices Usage = 34962
	Indices  Usage = 34963
)

// The component types.
const (
	unsignedShort = 5123
	unsignedInt   = 5125
	float         = 5126
)

var typeNames = map[int]string{1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}

type component interface {
	uint8 | uint16 | uint32 | float32
}

func padded(data []byte, filler byte) []byte {
	return append(data, bytes.Repeat([]byte{filler}, -len(data)&3)...)
}

func addView[T component](s *storage, values []T, usage Usage) int {
	start := len(s.chunk)
	s.chunk, _ = binary.Append(s.chunk, binary.LittleEndian, values) // a component has a fixed size
	s.BufferViews = append(s.BufferViews, bufferView{ByteOffset: start, ByteLength: len(s.chunk) - start, Target: usage})
	s.chunk = padded(s.chunk, 0)
	return len(s.BufferViews) - 1
}

func (s *storage) add(a accessor) int {
	s.Accessors = append(s.Accessors, a)
	return len(s.Accessors) - 1
}

// bounded gives an accessor the range of each component of values.
func (a accessor) bounded(values []float32, width int) accessor {
	a.Min, a.Max = slices.Clone(values[:width]), slices.Clone(values[:width])
	for i, value := range values {
		a.Min[i%width], a.Max[i%width] = min(a.Min[i%width], value), max(a.Max[i%width], value)
	}
	return a
}

// AddFloats stores one or more elements of width numbers each, and returns their accessor.
func (s *storage) AddFloats(values []float32, width int, usage Usage) int {
	a := accessor{BufferView: new(addView(s, values, usage)), ComponentType: float, Count: len(values) / width, Type: typeNames[width]}
	return s.add(a.bounded(values, width))
}

// AddJoints stores four joints for each vertex.
func (s *storage) AddJoints(joints []uint16) int {
	return s.add(accessor{BufferView: new(addView(s, joints, Vertices)), ComponentType: unsignedShort, Count: len(joints) / 4, Type: "VEC4"})
}

// AddIndices stores the corners of triangles.
func (s *storage) AddIndices(indices []uint32) int {
	return s.add(accessor{BufferView: new(addView(s, indices, Indices)), ComponentType: unsignedInt, Count: len(indices), Type: "SCALAR"})
}

// AddSparse stores count vectors that are zero except at one or more rising indices.
func (s *storage) AddSparse(count int, indices []uint32, vectors []float32) int {
	a := accessor{ComponentType: float, Count: count, Type: "VEC3", Sparse: &sparse{
		len(indices), sparsePart{addView(s, indices, Plain), unsignedInt}, sparsePart{BufferView: addView(s, vectors, Plain)},
	}}
	if len(indices) < count {
		vectors = append(slices.Clip(vectors), 0, 0, 0)
	}
	return s.add(a.bounded(vectors, 3))
}

// AddTexture stores a PNG file.
func (s *storage) AddTexture(name string, png []byte) *Reference {
	s.Images = append(s.Images, image{name, addView(s, png, Plain), "image/png"})
	s.Textures = append(s.Textures, texture{len(s.Images) - 1})
	return &Reference{len(s.Textures) - 1}
}

// Encode writes the document as a GLB file.
func (d *Document) Encode(w io.Writer) error {
	d.Asset.Version, d.Buffers = "2.0", []buffer{{len(d.chunk)}}
	text, err := json.Marshal(d)
	if err != nil {
		return err
	}
	text = padded(text, ' ')
	const headers = 12 + 2*8
	size := headers + len(text) + len(d.chunk)
	if size > math.MaxUint32 {
		return fmt.Errorf("%d bytes are more than a GLB file can hold", size)
	}
	number := func(n int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(n)) }
	head := slices.Concat([]byte("glTF"), number(2), number(size), number(len(text)), []byte("JSON"), text, number(len(d.chunk)), []byte("BIN\x00"))
	if _, err := w.Write(head); err != nil {
		return err
	}
	_, err = w.Write(d.chunk)
	return err
}
