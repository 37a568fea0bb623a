//go:build !headless

package motionpanel

import (
	"slices"
	"testing"

	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/ui/internal/kit/kittest"
)

func mixLayer(b *kittest.Bench) {
	b.Click("ADD")
	b.Enter("##rate", "0.5")
	b.Enter("##speed", "2")
	b.Enter("##priority", "3")
	b.Step(2)
}

func checkMixed(b *kittest.Bench, l motion.Layer) {
	b.T.Helper()
	if l.Mode != motion.Add || l.Rate != 0.5 || l.Speed != 2 || l.Priority != 3 {
		b.T.Errorf("the layer is %+v", l)
	}
}

func TestALoopIsKeptEditedAndRemoved(t *testing.T) {
	script := kittest.Write(t, "a.fst", []byte("0 1 <eps> MODEL_ADD|hero|"+kittest.Mascot+"\n"))
	for name, input := range map[string]string{"held": kittest.Mascot, "scripted": script} {
		t.Run(name, func(t *testing.T) {
			b := kittest.Open(t, &Panel{}, input)
			b.Choice = kittest.Walk
			b.Click("Add…")
			mixLayer(b)
			checkMixed(b, kittest.Playing(b, "base"))
			def := kittest.Saved(b).Models[0].Motions[0]
			checkMixed(b, layerOf(def))
			kittest.Equal(b, "looping in full", def.Loop && !def.Part, true)

			b.Step(30)
			b.Click("Restart")
			b.Step(1)
			checkMixed(b, kittest.Playing(b, "base"))
			kittest.Equal(b, "the frame after a restart", kittest.Playing(b, "base").Shown, 0)

			b.Click("Remove from the scene")
			b.Step(60)
			kittest.MustShow(b, "Nothing is playing.")
			kittest.Equal(b, "the number of saved motions", len(kittest.Saved(b).Models[0].Motions), 0)
		})
	}
}

func TestAGestureGoesOnTheTimeline(t *testing.T) {
	for name, paused := range map[string]bool{"playing": false, "paused": true} {
		t.Run(name, func(t *testing.T) {
			b := kittest.Open(t, &Panel{}, kittest.Mascot, kittest.Walk)
			b.Context.Session.SetPaused(paused)
			b.Choice = kittest.Wave
			b.Click("Add…")
			b.Step(1)
			if l := kittest.Playing(b, "wave"); !l.Part || l.Loop || slices.Index(b.Labels(), "wave") > slices.Index(b.Labels(), "base") {
				t.Errorf("the layer is %+v among %q", l, b.Labels())
			}
			before := b.Context.Session.Now()
			b.Drag("##rate", -0.2)
			if steps := b.Context.Session.Now() - before; paused && steps != 1 {
				t.Errorf("a drag played %d steps", steps)
			}
			mixLayer(b)
			checkMixed(b, kittest.Playing(b, "wave"))
			kittest.Equal(b, "modified", b.Context.Session.Modified(), false)
			b.Click("Stop")
			b.Step(2)
			kittest.MustShow(b, "fading")
		})
	}
}

func TestKeepALayerThatAKeyStarted(t *testing.T) {
	b := kittest.Open(t, &Panel{}, kittest.Mascot)
	kittest.Post(b, "MOTION_ADD", "*", kittest.Awkward, kittest.Wave, "PART", "LOOP", "OFF")
	b.Click("Keep in the scene")
	b.Click("Smooth")
	kittest.Equal(b, "the saved motion", kittest.Saved(b).Models[0].Motions[0], param.MotionDef{Alias: kittest.Awkward, File: kittest.Wave, Part: true, Loop: true})
}

func TestAnEndedLayerOfTheDocumentCanBeRestarted(t *testing.T) {
	b := kittest.Open(t, &Panel{}, kittest.Mascot, kittest.Walk)
	kittest.Post(b, "MOTION_DELETE", "*", "base")
	b.Step(60)
	kittest.MustShow(b, "ended")
	b.Click("Restart")
	b.Step(1)
	kittest.Equal(b, "looping", kittest.Playing(b, "base").Loop, true)
}

func TestABadMotionIsANotice(t *testing.T) {
	b := kittest.Open(t, &Panel{}, kittest.Mascot)
	b.Choice = kittest.Write(t, "broken.vmd", []byte("no motion"))
	b.Click("Add…")
	kittest.TakeNotice(b, "broken.vmd")
	kittest.Equal(b, "modified", b.Context.Session.Modified(), false)
}

func TestBoneNamesItsDriver(t *testing.T) {
	b := kittest.Open(t, &Panel{}, "demo:layers")
	kittest.Post(b, "MOTION_ADD", "*", "top", kittest.ClipFile(t, "no IK", "右腕"), "PART", "LOOP")
	b.Click("Pose")
	kittest.Pick(b, "Bone", "右腕")
	labels := b.Labels()
	if at := slices.Index(labels, "drives it"); at < 0 || !slices.Equal(labels[at-1:at+3], []string{"top", "drives it", "base", "overridden"}) {
		t.Errorf("the panel shows %q", labels)
	}
	b.Click("Layers")
	b.Click("top")
	b.Click("Tracks that match nothing")
	kittest.MustShow(b, "0 bones, 0 morphs and 1 IK switches of clip.vmd", "no IK")
}

func TestMorphSliders(t *testing.T) {
	b := kittest.Open(t, &Panel{}, kittest.Tower(t, 12))
	b.Click("Face")
	b.Click("Eye")
	kittest.MustShow(b, "##1"+kittest.Awkward, "##5"+kittest.Awkward)
	kittest.MustLack(b, "##2"+kittest.Awkward)
	b.Enter("##morph filter", "５")
	kittest.MustLack(b, "##1"+kittest.Awkward)
	b.Enter("##5"+kittest.Awkward, "0.75")
	b.Step(1)
	kittest.Equal(b, "the weight", b.Context.Model().Pose().Morphs[5], 0.75)
	kittest.Equal(b, "the saved morph", kittest.Saved(b).Models[0].Morphs[0], param.MorphWeight{Name: "5" + kittest.Awkward, Weight: 0.75})
	for _, release := range []string{"##hold 5" + kittest.Awkward, "Give every morph back to the motions"} {
		b.Drag("##5"+kittest.Awkward, 0.2)
		b.Click(release)
		b.Step(1)
		kittest.Equal(b, "the weight once released", b.Context.Model().Pose().Morphs[5], 0)
	}
}
