package cloth

import (
	"math"
	"math/bits"
	"slices"

	"github.com/kazami/kazami/internal/core/space"
	"github.com/kazami/kazami/rig"
)

// figure is a model's skeleton as a body. The mesh cannot tell what cloth fits: most models have no body under
// their clothes.
type figure struct {
	*rig.Humanoid
	skeleton *rig.Skeleton
	height   float64
	axis     rig.Vec3 // a point of the upright line through the trunk
	waist    float64  // the height from which a coat hangs
}

// Distances from the axis of a part of the body, as shares of the figure's height.
const (
	// Cloth within these goes with the part, however loose.
	trunkReach, headReach = 0.12, 0.085
	// A sleeve that hangs deeper than deepSleeve is a bag, and is held along the arm within bagTop.
	deepSleeve, bagTop = 0.1, 0.042
)

// limbSize has the same for an arm or a leg.
type limbSize struct {
	flesh float64 // at the wrist or the ankle
	flare float64 // a sleeve or a trouser leg that is this wide at its end hangs loose
	reach float64
}

func sizeOf(place rig.Place) limbSize {
	if place.Part.IsLeg() {
		return limbSize{0.03, 0.065, 0.09}
	}
	return limbSize{0.018, 0.038, 0.065}
}

// cuffStart is the share of a forearm or a shin at which cloth has got clear of the joint.
const cuffStart = 0.2

func newFigure(model *rig.Model) figure {
	_, top := model.Bounds()
	f := figure{Humanoid: model.Skeleton.Humanoid(), skeleton: model.Skeleton, height: top.Y, waist: math.Inf(-1)}
	if f.Head != rig.None && f.at(f.Head).Y > 0 {
		f.height = f.at(f.Head).Y / 0.87
	}
	for _, bone := range []int{f.Spine, f.Hips} {
		if bone != rig.None {
			f.axis, f.waist = f.at(bone), f.at(bone).Y
		}
	}
	if leg := f.Sides[rig.Left].Leg; leg != rig.None { // authors put the bone of the hips anywhere from the ribs down
		f.waist = f.at(leg).Y + 0.07*f.height
	}
	return f
}

func (f *figure) at(bone int) rig.Vec3 { return f.skeleton.Bones()[bone].Position }

func (f *figure) placeOf(bone int) rig.Place {
	if bone == rig.None {
		return rig.Place{Side: rig.Middle, Bone: rig.None}
	}
	return f.skeleton.Place(bone)
}

// limb returns the joints of the arm or the leg that a place is on, from the trunk outward.
func (f *figure) limb(place rig.Place) (joints [3]rig.Vec3, found bool) {
	if !place.Part.Sided() || place.Side == rig.Middle {
		return joints, false
	}
	side := &f.Sides[place.Side]
	bones := [3]int{side.Arm, side.Elbow, side.Wrist}
	if place.Part.IsLeg() {
		bones = [3]int{side.Leg, side.Knee, side.Ankle}
	}
	switch {
	case bones[0] == rig.None || bones[1] == rig.None:
		return joints, false
	case bones[2] == rig.None:
		return [3]rig.Vec3{f.at(bones[0]), f.at(bones[1]), f.at(bones[0]).Lerp(f.at(bones[1]), 2)}, true
	}
	return [3]rig.Vec3{f.at(bones[0]), f.at(bones[1]), f.at(bones[2])}, true
}

// besideLimb returns the nearest place on a limb's axis, and its share of the way along the lower half: 1 at the
// wrist or the ankle, and not above 0 on the upper half.
func besideLimb(at rig.Vec3, joints [3]rig.Vec3) (on rig.Vec3, share float64) {
	const fingertips = 1.8
	upper := joints[0].Lerp(joints[1], clamp(shareAlong(at, joints[0], joints[1]), 0, 1))
	share = clamp(shareAlong(at, joints[1], joints[2]), 0, fingertips)
	if on = joints[1].Lerp(joints[2], share); distance(at, upper) < distance(at, on) {
		return upper, 0
	}
	return on, share
}

// outfit is how a piece is worn.
type outfit struct {
	*figure
	wraps    float64 // the height above which it goes round the trunk
	trousers bool    // it goes round one leg or each, or is a small thing on one
	tubes    [4]tube // by limbIndex
}

// tube is how cloth lies round a limb.
type tube uint8

