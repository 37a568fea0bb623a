package suite

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const version2 = "version = 2\n[[shot]]\nname = 'a'\n"

var cast = []string{
	"chars/mei.pmx", "chars/miku/miku.PMX", "chars/miku+miku.pmx", "chars/wip/x.pmx", "chars/._mei.pmx", "chars/mei.pmd",
	"chars/ガ [v2].pmx", "motions/run.vmd", "motions/walk.vmd",
}

func TestEachNamesAShotAfterItsFile(t *testing.T) {
	for each, want := range map[string]string{
		`"chars/**/*.pmx"`:                    "a@mei a@miku%2Bmiku a@miku+miku a@wip+x a@ガ [v2]",
		`['chars\*\*.pmx', "!chars/wip/**"]`:  "a@miku+miku",
		`"./chars/mei.{pmd,pmx}"`:             "a@mei.pmd a@mei.pmx",
		`["chars/ガ [v2].pmx", "demo:wind"]`:   "a@ガ [v2] a@wind",
		`["chars/mei.pmx", "chars/mei*.pmx"]`: "a@mei",
		`[]`:                                  "a",
	} {
		loaded, err := Load(writeSuite(t, version2+"each = "+each, cast...))
		if err != nil || names(loaded.Shots) != want {
			t.Errorf("%s: %v, %v", each, loaded, err)
		}
	}
}

const fullMatrix = version2 + `each = "chars/mei.pm?"
inputs = ["stage.pmx"]
cues = ["0 KEY|1"]
at = [0, "1s"]
camera.fov = 20
[shot.matrix]
motions = "motions/*.vmd"
cues = { calm = [], storm = ["0 WIND_PRESET|*|Storm"] }
cameras = { front = {}, back = { rotation = [0, 180, 0] } }`

func TestAMatrixIsEveryCombination(t *testing.T) {
	path := writeSuite(t, fullMatrix, cast...)
	loaded, err := Load(path)
	must(t, err)
	picked, err := loaded.Select([]string{"a@mei.pmx@walk@storm@back@1s"}, nil)
	must(t, err)
	shot := picked[0]
	got := strings.ReplaceAll(filepath.ToSlash(fmt.Sprint(len(loaded.Shots), shot.Inputs, shot.Cues, shot.Step, *shot.Camera.Rotation, *shot.Camera.FieldOfView)), filepath.ToSlash(filepath.Dir(path)), "")
	if want := "32 [/chars/mei.pmx /motions/walk.vmd /stage.pmx] [0 KEY|1 0 WIND_PRESET|*|Storm] 60 0,180,0 20"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	owners := map[string]int{}
	for index := 1; index <= 3; index++ {
		for _, shot := range dealt(loaded.Shots, Shard{index, 3}) {
			owners[shot.Timeline] |= 1 << index
		}
	}
	shares := map[int]int{}
	for _, owner := range owners {
		shares[owner]++
	}
	if got := fmt.Sprint(shares); got != "map[2:3 4:3 8:2]" {
		t.Errorf("8 simulations must be dealt whole and evenly: %s", got)
	}
	elsewhere, err := Load(writeSuite(t, strings.ReplaceAll(fullMatrix, "\n", "\r\n"), cast...))
	must(t, err)
	if Plan(elsewhere.Shots) != Plan(loaded.Shots) || Plan(loaded.Shots[1:]) == Plan(loaded.Shots) {
		t.Error("a plan must depend on the shots, and not on the checkout")
	}
}

func TestAFilmstripIsOneShotAndMasksEveryFrame(t *testing.T) {
	loaded, err := Load(writeSuite(t, version2+"size = '100x50'\nat = [30, 10]\nfilmstrip = true\nmasks = [{ x = 90, y = 0, width = 50, height = 5 }]"))
	must(t, err)
	shot := loaded.Shots[0]
	want := fmt.Sprint("a", []int{10, 30}, Size{X: 200, Y: 50}, []image.Rectangle{image.Rect(90, 0, 100, 5), image.Rect(190, 0, 200, 5)})
	if got := fmt.Sprint(names(loaded.Shots), shot.Steps(), shot.PictureSize(), shot.Masked()); got != want {
		t.Error(got)
	}
}

