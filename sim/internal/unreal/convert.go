package unreal

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/chains"
	"github.com/kazami/kazami/sim/internal/spec"
)

// ForUnreal returns the nearest definition that a KawaiiPhysics node can hold, and a sentence on each
// change that may show. d must be valid and meant for the Kawaii solver. A group that avoids the
// world gets a plane under the model for a floor. Every tip is listed in Tips, to become a real bone.
func ForUnreal(d spec.GroupDef, skeleton *rig.Skeleton) (converted spec.GroupDef, changes []string) {
	d.Solver = spec.Kawaii
	p := chains.NewPlan(skeleton, d)
	c := conversion{GroupDef: p.Def.Clone(), plan: p}
	c.resolveChains()
	c.convertForces()
	c.convertWindAmount()
	c.convertLinks()
	c.convertColliders()
	c.dropTheRest()
	return c.GroupDef, c.changes
}

type conversion struct {
	spec.GroupDef
	plan    *chains.Plan
	changes []string
}

func (c *conversion) note(format string, args ...any) {
	c.changes = append(c.changes, fmt.Sprintf(format, args...))
}

// resolveChains drops the roots that lie in another's chain, which the plugin would simulate twice.
func (c *conversion) resolveChains() {
	c.Roots, c.Tips, c.TipLength = nil, nil, 0
	for i, n := range c.plan.Nodes {
		if _, isInserted := c.plan.InsertionAt(int32(i)); n.Parent == rig.None {
			c.Roots = append(c.Roots, int(n.Bone))
		} else if n.IsTip && !isInserted {
			c.Tips = append(c.Tips, spec.Tip{Bone: int(n.Bone), Offset: n.Tip})
		}
	}
	for i := range c.SyncBones {
		c.SyncBones[i].Targets = slices.Clone(c.SyncBones[i].TargetsAmong(c.Roots))
	}
}

// convertForces states as basic forces, exactly, the accelerations that the plugin lacks.
func (c *conversion) convertForces() {
	h := float64(c.Step())
	for i, f := range c.Forces {
		if f.Kind == spec.GravityForce && f.Space != spec.WorldSpace {
			c.Forces[i].Kind, c.Forces[i].Vector, c.Forces[i].Interval = spec.BasicForce, f.Vector.Unit().Scale(h), 0
		}
		if f.ScaleMin != f.ScaleMax {
			c.note("force %d has a random scale, which Unreal draws without a seed", i+1)
		}
	}
	if weight := c.Gravity.Len() * h; c.Support > 0 && weight > 0 {
		if c.LegacyGravity {
			weight /= 2
		}
		support := spec.DefaultForce(spec.BasicForce)
		support.Space, support.Rate, support.Vector = spec.BoneSpace, c.SupportCurve, rig.Vec3{Y: c.Support * weight}
		c.Forces = append(c.Forces, support)
	}
	c.Support, c.SupportCurve = 0, nil
}

// convertWindAmount scales each wind's rate curve, which its gusts take too.
func (c *conversion) convertWindAmount() {
	for i := range c.Winds {
		rate := &c.Winds[i].Rate
		if c.WindAmount != 1 && len(*rate) == 0 {
			*rate = spec.Curve{{Value: 1}}
		}
		for k := range *rate {
			(*rate)[k].Value *= c.WindAmount
		}
	}
	c.WindAmount = 1
}

// loosestLink is the slack, as a share of its length, beyond which no link is nearer to a link than a tight one.
const loosestLink = 0.5

