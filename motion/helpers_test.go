package motion_test

import (
	"math"
	"testing"

	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
)

// The bones and morphs of the test model.
const (
	centre = iota
	arm
	link
	goal
)

const smile = 0

func newModel(bones ...rig.Bone) *rig.Model {
	if bones == nil {
		bones = []rig.Bone{
			{Name: "センター", Parent: rig.None, Position: rig.V(0, 8, 1)}, {Name: "arm", Parent: centre, Position: rig.V(1, 9, 1)},
			{Name: "link", Parent: centre, Cleared: true}, {Name: "goal", Parent: rig.None},
		}
	}
	skeleton, err := rig.NewSkeleton(bones)
	if err != nil {
		panic(err)
	}
	return &rig.Model{Skeleton: skeleton, Morphs: []rig.Morph{{Name: "smile"}, {Name: "blink"}}}
}

func namesIn(model *rig.Model, clip *motion.Clip) (names motion.Names) {
	for _, track := range clip.Bones {
		names.Bones = append(names.Bones, model.Skeleton.Find(track.Name))
	}
	for _, track := range clip.Morphs {
		names.Morphs = append(names.Morphs, model.FindMorph(track.Name))
	}
	for _, track := range clip.IK {
		names.IK = append(names.IK, model.Skeleton.Find(track.Name))
	}
	return names
}

// turnPerUnit ties a test key's rotation about Z to its X, so that one number checks both.
const turnPerUnit = 0.01

// slide returns a track from pairs of a frame and an X.
func slide(name string, pairs ...float64) motion.BoneTrack {
	track := motion.BoneTrack{Name: name}
	for i := 0; i < len(pairs); i += 2 {
		sin, cos := math.Sincos(pairs[i+1] * turnPerUnit / 2)
		track.Keys = append(track.Keys, motion.BoneKey{
			Frame: uint32(pairs[i]), Pos: [3]float32{float32(pairs[i+1])}, Rot: [4]float32{0, 0, float32(sin), float32(cos)},
		})
	}
	return track
}

func clipOf(tracks ...motion.BoneTrack) *motion.Clip { return &motion.Clip{Bones: tracks} }

// face returns a clip that weights the smile, from pairs of a frame and a weight.
func face(pairs ...float64) *motion.Clip {
	track := motion.MorphTrack{Name: "smile"}
	for i := 0; i < len(pairs); i += 2 {
		track.Keys = append(track.Keys, motion.MorphKey{Frame: uint32(pairs[i]), Weight: float32(pairs[i+1])})
	}
	return &motion.Clip{Morphs: []motion.MorphTrack{track}}
}

// still holds the arm and the smile for 100 frames.
func still(x, weight float64) *motion.Clip {
	clip := face(0, weight, 100, weight)
	clip.Bones = []motion.BoneTrack{slide("arm", 0, x, 100, x)}
	return clip
}

type player struct {
	*motion.Mixer
	tb    testing.TB
	model *rig.Model
}

func newPlayer(tb testing.TB) *player {
	model := newModel()
	return &player{motion.NewMixer(model), tb, model}
}

func (p *player) play(alias string, clip *motion.Clip, options motion.Options) rig.Vec3 {
	return p.Add(alias, clip, namesIn(p.model, clip), options, nil)
}

// run takes steps of half a frame and returns all their events.
func (p *player) run(steps int) (events []motion.Event) {
	for range steps {
		events = append(events, p.Step(0.5)...)
	}
	return events
}

func (p *player) must(err error) {
	p.tb.Helper()
	if err != nil {
		p.tb.Fatal(err)
	}
}

func (p *player) expect(what string, bone int, x float64) {
	p.tb.Helper()
	local := p.Pose().Local[bone]
	near(p.tb, what, local.Pos.X, x)
	near(p.tb, what+", by its rotation,", local.Rot.AnglesZYX().Z/turnPerUnit, x)
}

func (p *player) expectSmile(what string, weight float64) {
	p.tb.Helper()
	near(p.tb, what, p.Pose().Morphs[smile], weight)
}

func (p *player) aliases() (aliases []string) {
	for i := range p.Len() {
		aliases = append(aliases, p.Layer(i).Alias)
	}
	return aliases
}

func near(tb testing.TB, what string, got, want float64) {
	tb.Helper()
	if !(math.Abs(got-want) < 1e-5) {
		tb.Errorf("%s is %v, want %v", what, got, want)
	}
}

var (
	once = motion.Options{}
	loop = motion.Options{Loop: true}
	part = motion.Options{Part: true, Loop: true}
)
