package render

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/picture/bounds"
	"github.com/kazami/kazami/render/internal/gpu"
	"github.com/kazami/kazami/rig"
)

const (
	bonesPerRow  = 512 // of the palette texture, as in the shader
	skinnedBytes = 24  // a position and a normal
)

// instanceKey tells apart the figures of one model in a frame.
type instanceKey struct {
	model      *rig.Model
	occurrence int
}

// instance is one figure's posed copy of a mesh.
type instance struct {
	gpu.Objects
	mesh                 *mesh
	position, uv, extra  morphedBuffer
	skinInput, drawInput uint32 // vertex arrays
	skinned              uint32
	paletteTexture       uint32

	posed            bool
	scale            float64
	unskinned        bool         // the skinned buffer is behind the pose
	palette          [][8]float32 // as last uploaded
	weights, pending []float32
	boxes            []bounds.Box
	hulls            []bounds.Hull // together they contain the posed mesh, in world space
	materials        []material
}

func newInstance(group gpu.Objects, m *mesh) *instance {
	model := m.model
	width, height := paletteSize(len(m.boneBoxes))
	in := &instance{
		Objects: group, mesh: m, palette: make([][8]float32, width*height),
		weights: make([]float32, len(model.Morphs)), pending: make([]float32, len(model.Morphs)),
		materials: make([]material, len(model.Materials)),
	}
	in.position = newMorphedBuffer(&in.Objects, model, positionChannel)
	in.uv = newMorphedBuffer(&in.Objects, model, uvChannel)
	if model.ExtraUV != nil {
		in.extra = newMorphedBuffer(&in.Objects, model, extraUVChannel)
	}
	in.skinned = in.NewBuffer(skinnedBytes*len(model.Vertices), nil, gl.DYNAMIC_COPY)
	in.paletteTexture = in.NewTexture(gl.TEXTURE_2D)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, int32(2*width), int32(height), 0, gl.RGBA, gl.FLOAT, nil)
	gpu.SetSampling(gl.NEAREST, gl.NEAREST, gl.CLAMP_TO_EDGE)
	in.connect()
	return in
}

func paletteSize(bones int) (width, height int) {
	return min(bones, bonesPerRow), (bones + bonesPerRow - 1) / bonesPerRow
}

// connect ties buffers to the locations that the shaders declare.
func (in *instance) connect() {
	var v rig.Vertex
	const stride = unsafe.Sizeof(v)
	m := in.mesh

	in.skinInput = in.NewVertexArray()
	gpu.FloatAttribute(0, in.position.buffer, 3, 0, 0)
	gpu.FloatAttribute(1, m.vertices, 3, stride, unsafe.Offsetof(v.Normal))
	gpu.FloatAttribute(3, m.vertices, 4, stride, unsafe.Offsetof(v.Weights))
	gl.EnableVertexAttribArray(2)
	gl.VertexAttribIPointerWithOffset(2, 4, gl.INT, int32(stride), unsafe.Offsetof(v.Bones))
	gl.EnableVertexAttribArray(4)
	gl.VertexAttribIPointerWithOffset(4, 1, gl.UNSIGNED_BYTE, int32(stride), unsafe.Offsetof(v.Skinning))
	if m.anchors != 0 {
		for i := range uintptr(len(anchors{})) {
			gpu.FloatAttribute(5+uint32(i), m.anchors, 3, unsafe.Sizeof(anchors{}), 12*i)
		}
	}

	in.drawInput = in.NewVertexArray()
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, m.indices)
	gpu.FloatAttribute(0, in.skinned, 3, skinnedBytes, 0)
	gpu.FloatAttribute(1, in.skinned, 3, skinnedBytes, 12)
	gpu.FloatAttribute(2, in.uv.buffer, 2, 0, 0)
	if in.extra.buffer != 0 {
		gpu.FloatAttribute(3, in.extra.buffer, 4, 0, 0)
	}
	gpu.FloatAttribute(4, m.vertices, 1, stride, unsafe.Offsetof(v.EdgeScale))
}

