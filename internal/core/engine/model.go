package engine

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/kazami/kazami/ik"
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/sim/air"
)

// Model is a character or a prop in a scene. Its methods are for reading: what they return
// belongs to the scene, and is changed by sending messages.
type Model struct {
	alias   string
	asset   *asset.Model
	swaysBy sim.Solver // where a group names none
	standing

	mixer       *motion.Mixer
	solver      *ik.Solver
	solved      *rig.Pose
	morphs      []float64 // with groups expanded
	unspoken    []float64 // scratch: the animated morphs under the speech
	boundMorphs []boundMorph
	boundBones  []boundBone
	ikRamps     []ikRamp
	living      living

	tuning     document.Tuning // as applied
	groups     []*Group
	notifies   []notifyTrack
	heldMorphs []heldMorph

	// Derived from the scene's list of models.
	riders     []*Model
	publishers []*sim.Publisher // that serve it
	component  sim.Component    // its groups, its riders' and the open air

	// Of the step under way.
	layerEvents   []motion.Event
	fans          []air.Fan // in its own space, as the shelters are
	shelters      []air.Shelter
	moved, turned string
	heldBack      bool // until the models that it reaches for are posed
	timings       Timings
}

// standing is a model's place in the scene, which outlives a change of its file.
type standing struct {
	parent     *Model
	parentBone int
	hidden     []bool // by material, or nil; replaced, never changed
	placement  placement
	world      rig.Transform
	scale      float64 // 0 is 1

	toon, scenery bool
	opacity       float64
	leaving       bool
	speech        speech
}

// heldMorph is a MorphWeight, with room for the animated value that it hides.
type heldMorph struct {
	morph  int
	weight float64
}

func newModel(s *Scene, alias string, file *asset.Model) *Model {
	return &Model{
		alias: alias, asset: file, swaysBy: s.doc.SolverOf(alias), mixer: motion.NewMixer(file.Rig), living: newLiving(alias),
		solved: rig.NewPose(file.Rig), morphs: make([]float64, len(file.Rig.Morphs)),
	}
}

func (m *Model) clone() *Model {
	c := *m
	c.unspoken, c.fans, c.shelters, c.living.State = nil, nil, nil, m.living.Clone()
	c.mixer, c.solver, c.solved = m.mixer.Clone(), m.solver.Clone(), m.solved.Clone()
	c.morphs, c.heldMorphs, c.ikRamps = slices.Clone(m.morphs), slices.Clone(m.heldMorphs), slices.Clone(m.ikRamps)
	c.boundMorphs, c.boundBones = slices.Clone(m.boundMorphs), slices.Clone(m.boundBones)
	c.groups, c.notifies, c.layerEvents = slices.Clone(m.groups), slices.Clone(m.notifies), nil
	for i, g := range m.groups {
		c.groups[i] = &Group{g.groupConfig, g.sim.Clone(), &c}
	}
	for i, n := range m.notifies {
		c.notifies[i].track = n.track.Clone()
	}
	return &c
}

// Alias returns the name that messages call the model by.
func (m *Model) Alias() string { return m.alias }

// File returns the file that the model was read from.
func (m *Model) File() string { return m.asset.File }

// Rig returns the model at rest.
func (m *Model) Rig() *rig.Model { return m.asset.Rig }

// Warnings returns what is wrong with the model's files, such as a missing texture.
func (m *Model) Warnings() []string { return m.asset.Warnings }

// Parent returns the model that this one rides on, or nil.
func (m *Model) Parent() *Model { return m.parent }

// ParentBone returns the bone of Parent that it rides on.
func (m *Model) ParentBone() int { return m.parentBone }

// Hides reports whether a material is hidden.
func (m *Model) Hides(material int) bool { return m.hidden != nil && m.hidden[material] }

// Scenery reports whether the document marks the model as part of the stage.
func (m *Model) Scenery() bool { return m.scenery }

// Pose returns the solved pose, in model space.
func (m *Model) Pose() *rig.Pose { return m.solved }

