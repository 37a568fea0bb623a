//go:build !headless

package windpanel

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/kit"
)

// clipboardRow is a label with a Copy and a Paste button. Paste is given the clipboard's text.
func clipboardRow(c *kit.Context, label string, text func() string, paste func(string) error) {
	kit.Row(label, kit.T("In the text form of KawaiiPhysics for Unreal Engine. Not yet tried in Unreal itself."))
	switch kit.Segmented(label, []string{kit.T("Copy"), kit.T("Paste")}, -1) {
	case 0:
		imgui.SetClipboardText(text())
		c.Notify(scene.LevelInfo, kit.T("Copied to the clipboard."))
	case 1:
		if err := paste(imgui.ClipboardText()); err != nil {
			c.Notify(scene.LevelError, kit.Tf("The clipboard does not hold Unreal's text for this: %s", err.Error()))
		}
	}
}

func drawUnrealWind(t target) {
	clipboardRow(t.Context, kit.T("This wind"), func() string {
		lead := t.lead()
		wind := lead.Sim().Def().Winds[t.wind]
		wind.WindParams = t.paramsOf(lead)
		return sim.FormatWind(wind, t.skeleton())
	}, func(text string) error {
		wind, err := sim.ParseWind(text, t.skeleton())
		if err == nil {
			table := scene.WindOf(wind, t.skeleton())
			table.WindSource, table.SharedWindTag = nil, nil // a follower goes on following
			t.set(scene.Assignments(table)...)
		}
		return err
	})
	clipboardRow(t.Context, kit.T("As a preset"), func() string {
		return sim.FormatPreset(sim.Preset{Tag: "KawaiiPhysics.WindPreset.Custom", Name: "Custom", Wind: t.params()})
	}, func(text string) error {
		preset, err := sim.ParsePreset(text)
		if err == nil {
			t.apply(sim.Preset{Wind: preset.Wind})
		}
		return err
	})
	kit.Hint(kit.T("A group's settings and curves are copied in the Groups panel."))
}

func drawUnrealGroup(c *kit.Context, g *scene.Chains, table *scene.Group) {
	rows(&form{}, table, "UnrealPreview")
	kit.Hint(kit.T("File > Export to Unreal copies whole groups."))
	clipboardRow(c, kit.T("The six settings"), func() string { return sim.FormatSettings(g.Sim().Def().Settings) }, func(text string) error {
		settings, err := sim.ParseSettings(text)
		if err == nil {
			table.Settings = scene.SettingsOf(settings)
		}
		return err
	})
	kit.Heading(kit.T("Their curves"))
	for setting, curve := range settingCurves(table) {
		clipboardRow(c, settingField(sim.Setting(setting)).label, func() string { return sim.FormatCurve(g.Sim().Def().Curves[setting]) }, func(text string) error {
			keys, err := sim.ParseCurve(text)
			if err == nil {
				*curve = scene.Curve{}
				for _, key := range keys {
					*curve = append(*curve, [2]float64{key.Time, key.Value})
				}
			}
			return err
		})
	}
}
