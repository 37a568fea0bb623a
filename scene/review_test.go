package scene_test

import (
	"math"
	"testing"

	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/scene"
)

func pausedAt(t *testing.T, step int, options scene.Options) *scene.Session {
	t.Helper()
	cache := demos()
	doc, err := scene.Open(cache, mascot, walk)
	must(t, err)
	options.NoTextures = true
	session, err := scene.NewSession(cache, doc, options)
	must(t, err)
	t.Cleanup(session.Close)
	for session.SetPaused(true); session.Now() < step; {
		session.StepOnce()
	}
	return session
}

func TestEarlierSceneReplaysToThePresent(t *testing.T) {
	session := pausedAt(t, 100, scene.Options{Cues: cues(t, "70 GUST_START|*|g|20|1|0.1|0.2")})
	earlier := session.Earlier(65)
	if earlier.Now() > 65 {
		t.Fatalf("the earlier scene is at step %d", earlier.Now())
	}
	must(t, earlier.RunTo(100))
	samePoses(t, "replayed", posesOf(earlier), posesOf(session.Scene()))

	must(t, session.Edit(parsed(t, "WIND_PRESET|*|Storm")))
	if session.Earlier(65) != nil {
		t.Error("a snapshot from before the edit was used")
	}
}

func TestPhysicsSwitchedOnIsAsIfItHadAlwaysBeen(t *testing.T) {
	session := pausedAt(t, 20, scene.Options{NoPhysics: true})
	session.SetPhysics(true)
	session.Wait()
	samePoses(t, "switched on", posesOf(session.Scene()), posesOf(pausedAt(t, 20, scene.Options{}).Scene()))
}

func TestEditWhilePausedReachesFollowersOfASharedWind(t *testing.T) {
	session := pausedAt(t, 5, scene.Options{Cues: cues(t, "0 SHARED_WIND_SET|Default")})
	must(t, session.Edit(parsed(t, "SHARED_WIND_SET|Default|ConstantForce=7")))
	if got := windOf(firstGroup(t, session.Scene(), "*")).ConstantForce; got != 7 {
		t.Errorf("a follower blows at %v, want 7", got)
	}
}

func TestTipLengthResizesFittedTips(t *testing.T) {
	session := pausedAt(t, 0, scene.Options{})
	must(t, session.Edit(parsed(t, "GROUP_SET|*:Skirt|TipLength=9")))
	tips := firstGroup(t, session.Scene(), "*:Skirt").Sim().Def().Tips
	if len(tips) == 0 || math.Abs(tips[0].Offset.Len()-9) > 1e-9 {
		t.Errorf("the tips are %v, want 9 cm long", tips)
	}
}

func TestCompleteColliderKeepsWhatIsSet(t *testing.T) {
	got := param.Collider{Name: "ball", Radius: new(12.0)}.Complete()
	if *got.Radius != 12 || *got.Shape != "Sphere" || !*got.Enabled || *got.Length != 10 {
		t.Errorf("got %v", param.Assignments(got))
	}
}
