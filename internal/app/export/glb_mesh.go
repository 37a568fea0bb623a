package export

import (
	"cmp"
	"slices"

	"github.com/kazami/kazami/internal/app/gltf"
	"github.com/kazami/kazami/rig"
)

// addMeshes adds a primitive for each part. Every primitive of a mesh must have all of its
// targets, which cost readers memory, so those that no morph moves go into a mesh of their own.
func (g *glbBake) addMeshes(name string) {
	targets := g.morphTargets()
	var still, morphing gltf.Mesh
	covered := map[[3][3]float32]int{}
	for _, part := range g.parts {
		indices, vertices := part.triangles()
		if len(indices) == 0 {
			continue
		}
		p := gltf.Primitive{Attributes: g.addVertices(vertices, g.layers(covered, indices, vertices)), Indices: g.AddIndices(indices), Material: part.material, Targets: g.addTargets(targets, vertices)}
		if p.Targets == nil {
			still.Primitives = append(still.Primitives, p)
		} else {
			morphing.Primitives = append(morphing.Primitives, p)
		}
	}
	if len(still.Primitives) > 0 {
		g.addMesh(name, still)
	}
	if len(morphing.Primitives) > 0 {
		for _, target := range targets {
			morphing.Extras.TargetNames = append(morphing.Extras.TargetNames, target.name)
		}
		g.animateTargets(g.addMesh(name+"_morphs", morphing), targets)
	}
}

// addMesh returns the mesh's node.
func (g *glbBake) addMesh(name string, mesh gltf.Mesh) int {
	mesh.Name = g.names.Add(name, "mesh")
	g.Scenes[0].Nodes = append(g.Scenes[0].Nodes, len(g.Nodes))
	g.Nodes = append(g.Nodes, gltf.Node{Name: mesh.Name, Mesh: new(len(g.Meshes)), Skin: new(0)})
	g.Meshes = append(g.Meshes, mesh)
	return len(g.Nodes) - 1
}

// triangles returns them anticlockwise, as indices into the rising list of the part's vertices.
func (p glbPart) triangles() (indices, vertices []uint32) {
	for corner := range slices.Chunk(p.corners, 3) {
		if a, b, c := corner[0], corner[1], corner[2]; a != b && b != c && c != a {
			indices = append(indices, a, c, b)
		}
	}
	vertices = slices.Compact(slices.Sorted(slices.Values(indices)))
	for i, vertex := range indices {
		at, _ := slices.BinarySearch(vertices, vertex)
		indices[i] = uint32(at)
	}
	return indices, vertices
}

// layers returns how many earlier triangles lie exactly under each vertex's, and counts these in covered.
func (g *glbBake) layers(covered map[[3][3]float32]int, indices, vertices []uint32) []int {
	layers := make([]int, len(vertices))
	for corners := range slices.Chunk(indices, 3) {
		var triangle [3][3]float32
		for i, corner := range corners {
			triangle[i] = g.model.Vertices[vertices[corner]].Position
		}
		for _, corner := range corners {
			layers[corner] = max(layers[corner], covered[triangle])
		}
		covered[triangle]++
	}
	return layers
}

func (g *glbBake) addVertices(vertices []uint32, layers []int) map[string]int {
	// Models lay a sheen or a tattoo over a copy of the same triangles. A ray tracer would see only one of the two.
	const lift, mostLayers = 0.0025, 4 // units
	var positions, normals, uvs, weights []float32
	var joints []uint16
	for i, vertex := range vertices {
		v := &g.model.Vertices[vertex]
		outward := cmp.Or(rig.Widen(v.Normal).Unit(), rig.V(0, 1, 0))
		position, normal := inMetres(rig.Widen(v.Position).Add(outward.Scale(lift*float64(min(layers[i], mostLayers))))), outward.Mirror().Narrow()
		bones, shares := g.influences(v)
		positions, normals, uvs = append(positions, position[:]...), append(normals, normal[:]...), append(uvs, v.UV[:]...)
		joints, weights = append(joints, bones[:]...), append(weights, shares[:]...)
	}
	return map[string]int{
		"POSITION": g.AddFloats(positions, 3, gltf.Vertices), "NORMAL": g.AddFloats(normals, 3, gltf.Vertices),
		"TEXCOORD_0": g.AddFloats(uvs, 2, gltf.Vertices), "JOINTS_0": g.AddJoints(joints), "WEIGHTS_0": g.AddFloats(weights, 4, gltf.Vertices),
	}
}

// influences names each of a vertex's bones once, with weights that sum to 1 as nearly as 32 bits allow.
func (g *glbBake) influences(v *rig.Vertex) (joints [4]uint16, weights [4]float32) {
	used, sum := 0, 0.0
	for slot, weight := range v.Weights {
		if weight == 0 {
			continue
		}
		at := slices.Index(joints[:used], uint16(v.Bones[slot]))
		if at < 0 {
			at, joints[used] = used, uint16(v.Bones[slot])
			used++
		}
		weights[at], sum = weights[at]+weight, sum+float64(weight)
	}
	if used == 0 {
		return [4]uint16{uint16(g.skeleton.Root)}, [4]float32{1}
	}
	for i := range used {
		weights[i] = float32(float64(weights[i]) / sum)
	}
	return joints, weights
}
