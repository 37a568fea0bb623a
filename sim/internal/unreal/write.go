package unreal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/spec"
)

// WindMarker starts the text of a wind on the clipboard.
const WindMarker = "KawaiiPhysicsProceduralWind:"

// toUnreal converts to Unreal's axes, in which Z is up and a model faces +Y.
func toUnreal(v rig.Vec3) rig.Vec3 { return rig.V(v.X, 0-v.Z, v.Y) }

func fromUnreal(v rig.Vec3) rig.Vec3 { return rig.V(v.X, v.Z, 0-v.Y) }

func bracket(items ...string) string { return "(" + strings.Join(items, ",") + ")" }

// formatArray writes nothing for an empty array, since some versions of Unreal read "()" as one default element.
func formatArray(items []string) string {
	if len(items) == 0 {
		return ""
	}
	return bracket(items...)
}

// FormatWind returns a valid wind as text for the Paste of Wind Scope in Unreal. The skeleton names
// the bones of its filters, which are left out if it is nil.
func FormatWind(wind spec.Wind, skeleton *rig.Skeleton) string {
	return WindMarker + "\n" + formatWind(wind, skeleton)
}

func formatWind(wind spec.Wind, skeleton *rig.Skeleton) string {
	items := slices.Concat([]string{"ParameterMode=Advanced"}, formatUpdate(wind.Update()), formatReach(wind.Reach, skeleton))
	if wind.Source != spec.Local {
		items = append(items, "WindSource="+wind.Source.String(), "SharedWindTag="+formatTag(wind.SharedTag))
	}
	return bracket(items...)
}

func formatReach(reach spec.Reach, skeleton *rig.Skeleton) []string {
	items := []string{"ExternalForceSpace=" + reach.Space.String()}
	if len(reach.Rate) > 0 {
		items = append(items, "ForceRateByBoneLengthRate="+FormatCurve(reach.Rate))
	}
	if len(reach.Only) > 0 && skeleton != nil {
		items = append(items, "ApplyBoneFilter="+formatBones(reach.Only, skeleton))
	}
	if len(reach.Ignore) > 0 && skeleton != nil {
		items = append(items, "IgnoreBoneFilter="+formatBones(reach.Ignore, skeleton))
	}
	return items
}

// FormatPreset returns a preset as an entry of a preset asset's list.
func FormatPreset(preset spec.Preset) string {
	names := []string{"PresetTag=" + formatTag(preset.Tag), "PresetName=" + Quote(preset.Name)}
	return bracket(append(names, formatUpdate(preset.Update())...)...)
}

// FormatSettings returns the text of PhysicsSettings, or of a multiplier's SettingsScale.
func FormatSettings(settings spec.Settings) string {
	var items []string
	for which := range spec.SettingCount {
		items = append(items, which.String()+"="+spec.Decimal(settings.Get(which)))
	}
	return bracket(items...)
}

// FormatCurve returns the text of a curve property.
func FormatCurve(curve spec.Curve) string { return "(EditorCurveData=" + formatKeys(curve) + ")" }

func formatKeys(curve spec.Curve) string {
	var keys []string
	for _, key := range curve {
		keys = append(keys, bracket("Time="+spec.Decimal(key.Time), "Value="+spec.Decimal(key.Value)))
	}
	return bracket("Keys=" + formatArray(keys))
}

func formatUpdate(update spec.WindUpdate) []string {
	var items []string
	for param := range spec.WindParamCount {
		if update.Override[param] {
			items = append(items, param.String()+"="+formatValue(param.Rule().Kind, update.Values.Get(param)))
		}
	}
	return items
}

func formatValue(kind spec.ValueKind, v spec.WindValue) string {
	switch kind {
	case spec.Switch:
		return formatBool(v[0] != 0)
	case spec.Integer:
		return fmt.Sprint(int32(v[0]))
	case spec.Interval:
		return bracket("Min="+spec.Decimal(v[0]), "Max="+spec.Decimal(v[1]))
	case spec.Vector:
		return formatVector(toUnreal(rig.V(v[0], v[1], v[2])))
	}
	return spec.Decimal(v[0])
}

func formatTag(tag string) string { return bracket("TagName=" + Quote(tag)) }

func formatBool(on bool) string {
	if on {
		return "True"
	}
	return "False"
}

func formatVector(u rig.Vec3) string {
	return bracket("X="+spec.Decimal(u.X), "Y="+spec.Decimal(u.Y), "Z="+spec.Decimal(u.Z))
}

func formatBone(bone int, skeleton *rig.Skeleton) string {
	return bracket("BoneName=" + Quote(skeleton.Bones()[bone].Name))
}

func formatBones(bones []int, skeleton *rig.Skeleton) string {
	var items []string
	for _, bone := range bones {
		items = append(items, formatBone(bone, skeleton))
	}
	return formatArray(items)
}
