package scene_test

import (
	"math"
	"slices"
	"testing"

	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/scene"
)

func (r *run) frame() *scene.Frame {
	var frame scene.Frame
	r.Capture(&frame)
	return &frame
}

func facing(m *scene.Model) rig.Vec3 { return m.Placement().Rot.Rotate(rig.V(0, 0, -1)).Mirror() }

func TestModelAddPlacesAtOnceButTurnsAndFadesIn(t *testing.T) {
	r := start(t, demos(), nil, "0 MODEL_ADD|a|"+mascot+"|1,2,3|0,90,0").to(0)
	r.expect("MODEL_EVENT_ADD|a", 0)
	if m := r.hero(); !near(m.Placement().Pos, rig.V(1, 2, -3)) || math.Abs(m.Placement().Rot.Angle()-0.05*math.Pi/2) > 1e-9 {
		t.Errorf("placed at %v", m.Placement())
	}
	if half, whole := r.to(14).frame().Figures[0].Opacity, r.to(29).frame().Figures[0].Opacity; math.Abs(half-0.5) > 1e-9 || whole != 1 {
		t.Errorf("opacity %v, then %v", half, whole)
	}
	if got := facing(r.to(300).hero()); !near(got, rig.V(1, 0, 0)) {
		t.Errorf("faces %v", got)
	}
}

func TestAnAttachmentRidesItsBoneAtTwiceItsOffset(t *testing.T) {
	r := walking(t, "0 MODEL_ADD|hat|"+mascot+"|0,1,2|0,0,0|ON|mascot|頭", "50 MODEL_DELETE|mascot").to(40)
	head := r.hero().World(r.hero().Rig().Skeleton.Find("頭"))
	if got := r.Model("hat").Placement(); !near(got.Pos, head.Apply(rig.V(0, 2, -4))) || got.Rot != head.Rot {
		t.Errorf("the hat is at %v and the head at %v", got, head)
	}
	if len(r.to(80).Models()) != 0 {
		t.Error("a model outlived its parent")
	}
	r.expect("MOTION_EVENT_DELETE|mascot|base", 80)
	r.expect("MODEL_EVENT_DELETE|mascot", 80)
	r.expect("MODEL_EVENT_DELETE|hat", 80)
}

func TestModelChangeKeepsLayersAndSendsTheFilesMessages(t *testing.T) {
	files := texts{"a.pmd": demoFile(t, "mascot.pmd"), "a.pmd.loadmessage": "HELLO|a\r\n", "a.pmd.deletemessage": "BYE|a"}
	r := start(t, files.cache(), []string{"a.pmd", walk}, "1 MODEL_ADD|hat|"+mascot+"|0,0,0|0,0,0|ON|a", "10 MODEL_CHANGE|a|"+mascot).to(10)
	if m := r.hero(); m.File() != mascot || m.Mixer().Layer(0).Shown != 5 || m.MotionFile(0) != walk {
		t.Errorf("%s plays %+v", m.File(), m.Mixer().Layer(0))
	}
	r.expect("HELLO|a", 0)
	r.expect("BYE|a", 10)
	r.expect("MODEL_EVENT_CHANGE|a", 10)
	if r.to(45).Model("hat") != nil {
		t.Error("the attachment stayed")
	}
}

func TestWhichFailuresAreErrors(t *testing.T) {
	for cue, cause := range map[string]string{
		"MOTION_ADD|mascot|a|gone.vmd":            "gone.vmd",
		"MOTION_DELETE|mascut|base":               `the nearest is "mascot"`,
		"MODEL_ADD|mascot|" + mascot:              "in use",
		"IK_DEPTH|*|左足IK|1":                       legIK,
		"WIND_PRESET|*|Gale":                      "Gale",
		"WIND_SET|*|Wind=2|SwayForce=1":           "no wind 2",
		"GROUP_SET|*|Damping=-1":                  "Damping",
		"MODEL_BINDFACE|mascot|まばた|1":             blink,
		"CAMERA|" + walk:                          "no camera or light keys",
		"MOTION_CONFIGURE|*|base|MODE_BONE_ADD|x": "MOTION_CONFIGURE",
	} {
		wantError(t, walking(t, "2 "+cue).RunTo(3), "cues:1: ", cause)
	}
	for _, cue := range []string{
		"MOTION_DELETE|mascot|over", "MOTION_RESET|guest|base", "GUST_STOP|*|g|0.1", "WIND_PRESET|*:Wing|Storm", "MOTON_ADD|a",
	} {
		r := walking(t, "0 MODEL_ADD|guest|"+mascot, "0 MODEL_DELETE|guest", "0 GUST_START|*|g|1|0.1|0|0", "40 "+cue).to(41)
		if r.said(engine.LevelWarning, "cues:4: ") != 1 {
			t.Errorf("%s gave no warning", cue)
		}
	}
}