func (c *conversion) convertLinks() {
	var links []spec.Link
	var softened, dropped, resized int
	for _, link := range c.Links {
		a, b := c.plan.Particle(link.A, link.TipA), c.plan.Particle(link.B, link.TipB)
		if a == rig.None || b == rig.None || a == b {
			continue
		}
		if link.Slack > loosestLink*c.plan.Rest(a).Sub(c.plan.Rest(b)).Len() {
			dropped++
			continue
		}
		if link.Slack > 0 {
			link.Compliance = spec.Fat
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
		shape  spec.Shape
		offset rig.Transform
	}
	var kept []spec.Collider
	var shrunk, dropped []string
	copies := map[place]int{} // one body may be here in several sizes
	for i, o := range c.plan.Obstacles {
		original := c.Colliders[o.Collider]
		if len(original.Only) == 0 {
			kept = append(kept, original)
			continue
		}
		fitted, at := c.clearOf(original, c.ignoring(i)), place{original.Bone, original.Shape, original.Offset}
		if earlier, known := copies[at]; known {
			if volume(fitted) > volume(kept[earlier]) {
				kept[earlier] = fitted
			}
			continue
		}
		if volume(fitted) == 0 {
			dropped = append(dropped, original.Name)
		} else if volume(fitted) < 0.99*volume(original) {
			shrunk = append(shrunk, original.Name)
		}
		copies[at], kept = len(kept), append(kept, fitted)
	}
	if c.Colliders = slices.DeleteFunc(kept, func(s spec.Collider) bool { return volume(s) == 0 }); len(shrunk) > 0 {
		c.note("a collider meets every bone in Unreal, so these were made smaller to clear the chains at rest: %s", strings.Join(shrunk, ", "))
	}
	if len(dropped) > 0 {
		c.note("these colliders hold bones that ignored them, and were left out: %s", strings.Join(dropped, ", "))
	}
	// A prop whose chains hang below its origin does not stand on the floor.
	if c.WorldCollision && !slices.ContainsFunc(c.plan.Free, func(i int32) bool { return c.plan.Rest(i).Y < 0 }) {
		plane := spec.DefaultCollider(spec.Plane)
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
	for _, i := range p.Free {
		if _, meets := slices.BinarySearch(p.Obstacles[obstacle].Targets, i); !meets {
			beads = append(beads, bead{p.Rest(i), p.RadiusAt(p.Nodes[i].Rate)})
		}
	}
	for i, proxy := range p.Proxies {
		if _, meets := slices.BinarySearch(p.ProxyTargets[obstacle], int32(i)); !meets {
			beads = append(beads, bead{p.RestOf(proxy.Between), p.RadiusAt(proxy.Rate)})
		}
	}
	return beads
}

// clearOf cuts a collider back from some beads, the deepest first. What is left lies within what it was.
func (c *conversion) clearOf(s spec.Collider, beads []bead) spec.Collider {
	for s.Only = nil; volume(s) > 0; {
		deepest, depth, radius := rig.Vec3{}, 0.0, 0.0
		for _, b := range beads {
			if point := c.plan.RestIn(s, b.at); b.radius-s.Distance(point) > depth {
				deepest, depth, radius = point, b.radius-s.Distance(point), b.radius
			}
		}
		const negligible = 0.01 // cm
		if depth < negligible {
			break
		}
		s = slices.MaxFunc(cutsFrom(s, deepest, radius, depth), func(a, b spec.Collider) int { return cmp.Compare(volume(a), volume(b)) })
	}
	return s
}

// cutsFrom returns the ways to make room for a particle, which is at a point in the collider's frame and lies so deep in it.
func cutsFrom(s spec.Collider, point rig.Vec3, radius, depth float64) (cuts []spec.Collider) {
	moved := func(s spec.Collider, by rig.Vec3) spec.Collider {
		s.Offset.Pos = s.Offset.Apply(by)
		return s
	}
	switch s.Shape {
	case spec.Box:
		for _, axis := range spec.AxisVectors[spec.AxisX:] {
			cut, half := s, (s.Extent.Dot(axis)+radius-math.Abs(point.Dot(axis)))/2
			cut.Extent = s.Extent.Sub(axis.Scale(half))
			cuts = append(cuts, moved(cut, axis.Scale(-math.Copysign(half, point.Dot(axis)))))
		}
	case spec.Sphere, spec.Capsule, spec.TaperedCapsule:
		outward, thinner := point, s
		if s.Shape != spec.Sphere {
			outward.Y -= spec.Clamp(point.Y, -s.Length/2, s.Length/2)
		}
		thinner.Radius, thinner.EndRadius = s.Radius-depth/2, max(s.EndRadius-depth/2, 0)
		cuts = append(cuts, moved(thinner, outward.Unit().Scale(-depth/2)))
		reach := s.Radius + radius
		trim := s.Length/2 - math.Abs(point.Y) + math.Sqrt(max(reach*reach-point.X*point.X-point.Z*point.Z, 0))
		if shorter := s; s.Shape == spec.Capsule && trim < s.Length-spec.Epsilon {
			shorter.Length -= trim
			cuts = append(cuts, moved(shorter, rig.Vec3{Y: -math.Copysign(trim/2, point.Y)}))
		}
	default: // what is outside an inner sphere or behind a plane cannot be given room
		cuts = append(cuts, spec.Collider{})
	}
	return cuts
}

// volume is 0 for a shape that has no size left, and infinite for one that has no far side.
func volume(s spec.Collider) float64 {
	top, bottom := s.EndRadii()
	switch r := (top + bottom) / 2; {
	case s.Shape == spec.Plane || s.Shape == spec.InnerSphere:
		return math.Inf(1)
	case s.Shape == spec.Box:
		return 8 * max(s.Extent.X, 0) * max(s.Extent.Y, 0) * max(s.Extent.Z, 0)
	case top < 0:
		return 0
	case s.Shape == spec.Sphere:
		return math.Pi * r * r * r * 4 / 3
	default:
		return math.Pi * r * r * (r*4/3 + s.Length)
	}
}

func (c *conversion) dropTheRest() {
	plugin := spec.DefaultGroupDef()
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
