package natural

import (
	"math"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/linkage"
	"github.com/kazami/kazami/sim/internal/spec"
)

const (
	// stopRate, in 1/s², is the stiffness of a joint's limit over the inertia of its link. Authors tune against
	// Bullet, whose limits give in step with that inertia, and so build supple hair from many small locked joints.
	stopRate = 10000
	// longLink, in cm², is the inertia for each unit of mass beyond which a link's stops grow little firmer. Hair
	// of a few long bones would otherwise stand out like a plank in a bow.
	longLink = 70
	// bendLength, in centimetres, is how far a strand can stand out level before its weight has bent it right down.
	bendLength = 8
	// springShare is how much of an authored spring is used: the bending above and the air take the rest.
	springShare = 0.6
	// Between two legs a garment may fold by foldGive more than its joints allow, and by sharpestFold at most.
	foldGive, sharpestFold = 25 * spec.Degree, 60 * spec.Degree
	// springDamping is in seconds.
	springDamping = 0.015
)

// fitJoint gives a link the limits, springs and damping of the joint that it hangs by.
func (b *rigger) fitJoint(link *linkage.Link, m *member, length float64) {
	// About the pivot; a joint is only as firm as the lighter of its two bodies.
	inertia := link.Inertia + link.Mass*link.Centre.Dot(link.Centre)
	firm := inertia / (1 + inertia/link.Mass/longLink)
	if link.Parent != rig.None {
		ratio := link.Mass / b.system.Links[link.Parent].Mass
		firm *= spec.Clamp(2/(1+ratio), 0.2, 2)
	}
	j := &link.Joint
	j.Stop = stopRate * firm
	joint := m.hang.joint
	if joint == nil {
		const swing, twist = 45 * spec.Degree, 10 * spec.Degree
		j.Frame, j.High = rig.Arc(rig.Vec3{Y: -1}, link.Axis), rig.V(swing, twist, swing)
		if link.Parent == rig.None {
			j.High = rig.V(2*swing, twist, 2*swing)
		}
		j.Low = j.High.Scale(-1)
	} else {
		j.Frame = joint.Rest.Rot
		j.Low, j.High = b.turnLimits(m.hang)
		j.Spring = bounded(joint.TurnSpring.Scale(springShare*rig.CentimetresPerUnit*rig.CentimetresPerUnit/b.massUnit()), 10*j.Stop)
		b.fitSlide(link, m.hang)
	}
	j.Fold = math.Pi
	if link.Parent != rig.None && b.anatomy.Wraps {
		j.Fold = min(widestTurn(j.Low, j.High)+foldGive, sharpestFold)
	}
	rod := min(link.Mass*spec.EarthGravity*bendLength*bendLength*bendLength/(length*length), j.Stop/4)
	if link.Parent == rig.None {
		rod = min(rod, link.Mass*spec.EarthGravity*bendLength/4)
	}
	j.Spring = j.Spring.Add(rig.V(rod, rod, rod))
	j.Damping = springDamping * min(j.Spring.X, j.Spring.Y, j.Spring.Z)
	if m.body != nil {
		j.Damping += spec.DampingRate(m.body.AngularDamping) * link.Inertia
	}
}

// massUnit is the authored mass that a link of mass 1 stands for.
func (b *rigger) massUnit() float64 {
	if b.typicalMass > 1e-9 {
		return b.typicalMass
	}
	return 1
}

func bounded(v rig.Vec3, most float64) rig.Vec3 {
	return rig.V(math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z)).Min(rig.V(most, most, most))
}

// turnLimits returns how far an edge's second end may turn on its first, within what a joint that
// doubles it allows.
func (b *rigger) turnLimits(e edge) (low, high rig.Vec3) {
	low, high = turnBetween(e)
	for _, twin := range b.loops {
		if twin.ends[0] == e.ends[1] {
			twin = twin.flipped()
		}
		if twin.ends == e.ends && math.Abs(twin.joint.Rest.Rot.Dot(e.joint.Rest.Rot)) > 0.999 {
			twinLow, twinHigh := turnBetween(twin)
			low, high = low.Max(twinLow.Min(high)), high.Min(twinHigh.Max(low))
		}
	}
	return low, high
}

// turnBetween returns a joint's limits for the turn of an edge's second end. Bullet measures A against B.
func turnBetween(e edge) (low, high rig.Vec3) {
	const widest = 180 * spec.Degree
	if low, high = freed(e.joint.TurnMin, e.joint.TurnMax, widest); e.reversed {
		return low, high
	}
	return high.Scale(-1), low.Scale(-1)
}

// travelBetween returns a joint's limits for the travel of an edge's second end, in centimetres.
func travelBetween(e edge) (low, high rig.Vec3) {
	if low, high = travelOf(e.joint); e.reversed {
		low, high = high.Scale(-1), low.Scale(-1)
	}
	return low.Scale(rig.CentimetresPerUnit), high.Scale(rig.CentimetresPerUnit)
}

func (b *rigger) fitSlide(link *linkage.Link, e edge) {
	// Less play than this is not seen: within a chain, and at its root.
	play, least := playOf(e.joint)*rig.CentimetresPerUnit, 1.0
	if link.Parent == rig.None {
		least = 0.2
	}
	if play < least {
		return
	}
	// A bone that could travel without limit would tear the mesh.
	far := b.anatomy.Height / 8
	low, high := travelBetween(e)
	slide := &linkage.Slide{}
	slide.Low, slide.High = freed(low, high, far)
	slide.Stop = stopRate * link.Mass
	slide.Spring = bounded(e.joint.MoveSpring.Scale(1/b.massUnit()), 10*slide.Stop)
	slide.Damping = 2*link.Mass + springDamping*min(slide.Spring.X, slide.Spring.Y, slide.Spring.Z)
	link.Slide = slide
}