const (
	tight tube = iota
	cuff       // it flares toward its end
	bag        // it hangs from the arm, as a kimono's sleeve does
)

func limbIndex(place rig.Place) int {
	if place.Part.IsLeg() {
		return 2 + int(place.Side)
	}
	return int(place.Side)
}

// measureTubes sorts the cloth on each limb by how wide it is along the limb's lower half.
func (o *outfit) measureTubes(m *mesh, faces []int32) {
	const bands = 8 // in a forearm or a shin
	var widths [len(o.tubes)][2 * bands]float64
	for _, face := range faces {
		for _, point := range m.faces[face].corners {
			place := m.placeAt(point)
			if joints, found := o.limb(place); found && place.Part != rig.Shoulder && place.Part != rig.Foot {
				on, share := besideLimb(m.points[point], joints)
				width := &widths[limbIndex(place)][int(share*bands)]
				*width = max(*width, distance(m.points[point], on)/o.height)
			}
		}
	}
	for limb, part := range [...]rig.Part{rig.Forearm, rig.Forearm, rig.Shin, rig.Shin} {
		along := widths[limb][:]
		for len(along) > 0 && along[len(along)-1] == 0 {
			along = along[:len(along)-1]
		}
		if len(along) == 0 {
			continue
		}
		widest, end := slices.Max(along), slices.Max(along[max(len(along)-2, 0):])
		switch {
		case part == rig.Forearm && widest > deepSleeve:
			o.tubes[limb] = bag
		case len(along) > bands/2 && end > sizeOf(rig.Place{Part: part}).flare && end > 0.85*slices.Max(along[1:]):
			o.tubes[limb] = cuff
		}
	}
}

// tubeOn returns how the cloth lies round the limb that a bone is on, and that limb's joints.
func (o *outfit) tubeOn(bone int) (own tube, joints [3]rig.Vec3, found bool) {
	place := o.placeOf(bone)
	if joints, found = o.limb(place); !found || place.Part.IsLeg() && !o.trousers {
		return tight, joints, false
	}
	if place.Part == rig.Shoulder {
		return tight, joints, true
	}
	return o.tubes[limbIndex(place)], joints, true
}

// outfitOf returns how some faces are worn, or nil if they are not.
func (m *mesh) outfitOf(faces []int32, around box) *outfit {
	o := &outfit{figure: &m.figure, wraps: math.Inf(1)}
	var onBody, inHand int
	for _, face := range faces {
		point := m.faces[face].corners[0]
		place := m.placeAt(point)
		if place.Part == rig.Hand {
			inHand++
		} else if place.Part != rig.NoPart {
			onBody++
		}
	}
	if around.size() < 0.25*o.height || onBody > 0 { // a glove, and no flag in the hand
		onBody += inHand
	}
	encloses := o.Hips != rig.None && around.width() < o.height && o.axis.Max(around.low).Min(around.high).Sub(o.axis).Cross(rig.Vec3{Y: 1}) == rig.Vec3{}
	if 2*onBody < len(faces) && !encloses || o.height <= 0 {
		return nil
	}
	o.measureTubes(m, faces)
	o.trousers = around.span().X < 0.1*o.height && math.Abs(around.centre().X-o.axis.X) > 0.02*o.height && around.high.Y < o.waist-0.07*o.height ||
		m.partsLegs(faces)
	for height := min(around.high.Y, o.height); height >= max(o.waist, around.low.Y); height -= 0.005 * o.height {
		if m.goesRoundTrunk(faces, height) {
			o.wraps = height
		}
	}
	return o
}

// partsLegs reports whether some faces come between the legs.
func (m *mesh) partsLegs(faces []int32) bool {
	left, hasLeft := m.figure.limb(rig.Place{Part: rig.Thigh, Side: rig.Left})
	right, hasRight := m.figure.limb(rig.Place{Part: rig.Thigh, Side: rig.Right})
	if !hasLeft || !hasRight {
		return false
	}
	for half := range 2 {
		for _, share := range []float64{0.4, 0.7} {
			from, to := left[half].Lerp(left[half+1], share), right[half].Lerp(right[half+1], share)
			forth, back := space.NewRay(narrow(from), narrow(to.Sub(from))), space.NewRay(narrow(to), narrow(from.Sub(to)))
			for _, face := range faces {
				c := m.faces[face].corners
				triangle := &space.Triangle{m.narrow[c[0]], m.narrow[c[1]], m.narrow[c[2]]}
				_, _, ahead := forth.Hit(triangle)
				if _, _, behind := back.Hit(triangle); ahead && behind {
					return true
				}
			}
		}
	}
	return false
}

