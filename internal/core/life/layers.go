package life

import (
	"slices"

	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
)

// Layer describes one of the things that lie over the motions.
type Layer struct {
	Name     string // "travel", "breath", "touch-up", "gaze" or "blink"
	Bones    []int  // that it changes
	Strength float64
}

// Layers lists what some settings lay over a mixer's motions, the lowest first.
func (b *Body) Layers(settings Settings, mixer *motion.Mixer) (layers []Layer) {
	add := func(name string, strength float64, bones ...int) {
		layers = append(layers, Layer{name, slices.DeleteFunc(bones, func(bone int) bool { return bone == rig.None }), strength})
	}
	h := b.humanoid
	if settings.Travel != 0 && settings.Travel != 1 {
		add("travel", 1, slices.Clone(b.travelling)...)
	}
	if settings.Breathe {
		bones := []int{h.Spine, h.Chest, h.Neck}
		for side, limbs := range &h.Sides {
			bones = append(bones, limbs.Shoulder, limbs.Arm)
			if !b.arms[side].hasBase(mixer) {
				bones = append(bones, bonesOf(b.arms[side].relaxed)...)
			}
		}
		add("breath", 1, bones...)
	}
	if len(settings.TouchUps) > 0 {
		add("touch-up", 1, bonesOf(settings.TouchUps)...)
	}
	if settings.Gaze > 0 && b.CanLook() {
		add("gaze", settings.Gaze, b.neck, h.Head, h.Eyes, h.Sides[rig.Left].Eye, h.Sides[rig.Right].Eye)
	}
	switch {
	case !settings.Blink || !b.CanBlink():
	case b.MotionBlinks(mixer):
		add("blink", 0)
	default:
		add("blink", 1, h.Sides[rig.Left].Eye, h.Sides[rig.Right].Eye)
	}
	return layers
}

func bonesOf(touchUps []TouchUp) (bones []int) {
	for _, touch := range touchUps {
		bones = append(bones, touch.Bone)
	}
	return bones
}
