package unreal

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/spec"
)

// ParseWind reads what [FormatWind] or Wind Scope's Copy wrote. Whatever is left out has its default,
// and unknown names are skipped. Bone filters are looked up in the skeleton, or dropped if it is nil.
func ParseWind(text string, skeleton *rig.Skeleton) (spec.Wind, error) {
	text, found := strings.CutPrefix(strings.TrimSpace(text), WindMarker)
	if !found {
		return spec.Wind{}, fmt.Errorf("the text of a wind starts with %q", WindMarker)
	}
	var r reader
	wind := r.wind(r.parse(text), skeleton)
	return result(&r, wind, wind.Validate(skeleton))
}

func (r *reader) wind(v Value, skeleton *rig.Skeleton) spec.Wind {
	wind := spec.DefaultWind()
	wind.WindParams, wind.Reach = r.windParams(v, wind.WindParams), r.reach(v, skeleton)
	enumInto(r, v, "WindSource", spec.ParseWindSource, &wind.Source)
	if tag := descend(v, "SharedWindTag", "TagName").Text; tag != "" {
		wind.SharedTag = tag
	}
	return wind
}

func (r *reader) reach(v Value, skeleton *rig.Skeleton) spec.Reach {
	reach := spec.Reach{Rate: r.curve(descend(v, "ForceRateByBoneLengthRate"))}
	enumInto(r, v, "ExternalForceSpace", spec.ParseSpace, &reach.Space)
	if skeleton != nil {
		reach.Only, reach.Ignore = r.boneList(v, "ApplyBoneFilter", skeleton), r.boneList(v, "IgnoreBoneFilter", skeleton)
	}
	return reach
}

// presetDefaults are those of the plugin's preset struct. Unreal leaves them out of what it copies.
func presetDefaults() spec.WindParams {
	return spec.Builtin("", spec.WindParams{
		ConstantForce: 2, SwayForce: 1, SwayPeriod: 2, RippleForce: 1, RipplePeriod: 1.5, RippleTipPhaseDelay: 90,
		StrengthCycleMin: 0.6, StrengthCycleMax: 1, StrengthCyclePeriod: 20, RandomForce: 0.5, RandomForcePeriod: 0.8, DirectionNoiseAngle: 5,
	}).Wind
}

// ParsePreset reads an entry of a preset asset's list. What is left out has the default of a preset in
// Unreal, which is a light breeze.
func ParsePreset(text string) (spec.Preset, error) {
	var r reader
	root := r.parse(text)
	name := descend(root, "PresetName")
	if len(name.Items) > 0 { // localised text ends with its source string
		name = name.Items[len(name.Items)-1]
	}
	preset := spec.Preset{Tag: descend(root, "PresetTag", "TagName").Text, Name: name.Text, Wind: r.windParams(root, presetDefaults())}
	return result(&r, preset, preset.Validate())
}

// ParseSettings reads the text of PhysicsSettings, in which what is left out has its default.
// Text that names none of the six is refused.
func ParseSettings(text string) (spec.Settings, error) {
	var r reader
	root, settings := r.parse(text), spec.DefaultSettings()
	known := len(root.Items) == 0
	for which := range spec.SettingCount {
		known = r.numberInto(root, which.String(), settings.Field(which)) || known
	}
	if !known {
		r.Fail("the text names none of the six settings")
	}
	return result(&r, settings, settings.Validate())
}

// ParseCurve reads the text of a curve property. Stepped and cubic stretches become straight pieces.
func ParseCurve(text string) (spec.Curve, error) {
	var r reader
	root := r.parse(text)
	if _, ok := root.Member("EditorCurveData"); !ok && len(root.Items) > 0 {
		r.Fail("the text of a curve holds EditorCurveData")
	}
	curve := r.curve(root)
	r.Curve("the curve", curve)
	return result(&r, curve, nil)
}

// reader turns Unreal's values into ours, and keeps the first complaint.
type reader struct{ spec.Checker }

func (r *reader) keep(err error) {
	if r.Err == nil {
		r.Err = err
	}
}

func result[T any](r *reader, value T, invalid error) (T, error) {
	if r.keep(invalid); r.Err != nil {
		var zero T
		return zero, r.Err
	}
	return value, nil
}

func (r *reader) parse(text string) Value {
	root, err := Parse(text)
	r.keep(err)
	return root
}

// descend follows member names, and returns an empty value if one is missing.
func descend(v Value, names ...string) Value {
	for _, name := range names {
		v, _ = v.Member(name)
	}
	return v
}

