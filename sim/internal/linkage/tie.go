package linkage

import (
	"math"

	"github.com/kazami/kazami/rig"
)

// locate returns where a point is, and for one on a link its lever from the pivot.
func (s *Solver) locate(p *Point) (at, lever rig.Vec3) {
	if p.Link == rig.None {
		anchor := &s.anchors[p.Anchor]
		return anchor.Pos.Add(anchor.axes.apply(p.At)), rig.Vec3{}
	}
	w := &s.work[p.Link]
	lever = w.axes.apply(p.At)
	return w.pivot.Add(lever), lever
}

const (
	// The stiffness of a tie along itself and against a crease, in the mass of its lighter link over h². A firmer tie
	// would draw a narrow skirt up the legs sooner than stretch.
	tieFirmness, creaseFirmness = 0.2, 0.2
	// anchoredFactor makes a tie or a closure firmer if one end is on an anchor, which the equations hold exactly.
	anchoredFactor = 100
	// narrowGap is the width up to which the ribs on both sides of a gap are enough.
	narrowGap = 4
)

// pull draws two points toward each other along n, by gap in all. Between two links each is told twice the
// stiffness, since each takes the other to stand still and both would otherwise go the whole way.
func (s *Solver) pull(a, b *Point, leverA, leverB, n rig.Vec3, firmness, gap float64) {
	switch {
	case a.Link != rig.None && b.Link != rig.None:
		stiffness := firmness * min(s.Links[a.Link].Mass, s.Links[b.Link].Mass)
		s.work[a.Link].push(leverA, n, 2*stiffness, stiffness*gap)
		s.work[b.Link].push(leverB, n, 2*stiffness, -stiffness*gap)
	case a.Link != rig.None:
		stiffness := anchoredFactor * firmness * s.Links[a.Link].contactMass
		s.work[a.Link].push(leverA, n, stiffness, stiffness*gap)
	case b.Link != rig.None:
		stiffness := anchoredFactor * firmness * s.Links[b.Link].contactMass
		s.work[b.Link].push(leverB, n, stiffness, -stiffness*gap)
	}
}

// addTies adds the ties, and the contacts of the cloth between their links.
func (s *Solver) addTies(first bool) {
	if first {
		s.gaps = s.gaps[:0]
	}
	var between gap
	gaps := s.gaps
	for i := range s.Ties {
		t := &s.Ties[i]
		a, leverA := s.locate(&t.A)
		b, leverB := s.locate(&t.B)
		across := b.Sub(a)
		squared, paired := across.Dot(across), t.A.Link != rig.None && t.B.Link != rig.None
		if squared > t.Longest*t.Longest || squared < t.Shortest*t.Shortest && squared > 1e-12 {
			length := math.Sqrt(squared)
			n, gap, firmness := across.Scale(1/length), length-min(max(length, t.Shortest), t.Longest), s.firm*tieFirmness*t.Firmness
			if paired {
				firmness *= s.awake(t) * s.yielding(t, leverA, leverB, n.Scale(math.Copysign(1, gap)))
			}
			s.pull(&t.A, &t.B, leverA, leverB, n, firmness, gap)
		}
		if !paired {
			continue
		}
		if t.Crease < math.Pi {
			s.addCrease(t)
		}
		if first && squared > narrowGap*narrowGap {
			between.set(a, across, leverA, leverB)
			s.findGapContacts(i, &between)
		} else if len(gaps) > 0 && int(gaps[0].owner) == i {
			between.set(a, across, leverA, leverB)
			for ; len(gaps) > 0 && int(gaps[0].owner) == i; gaps = gaps[1:] {
				s.addGapContact(gaps[0], 0, &between)
			}
		}
	}
}

