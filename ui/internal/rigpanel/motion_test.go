//go:build !headless

package rigpanel

import (
	"slices"
	"testing"

	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/ui/internal/kit/kittest"
)

// clipFile writes a motion that switches one IK off and moves one bone.
func clipFile(t *testing.T, off, bone string) string {
	t.Helper()
	data, err := loaders.EncodeClip(&motion.Clip{
		IK:    []motion.SwitchTrack{{Name: off, Keys: []motion.SwitchKey{{}}}},
		Bones: []motion.BoneTrack{{Name: bone, Keys: []motion.BoneKey{{Rot: [4]float32{3: 1}}, {Frame: 30, Rot: [4]float32{3: 1}}}}},
	}, "")
	if err != nil {
		t.Fatal(err)
	}
	return write(t, "clip.vmd", data)
}

func playing(b *kittest.Bench, alias string) motion.Layer {
	b.T.Helper()
	mixer := b.Context.Model().Mixer()
	if mixer.Find(alias) == rig.None {
		b.T.Fatalf("%q is not playing", alias)
	}
	return mixer.Layer(mixer.Find(alias))
}

func mixLayer(b *kittest.Bench) {
	b.Click("ADD")
	b.Enter("Blend rate", "0.5")
	b.Enter("Speed", "2")
	b.Enter("Priority", "3")
	b.Step(2)
}

func checkMixed(b *kittest.Bench, l motion.Layer) {
	b.T.Helper()
	if l.Mode != motion.Add || l.Rate != 0.5 || l.Speed != 2 || l.Priority != 3 {
		b.T.Errorf("the layer is %+v", l)
	}
}

func TestALoopIsKeptEditedAndRemoved(t *testing.T) {
	script := write(t, "a.fst", []byte("0 1 <eps> MODEL_ADD|hero|"+mascot+"\n"))
	for name, input := range map[string]string{"held": mascot, "scripted": script} {
		t.Run(name, func(t *testing.T) {
			b := open(t, &Motion{}, input)
			b.Choice = walk
			b.Click("Add…")
			mixLayer(b)
			checkMixed(b, playing(b, "base"))
			def := saved(b).Models[0].Motions[0]
			checkMixed(b, layerOf(def))
			equal(b, "looping in full", def.Loop && !def.Part, true)

			b.Step(30)
			b.Click("Restart")
			b.Step(1)
			checkMixed(b, playing(b, "base"))
			equal(b, "the frame after a restart", playing(b, "base").Shown, 0)

			b.Click("Remove from the scene")
			b.Step(60)
			shows(b, "Nothing is playing.")
			equal(b, "the number of saved motions", len(saved(b).Models[0].Motions), 0)
		})
	}
}

func TestAGestureGoesOnTheTimeline(t *testing.T) {
	for name, paused := range map[string]bool{"playing": false, "paused": true} {
		t.Run(name, func(t *testing.T) {
			b := open(t, &Motion{}, mascot, walk)
			b.Context.Session.SetPaused(paused)
			b.Choice = wave
			b.Click("Add…")
			b.Step(1)
			if l := playing(b, "wave"); !l.Part || l.Loop || slices.Index(b.Labels(), "wave") > slices.Index(b.Labels(), "base") {
				t.Errorf("the layer is %+v among %q", l, b.Labels())
			}
			before := b.Context.Session.Now()
			b.Drag("Blend rate", -0.2)
			if steps := b.Context.Session.Now() - before; paused && steps != 1 {
				t.Errorf("a drag played %d steps", steps)
			}
			mixLayer(b)
			checkMixed(b, playing(b, "wave"))
			equal(b, "modified", b.Context.Session.Modified(), false)
			b.Click("Stop")
			b.Step(2)
			shows(b, "fading")
		})
	}
}

func TestKeepALayerThatAKeyStarted(t *testing.T) {
	b := open(t, &Motion{}, mascot)
	post(b, "MOTION_ADD", "*", awkward, wave, "PART", "LOOP", "OFF")
	b.Click("Keep in the scene")
	b.Click("Smooth")
	equal(b, "the saved motion", saved(b).Models[0].Motions[0], scene.MotionDef{Alias: awkward, File: wave, Part: true, Loop: true})
}

func TestAnEndedLayerOfTheDocumentCanBeRestarted(t *testing.T) {
	b := open(t, &Motion{}, mascot, walk)
	post(b, "MOTION_DELETE", "*", "base")
	b.Step(60)
	shows(b, "ended")
	b.Click("Restart")
	b.Step(1)
	equal(b, "looping", playing(b, "base").Loop, true)
}

func TestABadMotionIsANotice(t *testing.T) {
	b := open(t, &Motion{}, mascot)
	b.Choice = write(t, "broken.vmd", []byte("no motion"))
	b.Click("Add…")
	takeNotice(b, "broken.vmd")
	equal(b, "modified", b.Context.Session.Modified(), false)
}

func TestBoneNamesItsDriver(t *testing.T) {
	b := open(t, &Motion{}, "demo:layers")
	post(b, "MOTION_ADD", "*", "top", clipFile(t, "no IK", "右腕"), "PART", "LOOP")
	choice(b, "Bone", "右腕")
	labels := b.Labels()
	if at := slices.Index(labels, "drives it"); at < 0 || !slices.Equal(labels[at-1:at+3], []string{"top", "drives it", "base", "overridden"}) {
		t.Errorf("the panel shows %q", labels)
	}
	b.Click("top")
	b.Click("Tracks that match nothing")
	shows(b, "0 bones, 0 morphs and 1 IK switches of clip.vmd", "no IK")
}

func TestMorphSliders(t *testing.T) {
	b := open(t, &Motion{}, tower(t, 12))
	b.Click("Eye")
	shows(b, "##1"+awkward, "##5"+awkward)
	lacks(b, "##2"+awkward)
	b.Enter("##morph filter", "５")
	lacks(b, "##1"+awkward)
	b.Enter("##5"+awkward, "0.75")
	b.Step(1)
	equal(b, "the weight", b.Context.Model().Pose().Morphs[5], 0.75)
	equal(b, "the saved morph", saved(b).Models[0].Morphs[0], scene.MorphWeight{Name: "5" + awkward, Weight: 0.75})
	for _, release := range []string{"##hold 5" + awkward, "Give every morph back to the motions"} {
		b.Drag("##5"+awkward, 0.2)
		b.Click(release)
		b.Step(1)
		equal(b, "the weight once released", b.Context.Model().Pose().Morphs[5], 0)
	}
}
