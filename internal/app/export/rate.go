package export

import (
	"fmt"
	"math"

	"github.com/kazami/kazami/internal/core/message"
)

// rate is so many frames in so many seconds, exactly.
type rate struct{ frames, seconds int }

// rateOf takes 23.976, 29.97 and 59.94 for television's rates, which are 1000/1001 of a whole number.
func rateOf(fps float64) rate {
	if whole := math.Round(fps); fps != whole && whole >= 24 && math.Abs(fps-whole/1.001) < 0.005 {
		return rate{1000 * int(whole), 1001}
	}
	return rate{int(math.Round(1000 * fps)), 1000}
}

func (r rate) String() string { return fmt.Sprintf("%d/%d", r.frames, r.seconds) }

// framesIn counts the frames that start within some steps.
func (r rate) framesIn(steps int) int {
	each := message.StepsPerSecond * r.seconds
	return (steps*r.frames + each - 1) / each
}

// time returns the first step that is not before a frame, and how far the frame is on the way there from the step before.
func (r rate) time(frame int) (step int, share float64) {
	parts := frame * message.StepsPerSecond * r.seconds
	step = (parts + r.frames - 1) / r.frames
	return step, 1 - float64(step*r.frames-parts)/float64(r.frames)
}

// hundredths returns when a frame starts, rounded down.
func (r rate) hundredths(frame int) int { return frame * 100 * r.seconds / r.frames }
