package render_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/kazami/kazami/internal/core/show"
	"github.com/kazami/kazami/render"
	"github.com/kazami/kazami/rig"
)

func TestTextAreaStandsInTheScene(t *testing.T) {
	model := newModel(t)
	model.square(rig.V(-2, 1, -1), 0.5, white)
	model.square(rig.V(2, 1, 1), 0.5, white)
	frame := model.frame()
	frame.Show.Areas = show.List[show.Area]{{Width: 8, Picture: tiles(2, red, green, blue, blue), Aspect: 2, Placement: rig.Identity()}}
	got := picture(t, frame, render.Options{})
	for point, want := range map[rig.Vec3]color.NRGBA{
		{X: -3.5, Y: 1.5}: red, {X: 3.5, Y: -1.5}: blue, {Y: 2.5}: black,
		{X: -2, Y: 1}: white, {X: 2, Y: 1}: green, // the nearer of the two wins
	} {
		expect(t, frame, got, point, want)
	}
}

func TestTextAreaShrinksItsTextToFit(t *testing.T) {
	frame := newModel(t).frame()
	frame.Show.Areas = show.List[show.Area]{{
		Width: 8, Height: 6, Size: 9, Margin: 1, Background: blue, Ink: red, Text: "■■", Placement: rig.Identity(),
	}}
	got := picture(t, frame, render.Options{})
	ground, _ := region(got, blue, 8)
	ink, count := region(got, red, 8)
	if ground != image.Rect(10, 20, 90, 80) || !ink.In(ground.Inset(10)) || count < 600 {
		t.Errorf("the ground covers %v, and %d pixels of ink %v", ground, count, ink)
	}
}

func TestCaptionHasBothEdgesAtAnySupersampling(t *testing.T) {
	frame := newModel(t).frame()
	edges := [2]show.Edge{{Color: green, Width: 0.1}, {Color: blue, Width: 0.2}}
	frame.Show.Styles = show.List[show.Style]{{Look: show.Look{Ink: red, Edges: edges}}}
	frame.Show.Captions = show.List[show.Caption]{{Lines: []show.Line{{Text: "■"}}, Size: 50 / 0.85 * 30 / side, Align: 0.5, Height: 0.3}}
	for _, factor := range []int{1, 3} {
		got := picture(t, frame, render.Options{Supersample: factor})
		ink, _ := region(got, red, 128)
		inner, _ := region(got, green, 127)
		outer, _ := region(got, blue, 127)
		for _, grown := range []int{inner.Dx() - ink.Dx(), outer.Dx() - inner.Dx(), outer.Dy() - inner.Dy()} {
			if grown < 9 || grown > 11 { // a tenth of 50 pixels on each side
				t.Errorf("supersampling %d: ink %v, edges %v and %v", factor, ink, inner, outer)
			}
		}
	}
}

func TestOverlayKeepsItsShapeOverAFrame(t *testing.T) {
	frame := newModel(t).frame()
	frame.Show.Frames = show.List[show.Frame]{{Picture: tiles(1, blue)}}
	frame.Show.Overlays = show.List[show.Overlay]{
		{Picture: tiles(2, red, red), Aspect: 2, Width: 0.5, Height: 0.2, Anchor: [2]float64{1, 1}, Padding: 0.1},
		{Picture: tiles(1, green), Aspect: 1, Width: 1, Height: 1, Hidden: true},
	}
	got := picture(t, frame, render.Options{Width: 200, Height: 100})
	overlay, _ := region(got, red, 2)
	if _, behind := region(got, blue, 2); overlay != image.Rect(140, 70, 180, 90) || behind != 200*100-40*20 {
		t.Errorf("the overlay covers %v and the frame %d pixels", overlay, behind)
	}
}
