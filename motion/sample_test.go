package motion_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
)

func bezier(first, second uint8, t float64) float64 {
	return 3*(1-t)*(1-t)*t*float64(first)/127 + 3*(1-t)*t*t*float64(second)/127 + t*t*t
}

func TestEaseFollowsTheBezier(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	curves := []motion.Curve{motion.Linear(), {127, 0, 0, 127}, {0, 127, 127, 0}, {0, 127, 0, 127}, {127, 0, 127, 0}}
	for range 500 {
		curves = append(curves, motion.Curve{uint8(r.IntN(128)), uint8(r.IntN(128)), uint8(r.IntN(128)), uint8(r.IntN(128))})
	}
	for _, c := range curves {
		for i := range 65 {
			at := float64(i) / 64
			near(t, "the eased share", c.Ease(bezier(c[0], c[2], at)), bezier(c[1], c[3], at))
		}
	}
	if got := (motion.Curve{255, 200, 3, 255}).Ease(0.4); !(got >= 0 && got <= 1) {
		t.Errorf("bytes beyond 127 ease to %v", got)
	}
}

func TestEachChannelTakesTheLaterKeysCurve(t *testing.T) {
	slow, quick := motion.Curve{127, 0, 127, 0}, motion.Curve{0, 127, 0, 127}
	track := slide("arm", 0, 0, 10, 10)
	track.Keys[0].Curves = [4]motion.Curve{quick, slow, slow, slow}
	track.Keys[1].Curves, track.Keys[1].Pos = [4]motion.Curve{slow, quick, motion.Linear(), quick}, [3]float32{10, 10, 10}
	p := newPlayer(t)
	p.play("a", clipOf(track), once)
	p.run(11)
	local := p.Pose().Local[arm]
	near(t, "X", local.Pos.X, 10*slow.Ease(0.5))
	near(t, "Y", local.Pos.Y, 10*quick.Ease(0.5))
	near(t, "Z", local.Pos.Z, 5)
	near(t, "the angle", local.Rot.Angle(), 10*turnPerUnit*quick.Ease(0.5))
}

func TestATrackHoldsItsNearestKey(t *testing.T) {
	p := newPlayer(t)
	p.play("a", clipOf(slide("arm", 4, 3, 6, 5), slide("no such bone", 20, 0)), once)
	p.run(1)
	p.expect("before the first key, the arm", arm, 3)
	p.run(30)
	p.expect("after the last key, the arm", arm, 5)
	near(t, "the length", p.Layer(0).Length, 20)
}

func TestSamplingAgreesAtAnySpeed(t *testing.T) {
	var pairs []float64
	for frame := range 1000 {
		pairs = append(pairs, float64(frame), float64(frame%2))
	}
	for _, speed := range []float64{0.3, 2, 3.7, 411, 5000.5} {
		p := newPlayer(t)
		p.play("a", clipOf(slide("arm", pairs...)), loop)
		p.must(p.Accelerate("a", speed, 0, -1))
		for step := range 50 {
			p.run(1)
			frame := math.Mod(float64(step)*speed/2, 999)
			p.expect("the arm", arm, 1-math.Abs(math.Mod(frame, 2)-1))
		}
	}
}

func TestAdjacentMorphKeysSwitch(t *testing.T) {
	for _, c := range []struct{ top, half, most float64 }{{1, 0, 1}, {0.8, 0.4, 0.6}} {
		p := newPlayer(t)
		p.play("a", face(0, 0, 1, c.top, 9, 0), once)
		p.Step(0.5)
		p.Step(0.25)
		p.expectSmile("half way, the smile", c.half)
		p.Step(0.25)
		p.expectSmile("past half way, the smile", c.most)
	}
}

func TestCameraAndLight(t *testing.T) {
	clip := &motion.Clip{
		Camera: []motion.CameraKey{
			{Frame: 2, Distance: -10, FieldOfView: 30},
			{Frame: 12, Distance: -20, FieldOfView: 40, Target: [3]float32{0, 4, 0}, Rotation: [3]float32{0, 3 * math.Pi, 0}},
			{Frame: 13, Distance: -5, Orthographic: true},
		},
		Light: []motion.LightKey{{Frame: 0}, {Frame: 20, Color: [3]float32{1, 1, 1}}, {Frame: 21}},
	}
	near(t, "the length", clip.Length(), 21)
	for frame, want := range map[float64]float64{0: -10, 7: -15, 12.5: -20, 13: -5, 99: -5} {
		camera, _ := clip.CameraAt(frame)
		near(t, "the distance", camera.Distance, want)
		if camera.Orthographic != (frame >= 13) {
			t.Errorf("at %v the camera is %+v", frame, camera)
		}
	}
	// Angles blend as numbers: half of a turn and a half is three quarters.
	if camera, _ := clip.CameraAt(7); camera.Eye().Sub(rig.V(-15, 2, 0)).Len() > 1e-5 || camera.FieldOfView != 35 {
		t.Errorf("the eye is at %v, with a field of %v", camera.Eye(), camera.FieldOfView)
	}
	for frame, want := range map[float64]float64{5: 0.25, 20.5: 1, 21: 0} {
		light, _ := clip.LightAt(frame)
		near(t, "the red", light.Color.X, want)
	}
	_, hasCamera := new(motion.Clip).CameraAt(0)
	if _, hasLight := new(motion.Clip).LightAt(0); hasCamera || hasLight {
		t.Error("an empty clip has a camera or a light")
	}
}
