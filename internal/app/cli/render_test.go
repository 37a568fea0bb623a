package cli

import (
	"fmt"
	"image/gif"
	"strings"
	"testing"
)

func TestRenderStartsFromTheScenesExportTable(t *testing.T) {
	inFolderWithSuite(t)
	write(t, "a.kazami.toml", "version = 2\n[export]\nsize = \"12x20\"\nfps = 10\nfrom = \"1s\"\nduration = \"0.5s\"\ntransparent = true\n")
	for options, want := range map[string]string{
		"": "5 of 12x20, alpha 0",
		" --fps 20 --size 8x6 --transparent=false": "10 of 8x6, alpha 65535",
	} {
		expectLine(t, "render a.kazami.toml -o a.gif"+options, 0, "")
		movie, err := gif.DecodeAll(strings.NewReader(read(t, "a.gif")))
		must(t, err)
		_, _, _, alpha := movie.Image[0].At(0, 0).RGBA()
		if got := fmt.Sprintf("%d of %dx%d, alpha %d", len(movie.Image), movie.Config.Width, movie.Config.Height, alpha); got != want {
			t.Errorf("with %q: %s, want %s", options, got, want)
		}
	}
}
