package cloth

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/kazami/kazami/rig"
)

const degree = math.Pi / 180

// style is how a kind of cloth is jointed.
type style struct {
	tag         string
	word        string  // names its bodies, so that a copy of the model is recognised when it is opened
	bend, twist float64 // the most that a bone turns on the one before it
	root        float64 // the same for the first
	slack       float64 // the share of their distance by which neighbouring chains may part
	damping     float64
}

var styles = [...]style{
	rig.Flag:    {"Flag", "旗布", 80 * degree, 45 * degree, 170 * degree, 0.2, 0.5},
	rig.Curtain: {"Curtain", "垂布", 60 * degree, 25 * degree, 100 * degree, 0.2, 0.7},
	rig.Skirt:   {"Skirt", "スカート", 40 * degree, 10 * degree, 80 * degree, 0.5, 0.9},
	rig.Cloak:   {"Cloak", "マント", 40 * degree, 10 * degree, 70 * degree, 0.3, 0.9},
	rig.Sleeve:  {"Sleeve", "袖", 40 * degree, 10 * degree, 80 * degree, 0.2, 0.9},
	rig.Cuff:    {"Cuff", "袖", 30 * degree, 10 * degree, 30 * degree, 0.2, 0.9},
	rig.Ribbon:  {"Ribbon", "リボン", 35 * degree, 10 * degree, 50 * degree, 0.2, 0.9},
}

// builder adds chains to a copy of a model.
type builder struct {
	*rig.Model
	bones   []rig.Bone
	name    string
	chains  int         // so far
	anchors map[int]int // by bone: the body that chains hang from
	group   uint8
	mask    uint16
	area    float64 // of a body of mass 1
}

func (m *mesh) build(choice Choice, sheets []*sheet) (*Cloth, error) {
	model := *m.model
	model.Vertices, model.Bodies, model.Joints = slices.Clone(model.Vertices), slices.Clone(model.Bodies), slices.Clone(model.Joints)
	model.Materials = slices.Clone(model.Materials)
	b := builder{Model: &model, bones: slices.Clone(model.Skeleton.Bones()), name: m.freePrefix(choice.Name), anchors: map[int]int{}}
	if len(b.bones) == 0 {
		b.addFirstBone()
	}
	b.chooseGroup()
	b.area = meanPatchArea(sheets)
	for _, s := range sheets {
		for _, c := range s.chains {
			b.chains++
			b.addChain(s, c)
		}
		b.tieChains(s.chains)
		b.showBack(s)
	}
	var err error
	if model.Skeleton, err = rig.NewSkeleton(b.bones); err != nil {
		return nil, err
	}
	groups := groupsOf(choice.Name, sheets)
	model.Cloths = slices.Concat(model.Cloths, groups)

	moved := m.reskin(model.Vertices, sheets)
	model.Spherical = slices.DeleteFunc(slices.Clone(model.Spherical), func(s rig.SphericalSkin) bool { return moved[s.Vertex] })
	result := &Cloth{Model: &model, Choice: choice, Held: make([]bool, len(moved))}
	for _, group := range groups {
		result.Tags = append(result.Tags, group.Name)
	}
	swaying := map[*piece]bool{}
	for _, s := range sheets {
		swaying[s.piece] = true
	}
	for triangle, face := range m.faceOf {
		if face != rig.None && swaying[m.parts[m.faces[face].part].piece] {
			corners := [3]uint32(model.Indices[3*triangle:])
			result.Triangles = append(result.Triangles, corners)
			for _, vertex := range corners {
				result.Held[vertex] = !moved[vertex]
			}
		}
	}
	return result, nil
}

// freePrefix returns a start for the names of new bones that none of the model's has.
func (m *mesh) freePrefix(name string) string {
	for slices.ContainsFunc(m.model.Skeleton.Bones(), func(b rig.Bone) bool { return strings.HasPrefix(b.Name, name+"_") }) {
		name += "+"
	}
	return name
}

// addFirstBone gives a model without bones one that carries all of it.
func (b *builder) addFirstBone() {
	b.bones = append(b.bones, rig.Bone{Name: "全ての親", Parent: rig.None})
	for i := range b.Vertices {
		b.Vertices[i].Weights = [4]float32{1}
	}
}

