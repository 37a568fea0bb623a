package scene_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"math"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kazami/kazami/assets"
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/sound/soundtest"
	"github.com/kazami/kazami/internal/corpus"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/loaders/pmx"
	"github.com/kazami/kazami/loaders/vmd"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/scene"
)

// floorPMX is a square of some width with one bone.
func floorPMX(t *testing.T, width float32, bone string) string {
	data, err := pmx.Encode(&pmx.Model{
		Bones:    []pmx.Bone{{Names: pmx.Names{Name: bone}, Parent: -1}},
		Vertices: []pmx.Vertex{{Position: [3]float32{-width / 2, 0, -width / 2}}, {Position: [3]float32{width / 2, 0, width / 2}}},
	})
	must(t, err)
	return string(data)
}

func floorX(width float64) string {
	return fmt.Sprintf("xof 0302txt 0064 Mesh{3; 0;0;0;, 0;0;%[1]v;, %[1]v;0;0;; 1; 3;0,1,2;;}", width/10)
}

func encodedVMD(t *testing.T, keys vmd.Motion) string {
	data, err := vmd.Encode(&keys)
	must(t, err)
	return string(data)
}

// castOf describes a document's models as "alias[scenery]:motion,...".
func castOf(doc *scene.Document) string {
	var cast []string
	for _, m := range doc.Models {
		part := m.Alias + map[bool]string{true: "[scenery]"}[m.Scenery]
		for _, layer := range m.Motions {
			part += ":" + path.Base(layer.File)
		}
		cast = append(cast, part)
	}
	if doc.Camera.Motion != "" {
		cast = append(cast, "camera:"+path.Base(doc.Camera.Motion))
	}
	if doc.Music.File != "" {
		cast = append(cast, "music:"+path.Base(doc.Music.File))
	}
	return strings.Join(cast, " ")
}

func TestAStageAmongTheInputsIsScenery(t *testing.T) {
	cache := texts{
		"hall.pmx": floorPMX(t, 1600, "センター"), "giant.pmx": floorPMX(t, 200, "頭"), "mill.pmx": floorPMX(t, 50, "sails"), "sky.x": floorX(900), "mic.x": floorX(2),
		"turn.vmd": encodedVMD(t, vmd.Motion{Bones: []vmd.BoneKey{{Name: "sails", Frame: 9, Rotation: [4]float32{3: 1}}}}),
	}.cache()
	for inputs, want := range map[string]string{
		mascot + " hall.pmx " + walk:               "mascot:walk.vmd hall[scenery]",
		"hall.pmx sky.x " + walk + " " + mascot:    "mascot:walk.vmd hall[scenery] sky[scenery]",
		"mill.pmx turn.vmd " + mascot + " " + walk: "mascot:walk.vmd mill[scenery]:turn.vmd",
		mascot + " mic.x " + walk:                  "mascot:walk.vmd mic",
		mascot + " giant.pmx":                      "mascot giant",
		"hall.pmx":                                 "hall",
		"hall.pmx sky.x":                           "hall sky[scenery]",
	} {
		if doc, err := scene.Open(cache, strings.Fields(inputs)...); err != nil || castOf(doc) != want {
			t.Errorf("%s gave %v, %v; want %s", inputs, doc, err, want)
		}
	}
	distance := func(doc *scene.Document, inputs ...string) float64 {
		must(t, doc.Add(engine.Opening(cache, ""), inputs...))
		s, err := scene.New(cache, doc, scene.Options{NoPhysics: true})
		must(t, err)
		return s.Camera().Distance
	}
	alone, later := distance(&scene.Document{}, mascot), &scene.Document{}
	distance(later, "hall.pmx")
	if distance(&scene.Document{}, mascot, "hall.pmx") != alone || distance(later, mascot) != alone {
		t.Error("the figure is not framed as it is alone")
	}
}

func TestAnAccessoryIsAStageOrRidesABone(t *testing.T) {
	cues, err := message.ParseCues("cues", []byte("0 STAGE|hall.x\n0 MODEL_ADD|mic|mic.x|0,0,0|0,0,0|ON|mascot|頭"))
	must(t, err)
	cache := texts{"hall.x": floorX(100), "mic.x": floorX(2)}.cache()
	doc, err := scene.Open(cache, mascot, walk)
	must(t, err)
	s, err := scene.New(cache, doc, scene.Options{Cues: cues, NoPhysics: true})
	must(t, err)
	must(t, s.RunTo(40))
	var frame scene.Frame
	s.Capture(&frame)
	hero := s.Model("mascot")
	if hall, mic := frame.Figures[0], frame.Figures[2]; !hall.Scenery || hall.Toon || mic.Toon || mic.Placement.Pos != hero.World(hero.Rig().Skeleton.Find("頭")).Pos {
		t.Errorf("the stage is %+v, and the prop %+v", hall, mic)
	}
}

