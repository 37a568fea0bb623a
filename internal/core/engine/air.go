package engine

import (
	"math"
	"slices"

	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/particle"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/sim/air"
)

// Air is the scene's air with its fans and particles, in world space and centimetres. Its methods are for reading.
type Air struct {
	fans  []fanConfig // replaced, never written into
	open  *sim.OpenAir
	cloud particle.Cloud

	// As of the last step.
	placed []air.Fan // those that blow
	space  particle.Space
}

// Air returns the air as the last step left it.
func (s *Scene) Air() *Air { return &s.air }

// At returns the velocity of the air at a point, in cm/s.
func (a *Air) At(point rig.Vec3) rig.Vec3 { return a.open.At(point) }

// Copy returns the air as it is now, for sampling after the scene has moved on.
func (a *Air) Copy() *sim.OpenAir { return a.open.Clone() }

// Blowing returns the fans that blow, read-only.
func (a *Air) Blowing() []air.Fan { return a.placed }

// Wind returns the scene's wind with the gusts that reach everything.
func (a *Air) Wind() sim.WindState {
	state, _ := a.open.Group().WindState(0)
	return state
}

// CaptureParticles fills a view, reusing its memory.
func (a *Air) CaptureParticles(view *particle.View) { a.cloud.Capture(view) }

func (a Air) clone() Air {
	a.open, a.cloud, a.placed, a.space = a.open.Clone(), a.cloud.Clone(), slices.Clone(a.placed), particle.Space{}
	return a
}

// Lengths in centimetres, around a character of ordinary height.
const (
	ordinaryHeight = 180
	// The box of the particles reaches this far to each side and above, and below where there is no floor.
	boxSide, boxAbove, boxBelow = 320, 160, 150
	// characterReach is about how far upwind of a character's centre its hair starts to feel a gust.
	characterReach = 45
)

// stepAir follows the models' step, so that the particles meet the bodies and the fans where they are shown.
func stepAir(s *Scene, seconds float64) {
	a, low, high, size := &s.air, rig.V(math.Inf(1), 0, math.Inf(1)), rig.V(math.Inf(-1), 0, math.Inf(-1)), 1.0
	placeFans(s)
	a.space.Bodies = a.space.Bodies[:0]
	for _, m := range s.models {
		if m.scenery || m.parent != nil || m.asset.Accessory {
			continue
		}
		for _, part := range m.asset.Shelters() {
			a.space.Bodies = append(a.space.Bodies, part.Scaled(m.Scale()).Moved(inCentimetres(m.World(part.Bone))))
		}
		at, height := inCentimetres(m.world).Pos, m.asset.Bounds[1].Y*m.Scale()*rig.CentimetresPerUnit
		if centre := m.Rig().Skeleton.Humanoid().Centre; centre != rig.None {
			moved := inCentimetres(m.World(centre)).Pos
			at.X, at.Z, size = moved.X, moved.Z, max(size, height/ordinaryHeight)
		}
		low, high = low.Min(at), high.Max(at.Add(rig.V(0, height, 0)))
	}
	if low.X > high.X {
		low, high = rig.Vec3{}, rig.V(0, ordinaryHeight, 0)
	}
	a.open.Group().SetAir(a.placed, a.space.Bodies)
	a.open.Step(seconds, rig.V(low.X+high.X, high.Y, low.Z+high.Z).Scale(0.5), characterReach+math.Hypot(high.X-low.X, high.Z-low.Z)/2)

	if s.options.NoTextures { // nothing will be drawn
		return
	}
	a.space.Low, a.space.High = low.Sub(rig.V(boxSide, boxBelow, boxSide).Scale(size)), high.Add(rig.V(boxSide, boxAbove, boxSide).Scale(size))
	if a.space.Air, a.space.Floor = a.open, s.hasFloor() && low.Y == 0; a.space.Floor {
		a.space.Low.Y = 0
	}
	a.cloud.Step(seconds, s.doc.Particles.Compile(s.doc.Seed), &a.space)
}

// Particles returns every value of the particles that is in force.
func (s *Scene) Particles() param.ParticlesDef { return s.doc.Particles.Complete() }

// feelAir gives a model's groups the world's fans and the shelter of its own body, once that is posed.
func (m *Model) feelAir(fans []air.Fan) {
	if len(m.groups) == 0 {
		return
	}
	m.fans, m.shelters = m.fans[:0], m.shelters[:0]
	for _, fan := range fans {
		fan = fan.Moved(inCentimetres(m.world).Inverse())
		fan.Position, fan.Size = fan.Position.Scale(1/m.Scale()), fan.Size/m.Scale()
		m.fans = append(m.fans, fan)
	}
	for _, part := range m.asset.Shelters() {
		m.shelters = append(m.shelters, part.Moved(inCentimetres(m.solved.World[part.Bone])))
	}
	for _, g := range m.groups {
		if g.unreal != nil { // a node has no fans
			g.sim.SetAir(nil, nil)
		} else {
			g.sim.SetAir(m.fans, m.shelters)
		}
	}
}

func inCentimetres(t rig.Transform) rig.Transform {
	return rig.Transform{Pos: t.Pos.Scale(rig.CentimetresPerUnit), Rot: t.Rot}
}
