package spec

// Key is a point of a Curve.
type Key struct{ Time, Value float64 }

// Curve is straight between its keys, which are in rising order of time, and flat beyond them.
// Along a chain, time is the length rate: 0 at the root and 1 at the farthest tip.
type Curve []Key

// At returns the curve's value. A curve without keys gives 1.
func (c Curve) At(time float64) float64 {
	if len(c) == 0 {
		return 1
	}
	if time < c[0].Time {
		return c[0].Value
	}
	for i := 1; i < len(c); i++ {
		if from, to := c[i-1], c[i]; time < to.Time {
			return Lerp(from.Value, to.Value, (time-from.Time)/(to.Time-from.Time))
		}
	}
	return c[len(c)-1].Value
}

// Curve refuses keys that are not finite or not in order.
func (c *Checker) Curve(name string, curve Curve) {
	for i, key := range curve {
		c.Number(name, key.Time)
		c.Number(name, key.Value)
		if i > 0 && key.Time < curve[i-1].Time {
			c.Fail("%s must have its keys in rising order, but %v follows %v", name, key.Time, curve[i-1].Time)
		}
	}
}
