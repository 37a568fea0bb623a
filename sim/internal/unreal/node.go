package unreal

import (
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/spec"
)

const (
	nodeClass   = "AnimGraphNode_KawaiiPhysics"
	forcePrefix = "/Script/KawaiiPhysics.KawaiiPhysics_ExternalForce_"
	windStruct  = "ProceduralWind"
)

// limitArrays names the property that holds each shape.
var limitArrays = [...]string{
	spec.Sphere: "SphericalLimits", spec.InnerSphere: "SphericalLimits", spec.Capsule: "CapsuleLimits",
	spec.TaperedCapsule: "TaperedCapsuleLimits", spec.Box: "BoxLimits", spec.Plane: "PlanarLimits",
}

// swapYZ converts what has a size or an axis, but no direction, to Unreal's axes and back.
func swapYZ(v rig.Vec3) rig.Vec3 { return rig.V(v.X, v.Z, v.Y) }

var unrealAxes = [...]spec.Axis{spec.NoAxis: spec.NoAxis, spec.AxisX: spec.AxisX, spec.AxisY: spec.AxisZ, spec.AxisZ: spec.AxisY}

// FormatNodes returns groups as KawaiiPhysics nodes, wired in a row, to paste into an AnimGraph. Each
// must be as [GroupDef.ForUnreal] made it, with its tips turned into bones of the skeleton and every
// collider on a bone: what a node cannot hold is not written.
func FormatNodes(groups []spec.GroupDef, skeleton *rig.Skeleton) string {
	const spacing = 400
	name := func(node int) string { return fmt.Sprintf("%s_%d", nodeClass, node) }
	id := func(node int, pin string) string {
		sum := sha256.Sum256(fmt.Append(nil, groups[node].Tag, node, pin))
		return fmt.Sprintf("%X", sum[:16])
	}
	var text strings.Builder
	writePin := func(node int, pin, direction string, other int, otherPin string) {
		fmt.Fprintf(&text, `   CustomProperties Pin (PinId=%s,PinName=%q,%sPinType.PinCategory="struct",PinType.PinSubCategoryObject="/Script/Engine.ComponentSpacePoseLink"`, id(node, pin), pin, direction)
		if 0 <= other && other < len(groups) {
			fmt.Fprintf(&text, ",LinkedTo=(%s %s,)", name(other), id(other, otherPin))
		}
		text.WriteString(")\n")
	}
	for i, def := range groups {
		fmt.Fprintf(&text, "Begin Object Class=/Script/KawaiiPhysicsEd.%s Name=%q\n", nodeClass, name(i))
		fmt.Fprintf(&text, "   Node=%s\n", nodeWriter{def, skeleton}.node())
		text.WriteString("   ShowPinForProperties(0)=(PropertyName=\"ComponentPose\",bShowPin=True)\n")
		fmt.Fprintf(&text, "   NodePosX=%d\n   NodePosY=0\n   bCommentBubbleVisible=True\n   NodeComment=%s\n", i*spacing, Quote(def.Tag))
		writePin(i, "ComponentPose", "", i-1, "Pose")
		writePin(i, "Pose", `Direction="EGPD_Output",`, i+1, "ComponentPose")
		text.WriteString("End Object\n")
	}
	return text.String()
}

type nodeWriter struct {
	spec.GroupDef
	skeleton *rig.Skeleton
}

// properties leaves out those whose value is empty.
func properties(namesAndValues ...string) (items []string) {
	for pair := range slices.Chunk(namesAndValues, 2) {
		if pair[1] != "" {
			items = append(items, pair[0]+"="+pair[1])
		}
	}
	return items
}

func formatEach[T any](values []T, format func(T) string) string {
	items := make([]string, len(values))
	for i, value := range values {
		items[i] = format(value)
	}
	return formatArray(items)
}

// optionalCurve is empty for a curve without keys.
func optionalCurve(curve spec.Curve) string {
	if len(curve) == 0 {
		return ""
	}
	return FormatCurve(curve)
}

func (w nodeWriter) bone(bone int) string {
	if bone == rig.None {
		return ""
	}
	return formatBone(bone, w.skeleton)
}

