package unreal

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/spec"
)

// ParseNodes reads what [FormatNodes] wrote. What is left out has the plugin's default, and other
// nodes and unknown properties are skipped. Offsets are taken for bones without a rest rotation.
func ParseNodes(text string, skeleton *rig.Skeleton) ([]spec.GroupDef, error) {
	var groups []spec.GroupDef
	inNode := false
	for number, line := range strings.Split(strings.TrimPrefix(text, "\ufeff"), "\n") {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "Begin Object") {
			inNode = strings.Contains(line, "."+nodeClass+" ")
		} else if node, found := strings.CutPrefix(line, "Node="); found && inNode {
			r := nodeReader{skeleton: skeleton}
			def := r.node(r.parse(node))
			if r.keep(def.Validate(skeleton)); r.Err != nil {
				return nil, fmt.Errorf("line %d: %w", number+1, r.Err)
			}
			groups = append(groups, def)
		}
	}
	if len(groups) == 0 {
		return nil, errors.New("the text holds no KawaiiPhysics node")
	}
	return groups, nil
}

type nodeReader struct {
	reader
	skeleton *rig.Skeleton
}

func (r *nodeReader) boneOf(v Value, name string) int {
	return r.bone(descend(v, name), name, r.skeleton)
}

func (r *nodeReader) countInto(v Value, name string, into *int) {
	count := float64(*into)
	r.numberInto(v, name, &count)
	if r.Size(name, count); r.Err == nil {
		*into = int(count)
	}
}

func (r *nodeReader) node(v Value) spec.GroupDef {
	def := spec.DefaultGroupDef()
	def.Tag, def.Exclude = descend(v, "KawaiiPhysicsTag", "TagName").Text, r.boneList(v, "ExcludeBones", r.skeleton)
	for _, holder := range append([]Value{v}, descend(v, "AdditionalRootBones").Items...) {
		if root := r.boneOf(holder, "RootBone"); root != rig.None {
			def.Roots = append(def.Roots, root)
		}
	}
	for which := range spec.SettingCount {
		r.numberInto(descend(v, "PhysicsSettings"), which.String(), def.Settings.Field(which))
		def.Curves[which] = r.curve(descend(v, which.String()+"CurveData"))
	}
	r.numberInto(v, "DummyBoneLength", &def.TipLength)
	r.numberInto(v, "TimeScale", &def.TimeScale)
	r.numberInto(v, "TeleportDistanceThreshold", &def.TeleportDistance)
	r.numberInto(v, "TeleportRotationThreshold", &def.TeleportAngle)
	r.countInto(v, "TargetFramerate", &def.Framerate)
	warmsUp := false
	if r.boolInto(v, "bNeedWarmUp", &warmsUp); warmsUp {
		r.countInto(v, "WarmUpFrames", &def.WarmUp)
	}
	enumInto(&r.reader, v, "PlanarConstraint", spec.ParseAxis, &def.Planar)
	def.Planar, def.MoveScale = unrealAxes[def.Planar], swapYZ(r.vector(v, "SkelCompMoveScale", def.MoveScale))
	def.Gravity, def.SimpleForce = fromUnreal(r.vector(v, "Gravity", rig.Vec3{})), fromUnreal(r.vector(v, "SimpleExternalForce", rig.Vec3{}))
	r.boolInto(v, "bUseLegacyGravity", &def.LegacyGravity)
	for shape := spec.InnerSphere; shape <= spec.Plane; shape++ {
		for _, limit := range descend(v, limitArrays[shape]).Items {
			def.Colliders = append(def.Colliders, r.limit(limit, shape))
		}
	}
	r.links(v, &def)
	r.subdivisionInto(v, &def.Subdivision)
	for _, sync := range descend(v, "SyncBones").Items {
		def.SyncBones = append(def.SyncBones, r.syncBones(sync)...)
	}
	for _, force := range descend(v, "ExternalForces").Items {
		if kind := strings.TrimPrefix(force.Text, forcePrefix); kind == windStruct {
			def.Winds = append(def.Winds, r.wind(force, r.skeleton))
		} else if kind, err := spec.ParseForceKind(kind); err == nil {
			def.Forces = append(def.Forces, r.force(force, kind))
		}
	}
	return def
}

func (r *nodeReader) limit(v Value, shape spec.Shape) spec.Collider {
	if shape == spec.InnerSphere && !strings.HasSuffix(descend(v, "LimitType").Text, "Inner") {
		shape = spec.Sphere
	}
	s := spec.DefaultCollider(shape)
	r.numberInto(v, "Radius", &s.Radius)
	r.numberInto(v, "Radius0", &s.Radius)
	r.numberInto(v, "Radius1", &s.EndRadius)
	r.numberInto(v, "Length", &s.Length)
	var angles rig.Vec3
	rotator := descend(v, "OffsetRotation")
	r.numberInto(rotator, "Roll", &angles.X)
	r.numberInto(rotator, "Pitch", &angles.Y)
	r.numberInto(rotator, "Yaw", &angles.Z)
	s.Bone, s.Extent = r.boneOf(v, "DrivingBone"), swapYZ(r.vector(v, "Extent", s.Extent))
	s.Offset = rig.Transform{Pos: fromUnreal(r.vector(v, "OffsetLocation", rig.Vec3{})), Rot: fromRotator(angles)}
	return s
}