// Scale returns how many times its own size the model is drawn.
func (m *Model) Scale() float64 { return cmp.Or(m.scale, 1) }

// Placement takes model space, once that is scaled, to world space.
func (m *Model) Placement() rig.Transform { return m.world }

// World returns a joint in world space.
func (m *Model) World(bone int) rig.Transform {
	joint := m.solved.World[bone]
	joint.Pos = joint.Pos.Scale(m.Scale())
	return m.world.Mul(joint)
}

// Mixer returns the model's motion layers.
func (m *Model) Mixer() *motion.Mixer { return m.mixer }

// MotionFile returns the file that a layer's clip was read from.
func (m *Model) MotionFile(layer int) string { return m.asset.ClipOf(m.mixer.Layer(layer).Clip).File }

// Solver returns the model's IK.
func (m *Model) Solver() *ik.Solver { return m.solver }

// Groups returns the model's groups of chains, disabled ones included.
func (m *Model) Groups() []*Group { return m.groups }

// GroupOf returns the group that moves a bone, or nil.
func (m *Model) GroupOf(bone int) *Group {
	for _, g := range m.groups {
		if slices.Contains(g.sim.Bones(), bone) {
			return g
		}
	}
	return nil
}

// Tuning returns a copy of what has been changed for this model.
func (m *Model) Tuning() document.Tuning { return m.tuning.Clone() }

// Stance returns where the model stands, in the world or on its parent's bone, as MODEL_PLACE takes it.
func (m *Model) Stance() (position, rotation param.Vector) {
	return param.Rounded(param.VectorOf(m.placement.now.Pos)), param.Rounded(param.AnglesOf(m.placement.now.Rot))
}

func (m *Model) address() param.Address { return param.At(param.Models, m.alias) }

// boneOrCentre looks a bone up, and takes the centre bone for no name.
func (m *Model) boneOrCentre(name string) (int, error) {
	skeleton := m.Rig().Skeleton
	if name != "" {
		return skeleton.Lookup(name)
	}
	if skeleton.Humanoid().Centre == rig.None {
		return rig.None, fmt.Errorf("model %q has no centre bone; name one of its bones", m.alias)
	}
	return skeleton.Humanoid().Centre, nil
}

func (m *Model) centre() rig.Vec3 {
	if bone := m.Rig().Skeleton.Humanoid().Centre; bone != rig.None {
		return m.World(bone).Pos
	}
	return m.world.Pos
}

// bounds returns a box around the model at rest, carried to where it stands.
func (m *Model) bounds() (low, high rig.Vec3) {
	travel := rig.Vec3{}
	if bone := m.Rig().Skeleton.Humanoid().Centre; bone != rig.None {
		travel = m.solved.World[bone].Pos.Sub(m.Rig().Skeleton.Bones()[bone].Position)
		travel.Y = 0
	}
	far := math.Inf(1)
	low, high = rig.V(far, far, far), rig.V(-far, -far, -far)
	box := m.asset.Bounds
	for corner := range 8 {
		point := m.world.Apply(rig.V(box[corner&1].X, box[corner>>1&1].Y, box[corner>>2].Z).Add(travel).Scale(m.Scale()))
		low, high = low.Min(point), high.Max(point)
	}
	return low, high
}

// linkModels rebuilds the references between models, and from their winds to shared ones.
func (s *state) linkModels() {
	s.air.open.Group().Subscribe(s.shared.publishers...)
	byAlias := make(map[string]*Model, len(s.models))
	for _, m := range s.models {
		byAlias[m.alias] = m
		m.riders, m.component = nil, sim.Component{s.air.open.Group()} // so that particles show its notifies' gusts
		if m.parent != nil {                                           // a parent is always earlier in the list
			m.parent = byAlias[m.parent.alias]
			m.parent.riders = append(m.parent.riders, m)
		}
		m.publishers = s.shared.publishersFor(m)
		for _, g := range m.groups {
			g.model = m
			g.sim.Subscribe(m.publishers...)
			for owner := m; owner != nil && g.enabled; owner = owner.parent {
				owner.component = append(owner.component, g.sim)
			}
		}
	}
}
