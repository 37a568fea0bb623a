package typeface

import (
	"cmp"
	"io"
	"log"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
)

// Variable names the environment variable that lists font files to try before the system's.
const Variable = "KAZAMI_FONTS"

// System is the set of this computer's fonts.
var System = &Set{named: filesOf(filepath.SplitList(os.Getenv(Variable))), installed: sync.OnceValue(installedFiles)}

// installedFiles lists the system's fonts, those that suit the built-in one first.
func installedFiles() (files []fontFile) {
	folder, done := indexFolder()
	defer done()
	fonts, _ := fontscan.SystemFonts(log.New(io.Discard, "", 0), folder) // Set.Lacks tells of what is then missing
	slices.SortFunc(fonts, func(a, b fontscan.Footprint) int {
		return cmp.Or(cmp.Compare(unlikeness(a), unlikeness(b)), b.Runes.Len()-a.Runes.Len(), cmp.Compare(a.Location.File, b.Location.File))
	})
	for _, found := range fonts {
		if found.Location.Index == 0 { // ImGui takes the first font of a collection
			files = append(files, newFontFile(found.Location.File, found.Runes.Contains))
		}
	}
	return files
}

// indexFolder is where fontscan keeps its index. It finds no font unless it can write one, and a container may have no home.
func indexFolder() (folder string, done func()) {
	cache, err := os.UserCacheDir()
	folder = filepath.Join(cache, "kazami")
	if err == nil && os.MkdirAll(folder, 0o700) == nil {
		return folder, func() {}
	}
	folder, _ = os.MkdirTemp("", "kazami-fonts") // without it there are no fonts either
	return folder, func() { _ = os.RemoveAll(folder) }
}

var sansSerif = regexp.MustCompile(`sans|gothic|hei`)

// unlikeness is 0 for an upright sans-serif font of ordinary weight and width.
func unlikeness(f fontscan.Footprint) float64 {
	sum := math.Abs(float64(f.Aspect.Weight-font.WeightNormal))/1000 + math.Abs(float64(f.Aspect.Stretch-font.StretchNormal))
	if f.Aspect.Style == font.StyleItalic {
		sum += 2
	}
	if !sansSerif.MatchString(f.Family) {
		sum++
	}
	return sum
}

// Remedy names what to install on this system for Chinese and Korean letters.
func Remedy() string {
	switch runtime.GOOS {
	case "windows":
		return "Microsoft YaHei / Malgun Gothic"
	case "darwin":
		return "Hiragino Sans GB / Apple SD Gothic Neo"
	}
	return "fonts-noto-cjk"
}