func TestBadSuitesOfVersion2(t *testing.T) {
	const half = "{ x = 0, y = 0, width = 640, height = 240 }"
	for body, want := range map[string]string{
		version2 + "each = 'char/*.pmx'":                                                   `4: "char/*.pmx": it matches no file`,
		version2 + "each = ['chars/*.pmx',\n'*.vrm']":                                      `5: "*.vrm": it matches no file`,
		version2 + "each = ['chars/*.pmx', '!**']":                                         "4: the patterns that start with ! leave no file",
		version2 + "each = 'chars/[.pmx'":                                                  `4: "chars/[.pmx": syntax error`,
		version2 + "each = ['chars/mei.pmx', 'chars/mei.pmd']":                             `3: the name "a@mei" is already used`,
		version2 + "matrix.motions = '*.vmd'":                                              `4: "*.vmd": it matches no file`,
		version2 + "matrix.cameras.'../x' = {}":                                            `4: the name "../x" is a path`,
		version2 + "matrix.cameras.wide.fov = 190":                                         "4: fov must lie",
		version2 + "matrix.cues.x = ['soon KEY|1']":                                        `4: time "soon"`,
		version2 + "allow = ['late-cues']":                                                 `4: allow[0]: unknown fault "late-cues"; the nearest is "late-cue"`,
		version2 + "require.event = 'X'":                                                   `4: unknown key "event"`,
		version2 + "masks = [{ x = 0, y = 0, width = 0, height = 1 }]":                     "4: a mask needs",
		version2 + "masks = [{ x = 700, y = 0, width = 9, height = 9 }]":                   "4: the mask at 700,0 is outside",
		version2 + "masks = [" + half + ", { x = 0, y = 240, width = 999, height = 999 }]": "4: the masks cover the whole picture",
		version2 + "size = '9000x9'\nat = [0, 1]\nfilmstrip = true":                        "6: the filmstrip would be 18000x9",
		"version = 2\nbaseline_folder = '../x'":                                            `2: the name "../x" is a path`,
		version2 + "each = '" + strings.Repeat("{a,b}", 9) + "'":                           `4: "{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}": its {a,b} come to more than 256`,
		version2 + "each = '**/**/**/**/**/a'":                                             `4: "**/**/**/**/**/a": it has more than 4 of **`,
	} {
		path := writeSuite(t, body, cast...)
		if _, err := Load(path); err == nil || !strings.HasPrefix(err.Error(), path+":"+want) {
			t.Errorf("%q:\n got %v\nwant %s", body, err, want)
		}
	}
}

func TestAddShotOverridesAMatrixInTheDefaults(t *testing.T) {
	path := writeSuite(t, strings.NewReplacer("[[shot]]\nname = 'a'", "[defaults]\nfilmstrip = true\nrequire.events = 'X'", "shot.", "defaults.").Replace(fullMatrix), cast...)
	must(t, AddShot(path, Shot{Name: "mine", Inputs: []string{"demo:wind"}, Step: 9}))
	loaded, err := Load(path)
	must(t, err)
	if shot := loaded.Shots[0]; names(loaded.Shots) != "mine" || len(shot.Inputs) != 1 || len(shot.Cues)+len(shot.Filmstrip)+len(*shot.Require.Events) > 0 {
		text, _ := os.ReadFile(path)
		t.Error(string(text))
	}
}

func TestATimeInMinutesMakesAFileName(t *testing.T) {
	if loaded, err := Load(writeSuite(t, version2+"at = ['0:24.60', '738f']")); err != nil || names(loaded.Shots) != "a@0m24.60 a@738f" {
		t.Error(loaded, err)
	}
}

func TestFileName(t *testing.T) {
	for name, want := range map[string]string{"風 a@2s": "風 a@2s", `../a\b`: "..%2Fa%5Cb", "a:b\n\xff": "a%3Ab%0A%FF"} {
		if got := FileName(name); got != want {
			t.Errorf("%q became %q", name, got)
		}
	}
	if long := strings.Repeat("風", 200); FileName(long) == FileName(long+"x") || len(FileName(long)) > 240 {
		t.Error(FileName(long))
	}
}
