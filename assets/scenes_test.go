package assets_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/kazami/kazami/assets"
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/rig"
)

const second = message.StepsPerSecond

// open starts a demo with some cues. Any warning from it fails the test.
func open(t *testing.T, name string, cues ...string) *engine.Scene {
	t.Helper()
	parsed, err := message.ParseCues("cues", []byte(strings.Join(cues, "\n")))
	if err != nil {
		t.Fatal(err)
	}
	cache := asset.NewCache(asset.WithDemos(loaders.Disk{}, assets.Demos()))
	doc, err := engine.Open(cache, "demo:"+name)
	if err != nil {
		t.Fatal(err)
	}
	s, err := engine.New(cache, doc, engine.Options{Cues: parsed, NoTextures: true, OnNote: func(note engine.Note) {
		if note.Level >= engine.LevelWarning {
			t.Errorf("demo:%s: %s", name, note)
		}
	}})
	if err != nil {
		t.Fatal(err)
	}
	runTo(t, s, 0)
	return s
}

func runTo(t *testing.T, s *engine.Scene, step int) {
	t.Helper()
	if err := s.RunTo(step); err != nil {
		t.Fatal(err)
	}
}

func place(t *testing.T, model *engine.Model, name string) rig.Transform {
	t.Helper()
	bone, err := model.Rig().Skeleton.Lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	return model.World(bone)
}

func TestEveryKeyOfEveryDemoRunsCleanly(t *testing.T) {
	for _, name := range assets.Names() {
		s := open(t, name)
		if problems := s.Lint(); len(problems) > 0 {
			t.Errorf("demo:%s: %q", name, problems)
		}
		for i, key := range s.Keys() {
			s.Post(message.New("KEY", key.Key))
			runTo(t, s, (i+1)*second/2)
		}
	}
}

func TestOneWindMovesEveryChainOnce(t *testing.T) {
	still, windy := open(t, "wind", "0 KEY|0"), open(t, "wind", "0 WIND_SET|*|WindDirection=0,0,1")
	runTo(t, still, 2*second)
	runTo(t, windy, 2*second)
	for _, model := range windy.Models() {
		owners := map[int]string{}
		for _, group := range model.Groups() {
			if group.Follows(0) == nil {
				t.Errorf("%s does not follow the shared wind", group.Selector())
			}
			turned := 0.0
			for _, bone := range group.Sim().Bones() {
				if other, taken := owners[bone]; taken {
					t.Errorf("bone %d is in both %s and %s", bone, other, group.Selector())
				}
				owners[bone] = group.Selector()
				turned = max(turned, model.World(bone).Rot.Inverse().Mul(still.Model(model.Alias()).World(bone).Rot).Angle())
			}
			if turned < 0.005 {
				t.Errorf("the breeze turns %s by only %.4f radians", group.Selector(), turned)
			}
		}
	}
}

func TestVanePointsIntoTheWind(t *testing.T) {
	s := open(t, "wind", "0 WIND_SET|*|WindDirection=-1,0,1")
	var tail rig.Vec3 // on average, since eddies swing it
	for step := 4 * second; step < 7*second; step++ {
		runTo(t, s, step)
		tail = tail.Add(place(t, s.Model("island"), "風見飾り1").Rot.Rotate(rig.V(1, 0, 0)))
	}
	tail = tail.Unit()
	if downwind := (param.Vector{-1, 0, 1}).File().Unit(); tail.Dot(downwind) < 0.98 {
		t.Errorf("the vane's tail points along %v, and the wind blows along %v", tail, downwind)
	}
}

func TestGesturesLeaveTheWalkAlone(t *testing.T) {
	plain, layered := open(t, "layers"), open(t, "layers", "10 KEY|1", "20 KEY|2")
	runTo(t, plain, 90)
	runTo(t, layered, 90)
	mixer := layered.Model("kazami").Mixer()
	var aliases []string
	for i := range mixer.Len() {
		aliases = append(aliases, mixer.Layer(i).Alias)
	}
	if want := []string{"base", "look", "greet"}; !slices.Equal(aliases, want) {
		t.Errorf("the layers are %q, want %q", aliases, want)
	}
	for bone, gestures := range map[string]bool{"頭": true, "右手首": true, "左手首": false, "左足首": false, "右足首": false} {
		a, b := place(t, plain.Model("kazami"), bone), place(t, layered.Model("kazami"), bone)
		if turned := a.Rot.Inverse().Mul(b.Rot).Angle(); gestures && turned < 0.3 || !gestures && a != b {
			t.Errorf("%s is at %v with the gestures and at %v without", bone, b, a)
		}
	}
}

// A goal beyond the leg's reach would lift the foot off the ground and snap the knee.
func TestLegsAreNeverOverstretched(t *testing.T) {
	for name, steps := range map[string]int{"wind": 10 * second, "layers": 2 * second} {
		s := open(t, name)
		leg := gap(t, s, "左足", "左ひざ") + gap(t, s, "左ひざ", "左足首")
		for step := range steps {
			runTo(t, s, step)
			for _, side := range []string{"左", "右"} {
				if reach := gap(t, s, side+"足", side+"足ＩＫ"); reach > leg {
					t.Fatalf("demo:%s, step %d: %s足 must reach %.3f, and is %.3f long", name, step, side, reach, leg)
				}
			}
		}
	}
}
