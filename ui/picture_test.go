//go:build !headless

package ui_test

import (
	"bytes"
	"image"
	"testing"

	"github.com/kazami/kazami/internal/app/capture"
	"github.com/kazami/kazami/internal/picture/overlay"
	"github.com/kazami/kazami/render"
)

func TestPictureIsRepeatable(t *testing.T) {
	studio, cache := capture.NewStudio(), capture.NewCache()
	defer studio.Close()
	take := func(demo string, options render.Options) *image.NRGBA {
		session, err := capture.Source{Inputs: []string{demo}}.PlaySession(cache, 30)
		if err != nil {
			t.Fatal(err)
		}
		defer session.Close()
		picture, err := studio.Panels(session, options)
		if err != nil {
			t.Fatal(err)
		}
		return picture
	}
	usual := render.Options{Width: 960, Height: 540}
	first := take("demo:ik-depth", usual)
	if tiny := take("demo:ik-claw", render.Options{Width: 9, Height: 7}); tiny.Rect.Size() != image.Pt(9, 7) {
		t.Errorf("a tiny picture measures %v", tiny.Rect)
	}
	if !bytes.Equal(first.Pix, take("demo:ik-depth", usual).Pix) {
		t.Error("the same session gave another picture")
	}
	if usual.Overlay.Shown = overlay.IK; bytes.Equal(first.Pix, take("demo:ik-depth", usual).Pix) {
		t.Error("an overlay changed nothing")
	}
}
