package reduce

import (
	"math"
	"slices"
	"strings"

	"github.com/kazami/kazami/internal/app/clipping"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
)

// growthStep is how many centimetres one position of a knob adds to a collider, in a figure of 160 cm.
const growthStep = 1.3

// body is what the knobs need to know about a model.
type body struct {
	rig       *rig.Model
	scale     float64 // its height over 160 cm
	boneParts []clipping.Part
	fitted    []sim.Collider // to its mesh
}

func newBody(alias string, model *rig.Model) *body {
	low, high := model.Bounds()
	b := &body{rig: model, scale: (high.Y - low.Y) * rig.CentimetresPerUnit / 160, boneParts: clipping.BoneParts(alias, model)}
	for _, def := range (sim.Derivation{Solver: sim.Natural}).Groups(model) {
		for _, c := range def.Colliders { // an author's bodies never taper
			if c.Shape == sim.TaperedCapsule && !slices.ContainsFunc(b.fitted, func(known sim.Collider) bool { return known.Name == c.Name }) {
				b.fitted = append(b.fitted, c)
			}
		}
	}
	return b
}

// sideless makes left and right one part, so that they stay alike.
func sideless(part clipping.Part) clipping.Part {
	part.Limb = strings.TrimPrefix(strings.TrimPrefix(part.Limb, "left "), "right ")
	return part
}

// on returns the colliders of a part, with the sides that they are on.
func (b *body) on(part clipping.Part, colliders []sim.Collider) (own []sim.Collider, sides []clipping.Part) {
	for _, c := range colliders {
		if c.Bone != rig.None && sideless(b.boneParts[c.Bone]) == part && c.Shape != sim.InnerSphere && c.Shape != sim.Plane {
			if own = append(own, c); !slices.Contains(sides, b.boneParts[c.Bone]) {
				sides = append(sides, b.boneParts[c.Bone])
			}
		}
	}
	return own, sides
}

// colliderKnobs returns two knobs for each part. One grows the group's colliders there. The other adds capsules fitted to
// the mesh, only for the bones that are clear of them at rest, so that they can be large and leave the shape alone.
func (b *body) colliderKnobs(g *engine.Group, def *sim.GroupDef, parts []clipping.Part) (knobs []knob) {
	const mostParts = 5
	tables, cloth := g.Describe().Colliders, clothOf(g)
	for _, part := range parts[:min(len(parts), mostParts)] {
		fitted, sides := b.on(part, b.fitted)
		var additions []addition
		for _, c := range fitted {
			if a, allowed := newAddition(c, g, tables, cloth); allowed {
				additions = append(additions, a)
			}
		}
		if len(additions) > 0 {
			knobs = append(knobs, knob{0, 4, true, part, func(position float64) Change {
				by := short((position - 1) * growthStep * b.scale)
				return Change{Value: Avoids, Parts: sides, To: by, write: func(table *param.Group) {
					for _, a := range additions {
						a.write(table, by, def.Settings.Radius, b.rig.Skeleton)
					}
				}}
			}})
		}
		if own, sides := b.on(part, def.Colliders); len(own) > 0 {
			knobs = append(knobs, knob{-1, 3, true, part, func(position float64) Change {
				by := short(position * growthStep * b.scale)
				return Change{Value: Colliders, Parts: sides, To: by, write: func(table *param.Group) { grow(table, own, by) }}
			}})
		}
	}
	return knobs
}

func hundredths(value float64) float64 { return math.Round(value*100)/100 + 0 }

func grown(size, by float64) *float64 { return new(hundredths(max(size+by, size/2))) }

func grow(table *param.Group, colliders []sim.Collider, by float64) {
	for _, c := range colliders {
		own := entry(&table.Colliders, func(t param.Collider) bool { return t.Name == c.Name }, param.Collider{Name: c.Name})
		switch c.Shape {
		case sim.Box:
			own.Extent = &param.Vector{*grown(c.Extent.X, by), *grown(c.Extent.Y, by), *grown(c.Extent.Z, by)}
		case sim.TaperedCapsule:
			own.Radius, own.EndRadius = grown(c.Radius, by), grown(c.EndRadius, by)
		default:
			own.Radius = grown(c.Radius, by)
		}
	}
}
