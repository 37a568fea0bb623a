package message

import (
	"testing"

	"github.com/kazami/kazami/internal/core/param"
)

func TestABuiltEditIsTheMessageThatOneWouldType(t *testing.T) {
	for want, edit := range map[string]*Edit{
		"GROUP_SET|a:=Hair|Enabled=false|Roots=x,y": Setting(NewEdit("GROUP_SET", "a:=Hair"), param.Group{Enabled: new(false), Roots: &[]string{"x", "y"}}),
		"LINK_SET|*|p|q|Slack=2":                    Setting(NewEdit("LINK_SET", "*", "p", "q"), param.Link{Slack: new(2.0)}),
		"WORLD_COLLIDER_DELETE|ball":                NewEdit("WORLD_COLLIDER_DELETE", "ball"),
		"WIND_PRESET|*|Storm|Wind=2":                NewEdit("WIND_PRESET", "*").OfPreset("Storm").OfWind(1),
		"STAGE_SET|grid=":                           NewEdit("STAGE_SET").With(param.Pick(param.StageDef{}, "grid")...),
	} {
		if m := edit.Message(); m.String() != want || m.Check() != nil {
			t.Errorf("got %s (%v), want %s", m, m.Check(), want)
		}
	}
}
