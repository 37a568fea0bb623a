package sim

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/kazami/kazami/rig"
)

// ForUnreal returns the nearest definition that a KawaiiPhysics node can hold, and a sentence on each
// change that may show. d must be valid and meant for the Kawaii solver. A group that avoids the
// world gets a plane under the model for a floor. Every tip is listed in Tips, to become a real bone.
func (d GroupDef) ForUnreal(skeleton *rig.Skeleton) (converted GroupDef, changes []string) {
	d.Solver = Kawaii
	p := newPlan(skeleton, d)
	c := conversion{GroupDef: p.def.Clone(), plan: p}
	c.resolveChains()
	c.convertForces()
	c.convertLinks()
	c.convertColliders()
	c.dropTheRest()
	return c.GroupDef, c.changes
}

type conversion struct {
	GroupDef
	plan    *plan
	changes []string
}

func (c *conversion) note(format string, args ...any) {
	c.changes = append(c.changes, fmt.Sprintf(format, args...))
}

// resolveChains drops the roots that lie in another's chain, which the plugin would simulate twice.
func (c *conversion) resolveChains() {
	c.Roots, c.Tips, c.TipLength = nil, nil, 0
	for i, n := range c.plan.nodes {
		if _, isInserted := c.plan.insertionAt(int32(i)); n.parent == rig.None {
			c.Roots = append(c.Roots, int(n.bone))
		} else if n.isTip && !isInserted {
			c.Tips = append(c.Tips, Tip{int(n.bone), n.tip})
		}
	}
	for i := range c.SyncBones {
		c.SyncBones[i].Targets = slices.Clone(c.SyncBones[i].targetsAmong(c.Roots))
	}
}

// convertForces states as basic forces, exactly, the accelerations that the plugin lacks.
func (c *conversion) convertForces() {
	h := float64(c.step())
	for i, f := range c.Forces {
		if f.Kind == GravityForce && f.Space != WorldSpace {
			c.Forces[i].Kind, c.Forces[i].Vector, c.Forces[i].Interval = BasicForce, f.Vector.Unit().Scale(h), 0
		}
		if f.ScaleMin != f.ScaleMax {
			c.note("force %d has a random scale, which Unreal draws without a seed", i+1)
		}
	}
	if weight := c.Gravity.Len() * h; c.Support > 0 && weight > 0 {
		if c.LegacyGravity {
			weight /= 2
		}
		support := DefaultForce(BasicForce)
		support.Space, support.Rate, support.Vector = BoneSpace, c.SupportCurve, rig.Vec3{Y: c.Support * weight}
		c.Forces = append(c.Forces, support)
	}
	c.Support, c.SupportCurve = 0, nil
}

// loosestLink is the slack, as a share of its length, beyond which no link is nearer to a link than a tight one.
const loosestLink = 0.5

func (c *conversion) convertLinks() {
	var links []Link
	var softened, dropped, resized int
	for _, link := range c.Links {
		a, b := c.plan.particle(link.A, link.TipA), c.plan.particle(link.B, link.TipB)
		if a == rig.None || b == rig.None || a == b {
			continue
		}
		if link.Slack > loosestLink*c.plan.rest(a).Sub(c.plan.rest(b)).Len() {
			dropped++
			continue
		}
		if link.Slack > 0 {
			link.Compliance = Fat
			softened++
		}
		if link.Length > 0 {
			resized++
		}
		link.Slack, link.Length = 0, 0
		links = append(links, link)
	}
	if c.Links = links; softened+dropped > 0 {
		c.note("links have no slack in Unreal: %d became the softest kind, and %d loose ones were left out", softened, dropped)
	}
	if resized > 0 {
		c.note("%d links with a length of their own take their length at rest", resized)
	}
}

// convertColliders makes each collider one for every particle, small enough to leave alone those that it did not meet.
func (c *conversion) convertColliders() {
	type place struct {
		bone   int
		shape  Shape
		offset rig.Transform
	}
	var kept []Collider
	var shrunk, dropped []string
	copies := map[place]int{} // one body may be here in several sizes
	for i, o := range c.plan.obstacles {
		original := c.Colliders[o.collider]
		if len(original.Only) == 0 {
			kept = append(kept, original)
			continue
		}
		fitted, at := c.clearOf(original, c.ignoring(i)), place{original.Bone, original.Shape, original.Offset}
		if earlier, known := copies[at]; known {
			if fitted.volume() > kept[earlier].volume() {
				kept[earlier] = fitted
			}
			continue
		}
		if fitted.volume() == 0 {
			dropped = append(dropped, original.Name)
		} else if fitted.volume() < 0.99*original.volume() {
			shrunk = append(shrunk, original.Name)
		}
		copies[at], kept = len(kept), append(kept, fitted)
	}
	if c.Colliders = slices.DeleteFunc(kept, func(s Collider) bool { return s.volume() == 0 }); len(shrunk) > 0 {
		c.note("a collider meets every bone in Unreal, so these were made smaller to clear the chains at rest: %s", strings.Join(shrunk, ", "))
	}
	if len(dropped) > 0 {
		c.note("these colliders hold bones that ignored them, and were left out: %s", strings.Join(dropped, ", "))
	}
	// A prop whose chains hang below its origin does not stand on the floor.
	if c.WorldCollision && !slices.ContainsFunc(c.plan.free, func(i int32) bool { return c.plan.rest(i).Y < 0 }) {
		plane := DefaultCollider(Plane)
		plane.Name = "Floor"
		c.Colliders = append(c.Colliders, plane)
	}
	c.WorldCollision = false
}

