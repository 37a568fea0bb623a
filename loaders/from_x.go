package loaders

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/kazami/kazami/loaders/internal/xfile"
	"github.com/kazami/kazami/rig"
)

const (
	// accessoryScale is how much larger than it is stored MMD draws a .x file.
	accessoryScale = 10
	// accessoryAmbient is the share of its colour that a face has when it is turned from the light.
	accessoryAmbient = 0.3
	maxXVertices     = 8 << 20
)

// fromX fills the draft with a model that has no bones.
func (d *draft) fromX(meshes []xfile.Mesh, exists func(texture string) bool) error {
	for i := range meshes {
		mesh := &meshes[i]
		d.at("mesh", i, "")
		materials := mesh.Materials
		if len(materials) == 0 {
			materials = []xfile.Material{{Diffuse: [4]float32{1, 1, 1, 1}}}
		}
		for m, indices := range d.xTriangles(mesh, len(materials)) {
			d.Indices = append(d.Indices, indices...)
			d.Materials = append(d.Materials, d.xMaterial(&materials[m], len(indices), exists))
		}
		if len(d.Vertices) > maxXVertices {
			return fmt.Errorf("the vertices are over the limit of %d", maxXVertices)
		}
	}
	return nil
}

func (d *draft) xMaterial(m *xfile.Material, indices int, exists func(string) bool) rig.Material {
	material := rig.Material{
		Name: m.Name, IndexCount: indices, Texture: rig.None, Sphere: rig.None, Toon: rig.None,
		Shading:  rig.Shading{Diffuse: m.Diffuse, Specular: m.Specular, Shininess: m.Power},
		TwoSided: m.Diffuse[3] < 1, GroundShadow: true, CastsShadow: true, ReceivesShadow: true, Accessory: true,
	}
	for i := range material.Ambient {
		material.Ambient[i] = m.Emissive[i] + accessoryAmbient*m.Diffuse[i]
	}
	d.setTextures(&material, m.Texture, exists)
	return material
}

// xTriangles adds a mesh's vertices, one for each pair of a position and a normal, and returns the indices of each material.
func (d *draft) xTriangles(mesh *xfile.Mesh, materials int) [][]uint32 {
	normals, normalFaces := d.xNormals(mesh)
	turn := mesh.Transform.Mat3().Inv().Transpose()
	made := make(map[[2]uint32]uint32, len(mesh.Positions))
	vertex := func(face, corner int) uint32 {
		pair := [2]uint32{mesh.Faces[face][corner], normalFaces[face][corner]}
		if _, known := made[pair]; !known {
			v := rig.Vertex{
				Position: mesh.Transform.Mul4x1(mgl32.Vec3(mesh.Positions[pair[0]]).Vec4(1)).Vec3().Mul(accessoryScale),
				Normal:   rig.Widen(turn.Mul3x1(normals[pair[1]])).Unit().Narrow(),
			}
			if int(pair[0]) < len(mesh.UVs) {
				v.UV = mesh.UVs[pair[0]]
			}
			made[pair], d.Vertices = uint32(len(d.Vertices)), append(d.Vertices, v)
		}
		return made[pair]
	}
	runs, material, mirrored := make([][]uint32, materials), 0, mesh.Transform.Det() < 0
	for i, face := range mesh.Faces {
		if i < len(mesh.FaceMaterials) {
			material = max(0, d.reference(int(mesh.FaceMaterials[i]), materials, "a material that does not exist was replaced with the first"))
		}
		if !allWithin(face, len(mesh.Positions)) {
			d.note("a face that lacks a vertex was left out")
			continue
		}
		for last := 2; last < len(face) && len(d.Vertices) <= maxXVertices; last++ {
			a, b, c := vertex(i, 0), vertex(i, last-1), vertex(i, last)
			if mirrored {
				b, c = c, b
			}
			runs[material] = append(runs[material], a, b, c)
		}
	}
	return runs
}

func allWithin(indices []uint32, count int) bool {
	return len(indices) == 0 || int(slices.Max(indices)) < count
}

// xNormals returns the file's normals if every corner has one, and otherwise smooth ones.
func (d *draft) xNormals(mesh *xfile.Mesh) (normals [][3]float32, faces [][]uint32) {
	if faces = mesh.NormalFaces; len(faces) == 0 {
		faces = mesh.Faces
	}
	if slices.EqualFunc(mesh.Faces, faces, func(face, own []uint32) bool { return len(face) == len(own) && allWithin(own, len(mesh.Normals)) }) {
		return mesh.Normals, faces
	}
	if len(mesh.Normals) > 0 {
		d.note("its normals do not match its faces, and were made anew")
	}
	normals = make([][3]float32, len(mesh.Positions))
	for _, face := range mesh.Faces {
		if len(face) < 3 || !allWithin(face, len(normals)) {
			continue
		}
		var normal mgl32.Vec3
		from := func(corner int) mgl32.Vec3 {
			return mgl32.Vec3(mesh.Positions[face[corner]]).Sub(mesh.Positions[face[0]])
		}
		for last := 2; last < len(face); last++ {
			normal = normal.Add(from(last - 1).Cross(from(last)))
		}
		for _, corner := range face {
			normals[corner] = normal.Add(normals[corner])
		}
	}
	return normals, mesh.Faces
}
