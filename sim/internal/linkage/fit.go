package linkage

import (
	"math"

	"github.com/kazami/kazami/rig"
)

// never is the overlap of a rib or a tie that ignores an obstacle.
const never = math.MaxFloat32

// bulgeReach is how near to an obstacle a rib has to be at rest for its place on it to be known.
const bulgeReach = 8

// Fitting says how the links meet one obstacle.
type Fitting struct {
	Obstacle
	Meets func(link int) bool
	// AtRest is the obstacle as the model was made. What lies in it there may go as deep again, so that the
	// modelled shape holds. With nil nothing may.
	AtRest *Standing
	// Bulge, unless nil, returns how far what the obstacle stands for sticks out of it near a place at rest.
	Bulge func(near rig.Vec3) float64
	// Anchor is the one whose bone carries the obstacle, or rig.None.
	Anchor int32
}

// Fit decides which links meet which obstacles. margin is the distance from obstacles that they keep by default.
func (s *System) Fit(fittings []Fitting, margin float64) {
	count, ribs := len(fittings), s.ribCount()
	s.margin = margin
	s.rests = make([]shape, count)
	for k, fitting := range fittings {
		if fitting.AtRest != nil {
			s.rests[k].place(&fitting.AtRest.Obstacle, &fitting.AtRest.At)
		}
		s.obstacles, s.reaches = append(s.obstacles, fitting.Obstacle), append(s.reaches, fitting.reach())
	}
	s.meets = make([]uint64, len(s.Links)*s.words())
	s.overlaps = make([]float32, (ribs+len(s.Ties))*count)
	for k := range fittings {
		fitting, word, bit := &fittings[k], k/64, uint64(1)<<(k%64)
		for i := range s.Links {
			l := &s.Links[i]
			if len(l.Ribs) > 0 && fitting.Meets(i) {
				s.meetsOf(i)[word] |= bit
			}
			for r, rib := range l.Ribs {
				depth := fitting.overlap(l, Rib{l.Pivot.Add(rib.From), l.Pivot.Add(rib.To), rib.Radius}, margin, farBias)
				s.overlaps[(int(l.firstRib)+r)*count+k], l.bulge = depth, max(l.bulge, float64(-depth))
			}
		}
		for t, tie := range s.Ties {
			a, b, depth := tie.A.Link, tie.B.Link, &s.overlaps[(ribs+t)*count+k]
			*depth = never
			if a != rig.None && b != rig.None && s.meetsOf(int(a))[word]&s.meetsOf(int(b))[word]&bit != 0 && (fitting.AtRest == nil || fitting.AtRest.Side <= Covered) {
				*depth = fitting.overlap(&s.Links[a], Rib{s.Links[a].Pivot.Add(tie.A.At), s.Links[b].Pivot.Add(tie.B.At), tie.Radius}, margin, 0)
			}
		}
	}
}

// words is how many of them hold a bit for each obstacle.
func (s *System) words() int { return (len(s.obstacles) + 63) / 64 }

func (s *System) meetsOf(link int) []uint64 { return s.meets[link*s.words():][:s.words()] }

// overlapsOf returns the overlaps of a rib, or of a tie counted on from the ribs.
func (s *System) overlapsOf(index int) []float32 {
	return s.overlaps[index*len(s.obstacles):][:len(s.obstacles)]
}

// overlap returns how deep a rib of a link, given where it is at rest, may go into the obstacle.
func (f *Fitting) overlap(l *Link, rib Rib, margin, bias float64) float32 {
	const over = 0.7 // the cosine from which a garment is clearly over a limb, and not wedged beside it
	// Between these depths along its chain, in centimetres, a tight garment gains room to rise by its margin.
	const tight, roomy = 3, 11
	if f.AtRest == nil {
		return 0
	}
	var rest shape
	var whole segment
	var t touch
	rest.place(&f.AtRest.Obstacle, &f.AtRest.At)
	whole.set(rib.From, rib.To.Sub(rib.From), bias)
	rest.touches(&t, &whole, math.Inf(1), 0)
	facing := t.normal.Dot(l.Outward)
	if f.Bulge != nil && facing > over {
		margin *= 1 - ramp(l.depth, tight, roomy)
	}
	switch depth := rib.Radius + margin - t.distance; {
	case f.isWaistband(l, &rest, rib, &t):
		return float32(max(depth+waistbandPlay, 0))
	case depth > 0 && rest.Side == Outside && t.normal.Dot(rest.Outward) < 0:
		return never // it was modelled underneath
	case depth < 0 && depth > -bulgeReach && f.Bulge != nil:
		return float32(max(depth, -f.Bulge(rib.From.Lerp(rib.To, t.share).Sub(t.normal.Scale(t.distance)))))
	default:
		return float32(max(depth, 0))
	}
}

// waistbandPlay is how much deeper than at rest the top of a flared garment may go into what it hangs from. The mesh
// there hardly follows the link, and a wide panel that was wedged at both corners could not swing.
const waistbandPlay = 1.5

// isWaistband reports whether a garment's first rib is nearest to its own anchor's obstacle at the top, and flares from there.
func (f *Fitting) isWaistband(l *Link, rest *shape, rib Rib, nearest *touch) bool {
	var hem segment
	hem.set(rib.To, rig.Vec3{}, 0)
	return l.isGarment() && l.Parent == rig.None && l.Anchor == f.Anchor && nearest.share < 0.15 &&
		!rest.touches(&touch{}, &hem, nearest.distance+2*waistbandPlay, 0)
}
