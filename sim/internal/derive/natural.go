package derive

import (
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

// mmdGravity, in cm/s², is that under which authors set up their bodies.
const mmdGravity = 98 * rig.CentimetresPerUnit

func (n *naturalSurvey) define(p part) spec.GroupDef {
	def := n.chainsOf(p)
	own := n.Anatomy
	own.Kind, own.Margin, own.Drag = p.kind, rounded(0.5*n.scale), 1
	def.Solver, def.Anatomy, def.Gravity = spec.Natural, &own, rig.Vec3{Y: -mmdGravity}
	// Joints take a sharper turn of the head than the Kawaii solver can, so only a real jump has to be a cut.
	def.CutDistance, def.CutAngle, def.TeleportAngle = 10, 30, 30
	n.fitSettings(&def, p)
	if p.kind.IsScenery() {
		fitHanging(&def, p.kind)
	}
	n.fitColliders(&def, p)
	def.Links = n.linksOf(p)
	return def
}

// fitSettings leaves most to the joints. The settings are where an artist starts from, and none is 0, so that a
// multiplier has something to scale.
func (n *naturalSurvey) fitSettings(def *spec.GroupDef, p part) {
	var rates, flares, lengths []float64
	for _, st := range p.strands {
		flares, lengths = append(flares, st.flare), append(lengths, st.length)
		for _, node := range n.all.Nodes[st.From:st.To] {
			if body := n.bodyOf[node.Bone]; body != nil && !node.IsTip {
				rates = append(rates, spec.DampingRate(body.LinearDamping))
			}
		}
	}
	own, s := def.Anatomy, &def.Settings
	if own.DampingRate = spec.Median(rates); len(rates) == 0 {
		own.DampingRate = 2
	}
	// Bullet has no air, so authors ask for more damping than is wanted here.
	damping := 0.35 * math.Sqrt(own.DampingRate)
	*s = spec.Settings{Stiffness: 0.02, WorldDampingLocation: 0.1, WorldDampingRotation: 0.1, Radius: own.Margin, LimitAngle: 120}
	def.Support = 1
	switch {
	case p.hangs:
		damping = 0.4 * own.DampingRate
		if n.heightShare(p.strands[0]) > waist { // a head is flung about far more than hips are
			damping = 0.68 * math.Pow(own.DampingRate, 0.65)
		}
		s.Stiffness, s.LimitAngle = 0.005, 150
		def.SupportCurve = spec.Curve{{Time: 0.1, Value: 1}, {Time: 0.25, Value: 0.15}} // it keeps its volume where it grows
	case p.kind == garment.Skirt:
		def.Bending, s.Stiffness, s.WorldDampingLocation, s.WorldDampingRotation = 0.35, 0.003, 0.01, 0.01
		damping = 1 + 0.6*own.DampingRate // a skirt that is damped more trails the hips more
		def.Gravity.Y = -520              // cloth is borne up by the air that it holds
		// It may rise above level, over a raised knee, but cannot turn inside out.
		s.LimitAngle = spec.Clamp(math.Floor(115-spec.Median(flares)), 60, 120)
		// A short skirt has to be light for a breeze to be seen, and a long one heavy for a storm not to wrap it round a leg.
		own.Drag = spec.Clamp(math.Sqrt(27*n.scale/max(spec.Median(lengths), 1)), 0.55, 1.3)
	case p.kind == garment.Bust:
		damping, s.Stiffness, s.LimitAngle, own.Drag = 4.8, 0.15, 15, 0.1
	default: // what is short swings fast, and would ring on for many swings
		damping *= spec.Clamp(60*n.scale/max(spec.Median(lengths), 1), 1, 4)
	}
	s.Damping = rounded(damping / float64(def.Framerate))
}
