package loaders

import (
	"math"
	"strings"

	"github.com/kazami/kazami/loaders/internal/cp932"
	"github.com/kazami/kazami/loaders/internal/physics"
	"github.com/kazami/kazami/rig"
)

// draft is a model as its file gives it, before it keeps the promises of rig.Model.
type draft struct {
	rig.Model
	findings
	bones    []rig.Bone
	textures map[string]int
}

// finish repairs the draft.
func (d *draft) finish() (*rig.Model, error) {
	d.repairVertices()
	d.repairTriangles()
	d.repairMaterials()
	d.repairBones()
	d.repairIK()
	d.repairMorphs()
	d.repairPhysics()
	model := d.Model
	var err error
	model.Skeleton, err = rig.NewSkeleton(d.bones)
	return &model, err
}

func cleanTextureName(name string) string {
	name = slashed(cp932.Display(strings.TrimRight(name, "\x00")))
	if strings.TrimSpace(name) == "" {
		return ""
	}
	return name
}

func (d *draft) addTexture(name string) int {
	if d.textures == nil {
		d.textures = map[string]int{}
	}
	name = cleanTextureName(name)
	d.textures[name] = len(d.Textures)
	d.Textures = append(d.Textures, name)
	return len(d.Textures) - 1
}

// texture returns the index of a name, which it adds if it is new.
func (d *draft) texture(name string) int {
	cleaned := cleanTextureName(name)
	if cleaned == "" {
		return rig.None
	}
	if index, known := d.textures[cleaned]; known {
		return index
	}
	return d.addTexture(name)
}

func (d *draft) placed(position, rotation [3]float32) rig.Transform {
	return rig.Transform{Pos: d.vector(rig.Widen(position)), Rot: rig.EulerYXZ(d.vector(rig.Widen(rotation)))}
}

func (d *draft) body(name string, bone int, s physics.Solid) rig.Body {
	d.at("rigid body", rig.None, name)
	size := d.vector(rig.Widen(s.Size))
	share := func(v float32) float64 { return max(0, min(d.number(float64(v)), 1)) }
	body := rig.Body{
		Name: name, Bone: d.reference(bone, len(d.bones), "its bone does not exist"),
		Moving: s.Type == 1 || s.Type == 2, TurnsOnly: s.Type == 2, Group: s.Group, Mask: s.Mask, Shape: rig.Shape(s.Shape),
		Size: size.Max(size.Scale(-1)), Rest: d.placed(s.Position, s.Rotation),
		Mass: max(0, d.number(float64(s.Mass))), LinearDamping: share(s.LinearDamping), AngularDamping: share(s.AngularDamping),
	}
	if s.Group > 15 || body.Shape > rig.Capsule || s.Type > 2 {
		d.note("an unknown group, shape or type was replaced")
		body.Group = min(s.Group, 15)
		if body.Shape > rig.Capsule {
			body.Shape = rig.Sphere
		}
	}
	return body
}

func (d *draft) joint(name string, a, b int, c physics.Constraint) rig.Joint {
	d.at("joint", rig.None, name)
	// An infinite limit is a way to say that there is none.
	limit := func(v [3]float32) rig.Vec3 {
		return d.vector(rig.Widen(v).Max(rig.V(-largest, -largest, -largest)).Min(rig.V(largest, largest, largest)))
	}
	return rig.Joint{
		Name: name, A: a, B: b, Rest: d.placed(c.Position, c.Rotation),
		MoveMin: limit(c.MoveMin), MoveMax: limit(c.MoveMax), TurnMin: limit(c.TurnMin), TurnMax: limit(c.TurnMax),
		MoveSpring: limit(c.MoveSpring), TurnSpring: limit(c.TurnSpring),
	}
}

func (d *draft) repairPhysics() {
	d.Joints = keep(d.Joints, func(j *rig.Joint) bool {
		sound := within(j.A, len(d.Bodies)) && within(j.B, len(d.Bodies)) && j.A != j.B
		if !sound {
			d.at("joint", rig.None, j.Name)
			d.note("left out, as it does not tie two bodies")
		}
		return sound
	})
}

func (d *draft) repairBones() {
	for i := range d.bones {
		bone := &d.bones[i]
		d.at("bone", i, bone.Name)
		bone.Position, bone.Tail = d.vector(bone.Position), d.vector(bone.Tail)
		bone.Parent = d.reference(bone.Parent, len(d.bones), "its parent does not exist")
		if inherit := &bone.Inherit; inherit.Active() {
			inherit.Source = d.reference(inherit.Source, len(d.bones), "the bone that it inherits from does not exist")
			inherit.Ratio = d.number(inherit.Ratio)
		}
		if !bone.Inherit.Active() || bone.Inherit.Source == rig.None {
			bone.Inherit = rig.Inherit{}
		}
	}
	breakCycles(len(d.bones), func(i int) int { return d.bones[i].Parent }, func(i int) {
		d.at("bone", i, d.bones[i].Name)
		d.note("made a root, as its parents formed a cycle")
		d.bones[i].Parent = rig.None
	})
	source := func(i int) int {
		if inherit := d.bones[i].Inherit; inherit.Active() && (inherit.Chained || inherit.Source == i) {
			return inherit.Source
		}
		return rig.None
	}
	breakCycles(len(d.bones), source, func(i int) {
		d.at("bone", i, d.bones[i].Name)
		d.note("inherits nothing, as it would inherit from itself")
		d.bones[i].Inherit = rig.Inherit{}
	})
}

// breakCycles follows next from every node, and cuts each cycle at the node where it is entered.
func breakCycles(count int, next func(int) int, cut func(int)) {
	walk := make([]int, count) // which walk reached a node first, counted from 1
	for start := range count {
		node := start
		for node != rig.None && walk[node] == 0 {
			walk[node], node = start+1, next(node)
		}
		if node != rig.None && walk[node] == start+1 {
			cut(node)
		}
	}
}

// The bounds on the work that one IK chain asks for in every step.
const (
	maxIKIterations = 1024
	maxIKLinks      = 255
)

func (d *draft) repairIK() {
	d.IK = keep(d.IK, func(chain *rig.IKChain) bool {
		if d.at("IK bone", chain.Goal, ""); within(chain.Goal, len(d.bones)) {
			d.here.name = d.bones[chain.Goal].Name
		}
		if !within(chain.Goal, len(d.bones)) || !within(chain.Tip, len(d.bones)) {
			d.note("its IK was left out, as the goal or the tip does not exist")
			return false
		}
		chain.Links = keep(chain.Links, func(link *rig.Link) bool {
			low, high := d.vector(link.Min), d.vector(link.Max)
			link.Min, link.Max = low.Min(high), low.Max(high)
			return d.reference(link.Bone, len(d.bones), "a link that does not exist was left out") != rig.None
		})
		if chain.Iterations > maxIKIterations || len(chain.Links) > maxIKLinks {
			d.note("its iterations or links were cut to the limit")
		}
		chain.Links = chain.Links[:min(len(chain.Links), maxIKLinks)]
		chain.Iterations = max(0, min(chain.Iterations, maxIKIterations))
		chain.StepAngle = math.Abs(d.number(chain.StepAngle))
		return true
	})
}
