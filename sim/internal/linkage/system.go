package linkage

import "github.com/kazami/kazami/rig"

// System is the links of one group and what joins them. It is read-only after [System.Finish].
type System struct {
	Links    []Link // each after its parent
	Ties     []Tie
	Closures []Closure
	Anchors  int

	obstacles []Obstacle
	rests     []shape   // of each obstacle, as the model was made
	reaches   []float64 // of each obstacle
	// overlaps holds how deep each rib, then each tie, may go into each obstacle: less than 0 to keep
	// off a bulge, or never.
	overlaps []float32
	meets    []uint64 // for each link, a bit for each obstacle
	margin   float64  // that the overlaps were measured with
	slides   int
}

// Link is a rigid body with the joint that it hangs by.
type Link struct {
	Parent int32    // or rig.None for a root
	Anchor int32    // that its tree hangs from
	Pivot  rig.Vec3 // in model space
	Offset rig.Vec3 // of its pivot, from the parent's pivot or the anchor's origin
	Centre rig.Vec3 // of mass, from its pivot
	Axis   rig.Vec3 // of unit length, toward its far end

	Mass    float64
	Inertia float64 // about the centre, the same for every axis
	Joint   Joint
	Slide   *Slide // nil unless the pivot can travel

	Ribs    []Rib
	Normal  rig.Vec3 // of unit length, across the axis: the way that it faces
	Flat    float64  // 0 for a round strand, 1 for a sheet
	Outward rig.Vec3 // of unit length for a garment, away from what it covers; otherwise zero
	Loose   bool     // it is part of a ribbon, which may hang far from where it was modelled

	load          float64  // the mass of it and of all that hangs from it
	moment        rig.Vec3 // that mass times its lever, with what hangs from it taken at the joints
	momentSize    float64
	momentWay     rig.Vec3 // of unit length
	contactMass   float64
	squaredLength float64
	bound         sphere  // around the ribs, from the pivot
	bulge         float64 // the most that a rib keeps off an obstacle for that reason
	depth         float64 // of its pivot, along the chain from the root's
	flap          flap
	origin        rig.Vec3 // of its anchor
	firstRib      int32
	slide         int32 // its index among the links that slide
}

func (l *Link) isGarment() bool { return l.Outward != rig.Vec3{} }

// Range is the limits and springs of three axes.
type Range struct {
	Low, High rig.Vec3
	Spring    rig.Vec3 // toward 0
	Stop      float64  // the stiffness beyond a limit
	Damping   float64
}

// Joint turns about the axes of its frame.
type Joint struct {
	Frame rig.Quat
	Range
	Fold float64 // the bend beyond which it is as firm as a contact
}

// Slide lets a pivot travel along the axes of its joint.
type Slide struct{ Range }

// Rib is a capsule that stands for a strip of a link's surface. Its ends are given from the pivot.
type Rib struct {
	From, To rig.Vec3
	Radius   float64
}

// Point is fixed to a link, from its pivot, or if Link is rig.None to an anchor.
type Point struct {
	Link, Anchor int32
	At           rig.Vec3
}

// Tie keeps two points within a range of distances. The cloth between them collides.
type Tie struct {
	A, B              Point
	Shortest, Longest float64
	Crease            float64 // how far the two links may turn on each other; π for any amount
	Firmness          float64 // from 0 to 1
	Radius            float64

	taut bool // as modelled
}

// Closure is a joint that the tree has no place for. Its points coincide at rest, and part by no more than its
// limits, along axes that turn with B.
type Closure struct {
	A, B      Point // A is on a link
	Frame     rig.Quat
	Low, High rig.Vec3
}

type sphere struct {
	centre rig.Vec3
	radius float64
}

const (
	// chainDamping, in seconds, damps a joint in step with the weight that it swings. That stills ripples in a long
	// chain and leaves its swing.
	chainDamping = 0.02
	// twistArm, in centimetres, is the lever with which its weight keeps cloth from twisting. A column of
	// cloth cannot roll between its neighbours as a free strand can, and a ribbon would be slow to unwind.
	twistArm = 60
)

// Finish works out what follows from the links. It has to be called before [System.Fit].
func (s *System) Finish() {
	ribs, treeMass, treeLinks := 0, make([]float64, s.Anchors), make([]float64, s.Anchors)
	for i := range s.Links {
		l := &s.Links[i]
		l.load, l.moment, l.firstRib, l.bound = l.Mass, l.Centre.Scale(l.Mass), int32(ribs), boundOf(l.Ribs)
		l.squaredLength, l.origin = 4*l.Centre.Dot(l.Centre), l.Pivot.Sub(l.Offset)
		ribs += len(l.Ribs)
		if l.Parent != rig.None {
			parent := &s.Links[l.Parent]
			l.depth, l.origin = parent.depth+l.Offset.Len(), parent.origin
		}
		treeMass[l.Anchor] += l.Mass
		treeLinks[l.Anchor]++
		if l.Slide != nil {
			l.slide = int32(s.slides)
			s.slides++
		}
	}
	tied := s.finishTies()
	lengths := make([]float64, len(s.Links)) // of the longest chain through each link
	for i := len(s.Links) - 1; i >= 0; i-- {
		l := &s.Links[i]
		lengths[i] = max(lengths[i], l.depth+2*l.Centre.Len())
		l.flap = flapOf(l.Pivot.Add(l.Centre), l.depth+l.Centre.Len(), lengths[i])
		l.momentSize, l.momentWay = l.moment.Len(), l.moment.Unit()
		l.Joint.Damping += chainDamping * earthGravity * l.momentSize
		if tied[i] || l.Loose {
			along := l.Joint.Frame.Inverse().Rotate(l.Axis)
			twist := rig.V(along.X*along.X, along.Y*along.Y, along.Z*along.Z)
			l.Joint.Spring = l.Joint.Spring.Add(twist.Scale(twistArm * earthGravity * l.load))
		}
		l.contactMass = max(l.Mass, treeMass[l.Anchor]/treeLinks[l.Anchor])
		if l.Parent != rig.None {
			parent := &s.Links[l.Parent]
			parent.load += l.load
			parent.moment = parent.moment.Add(l.Offset.Scale(l.load))
			lengths[l.Parent] = max(lengths[l.Parent], lengths[i])
		}
	}
}

// finishTies flags the links that are tied to another.
func (s *System) finishTies() []bool {
	tied := make([]bool, len(s.Links))
	for i := range s.Ties {
		if t := &s.Ties[i]; t.A.Link != rig.None && t.B.Link != rig.None {
			tied[t.A.Link], tied[t.B.Link] = true, true
			length := s.Links[t.A.Link].Pivot.Add(t.A.At).Sub(s.Links[t.B.Link].Pivot.Add(t.B.At)).Len()
			t.taut = length < t.Shortest || length >= t.Longest-1e-6
		}
	}
	return tied
}

func boundOf(ribs []Rib) (bound sphere) {
	for _, rib := range ribs {
		bound.centre = bound.centre.Add(rib.From.Add(rib.To).Scale(0.5 / float64(len(ribs))))
	}
	for _, rib := range ribs {
		bound.radius = max(bound.radius, rib.From.Sub(bound.centre).Len()+rib.Radius, rib.To.Sub(bound.centre).Len()+rib.Radius)
	}
	return bound
}

func (s *System) ribCount() int {
	if len(s.Links) == 0 {
		return 0
	}
	last := &s.Links[len(s.Links)-1]
	return int(last.firstRib) + len(last.Ribs)
}