func TestLayerEventsAndOrder(t *testing.T) {
	r := walking(t,
		"4 MOTION_ADD|mascot|top|"+wave+"|PART|ONCE|ON|OFF|5", "4 MOTION_ADD|mascot|low|"+wave+"|PART|LOOP|ON|OFF|-1",
		"5 MOTION_CONFIGURE|mascot|low|MODE_ADD|0.5", "6 MOTION_ACCELERATE|mascot|base|2|0",
		"8 MOTION_CONFIGURE|mascot|low|PRIORITY|9", "9 MOTION_RESET|mascot|low", "10 MOTION_CHANGE|mascot|low|"+walk, "11 MOTION_DELETE|mascot|low",
	)
	aliases := func(step int) (list []string) {
		for i := range r.to(step).hero().Mixer().Len() {
			list = append(list, r.hero().Mixer().Layer(i).Alias)
		}
		return list
	}
	if got := aliases(5); !slices.Equal(got, []string{"low", "base", "top"}) {
		t.Errorf("layers %v", got)
	}
	mixer := r.hero().Mixer()
	length := int(mixer.Layer(2).Length)
	if low := mixer.Layer(0); low.Mode != motion.Add || low.Rate != 0.5 {
		t.Errorf("configured as %+v", low)
	}
	if got := aliases(8); !slices.Equal(got, []string{"base", "top", "low"}) {
		t.Errorf("layers %v", got)
	}
	r.to(2*length + 10)
	r.expect("MOTION_EVENT_CONFIGURE|mascot|low", 5, 8)
	r.expect("MOTION_EVENT_ACCELERATE|mascot|base", 7)
	r.expect("MOTION_EVENT_RESET|mascot|low", 9)
	r.expect("MOTION_EVENT_CHANGE|mascot|low", 10)
	r.expect("MOTION_EVENT_DELETE|mascot|low", 12)
	r.expect("MOTION_EVENT_DELETE|mascot|top", 4+2*length)
}

func TestBindingsBeatMotions(t *testing.T) {
	r := walking(t, "0 MODEL_BINDFACE|mascot|"+blink+"|0.8|0.5", "0 MODEL_BINDBONE|mascot|センター|1,2,3|0,0,0", "60 MODEL_UNBINDBONE|mascot|センター")
	m := r.to(29).hero()
	centre := m.Rig().Skeleton.Find("センター")
	if weight := m.Pose().Morphs[m.Rig().FindMorph(blink)]; weight != 0.8 || m.Pose().Local[centre].Pos != rig.V(1, 2, -3) {
		t.Errorf("weight %v, centre %v", weight, m.Pose().Local[centre].Pos)
	}
	if r.to(60).hero().Pose().Local[centre].Pos.X == 1 {
		t.Error("the bone is still bound")
	}
}

func TestAHeldMorphLeavesNoTrace(t *testing.T) {
	r := start(t, demos(), []string{mascot}, "1 MORPH_SET|mascot|"+blink+"|0.4", "3 MORPH_DELETE|mascot|"+blink).to(0)
	morph := r.hero().Rig().FindMorph(blink)
	if held, after := r.to(2).frame().Figures[0].Morphs[morph], r.to(3).frame().Figures[0].Morphs[morph]; held != 0.4 || after != 0 {
		t.Errorf("weight %v, then %v", held, after)
	}
}

