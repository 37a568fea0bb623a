package loaders_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/loaders/internal/filetest"
	"github.com/kazami/kazami/loaders/pmd"
	"github.com/kazami/kazami/loaders/pmx"
	"github.com/kazami/kazami/loaders/texture"
)

func TestResolve(t *testing.T) {
	files := memory{
		"m/Tex/Skin.PNG": nil, "m/a.png": nil, "m/A.png": nil, "m/リホ\u3099ン.png": nil, "top.png": nil,
		"m/敮.png": nil, "demo:wind/x.pmd": nil,
	}
	for name, want := range map[string]string{
		`tex\skin.png`: "m/Tex/Skin.PNG", "a.png": "m/a.png", "A.png": "m/A.png", "a.PNG ": "m/A.png", "リボン.png": "m/リホ\u3099ン.png",
		`..\TOP.png`: "top.png", `.\Tex\\Skin.PNG`: "m/Tex/Skin.PNG", "髪.png": "m/敮.png", "demo:wind/X.pmd": "demo:wind/x.pmd",
	} {
		if got, err := loaders.Resolve(files, "m", name); got != want {
			t.Errorf("%q is %q, %v; want %q", name, got, err, want)
		}
	}
	for name, tried := range map[string]string{
		`tex\no.png`: "m/tex/no.png", "a.png/b": "m/a.png/b", `C:\x\y.png`: "C:/x/y.png", "/y.png": "/y.png", "../../y": "../y", `\\host\y`: "//host/y",
	} {
		if _, err := loaders.Resolve(files, "m", name); !errors.Is(err, fs.ErrNotExist) || err.Error() != tried+": no such file or directory" {
			t.Errorf("%q: got %v", name, err)
		}
	}
}

func TestDisk(t *testing.T) {
	dir := filepath.ToSlash(t.TempDir())
	sized := func(name string, size int64) {
		if err := errors.Join(os.WriteFile(dir+"/"+name, []byte("Rar!"), 0o600), os.Truncate(dir+"/"+name, size)); err != nil {
			t.Fatal(err)
		}
	}
	sized("Huge.pmx", loaders.MaxFileBytes+1)
	sized("large.pmx", loaders.MaxFileBytes)
	sized("empty.pmx", 0)
	for name, want := range map[string]string{
		dir:                "is a folder, not a file",
		dir + "/Huge.pmx":  "its 536870913 bytes are over the limit of 512 MiB",
		dir + "/large.pmx": "header, offset 0: this is a RAR archive, not a PMD, PMX, VMD or VPD file",
		dir + "/empty.pmx": "header, offset 0: the file is empty",
		os.DevNull:         "is not a regular file",
	} {
		var err error
		if allocated := filetest.Allocated(func() { _, _, err = loaders.Model(loaders.Disk{}, name) }); err == nil || err.Error() != name+": "+want || allocated > 1<<20 {
			t.Errorf("got %v after allocating %d bytes, want %s", err, allocated, want)
		}
	}
	if _, _, err := loaders.Clip(loaders.Disk{}, dir+"/no\n.vmd"); !errors.Is(err, fs.ErrNotExist) || strings.Count(err.Error(), "no .vmd") != 1 {
		t.Errorf("got %q", err)
	}
	found := must(loaders.Resolve(loaders.Disk{}, "elsewhere", dir+`\hUGE.pmx`))
	if _, err := os.Stat(found); err != nil {
		t.Error(err)
	}
}

func TestResolveReadsRawShiftJISNames(t *testing.T) {
	dir := filepath.ToSlash(t.TempDir())
	raw := dir + "/\x94\xAF.png"
	if err := os.WriteFile(raw, nil, 0o600); err != nil || filepath.Base(raw) != must(os.ReadDir(dir))[0].Name() {
		t.Skip("this file system holds only Unicode names")
	}
	same(t, "path", must(loaders.Resolve(loaders.Disk{}, dir, "髪.PNG")), raw)
}

