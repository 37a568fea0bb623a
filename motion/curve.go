package motion

import "math"

// Ease returns the share of a segment's change that is done at a share of its time.
func (c Curve) Ease(progress float64) float64 {
	if c[0] == c[1] && c[2] == c[3] {
		return progress
	}
	t := newCubic(c[0], c[2]).solve(progress)
	return newCubic(c[1], c[3]).at(t)
}

// cubic is one coordinate of a Bézier from 0 to 1, as a·t³ + b·t² + c·t.
type cubic struct{ a, b, c float64 }

func newCubic(first, second uint8) cubic {
	const full = 127
	p, q := float64(min(first, full))*(3.0/full), float64(min(second, full))*(3.0/full)
	return cubic{1 + p - q, q - 2*p, p}
}

func (k cubic) at(t float64) float64 { return ((k.a*t+k.b)*t + k.c) * t }

// solve finds where the cubic reaches value. Newton's method does it in three or four rounds, but
// a curve may stand still at an end or in the middle, so a bracket catches the steps that fly off.
func (k cubic) solve(value float64) float64 {
	const rounds, precision = 40, 1e-7
	low, high, t := 0.0, 1.0, value
	for range rounds {
		miss := k.at(t) - value
		if miss == 0 {
			break
		}
		if miss < 0 {
			low = t
		} else {
			high = t
		}
		step := miss / ((3*k.a*t+2*k.b)*t + k.c)
		if math.Abs(step) < precision {
			break
		}
		if t -= step; !(low < t && t < high) {
			t = (low + high) / 2
		}
	}
	return t
}
