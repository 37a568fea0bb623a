//go:build !headless

package ui

import (
	"os"
	"path/filepath"
	"runtime"

	"github.com/kazami/kazami/ui/internal/kit"
)

// fallbackFonts adds the system's fonts for letters that the built-in one lacks, such as those of
// Chinese and Korean names. They are large, so each is read only once such a letter has come up.
type fallbackFonts struct {
	tried int
}

// supply is called between frames.
func (f *fallbackFonts) supply() {
	for kit.LacksGlyphs() && f.tried < len(systemFonts) {
		kit.AddFallbackFont(systemFonts[f.tried])
		f.tried++
	}
}

var systemFonts = func() (paths []string) {
	folder, names := "/usr/share/fonts", []string{
		"opentype/noto/NotoSansCJK-Regular.ttc", "noto-cjk/NotoSansCJK-Regular.ttc", "google-noto-sans-cjk-fonts/NotoSansCJK-Regular.ttc",
		"truetype/wqy/wqy-microhei.ttc", "truetype/wqy/wqy-zenhei.ttc", "truetype/droid/DroidSansFallbackFull.ttf", "truetype/dejavu/DejaVuSans.ttf",
	}
	switch runtime.GOOS {
	case "windows":
		folder, names = filepath.Join(os.Getenv("SystemRoot"), "Fonts"), []string{"msyh.ttc", "YuGothM.ttc", "msgothic.ttc", "simsun.ttc", "malgun.ttf", "seguisym.ttf"}
	case "darwin":
		folder, names = "/System/Library/Fonts", []string{"Hiragino Sans GB.ttc", "AppleSDGothicNeo.ttc", "Supplemental/Arial Unicode.ttf"}
	}
	for _, name := range names {
		paths = append(paths, filepath.Join(folder, name))
	}
	return paths
}()
