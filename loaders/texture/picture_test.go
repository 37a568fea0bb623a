package texture_test

import (
	"bytes"
	"image"
	"image/png"
	"testing"

	"github.com/kazami/kazami/loaders/texture"
)

func TestAReleasedPictureGivesTheSamePixels(t *testing.T) {
	want := image.NewNRGBA(image.Rect(0, 0, 64, 64))
	copy(want.Pix, "some colour")
	var file bytes.Buffer
	if err := png.Encode(&file, want); err != nil {
		t.Fatal(err)
	}
	picture, err := texture.DecodePicture(file.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	if first, second := picture.Release(), picture.Release(); first != len(want.Pix) || second != 0 {
		t.Errorf("freed %d bytes, then %d", first, second)
	}
	if !bytes.Equal(picture.Pixels().Pix, want.Pix) || picture.Opaque() {
		t.Error("the pixels changed")
	}
	if held := texture.NewPicture(want); held.Release() != 0 || held.Pixels() != want {
		t.Error("a picture without a file was released")
	}
}
