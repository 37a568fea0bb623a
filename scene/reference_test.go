package scene_test

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/japanese"

	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/corpus"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/loaders/pmx"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/scene"
)

type trace struct {
	Model  string
	Events []struct {
		Step    int
		Message string
	}
	Frames []struct {
		Step  int
		Bones map[string]struct {
			P [3]float64
			Q [4]float64
		}
		Morphs map[string]float64
	}
}

// limits are how far a bone may be from a trace, in units and degrees.
type limits struct{ position, rotation float64 }

var (
	strict    = limits{0.02, 0.3}
	anyTurn   = math.Inf(1)
	isNamedBy = func(bone string, parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.HasSuffix(bone, part) })
	}
)

// MMDAgent-EX starts its toe IK from a stale ankle, which turns both differently.
func TestReferenceMMDAgent(t *testing.T) {
	matchTraces(t, "traces/mmdagent", 0, loaders.Disk{}, func(bone string) limits {
		if isNamedBy(bone, "足首", "足先") {
			return limits{strict.position, anyTurn}
		}
		return strict
	})
}

// Saba's CCD differs from MMDAgent-EX's, and it shows a motion's last frame, which a layer does not.
// It ignores fixed axes.
func TestReferenceSaba(t *testing.T) {
	matchTraces(t, "traces/saba", 1, withoutFixedAxes{}, func(bone string) limits {
		switch {
		case isNamedBy(bone, "ひざ"):
			return limits{0.5, anyTurn}
		case isNamedBy(bone, "足首"):
			return limits{0.1, anyTurn}
		case isNamedBy(bone, "足"):
			return limits{strict.position, anyTurn}
		}
		return strict
	})
}

// withoutFixedAxes serves each PMX model as Saba takes it.
type withoutFixedAxes struct{ loaders.Disk }

func (d withoutFixedAxes) ReadFile(name string) ([]byte, error) {
	data, err := d.Disk.ReadFile(name)
	if err != nil || filepath.Ext(name) != ".pmx" {
		return data, err
	}
	model, err := pmx.Decode(data)
	if err != nil {
		return nil, err
	}
	for i := range model.Bones {
		model.Bones[i].Flags &^= pmx.HasFixedAxis
	}
	return pmx.Encode(model)
}

func matchTraces(t *testing.T, folder string, skippedFrames int, files loaders.Files, limitsOf func(bone string) limits) {
	example, cache := corpus.Path(t, "corpus/example"), scene.NewCache(files)
	for _, file := range corpus.Files(t, folder, ".json") {
		t.Run(filepath.Base(file), func(t *testing.T) {
			var want trace
			data, err := os.ReadFile(file)
			must(t, err)
			must(t, json.Unmarshal(data, &want))
			options := scene.Options{NoPhysics: true, NoTextures: true}
			for _, event := range want.Events {
				options.Cues = append(options.Cues, scene.Cue{Step: event.Step, Message: parsed(t, event.Message).Resolve(example)})
			}
			model := document.ModelDef{Alias: options.Cues[0].Message.Args[0], File: filepath.Join(example, want.Model)}
			s, err := scene.New(cache, &scene.Document{Models: []document.ModelDef{model}}, options)
			must(t, err)
			m := s.Models()[0]
			for _, frame := range want.Frames[:len(want.Frames)-skippedFrames] {
				must(t, s.RunTo(frame.Step))
				for name, joint := range frame.Bones {
					got, limit := m.World(m.Rig().Skeleton.Find(name)), limitsOf(name)
					gap := got.Pos.Sub(rig.V(joint.P[0], joint.P[1], joint.P[2])).Len()
					turn := rig.Quat{X: joint.Q[0], Y: joint.Q[1], Z: joint.Q[2], W: joint.Q[3]}.Unit().Inverse().Mul(got.Rot).Angle() * 180 / math.Pi
					if !(gap <= limit.position && turn <= limit.rotation) {
						t.Fatalf("step %d, %s: off by %.4f units and %.3f degrees", frame.Step, name, gap, turn)
					}
				}
				if frame.Morphs != nil {
					matchMorphs(t, m, frame.Step, frame.Morphs)
				}
			}
		})
	}
}

