package scene_test

import (
	"math"
	"strings"
	"testing"

	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/sound/soundtest"
	"github.com/kazami/kazami/loaders/pmx"
	"github.com/kazami/kazami/loaders/vmd"
	"github.com/kazami/kazami/scene"
)

// danceFiles are a dance of 4 s that ends 12 units to one side, a cycle of 1 s, and what comes with them.
func danceFiles(t *testing.T) texts {
	at := func(frame uint32, x float32) vmd.BoneKey {
		return vmd.BoneKey{Name: "センター", Frame: frame, Position: [3]float32{x}, Rotation: [4]float32{3: 1}}
	}
	morph := func(name string, frame uint32, weight float32) vmd.MorphKey {
		return vmd.MorphKey{Name: name, Frame: frame, Weight: weight}
	}
	return texts{
		"dance.vmd": encodedVMD(t, vmd.Motion{Bones: []vmd.BoneKey{at(0, 0), at(120, 12)}, Morphs: []vmd.MorphKey{morph("あ", 0, 0)}}),
		"cycle.vmd": encodedVMD(t, vmd.Motion{Bones: []vmd.BoneKey{at(0, 0), at(15, 3), at(30, 0)}}),
		"lips.vmd":  encodedVMD(t, vmd.Motion{Morphs: []vmd.MorphKey{morph("あ", 0, 0), morph("あ", 10, 1), morph("あ", 60, 0)}}),
		// As exporters write it, with all else keyed at rest.
		"face.vmd":   encodedVMD(t, vmd.Motion{Bones: []vmd.BoneKey{at(0, 0)}, Morphs: []vmd.MorphKey{morph(blink, 0, 0.5), morph("あ", 0, 0), morph("お", 9, 0)}}),
		"camera.vmd": encodedVMD(t, vmd.Motion{Camera: []vmd.CameraKey{{Distance: -77, FieldOfView: 30}}, Light: []vmd.LightKey{{Color: [3]float32{0, 1, 0}}}}),
		"light.vmd":  encodedVMD(t, vmd.Motion{Light: []vmd.LightKey{{Color: [3]float32{1, 0, 0}, Direction: [3]float32{0, -1, 0}}}}),
		"song.wav":   string(soundtest.WAV(8000, 6, math.Sin)),
	}
}

func (r *run) travel() float64 {
	return r.hero().Pose().Local[r.hero().Rig().Skeleton.Humanoid().Centre].Pos.X
}

func TestFilesOpenedTogetherShareOneClock(t *testing.T) {
	files := danceFiles(t)
	t.Chdir(t.TempDir())
	texts{"a.vmd": files["dance.vmd"], "b.vmd": files["lips.vmd"], "c.vmd": files["face.vmd"]}.zipped(t, "all.zip")
	for inputs, cache := range map[string]*scene.Cache{
		"dance.vmd lips.vmd face.vmd": files.cache(), "face.vmd lips.vmd dance.vmd": files.cache(), "all.zip": demos(),
	} {
		r := start(t, cache, append([]string{mascot}, strings.Fields(inputs)...))
		// The lips are widest at frame 10 of each pass of 120 frames, and shut from frame 60.
		for _, want := range []struct {
			step  int
			mouth float64
		}{{20, 1}, {140, 0}, {239, 0}, {260, 1}} {
			if r.to(want.step); math.Abs(r.weight("あ")-want.mouth) > 1e-9 || r.weight(blink) != 0.5 {
				t.Errorf("%s: at step %d the mouth is at %v and the lids at %v", inputs, want.step, r.weight("あ"), r.weight(blink))
			}
		}
		if r.to(360); math.Abs(r.travel()-12) > 6.1 || r.travel() == 0 {
			t.Errorf("%s: half way through the dance she is at %v", inputs, r.travel())
		}
	}
}

func TestADancerStaysAtHerEndWhileACycleGoesRound(t *testing.T) {
	cache := danceFiles(t).cache()
	for _, timeKeeper := range []string{"song.wav", "camera.vmd"} {
		if r := start(t, cache, []string{mascot, "dance.vmd", timeKeeper}).to(350); r.travel() != 12 {
			t.Errorf("with %s she ends at %v", timeKeeper, r.travel())
		}
		r := start(t, cache, []string{mascot, "cycle.vmd", "lips.vmd", timeKeeper}).to(30)
		if r.to(150); r.travel() != 3 || r.weight("あ") != 0 {
			t.Errorf("with %s the cycle is at %v, and the mouth at %v", timeKeeper, r.travel(), r.weight("あ"))
		}
	}
	session := open(t, cache, mascot, "dance.vmd")
	must(t, session.SetMusic(param.Music{File: "song.wav"}))
	if layer := reopened(t, session).Models[0].Motions[0]; !layer.Hold || layer.Loop {
		t.Errorf("after a song is added the dance is %+v", layer)
	}
	r := start(t, cache, []string{mascot, "dance.vmd", "lips.vmd", "song.wav"}, "0 MOTION_CHANGE|*|base|cycle.vmd").to(150)
	if r.travel() != 3 {
		t.Errorf("a cycle that takes the dance's place is at %v", r.travel())
	}
}

func TestACameraFileAndALightFileBothAct(t *testing.T) {
	cache := danceFiles(t).cache()
	for _, inputs := range [][]string{{mascot, "camera.vmd", "light.vmd"}, {mascot, "light.vmd", "camera.vmd"}} {
		if frame := start(t, cache, inputs).to(9).frame(); frame.Camera.Distance != 77 || frame.Light.Color != [3]float32{1, 0, 0} {
			t.Errorf("%v: the camera is %v away, and the light is %v", inputs, frame.Camera.Distance, frame.Light.Color)
		}
	}
}

func TestAStageIsToldByItsMeshAndNotByItsSizeOrBones(t *testing.T) {
	// quad returns a model of one rectangle, level or upright, that bends between its first two bones by some share.
	quad := func(size float32, level bool, share float32, bones ...string) string {
		model := &pmx.Model{Indices: []uint32{0, 1, 2, 2, 1, 3}, Materials: []pmx.Material{{IndexCount: 6, Texture: -1, Sphere: -1, Toon: -1}}}
		for _, name := range bones {
			model.Bones = append(model.Bones, pmx.Bone{Names: pmx.Names{Name: name}, Parent: -1})
		}
		for corner := range 4 {
			v := pmx.Vertex{Position: [3]float32{size * float32(corner%2), size * float32(corner/2)}, Skinning: pmx.BDEF2, Bones: [4]int32{0, 1}, Weights: [4]float32{1 - share, share}}
			if level {
				v.Position[1], v.Position[2] = 0, v.Position[1]
			}
			model.Vertices = append(model.Vertices, v)
		}
		data, err := pmx.Encode(model)
		must(t, err)
		return string(data)
	}
	for name, c := range map[string]struct {
		file  string
		stage bool
	}{
		"a small platform":               {quad(9, true, 0, "a", "b"), true},
		"a floor with a template's head": {quad(60, true, 0, "センター", "頭"), true},
		"a giant":                        {quad(300, false, 0, "頭", "センター"), false},
		"a huge animal":                  {quad(300, false, 0.5, "a", "b"), false},
		"a backdrop":                     {quad(300, false, 0, "a", "b"), true},
		"a tray":                         {quad(4, true, 0, "a", "b"), false},
	} {
		doc, err := scene.Open(texts{"it.pmx": c.file}.cache(), mascot, "it.pmx")
		if must(t, err); doc.Model("it").Scenery != c.stage {
			t.Errorf("%s: scenery is %v", name, !c.stage)
		}
	}
}
