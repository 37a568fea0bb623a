package particle

import (
	"math"
	"slices"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/air"
)

// edge is how far from the box's sides and top the particles start to fade.
const edge = 50

// streakSpeed, in cm/s, is the air's speed at which streaks are fully seen.
const streakSpeed = 300

// View is a cloud as it is drawn, in model units.
type View struct {
	Kind    Kind
	Color   [3]float32
	Sprites []Sprite
}

// Sprite is one particle.
type Sprite struct {
	Position rig.Vec3
	// Along and Across are half of its length and of its width. For a streak they lead from its head to its middle
	// and to its end.
	Along, Across rig.Vec3
	Size          float64 // its length, or a streak's width
	Opacity       float64
	Variety       float64 // from 0 to 1, for its shade and outline
	life          uint32
}

// Capture fills a view, reusing its memory.
func (c *Cloud) Capture(view *View) {
	view.Kind, view.Color = c.def.Kind, c.def.Color
	view.Sprites = slices.Grow(view.Sprites[:0], len(c.items))
	for i := range c.items {
		view.Sprites = append(view.Sprites, c.sprite(i))
	}
}

func (c *Cloud) sprite(index int) Sprite {
	const toUnits = 1.0 / rig.CentimetresPerUnit
	p, random := &c.items[index], c.draws(index, math.MaxUint32)
	at, spent := rig.Widen(p.position), float64(p.spent)
	inside := min(at.X-c.low.X, c.high.X-at.X, at.Z-c.low.Z, c.high.Z-at.Z, c.high.Y-at.Y)
	if c.low.Y < 0 {
		inside = min(inside, at.Y-c.low.Y)
	}
	// The last twentieth are smaller, so that none pops in or out while the amount changes.
	grown := min((c.def.Amount-float64(index))/(1+math.Floor(c.def.Amount/20)), 1)
	s := Sprite{
		Position: at.Scale(toUnits), Opacity: min(max(inside/edge, 0), 1), Variety: random.next(), life: p.births,
		Size: kinds[c.def.Kind].length * c.def.Size * (0.7 + 0.6*random.next()) * grown * toUnits,
	}
	if c.def.Kind == Streaks {
		s.Along, s.Across = rig.Widen(p.trail[0]).Scale(toUnits), rig.Widen(p.trail[1]).Scale(toUnits)
		s.Opacity *= min(max(1.5*air.Sine(spent/2), 0), 1) * min(rig.Widen(p.trail[1]).Len()/(2*trailLag*streakSpeed), 1)
		return s
	}
	s.Opacity *= min(3*(1-spent), 1)
	turned, heading := 2*math.Pi*float64(p.turned), 2*math.Pi*random.next()
	level := rig.AxisAngle(rig.V(0, 1, 0), heading+turned*rollsPerTurn)
	tumbling := level.Mul(rig.AxisAngle(rig.V(1, 0, 0), 2*random.next()-1)).Mul(rig.AxisAngle(rig.V(random.next(), 0, 1).Unit(), turned))
	turn := tumbling.Slerp(level, float64(p.lying))
	s.Along, s.Across = turn.Rotate(rig.V(0, 0, s.Size/2)), turn.Rotate(rig.V(s.Size/2, 0, 0))
	return s
}

// BlendFrom moves v back toward the step before it, leaving it share of the way from there.
func (v *View) BlendFrom(previous *View, share float64) {
	if previous.Kind != v.Kind {
		return
	}
	for i := range min(len(v.Sprites), len(previous.Sprites)) {
		was, is := &previous.Sprites[i], &v.Sprites[i]
		if was.life == is.life {
			is.Position, is.Along, is.Across = was.Position.Lerp(is.Position, share), was.Along.Lerp(is.Along, share), was.Across.Lerp(is.Across, share)
			is.Opacity = was.Opacity + (is.Opacity-was.Opacity)*share
		}
	}
}
