// Package anim turns a pose that is a function of time into a VMD file.
package anim

import (
	"math"
	"slices"

	"github.com/kazami/kazami/assets/internal/model"
	"github.com/kazami/kazami/assets/internal/shape"
	"github.com/kazami/kazami/loaders/vmd"
	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
)

// Clip is a motion. Its function touches the same bones and morphs at every moment.
type Clip struct {
	Seconds float64
	Pose    func(p *Pose, seconds float64)
}

// Pose is one moment of a clip. Every call adds to what earlier ones did.
type Pose struct{ tracks []track }

// track is the value of a bone, or of a morph, whose weight is kept in X.
type track struct {
	name  string
	morph bool
	rig.Transform
}

func (p *Pose) track(name string, morph bool) *track {
	at := slices.IndexFunc(p.tracks, func(t track) bool { return t.name == name && t.morph == morph })
	if at < 0 {
		at, p.tracks = len(p.tracks), append(p.tracks, track{name, morph, rig.Identity()})
	}
	return &p.tracks[at]
}

// Bone returns what has been done to a bone so far.
func (p *Pose) Bone(name string) rig.Transform { return p.track(name, false).Transform }

// Move shifts a bone.
func (p *Pose) Move(bone string, by rig.Vec3) {
	t := p.track(bone, false)
	t.Pos = t.Pos.Add(by)
}

// Rotate turns a bone.
func (p *Pose) Rotate(bone string, q rig.Quat) {
	t := p.track(bone, false)
	t.Rot = q.Mul(t.Rot)
}

// Turn tips a bone forward, turns it to the model's left and leans it to the left, in degrees.
func (p *Pose) Turn(bone string, nod, turn, lean float64) { p.Rotate(bone, Angles(nod, turn, lean)) }

// Angles is the rotation that Turn makes.
func Angles(nod, turn, lean float64) rig.Quat {
	return rig.EulerYXZ(rig.V(nod, turn, lean).Scale(-shape.Degree))
}

// Morph weights a morph.
func (p *Pose) Morph(name string, weight float64) { p.track(name, true).Pos.X += weight }

// Wave is a sine that starts a cycle whenever turns is whole.
func Wave(turns float64) float64 { return math.Sin(2 * math.Pi * turns) }

// Hold eases from 0 to 1 between the first two times and back between the last two.
func Hold(t, start, full, release, end float64) float64 {
	return shape.Step(start, full, t) - shape.Step(release, end, t)
}

// Encode samples every frame and keeps the keys that interpolation cannot stand in for.
func (c Clip) Encode() ([]byte, error) {
	poses := make([]Pose, int(math.Round(c.Seconds*motion.FramesPerSecond))+1)
	for frame := range poses {
		c.Pose(&poses[frame], float64(frame)/motion.FramesPerSecond)
	}
	file, linear := vmd.Motion{Model: "Kazami"}, vmd.Curve(motion.Linear())
	for _, t := range poses[0].tracks {
		values := make([]rig.Transform, len(poses))
		for frame := range poses {
			values[frame] = poses[frame].track(t.name, t.morph).Transform
		}
		for _, frame := range append([]int{0}, keysAfter(values, 0, len(values)-1)...) {
			position, q := model.RoundVec(values[frame].Pos), values[frame].Rot
			if t.morph {
				file.Morphs = append(file.Morphs, vmd.MorphKey{Name: t.name, Frame: uint32(frame), Weight: position[0]})
				continue
			}
			file.Bones = append(file.Bones, vmd.BoneKey{
				Name: t.name, Frame: uint32(frame), Position: position,
				Rotation: [4]float32{model.Round(q.X), model.Round(q.Y), model.Round(q.Z), model.Round(q.W)},
				Curves:   [4]vmd.Curve{linear, linear, linear, linear},
			})
		}
	}
	return vmd.Encode(&file)
}

// keysAfter returns the frames to key after first, up to and including last.
func keysAfter(values []rig.Transform, first, last int) []int {
	// In units or radians. Of two frames that miss equally, as in any symmetric move, the earlier is taken.
	const tolerance, tie = 0.0021, 1e-7
	worst, worstMiss := first, tolerance
	for frame := first + 1; frame < last; frame++ {
		guess := values[first].Lerp(values[last], float64(frame-first)/float64(last-first))
		miss := guess.Pos.Sub(values[frame].Pos).Len() + guess.Rot.Inverse().Mul(values[frame].Rot).Angle()
		if miss > worstMiss+tie {
			worst, worstMiss = frame, miss
		}
	}
	if worst == first {
		return []int{last}
	}
	return append(keysAfter(values, first, worst), keysAfter(values, worst, last)...)
}
