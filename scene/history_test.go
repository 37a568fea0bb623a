package scene_test

import (
	"runtime"
	"testing"
	"weak"

	"github.com/kazami/kazami/assets"
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/loaders/pmd"
	"github.com/kazami/kazami/scene"
)

func edit(t *testing.T, session *scene.Session, texts ...string) {
	t.Helper()
	for _, text := range texts {
		must(t, session.Edit(parsed(t, text)))
		session.EndEdit()
	}
}

func TestWhatWasDeletedStaysDeletedInAReplay(t *testing.T) {
	session := pausedAt(t, 10, scene.Options{Cues: cues(t, "2 MORPH_SET|*|あ|1", "2 WIND_PRESET|*|Storm", "2 KEY_BIND|z|-|KEY")})
	edit(t, session, "MORPH_SET|mascot|"+blink+"|1", "MORPH_DELETE|mascot|"+blink, "KEY_BIND|a|-|KEY", "KEY_UNBIND|a",
		"WIND_SET|mascot:Skirt|TimeScale=3", "GROUP_DELETE|mascot:Skirt")
	seek(session, 10)
	s := session.Scene()
	if m := s.Models()[0]; m.Pose().Morphs[m.Rig().FindMorph(blink)] != 0 || len(s.Keys()) != 1 || len(session.Log()) != 3 {
		t.Errorf("the log is %v", session.Log())
	}
}

func TestASeekUndoesAnEditThatLeftTheDocumentAsItWas(t *testing.T) {
	session := pausedAt(t, 0, scene.Options{Cues: cues(t, "1 MOVE_START|*|9,0,0")})
	edit(t, session, "MODEL_PLACE|*|1,0,0|0,0,0")
	seek(session, 10)
	edit(t, session, "MODEL_PLACE|*|1,0,0|0,0,0")
	session.StepOnce()
	samePoses(t, "the seek", seek(session, 12), replayed(t, session.Document(), session.Log(), 12))
}

func TestUndoingASwapKeepsBothTunings(t *testing.T) {
	session := pausedAt(t, 0, scene.Options{})
	session.Compare()
	must(t, session.Edit(parsed(t, "WIND_SET|*|ConstantForce=5")))
	must(t, session.SwapCompare())
	for i, travel := range []func(){session.Undo, session.Redo} {
		travel()
		seek(session, 2)
		reference, _ := session.Reference()
		own, other := windOf(firstGroup(t, session.Scene(), "*")).ConstantForce, windOf(firstGroup(t, reference, "*")).ConstantForce
		if want := [][2]float64{{5, 0}, {0, 5}}[i]; [2]float64{own, other} != want {
			t.Errorf("the sides blow at %v and %v, want %v", own, other, want)
		}
	}
}

func TestAReloadedModelThatLostAMorphStillSeeks(t *testing.T) {
	folder := texts{"m.pmd": demoFile(t, "mascot.pmd")}.folder()
	session := open(t, scene.NewCache(folder), "m.pmd")
	edit(t, session, "MORPH_SET|m|"+blink+"|1", "WIND_PRESET|m|Storm")
	model, err := pmd.Decode(folder["m.pmd"].Data)
	must(t, err)
	for i := range model.Morphs {
		if model.Morphs[i].Name == blink {
			model.Morphs[i].Name = "renamed"
		}
	}
	folder["m.pmd"].Data, err = pmd.Encode(model)
	must(t, err)
	must(t, session.Reload("m.pmd"))
	seek(session, 5)
	if s := session.Scene(); s.Now() != 5 || s.Models()[0].Rig().FindMorph("renamed") < 0 || windOf(firstGroup(t, s, "*")).ConstantForce == 0 {
		t.Errorf("at step %d with the old model, or without its wind", s.Now())
	}
	if len(session.Document().Models[0].Morphs) != 1 {
		t.Error("the document has lost what did not fit")
	}
}

func TestAReloadedMotionIsLetGo(t *testing.T) {
	session := open(t, scene.NewCache(asset.WithDemos(texts{"a.vmd": demoFile(t, "walk.vmd")}.folder(), assets.Demos())), mascot, "a.vmd")
	old := weak.Make(session.Scene().Models()[0].Mixer().Layer(0).Clip)
	must(t, session.Reload("a.vmd"))
	session.Wait()
	if runtime.GC(); old.Value() != nil || session.Scene().Models()[0].MotionFile(0) != "a.vmd" {
		t.Error("the old clip is still held")
	}
}
