package life

import (
	"math/rand/v2"

	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
)

// Times in steps. A lid closes in 67 ms, stays for 33 and opens in 100.
const (
	closeSteps, shutSteps, openSteps = 4, 2, 6
	blinkSteps                       = closeSteps + shutSteps + openSteps
	doubleGap                        = 4

	// One blink falls somewhere in each slot, clear of its ends. So blinks are 1.5 to 6.5 s apart, and about 17 a
	// minute with the double ones, as a person's are.
	slotSteps, slotMargin = 4 * stepsPerSecond, 3 * stepsPerSecond / 4
	doubleShare           = 0.15
)

// draw returns two numbers from 0 to 1 that follow from a seed and an index.
func draw(seed uint64, index int) (a, b float64) {
	const spread = 0x9e3779b97f4a7c15 // so that neighbouring seeds and indices differ in many bits
	var source rand.PCG
	source.Seed(seed*spread, uint64(index)*spread)
	next := func() float64 { return float64(source.Uint64()>>11) / (1 << 53) }
	return next(), next()
}

// closure returns how far the eyes are closed at a step, from 0 to 1.
func closure(seed uint64, step int) float64 {
	place, twice := draw(seed, step/slotSteps)
	since := step%slotSteps - slotMargin - int(place*(slotSteps-2*slotMargin))
	if twice < doubleShare && since > blinkSteps {
		since -= blinkSteps + doubleGap
	}
	return min(smoothstep(float64(since)/closeSteps), smoothstep(float64(blinkSteps-since)/openSteps))
}

// closeEyes closes as much of the eyes as the other morphs leave open.
func (s *State) closeEyes(body *Body, mixer *motion.Mixer, at Moment, expanded []float64) {
	amount, weights := closure(at.Seed, at.Step), mixer.Pose().Morphs
	if amount == 0 || !body.CanBlink() || body.MotionBlinks(mixer) {
		return
	}
	body.model.ExpandMorphs(weights, expanded)
	open := 1.0
	for i, lid := range body.face.Lids {
		if body.lidIsMember[i] {
			open -= weights[lid]
		} else {
			open -= expanded[lid]
		}
	}
	s.blink = savedMorph{true, weights[body.face.Blink]}
	weights[body.face.Blink] += amount * min(max(open, 0), 1)
}

// CanBlink reports whether the model has a morph for it.
func (b *Body) CanBlink() bool { return b.face.Blink != rig.None }

// MotionBlinks reports whether a layer does the blinking. One that only closes the eyes once in a long dance does not.
func (b *Body) MotionBlinks(mixer *motion.Mixer) bool {
	const longestStare = 30 * motion.FramesPerSecond
	const closing = 0.4 // the rise in weight that counts as a blink
	for layer := range mixer.Len() {
		blinks, lowest := 0, float32(1)
		for _, key := range mixer.MorphKeys(layer, b.face.Blink) {
			if key.Weight > lowest+closing {
				blinks, lowest = blinks+1, key.Weight
			}
			lowest = min(lowest, key.Weight)
		}
		if blinks > 0 && mixer.Layer(layer).Length <= float64(blinks)*longestStare {
			return true
		}
	}
	return false
}
