package machine

import (
	"math"
	"strconv"

	"github.com/kazami/kazami/assets/internal/model"
	"github.com/kazami/kazami/assets/internal/paint"
	"github.com/kazami/kazami/assets/internal/shape"
	"github.com/kazami/kazami/rig"
)

// arm is a chain of bones named "Name 1", "Name 2"… and "Name End".
type arm struct {
	name, parent string
	joints       []rig.Vec3
	colour       paint.Color
	girth        float64 // the radius of the first hinge; later ones are smaller
	grip         float64 // the radius of what its claw holds, or 0 to end in a hinge
}

func (a arm) bone(joint int) string {
	if joint == len(a.joints)-1 {
		return a.name + " End"
	}
	return a.name + " " + strconv.Itoa(joint+1)
}

func (a arm) tip() rig.Vec3 { return a.joints[len(a.joints)-1] }

func (a arm) radius(joint int) float64 { return a.girth * (1 - 0.11*float64(joint)) }

// mount takes a part that is modelled from the origin along +X to one of the arm's links.
func (a arm) mount(link int, parts ...shape.Mesh) shape.Mesh {
	along := a.joints[link+1].Sub(a.joints[link])
	return shape.Join(parts...).Rotate(rig.AxisAngle(rig.V(0, 0, 1), math.Atan2(along.Y, along.X))).Move(a.joints[link])
}

func (w workshop) addArm(a arm) {
	parent, last := a.parent, len(a.joints)-1
	for joint, at := range a.joints {
		w.Bones(model.Bone{Name: a.bone(joint), Parent: parent, At: at})
		parent = a.bone(joint)
		if joint < last || a.grip == 0 {
			w.addHinge(a, joint)
		}
	}
	for link := range last {
		length := a.joints[link+1].Sub(a.joints[link]).Len()
		if link == last-1 && a.grip > 0 {
			length -= a.grip + 0.3
			w.addClaw(a, link, length)
		}
		w.addLink(a, link, length)
	}
}

func (w workshop) addHinge(a arm, joint int) {
	bone, at, r := a.bone(joint), a.joints[joint], a.radius(joint)
	w.bolt(bone, iron, shape.Star(12, 1.1*r, 1.1*r, 0.96*r, 0.96*r).Slab(1.5*r, 0.02).Move(at))
	w.bolt(bone, shell, shape.Disc(0.86*r, 2*r, 24).Move(at))
	w.bolt(bone, a.colour, shape.Disc(0.42*r, 2.25*r, 16).Move(at))
	w.mark(bone, iron, shape.Star(8, 0.065*r).Decal(2*r+0.02).Move(point(0.59*r, 0)).Around(shape.Front, 6).Move(at))
}

// addLink adds a tapering housing, out of which two piston rods run to the next joint.
func (w workshop) addLink(a arm, link int, length float64) {
	bone, r := a.bone(link), a.radius(link)
	end := shape.Mix(r, length-a.radius(link+1), 0.62)
	w.bolt(bone, a.colour, a.mount(link, shape.Polygon(0, 0.85*r, end, 0.68*r, end, -0.68*r, 0, -0.85*r).Rounded(0.1).Slab(1.3*r, 0.06)))
	w.bolt(bone, iron, a.mount(link, shape.Box(0.16, 1.44*r, 1.38*r).Move(point(end, 0))))
	rod := shape.Rod(point(end, 0), point(length, 0), 0.22*r, 10)
	w.bolt(bone, steel, a.mount(link, rod.Move(point(0, 0.32*r)), rod.Move(point(0, -0.32*r))))
	for x := end - 0.25; x > max(1.2*r, end-0.7); x -= 0.17 {
		w.mark(bone, a.colour.Lerp(screen, 0.45), a.mount(link, shape.Rectangle(0.07, 0.75*r).Decal(1.3*r+0.02).Move(point(x, 0))))
	}
}

// addClaw adds two fingers that close around the arm's tip.
func (w workshop) addClaw(a arm, link int, wrist float64) {
	bone, r, g := a.bone(link), a.radius(link), a.grip
	centre := point(wrist+g+0.3, 0)
	finger := shape.Polygon(-g-0.35, 0.3*g+0.2, -0.35*g, g+0.34, 0.5*g, g+0.2, 0.95*g, 0.55*g, 0.35*g, 0.95*g, -0.3*g, g+0.02, -g-0.2, 0.3*g-0.05).
		Slab(0.8*r, 0.02)
	knuckle := shape.Disc(0.13, r, 10).Move(point(-0.33*g, g+0.17))
	w.bolt(bone, steel, a.mount(link, finger.Around(shape.Left, 2).Move(centre)))
	w.bolt(bone, a.colour, a.mount(link, knuckle.Around(shape.Left, 2).Move(centre)))
	w.bolt(bone, iron, a.mount(link, shape.Box(0.36, max(1.5*r, 0.6*g+0.55), 1.2*r).Move(point(wrist, 0))))
}
