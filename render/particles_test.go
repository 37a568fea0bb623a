package render_test

import (
	"image/color"
	"testing"

	"github.com/kazami/kazami/internal/core/particle"
	"github.com/kazami/kazami/render"
	"github.com/kazami/kazami/rig"
)

func TestParticlesHideBehindAFigure(t *testing.T) {
	b := newModel(t)
	b.square(rig.Vec3{}, 2, blue)
	for _, kind := range []particle.Kind{particle.Petals, particle.Leaves, particle.Snow, particle.Streaks} {
		bare, frame := picture(t, b.frame(), render.Options{}), b.frame()
		shown := func(at rig.Vec3) int {
			sprite := particle.Sprite{Position: at, Along: rig.V(0, 0.6, 0), Across: rig.V(0.6, 0, 0), Size: 1.2, Opacity: 1}
			if kind == particle.Streaks {
				sprite.Along, sprite.Across, sprite.Size = rig.V(0.5, 0, 0), rig.V(1, 0, 0), 0.5
			}
			frame.Particles = particle.View{Kind: kind, Color: [3]float32{1, 0, 0}, Sprites: []particle.Sprite{sprite}}
			return differing(bare, picture(t, frame, render.Options{}), 40)
		}
		if before, beside, behind := shown(rig.V(0, 0, -3)), shown(rig.V(3.5, 0, 3)), shown(rig.V(0, 0, 3)); before < 20 || beside < 20 || behind > 0 {
			t.Errorf("kind %d covers %d pixels before the figure, %d beside it and %d behind it", kind, before, beside, behind)
		}
	}
}

func TestNearerPetalCoversAFartherOne(t *testing.T) {
	frame := newModel(t).frame()
	sprite := func(z, opacity float64) particle.Sprite {
		return particle.Sprite{Position: rig.V(0, 0, z), Along: rig.V(0, 0.9, 0), Across: rig.V(0.9, 0, 0), Size: 1.8, Opacity: opacity}
	}
	// The faint one in front comes first, and must not punch a hole in the other.
	frame.Particles = particle.View{Kind: particle.Petals, Color: [3]float32{1, 1, 1}, Sprites: []particle.Sprite{sprite(-3, 0.1), sprite(3, 1)}}
	if got := picture(t, frame, render.Options{}).NRGBAAt(side/2, side/2); colorDistance(got, color.NRGBA{250, 250, 250, 255}) > 15 {
		t.Errorf("the middle is %v", got)
	}
}
