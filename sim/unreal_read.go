package sim

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/unreal"
)

// ParseWind reads what [FormatWind] or Wind Scope's Copy wrote. Whatever is left out has its default,
// and unknown names are skipped. Bone filters are looked up in the skeleton, or dropped if it is nil.
func ParseWind(text string, skeleton *rig.Skeleton) (Wind, error) {
	text, found := strings.CutPrefix(strings.TrimSpace(text), WindMarker)
	if !found {
		return Wind{}, fmt.Errorf("the text of a wind starts with %q", WindMarker)
	}
	var r reader
	root, wind := r.parse(text), DefaultWind()
	wind.WindParams = r.windParams(root)
	if v, ok := root.Member("ExternalForceSpace"); ok {
		wind.Space = readEnum(&r, v, ParseSpace)
	}
	if v, ok := root.Member("WindSource"); ok {
		wind.Source = readEnum(&r, v, ParseWindSource)
	}
	if tag := descend(root, "SharedWindTag", "TagName").Text; tag != "" {
		wind.SharedTag = tag
	}
	wind.Rate = r.curve(descend(root, "ForceRateByBoneLengthRate"))
	if skeleton != nil {
		wind.Only, wind.Ignore = r.boneList(root, "ApplyBoneFilter", skeleton), r.boneList(root, "IgnoreBoneFilter", skeleton)
	}
	return result(&r, wind, wind.Validate(skeleton))
}

// ParsePreset reads an entry of a preset asset's list. What is left out has a wind's default.
func ParsePreset(text string) (Preset, error) {
	var r reader
	root := r.parse(text)
	name := descend(root, "PresetName")
	if len(name.Items) > 0 { // localised text ends with its source string
		name = name.Items[len(name.Items)-1]
	}
	preset := Preset{descend(root, "PresetTag", "TagName").Text, name.Text, r.windParams(root)}
	return result(&r, preset, preset.Validate())
}

// ParseSettings reads the text of PhysicsSettings, in which what is left out has its default.
// Text that names none of the six is refused.
func ParseSettings(text string) (Settings, error) {
	var r reader
	root, settings := r.parse(text), DefaultSettings()
	known := len(root.Items) == 0
	for which := range SettingCount {
		known = r.numberInto(root, which.String(), settings.field(which)) || known
	}
	if !known {
		r.fail("the text names none of the six settings")
	}
	return result(&r, settings, settings.Validate())
}

// ParseCurve reads the text of a curve property. Stepped and cubic stretches become straight pieces.
func ParseCurve(text string) (Curve, error) {
	var r reader
	root := r.parse(text)
	if _, ok := root.Member("EditorCurveData"); !ok && len(root.Items) > 0 {
		r.fail("the text of a curve holds EditorCurveData")
	}
	curve := r.curve(root)
	r.checker.curve("the curve", curve)
	return result(&r, curve, nil)
}

// reader turns Unreal's values into ours, and keeps the first complaint.
type reader struct{ checker }

func (r *reader) keep(err error) {
	if r.err == nil {
		r.err = err
	}
}

func result[T any](r *reader, value T, invalid error) (T, error) {
	if r.keep(invalid); r.err != nil {
		var zero T
		return zero, r.err
	}
	return value, nil
}

func (r *reader) parse(text string) unreal.Value {
	root, err := unreal.Parse(text)
	r.keep(err)
	return root
}

// descend follows member names, and returns an empty value if one is missing.
func descend(v unreal.Value, names ...string) unreal.Value {
	for _, name := range names {
		v, _ = v.Member(name)
	}
	return v
}

func readEnum[E any](r *reader, v unreal.Value, parse func(string) (E, error)) E {
	value, err := parse(v.Text[strings.LastIndex(v.Text, ":")+1:]) // it may be qualified by its type
	r.keep(err)
	return value
}

// numberInto reads a member if it is there, and reports whether it was.
func (r *reader) numberInto(v unreal.Value, name string, into *float64) bool {
	member, found := v.Member(name)
	if !found {
		return false
	}
	number, err := strconv.ParseFloat(member.Text, 64)
	if err != nil {
		r.fail("%s must be a number, not %.20q", strings.TrimPrefix(v.Name+"."+name, "."), member.Text)
	}
	*into = number
	return true
}

func (r *reader) windParams(root unreal.Value) WindParams {
	params := DefaultWindParams()
	for param := range WindParamCount {
		info := param.Info()
		member, found := root.Member(info.Name)
		if !found {
			continue
		}
		if member.IsList != (info.Kind.Len() > 1) {
			r.fail("%s must be written like %s", info.Name, formatValue(info.Kind, info.Default))
		}
		v := info.Default
		switch info.Kind {
		case Switch:
			on, err := strconv.ParseBool(member.Text)
			if err != nil {
				r.fail("%s must be True or False, not %.20q", info.Name, member.Text)
			}
			v = WindParams{Enabled: on}.Get(WindEnabled)
		case Interval:
			r.numberInto(member, "Min", &v[0])
			r.numberInto(member, "Max", &v[1])
		case Vector:
			var u rig.Vec3
			r.numberInto(member, "X", &u.X)
			r.numberInto(member, "Y", &u.Y)
			r.numberInto(member, "Z", &u.Z)
			v = WindParams{Direction: fromUnreal(u)}.Get(WindDirection)
		default:
			r.numberInto(root, info.Name, &v[0])
		}
		r.keep(params.Set(param, v))
	}
	return params
}

func (r *reader) boneList(root unreal.Value, name string, skeleton *rig.Skeleton) []int {
	var bones []int
	for _, item := range descend(root, name).Items {
		boneName := descend(item, "BoneName").Text
		if boneName == "" || boneName == "None" { // an empty row
			continue
		}
		bone, err := skeleton.Lookup(boneName)
		if err != nil {
			r.fail("%s: %w", name, err)
			return nil
		}
		bones = append(bones, bone)
	}
	return bones
}

func (r *reader) curve(v unreal.Value) Curve {
	const cubicPieces = 8
	var curve Curve
	var mode string
	var leave float64
	for _, item := range descend(v, "EditorCurveData", "Keys").Items {
		var key Key
		var arrive float64
		r.numberInto(item, "Time", &key.Time)
		r.numberInto(item, "Value", &key.Value)
		r.numberInto(item, "ArriveTangent", &arrive)
		switch mode {
		case "RCIM_Constant":
			curve = append(curve, Key{key.Time, curve[len(curve)-1].Value})
		case "RCIM_Cubic":
			from := curve[len(curve)-1]
			width := key.Time - from.Time
			for piece := 1; piece < cubicPieces; piece++ {
				t := float64(piece) / cubicPieces
				bulge := t * (1 - t) * width * (leave*(1-t) - arrive*t)
				curve = append(curve, Key{from.Time + t*width, lerp(from.Value, key.Value, t*t*(3-2*t)) + bulge})
			}
		}
		curve, mode, leave = append(curve, key), descend(item, "InterpMode").Text, 0
		r.numberInto(item, "LeaveTangent", &leave)
	}
	return curve
}
