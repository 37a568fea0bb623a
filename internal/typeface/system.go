package typeface

import (
	"os"
	"path/filepath"
	"runtime"
)

// Variable names the environment variable that lists font files to try before the system's.
const Variable = "KAZAMI_FONTS"

func systemFiles() []string {
	folder, names := "/usr/share/fonts", []string{
		"opentype/noto/NotoSansCJK-Regular.ttc", "noto-cjk/NotoSansCJK-Regular.ttc", "google-noto-sans-cjk-fonts/NotoSansCJK-Regular.ttc",
		"truetype/wqy/wqy-microhei.ttc", "truetype/wqy/wqy-zenhei.ttc", "truetype/droid/DroidSansFallbackFull.ttf",
		"truetype/nanum/NanumGothic.ttf", "truetype/dejavu/DejaVuSans.ttf",
	}
	switch runtime.GOOS {
	case "windows":
		folder, names = filepath.Join(os.Getenv("SystemRoot"), "Fonts"), []string{"msyh.ttc", "YuGothM.ttc", "msgothic.ttc", "simsun.ttc", "malgun.ttf", "seguisym.ttf"}
	case "darwin":
		folder, names = "/System/Library/Fonts", []string{"Hiragino Sans GB.ttc", "AppleSDGothicNeo.ttc", "Supplemental/Arial Unicode.ttf"}
	}
	files := filepath.SplitList(os.Getenv(Variable))
	for _, name := range names {
		files = append(files, filepath.Join(folder, name))
	}
	return files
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
