// Package cloth makes a part of a mesh sway that has no bones of its own. It finds the pieces, works out where each
// is held, lays chains of bones over what is free, with bodies and joints, and skins it to them.
//
// Lengths are model units, and places are in the model's space at rest.
package cloth

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/kazami/kazami/rig"
)

// The range of Choice.Divisions, and the limits of one cloth.
const (
	FewestDivisions  = 2
	DefaultDivisions = 8
	MostDivisions    = 24

	MostPieces = 256
	MostBones  = 2048
	MostDabs   = 2048
)

const centimetre = 1.0 / rig.CentimetresPerUnit

// Choice is what the user asks for.
type Choice struct {
	Name      string
	Materials []int
	// Pieces has a place on each piece of the materials that is wanted. Without any, all are.
	Pieces []rig.Vec3
	// Hold moves the edge of the held part: by that share of the free length, or if negative of the held one.
	Hold      float64
	Paint     []Dab // applied after Hold, in order
	Divisions int   // bones along the longest chain of a piece; 0 is DefaultDivisions
}

// Equal reports whether two choices are alike.
func (c *Choice) Equal(other *Choice) bool {
	return c.Name == other.Name && c.Hold == other.Hold && c.Divisions == other.Divisions &&
		slices.Equal(c.Materials, other.Materials) && slices.Equal(c.Pieces, other.Pieces) && slices.Equal(c.Paint, other.Paint)
}

// Dab holds or frees the cloth within a sphere.
type Dab struct {
	At     rig.Vec3
	Radius float64
	Held   bool
}

// Cloth is a choice, carried out.
type Cloth struct {
	// Model has the bones, bodies, joints and vertices of the given one at their indices, and the new ones after them.
	Model     *rig.Model
	Choice    Choice
	Tags      []string    // of its groups
	Triangles [][3]uint32 // with trim and linings
	Held      []bool      // by vertex of those
}

// Make returns a copy of a model in which the chosen cloth sways. Pieces that cannot are left as they are, and it is
// an error if none can.
func Make(model *rig.Model, choice Choice) (*Cloth, error) {
	choice.Divisions = min(max(cmp.Or(choice.Divisions, DefaultDivisions), FewestDivisions), MostDivisions)
	if len(choice.Paint) > MostDabs {
		return nil, fmt.Errorf("%d dabs of paint are more than the limit of %d", len(choice.Paint), MostDabs)
	}
	if len(choice.Pieces) > MostPieces {
		return nil, fmt.Errorf("more than %d pieces are picked", MostPieces)
	}
	m := newMesh(model)
	sheets, err := m.layOut(choice)
	if err != nil {
		return nil, err
	}
	if finer := m.divided(sheets); finer != nil {
		m = newMesh(finer)
		if sheets, err = m.layOut(choice); err != nil {
			return nil, err
		}
	}
	return m.build(choice, sheets)
}

// The reasons for which a piece is left as it is, from the one that tells the user least.
var refusals = [...]error{
	errors.New("it has no triangles"),
	errors.New("it is a solid or a rod, and no sheet"),
	errors.New("it is too small to sway"),
	errors.New("it already sways by rigid bodies"),
	errors.New("it lies flat, on the ground or with nothing to hold it up"),
	errors.New("it is held all over, as it fits the body or lies on something: hold less of it"),
	errors.New("nothing holds it: paint a part that is held"),
}

type refusal int

const (
	isEmpty refusal = iota
	isSolid
	isSmall
	isSwaying
	isFlat
	isAllHeld
	isLoose
)

// layOut returns the pieces that can sway, each with its chains.
func (m *mesh) layOut(choice Choice) (sheets []*sheet, err error) {
	chosen, why, err := m.choose(choice)
	if err != nil {
		return nil, err
	}
	var pieces []*piece
	for _, first := range chosen {
		if m.parts[first].piece != nil {
			continue
		}
		if pieces = append(pieces, m.gather(first)); len(pieces) > MostPieces {
			return nil, fmt.Errorf("it has more than %d pieces: pick those that should sway", MostPieces)
		}
	}
	bones := 0
	for _, p := range pieces {
		s := newSheet(p, choice.Divisions, max(mostAddedNodes/len(pieces), 300))
		refused, ok := s.hold(choice)
		if ok {
			s.layChains(choice.Divisions)
			refused, ok = isAllHeld, len(s.chains) > 0
		}
		if !ok {
			why = max(why, refused)
			continue
		}
		sheets = append(sheets, s)
		for _, c := range s.chains {
			bones += len(c.nodes)
		}
		if bones > MostBones {
			return nil, fmt.Errorf("it needs more than %d bones: pick fewer pieces, or divide them less", MostBones)
		}
	}
	if len(sheets) == 0 {
		return nil, refusals[why]
	}
	return sheets, nil
}

// choose marks and returns the parts that are asked for and can be cloth, the largest first.
func (m *mesh) choose(choice Choice) (chosen []int32, why refusal, err error) {
	var asked []int32
	for _, at := range choice.Pieces {
		part, found := m.partAt(at, choice.Materials)
		if !found {
			return nil, why, errors.New("a piece that was picked is not there: has the model changed?")
		}
		asked = append(asked, part)
	}
	for part := range int32(len(m.parts)) {
		if len(choice.Pieces) == 0 && slices.Contains(choice.Materials, m.parts[part].material) {
			asked = append(asked, part)
		}
	}
	for _, index := range asked {
		switch p := &m.parts[index]; {
		case p.sways:
			why = max(why, isSwaying)
		case p.size() < shortestChain || p.area < centimetre*centimetre:
			why = max(why, isSmall)
		case m.isSolid(p):
			why = max(why, isSolid)
		default:
			p.chosen, chosen = true, append(chosen, index)
		}
	}
	slices.SortStableFunc(chosen, func(a, b int32) int { return cmp.Compare(m.parts[b].area, m.parts[a].area) })
	return chosen, why, nil
}
