package message

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kazami/kazami/internal/core/param"
)

func TestAMessageAsPeopleTypeIt(t *testing.T) {
	for typed, want := range map[string]Message{
		"WIND_PRESET｜*｜Storm":                New("WIND_PRESET", "*", "Storm"),
		"ＫＥＹ｜1":                              New("KEY", "1"),
		"WIND_PRESET|*｜Storm":                New("WIND_PRESET", "*", "Storm"),
		"GROUP_SET|*｜Damping=1":              New("GROUP_SET", "*", "Damping=1"),
		"WIND_PRESET | * |　Storm ":           New("WIND_PRESET", "*", "Storm"),
		`KEY_BIND | 1 | - | q" KEY|2" | OWN`: New("KEY_BIND", "1", "-", " KEY|2", "OWN"),
		"OWN｜a":                              New("OWN", "a"),
		"KEY| ":                              New("KEY", " "),
		"KEY|｜":                              New("KEY", "｜"),
		"KEYVALUE_SET|ruby|a｜b":              New("KEYVALUE_SET", "ruby", "a｜b"),
		"MOTION_ADD|m|a|x｜y.vmd":             New("MOTION_ADD", "m", "a", "x｜y.vmd"),
	} {
		got, err := Parse(typed)
		again, _ := ParseExact(got.String())
		if diff := cmp.Diff(want, got); diff != "" || err != nil || !Equal(again, want) {
			t.Errorf("%s: %v, written as %s: %s", typed, err, got, diff)
		}
	}
	if got, _ := ParseExact("OWN| a ｜b"); !Equal(got, New("OWN", " a ｜b")) {
		t.Errorf("a script's message is read as %q", got.Args)
	}
}

func TestValuesAsPeopleTypeThem(t *testing.T) {
	cue, err := ParseCue("１．５ｓ　WIND_SET｜＊：Hair｜ConstantForce ＝ ３｜WindDirection=0， 0， -1｜windsource = local", "")
	if err != nil {
		t.Fatal(err)
	}
	if got := DecodeEdit(cue.Message).Message().String(); cue.Step != 90 || got != "WIND_SET|*:Hair|ConstantForce=3|WindDirection=0,0,-1|WindSource=Local" {
		t.Errorf("step %d: %s", cue.Step, got)
	}
}

func TestAnEditNarrowedToOneEntry(t *testing.T) {
	group := param.At(param.Models, "m").In(param.Groups, "Hair")
	for text, c := range map[string]struct {
		entry param.Address
		want  string
	}{
		"WIND_SET|*|SwayForce=2":      {group.Wind(1), "WIND_SET|m:=Hair|Wind=2|SwayForce=2"},
		"WIND_SET|*|Seed=2":           {param.At(param.SharedWinds, "Sea"), "SHARED_WIND_SET|Sea|Seed=2"},
		"WIND_DELETE|*|Wind=1":        {group.Wind(0), "WIND_DELETE|m:=Hair|Wind=1"},
		"LINK_SET|*|a|b|Slack=":       {group.In(param.Links, param.LinkName("b", "a")), "LINK_SET|m:=Hair|b|a|Slack="},
		"IK_DEPTH|*|leg|3":            {param.At(param.Models, "m").In(param.Controllers, "leg"), "IK_SET|m|leg|depth=3"},
		"MORPH_SET|*|a|0":             {param.At(param.Models, "m").In(param.Morphs, "a"), "MORPH_SET|m|a|0"},
		"STAGE_SET|floorcollision=on": {param.At(param.Stage, ""), "STAGE_SET|floor_collision=true"},
	} {
		m, err := Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		if edit := DecodeEdit(m); edit.Narrowed(m, c.entry, edit.Values).String() != c.want {
			t.Errorf("%s: %s", text, edit.Narrowed(m, c.entry, edit.Values))
		}
	}
}