func (s *Solver) addClosures() {
	// The pull is limited, in the mass of a link over h², so that a closure out of reach leaves its chain taut and calm.
	const firmness, strongest = 2.5, 20.0
	for i := range s.Closures {
		c := &s.Closures[i]
		a, leverA := s.locate(&c.A)
		b, leverB := s.locate(&c.B)
		rot, stiffness := s.anchors[c.B.Anchor].Rot, firmness*anchoredFactor
		if c.B.Link != rig.None {
			rot, stiffness = s.work[c.B.Link].rot, firmness
		}
		var frame axes
		frame.set(rot.Mul(c.Frame), 2/rot.Dot(rot))
		apart := a.Sub(b)
		at := rig.V(apart.Dot(frame.x), apart.Dot(frame.y), apart.Dot(frame.z))
		gap := at.Max(c.Low).Min(c.High).Sub(at)
		share := min(1, strongest/(stiffness*gap.Len()))
		for _, axis := range [...]struct {
			n    rig.Vec3
			gap  float64
			held bool
		}{{frame.x, gap.X, c.Low.X == c.High.X}, {frame.y, gap.Y, c.Low.Y == c.High.Y}, {frame.z, gap.Z, c.Low.Z == c.High.Z}} {
			if axis.held || axis.gap != 0 {
				s.pull(&c.A, &c.B, leverA, leverB.Add(apart), axis.n, share*firmness, axis.gap)
			}
		}
		pull := share * stiffness * gap.Len() * s.Links[c.A.Link].contactMass
		s.tauten(c.A.Link, leverA, pull)
		s.tauten(c.B.Link, leverB, pull)
	}
}

// tauten tells the links above a point of a pull there that may be far more than their weight.
func (s *Solver) tauten(link int32, lever rig.Vec3, pull float64) {
	for ; link != rig.None; link = s.Links[link].Parent {
		s.work[link].c.addDiagonal(pull * lever.Len())
		lever = s.work[link].offset
	}
}

// Grab draws a point on a link toward a place.
type Grab struct {
	Point  // with rig.None for its link while nothing is held
	Target rig.Vec3
}

func (s *Solver) addGrab() {
	// The pull is limited, so that a target out of reach draws the chain taut and no more.
	const firmness, widestGap = 1.5, 5
	if link := s.Grab.Link; link != rig.None {
		at, lever := s.locate(&s.Grab.Point)
		stiffness := firmness * s.Links[link].contactMass
		pull := shortened(s.Grab.Target.Sub(at), widestGap).Scale(stiffness)
		s.work[link].drag(lever, stiffness, pull)
		s.tauten(link, lever, pull.Len())
	}
}

// yielding returns the share of its firmness that a tie keeps, given the way in which B would strain it further. A
// tie that stands between its links and their posed places gives way, or a skirt could stay inside out like an
// umbrella, and its panels crossed.
func (s *Solver) yielding(t *Tie, leverA, leverB, strain rig.Vec3) float64 {
	const from, to = 0.7, 0.55 // cosines of a link's turn from its pose
	const across = 0.1         // a cosine, within which the tie neither helps nor hinders
	a, b := &s.work[t.A.Link], &s.work[t.B.Link]
	turnedAway := ramp(min(a.axis.Dot(a.posedAxis), b.axis.Dot(b.posedAxis)), from, to)
	if turnedAway == 0 {
		return 1
	}
	apart := s.homeward(t.B.Link, leverB).Sub(s.homeward(t.A.Link, leverA))
	return 1 - turnedAway*ramp(apart.Unit().Dot(strain), -across, across)
}

// homeward returns how a point on a link moves as that link and all above it turn toward their posed directions.
func (s *Solver) homeward(link int32, lever rig.Vec3) (way rig.Vec3) {
	for ; link != rig.None; link = s.Links[link].Parent {
		w := &s.work[link]
		way, lever = way.Add(w.axis.Cross(w.posedAxis).Cross(lever)), w.offset
	}
	return way
}

// addCrease turns two tied links toward each other, if they differ by more than their joint allows.
func (s *Solver) addCrease(t *Tie) {
	a, b := &s.work[t.A.Link], &s.work[t.B.Link]
	bend := turnBetween(a.rot, b.rot)
	if squared := bend.Dot(bend); squared > t.Crease*t.Crease {
		la, lb, angle := &s.Links[t.A.Link], &s.Links[t.B.Link], math.Sqrt(squared)
		way, stiffness := bend.Scale(1/angle), s.firm*creaseFirmness*s.awake(t)*t.Firmness*min(la.Mass*la.squaredLength, lb.Mass*lb.squaredLength)
		a.twist(way, 2*stiffness, (angle-t.Crease)/2)
		b.twist(way, 2*stiffness, (t.Crease-angle)/2)
	}
}
