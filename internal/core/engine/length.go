package engine

import (
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
)

// Length returns how many steps the scene lasts: its document's length, or else as long as its longest
// motion, its music and its timeline.
func (s *Scene) Length() int {
	if s.authored.Length > 0 {
		return int(s.authored.Length)
	}
	const aftermath = 2 * message.StepsPerSecond // of the last cue or key
	steps := 0
	for _, cues := range [...][]message.Cue{s.schedule.Cues, s.schedule.Take} {
		if len(cues) > 0 {
			steps = max(steps, cues[len(cues)-1].Step+aftermath)
		}
	}
	for _, t := range s.schedule.Tracks {
		steps = max(steps, t.Keys[len(t.Keys)-1].Step()+aftermath)
	}
	for _, span := range s.MotionSpans() {
		steps = max(steps, span.Steps)
	}
	for _, m := range s.models {
		for i := range m.mixer.Len() {
			steps = max(steps, int(m.mixer.Layer(i).Length*message.StepsPerFrame))
		}
	}
	if song, found := s.Music(); found {
		steps = max(steps, int(song.End*message.StepsPerSecond))
	}
	return min(steps, message.MaxStep)
}

// MotionSpan is a motion that a document plays from step 0.
type MotionSpan struct {
	Model, Alias string // both empty for the camera's
	File         string
	Steps        int // of one pass
	Speed        float64
	Loop         bool
	Cuts         []int // the steps at which a camera jumps
}

// MotionSpans lists the document's camera motion and its models' motions, as far as their files have loaded.
func (s *Scene) MotionSpans() (spans []MotionSpan) {
	loader := s.loader()
	loader.NoWait, loader.OnFile = true, nil
	add := func(span MotionSpan) {
		clip, err := loader.Clip(span.File)
		if err != nil {
			return
		}
		if span.Speed > 0 {
			span.Steps = int(min(clip.Keys.Length()*message.StepsPerFrame/span.Speed, message.MaxStep))
		}
		for i, keys := 1, clip.Keys.Camera; i < len(keys) && span.Model == ""; i++ {
			if keys[i].Frame-keys[i-1].Frame <= 1 && (i+1 == len(keys) || keys[i+1].Frame-keys[i].Frame > 1) {
				span.Cuts = append(span.Cuts, int(keys[i].Frame)*message.StepsPerFrame)
			}
		}
		spans = append(spans, span)
	}
	if camera := s.authored.Camera; camera.Motion != "" {
		add(MotionSpan{File: camera.Motion, Speed: 1})
	}
	for _, m := range s.authored.Models {
		for _, layer := range m.Motions {
			add(MotionSpan{Model: m.Alias, Alias: layer.Alias, File: layer.File, Speed: param.Or(layer.Speed, 1), Loop: layer.Loop})
		}
	}
	return spans
}

// ExportOf returns how a scene asks to be exported.
func ExportOf(s *Scene) document.Export { return s.authored.Export }