// pose brings the instance to a figure's pose, doing only the work that the difference needs.
func (in *instance) pose(figure *display.Figure) {
	reshaped := in.applyMorphs(figure.Morphs)
	moved := in.moveBones(figure)
	in.unskinned, in.posed = in.unskinned || moved || reshaped || !in.posed, true
}

func (in *instance) applyMorphs(weights []float64) (reshaped bool) {
	clear(in.pending)
	for i, weight := range weights[:min(len(weights), len(in.pending))] {
		if narrowed := float32(weight); narrowed-narrowed == 0 { // finite
			in.pending[i] = narrowed
		}
	}
	if in.posed && slices.Equal(in.weights, in.pending) {
		return false
	}
	model := in.mesh.model
	reshaped = in.position.update(model, in.weights, in.pending)
	in.uv.update(model, in.weights, in.pending)
	in.extra.update(model, in.weights, in.pending)
	copy(in.weights, in.pending)
	morphMaterials(in.materials, model, in.weights)

	in.boxes = append(in.boxes[:0], in.mesh.boneBoxes...)
	for i, weight := range in.weights {
		if weight == 0 {
			continue
		}
		a, b := in.mesh.morphBoxes[i].Low.Scale(float64(weight)), in.mesh.morphBoxes[i].High.Scale(float64(weight))
		for _, bone := range in.mesh.morphBones[i] {
			in.boxes[bone] = bounds.Of(in.boxes[bone].Low.Add(a.Min(b)), in.boxes[bone].High.Add(a.Max(b)))
		}
	}
	return reshaped
}

func (in *instance) moveBones(figure *display.Figure) (moved bool) {
	bones := figure.Model.Skeleton.Bones()
	in.hulls = in.hulls[:0]
	// The bones move the model at its own size, and the result is scaled about the world's origin.
	scale, placement := cmp.Or(figure.Scale, 1), figure.Placement
	placement.Pos, moved, in.scale = placement.Pos.Scale(1/scale), scale != in.scale, scale
	for i, extent := range in.boxes {
		if extent.Empty() {
			continue
		}
		motion := placement
		if i < len(bones) {
			motion = motion.Mul(figure.Bones[i])
			motion.Pos = motion.Apply(bones[i].Position.Scale(-1))
		}
		if !motion.Pos.Finite() {
			motion = rig.Identity()
		}
		motion.Rot = motion.Rot.Unit()
		in.hulls = append(in.hulls, extent.Moved(motion).Scaled(scale))
		q, shift := motion.Rot, motion.Pos.Narrow()
		entry := [8]float32{float32(q.X), float32(q.Y), float32(q.Z), float32(q.W), shift[0], shift[1], shift[2]}
		moved = moved || entry != in.palette[i]
		in.palette[i] = entry
	}
	return moved
}

// skin brings the vertices to the pose. It draws nothing, but needs a complete framebuffer.
func (in *instance) skin(r *Renderer) {
	if !in.unskinned {
		return
	}
	in.unskinned = false
	width, height := paletteSize(len(in.boxes))
	gpu.BindTexture(gpu.BaseUnit, in.paletteTexture)
	gl.TexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, int32(2*width), int32(height), gl.RGBA, gl.FLOAT, gpu.Address(in.palette))
	r.device.Use(gpu.Key{Vertex: gpu.SkinShader, Fragment: "flat.frag", Features: in.mesh.skinning}).SetFloat("size", in.scale)
	gl.BindVertexArray(in.skinInput)
	gl.Enable(gl.RASTERIZER_DISCARD)
	gl.BindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, in.skinned)
	gl.BeginTransformFeedback(gl.POINTS)
	gl.DrawArrays(gl.POINTS, 0, int32(len(in.mesh.model.Vertices)))
	gl.EndTransformFeedback()
	gl.BindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, 0)
	gl.Disable(gl.RASTERIZER_DISCARD)
}