// bead is a particle or a proxy at rest.
type bead struct {
	at     rig.Vec3
	radius float64
}

// ignoring returns what does not meet an obstacle.
func (c *conversion) ignoring(obstacle int) (beads []bead) {
	p := c.plan
	for _, i := range p.free {
		if _, meets := slices.BinarySearch(p.obstacles[obstacle].targets, i); !meets {
			beads = append(beads, bead{p.rest(i), p.radiusAt(p.nodes[i].rate)})
		}
	}
	for i, proxy := range p.proxies {
		if _, meets := slices.BinarySearch(p.proxyTargets[obstacle], int32(i)); !meets {
			beads = append(beads, bead{p.restOf(proxy.between), p.radiusAt(proxy.rate)})
		}
	}
	return beads
}

// clearOf cuts a collider back from some beads, the deepest first. What is left lies within what it was.
func (c *conversion) clearOf(s Collider, beads []bead) Collider {
	for s.Only = nil; s.volume() > 0; {
		deepest, depth, radius := rig.Vec3{}, 0.0, 0.0
		for _, b := range beads {
			if point := c.plan.restIn(s, b.at); b.radius-s.Distance(point) > depth {
				deepest, depth, radius = point, b.radius-s.Distance(point), b.radius
			}
		}
		const negligible = 0.01 // cm
		if depth < negligible {
			break
		}
		s = slices.MaxFunc(s.cutsFrom(deepest, radius, depth), func(a, b Collider) int { return cmp.Compare(a.volume(), b.volume()) })
	}
	return s
}

// cutsFrom returns the ways to make room for a particle, which is at a point in the collider's frame and lies so deep in it.
func (s Collider) cutsFrom(point rig.Vec3, radius, depth float64) (cuts []Collider) {
	moved := func(s Collider, by rig.Vec3) Collider {
		s.Offset.Pos = s.Offset.Apply(by)
		return s
	}
	switch s.Shape {
	case Box:
		for _, axis := range axisVectors[AxisX:] {
			cut, half := s, (s.Extent.Dot(axis)+radius-math.Abs(point.Dot(axis)))/2
			cut.Extent = s.Extent.Sub(axis.Scale(half))
			cuts = append(cuts, moved(cut, axis.Scale(-math.Copysign(half, point.Dot(axis)))))
		}
	case Sphere, Capsule, TaperedCapsule:
		outward, thinner := point, s
		if s.Shape != Sphere {
			outward.Y -= clamp(point.Y, -s.Length/2, s.Length/2)
		}
		thinner.Radius, thinner.EndRadius = s.Radius-depth/2, max(s.EndRadius-depth/2, 0)
		cuts = append(cuts, moved(thinner, outward.Unit().Scale(-depth/2)))
		reach := s.Radius + radius
		trim := s.Length/2 - math.Abs(point.Y) + math.Sqrt(max(reach*reach-point.X*point.X-point.Z*point.Z, 0))
		if shorter := s; s.Shape == Capsule && trim < s.Length-epsilon {
			shorter.Length -= trim
			cuts = append(cuts, moved(shorter, rig.Vec3{Y: -math.Copysign(trim/2, point.Y)}))
		}
	default: // what is outside an inner sphere or behind a plane cannot be given room
		cuts = append(cuts, Collider{})
	}
	return cuts
}

// volume is 0 for a shape that has no size left, and infinite for one that has no far side.
func (s Collider) volume() float64 {
	top, bottom := s.endRadii()
	switch r := (top + bottom) / 2; {
	case s.Shape == Plane || s.Shape == InnerSphere:
		return math.Inf(1)
	case s.Shape == Box:
		return 8 * max(s.Extent.X, 0) * max(s.Extent.Y, 0) * max(s.Extent.Z, 0)
	case top < 0:
		return 0
	case s.Shape == Sphere:
		return math.Pi * r * r * r * 4 / 3
	default:
		return math.Pi * r * r * (r*4/3 + s.Length)
	}
}

func (c *conversion) dropTheRest() {
	plugin := DefaultGroupDef()
	if c.Substepping != plugin.Substepping || c.MaxSubsteps != plugin.MaxSubsteps {
		c.note("substepping is a project setting in Unreal, so its defaults are assumed: on, with at most %d steps", plugin.MaxSubsteps)
	}
	if c.CutDistance > 0 || c.CutAngle > 0 {
		c.note("Unreal does not notice a cut in the animation; reset the node's dynamics there")
	}
	if c.Subdivision.Bones > 0 && len(c.SyncBones)+len(slices.Concat(c.Curves[:]...)) > 0 {
		c.note("the plugin measures subdivided bones as longer than they are, so curves along the chain and sync bones may act differently")
	}
	if c.FollowBone != "" {
		c.note("Unreal damps only the component's own movement, not that of the bone %q", c.FollowBone)
	}
	c.Substepping, c.MaxSubsteps, c.CutDistance, c.CutAngle, c.FollowBone, c.Bending = plugin.Substepping, plugin.MaxSubsteps, 0, 0, "", 0
}
