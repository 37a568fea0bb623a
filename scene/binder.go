package scene

import (
	"fmt"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
)

// binder is the door between a document's tables and the solvers' definitions. Each table lists
// its pairs of fields once, and the binder copies them either way.
type binder struct {
	describe bool // fill the table from the definition; otherwise apply what the table sets
	skeleton *rig.Skeleton
	err      error
}

// convert binds a field through a pair of conversions.
func convert[T, D any](b *binder, key string, table **T, def *D, toDef func(T) (D, error), toTable func(D) T) {
	if b.describe {
		*table = new(toTable(*def))
		return
	}
	if *table == nil || b.err != nil {
		return
	}
	value, err := toDef(**table)
	if err != nil {
		b.err = at(err, key)
		return
	}
	*def = value
}

// exact binds a field through conversions that cannot fail.
func exact[T, D any](b *binder, table **T, def *D, toDef func(T) D, toTable func(D) T) {
	convert(b, "", table, def, func(value T) (D, error) { return toDef(value), nil }, toTable)
}

func same[T any](b *binder, table **T, def *T) {
	keep := func(value T) T { return value }
	exact(b, table, def, keep, keep)
}

func named[D fmt.Stringer](b *binder, key string, table **string, def *D, parse func(string) (D, error)) {
	convert(b, key, table, def, parse, D.String)
}

func (b *binder) vector(table **Vector, def *rig.Vec3) { exact(b, table, def, Vector.File, VectorOf) }

// sizes binds three values that have no handedness.
func (b *binder) sizes(table **Vector, def *rig.Vec3) {
	exact(b, table, def, Vector.plain, func(v rig.Vec3) Vector { return Vector{v.X, v.Y, v.Z} })
}

func (b *binder) seed(table **int, def *int32) {
	exact(b, table, def, func(n int) int32 { return int32(n) }, func(n int32) int { return int(n) })
}

func (b *binder) interval(table **[2]float64, low, high *float64) {
	pair := [2]float64{*low, *high}
	same(b, table, &pair)
	*low, *high = pair[0], pair[1]
}

// curve binds a curve, with its values times sign.
func (b *binder) curve(table **Curve, def *sim.Curve, sign float64) {
	exact(b, table, def, func(c Curve) (keys sim.Curve) {
		for _, key := range c {
			keys = append(keys, sim.Key{Time: key[0], Value: key[1] * sign})
		}
		return keys
	}, func(keys sim.Curve) Curve {
		c := Curve{}
		for _, key := range keys {
			c = append(c, [2]float64{key.Time, key.Value*sign + 0})
		}
		return c
	})
}

func (b *binder) findBone(name string) (int, error) {
	switch {
	case name == "":
		return rig.None, nil
	case b.skeleton == nil:
		return rig.None, fmt.Errorf("bone %q: there are no bones here", name)
	}
	return b.skeleton.Lookup(name)
}

func (b *binder) boneName(bone int) string {
	if bone == rig.None || b.skeleton == nil {
		return ""
	}
	return b.skeleton.Bones()[bone].Name
}

func (b *binder) bones(key string, table **[]string, def *[]int) {
	convert(b, key, table, def, func(names []string) (bones []int, err error) {
		for _, name := range names {
			bone, err := b.findBone(name)
			if err != nil {
				return nil, err
			}
			bones = append(bones, bone)
		}
		return bones, nil
	}, func(bones []int) []string {
		names := []string{}
		for _, bone := range bones {
			names = append(names, b.boneName(bone))
		}
		return names
	})
}

func (t *Settings) bind(b *binder, def *sim.Settings) {
	same(b, &t.Damping, &def.Damping)
	same(b, &t.Stiffness, &def.Stiffness)
	same(b, &t.WorldDampingLocation, &def.WorldDampingLocation)
	same(b, &t.WorldDampingRotation, &def.WorldDampingRotation)
	same(b, &t.Radius, &def.Radius)
	same(b, &t.LimitAngle, &def.LimitAngle)
}