// groupsOf returns a group for each kind of cloth. The one with the most bones has the name itself, and the others
// are below it, as in "Coat.Cuff".
func groupsOf(name string, sheets []*sheet) (groups []rig.Cloth) {
	var roots [len(styles)][]int
	var bones [len(styles)]int
	for _, s := range sheets {
		for _, c := range s.chains {
			roots[c.kind], bones[c.kind] = append(roots[c.kind], c.first), bones[c.kind]+c.bones()
		}
	}
	main := slices.Index(bones[:], slices.Max(bones[:]))
	groups = append(groups, rig.Cloth{Name: name, Kind: rig.ClothKind(main), Roots: roots[main]})
	for kind, own := range roots {
		if kind != main && len(own) > 0 {
			groups = append(groups, rig.Cloth{Name: name + "." + styles[kind].tag, Kind: rig.ClothKind(kind), Roots: own})
		}
	}
	return groups
}

// meetsEndOn reports whether two chains come from opposite sides and end in one place.
func (c *chain) meetsEndOn(other *chain) bool {
	own, others := c.nodes[c.bones()].Sub(c.nodes[c.bones()-1]), other.nodes[other.bones()].Sub(other.nodes[other.bones()-1])
	return own.Unit().Dot(others.Unit()) < -0.5 && distance(c.nodes[c.bones()], other.nodes[other.bones()]) < 0.7*c.step
}

func meanPatchArea(sheets []*sheet) float64 {
	var area, count float64
	for _, s := range sheets {
		for _, c := range s.chains {
			for _, own := range c.patches {
				area, count = area+own.width*c.step, count+1
			}
		}
	}
	return area / count
}

// chooseGroup lets worn cloth collide with the author's fixed bodies and with nothing that moves. It takes the
// group that most of those accept.
func (b *builder) chooseGroup() {
	var accepted [16]int
	var moving uint16
	for _, body := range b.Bodies {
		if body.Moving {
			moving |= 1 << body.Group
			continue
		}
		if body.Mask != 0 {
			b.mask |= 1 << body.Group
		}
		for group := range accepted {
			accepted[group] += int(body.Mask >> group & 1)
		}
	}
	best := -1
	for group, count := range slices.Backward(accepted[:]) {
		if score := 2*count + int(^moving>>group&1); b.mask>>group&1 == 0 && score > best {
			b.group, best = uint8(group), score
		}
	}
	if b.mask == 0 { // a mask of 0 would also turn off the mesh
		b.mask = ^(moving | 1<<b.group)
	}
}

// showBack draws both sides of a flag that has only one, since it folds over.
func (b *builder) showBack(s *sheet) {
	var facing rig.Vec3
	var area float64
	for _, member := range s.members {
		facing, area = facing.Add(s.parts[member].facing), area+s.parts[member].area
	}
	if s.chains[0].kind == rig.Flag && facing.Len() > area/2 {
		for _, member := range s.members {
			b.Materials[s.parts[member].material].TwoSided = true
		}
	}
}

// anchor returns a body on a bone that touches nothing.
func (b *builder) anchor(bone int) int {
	body, known := b.anchors[bone]
	if !known {
		body = len(b.Bodies)
		b.anchors[bone] = body
		b.Bodies = append(b.Bodies, rig.Body{
			Name: b.name + " " + b.bones[bone].Name, Bone: bone, Group: b.group, Size: rig.Vec3{X: 0.1}, Mass: 1,
			Rest: rig.Transform{Pos: b.bones[bone].Position, Rot: rig.NoRotation()},
		})
	}
	return body
}

// frameOf returns the turn that takes Y back along a bone, and Z to a unit normal.
func frameOf(axis, normal rig.Vec3) rig.Quat {
	up := axis.Scale(-1)
	tilt := rig.Arc(rig.Vec3{Y: 1}, up)
	z := tilt.Rotate(rig.Vec3{Z: 1})
	return rig.AxisAngle(up, math.Atan2(z.Cross(normal).Dot(up), z.Dot(normal))).Mul(tilt)
}

