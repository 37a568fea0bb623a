package motion

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/kazami/kazami/rig"
)

// ErrNotPlaying is wrapped by the error for an alias that no layer has, or whose layer has ended.
var ErrNotPlaying = errors.New("is not playing")

// The largest rate and speed. Nothing useful lies beyond them, and products of them stay finite.
const (
	maxRate  = 1000
	maxSpeed = 1e6
)

// Add starts a clip under an alias. If the alias is playing, it is changed as by [Mixer.Change]
// and the options are ignored; if it is fading, the old layer is dropped.
//
// Smoothing blends from the Local and Morphs of from, which is the last solved pose, or nil for
// the animated one. The result is how far to move the model, if the layer repositions it.
func (m *Mixer) Add(alias string, clip *Clip, names Names, options Options, from *rig.Pose) (shift rig.Vec3) {
	if at := m.Find(alias); at != rig.None {
		if !m.layers[at].fading {
			return m.restart(&m.layers[at], clip, names, from)
		}
		m.layers = slices.Delete(m.layers, at, at+1)
	}
	l := layer{alias: alias, options: options, speed: 1}
	shift = m.restart(&l, clip, names, from)
	m.insert(l)
	m.events = slices.Grow(m.events, 2*len(m.layers))
	return shift
}

// Change restarts a layer with another clip. It keeps its options, its place and its speed, and
// loses its modes, its rate, a ramp and a pending delete. From and shift are as for [Mixer.Add].
func (m *Mixer) Change(alias string, clip *Clip, names Names, from *rig.Pose) (shift rig.Vec3, err error) {
	l, err := m.lookup(alias)
	if err != nil {
		return shift, err
	}
	if l.fading {
		return shift, notPlaying(alias)
	}
	return m.restart(l, clip, names, from), nil
}

// Reset is [Mixer.Change] to the same clip.
func (m *Mixer) Reset(alias string, from *rig.Pose) (shift rig.Vec3, err error) {
	l, err := m.lookup(alias)
	if err != nil {
		return shift, err
	}
	return m.Change(alias, l.clip, l.names, from)
}

// SkipBlendIn shows a layer in full from its first step. It still fades out and closes its loop's seam.
func (m *Mixer) SkipBlendIn(alias string) error {
	l, err := m.lookup(alias)
	if err == nil {
		l.start = nil
	}
	return err
}

// Delete ends a layer in the next step, after it has been written once more.
func (m *Mixer) Delete(alias string) error {
	l, err := m.lookup(alias)
	if err == nil {
		l.deleted = true
	}
	return err
}

// SetMode sets the mode of all of a layer's bones and morphs.
func (m *Mixer) SetMode(alias string, mode Mode) error {
	l, err := m.lookupForMode(alias, mode)
	if err == nil {
		l.setMode(mode)
	}
	return err
}

// SetBoneMode sets a layer's mode for some bones. It fails if the layer has a track for none of them.
func (m *Mixer) SetBoneMode(alias string, mode Mode, bones []int) error {
	l, err := m.lookupForMode(alias, mode)
	if err == nil && !mask(&l.boneModes, l.boneChannel, bones, mode) {
		err = fmt.Errorf("motion %q has a track for none of those bones", alias)
	}
	return err
}

// SetMorphMode sets a layer's mode for some morphs. It fails if the layer has a track for none of them.
func (m *Mixer) SetMorphMode(alias string, mode Mode, morphs []int) error {
	l, err := m.lookupForMode(alias, mode)
	if err == nil && !mask(&l.morphModes, l.morphChannel, morphs, mode) {
		err = fmt.Errorf("motion %q has a track for none of those morphs", alias)
	}
	return err
}

func mask(modes *[]Mode, channelOf, targets []int, mode Mode) (matched bool) {
	*modes = slices.Clone(*modes)
	for i := range targets {
		if target := targetOf(targets, i, len(channelOf)); target != rig.None && channelOf[target] != rig.None {
			(*modes)[channelOf[target]], matched = mode, true
		}
	}
	return matched
}