func (t *Group) bind(b *binder, def *sim.GroupDef) {
	b.bones("Roots", &t.Roots, &def.Roots)
	b.bones("Exclude", &t.Exclude, &def.Exclude)
	same(b, &t.TipLength, &def.TipLength)
	t.Settings.bind(b, &def.Settings)
	for setting, curve := range []**Curve{
		&t.DampingCurve, &t.StiffnessCurve, &t.WorldDampingLocationCurve, &t.WorldDampingRotationCurve, &t.RadiusCurve, &t.LimitAngleCurve,
	} {
		b.curve(curve, &def.Curves[setting], 1)
	}
	b.vector(&t.Gravity, &def.Gravity)
	same(b, &t.LegacyGravity, &def.LegacyGravity)
	same(b, &t.Support, &def.Support)
	b.curve(&t.SupportCurve, &def.SupportCurve, 1)
	b.vector(&t.SimpleExternalForce, &def.SimpleForce)
	same(b, &t.WorldCollision, &def.WorldCollision)
	named(b, "PlanarConstraint", &t.PlanarConstraint, &def.Planar, sim.ParseAxis)
	same(b, &t.LinkTips, &def.LinkTips)
	named(b, "Compliance", &t.Compliance, &def.Compliance, sim.ParseCompliance)
	same(b, &t.PassesBefore, &def.PassesBefore)
	same(b, &t.PassesAfter, &def.PassesAfter)
	same(b, &t.Substepping, &def.Substepping)
	same(b, &t.TargetFramerate, &def.Framerate)
	same(b, &t.MaxSubsteps, &def.MaxSubsteps)
	same(b, &t.TimeScale, &def.TimeScale)
	same(b, &t.WarmUpFrames, &def.WarmUp)
	same(b, &t.TeleportDistanceThreshold, &def.TeleportDistance)
	same(b, &t.TeleportRotationThreshold, &def.TeleportAngle)
	b.sizes(&t.MoveScale, &def.MoveScale)
	same(b, &t.CutDistance, &def.CutDistance)
	same(b, &t.CutAngle, &def.CutAngle)
}

func (t *WindShape) bind(b *binder, def *sim.WindParams) {
	same(b, &t.ConstantForce, &def.ConstantForce)
	same(b, &t.SwayForce, &def.SwayForce)
	same(b, &t.SwayPeriod, &def.SwayPeriod)
	same(b, &t.RippleForce, &def.RippleForce)
	same(b, &t.RipplePeriod, &def.RipplePeriod)
	same(b, &t.RippleTipPhaseDelay, &def.RippleTipPhaseDelay)
	b.interval(&t.StrengthCycleRange, &def.StrengthCycleMin, &def.StrengthCycleMax)
	same(b, &t.StrengthCyclePeriod, &def.StrengthCyclePeriod)
	same(b, &t.RandomForce, &def.RandomForce)
	same(b, &t.RandomForcePeriod, &def.RandomForcePeriod)
	same(b, &t.WindDirectionNoiseAngle, &def.DirectionNoiseAngle)
}

func (t *WindValues) bind(b *binder, def *sim.WindParams) {
	same(b, &t.Enabled, &def.Enabled)
	b.vector(&t.WindDirection, &def.Direction)
	t.WindShape.bind(b, def)
	same(b, &t.WindDirectionNoisePeriod, &def.DirectionNoisePeriod)
	same(b, &t.SwayPhaseOffset, &def.SwayPhaseOffset)
	same(b, &t.RipplePhaseOffset, &def.RipplePhaseOffset)
	same(b, &t.StrengthCyclePhaseOffset, &def.StrengthCyclePhaseOffset)
	same(b, &t.TimeScale, &def.TimeScale)
	b.seed(&t.Seed, &def.Seed)
}

func (t *Reach) bind(b *binder, def *sim.Reach) {
	named(b, "ExternalForceSpace", &t.ExternalForceSpace, &def.Space, sim.ParseSpace)
	b.curve(&t.ForceRateByBoneLengthRate, &def.Rate, 1)
	b.bones("ApplyBoneFilter", &t.ApplyBoneFilter, &def.Only)
	b.bones("IgnoreBoneFilter", &t.IgnoreBoneFilter, &def.Ignore)
}

func (t *Wind) bind(b *binder, def *sim.Wind) {
	t.WindValues.bind(b, &def.WindParams)
	t.Reach.bind(b, &def.Reach)
	named(b, "WindSource", &t.WindSource, &def.Source, sim.ParseWindSource)
	exact(b, &t.SharedWindTag, &def.SharedTag, sharedTag, sharedTag)
}

