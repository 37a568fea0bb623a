// Package particle moves petals, leaves, snow and streaks in the air. They move nothing themselves.
//
// A cloud fills a box that goes along with the characters. What leaves it at one side comes back at the other,
// so it is about as dense in a gale as in still air. Lengths are centimetres, in world space and the files' axes.
package particle

import (
	"math"
	"slices"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/air"
)

// Kind is what the particles are.
type Kind uint8

// The kinds.
const (
	None Kind = iota
	Petals
	Leaves
	Snow
	Streaks
)

// Most is the greatest amount.
const Most = 10000

// traits are what differs by kind.
type traits struct {
	fall    float64 // cm/s in still air; it also sets how soon one takes the speed of the air
	flutter float64 // cm/s, of the swing from side to side
	turns   float64 // a second, in still air
	length  float64 // drawn larger than life, so that they read beside a whole figure
	amount  float64
	color   [3]float32
}

var kinds = [...]traits{
	Petals:  {fall: 90, flutter: 38, turns: 1.3, length: 4.2, amount: 1200, color: [3]float32{1, 0.72, 0.8}},
	Leaves:  {fall: 120, flutter: 55, turns: 0.8, length: 8, amount: 400, color: [3]float32{0.93, 0.55, 0.16}},
	Snow:    {fall: 75, flutter: 16, turns: 0.35, length: 2.4, amount: 2500, color: [3]float32{1, 1, 1}},
	Streaks: {length: 1.1, amount: 350, color: [3]float32{1, 1, 1}},
}

const (
	gravity = 980
	// landedLife is how long one lies on the floor in still air, and streakLife how long a streak lasts, in seconds.
	landedLife, streakLife = 1.5, 1.1
	// friction is the speed of the air, in cm/s, that starts to slide what lies on the floor. At liftOff it flies again.
	friction, liftOff = 120, 350
	// trailLag is how many seconds the middle of a streak lags behind its head, and its end behind that.
	trailLag = 0.085
)

// Def describes a cloud.
type Def struct {
	Kind   Kind
	Amount float64 // how many
	Size   float64 // 1 is the kind's own
	Color  [3]float32
	Seed   int
}

// DefaultDef returns a cloud that suits a kind.
func DefaultDef(kind Kind) Def {
	return Def{Kind: kind, Amount: kinds[kind].amount, Size: 1, Color: kinds[kind].color}
}

// Space is where the particles are in one step.
type Space struct {
	Low, High rig.Vec3 // of the box
	Floor     bool     // they land at y = 0
	Bodies    []air.Shelter
	Air       interface{ At(point rig.Vec3) rig.Vec3 } // cm/s
}

// Cloud is the particles at one moment. The zero value has none.
type Cloud struct {
	def       Def
	low, high rig.Vec3
	items     []item
}

// item is one particle, in 32 bits to keep snapshots small.
type item struct {
	position, velocity [3]float32
	trail              [2][3]float32 // the middle and the end of a streak, from its head
	turned             float32       // in turns
	spent              float32       // the share of its life
	lying              float32       // from 0 in flight to 1 flat on the floor
	births             uint32
}

// Clone returns a cloud that carries on exactly as c would.
func (c Cloud) Clone() Cloud {
	c.items = slices.Clone(c.items)
	return c
}

// Step lets dt pass. Particles that def adds appear all over the box, so a dt of 0 shows an edit.
func (c *Cloud) Step(dt float64, def Def, space *Space) {
	count := int(math.Ceil(min(def.Amount, Most)))
	if def.Kind == None {
		count = 0
	}
	if def.Kind != c.def.Kind || def.Seed != c.def.Seed {
		c.items = c.items[:0]
	}
	c.def, c.low, c.high, c.items = def, space.Low, space.High, c.items[:min(count, len(c.items))]
	for i := len(c.items); i < count; i++ {
		c.items = append(c.items, item{})
		c.scatter(i, space)
		// Some start part of the way through their lives, or the first to end would leave a gap.
		switch p, random := &c.items[i], c.draws(i, math.MaxUint32-1); {
		case def.Kind == Streaks:
			p.spent = float32(random.next())
		case space.Floor && random.next() < landedLife/(landedLife+c.high.Y/kinds[def.Kind].fall):
			p.position[1], p.velocity, p.lying, p.spent = restHeight, [3]float32{}, 1, float32(random.next())
		}
	}
	if dt <= 0 {
		return
	}
	for i := range c.items {
		if def.Kind == Streaks {
			c.drift(i, dt, space)
		} else {
			c.fly(i, dt, space)
		}
	}
}

// scatter starts a particle's next life anywhere in the box, moving with the air.
func (c *Cloud) scatter(index int, space *Space) {
	p := &c.items[index]
	*p = item{births: p.births + 1}
	random, size := c.draws(index, p.births), c.high.Sub(c.low)
	position := c.low.Add(rig.V(size.X*random.next(), size.Y*random.next(), size.Z*random.next()))
	velocity := space.Air.At(position)
	p.trail = [2][3]float32{velocity.Scale(-trailLag).Narrow(), velocity.Scale(-2 * trailLag).Narrow()}
	velocity.Y -= kinds[c.def.Kind].fall
	p.position, p.velocity, p.turned = position.Narrow(), velocity.Narrow(), float32(random.next())
}

