package render_test

import (
	"bytes"
	"math"
	"sync"
	"testing"

	"github.com/kazami/kazami/render"
	"github.com/kazami/kazami/rig"
)

// useOwnRenderer gives the rest of a test prepared renderers in place of the ordinary ones.
func useOwnRenderer(t *testing.T, prepare func(*render.Renderer)) {
	offscreen(t)
	ordinary, shared := newOffscreen, sharedOffscreen
	t.Cleanup(func() { newOffscreen, sharedOffscreen = ordinary, shared })
	newOffscreen = func() (*render.Offscreen, error) {
		o, err := ordinary()
		if err != nil {
			t.Error(err)
			return nil, err
		}
		return o, o.Do(func(r *render.Renderer) error { prepare(r); return nil })
	}
	sharedOffscreen = sync.OnceValues(newOffscreen)
	t.Cleanup(offscreen(t).Close)
}

// TestHardwarePath repeats the tests that a software renderer's shortcuts could hide a fault from.
func TestHardwarePath(t *testing.T) {
	useOwnRenderer(t, (*render.Renderer).TakeHardwarePath)
	for _, c := range []struct {
		name string
		test func(*testing.T)
	}{
		{"anti-aliasing", TestBothKindsOfAntiAliasingCoverTheSamePixels},
		{"sample counts", TestEverySampleThatTheDriverGivesIsUsed},
		{"textures", TestTextureStartsAtTopLeftAndAMissingOneIsWhite},
		{"spheres", TestSphereMaps},
		{"toon", TestToonRampIsLitAtItsTopAndSpecularFollowsTheHalfVector},
		{"transparency", TestTransparencyFollowsFileOrder},
		{"straight alpha", TestTransparentPicturesHaveStraightAlphaAndNoFringe},
		{"fading", TestAFadingModelHidesItsInsides},
		{"edges", TestEdgesKeepTheirShareOfThePicture},
		{"edges of no width", TestAnEdgeOfNoWidthLeavesTheBackOfASheet},
		{"zero normals", TestZeroNormalsAreDrawn},
		{"wireframe", TestInspection},
		{"primitives", TestVertexColoursLinesAndPoints},
		{"ground shadow", TestGroundShadowDarkensOnce},
		{"self shadow", TestSelfShadowFallsOnWhatIsBehindAndLeavesNoAcne},
		{"stage", TestStageImages},
		{"focus", TestFocusIsOnTheSubjectsFace},
		{"glow", TestOnlyAutoLuminousMaterialsGlow},
		{"a look's alpha", TestALookKeepsAlphaAndNoHistory},
		{"depth", TestDepthSuitsAnySize},
		{"tiles", TestTilesJoinUp},
		{"targets", TestTargetsMatchPicturesAndAreIndependent},
		{"history", TestAPictureDoesNotDependOnEarlierOnes},
	} {
		t.Run(c.name, c.test)
	}
}

func TestEverySampleThatTheDriverGivesIsUsed(t *testing.T) {
	frame := dressedFrame(t)
	frame.Figures[0].Scenery = true
	want := picture(t, frame, render.Options{})
	frame.Look.Samples = 3 // no driver has three
	if !bytes.Equal(picture(t, frame, render.Options{}).Pix, want.Pix) {
		t.Error("three samples, rounded up by the driver, differ from four")
	}
}

func TestAnEdgeOfNoWidthLeavesTheBackOfASheet(t *testing.T) {
	for _, flatten := range []func(*rig.Vertex){
		func(v *rig.Vertex) { v.EdgeScale = 0 },
		func(v *rig.Vertex) { v.Normal = [3]float32{} },
	} {
		b := newModel(t)
		m := b.square(origin, 4, green)
		m.Edge, m.TwoSided = true, true
		for i := range b.Vertices {
			flatten(&b.Vertices[i])
		}
		frame := b.frame()
		lookDown(frame, 20)
		frame.Figures[0].Placement.Rot = rig.AxisAngle(rig.V(0, 1, 0), 0.9*math.Pi)
		got := picture(t, frame, render.Options{})
		expect(t, frame, got, origin, green)
		if _, count := region(got, red, 200); count > 0 {
			t.Errorf("%d pixels have the edge's colour", count)
		}
	}
}
