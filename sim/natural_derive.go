package sim

import (
	"math"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/linkage"
	"github.com/kazami/kazami/sim/internal/meshfit"
)

// Anatomy is a model's bodies and joints and the shapes fitted to its mesh, for one group. It is read-only.
type Anatomy struct {
	model   *rig.Model
	height  float64
	centre  int     // the bone that the model travels by, or rig.None
	reach   float64 // from there to the farthest thing that sways, seen from above
	patches []meshfit.Patch
	arms    []int // the bones of the arms that carry a solid

	kind        kind
	layer       int // groups are evaluated from the lowest
	dampingRate float64
	margin      float64 // the Radius that was derived
	drag        float64
	colliders   []derivedCollider
	garments    []obstacleSource // of the layers beneath
}

// Equal reports whether two anatomies are one. It lets definitions be compared without looking inside.
func (a *Anatomy) Equal(other *Anatomy) bool { return a == other }

type derivedCollider struct {
	Collider
	side   linkage.Side
	bulges meshfit.Bulges
}

// standardHeight is that of the figure for which lengths are given here, in centimetres.
const standardHeight = 160

// bareAnatomy stands in for a definition that was made by hand.
func bareAnatomy(p *plan) *Anatomy {
	a := &Anatomy{height: standardHeight, centre: rig.None, dampingRate: 1, drag: 1}
	a.reach = reachOf(p, rig.Vec3{})
	return a
}

func reachOf(p *plan, centre rig.Vec3) (reach float64) {
	for i := range p.nodes {
		away := p.rest(int32(i)).Sub(centre)
		reach = max(reach, math.Hypot(away.X, away.Z))
	}
	return reach
}

func (a *Anatomy) patchOf(bone int) meshfit.Patch {
	if a.patches == nil {
		return meshfit.Patch{}
	}
	return a.patches[bone]
}

// outwardAt returns the way from the figure's upright axis to a point, across a unit direction.
func (a *Anatomy) outwardAt(point, across rig.Vec3) rig.Vec3 {
	if a.centre != rig.None {
		point = point.Sub(a.model.Skeleton.Bones()[a.centre].Position.Scale(rig.CentimetresPerUnit))
	}
	point.Y = 0
	return point.Sub(across.Scale(point.Dot(across))).Unit()
}

// naturalSurvey adds to a survey what only the Natural solver needs.
type naturalSurvey struct {
	*survey
	Anatomy  // what all groups have in common
	surface  meshfit.Surface
	scale    float64 // the model's height over standardHeight
	solids   []naturalSolid
	adjacent map[[2]int32]bool // particles whose bones share an edge of the mesh
}

// defineNatural returns the groups of the parts for the Natural solver.
func (s *survey) defineNatural(parts []part) []GroupDef {
	n := &naturalSurvey{survey: s}
	if s.height < 1 {
		s.height = standardHeight
	}
	n.scale = s.height / standardHeight
	n.Anatomy = Anatomy{model: s.model, height: s.height, centre: s.centreBone()}
	var centre rig.Vec3
	if n.centre != rig.None {
		centre = s.bones[n.centre].Position.Scale(rig.CentimetresPerUnit)
	}
	n.reach = min(reachOf(s.all, centre), s.height/4)
	n.fitMesh()
	defs := make([]GroupDef, len(parts))
	for i, p := range parts {
		defs[i] = n.define(p)
	}
	n.layGarments(parts, defs)
	return defs
}

// mmdGravity, in cm/s², is that under which authors set up their bodies.
const mmdGravity = 98 * rig.CentimetresPerUnit

func (n *naturalSurvey) define(p part) GroupDef {
	def := n.chainsOf(p)
	own := n.Anatomy
	own.kind, own.margin, own.drag = p.kind, rounded(0.5*n.scale), 1
	def.Solver, def.Anatomy, def.Gravity = Natural, &own, rig.Vec3{Y: -mmdGravity}
	// Joints take a sharper turn of the head than the Kawaii solver can, so only a real jump has to be a cut.
	def.CutDistance, def.CutAngle, def.TeleportAngle = 10, 30, 30
	n.fitSettings(&def, p)
	n.fitColliders(&def, p)
	def.Links = n.linksOf(p)
	return def
}

// fitSettings leaves most to the joints. The settings are where an artist starts from, and none is 0, so that a
// multiplier has something to scale.
func (n *naturalSurvey) fitSettings(def *GroupDef, p part) {
	var rates, flares, lengths []float64
	for _, st := range p.strands {
		flares, lengths = append(flares, st.flare), append(lengths, st.length)
		for _, node := range n.all.nodes[st.from:st.to] {
			if body := n.bodyOf[node.bone]; body != nil && !node.isTip {
				rates = append(rates, dampingRate(body.LinearDamping))
			}
		}
	}
	own, s := def.Anatomy, &def.Settings
	if own.dampingRate = median(rates); len(rates) == 0 {
		own.dampingRate = 2
	}
	// Bullet has no air, so authors ask for more damping than is wanted here.
	damping := 0.35 * math.Sqrt(own.dampingRate)
	*s = Settings{Stiffness: 0.02, WorldDampingLocation: 0.1, WorldDampingRotation: 0.1, Radius: own.margin, LimitAngle: 120}
	def.Support = 1
	switch {
	case p.hangs:
		damping = 0.4 * own.dampingRate
		if n.heightShare(p.strands[0]) > waist { // a head is flung about far more than hips are
			damping = 0.68 * math.Pow(own.dampingRate, 0.65)
		}
		s.Stiffness, s.LimitAngle = 0.005, 150
		def.SupportCurve = Curve{{0.1, 1}, {0.25, 0.15}} // it keeps its volume where it grows
	case p.kind == skirt:
		def.Bending, s.Stiffness, s.WorldDampingLocation, s.WorldDampingRotation = 0.35, 0.003, 0.01, 0.01
		damping = 1 + 0.6*own.dampingRate // a skirt that is damped more trails the hips more
		def.Gravity.Y = -520              // cloth is borne up by the air that it holds
		// It may rise above level, over a raised knee, but cannot turn inside out.
		s.LimitAngle = clamp(math.Floor(115-median(flares)), 60, 120)
		// A short skirt has to be light for a breeze to be seen, and a long one heavy for a storm not to wrap it round a leg.
		own.drag = clamp(math.Sqrt(27*n.scale/max(median(lengths), 1)), 0.55, 1.3)
	case p.kind == bust:
		damping, s.Stiffness, s.LimitAngle, own.drag = 4.8, 0.15, 15, 0.1
	default: // what is short swings fast, and would ring on for many swings
		damping *= clamp(60*n.scale/max(median(lengths), 1), 1, 4)
	}
	s.Damping = rounded(damping / float64(def.Framerate))
}
