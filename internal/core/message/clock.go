package message

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/motion"
)

// StepsPerFrame is how many steps a frame of MMD lasts.
const StepsPerFrame = StepsPerSecond / motion.FramesPerSecond

// Clock writes a step as minutes and seconds, which ParseTime reads back.
func Clock(step int) string {
	const minute = 60 * StepsPerSecond
	return fmt.Sprintf("%d:%05.2f", step/minute, float64(step%minute)/StepsPerSecond)
}

// Frames writes a step as frames of MMD, which ParseTime reads back.
func Frames(step int) string { return param.FormatNumber(float64(step)/StepsPerFrame) + "f" }

var clockForm = regexp.MustCompile(`^(?:(\d+):)??(\d+):([0-5]?\d(?:\.\d*)?)$`)

// stepsIn reads a time with a unit, rounded to a step, or else a bare number.
func stepsIn(time string) (float64, error) {
	if parts := clockForm.FindStringSubmatch(time); parts != nil {
		seconds := 0.0
		for _, part := range parts[1:] {
			number, _ := strconv.ParseFloat(part, 64) // the hours may be empty
			seconds = float64(60*seconds) + number
		}
		return math.Round(seconds * StepsPerSecond), nil
	}
	for unit, steps := range map[string]float64{"s": StepsPerSecond, "f": StepsPerFrame} {
		if number, found := strings.CutSuffix(time, unit); found {
			value, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
			return math.Round(value * steps), err
		}
	}
	return strconv.ParseFloat(time, 64)
}