func (w nodeWriter) node() string {
	var items []string
	if len(w.Roots) > 0 {
		items = properties("RootBone", w.bone(w.Roots[0]), "AdditionalRootBones", formatEach(w.Roots[1:], func(root int) string { return bracket("RootBone=" + w.bone(root)) }))
	}
	items = append(items, properties(
		"ExcludeBones", formatBones(w.Exclude, w.skeleton),
		"PhysicsSettings", FormatSettings(w.Settings),
		"TargetFramerate", strconv.Itoa(w.Framerate),
		"WarmUpFrames", strconv.Itoa(w.WarmUp), "bNeedWarmUp", formatBool(w.WarmUp > 0),
		"TeleportDistanceThreshold", spec.Decimal(w.TeleportDistance), "TeleportRotationThreshold", spec.Decimal(w.TeleportAngle),
		"PlanarConstraint", unrealAxes[w.Planar].String(),
		"SkelCompMoveScale", formatVector(swapYZ(w.MoveScale)),
		"Gravity", formatVector(toUnreal(w.Gravity)), "bUseLegacyGravity", formatBool(w.LegacyGravity),
		"SimpleExternalForce", formatVector(toUnreal(w.SimpleForce)),
	)...)
	if w.TimeScale != 1 { // which versions before 1.22 lack
		items = append(items, "TimeScale="+spec.Decimal(w.TimeScale))
	}
	for which := range spec.SettingCount {
		items = append(items, properties(which.String()+"CurveData", optionalCurve(w.Curves[which]))...)
	}
	for _, array := range limitArrays[spec.InnerSphere:] {
		limits := slices.DeleteFunc(slices.Clone(w.Colliders), func(s spec.Collider) bool { return limitArrays[s.Shape] != array })
		items = append(items, properties(array, formatEach(limits, w.limit))...)
	}
	var forces []string
	for _, wind := range w.Winds {
		forces = append(forces, forcePrefix+windStruct+formatWind(wind, w.skeleton))
	}
	for _, force := range w.Forces {
		forces = append(forces, forcePrefix+force.Kind.String()+w.force(force))
	}
	items = append(items, properties(
		"BoneConstraintGlobalComplianceType", w.Compliance.String(),
		"BoneConstraintIterationCountBeforeCollision", strconv.Itoa(w.PassesBefore), "BoneConstraintIterationCountAfterCollision", strconv.Itoa(w.PassesAfter),
		"bAutoAddChildDummyBoneConstraint", formatBool(w.LinkTips),
		"BoneConstraints", formatEach(w.Links, w.link),
		"SyncBones", formatEach(w.SyncBones, w.syncBone),
		"ExternalForces", formatArray(forces),
	)...)
	if s := w.Subdivision; s != spec.DefaultGroupDef().Subdivision {
		items = append(items, properties(
			"BoneSubdivisionCount", strconv.Itoa(s.Bones), "bBoneSubdivisionCollisionOnly", formatBool(!s.Simulated), "bBoneSubdivisionDensifyByRadius", formatBool(s.ByRadius),
			"BoneConstraintSubdivisionCount", strconv.Itoa(s.Links), "BoneConstraintSubdivisionFeedbackScale", spec.Decimal(s.Feedback),
		)...)
	}
	if w.Tag != "" {
		items = append(items, "KawaiiPhysicsTag="+formatTag(w.Tag))
	}
	return bracket(items...)
}

// tidy rounds away what is left of a zero after a rotation.
func tidy(v rig.Vec3) rig.Vec3 {
	const scale = 1e6
	return rig.V(math.Round(v.X*scale)/scale, math.Round(v.Y*scale)/scale, math.Round(v.Z*scale)/scale)
}

// toRotator returns roll, pitch and yaw as X, Y and Z, in degrees. Unreal composes them as Rz(yaw)·Ry(-pitch)·Rx(-roll).
func toRotator(q rig.Quat) rig.Vec3 {
	u := toUnreal(rig.V(q.X, q.Y, q.Z))
	angles := rig.Quat{X: u.X, Y: u.Y, Z: u.Z, W: q.W}.AnglesZYX().Scale(1 / spec.Degree)
	return rig.V(0-angles.X, 0-angles.Y, angles.Z)
}

func fromRotator(angles rig.Vec3) rig.Quat {
	q := rig.EulerZYX(rig.V(-angles.X, -angles.Y, angles.Z).Scale(spec.Degree))
	v := fromUnreal(rig.V(q.X, q.Y, q.Z))
	return rig.Quat{X: v.X, Y: v.Y, Z: v.Z, W: q.W}
}

