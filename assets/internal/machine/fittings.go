package machine

import (
	"strconv"

	"github.com/kazami/kazami/assets/internal/model"
	"github.com/kazami/kazami/assets/internal/paint"
	"github.com/kazami/kazami/assets/internal/shape"
	"github.com/kazami/kazami/rig"
)

// goal is a bone that a controller reaches for.
type goal struct {
	bone   string
	at     rig.Vec3
	number int
	colour paint.Color
}

func (w workshop) addGoal(g goal, parent string) {
	w.Bones(model.Bone{Name: g.bone, Parent: parent, At: g.at, Kind: model.Moves})
}

// addBadge shows a goal's number on a coin of its colour, at an offset from the goal.
func (w workshop) addBadge(g goal, offset rig.Vec3, radius, clockwise float64) {
	canvas := paint.New(128, 128, paint.Solid(g.colour))
	canvas.Ellipse(paint.Solid(paint.White), 0.5, 0.5, 0.39, 0.39)
	ink, weight := paint.Solid(g.colour.Lerp(screen, 0.3)), shape.Constant(0.052)
	switch g.number {
	case 1:
		canvas.Stroke(ink, weight, 0.53, 0.25, 0.53, 0.75)
		canvas.Stroke(ink, weight, 0.54, 0.29, 0.37, 0.39)
	case 2:
		canvas.Stroke(ink, weight, 0.36, 0.41, 0.42, 0.31, 0.54, 0.29, 0.63, 0.38, 0.58, 0.51, 0.37, 0.7)
		canvas.Stroke(ink, weight, 0.335, 0.7, 0.68, 0.7)
	}
	coin := shape.Disc(radius, 0.1, 24).Each(func(v *shape.Vertex) { v.U, v.V = 0.5+v.Pos.X/(2.05*radius), 0.5-v.Pos.Y/(2.05*radius) })
	face := model.Unlit(paint.White).Textured(w.Picture("goal_"+strconv.Itoa(g.number), canvas))
	w.Add(face, coin.Turn(shape.Front, clockwise).Move(g.at.Add(offset)).Bind(g.bone))
}

// addSight marks a goal with a ring, through which the joint that reaches it can be seen.
func (w workshop) addSight(g goal, radius, distance float64) {
	tick := shape.Rectangle(0.36, 0.1).Slab(0.1, 0.02).Move(point(radius, 0))
	w.bolt(g.bone, g.colour, shape.Join(shape.Ring(radius, 0.075, 28, 6).Turn(shape.Left, 90), tick.Around(shape.Front, 4)).Move(g.at.Add(forward(0, 0, distance))))
	w.addBadge(g, forward(-0.8*radius-0.25, 0.8*radius+0.25, distance+0.08), 0.42, 0)
}

// addHead adds a housing whose front is a screen with a face.
func (w workshop) addHead(bone string, at rig.Vec3, width, height, depth float64) {
	w.bolt(bone, shell, shape.Rectangle(width, height).Rounded(0.55).Slab(depth, 0.12).Move(at))
	w.mark(bone, screen, shape.Rectangle(0.74*width, 0.62*height).Rounded(0.35).Slab(0.1, 0.02).Move(at.Add(forward(0, 0, depth/2))))
	eye := shape.Disc(0.1*height, 0.05, 12).Stretch(0.8, 1.25, 1).Move(point(0.18*width, 0.04*height))
	smile := shape.Tube(shape.Spline(point(-0.17, -0.08*height), point(0, -0.08*height-0.09), point(0.17, -0.08*height)), 0.035, 6)
	w.mark(bone, cyan, shape.Join(eye, eye.Mirror(), smile).Move(at.Add(forward(0, 0, depth/2+0.05))))
}

// addStripes paints a band of warning stripes, centred on a point.
func (w workshop) addStripes(at rig.Vec3, width, height float64) {
	w.mark(boneRoot, yellow, shape.Rectangle(width, height).Decal(0.04).Move(at))
	half := height / 2
	stripe := shape.Polygon(0, half, height, half, 0, -half, -height, -half).Decal(0.07)
	count := int(width/(2*height) - 0.01)
	for i := range count {
		w.mark(boneRoot, iron, stripe.Move(at.Add(point(height*float64(2*i+1-count), 0))))
	}
}
