package arrange

import (
	"errors"
	"fmt"
	"math"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/sound"
)

// mostOnBeats is a beat every half second for over an hour.
const mostOnBeats = 10000

// OnBeats returns a cue on each beat whose number is a multiple of every, from one step up to but not including another.
func OnBeats(beats sound.Beats, every, from, to int, m func(step int) message.Message) (Timeline, error) {
	if beats.Tempo <= 0 {
		return Timeline{}, errors.New("there is no tempo")
	}
	var cues []message.Cue
	for beat := (beats.Nearest(float64(from)/message.StepsPerSecond)/every - 1) * every; ; beat += every {
		// A beat that was found a moment before the scene starts is its first.
		step := int(math.Round(beats.Time(beat) * message.StepsPerSecond))
		if step >= -2 {
			step = max(step, 0)
		}
		switch {
		case step >= min(to, message.MaxStep) && len(cues) == 0:
			return Timeline{}, errors.New("no beat falls in that range")
		case step >= min(to, message.MaxStep):
			return Timeline{Cues: cues}, nil
		case len(cues) == mostOnBeats:
			return Timeline{}, fmt.Errorf("that range has more than %d beats", mostOnBeats)
		case step >= from:
			cues = append(cues, message.Cue{Step: step, Message: m(step)})
		}
	}
}
