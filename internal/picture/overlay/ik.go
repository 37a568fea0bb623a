package overlay

import (
	"fmt"
	"image/color"
	"slices"
	"strconv"

	"github.com/kazami/kazami/ik"
	"github.com/kazami/kazami/internal/picture/sketch"
)

var (
	missColor = color.NRGBA{255, 40, 40, 255}
	offColor  = color.NRGBA{140, 140, 150, 150}
)

func (d *diagram) controllers(s *subject) {
	statuses := s.Controllers
	var names []string // in an order that depth does not change, so that a controller keeps its colour
	for i := range statuses {
		names = append(names, statuses[i].Controller.Name)
	}
	slices.Sort(names)
	colorOf := func(order int) color.NRGBA {
		if statuses[order].State != ik.On {
			return offColor
		}
		return palette[slices.Index(names, statuses[order].Controller.Name)%len(palette)]
	}
	for order := range statuses {
		// Later chains are thinner, so that one shows inside another that shares its bones.
		d.chain(s, &statuses[order], 4.5-2.5*float64(order)/float64(len(statuses)), colorOf(order))
	}
	var marked []int
	for order := range statuses {
		// Hair often has dozens of controllers that physics has taken over.
		if statuses[order].State != ik.OffByPhysics && d.goal(s, &statuses[order], colorOf(order)) {
			marked = append(marked, order)
		}
	}
	for _, order := range marked {
		d.goalLabel(s, &statuses[order], order+1, colorOf(order))
	}
}

func (d *diagram) chain(s *subject, status *ik.Status, width float64, c color.NRGBA) {
	place := s.figure.Placement
	if status.State != ik.On {
		for i := 1; i < len(status.Bones); i++ {
			d.segment(s.joint(status.Bones[i-1]), s.joint(status.Bones[i]), 1.2, c)
		}
		return
	}
	for _, limit := range status.Ranges {
		centre := s.figure.Place(limit.Centre)
		spoke := place.Rot.Rotate(limit.Start).Scale(max(0.35*limit.Length, 0.02*s.height()))
		end := d.arc(centre, place.Rot.Rotate(limit.Axis), spoke, limit.Angle, 1.4, c)
		d.segment(centre, centre.Add(spoke), 1, faded(c, 0.7))
		d.segment(centre, end, 1, faded(c, 0.7))
	}
	for i := 1; i < len(status.Bones); i++ {
		from, to := s.joint(status.Bones[i-1]), s.joint(status.Bones[i])
		d.segment(from, to, width+1.6, faded(outlineColor, 0.7))
		d.segment(from, to, width, c)
	}
	for _, bone := range status.Bones {
		d.dot(s.joint(bone), width/2+1.5, c)
	}
	if status.Controller.Kind == ik.LookAt {
		d.segment(s.figure.Place(status.Tip), s.figure.Place(status.Nearest), 1.2, c)
	}
}

// goal reports whether it is in the picture.
func (d *diagram) goal(s *subject, status *ik.Status, c color.NRGBA) bool {
	goal, nearest := s.figure.Place(status.Goal), s.figure.Place(status.Nearest)
	if status.Missed() {
		d.segment(nearest, goal, 4, faded(textColor, 0.8))
		d.segment(nearest, goal, 2.2, missColor)
	}
	at, ok := d.project(goal)
	if !ok || !d.inPicture(at) {
		return false
	}
	d.Ring(at, 7*d.scale, 3.8*d.scale, faded(outlineColor, 0.7*float64(c.A)/255))
	d.Ring(at, 7*d.scale, 2.2*d.scale, c)
	reach := sketch.Point{9, 9}.Mul(d.scale)
	d.layout.Reserve(at.Sub(reach), reach.Mul(2))
	return true
}

func (d *diagram) goalLabel(s *subject, status *ik.Status, number int, c color.NRGBA) {
	at, _ := d.project(s.figure.Place(status.Goal))
	type tag struct {
		plate
		ink, ground color.NRGBA
	}
	tags := []tag{{d.plate(strconv.Itoa(number)), outlineColor, c}, {d.plate(status.Controller.Name), textColor, plateColor}}
	if status.Missed() {
		tags = append(tags, tag{d.plate(fmt.Sprintf("%.2f", status.Distance)), textColor, missColor})
	} else if status.State != ik.On {
		tags = append(tags, tag{d.plate(status.State.String()), outlineColor, offColor})
	}
	extent := sketch.Point{0, tags[0].extent[1]}
	for _, t := range tags {
		extent[0] += t.extent[0]
	}
	wanted := at.Add(sketch.Point{11 * d.scale, -extent[1] / 2})
	if nearest, _ := d.project(s.figure.Place(status.Nearest)); status.Missed() && nearest[0] > wanted[0] {
		wanted[0] = at[0] - 11*d.scale - extent[0] // clear of the line
	}
	corner, ok := d.layout.Place(wanted, extent, 120*d.scale)
	if !ok {
		return
	}
	if corner != wanted {
		d.Line(at, corner.Add(sketch.Point{extent[1] / 2, extent[1] / 2}), d.scale, c)
	}
	for _, t := range tags {
		d.drawPlate(t.plate, corner, t.ink, t.ground)
		corner[0] += t.extent[0]
	}
}