// fly moves what has weight.
func (c *Cloud) fly(index int, dt float64, space *Space) {
	p, kind, random := &c.items[index], &kinds[c.def.Kind], c.draws(index, 0)
	position := rig.Widen(p.position)
	wind := space.Air.At(position)
	speed, fall, pace := wind.Len(), kind.fall*(0.75+0.5*random.next()), 0.6+0.8*random.next()
	sin, cos := air.Sine(float64(p.turned)*swingsPerTurn), air.Sine(float64(p.turned)*swingsPerTurn+0.25)
	way := rig.V(2*random.next()-1, 0, 2*random.next()-1)
	goal := wind.Add(rig.V(way.X*sin+way.Z*cos/2, sin*cos, way.Z*sin-way.X*cos/2).Scale(kind.flutter))
	goal.Y -= fall

	landed := space.Floor && position.Y <= restHeight
	if landed {
		slide := max(1-friction/max(speed, 1), 0)
		goal, pace = rig.V(wind.X*slide, 0, wind.Z*slide), pace*slide
		goal.Y = max(speed-liftOff, 0) * random.next() / 2
		p.spent, p.lying = p.spent+float32(dt/landedLife*(1+speed/liftOff)), min(p.lying+float32(8*dt), 1)
	} else {
		p.lying = max(p.lying-float32(8*dt), 0)
	}
	// Drag holds it at its falling speed, so it takes fall/gravity to catch up with the air.
	velocity := rig.Widen(p.velocity).Lerp(goal, dt/(dt+fall/gravity))
	position = position.Add(velocity.Scale(dt))
	for i := range space.Bodies {
		position = space.Bodies[i].Outside(position)
	}
	if space.Floor && position.Y < restHeight {
		position.Y, velocity.Y = restHeight, 0
	}
	if p.turned += float32(dt * kind.turns * pace * (1 + min(speed, 1500)/500)); p.turned >= turnsPerCycle {
		p.turned -= turnsPerCycle
	}
	p.position, p.velocity = c.wrap(index, position, velocity).Narrow(), velocity.Narrow()
	switch {
	case p.spent >= 1 || position.Y < c.low.Y:
		c.scatter(index, space)
		p.position[1] = float32(c.high.Y)
	case position.Y > c.high.Y+edge: // rising air has carried it off, so it comes back from below
		c.scatter(index, space)
		p.position[1] = float32(c.low.Y + restHeight)
	}
}

const (
	// restHeight keeps what has landed clear of the floor's own surface.
	restHeight = 0.5
	// A particle's swing and its two rotations all come round after turnsPerCycle.
	turnsPerCycle, swingsPerTurn, rollsPerTurn = 8, 5.0 / 8, 3.0 / 8
)

// drift moves a streak, which is the air itself.
func (c *Cloud) drift(index int, dt float64, space *Space) {
	p := &c.items[index]
	if p.spent += float32(dt / streakLife); p.spent >= 1 {
		over := p.spent - 1
		c.scatter(index, space)
		p.spent = over
		return
	}
	position := rig.Widen(p.position)
	velocity := space.Air.At(position)
	moved, follow := velocity.Scale(dt), dt/(dt+trailLag)
	middle := rig.Widen(p.trail[0]).Sub(moved).Scale(1 - follow)
	p.trail = [2][3]float32{middle.Narrow(), rig.Widen(p.trail[1]).Sub(moved).Lerp(middle, follow).Narrow()}
	p.position, p.velocity = c.wrap(index, position.Add(moved), velocity).Narrow(), velocity.Narrow()
}

// longestReturn is how far upwind of the box a particle that has left it may come back. A gust sweeps particles into
// a band, which would otherwise go round and round.
const longestReturn = 400

// wrap brings a particle that leaves at one of the box's sides back toward the opposite one.
func (c *Cloud) wrap(index int, point, velocity rig.Vec3) rig.Vec3 {
	within := func(x, speed, low, high float64) float64 {
		if x >= low && x <= high || x < low && x >= low-longestReturn && speed > 0 || x > high && x <= high+longestReturn && speed < 0 {
			return x
		}
		p := &c.items[index]
		p.births++
		switch share := c.draws(index, p.births).next(); {
		case x < low-longestReturn || x > high+longestReturn: // the characters have jumped
			return low + share*(high-low)
		case x > high:
			return low - share*longestReturn
		default:
			return high + share*longestReturn
		}
	}
	return rig.V(within(point.X, velocity.X, c.low.X, c.high.X), point.Y, within(point.Z, velocity.Z, c.low.Z, c.high.Z))
}

// draws is the random numbers of one particle in one of its lives; those of life 0 are its own for good.
type draws uint64

func (c *Cloud) draws(index int, life uint32) *draws {
	d := draws(uint64(c.def.Seed)*0xD1342543DE82EF95 + uint64(index)<<32 + uint64(life))
	return &d
}

// next returns a number from 0 to 1, by SplitMix64.
func (d *draws) next() float64 {
	*d += 0x9E3779B97F4A7C15
	z := uint64(*d)
	z = (z ^ z>>30) * 0xBF58476D1CE4E5B9
	z = (z ^ z>>27) * 0x94D049BB133111EB
	return float64(int64((z^z>>31)>>11)) / (1 << 53)
}