func (w nodeWriter) limit(s spec.Collider) string {
	var sizes []string
	switch s.Shape {
	case spec.Sphere:
		sizes = properties("Radius", spec.Decimal(s.Radius))
	case spec.InnerSphere:
		sizes = properties("Radius", spec.Decimal(s.Radius), "LimitType", "Inner")
	case spec.Capsule:
		sizes = properties("Radius", spec.Decimal(s.Radius), "Length", spec.Decimal(s.Length))
	case spec.TaperedCapsule:
		sizes = properties("Radius0", spec.Decimal(s.Radius), "Radius1", spec.Decimal(s.EndRadius), "Length", spec.Decimal(s.Length))
	case spec.Box:
		sizes = properties("Extent", formatVector(swapYZ(s.Extent)))
	}
	angles := tidy(toRotator(s.Offset.Rot.Unit()))
	return bracket(append(sizes, properties(
		"DrivingBone", w.bone(s.Bone), "OffsetLocation", formatVector(tidy(toUnreal(s.Offset.Pos))),
		"OffsetRotation", bracket("Pitch="+spec.Decimal(angles.Y), "Yaw="+spec.Decimal(angles.Z), "Roll="+spec.Decimal(angles.X)),
	)...)...)
}

func (w nodeWriter) link(link spec.Link) string {
	items := properties("Bone1", w.bone(link.A), "Bone2", w.bone(link.B))
	if link.Compliance != spec.GroupCompliance {
		items = append(items, "bOverrideCompliance=True", "ComplianceType="+link.Compliance.String())
	}
	return bracket(items...)
}

func (w nodeWriter) syncBone(s spec.SyncBone) string {
	return bracket(properties(
		"Bone", w.bone(s.Bone),
		"TargetRoots", formatEach(s.Targets, func(target int) string {
			return bracket(properties("Bone", w.bone(target), "bIncludeChildBones", formatBool(s.Children), "ScaleCurveByBoneLengthRate", optionalCurve(s.Rate))...)
		}),
		"GlobalScale", formatVector(swapYZ(s.Scale)), "ScaleCurveByDeltaDistance", optionalCurve(s.ByDistance),
		"ApplyDirectionX", s.Directions[0].String(), "ApplyDirectionY", s.Directions[2].Mirror().String(), "ApplyDirectionZ", s.Directions[1].String(),
		"bEnableDistanceAttenuation", formatBool(s.Attenuate),
		"AttenuationInnerRadius", spec.Decimal(s.Inner), "AttenuationOuterRadius", spec.Decimal(s.Outer), "MaxAttenuationRate", spec.Decimal(s.Attenuation),
	)...)
}

// negated turns a curve of our Z into one of Unreal's Y, and back.
func negated(curve spec.Curve) (opposite spec.Curve) {
	for _, key := range curve {
		opposite = append(opposite, spec.Key{Time: key.Time, Value: 0 - key.Value})
	}
	return opposite
}

func (w nodeWriter) force(f spec.Force) string {
	var items []string
	switch f.Kind {
	case spec.BasicForce:
		items = properties("ForceDir", formatVector(toUnreal(f.Vector)), "Interval", spec.Decimal(f.Interval))
	case spec.GravityForce:
		items = properties("bUseOverrideGravityDirection", "True", "OverrideGravityDirection", formatVector(toUnreal(f.Vector)))
	case spec.CurveForce:
		curves := properties("VectorCurves[0]", formatKeys(f.Curves[0]), "VectorCurves[1]", formatKeys(negated(f.Curves[2])), "VectorCurves[2]", formatKeys(f.Curves[1]))
		items = properties("ForceCurve", bracket(curves...), "CurveEvaluateType", f.Sampling.String(), "SubstepCount", strconv.Itoa(f.Samples), "TimeScale", spec.Decimal(f.TimeScale))
	}
	scale := formatValue(spec.Interval, spec.WindValue{f.ScaleMin, f.ScaleMax})
	return bracket(slices.Concat(items, properties("bIsEnabled", formatBool(f.Enabled), "RandomForceScaleRange", scale), formatReach(f.Reach, w.skeleton))...)
}
