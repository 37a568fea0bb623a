package sim

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/unreal"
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
func FormatWind(wind Wind, skeleton *rig.Skeleton) string {
	return WindMarker + "\n" + formatWind(wind, skeleton)
}

func formatWind(wind Wind, skeleton *rig.Skeleton) string {
	items := slices.Concat([]string{"ParameterMode=Advanced"}, formatUpdate(wind.Update()), formatReach(wind.Reach, skeleton))
	if wind.Source != Local {
		items = append(items, "WindSource="+wind.Source.String(), "SharedWindTag="+formatTag(wind.SharedTag))
	}
	return bracket(items...)
}

func formatReach(reach Reach, skeleton *rig.Skeleton) []string {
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
func FormatPreset(preset Preset) string {
	names := []string{"PresetTag=" + formatTag(preset.Tag), "PresetName=" + unreal.Quote(preset.Name)}
	return bracket(append(names, formatUpdate(preset.Update())...)...)
}

// FormatSettings returns the text of PhysicsSettings, or of a multiplier's SettingsScale.
func FormatSettings(settings Settings) string {
	var items []string
	for which := range SettingCount {
		items = append(items, which.String()+"="+decimal(settings.Get(which)))
	}
	return bracket(items...)
}

// FormatCurve returns the text of a curve property.
func FormatCurve(curve Curve) string { return "(EditorCurveData=" + formatKeys(curve) + ")" }

func formatKeys(curve Curve) string {
	var keys []string
	for _, key := range curve {
		keys = append(keys, bracket("Time="+decimal(key.Time), "Value="+decimal(key.Value)))
	}
	return bracket("Keys=" + formatArray(keys))
}

func formatUpdate(update WindUpdate) []string {
	var items []string
	for param := range WindParamCount {
		if update.Override[param] {
			items = append(items, param.String()+"="+formatValue(param.Info().Kind, update.Values.Get(param)))
		}
	}
	return items
}

func formatValue(kind ValueKind, v WindValue) string {
	switch kind {
	case Switch:
		return formatBool(v[0] != 0)
	case Integer:
		return fmt.Sprint(int32(v[0]))
	case Interval:
		return bracket("Min="+decimal(v[0]), "Max="+decimal(v[1]))
	case Vector:
		return formatVector(toUnreal(rig.V(v[0], v[1], v[2])))
	}
	return decimal(v[0])
}

func formatTag(tag string) string { return bracket("TagName=" + unreal.Quote(tag)) }

func formatBool(on bool) string {
	if on {
		return "True"
	}
	return "False"
}

func formatVector(u rig.Vec3) string {
	return bracket("X="+decimal(u.X), "Y="+decimal(u.Y), "Z="+decimal(u.Z))
}

func formatBone(bone int, skeleton *rig.Skeleton) string {
	return bracket("BoneName=" + unreal.Quote(skeleton.Bones()[bone].Name))
}

func formatBones(bones []int, skeleton *rig.Skeleton) string {
	var items []string
	for _, bone := range bones {
		items = append(items, formatBone(bone, skeleton))
	}
	return formatArray(items)
}
