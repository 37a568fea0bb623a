// Package stage models the floating island on which the mascot stands.
package stage

import (
	"github.com/kazami/kazami/assets/internal/model"
	"github.com/kazami/kazami/assets/internal/paint"
	"github.com/kazami/kazami/assets/internal/shape"
	"github.com/kazami/kazami/rig"
)

const boneRoot = "センター"

const (
	groupGround model.Group = iota
	groupPole
	groupMoving
)

var (
	cream  = paint.Hex(0xFFFAF0)
	gold   = paint.Hex(0xFFD166)
	pink   = paint.Hex(0xFF9DB0)
	blue   = paint.Hex(0x74B4F2)
	mint   = paint.Hex(0x62D6C2)
	lilac  = paint.Hex(0xB7A2F0)
	grass  = paint.Hex(0xA5DB84)
	leaf   = paint.Hex(0x74C47C)
	timber = paint.Hex(0xC99670)
)

// island is the model under construction, with the material that its parts share.
type island struct {
	*model.Builder
	soft model.Material
}

// Model builds the island. Its lawn is at y = 0.
func Model() *model.Builder {
	b := model.New("Island", "A floating lawn with a weather vane, streamers, a flag and a wind chime.")
	s := island{Builder: b, soft: b.Shaded("island", paint.Toon(paint.Hex(0xCFD6EA), 0.42, 0.6))}
	s.soft.NoEdge = true
	b.Bones(model.Bone{Name: boneRoot, Kind: model.Moves})
	b.Collider(boneRoot, groupGround, rig.V(0, -3, 0), rig.V(0, -3, 0), 1)
	for _, add := range []func(){s.addGround, s.addBushes, s.addTufts, s.addFlowers, s.addVane, s.addChime, s.addClouds, s.addFlag} {
		add()
	}
	return b
}

// fix adds surfaces that never move.
func (s island) fix(material model.Material, meshes ...shape.Mesh) {
	s.Add(material, shape.Join(meshes...).Bind(boneRoot))
}
