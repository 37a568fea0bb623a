package sim

import (
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/unreal"
)

// WindMarker starts the text of a wind on the clipboard.
const WindMarker = unreal.WindMarker

// ForUnreal returns the nearest definition that a KawaiiPhysics node can hold, and a sentence on each change that may show.
func ForUnreal(d GroupDef, skeleton *rig.Skeleton) (converted GroupDef, changes []string) {
	return unreal.ForUnreal(d, skeleton)
}

// FormatNodes returns groups as KawaiiPhysics nodes, wired in a row, to paste into an AnimGraph.
func FormatNodes(groups []GroupDef, skeleton *rig.Skeleton) string {
	return unreal.FormatNodes(groups, skeleton)
}

// ParseNodes reads what [FormatNodes] wrote.
func ParseNodes(text string, skeleton *rig.Skeleton) ([]GroupDef, error) {
	return unreal.ParseNodes(text, skeleton)
}

// ParseWind reads what [FormatWind] or Wind Scope's Copy wrote.
func ParseWind(text string, skeleton *rig.Skeleton) (Wind, error) {
	return unreal.ParseWind(text, skeleton)
}

// ParsePreset reads an entry of a preset asset's list.
func ParsePreset(text string) (Preset, error) { return unreal.ParsePreset(text) }

// ParseSettings reads the text of PhysicsSettings, in which what is left out has its default.
func ParseSettings(text string) (Settings, error) { return unreal.ParseSettings(text) }

// ParseCurve reads the text of a curve property.
func ParseCurve(text string) (Curve, error) { return unreal.ParseCurve(text) }

// FormatWind returns a valid wind as text for the Paste of Wind Scope in Unreal.
func FormatWind(wind Wind, skeleton *rig.Skeleton) string { return unreal.FormatWind(wind, skeleton) }

// FormatPreset returns a preset as an entry of a preset asset's list.
func FormatPreset(preset Preset) string { return unreal.FormatPreset(preset) }

// FormatSettings returns the text of PhysicsSettings, or of a multiplier's SettingsScale.
func FormatSettings(settings Settings) string { return unreal.FormatSettings(settings) }

// FormatCurve returns the text of a curve property.
func FormatCurve(curve Curve) string { return unreal.FormatCurve(curve) }