func TestMoveTurnAndRotate(t *testing.T) {
	r := walking(t,
		"0 MOVE_START|mascot|0,0,6|GLOBAL|6", "70 TURN_START|mascot|0,0,-10|GLOBAL|180", "140 MOVE_START|mascot|0,0,2|LOCAL",
		"300 ROTATE_START|mascot|0,90,0|LOCAL|90", "310 TURN_STOP|mascot", "330 ROTATE_STOP|mascot",
	)
	if got := r.to(29).hero().Placement().Pos.Mirror(); !near(got, rig.V(0, 0, 3)) {
		t.Errorf("half way at %v", got)
	}
	if m := r.to(299).hero(); !near(facing(m), rig.V(0, 0, -1)) || !near(m.Placement().Pos.Mirror(), rig.V(0, 0, 4)) {
		t.Errorf("at %v facing %v", m.Placement().Pos.Mirror(), facing(m))
	}
	if got := facing(r.to(400).hero()); !near(got, rig.V(-1, 0, -1).Unit()) {
		t.Errorf("stopped facing %v", got)
	}
	r.expect("MOVE_EVENT_START|mascot", 0, 140)
	r.expect("ROTATE_EVENT_STOP|mascot", 330)
	if moves, turns := r.stepsOf("MOVE_EVENT_STOP|mascot"), r.stepsOf("TURN_EVENT_STOP|mascot"); len(moves) != 2 || len(turns) != 1 {
		t.Errorf("arrivals in steps %v and %v", moves, turns)
	}
}

func TestCameraTransitions(t *testing.T) {
	r := walking(t, "0 CAMERA|0,0,0|0,350,0|10|20|0", "1 CAMERA|4,0,0|0,10,0|30|20|1", "100 CAMERA|4,0,0|0,10,0|130|20")
	if got := r.to(30).Camera(); math.Abs(got.Distance-20)+math.Abs(got.Target[0]-2)+math.Abs(got.Rotation[1]) > 1e-9 {
		t.Errorf("half way: %+v", got)
	}
	if got := r.to(100).Camera().Distance; math.Abs(got-40) > 1e-9 {
		t.Errorf("eased to %v", got)
	}
}

func TestTheCameraLooksAtItsTarget(t *testing.T) {
	view := scene.Camera{Target: scene.Vector{1, 2, 3}, Rotation: scene.Vector{30, -90, 0}, Distance: 10, FieldOfView: 20}.View()
	if !near(view.Eye.Apply(rig.V(0, 0, 10)), rig.V(1, 2, -3)) || !near(view.Eye.Pos.Mirror(), rig.V(1+10*math.Cos(math.Pi/6), 7, 3)) {
		t.Errorf("eye %v", view.Eye)
	}
}

func TestTheCameraFollows(t *testing.T) {
	r := walking(t, "0 MOVE_START|mascot|50,0,0|GLOBAL|1000", "0 CAMERA|0,0,0|0,0,0|10|20|0|mascot", "900 CAMERA|0,0,0|0,0,0|10|20|0|mascot|頭")
	if x := r.to(899).Camera().Target[0]; math.Abs(x-50) > 1 {
		t.Errorf("followed to x = %v", x)
	}
	head := r.to(901).hero().World(r.hero().Rig().Skeleton.Find("頭"))
	if eye := r.frame().Camera.Eye; !near(eye.Pos, head.Apply(rig.V(0, 0, -10))) {
		t.Errorf("eye at %v, head at %v", eye.Pos, head.Pos)
	}
}