func (t *Force) bind(b *binder, def *sim.Force) {
	named(b, "Kind", &t.Kind, &def.Kind, sim.ParseForceKind)
	if !b.describe {
		*def = sim.DefaultForce(def.Kind)
	}
	same(b, &t.Enabled, &def.Enabled)
	b.vector(&t.Vector, &def.Vector)
	t.Reach.bind(b, &def.Reach)
	b.interval(&t.RandomForceScaleRange, &def.ScaleMin, &def.ScaleMax)
	b.seed(&t.Seed, &def.Seed)
	same(b, &t.OneShot, &def.OneShot)
	same(b, &t.Interval, &def.Interval)
	b.curve(&t.CurveX, &def.Curves[0], 1)
	b.curve(&t.CurveY, &def.Curves[1], 1)
	b.curve(&t.CurveZ, &def.Curves[2], -1)
	same(b, &t.TimeScale, &def.TimeScale)
	named(b, "CurveEvaluateType", &t.CurveEvaluateType, &def.Sampling, sim.ParseSampling)
	same(b, &t.SubstepCount, &def.Samples)
}

func (t *Collider) bind(b *binder, def *sim.Collider) {
	named(b, "Shape", &t.Shape, &def.Shape, sim.ParseShape)
	convert(b, "DrivingBone", &t.DrivingBone, &def.Bone, b.findBone, b.boneName)
	b.vector(&t.OffsetLocation, &def.Offset.Pos)
	exact(b, &t.OffsetRotation, &def.Offset.Rot, Vector.turn, func(turn rig.Quat) Vector { return anglesOf(turn).rounded() })
	same(b, &t.Radius, &def.Radius)
	same(b, &t.EndRadius, &def.EndRadius)
	same(b, &t.Length, &def.Length)
	b.sizes(&t.Extent, &def.Extent)
	b.bones("Only", &t.Only, &def.Only)
}

func (t *Link) bind(b *binder, def *sim.Link) {
	ends, bones := new(t.Bones[:]), []int{def.A, def.B}
	b.bones("bones", &ends, &bones)
	def.A, def.B = bones[0], bones[1]
	named(b, "Compliance", &t.Compliance, &def.Compliance, sim.ParseCompliance)
	same(b, &t.Length, &def.Length)
	same(b, &t.Slack, &def.Slack)
}

func (t *Notify) bind(b *binder, def *sim.Notify) {
	named(b, "Kind", &t.Kind, &def.Kind, sim.ParseNotifyKind)
	if !b.describe {
		*def = sim.DefaultNotify(def.Kind)
	}
	same(b, &t.Frame, &def.Frame)
	same(b, &t.EndFrame, &def.EndFrame)
	same(b, &t.FilterTags, &def.Filter.Tags)
	same(b, &t.ExactMatch, &def.Filter.Exact)
	spans := [...]*float64{&def.Multiplier.Duration, &def.Multiplier.BlendIn, &def.Multiplier.BlendOut}
	if def.Kind == sim.GustNotify {
		spans = [...]*float64{&def.Gust.Duration, &def.Gust.Rise, &def.Gust.Decay}
	}
	same(b, &t.Duration, spans[0])
	same(b, &t.BlendIn, spans[1])
	same(b, &t.BlendOut, spans[2])
	same(b, &t.Strength, &def.Gust.Strength)
	b.vector(&t.Direction, &def.Gust.Direction)
	exact(b, &t.SharedWind, &def.Publisher, sharedTag, func(tag string) string { return tag })
	t.Settings.bind(b, &def.Multiplier.Scale)
	b.curve(&t.Weight, &def.Weight, 1)
}

// WindOf describes a wind of package sim, as when it has been read from Unreal text.
func WindOf(wind sim.Wind, skeleton *rig.Skeleton) (table Wind) {
	table.bind(&binder{describe: true, skeleton: skeleton}, &wind)
	return table
}

// WindValuesOf describes a wind's parameters.
func WindValuesOf(params sim.WindParams) (table WindValues) {
	table.bind(&binder{describe: true}, &params)
	return table
}

// SettingsOf describes the six settings.
func SettingsOf(settings sim.Settings) (table Settings) {
	table.bind(&binder{describe: true}, &settings)
	return table
}