func enumInto[E any](r *reader, v Value, name string, parse func(string) (E, error), into *E) {
	if member, found := v.Member(name); found {
		var err error
		*into, err = parse(member.Text[strings.LastIndex(member.Text, ":")+1:]) // it may be qualified by its type
		r.keep(err)
	}
}

// numberInto reads a member if it is there, and reports whether it was.
func (r *reader) numberInto(v Value, name string, into *float64) bool {
	member, found := v.Member(name)
	if !found {
		return false
	}
	number, err := strconv.ParseFloat(member.Text, 64)
	if err != nil {
		r.Fail("%s must be a number, not %.20q", strings.TrimPrefix(v.Name+"."+name, "."), member.Text)
	}
	*into = number
	return true
}

func (r *reader) boolInto(v Value, name string, into *bool) {
	if member, found := v.Member(name); found {
		var err error
		if *into, err = strconv.ParseBool(member.Text); err != nil {
			r.Fail("%s must be True or False, not %.20q", name, member.Text)
		}
	}
}

// vector reads a member in Unreal's axes. Components that are left out are those of initial.
func (r *reader) vector(v Value, name string, initial rig.Vec3) rig.Vec3 {
	member := descend(v, name)
	r.numberInto(member, "X", &initial.X)
	r.numberInto(member, "Y", &initial.Y)
	r.numberInto(member, "Z", &initial.Z)
	return initial
}

func (r *reader) windParams(root Value, params spec.WindParams) spec.WindParams {
	for param := range spec.WindParamCount {
		rule := param.Rule()
		member, found := root.Member(rule.Name)
		if !found {
			continue
		}
		if member.IsList != (rule.Kind.Len() > 1) {
			r.Fail("%s must be written like %s", rule.Name, formatValue(rule.Kind, rule.Default))
		}
		v := params.Get(param)
		switch rule.Kind {
		case spec.Switch:
			r.boolInto(root, rule.Name, &params.Enabled)
			continue
		case spec.Interval:
			r.numberInto(member, "Min", &v[0])
			r.numberInto(member, "Max", &v[1])
		case spec.Vector:
			v = spec.WindParams{Direction: fromUnreal(r.vector(root, rule.Name, rig.Vec3{}))}.Get(spec.WindDirection)
		default:
			r.numberInto(root, rule.Name, &v[0])
		}
		r.keep(params.Set(param, v))
	}
	return params
}

// bone returns rig.None for an empty reference.
func (r *reader) bone(reference Value, property string, skeleton *rig.Skeleton) int {
	name := descend(reference, "BoneName").Text
	if name == "" || name == "None" {
		return rig.None
	}
	bone, err := skeleton.Lookup(name)
	if err != nil {
		r.Fail("%s: %w", property, err)
	}
	return bone
}

func (r *reader) boneList(root Value, name string, skeleton *rig.Skeleton) []int {
	var bones []int
	for _, item := range descend(root, name).Items {
		if bone := r.bone(item, name, skeleton); bone != rig.None {
			bones = append(bones, bone)
		}
	}
	return bones
}

func (r *reader) curve(v Value) spec.Curve { return r.keys(descend(v, "EditorCurveData")) }

func (r *reader) keys(v Value) spec.Curve {
	const cubicPieces = 8
	var curve spec.Curve
	var mode string
	var leave float64
	for _, item := range descend(v, "Keys").Items {
		var key spec.Key
		var arrive float64
		r.numberInto(item, "Time", &key.Time)
		r.numberInto(item, "Value", &key.Value)
		r.numberInto(item, "ArriveTangent", &arrive)
		switch mode {
		case "RCIM_Constant":
			curve = append(curve, spec.Key{Time: key.Time, Value: curve[len(curve)-1].Value})
		case "RCIM_Cubic":
			from := curve[len(curve)-1]
			width := key.Time - from.Time
			for piece := 1; piece < cubicPieces; piece++ {
				t := float64(piece) / cubicPieces
				bulge := t * (1 - t) * width * (leave*(1-t) - arrive*t)
				curve = append(curve, spec.Key{Time: from.Time + t*width, Value: spec.Lerp(from.Value, key.Value, t*t*(3-2*t)) + bulge})
			}
		}
		curve, mode, leave = append(curve, key), descend(item, "InterpMode").Text, 0
		r.numberInto(item, "LeaveTangent", &leave)
	}
	return curve
}