func TestACameraMotionDrivesCameraAndLight(t *testing.T) {
	key := motion.CameraKey{Target: [3]float32{1, 2, 3}, Rotation: [3]float32{0.2, 0.5, 0.1}, Distance: -20, FieldOfView: 30}
	last := key
	last.Frame, last.Distance = 10, -40
	clip := &motion.Clip{Camera: []motion.CameraKey{key, last}, Light: []motion.LightKey{{Color: [3]float32{1, 0, 0}, Direction: [3]float32{0, -2, 0}}}}
	data, err := loaders.EncodeClip(clip, "camera")
	must(t, err)
	r := start(t, texts{"cam.vmd": string(data)}.cache(), []string{mascot, "cam.vmd"})
	for _, step := range []int{0, 10, 60} {
		want, _ := clip.CameraAt(float64(step) / 2)
		frame := r.to(step).frame()
		if eye := frame.Camera.Eye; !near(eye.Pos, want.Eye()) || eye.Rot.Inverse().Mul(want.Orientation()).Angle() > 1e-6 {
			t.Errorf("step %d: eye %v, want %v", step, eye.Pos, want.Eye())
		}
		if frame.Light != (display.Light{Toward: rig.V(0, 1, 0), Color: [3]float32{1, 0, 0}}) || r.hero().Mixer().Len() != 0 {
			t.Errorf("light %v with %d layers", frame.Light, r.hero().Mixer().Len())
		}
	}
}

func TestAModelIsFramedByItself(t *testing.T) {
	r := walking(t).to(0)
	low, high := r.hero().Rig().Bounds()
	camera := r.Camera()
	if seen := 2 * camera.Distance * math.Tan(camera.FieldOfView*math.Pi/360); seen < high.Y-low.Y || seen > 2*(high.Y-low.Y) {
		t.Errorf("%v units are seen of a model %v high", seen, high.Y-low.Y)
	}
}

func TestStageAndLightMessages(t *testing.T) {
	picture := demoFile(t, "toon_hair.png")
	r := start(t, texts{"a,b/F.PNG": picture, "w.png": picture}.cache(), nil,
		"1 STAGE|a,b/f.png,w.png", "1 WINDOWFRAME|w.png", "1 LIGHTDIRECTION|0,0,2", "1 STAGE_SET|background=1,0,0|self_shadow=true",
		"2 STAGE|"+mascot, "2 WINDOWFRAME|NONE")
	if !r.to(0).frame().Stage.Grid {
		t.Error("an empty scene has no grid")
	}
	frame := r.to(1).frame()
	if s := frame.Stage; s.Floor == nil || s.Wall == nil || s.Border == nil || s.Grid || s.Background != [3]float32{1, 0, 0} {
		t.Errorf("stage %+v", s)
	}
	if frame.Light.Toward != rig.V(0, 0, -1) || !frame.Look.SelfShadow {
		t.Errorf("light %v, look %v", frame.Light, frame.Look)
	}
	if frame = r.to(2).frame(); frame.Stage.Floor != nil || frame.Stage.Border != nil || len(frame.Figures) != 1 || !frame.Figures[0].Scenery {
		t.Errorf("stage %+v", frame.Stage)
	}
}

func TestStageSetChangesOnlyWhatItNames(t *testing.T) {
	r := start(t, demos(), nil, "1 STAGE_SET|background=1,0,0|light_color=1,1,1", "2 LIGHTCOLOR|0,1,0", "3 STAGE_SET|background=")
	plain := r.to(0).frame()
	if got := r.to(3).frame(); got.Stage.Background != plain.Stage.Background || got.Light.Color != [3]float32{0, plain.Light.Color[1], 0} {
		t.Errorf("background %v, light %v", got.Stage.Background, got.Light.Color)
	}
}

func TestMoveStopHaltsTheModel(t *testing.T) {
	r := walking(t, "0 MOVE_START|mascot|6,0,0|GLOBAL|6", "30 MOVE_STOP|mascot").to(90)
	if got := r.hero().Placement().Pos; !near(got, rig.V(3, 0, 0)) {
		t.Errorf("stopped at %v", got)
	}
	r.expect("MOVE_EVENT_STOP|mascot", 30)
}

func TestAnUnboundMorphIsLeftToTheMotions(t *testing.T) {
	r := start(t, demos(), []string{mascot}, "0 MODEL_BINDFACE|mascot|"+blink+"|1|1", "30 MODEL_UNBINDFACE|mascot|"+blink).to(90)
	if got := r.hero().Pose().Morphs[r.hero().Rig().FindMorph(blink)]; math.Abs(got-0.5) > 1e-9 {
		t.Errorf("the weight is %v, want the 0.5 that it had reached", got)
	}
	r.expect("MODEL_EVENT_UNBINDFACE|mascot|"+blink, 30)
}
