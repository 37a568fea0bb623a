package arrange

import (
	"fmt"
	"testing"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/track"
)

func sample() Timeline {
	keys := func(name string, steps ...message.Time) (t track.Track) {
		for _, step := range steps {
			t.Name, t.Keys = name, append(t.Keys, track.Key{At: step, Value: []float64{float64(step)}})
		}
		return t
	}
	return Timeline{
		Cues: []message.Cue{{Step: 10, ID: 1}, {Step: 20, ID: 2}}, Take: []message.Cue{{Step: 15, ID: 3}},
		Tracks: []track.Track{keys("SwayForce", 10), keys("ConstantForce", 10, 30)}, Markers: []Marker{{At: 5, Name: "verse"}},
	}
}

func describe(t Timeline) (text string) {
	for _, c := range t.Cues {
		text += fmt.Sprintf("cue%d@%d ", c.ID, c.Step)
	}
	for _, c := range t.Take {
		text += fmt.Sprintf("take%d@%d ", c.ID, c.Step)
	}
	for _, each := range t.Tracks {
		for _, k := range each.Keys {
			text += fmt.Sprintf("%.1s%g@%d ", each.Name, k.Value[0], k.At)
		}
	}
	return text + fmt.Sprint(t.Markers)
}

func TestMovingCopyingAndDeleting(t *testing.T) {
	all := sample()
	some := Selection{{Cue: 1}: true, {Cue: 3}: true, {Track: all.Tracks[0].Subject, Step: 10}: true, {Track: all.Tracks[1].Subject, Step: 10}: true}
	for _, c := range []struct {
		got  Timeline
		want string
	}{
		{all.Replaced(some, all.Only(some).Shifted(20)), "cue2@20 cue1@30 take3@35 S10@30 C10@30 [{5 verse}]"},
		{all.Replaced(some, all.Only(some).Shifted(-50)), "cue1@0 cue2@20 take3@5 S10@0 C10@0 C30@30 [{5 verse}]"},
		{all.Replaced(nil, all.Only(some).Shifted(1).Copied(3)), "cue1@10 cue4@11 cue5@16 cue2@20 take3@15 S10@10 S10@11 C10@10 C10@11 C30@30 [{5 verse}]"},
		{all.Replaced(some, Timeline{}), "cue2@20 C30@30 [{5 verse}]"},
		{all.Without(all.All()), "[]"},
		{all, describe(sample())},
	} {
		if got := describe(c.got); got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}

func TestStretchingKeepsTheShapeAndTheRest(t *testing.T) {
	for text, want := range map[string]string{
		"GUST_START|m:=Hair|a=b|15|2|0.5|1|0,1,0|Wind=1": "GUST_START|m:=Hair|a=b|15|4|1|2|0,1,0|Wind=1",
		"GUST_START|*|a|15|1|1|1":                        "GUST_START|*|a|15|4|2|2",
		"SHARED_GUST_START|*|15|2|0.5|1|RealTime=false":  "SHARED_GUST_START|*|15|4|1|2|RealTime=false",
		"MULTIPLIER_START|*|a|-1|0.5|1|Stiffness=0.2":    "MULTIPLIER_START|*|a|4|0.5|1|Stiffness=0.2",
		"FORCE_START|*|a|1|Vector=1,0,0":                 "FORCE_START|*|a|4|Vector=1,0,0",
		"KEY|1":                                          "KEY|1",
	} {
		m, err := message.Parse(text)
		if got := WithEnvelope(m, func(e Envelope) Envelope { return e.Stretched(4) }); err != nil || got.String() != want {
			t.Errorf("%s became %s (%v), want %s", text, got, err, want)
		}
	}
}
