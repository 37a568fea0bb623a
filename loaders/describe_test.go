package loaders_test

import (
	"strings"
	"testing"

	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/loaders/internal/filetest"
	"github.com/kazami/kazami/loaders/pmx"
)

func TestDescribeNamesAPictureThatItCannotRead(t *testing.T) {
	bc7 := filetest.Pack(t, []byte("DDS "), []uint32{124, 0, 4, 4}, [60]byte{}, uint32(4), []byte("DX10"), [40]byte{}, uint32(98), [32]byte{})
	for want, data := range map[string][]byte{"DDS header, offset 128: DXGI format 98 (BC7) is not supported": bc7, "PNG": swatch(1)[:20]} {
		if _, err := loaders.Describe(memory{"p": data}, "p"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestDescribeWarnsOnceOfEachFault(t *testing.T) {
	file := textured("tex/gone.png", `tex\gone.png`, "TEX/Gone.png")
	file.Bones = roots("a", "b", "c", "b", "b")
	mentions(t, must(loaders.Describe(memory{"m": must(pmx.Encode(file))}, "m")).Warnings, `3 bones are named "b"`, "tex/gone.png")
}