// SetRate scales a layer's values, by up to 1000 either way: at 0.5 they are half way to rest.
func (m *Mixer) SetRate(alias string, rate float64) error {
	if !(math.Abs(rate) <= maxRate) {
		return fmt.Errorf("rate %v is not between -%d and %d", rate, maxRate, maxRate)
	}
	l, err := m.lookup(alias)
	if err == nil {
		l.rate = rate
	}
	return err
}

// SetPriority moves a layer above the others of that priority, unless it has it already.
func (m *Mixer) SetPriority(alias string, priority float64) error {
	l, err := m.lookup(alias)
	if err != nil || l.options.Priority == priority {
		return err
	}
	moved, at := *l, m.Find(alias)
	moved.options.Priority = priority
	m.layers = slices.Delete(m.layers, at, at+1)
	m.insert(moved)
	return nil
}

// Accelerate ramps a layer to a speed over some frames of its clip. The ramp starts when the clock
// next reaches the frame at, or now if at is negative. An [Accelerated] event marks its end.
func (m *Mixer) Accelerate(alias string, speed, frames, at float64) error {
	if !(speed >= 0 && speed <= maxSpeed) {
		return fmt.Errorf("speed %v is not between 0 and %d", speed, int(maxSpeed))
	}
	if !(frames >= 0 && frames <= math.MaxFloat32) {
		return errors.New("a change of speed needs a duration of 0 or more")
	}
	l, err := m.lookup(alias)
	if err != nil {
		return err
	}
	wait := 0.0
	if at >= 0 {
		if wait = at - l.clock; wait < 0 {
			wait += l.length
		}
	}
	l.ramp = ramp{active: true, target: speed, wait: wait, left: wait + frames}
	return nil
}

func notPlaying(alias string) error { return fmt.Errorf("motion %q %w", alias, ErrNotPlaying) }

// Playing returns nil if a layer has that alias and has not ended.
func (m *Mixer) Playing(alias string) error {
	_, err := m.lookup(alias)
	return err
}

func (m *Mixer) lookup(alias string) (*layer, error) {
	at := m.Find(alias)
	if at == rig.None {
		return nil, notPlaying(alias)
	}
	return &m.layers[at], nil
}

func (m *Mixer) lookupForMode(alias string, mode Mode) (*layer, error) {
	if mode == Add || mode == Multiply {
		m.bones.reserve()
		m.morphs.reserve()
	}
	return m.lookup(alias)
}

func (m *Mixer) insert(l layer) {
	at := len(m.layers)
	for at > 0 && m.layers[at-1].options.Priority > l.options.Priority {
		at--
	}
	m.layers = slices.Insert(m.layers, at, l)
}

func (m *Mixer) restart(l *layer, clip *Clip, names Names, from *rig.Pose) (shift rig.Vec3) {
	if o := &l.options; l.binding != nil && l.clip != clip {
		o.Loop, o.Hold, o.Together, o.Period = o.Loop || o.Hold, false, false, 0
	}
	*l = layer{alias: l.alias, options: l.options, speed: l.speed, rate: 1}
	l.attach(bind(m.model, clip, names, l.options.Part))
	if l.options.Part && l.options.Together {
		m.join(l)
	}
	if !l.options.Part {
		m.relax = relaxTime
		// A still pose that is shown for one step would be relaxed away with the rest: do it all before.
		if l.length == 0 && !l.options.Loop && !l.options.Hold && !l.options.Smooth {
			m.relax = math.SmallestNonzeroFloat64
		}
	}
	if !l.options.Smooth {
		return shift
	}
	if from == nil {
		from = m.pose
	}
	l.start = &rig.Pose{Local: slices.Clone(from.Local), Morphs: slices.Clone(from.Morphs)}
	if l.options.Reposition {
		shift = reposition(m.model.Skeleton, l, from.World)
	}
	return shift
}
