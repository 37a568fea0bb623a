// Package bodies treats the colliders that stand for one body as one thing. Every group has its own copy of
// a body, and on the Kawaii solver several, shrunk to spare the bones that overlap it at rest.
package bodies

import (
	"regexp"
	"slices"
	"strconv"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
)

// Body is the copies of one body in a group. Its tables are complete.
type Body struct {
	param.Collider // the largest copy
	Group          *engine.Group
	Copies         []string // their names
}

var numbering = regexp.MustCompile(` \(\d+\)$`)

// Label returns the name without the number that tells copies apart.
func (b Body) Label() string { return numbering.ReplaceAllString(b.Name, "") }

func (b Body) is(other Body) bool {
	return b.Label() == other.Label() && *b.DrivingBone == *other.DrivingBone && *b.Shape == *other.Shape &&
		b.OffsetLocation.File().Sub(other.OffsetLocation.File()).Len() < 0.02
}

func bulk(c param.Collider) float64 { return *c.Radius + *c.EndRadius + c.Extent.File().Len() }

// Of returns a group's bodies, given its described colliders. One is enabled if any copy is.
func Of(g *engine.Group, tables []param.Collider) (bodies []Body) {
	for _, table := range tables {
		at := slices.IndexFunc(bodies, Body{Collider: table}.is)
		if at < 0 {
			at, bodies = len(bodies), append(bodies, Body{Collider: table, Group: g})
		}
		b := &bodies[at]
		enabled := *b.Enabled || *table.Enabled
		if bulk(table) > bulk(b.Collider) {
			b.Collider = table
		}
		b.Enabled, b.Copies = &enabled, append(b.Copies, table.Name)
	}
	return bodies
}

// Find returns the body of a group that has a copy of that name.
func Find(g *engine.Group, name string) (Body, bool) {
	for _, b := range Of(g, g.Describe().Colliders) {
		if slices.Contains(b.Copies, name) {
			return b, true
		}
	}
	return Body{}, false
}

// In returns the same body as another group has it.
func (b Body) In(g *engine.Group) (Body, bool) {
	for _, other := range Of(g, g.Describe().Colliders) {
		if b.is(other) {
			return other, true
		}
	}
	return Body{}, false
}

// eachCopy visits the copies in all of the model's groups.
func (b Body) eachCopy(visit func(g *engine.Group, table param.Collider)) {
	for _, g := range b.Group.Model().Groups() {
		for _, table := range g.Describe().Colliders {
			if b.is(Body{Collider: table}) {
				visit(g, table)
			}
		}
	}
}

func set(g *engine.Group, name string, change param.Collider) *message.Edit {
	return message.Setting(message.NewEdit("COLLIDER_SET", g.Selector(), name), change)
}

// Reshape returns the edits that give the body the place, shape and sizes that a table sets, in every group.
// A smaller copy stays smaller by as much.
func (b Body) Reshape(change param.Collider) (edits []*message.Edit) {
	change.Enabled, change.Only = nil, nil
	if len(param.ValuesOf(change)) == 0 {
		return nil
	}
	b.eachCopy(func(g *engine.Group, table param.Collider) {
		own := change
		size := func(wanted, lead, present *float64) *float64 {
			if wanted == nil || *present == *lead {
				return wanted
			}
			return new(Tidy(max(*wanted+*present-*lead, 0)))
		}
		own.Radius, own.EndRadius = size(change.Radius, b.Radius, table.Radius), size(change.EndRadius, b.EndRadius, table.EndRadius)
		if change.Extent != nil {
			own.Extent = &param.Vector{}
			for i := range own.Extent {
				own.Extent[i] = *size(&change.Extent[i], &b.Extent[i], &table.Extent[i])
			}
		}
		edits = append(edits, set(g, table.Name, own))
	})
	return edits
}

// Tidy keeps two decimals, so that a dragged value reads well in a scene file.
func Tidy(value float64) float64 {
	short, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'f', 2, 64), 64)
	return short + 0 // without a sign on zero
}

// Meet returns the edits that make a group avoid the body, or ignore it.
func (b Body) Meet(g *engine.Group, avoid bool) (edits []*message.Edit) {
	own, known := b.In(g)
	if !known && avoid {
		return []*message.Edit{add(g, b.Label(), b.Collider)}
	}
	for _, name := range own.Copies {
		edits = append(edits, set(g, name, param.Collider{Enabled: &avoid}))
	}
	return edits
}

// add returns the edit that gives a group a new collider, for all of its bones.
func add(g *engine.Group, label string, table param.Collider) *message.Edit {
	taken := g.Describe().Colliders
	name := asset.FreeName(label, " (%d)", func(name string) bool { return param.Lookup(taken, name) != nil })
	table.Enabled, table.Only = nil, nil
	return set(g, name, table)
}

// Revert returns the edits that delete the body, or put a fitted one back as it was, in every group.
func (b Body) Revert() (edits []*message.Edit) {
	b.eachCopy(func(g *engine.Group, table param.Collider) {
		edits = append(edits, message.NewEdit("COLLIDER_DELETE", g.Selector(), table.Name))
	})
	return edits
}
