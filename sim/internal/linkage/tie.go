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
	// The stiffness of a tie along itself and in shear, in the mass of its lighter link over h².
	tieFirmness, shearFirmness = 0.5, 0.3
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
		squared := across.Dot(across)
		if squared > t.Longest*t.Longest || squared < t.Shortest*t.Shortest && squared > 1e-12 {
			length := math.Sqrt(squared)
			gap := length - min(max(length, t.Shortest), t.Longest)
			s.pull(&t.A, &t.B, leverA, leverB, across.Scale(1/length), tieFirmness*t.Firmness, gap)
		}
		if t.A.Link == rig.None || t.B.Link == rig.None {
			continue
		}
		axis := s.work[t.A.Link].axes.apply(s.Links[t.A.Link].Axis)
		if beyond := across.Dot(axis); beyond < t.Lowest {
			s.pull(&t.A, &t.B, leverA.Add(across), leverB, axis, shearFirmness*t.Firmness, beyond-t.Lowest)
		} else if beyond > t.Highest {
			s.pull(&t.A, &t.B, leverA.Add(across), leverB, axis, shearFirmness*t.Firmness, beyond-t.Highest)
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
