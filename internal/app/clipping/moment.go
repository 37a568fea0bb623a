package clipping

import (
	"slices"
	"strings"

	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/loaders/texture"
	"github.com/kazami/kazami/rig"
)

// Moment is a scene at one step, copied so that another goroutine can measure it.
type Moment struct {
	frame   display.Frame
	members []member
}

// member is a model that takes part: every one but scenery.
type member struct {
	alias    string
	model    *rig.Model
	textures []*texture.Picture
	groups   []group
	scale    float64
	carrier  int           // the member that it rides on, or rig.None
	rest     rig.Transform // where it sits on its carrier at rest

	figure int // in the frame
}

type group struct {
	tag   string
	bones []int
}

// kind returns the first word of the tag.
func (g group) kind() string {
	kind, _, _ := strings.Cut(g.tag, ".")
	return kind
}

// Take copies a scene as it is now, reusing the moment's memory.
func (m *Moment) Take(s *engine.Scene) {
	s.Capture(&m.frame)
	m.members = m.members[:0]
	for i, figure := range m.frame.Figures {
		model := s.Model(figure.Alias)
		if figure.Scenery || model == nil || figure.Model.Skeleton.Len() == 0 {
			continue
		}
		own := member{alias: figure.Alias, model: figure.Model, textures: figure.Textures, scale: model.Scale(), carrier: rig.None, figure: i}
		for _, chains := range model.Groups() {
			if g := (group{chains.Tag(), chains.Sim().Bones()}); g.kind() != "Bust" { // a bust is part of the body
				own.groups = append(own.groups, g)
			}
		}
		if parent := model.Parent(); parent != nil {
			own.carrier = slices.IndexFunc(m.members, func(other member) bool { return other.alias == parent.Alias() })
			own.rest = restOnCarrier(model)
		}
		m.members = append(m.members, own)
	}
}

// restOnCarrier returns where a model would be in the space of the one that it rides on, were that at rest.
func restOnCarrier(rider *engine.Model) rig.Transform {
	carrier, placement := rider.Parent(), rider.Placement()
	offset, _ := rider.Stance()
	rest, nearest := carrier.Placement().Inverse().Mul(placement), 1e-3
	for bone, b := range carrier.Rig().Skeleton.Bones() {
		if at := carrier.World(bone); at.Apply(offset.File()).Sub(placement.Pos).Len() < nearest {
			rest = at.Inverse().Mul(placement)
			rest.Pos = rest.Pos.Add(b.Position.Scale(carrier.Scale()))
			break
		}
	}
	return rest
}

// sameMesh reports whether two members are sorted into the same layers.
func sameMesh(a, b member) bool {
	return a.alias == b.alias && a.model == b.model && a.scale == b.scale && a.carrier == b.carrier && slices.Equal(a.textures, b.textures) &&
		slices.EqualFunc(a.groups, b.groups, func(g, h group) bool { return g.tag == h.tag && slices.Equal(g.bones, h.bones) })
}
