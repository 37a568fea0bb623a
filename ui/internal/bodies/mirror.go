package bodies

import (
	"math"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
)

// mirroredBone returns the bone on the other side: by its name, or else by its place. One in the middle is its own.
func mirroredBone(skeleton *rig.Skeleton, name string) string {
	if other := rig.MirrorName(name); other != name && skeleton.Find(other) != rig.None || skeleton.Find(name) == rig.None {
		return other
	}
	const near = 0.1 // units
	bones, own := skeleton.Bones(), skeleton.Find(name)
	wanted, best := bones[own].Position, near
	if wanted.X = -wanted.X; math.Abs(wanted.X) < near {
		return name
	}
	for i, bone := range bones {
		// Of several in one place, the twin has as many below it.
		unlike := math.Min(math.Abs(float64(len(skeleton.Subtree(i))-len(skeleton.Subtree(own)))), 10) * near / 100
		if away := bone.Position.Sub(wanted).Len() + unlike; away < best {
			name, best = bone.Name, away
		}
	}
	return name
}

// Mirrored returns what a table sets, for the other side of the model.
func (b Body) Mirrored(table param.Collider) param.Collider {
	if bone := table.DrivingBone; bone != nil {
		table.DrivingBone = new(mirroredBone(b.Group.Model().Rig().Skeleton, *bone))
	}
	if at := table.OffsetLocation; at != nil {
		table.OffsetLocation = &param.Vector{0 - at[0], at[1], at[2]}
	}
	if turn := table.OffsetRotation; turn != nil {
		table.OffsetRotation = &param.Vector{turn[0], 0 - turn[1], 0 - turn[2]}
	}
	return table
}

// Twin returns the body on the other side of the model, from the same group if that has it.
func (b Body) Twin() (twin Body, found bool) {
	wanted, best := b.Mirrored(b.Collider), math.Inf(1)
	for _, g := range append([]*engine.Group{b.Group}, b.Group.Model().Groups()...) {
		for _, other := range Of(g, g.Describe().Colliders) {
			away := other.OffsetLocation.File().Sub(wanted.OffsetLocation.File()).Len()
			named := other.Label() == rig.MirrorName(b.Label()) && other.Label() != b.Label()
			if *other.DrivingBone != *wanted.DrivingBone || b.is(other) || !named && (*other.Shape != *b.Shape || away > b.twinReach()) {
				continue
			}
			if named {
				away /= 100
			}
			if away < best {
				twin, found, best = other, true, away
			}
		}
	}
	return twin, found
}

// twinReach is how far a twin may be from its mirrored place, in centimetres. On a bone in the middle it has to be on the other side.
func (b Body) twinReach() float64 {
	const reach = 8
	if *b.Mirrored(b.Collider).DrivingBone == *b.DrivingBone {
		return min(math.Abs(b.OffsetLocation[0]), reach) - 0.5
	}
	return reach
}

// Central reports whether the body lies across the middle of the model, and so has no other side.
func (b Body) Central() bool { return b.twinReach() < 0 }

// ReshapeBoth is Reshape for the body and, if it has one, its twin.
func (b Body) ReshapeBoth(change param.Collider) []*message.Edit {
	edits := b.Reshape(change)
	if len(edits) == 0 {
		return nil
	}
	if twin, found := b.Twin(); found {
		edits = append(edits, twin.Reshape(b.Mirrored(change))...)
	}
	return edits
}

// CopyAcross returns the edits that make the other side match the body. Without a twin it adds one to each group that meets the body.
func (b Body) CopyAcross() (edits []*message.Edit) {
	mirrored := b.Mirrored(b.Collider)
	if twin, found := b.Twin(); found {
		return twin.Reshape(mirrored)
	}
	label := rig.MirrorName(b.Label())
	for _, g := range b.Group.Model().Groups() {
		if own, known := b.In(g); known && *own.Enabled {
			edits = append(edits, add(g, label, b.Mirrored(own.Collider)))
		}
	}
	return edits
}
