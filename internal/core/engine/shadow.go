package engine

import "github.com/kazami/kazami/motion"

// shadowMotion plays a VMD's self-shadow keys. They hold where the document does not say otherwise.
type shadowMotion struct {
	keys  []motion.SwitchKey // those still to come
	frame float64
}

func playShadow(s *Scene, clip *motion.Clip) {
	if len(clip.SelfShadow) > 0 {
		s.surroundings.shadow = shadowMotion{keys: clip.SelfShadow}
	}
}

func stepShadow(s *Scene) {
	m := &s.surroundings.shadow
	for ; len(m.keys) > 0 && float64(m.keys[0].Frame) <= m.frame; m.keys = m.keys[1:] {
		s.surroundings.defaults.SelfShadow = &m.keys[0].On
	}
	m.frame += stepFrames
}
