package derive

import (
	"cmp"
	"math"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/chains"
	"github.com/kazami/kazami/sim/internal/garment"
	"github.com/kazami/kazami/sim/internal/meshfit"
	"github.com/kazami/kazami/sim/internal/spec"
)

// naturalSurvey adds to a survey what only the Natural solver needs.
type naturalSurvey struct {
	*survey
	spec.Anatomy // what all groups have in common
	surface      meshfit.Surface
	scale        float64 // the model's height over standardHeight
	solids       []naturalSolid
	adjacent     map[[2]int32]bool // particles whose bones share an edge of the mesh
}

// defineNatural returns the groups of the parts for the Natural solver.
func (s *survey) defineNatural(parts []part) []spec.GroupDef {
	n := &naturalSurvey{survey: s}
	if s.height < 1 {
		s.height = spec.StandardHeight
	}
	n.scale = s.height / spec.StandardHeight
	n.Anatomy = spec.Anatomy{Model: s.model, Height: s.height, Centre: s.centreBone()}
	var centre rig.Vec3
	if n.Centre != rig.None {
		centre = s.bones[n.Centre].Position.Scale(rig.CentimetresPerUnit)
	}
	n.Reach = min(chains.ReachOf(s.all, centre), s.height/4)
	n.fitMesh()
	defs := make([]spec.GroupDef, len(parts))
	for i, p := range parts {
		defs[i] = n.define(p)
	}
	n.layGarments(parts, defs)
	return defs
}

const (
	// mmdGravity, in cm/s², is that under which authors set up their bodies.
	mmdGravity = 98 * rig.CentimetresPerUnit
	// margin, in centimetres, is kept from colliders beyond the mesh's own thickness.
	margin = 0.5
	// Joints take a sharper turn of the head than the Kawaii solver can, so only a real jump has to be a cut.
	cutDistance, cutAngle = 10, 30
)

func (n *naturalSurvey) define(p part) spec.GroupDef {
	def, own := n.chainsOf(p), n.Anatomy
	own.Traits, own.Margin = garment.Of(p.kind, p.hangs), rounded(margin*n.scale)
	def.Solver, def.Anatomy, def.Gravity = spec.Natural, &own, rig.Vec3{Y: -mmdGravity}
	def.CutDistance, def.CutAngle, def.TeleportAngle = cutDistance, cutAngle, cutAngle
	own.Breeze *= spec.Clamp(1.5-n.lengthOf(p)/(2*garment.BreezeLength), 0, 1)
	def.Bending, def.Support = own.Bending, own.Support
	def.Settings = spec.Settings{
		Damping: rounded(n.dampingOf(p, &own) / float64(def.Framerate)), Stiffness: own.Stiffness, Radius: own.Margin, LimitAngle: own.Limit,
		WorldDampingLocation: own.WorldDamping, WorldDampingRotation: own.WorldDamping,
	}
	if p.strands[0].cloth != nil && own.Support > 0 { // it never sagged in MMD, so its modelled shape is its shape at rest
		def.Support = 1
	}
	if !own.Worn && !own.Flesh && n.hangsBelowFloor(p) {
		def.WorldCollision = false
	}
	if own.TipSupport < 1 {
		def.SupportCurve = spec.Curve{{Time: 0.1, Value: 1}, {Time: 0.25, Value: own.TipSupport}}
	}
	n.fitColliders(&def, p)
	def.Links = n.linksOf(p)
	return def
}

// dampingOf returns a part's damping in 1/s, and notes the rate that its author asked for.
func (n *naturalSurvey) dampingOf(p part, own *spec.Anatomy) float64 {
	const unrigged, mostForShortness = 2, 4
	var rates []float64
	for _, st := range p.strands {
		for _, node := range n.all.Nodes[st.From:st.To] {
			if body := n.bodyOf[node.Bone]; body != nil && !node.IsTip {
				rates = append(rates, spec.DampingRate(body.LinearDamping))
			}
		}
	}
	own.DampingRate = cmp.Or(spec.Median(rates), unrigged)
	law := own.Damping
	shortness := spec.Clamp(law.Length/n.lengthOf(p), 1, mostForShortness)
	return (law.Base + law.Share*math.Pow(own.DampingRate, law.Power)) * shortness
}

// lengthOf returns the median length of a part's chains, as on a figure of the standard height.
func (n *naturalSurvey) lengthOf(p part) float64 {
	var lengths []float64
	for _, st := range p.strands {
		lengths = append(lengths, st.length)
	}
	return max(spec.Median(lengths), 1) / n.scale
}