func TestAFileOfTheWrongKindIsNamed(t *testing.T) {
	_, _, err := loaders.Model(memory{"a.pmx": everyVMD()}, "a.pmx")
	same(t, "error", err.Error(), "a.pmx: header, offset 0: this is a VMD motion, not a PMD or PMX model")
	_, _, err = loaders.Clip(memory{"a.vmd": everyPMD()}, "a.vmd")
	same(t, "error", err.Error(), "a.vmd: header, offset 0: this is a PMD model, not a VMD motion or VPD pose")
}

func TestModelSource(t *testing.T) {
	files := memory{"m/a.pmd": nil, "m/a.pmd.csv": nil, "m/A.PMX": nil, "m/b.pmd": nil, "m/b.pmx": nil, "m/c.pmd": nil, "m/c.pmd.csv": nil}
	got := each([]string{"m/a.pmd", "m/b.pmd", "m/c.pmd", "m/b.pmx"}, func(name string) string { return loaders.ModelSource(files, name) })
	same(t, "sources", got, []string{"m/A.PMX", "m/b.pmd", "m/c.pmd", "m/b.pmx"})
}

func TestASlashSplitsTexturesOnlyIfThereIsNoSuchPath(t *testing.T) {
	files := memory{"m": must(pmd.Encode(&pmd.Model{Materials: []pmd.Material{{Texture: "v1.0/a.png", Toon: pmd.NoToon}}})), "v1.0/a.png": nil}
	model, _, _ := loaders.Model(files, "m")
	same(t, "maps", maps(model), []string{"v1.0/a.png|||"})
}

func textured(names ...string) *pmx.Model {
	file := &pmx.Model{Textures: append(names, "unused.png")}
	for i := range names {
		file.Materials = append(file.Materials, pmx.Material{Texture: int32(i), Sphere: -1, Toon: -1})
	}
	return file
}

func TestTextures(t *testing.T) {
	files := memory{"m/tex/a.bmp": swatch(1), "m/toon02.bmp": swatch(2), "m/cut.png": swatch(3)[:40], "m/unused.png": swatch(4)}
	model := loadPMX(t, textured(`TEX\A.bmp`, `D:\work\tex\a.bmp`, `\\host\share\tex\a.bmp`, "toon02.bmp", `..\Data\Toon03.bmp`, "gone.png", "cut.png", "CUT.png"))
	pictures, warnings := loaders.Textures(files, "m/x.pmx", model)
	same(t, "red", each(pictures, func(p *texture.Picture) int {
		if p == nil {
			return -1
		}
		return int(p.Pixels().Pix[len(p.Pixels().Pix)-4])
	}), []int{1, 1, 1, 2, 0x9A, -1, -1, -1, -1})
	if pictures[0] != pictures[1] {
		t.Error("one file was decoded twice")
	}
	mentions(t, warnings, "m/x.pmx: texture m/gone.png: no such file", "texture m/cut.png: PNG chunks, offset 40: the file ends too early")
}

func TestATextureIsNeverSoughtOnAShare(t *testing.T) {
	_, warnings := loaders.Textures(memory{}, "m", loadPMX(t, textured(`\\host\a.png`, `\.\??\UNC\host\a.png`)))
	mentions(t, warnings, "texture /host/a.png:", "texture /_/UNC/host/a.png:")
}

func TestTexturesHaveABudget(t *testing.T) {
	header := filetest.Pack(t, []byte{0, 0, 2}, [9]byte{}, []uint16{8192, 8192}, []byte{24, 0}) // a TGA of 256 MiB
	files, names := memory{}, strings.Split("a b c d e f g h i", " ")
	for _, name := range names {
		files[name] = header
	}
	_, warnings := loaders.Textures(files, "m", loadPMX(t, textured(names...)))
	mentions(t, warnings[7:], "ends too early", "texture i: left out, as the model's textures are over the limit of 2048 MiB")
}

func TestAReparsePointIsAFile(t *testing.T) {
	for mode, want := range map[fs.FileMode]bool{0o644: true, fs.ModeIrregular | 0o666: true, fs.ModeIrregular | fs.ModeDir: false, fs.ModeNamedPipe: false, fs.ModeDevice | fs.ModeCharDevice: false} {
		if loaders.IsFile(mode) != want {
			t.Errorf("%v: want %t", mode, want)
		}
	}
}
