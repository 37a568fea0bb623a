package arrange_test

import (
	"slices"
	"testing"

	"github.com/kazami/kazami/internal/core/arrange"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/sound"
)

func TestOnBeats(t *testing.T) {
	for _, c := range []struct {
		beats           sound.Beats
		every, from, to int
		want            []int // nil is an error
	}{
		{sound.Beats{Tempo: 120, First: 0.5}, 4, 0, 390, []int{30, 150, 270}},
		{sound.Beats{Tempo: 120, First: 0.5}, 1, 60, 150, []int{60, 90, 120}},
		{sound.Beats{Tempo: 100, First: 5}, 4, 0, 301, []int{12, 156, 300}},
		{sound.Beats{Tempo: 60, First: -0.02}, 2, 0, 200, []int{0, 119}},
		{sound.Beats{Tempo: 120}, 4, 1, 120, nil},
		{sound.Beats{Tempo: 400}, 1, 0, message.MaxStep, nil},
		{sound.Beats{}, 1, 0, 600, nil},
	} {
		made, err := arrange.OnBeats(c.beats, c.every, c.from, c.to, func(int) message.Message { return message.New("BEAT") })
		var steps []int
		for _, cue := range made.Cues {
			steps = append(steps, cue.Step)
		}
		if !slices.Equal(steps, c.want) || (err != nil) != (c.want == nil) {
			t.Errorf("%+v gives %v, %v", c, steps, err)
		}
	}
}
