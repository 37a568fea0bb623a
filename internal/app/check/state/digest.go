package state

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"

	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/loaders/texture"
	"github.com/kazami/kazami/rig"
)

// Digests remembers the checksums of each loaded model, which tell what part of its files has changed.
type Digests map[*rig.Model]modelDigest

type modelDigest struct {
	mesh, materials, textures string
}

func (known Digests) of(figure display.Figure) modelDigest {
	digest, present := known[figure.Model]
	if !present {
		digest = modelDigest{digestOfMesh(&figure.Model.Mesh), digestOfMaterials(figure.Model.Materials), digestOfImages(figure.Textures...)}
		known[figure.Model] = digest
	}
	return digest
}

func digestOfText(text string) string {
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(text)))
}

func digestOfMesh(mesh *rig.Mesh) string {
	var data []byte
	for i := range mesh.Vertices {
		v := &mesh.Vertices[i]
		for _, numbers := range [][]float32{v.Position[:], v.Normal[:], v.UV[:], v.Weights[:]} {
			for _, number := range numbers {
				data = binary.LittleEndian.AppendUint32(data, math.Float32bits(number))
			}
		}
	}
	for _, index := range mesh.Indices {
		data = binary.LittleEndian.AppendUint32(data, index)
	}
	return digestOfText(string(data))
}

// digestOfMaterials names its fields, so that a new one in rig.Material does not change every baseline's checksum.
func digestOfMaterials(materials []rig.Material) string {
	var text []byte
	for _, m := range materials {
		text = fmt.Appendln(text, m.Diffuse, m.Specular, m.Ambient, m.Shininess, m.EdgeColor, m.EdgeSize,
			m.IndexCount, m.Texture, m.Sphere, m.Toon, m.SphereMode, m.TwoSided, m.Edge, m.GroundShadow)
	}
	return digestOfText(string(text))
}

func digestOfImages(images ...*texture.Picture) string {
	sums := make([]uint32, len(images))
	for i, picture := range images {
		if picture != nil {
			sums[i] = crc32.ChecksumIEEE(picture.Pixels().Pix)
		}
	}
	return digestOfText(fmt.Sprint(sums))
}
