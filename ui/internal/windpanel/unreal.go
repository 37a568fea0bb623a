//go:build !headless

package windpanel

import (
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/kit"
)

func drawUnrealWind(t target) {
	kit.UnrealRow(t.Context, kit.T("This wind"), func() string {
		lead := t.lead()
		wind := lead.Sim().Def().Winds[t.wind]
		wind.WindParams = t.params()
		return sim.FormatWind(wind, t.skeleton())
	}, func(text string) error {
		wind, err := sim.ParseWind(text, t.skeleton())
		if err == nil {
			table := param.WindOf(wind, t.skeleton())
			table.WindSource, table.SharedWindTag = nil, nil // a follower goes on following
			t.Apply(message.Setting(t.groupEdit("WIND_SET"), table))
		}
		return err
	})
	kit.UnrealRow(t.Context, kit.T("As a preset"), func() string {
		return sim.FormatPreset(sim.Preset{Tag: "KawaiiPhysics.WindPreset.Custom", Name: "Custom", Wind: t.params()})
	}, func(text string) error {
		preset, err := sim.ParsePreset(text)
		if err == nil {
			t.Apply(t.shapeEdit(preset.Wind))
		}
		return err
	})
	kit.Hint(kit.T("A group's settings and curves are copied in the Groups panel."))
}