// goesRoundTrunk reports whether some faces close round the trunk at a height, as an open coat does and a cape does not.
func (m *mesh) goesRoundTrunk(faces []int32, height float64) bool {
	const sectors, fewest, samples = 24, 15, 6
	var covered uint32
	for _, face := range faces {
		c := m.faces[face].corners
		ends, found := crossing(m.points, c, [3]float64{m.points[c[0]].Y, m.points[c[1]].Y, m.points[c[2]].Y}, height)
		for k := 0; found && k <= samples; k++ {
			if away := ends[0].Lerp(ends[1], float64(k)/samples).Sub(m.figure.axis); math.Hypot(away.X, away.Z) < trunkReach*m.figure.height {
				covered |= 1 << (int(sectors*(math.Atan2(away.X, away.Z)/(2*math.Pi)+1)) % sectors)
			}
		}
	}
	return bits.OnesCount32(covered) >= fewest
}

// fits reports whether cloth at a place, skinned to a bone, goes with the body.
func (o *outfit) fits(at rig.Vec3, bone int) bool {
	place := o.placeOf(bone)
	own, joints, onLimb := o.tubeOn(bone)
	away := at.Sub(o.axis)
	switch {
	case place.Part == rig.Head && distance(at, o.at(place.Bone).Add(rig.Vec3{Y: 0.05 * o.height})) < headReach*o.height:
		return true
	case at.Y >= o.wraps && !place.Part.IsArm() && math.Hypot(away.X, away.Z) < trunkReach*o.height:
		return true
	case o.trousers && (place.Part == rig.Foot || place.Part == rig.Hips && at.Y < o.waist):
		return true
	case !onLimb:
		return false
	}
	on, share := besideLimb(at, joints)
	apart := distance(at, on) / o.height
	if own == bag {
		return apart < bagTop
	}
	return apart < sizeOf(place).reach && (own == tight || share < cuffStart)
}

// depthInCuff returns how far along its limb a place on a cuff is from where that comes loose.
func (o *outfit) depthInCuff(at rig.Vec3, bone int) (depth float64, isCuff bool) {
	own, joints, _ := o.tubeOn(bone)
	return (shareAlong(at, joints[1], joints[2]) - cuffStart) * distance(joints[1], joints[2]), own == cuff
}

// carrier returns the bone that cloth hangs from where it was skinned to a bone. A skirt does not hang from a leg, and
// a cuff is not wrung between twist bones.
func (o *outfit) carrier(bone int) int {
	place := o.placeOf(bone)
	switch own, _, _ := o.tubeOn(bone); {
	case own == cuff && place.Part.IsArm():
		return o.Sides[place.Side].Elbow
	case own == cuff:
		return o.Sides[place.Side].Knee
	case place.Part.IsLeg() && !o.trousers && o.Hips != rig.None:
		return o.Hips
	}
	return bone
}

// kindOf returns what a chain is part of, by the bone that carries it and the place where it starts.
func (o *outfit) kindOf(bone int, root rig.Vec3) rig.ClothKind {
	own, _, _ := o.tubeOn(bone)
	switch part := o.placeOf(bone).Part; {
	case own == cuff:
		return rig.Cuff
	case part.IsArm():
		return rig.Sleeve
	case part.IsLeg() || part == rig.Head:
		return rig.Ribbon
	case root.Y < o.waist+0.08*o.height || part == rig.Hips:
		return rig.Skirt
	}
	return rig.Cloak
}

// outward returns the way to a place from the part of the body that a bone is on.
func (o *outfit) outward(at rig.Vec3, bone int) rig.Vec3 {
	if joints, onLimb := o.limb(o.placeOf(bone)); onLimb {
		on, _ := besideLimb(at, joints)
		return at.Sub(on)
	}
	return across(at.Sub(o.axis), rig.Vec3{Y: 1})
}

// roomInCuff returns how far the end of a chain is from the limb that carries it.
func (o *outfit) roomInCuff(end rig.Vec3, bone int) float64 {
	return max(o.outward(end, bone).Len()-sizeOf(o.placeOf(bone)).flesh*o.height, centimetre/2)
}