func (r *nodeReader) links(v Value, def *spec.GroupDef) {
	enumInto(&r.reader, v, "BoneConstraintGlobalComplianceType", spec.ParseCompliance, &def.Compliance)
	r.countInto(v, "BoneConstraintIterationCountBeforeCollision", &def.PassesBefore)
	r.countInto(v, "BoneConstraintIterationCountAfterCollision", &def.PassesAfter)
	r.boolInto(v, "bAutoAddChildDummyBoneConstraint", &def.LinkTips)
	for _, item := range descend(v, "BoneConstraints").Items {
		link, overridden := spec.Link{A: r.boneOf(item, "Bone1"), B: r.boneOf(item, "Bone2")}, false
		if r.boolInto(item, "bOverrideCompliance", &overridden); overridden {
			link.Compliance = spec.Leather
			enumInto(&r.reader, item, "ComplianceType", spec.ParseCompliance, &link.Compliance)
		}
		if link.A != rig.None && link.B != rig.None {
			def.Links = append(def.Links, link)
		}
	}
}

func (r *nodeReader) subdivisionInto(v Value, s *spec.Subdivision) {
	collisionOnly := true
	r.countInto(v, "BoneSubdivisionCount", &s.Bones)
	r.boolInto(v, "bBoneSubdivisionCollisionOnly", &collisionOnly)
	r.boolInto(v, "bBoneSubdivisionDensifyByRadius", &s.ByRadius)
	r.countInto(v, "BoneConstraintSubdivisionCount", &s.Links)
	r.numberInto(v, "BoneConstraintSubdivisionFeedbackScale", &s.Feedback)
	s.Simulated = !collisionOnly
}

// syncBones returns one for each run of targets that are treated alike.
func (r *nodeReader) syncBones(v Value) (list []spec.SyncBone) {
	s := spec.DefaultSyncBone(r.boneOf(v, "Bone"))
	s.Scale, s.ByDistance = swapYZ(r.vector(v, "GlobalScale", s.Scale)), r.curve(descend(v, "ScaleCurveByDeltaDistance"))
	for axis, name := range []string{"ApplyDirectionX", "ApplyDirectionZ", "ApplyDirectionY"} {
		enumInto(&r.reader, v, name, spec.ParseSyncDirection, &s.Directions[axis])
	}
	s.Directions[2] = s.Directions[2].Mirror()
	r.boolInto(v, "bEnableDistanceAttenuation", &s.Attenuate)
	r.numberInto(v, "AttenuationInnerRadius", &s.Inner)
	r.numberInto(v, "AttenuationOuterRadius", &s.Outer)
	r.numberInto(v, "MaxAttenuationRate", &s.Attenuation)
	for _, target := range descend(v, "TargetRoots").Items {
		bone := r.boneOf(target, "Bone")
		if bone == rig.None || s.Bone == rig.None {
			continue
		}
		s.Children, s.Rate = true, r.curve(descend(target, "ScaleCurveByBoneLengthRate"))
		r.boolInto(target, "bIncludeChildBones", &s.Children)
		if last := len(list) - 1; last < 0 || list[last].Children != s.Children || !slices.Equal(list[last].Rate, s.Rate) {
			list = append(list, s)
		}
		list[len(list)-1].Targets = append(list[len(list)-1].Targets, bone)
	}
	return list
}

func (r *nodeReader) force(v Value, kind spec.ForceKind) spec.Force {
	f := spec.DefaultForce(kind)
	f.Reach, f.ScaleMin, f.ScaleMax = r.reach(v, r.skeleton), 1, 1
	r.boolInto(v, "bIsEnabled", &f.Enabled)
	r.numberInto(descend(v, "RandomForceScaleRange"), "Min", &f.ScaleMin)
	r.numberInto(descend(v, "RandomForceScaleRange"), "Max", &f.ScaleMax)
	switch overridden := false; kind {
	case spec.BasicForce:
		f.Vector = fromUnreal(r.vector(v, "ForceDir", rig.Vec3{}))
		r.numberInto(v, "Interval", &f.Interval)
	case spec.GravityForce:
		if r.boolInto(v, "bUseOverrideGravityDirection", &overridden); overridden {
			f.Vector = fromUnreal(r.vector(v, "OverrideGravityDirection", rig.Vec3{}))
		}
	case spec.CurveForce:
		axis := func(i int) spec.Curve { return r.keys(descend(v, "ForceCurve", fmt.Sprintf("VectorCurves[%d]", i))) }
		f.Curves = [3]spec.Curve{axis(0), axis(2), negated(axis(1))}
		enumInto(&r.reader, v, "CurveEvaluateType", spec.ParseSampling, &f.Sampling)
		r.countInto(v, "SubstepCount", &f.Samples)
		r.numberInto(v, "TimeScale", &f.TimeScale)
	}
	return f
}