func TestATwistBoneKeepsTheWristOnItsAxis(t *testing.T) {
	arm, err := pmx.Encode(&pmx.Model{Bones: []pmx.Bone{
		{Names: pmx.Names{Name: "twist"}, Parent: -1, Flags: pmx.HasFixedAxis, FixedAxis: [3]float32{4, -3, 0}},
		{Names: pmx.Names{Name: "wrist"}, Position: [3]float32{4, -3, 0}},
	}})
	must(t, err)
	// Half a turn about the axis of an arm that slopes by 45 degrees would mirror the wrist to (3, -4).
	key := vmd.BoneKey{Name: "twist", Rotation: [4]float32{math.Sqrt2 / 2, -math.Sqrt2 / 2, 0, 0}}
	cache := texts{"arm.pmx": string(arm), "twist.vmd": encodedVMD(t, vmd.Motion{Bones: []vmd.BoneKey{key}})}.cache()
	r := start(t, cache, []string{"arm.pmx", "twist.vmd"}).to(120)
	if got := r.hero().World(1).Pos; got.Sub(rig.V(4, -3, 0)).Len() > 1e-5 {
		t.Errorf("the wrist is at %v", got)
	}
}

func (files texts) zipped(t *testing.T, name string) string {
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	must(t, writer.AddFS(files.folder()))
	must(t, writer.Close())
	must(t, os.WriteFile(name, packed.Bytes(), 0o666))
	return name
}

func TestAnArchiveOpensAsWhatItHolds(t *testing.T) {
	t.Chdir(t.TempDir())
	model, dance := floorPMX(t, 9, "頭"), demoFile(t, "walk.vmd")
	camera, lips := encodedVMD(t, vmd.Motion{Camera: []vmd.CameraKey{{}}}), encodedVMD(t, vmd.Motion{Morphs: []vmd.MorphKey{{Name: "あ", Frame: 9}}})
	texts{"a/b/hero.pmx": model, "a/fx.x": floorX(1), "__MACOSX/a/._hero.pmx": "", "dance.vmd": dance, "cam.vmd": camera, "lips.vmd": lips, "read me.txt": ""}.zipped(t, "all.zip")
	texts{"hero.pmx": model, "1.vmd": dance, "2.vmd": dance}.zipped(t, "samples.zip")
	song := func(seconds float64) string { return string(soundtest.WAV(8000, seconds, math.Sin)) }
	texts{"dance.vmd": dance, "cam.vmd": camera, "clap.wav": song(0.1), "song.wav": song(0.2)}.zipped(t, "dance.zip")
	texts{"s/hall.x": floorX(100)}.zipped(t, "stage.zip")
	texts{"x/show.kazami.toml": "version = 2\n[[model]]\nalias = 'star'\nfile = '../hero.pmx'\n", "hero.pmx": model}.zipped(t, "show.zip")
	must(t, os.WriteFile("mine.vmd", []byte(dance), 0o666))
	must(t, os.WriteFile("take.cues", []byte(message.RecordingHeading+"\n#  stage.zip\n#  samples.zip\n"), 0o666))
	cache := scene.NewCache(loaders.Disk{})
	for inputs, want := range map[string]string{
		"all.zip":                         "hero:dance.vmd:lips.vmd camera:cam.vmd",
		"all.zip mine.vmd":                "hero:mine.vmd",
		"all.zip/A/b/hero.pmx":            "hero",
		"samples.zip stage.zip dance.zip": "hero:dance.vmd hall[scenery] camera:cam.vmd music:song.wav",
		"take.cues":                       "hero hall[scenery]",
		"show.zip":                        "star",
	} {
		doc, err := scene.Open(cache, strings.Fields(inputs)...)
		if must(t, err); castOf(doc) != want {
			t.Errorf("%s gave %s, want %s", inputs, castOf(doc), want)
		}
		// A saved scene points into the archives.
		saved := filepath.Join(t.TempDir(), "saved.kazami.toml")
		data, err := doc.Encode(saved)
		must(t, err)
		must(t, os.WriteFile(saved, data, 0o666))
		if doc, err = scene.Open(cache, saved); err != nil || castOf(doc) != want {
			t.Errorf("%s does not open again: %v\n%s", inputs, err, data)
		}
	}
	_, err := scene.Open(cache, texts{"red.pmx": model, "blue/blue.pmx": model, "dance.vmd": dance}.zipped(t, "two.zip"), "stage.zip")
	choice, isChoice := errors.AsType[*asset.ChoiceError](err)
	if !isChoice || !strings.HasSuffix(err.Error(), ": two.zip/blue/blue.pmx, two.zip/red.pmx") || fmt.Sprint(choice.Inputs("x")) != "[x two.zip/dance.vmd stage.zip]" {
		t.Errorf("got %v", err)
	}
	for want, name := range map[string]string{
		"holds no model": texts{"read me.txt": ""}.zipped(t, "none.zip"), "holds another archive": texts{"in.zip": ""}.zipped(t, "outer.zip"), "no such file": "gone.zip",
	} {
		if _, err := scene.Open(cache, name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestOfTheRealModelsOnlyTheRoomIsAStage(t *testing.T) {
	for _, file := range corpus.Files(t, "corpus", ".pmd", ".pmx") {
		doc, err := scene.Open(scene.NewCache(asset.WithDemos(loaders.Disk{}, assets.Demos())), mascot, file)
		if must(t, err); doc.Models[1].Scenery != strings.HasSuffix(file, "tatami_room.pmd") {
			t.Errorf("%s: scenery is %v", file, doc.Models[1].Scenery)
		}
	}
}
