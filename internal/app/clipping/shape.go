package clipping

import (
	"math"
	"slices"

	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/rig"
)

// Cloth that has got out of the way crosses nothing, and looks worse than any crossing. So the shape of each group
// is judged too, by the median of its longer chains.

// Fault is what is wrong with a group.
type Fault uint8

// The faults.
const (
	Passes   Fault = iota // through something
	Crumpled              // its ends have come much nearer to their roots
	Hoisted               // the hem of a skirt is up near its waist
)

// String returns through, crumpled or hoisted.
func (f Fault) String() string { return [...]string{"through", "crumpled", "hoisted"}[f] }

const (
	// shortestHem is the reach of a chain whose shape counts, as a share of its model's height.
	shortestHem = 0.08
	// mostCrumple is the share of its reach that a chain may lose, and mostHoist the share of its drop that a skirt may.
	mostCrumple, mostHoist = 0.25, 0.6
	// lasting is the steps for which a shape has to be wrong. A whirl or a jump throws cloth up for less.
	lasting = message.StepsPerSecond
	// raisedThigh, in radians from the hips, lifts a skirt rightly, as in sitting.
	raisedThigh = math.Pi / 3
)

// hem is the ends of a group's longer chains.
type hem struct {
	member  int
	part    Part
	isSkirt bool
	tips    []Marker
}

func (m *mesh) addHems(index int) {
	own := &m.members[index]
	low, high := own.model.Bounds()
	for _, g := range own.groups {
		tips, longest := Markers(own.model, g.bones), 0.0
		for _, tip := range tips {
			longest = max(longest, tip.Reach)
		}
		least := max(longest/2, shortestHem*(high.Y-low.Y)*rig.CentimetresPerUnit)
		tips = slices.DeleteFunc(tips, func(tip Marker) bool { return !tip.Tip || tip.Reach < least || tip.Anchor == rig.None })
		// Nobody wears a flag, and it droops when the wind falls.
		if len(tips) > 0 && own.model.Skeleton.Place(tips[0].Anchor).Part != rig.NoPart {
			m.hems = append(m.hems, hem{index, Part{Model: own.alias, Group: g.tag}, g.kind() == "Skirt", tips})
		}
	}
}

// places returns where a tip is and where it would be as modelled, and its root, all in model space.
func (m *Marker) places(figure *display.Figure) (now, modelled, root rig.Vec3) {
	rest, anchor := figure.Model.Skeleton.Bones(), figure.Bones[m.Anchor]
	modelled = anchor.Apply(rest[m.Bone].Position.Add(m.offset).Sub(rest[m.Anchor].Position))
	return figure.Bones[m.Bone].Apply(m.offset), modelled, figure.Bones[m.Root].Pos
}

// judge returns a hem's fault with the centimetres by which it is out of place, or a size of 0.
func (h *hem) judge(figure *display.Figure) (fault Fault, size float64) {
	var crumples, hoists, shifts []float64
	grounded := 0
	for i := range h.tips {
		now, modelled, root := h.tips[i].places(figure)
		reach, up := modelled.Sub(root).Len(), figure.Bones[h.tips[i].Anchor].Rot.Rotate(rig.Vec3{Y: 1})
		crumples, shifts = append(crumples, 1-now.Sub(root).Len()/reach), append(shifts, now.Sub(modelled).Len())
		// It has to be up both on the body and in the world: in a handstand a skirt falls toward the waist.
		hoists = append(hoists, min(now.Sub(modelled).Dot(up), now.Y-modelled.Y)/reach)
		if root.Y < (1-mostCrumple/2)*reach {
			grounded++
		}
	}
	size = median(shifts) * rig.CentimetresPerUnit * figure.Scale
	switch {
	case 2*grounded > len(h.tips), h.isSkirt && thighIsRaised(figure):
		return Passes, 0
	case h.isSkirt && median(hoists) > mostHoist:
		return Hoisted, size
	case median(crumples) > mostCrumple:
		return Crumpled, size
	}
	return Passes, 0
}

func thighIsRaised(figure *display.Figure) bool {
	body, rest := figure.Model.Skeleton.Humanoid(), figure.Model.Skeleton.Bones()
	return slices.ContainsFunc(body.Sides[:], func(side rig.Limbs) bool {
		if side.Leg == rig.None || rest[side.Leg].Parent == rig.None {
			return false
		}
		return figure.Bones[rest[side.Leg].Parent].Rot.Inverse().Mul(figure.Bones[side.Leg].Rot).Angle() > raisedThigh
	})
}

func median(values []float64) float64 {
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

// misshapen returns the groups that are crumpled or hoisted at a moment.
func (p *probe) misshapen(m *Moment) (crossings []Crossing) {
	for i := range p.hems {
		h := &p.hems[i]
		if fault, size := h.judge(&m.frame.Figures[m.members[h.member].figure]); size > 0 && p.shows(h) {
			crossings = append(crossings, Crossing{Pair{Group: h.part, Through: Part{Model: h.part.Model}, Fault: fault}, size})
		}
	}
	return crossings
}

// shows reports whether any of a hem's group is drawn.
func (p *probe) shows(h *hem) bool {
	return slices.ContainsFunc(p.layers, func(l layer) bool {
		return l.member == h.member && l.group != nil && l.group.tag == h.part.Group &&
			slices.ContainsFunc(l.faces, func(id int32) bool { return p.opacities[p.faces[id].material] >= clearBelow })
	})
}

// displacements returns a line in the world from each tip of a group to where it would be as modelled.
func (p *probe) displacements(m *Moment, part Part) (lines [][2]rig.Vec3) {
	for _, h := range p.hems {
		for i := 0; i < len(h.tips) && h.part == part; i++ {
			figure := &m.frame.Figures[m.members[h.member].figure]
			now, modelled, _ := h.tips[i].places(figure)
			lines = append(lines, [2]rig.Vec3{figure.Place(now), figure.Place(modelled)})
		}
	}
	return lines
}

// dropPassingShapes removes the wrong shapes that do not last.
func dropPassingShapes(samples []Sample) {
	wrong := func(i int, group Part) bool {
		return i >= 0 && i < len(samples) && slices.ContainsFunc(samples[i].Crossings, func(c Crossing) bool { return c.Fault != Passes && c.Group == group })
	}
	for i := range samples {
		for _, c := range slices.Clone(samples[i].Crossings) {
			if c.Fault == Passes || wrong(i-1, c.Group) {
				continue
			}
			last := i
			for wrong(last+1, c.Group) {
				last++
			}
			for k := i; k <= last && samples[last].Step-samples[i].Step < lasting; k++ {
				samples[k].Crossings = slices.DeleteFunc(samples[k].Crossings, func(d Crossing) bool { return d.Fault != Passes && d.Group == c.Group })
			}
		}
	}
}