func matchMorphs(t *testing.T, m *scene.Model, step int, want map[string]float64) {
	for i, morph := range m.Rig().Morphs {
		if stored, _ := japanese.ShiftJIS.NewEncoder().String(morph.Name); len(stored) > 15 || m.Rig().FindMorph(morph.Name) != i {
			continue // MMDAgent-EX cannot bind it
		}
		if got := m.Pose().Morphs[i]; !(math.Abs(got-want[morph.Name]) <= 0.001) {
			t.Fatalf("step %d, %s: weight %.4f, want %.4f", step, morph.Name, got, want[morph.Name])
		}
	}
}

func TestCorpusContentRunsForAMinute(t *testing.T) {
	if testing.Short() {
		t.Skip("a long run on one goroutine")
	}
	cache := scene.NewCache(loaders.Disk{})
	for _, file := range corpus.Files(t, "corpus", ".mdf") {
		t.Run(filepath.Base(filepath.Dir(file))+"/"+filepath.Base(file), func(t *testing.T) {
			r := start(t, cache, []string{file}).to(60 * scene.StepsPerSecond)
			if !slices.ContainsFunc(r.Models(), func(m *scene.Model) bool { return m.Mixer().Len() > 0 }) {
				t.Error("no model is playing a motion")
			}
			if slices.ContainsFunc(posesOf(r.Scene), func(joint rig.Transform) bool { return !joint.Pos.Finite() }) {
				t.Error("a joint is not finite")
			}
		})
	}
}

func TestCorpusContentAnswersCues(t *testing.T) {
	cache := scene.NewCache(loaders.Disk{})
	for _, c := range []struct{ file, cue, gesture, end string }{
		{"example/example_motion/example_motion.mdf", "KEY|2", "MOTION_EVENT_ADD|gene|greet", "MOTION_EVENT_DELETE|gene|greet"},
		{"example/demo/Gene_en/demo.mdf", "RECOG_EVENT_STOP|thank,you", "MOTION_EVENT_ADD|0|action", "TIMER_START|blink|6"},
		{"example/demo/Gene_ja/demo.mdf", "RECOG_EVENT_STOP|こんにちは", "MOTION_EVENT_ADD|0|action", "SYNTH_EVENT_STOP|0"},
		{"mei/MMDAgent_Example.mdf", "RECOG_EVENT_STOP|こんにちは", "MOTION_EVENT_ADD|mei|action", "SYNTH_EVENT_STOP|mei"},
		{"mei/MMDAgent_Example_v1.4.mdf", "RECOG_EVENT_STOP|誰,あなた", "MOTION_EVENT_ADD|mei|action", "SYNTH_START|mei|mei_voice_normal|よろしくお願いします。"},
	} {
		r := start(t, cache, []string{corpus.Path(t, "corpus/"+c.file)}, "3s "+c.cue).to(10 * scene.StepsPerSecond)
		if r.expect(c.gesture, 180); len(r.stepsOf(c.end)) != 1 {
			t.Errorf("%s: %s came in steps %v", c.file, c.end, r.stepsOf(c.end))
		}
	}
}

func BenchmarkCorpusStep(b *testing.B) {
	for name, files := range map[string][2]string{
		"Gene":  {"example/gene/Gene_light.pmd", "example/example_motion/walk.vmd"},
		"Mokou": {"mokou/mokou_B.pmd", "wavefile/wavefile_v2.vmd"},
	} {
		b.Run(name, func(b *testing.B) {
			inputs := []string{corpus.Path(b, "corpus/"+files[0]), corpus.Path(b, "corpus/"+files[1])}
			benchmarkSteps(b, start(b, scene.NewCache(loaders.Disk{}), inputs, "0 WIND_PRESET|*|Storm"))
		})
	}
}