func (b *builder) addChain(s *sheet, c *chain) {
	style := &styles[c.kind]
	parent := max(s.carrierAt(c.root), 0)
	carrier, above := parent, b.anchor(parent)
	c.first, c.body = len(b.bones), len(b.Bodies)
	for row, at := range c.nodes {
		bone := rig.Bone{Name: fmt.Sprintf("%s_%d_%d", b.name, b.chains, row+1), Parent: parent, Position: at, Hidden: row == c.bones()}
		bone.Layer, bone.AfterPhysics = b.bones[carrier].Layer, b.bones[carrier].AfterPhysics
		if parent = len(b.bones); bone.Hidden {
			b.bones = append(b.bones, bone)
			break
		}
		bone.Tail = c.nodes[row+1].Sub(at)
		b.bones = append(b.bones, bone)

		axis, own, middle := bone.Tail.Unit(), c.patches[row], at.Lerp(c.nodes[row+1], 0.5)
		if axis == (rig.Vec3{}) {
			axis = own.side.Perpendicular()
		}
		normal := axis.Cross(own.side)
		if s.outfit != nil && normal.Dot(s.outfit.outward(middle, carrier)) < 0 {
			normal = normal.Scale(-1)
		}
		frame, name := frameOf(axis, normal), fmt.Sprintf("%s%d_%d", style.word, b.chains, row+1)
		b.Bodies = append(b.Bodies, rig.Body{
			Name: name, Bone: parent, Moving: true, Group: b.group, Mask: b.mask,
			Shape: rig.Box, Size: rig.V(own.width/2, bone.Tail.Len()/2, min(own.width, c.step)/20), Rest: rig.Transform{Pos: middle, Rot: frame},
			Mass: clamp(own.width*bone.Tail.Len()/b.area, 0.3, 3), LinearDamping: style.damping, AngularDamping: style.damping,
		})
		joint := rig.Joint{Name: name, A: above, B: len(b.Bodies) - 1, Rest: rig.Transform{Pos: at, Rot: frame}}
		joint.TurnMin, joint.TurnMax = limits(s, c, row, carrier)
		b.Joints, above = append(b.Joints, joint), len(b.Bodies)-1
	}
}

// limits returns how far a bone may turn on the one before it. About X, more is outward.
func limits(s *sheet, c *chain, row, carrier int) (low, high rig.Vec3) {
	style := &styles[c.kind]
	swing := style.bend
	if row == 0 {
		swing = style.root
	}
	if c.kind != rig.Cuff {
		high = rig.V(swing, style.twist, swing)
		return high.Scale(-1), high
	}
	// The limb inside a cuff is seldom modelled, so the joints have to keep the cloth off it.
	tip, levers := c.nodes[c.bones()], 0.0
	for _, at := range c.nodes[:c.bones()] {
		levers += distance(at, tip)
	}
	inward := min(s.outfit.roomInCuff(tip, carrier)/levers, swing)
	outward := min(2*inward+2*degree, swing)
	return rig.V(-inward, -inward, -outward), rig.V(outward, inward, outward)
}

// tieChains joins neighbouring chains side by side, and those that meet end to end.
func (b *builder) tieChains(chains []*chain) {
	tied := map[[2]int]bool{}
	for _, c := range chains {
		for row, beside := range c.beside {
			for _, other := range beside {
				otherRow := min(row, other.bones()-1)
				endOn := row == c.bones()-1 && c.meetsEndOn(other)
				if endOn {
					otherRow = other.bones() - 1
				}
				first, second := min(c.body+row, other.body+otherRow), max(c.body+row, other.body+otherRow)
				if tied[[2]int{first, second}] || otherRow < row-1 {
					continue
				}
				tied[[2]int{first, second}] = true
				own, others := b.Bodies[first].Rest, b.Bodies[second].Rest
				play := styles[c.kind].slack * distance(own.Pos, others.Pos)
				// The limits are crossed, so the joint lets its bodies turn freely.
				joint := rig.Joint{
					Name: b.Bodies[first].Name + "-" + b.Bodies[second].Name, A: first, B: second,
					Rest:    rig.Transform{Pos: own.Pos.Lerp(others.Pos, 0.5), Rot: own.Rot},
					MoveMin: rig.V(-play, -play, -play), MoveMax: rig.V(play, play, play), TurnMin: rig.V(1, 1, 1), TurnMax: rig.V(-1, -1, -1),
				}
				if endOn {
					joint.Rest.Pos, joint.MoveMin, joint.MoveMax = c.nodes[c.bones()].Lerp(other.nodes[other.bones()], 0.5), rig.Vec3{}, rig.Vec3{}
				}
				b.Joints = append(b.Joints, joint)
			}
		}
	}
}
