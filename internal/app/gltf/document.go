// Package gltf writes binary glTF 2.0 files. It holds only the parts of the format that Kazami uses:
// https://registry.khronos.org/glTF/specs/2.0/glTF-2.0.html
package gltf

// Document is a file in the making. Its lists refer to one another by index.
type Document struct {
	Asset          Asset       `json:"asset"`
	ExtensionsUsed []string    `json:"extensionsUsed,omitempty"`
	Scene          int         `json:"scene"`
	Scenes         []Scene     `json:"scenes"`
	Nodes          []Node      `json:"nodes"`
	Skins          []Skin      `json:"skins,omitempty"`
	Meshes         []Mesh      `json:"meshes,omitempty"`
	Materials      []Material  `json:"materials,omitempty"`
	Animations     []Animation `json:"animations,omitempty"`
	storage
}

// Asset says where a file comes from.
type Asset struct {
	Version   string `json:"version"`
	Generator string `json:"generator"`
	Copyright string `json:"copyright,omitempty"`
}

// Scene lists the nodes that have no parent.
type Scene struct {
	Name  string `json:"name,omitempty"`
	Nodes []int  `json:"nodes"`
}

// Node is a joint, or holds a mesh.
type Node struct {
	Name        string     `json:"name"`
	Children    []int      `json:"children,omitempty"`
	Translation [3]float32 `json:"translation,omitzero"`
	Mesh        *int       `json:"mesh,omitempty"`
	Skin        *int       `json:"skin,omitempty"`
	Extras      NodeExtras `json:"extras,omitzero"`
}

// NodeExtras are kept by most readers as custom properties.
type NodeExtras struct {
	OriginalName string `json:"originalName"`
}

// Skin lists the joints that vertices refer to.
type Skin struct {
	Joints              []int `json:"joints"`
	Skeleton            int   `json:"skeleton"`
	InverseBindMatrices int   `json:"inverseBindMatrices"`
}

// Mesh is primitives with the same morph targets.
type Mesh struct {
	Name       string      `json:"name"`
	Primitives []Primitive `json:"primitives"`
	Extras     MeshExtras  `json:"extras,omitzero"`
}

// MeshExtras is where readers look for the names of morph targets.
type MeshExtras struct {
	TargetNames []string `json:"targetNames"`
}

// Primitive is the triangles of one material.
type Primitive struct {
	Attributes map[string]int   `json:"attributes"`
	Indices    int              `json:"indices"`
	Material   int              `json:"material"`
	Targets    []map[string]int `json:"targets,omitempty"`
}

// Unlit is the extension for a material that ignores lights.
const Unlit = "KHR_materials_unlit"

// Material is how a primitive looks.
type Material struct {
	Name        string              `json:"name"`
	Surface     Surface             `json:"pbrMetallicRoughness"`
	AlphaMode   string              `json:"alphaMode"` // OPAQUE, MASK or BLEND
	DoubleSided bool                `json:"doubleSided"`
	Extensions  map[string]struct{} `json:"extensions,omitempty"`
}

// Surface is a material's colour.
type Surface struct {
	Color    [4]float32 `json:"baseColorFactor"` // linear
	Texture  *Reference `json:"baseColorTexture,omitempty"`
	Metallic float32    `json:"metallicFactor"`
}

// Reference names a texture.
type Reference struct {
	Index int `json:"index"`
}

// Animation is channels, each with a sampler of the same index.
type Animation struct {
	Name     string    `json:"name"`
	Channels []channel `json:"channels"`
	Samplers []sampler `json:"samplers"`
}

type channel struct {
	Sampler int    `json:"sampler"`
	Target  target `json:"target"`
}

type target struct {
	Node int    `json:"node"`
	Path string `json:"path"`
}

type sampler struct {
	Input  int `json:"input"`
	Output int `json:"output"`
}

// Add animates a node's "translation", "rotation" or "weights", linearly between the values at the times.
func (a *Animation) Add(node int, path string, times, values int) {
	a.Channels = append(a.Channels, channel{len(a.Samplers), target{node, path}})
	a.Samplers = append(a.Samplers, sampler{times, values})
}
