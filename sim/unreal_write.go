package sim

import (
	"fmt"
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

// FormatWind returns a valid wind as text for the Paste of Wind Scope in Unreal. The skeleton names
// the bones of its filters, which are left out if it is nil.
func FormatWind(wind Wind, skeleton *rig.Skeleton) string {
	items := append([]string{"ParameterMode=Advanced"}, formatUpdate(wind.Update())...)
	items = append(items, "ExternalForceSpace="+wind.Space.String())
	if len(wind.Rate) > 0 {
		items = append(items, "ForceRateByBoneLengthRate="+FormatCurve(wind.Rate))
	}
	if len(wind.Only) > 0 && skeleton != nil {
		items = append(items, "ApplyBoneFilter="+formatBones(wind.Only, skeleton))
	}
	if len(wind.Ignore) > 0 && skeleton != nil {
		items = append(items, "IgnoreBoneFilter="+formatBones(wind.Ignore, skeleton))
	}
	if wind.Source != Local {
		items = append(items, "WindSource="+wind.Source.String(), "SharedWindTag="+formatTag(wind.SharedTag))
	}
	return WindMarker + "\n" + bracket(items...)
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
func FormatCurve(curve Curve) string {
	var keys []string
	for _, key := range curve {
		keys = append(keys, bracket("Time="+decimal(key.Time), "Value="+decimal(key.Value)))
	}
	return "(EditorCurveData=(Keys=" + bracket(keys...) + "))"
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
		return [...]string{"False", "True"}[int(v[0])]
	case Integer:
		return fmt.Sprint(int32(v[0]))
	case Interval:
		return bracket("Min="+decimal(v[0]), "Max="+decimal(v[1]))
	case Vector:
		u := toUnreal(rig.V(v[0], v[1], v[2]))
		return bracket("X="+decimal(u.X), "Y="+decimal(u.Y), "Z="+decimal(u.Z))
	}
	return decimal(v[0])
}

func formatTag(tag string) string { return bracket("TagName=" + unreal.Quote(tag)) }

func formatBones(bones []int, skeleton *rig.Skeleton) string {
	var items []string
	for _, bone := range bones {
		items = append(items, bracket("BoneName="+unreal.Quote(skeleton.Bones()[bone].Name)))
	}
	return bracket(items...)
}
