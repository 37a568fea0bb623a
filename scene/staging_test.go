package scene_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kazami/kazami/assets"
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/scene"
)

// stagedSessions returns a walking mascot twice: held by the document, and added by a message.
func stagedSessions(t *testing.T) map[string]*scene.Session {
	t.Helper()
	const model = "demo:/mascot.pmd"
	walk := []param.MotionDef{{Alias: "base", File: "demo:/walk.vmd", Loop: true}}
	sessions := map[string]*scene.Session{}
	for name, doc := range map[string]*scene.Document{
		"held":  {Models: []document.ModelDef{{Alias: "m", File: model, Motions: walk}}},
		"added": {Models: []document.ModelDef{{Alias: "m", Motions: walk}}, Start: []scene.Message{scene.NewMessage("MODEL_ADD", "m", model)}},
	} {
		cache := scene.NewCache(asset.WithDemos(loaders.Disk{}, assets.Demos()))
		session, err := scene.NewSession(cache, doc, scene.Options{NoPhysics: true, NoTextures: true})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(session.Close)
		sessions[name] = session
	}
	return sessions
}

func TestStagingActsAtOnceAndIsSaved(t *testing.T) {
	type staging struct {
		Position, Rotation    scene.Vector
		Mode                  motion.Mode
		Rate, Speed, Priority float64
	}
	stagingOf := func(s *scene.Scene) staging {
		position, rotation := s.Model("m").Stance()
		layer := s.Model("m").Mixer().Layer(0)
		return staging{position, rotation, layer.Mode, layer.Rate, layer.Speed, layer.Priority}
	}
	want := staging{scene.Vector{1, 2, 3}, scene.Vector{0, 40, 0}, motion.Add, 0.5, 2, 3}
	for name, session := range stagedSessions(t) {
		t.Run(name, func(t *testing.T) {
			start := stagingOf(session.Scene())
			session.Compare()
			err := session.Edit(scene.NewMessage("MODEL_PLACE", "m", "1,2,3", "0,40,0"),
				scene.NewMessage("MOTION_SET", "m", "base", "mode=ADD", "rate=0.5", "speed=2", "priority=3"))
			if err != nil {
				t.Fatal(err)
			}
			session.StepOnce()
			data, err := session.Document().Encode("saved.kazami.toml")
			if err != nil {
				t.Fatal(err)
			}
			doc, err := document.Decode("saved.kazami.toml", data, engine.Opening(session.Cache(), "").Verify)
			if err != nil {
				t.Fatal(err)
			}
			reopened, err := scene.NewSession(session.Cache(), doc, scene.Options{NoTextures: true})
			if err != nil {
				t.Fatal(err)
			}
			defer reopened.Close()
			reference, _ := session.Reference()
			for side, s := range map[string]*scene.Scene{"live": session.Scene(), "reference": reference, "reopened": reopened.Scene()} {
				if diff := cmp.Diff(want, stagingOf(s)); diff != "" {
					t.Errorf("%s (-want +got):\n%s", side, diff)
				}
			}
			session.Undo()
			session.Wait()
			if got := stagingOf(session.Scene()); got != start {
				t.Errorf("after undo %+v, want %+v", got, start)
			}
		})
	}
}

func TestFailedEditLeavesStaging(t *testing.T) {
	session := stagedSessions(t)["held"]
	err := session.Edit(scene.NewMessage("MODEL_PLACE", "m", "1,2,3", "0,0,0"),
		scene.NewMessage("MOTION_SET", "m", "base", "rate=0.5"), scene.NewMessage("MOTION_SET", "m", "bass", "rate=0.5"))
	m := session.Scene().Model("m")
	if position, _ := m.Stance(); err == nil || position != (scene.Vector{}) || m.Mixer().Layer(0).Rate != 1 || session.Modified() {
		t.Errorf("error %v, position %v, rate %v, modified %v", err, position, m.Mixer().Layer(0).Rate, session.Modified())
	}
}

func TestStageReadsBackWhatWasSet(t *testing.T) {
	session := stagedSessions(t)["held"]
	set := param.StageDef{
		Size: &scene.Vector{1, 2, 3}, Background: &scene.Vector{0.1, 0.2, 0.3}, Grid: new(false), FloorCollision: new(false),
		LightDirection: &scene.Vector{0, 0.6, 0.8}, LightColor: &scene.Vector{1, 0.5, 0.25},
		Position: &scene.Vector{1, 2, 3}, Rotation: &scene.Vector{0, 30, 0}, Scale: new(2.0),
		ShadowDensity: new(0.7), SelfShadow: new(true), EdgeWidth: new(2.0), Subtitles: new(false),
	}
	if err := session.Edit(scene.NewMessage("STAGE_SET", param.Assignments(set)...)); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(set, session.Scene().Stage()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestLintMessage(t *testing.T) {
	s := stagedSessions(t)["held"].Scene()
	for text, want := range map[string]int{"MOTION_ADD|m|a|demo:/wave.vmd": 0, "MOTION_ADD|m|a|demo:/gone.vmd": 1, "MOTON_ADD|m": 1, "IK_DEPTH|m": 1} {
		message, err := message.Parse(text)
		if got := s.LintMessage(message); err != nil || len(got) != want {
			t.Errorf("%s: %q, %v; want %d problems", text, got, err, want)
		}
	}
}

func TestWhatIsRemovedAfterACueStaysRemoved(t *testing.T) {
	session := stagedSessions(t)["held"]
	if err := session.Send(scene.NewMessage("IK_DEPTH", "*", "右足ＩＫ", "2")); err != nil {
		t.Fatal(err)
	}
	session.StepOnce()
	session.StepOnce()
	morph := session.Scene().Model("m").Rig().Morphs[0].Name
	for _, edit := range [][]string{
		{"MORPH_SET", "m", morph, "1"}, {"MORPH_DELETE", "m", morph}, {"KEY_BIND", "1", "-"}, {"KEY_UNBIND", "1"},
		{"IK_ADD", "m", "左手首", "左腕", "頭"}, {"IK_DEPTH", "m", "左手首", "1"}, {"IK_DELETE", "m", "左手首"}, {"IK_DEPTH", "m", "左足ＩＫ", "1"},
	} {
		if err := session.Edit(scene.NewMessage(edit[0], edit[1:]...)); err != nil {
			t.Fatal(err)
		}
	}
	session.Replay()
	session.Wait()
	if held := session.Scene().Model("m").Tuning().Morphs; len(held) > 0 || len(session.Log())+len(session.Cues()) != 1 {
		t.Errorf("after a replay the morphs %v are held, and the log is %v", held, session.Log())
	}
	if err := session.Change("Remove", func(doc *scene.Document) { doc.Models = nil }); err != nil || len(session.Log()) != 1 {
		t.Errorf("without the model: %v, and the log is %v", err, session.Log())
	}
}
