package cli

import (
	"archive/zip"
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kazami/kazami/internal/core/sound/soundtest"
)

func writeZip(t *testing.T, name string, files map[string]string) {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for entry, content := range files {
		file, err := archive.Create(entry)
		must(t, err)
		_, err = io.WriteString(file, content)
		must(t, err)
	}
	must(t, archive.Close())
	write(t, name, data.String())
}

func TestContentShowsOnlyItsOwnText(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, standIns("."))
	private, err := filepath.Abs("private.txt")
	must(t, err)
	write(t, "private.txt", "swordfish")
	write(t, "private.lrc", "[00:00.00]swordfish\n[00:09.00]")
	write(t, "show/own.txt", "welcome")
	const shown = "INFOTEXT_EVENT_SHOW"
	sent := map[string]string{
		"INFOTEXT_FILE|own.txt": shown, "INFOTEXT_FILE|../show/own.txt": shown, "INFOTEXT_FILE|../private.txt": "", `INFOTEXT_FILE|..\PRIVATE.txt`: "",
		"INFOTEXT_FILE|" + filepath.ToSlash(private): "", "CAPTION_START|a|_default|../private.lrc|3|CENTER|0.1|60": "", "SUBFST_START|a|../private.txt": "",
	}
	if os.Symlink("../private.txt", "show/link.txt") == nil {
		sent["INFOTEXT_FILE|link.txt"] = ""
	}
	for message, want := range sent {
		if strings.HasPrefix(message, "INFOTEXT") {
			message += "|Title|OK"
		}
		write(t, "show/a.fst", "0 1 <eps> "+message)
		write(t, "show/b.fst", "0 1 <eps> MENU|ADD|p\n1 2 <eps> MENU|SETITEM|p|0|x|"+message+"\n2 3 <eps> MENU|SELECT|p|0")
		write(t, "show/c.kazami.toml", "version = 2\nstart = ['KEY|1']\n[[key]]\nkey = '1'\nmessages = ['"+message+"']")
		write(t, "show/d.pmd", read(t, "ik-claw.pmd"))
		write(t, "show/d.pmd.loadmessage", message)
		for _, input := range []string{"show/a.fst", "show/b.fst", "show/c.kazami.toml", "show/d.pmd"} {
			var out bytes.Buffer
			Run([]string{"run", input, "--duration", "1"}, &out, &out)
			refused := strings.Contains(out.String(), "is not shown") || strings.Contains(out.String(), "ends in .fst")
			if strings.Contains(out.String(), shown) != (want == shown) || refused == (want == shown) {
				t.Errorf("%s from %s:\n%s", message, input, &out)
			}
		}
	}
	var out bytes.Buffer
	if Run([]string{"run", "show/a.fst", "--duration", "1", "--cue", "0 INFOTEXT_FILE|private.txt|Title|OK"}, &out, &out); !strings.Contains(out.String(), shown) {
		t.Errorf("the user's own cue:\n%s", &out)
	}
}

func TestAnArchivesContentStaysInsideIt(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, standIns("."))
	outside, err := filepath.Abs("mascot_hair.png")
	must(t, err)
	write(t, "private.txt", "swordfish")
	board := func(texture string) string {
		return `xof 0302txt 0064 Mesh{3;0;1;0;,1;0;0;,0;0;0;;1;3;0,1,2;;MeshMaterialList{1;1;0;;Material{1;1;1;1;;5;0;0;0;;0;0;0;;TextureFilename{"` + texture + `";}}}}`
	}
	files := map[string]string{
		"a/text.fst": "0 1 <eps> INFOTEXT_FILE|../../private.txt|Title|OK", "a/include.fst": "%INCLUDE(../../show.fst)",
		"a/picture.fst": "0 1 <eps> WINDOWFRAME|" + filepath.ToSlash(outside), "a/content.mdf": "ContentFile=../../show.fst",
		"a/scene.kazami.toml": "version = 2\n[[model]]\nalias = 'a'\nfile = '../../hero.pmd'", "a/take.cues": "0 MODEL_ADD|a|../../hero.pmd",
		"a/board.x": board("../../mascot_hair.png"), "a/loads.x": board(""), "a/loads.x.loadmessage": "WINDOWFRAME|../../mascot_hair.png",
		"a/inside.x": board("../own.png"), "own.png": read(t, outside),
	}
	writeZip(t, "pack.zip", files)
	for name := range files {
		if strings.HasSuffix(name, ".png") || strings.HasSuffix(name, ".loadmessage") {
			continue
		}
		var out bytes.Buffer
		Run([]string{"info", "pack.zip/" + name}, &out, &out)
		Run([]string{"run", "pack.zip/" + name, "--duration", "1"}, &out, &out)
		refused := strings.Contains(out.String(), "outside the archive") || strings.Contains(out.String(), "mascot_hair.png") && name == "a/board.x"
		if inside := name == "a/inside.x"; refused == inside || inside && strings.Contains(out.String(), "warning") {
			t.Errorf("%s:\n%s", name, &out)
		}
	}
}

func TestMusicIsDecodedOnlyWhereItCounts(t *testing.T) {
	inFolderWithSuite(t)
	damaged := string(soundtest.WAV(8000, 9, soundtest.Tone(440, 0, 9))[:9000])
	write(t, "song.wav", damaged)
	write(t, "suite.toml", "version = 2\n[[shot]]\nname = 'a'\ninputs = ['hero.pmd', 'song.wav']\nsize = '8x8'\n")
	for _, line := range []string{"trace --steps 1", "run --duration 1", "bench --duration 1", "shot --size 8x8 -o a.png", "bake --duration 2 -o a.vmd", "render --size 8x8 --duration 2 -o a.gif", "clips --duration 1 --min-size 999"} {
		expectLine(t, line+tiny+"song.wav", exitDone, "")
		expectLine(t, line+tiny+"gone.wav", exitFailure, "gone.wav")
	}
	expectLine(t, "check suite.toml --update", exitDone, "")
	expectLine(t, "bake -o a.vmd"+tiny+"song.wav", exitFailure, "cut short")

	writeZip(t, "pack.zip", map[string]string{"hero.pmd": read(t, "ik-claw.pmd"), "dance.vmd": read(t, "ik-claw.vmd"), "song.m4a": damaged})
	expectLine(t, "bake pack.zip -o a.vmd", exitDone, "the music is left out: pack.zip/song.m4a")
}

func TestCommentsSurviveSaving(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, standIns("."))
	const tuned = "# For the finale.\nversion = 2\n\n[[model]] # the lead\nalias = \"hero\"\nfile = \"hero.pmd\"\n\n[[model.group]]\ntag = \"Skirt\"\n# Or it floats.\nDamping = 0.25\n"
	write(t, "a.kazami.toml", tuned)
	for _, name := range []string{"a.kazami.toml", "b.kazami.toml"} {
		expectLine(t, "clips a.kazami.toml --duration 1 --min-size 999 --fix -o "+name, exitDone, "")
		if saved := read(t, name); saved != tuned {
			t.Errorf("%s:\n%s", name, saved)
		}
	}
}
