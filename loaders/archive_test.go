package loaders_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"

	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/loaders/internal/filetest"
	"github.com/kazami/kazami/loaders/pmx"
)

// packed is a file of an archive. edit may falsify its header.
type packed struct {
	name string
	data []byte
	edit func(*zip.FileHeader)
}

func archived(files ...packed) []byte {
	var out bytes.Buffer
	writer := zip.NewWriter(&out)
	for _, file := range files {
		size := uint64(len(file.data))
		header := &zip.FileHeader{Name: file.name, CRC32: crc32.ChecksumIEEE(file.data), CompressedSize64: size, UncompressedSize64: size}
		if file.edit != nil {
			file.edit(header)
		}
		must(must(writer.CreateRaw(header)).Write(file.data))
	}
	err := writer.Close()
	return must(out.Bytes(), err)
}

func saved(t *testing.T, name string, data []byte) string {
	t.Helper()
	name = filepath.Join(t.TempDir(), name)
	return filepath.ToSlash(must(name, os.WriteFile(name, data, 0o600)))
}

func filesBelow(dir string) (names []string) {
	for _, entry := range must(loaders.Disk{}.ReadDir(dir)) {
		if !entry.IsDir() {
			names = append(names, entry.Name())
			continue
		}
		for _, name := range filesBelow(dir + "/" + entry.Name()) {
			names = append(names, entry.Name()+"/"+name)
		}
	}
	return names
}

func TestAModelAndItsTexturesAreReadFromAnArchive(t *testing.T) {
	for _, test := range []struct {
		what           string
		codePage       encoding.Encoding
		model, texture string
	}{
		{"Shift_JIS with bytes 0x5C", japanese.ShiftJIS, "表/ソ.pmx", "表情/ソ能.png"},
		{"GBK", simplifiedchinese.GBK, "模型/荧.pmx", "贴图/头发.png"},
		{"GBK that is also Shift_JIS", simplifiedchinese.GBK, "a/b.pmx", "面.png"},
		{"half-width Shift_JIS that is also GBK", japanese.ShiftJIS, "a/b.pmx", "ﾘﾎﾞﾝ.png"},
		{"Korean", korean.EUCKR, "모델/미쿠.pmx", "텍스처/머리.png"},
		{"Korean that is also GBK", korean.EUCKR, "a/b.pmx", "눈.png"},
		{"Japanese on Korean Windows", korean.EUCKR, "a/b.pmx", "リボン.png"},
		{"Korean that no texture tells of", korean.EUCKR, "하츠네/미쿠 모델.pmx", "a.png"},
		{"Chinese that no texture tells of", simplifiedchinese.GBK, "初音/模型.pmx", "a.png"},
		{"Big5 with bytes 0x5C", traditionalchinese.Big5, "許功蓋/模型.pmx", "貼圖/頭髮功.png"},
		{"Big5 that no texture tells of", traditionalchinese.Big5, "初音/未來.pmx", "a.png"},
		{"UTF-8 without its flag", encoding.Nop, "ミク/ミク.pmx", "髪.png"},
	} {
		for _, separator := range []string{"/", `\`} {
			stored := func(name string) string {
				return must(test.codePage.NewEncoder().String(strings.ReplaceAll(name, "/", separator)))
			}
			texture := path.Dir(test.model) + "/" + test.texture
			pack := saved(t, "pack.ZIP", archived(
				packed{name: stored(path.Dir(test.model) + "/")},
				packed{name: stored(test.model), data: must(pmx.Encode(textured(test.texture)))},
				packed{name: stored(texture), data: swatch(7)},
				packed{name: stored("__MACOSX/" + test.model), data: []byte("junk")},
			))
			if names := strings.Join(filesBelow(pack), " "); names != test.model+" "+texture && names != texture+" "+test.model {
				t.Fatalf("%s: the archive holds %s", test.what, names)
			}
			name := must(loaders.Resolve(loaders.Disk{}, pack, strings.ToUpper(test.model)))
			mentions(t, must(loaders.Describe(loaders.Disk{}, name)).Warnings)
			same(t, "the file on the disk", loaders.DiskFile(name), pack)
			same(t, "what is on the disk", len(must(os.ReadDir(path.Dir(pack)))), 1)
		}
	}
}

func TestNamesWithoutTexturesToGoByAreReadAsWriting(t *testing.T) {
	for name, codePage := range map[string]encoding.Encoding{
		"ダンス/カメラ.vmd": japanese.ShiftJIS, "極楽浄土.vmd": japanese.ShiftJIS, "动作/镜头.vmd": simplifiedchinese.GBK, "表情.vmd": simplifiedchinese.GBK,
	} {
		same(t, "names", filesBelow(saved(t, "p.zip", archived(packed{name: must(codePage.NewEncoder().String(name))}))), []string{name})
	}
	stated := packed{name: "??.vmd", edit: func(h *zip.FileHeader) {
		h.Extra = filetest.Pack(t, []uint16{0x7075, 15}, uint8(1), crc32.ChecksumIEEE([]byte(h.Name)), []byte("모션.vmd"))
	}}
	same(t, "names", filesBelow(saved(t, "p.zip", archived(stated, packed{name: "../../out.vmd"}))), []string{"out.vmd", "모션.vmd"})
}

func TestABadArchiveIsRefusedByItsCause(t *testing.T) {
	model := func(edit func(*zip.FileHeader)) []byte { return archived(packed{"m.pmx", everyPMX(), edit}) }
	var crowd []packed
	for i := range 65536 {
		crowd = append(crowd, packed{name: fmt.Sprint(i)})
	}
	for want, data := range map[string][]byte{
		"p.zip: the ZIP archive is damaged or incomplete":           model(nil)[:100],
		"p.zip: header, offset 0: this is a RAR archive":            []byte("Rar!...."),
		"p.zip: header, offset 0: the file is empty":                nil,
		"p.zip: the archive is over the limit of 65535 entries":     archived(crowd...),
		"or of 64 folders deep":                                     archived(packed{name: strings.Repeat("a/", 99) + "b"}),
		"p.zip: unpacked, the archive is over the limit of 4 GiB":   model(func(h *zip.FileHeader) { h.UncompressedSize64 = 5 << 30 }),
		"m.pmx: its 1073741824 bytes are over the limit of 512 MiB": model(func(h *zip.FileHeader) { h.UncompressedSize64 = 1 << 30 }),
		"m.pmx: the archive has a password":                         model(func(h *zip.FileHeader) { h.Flags |= 1 }),
		"m.pmx: the archive uses compression method 14":             model(func(h *zip.FileHeader) { h.Method = 14 }),
		"m.pmx: the archive is damaged here (zip: checksum error)":  model(func(h *zip.FileHeader) { h.CRC32++ }),
		"m.pmx: the archive is damaged here (zip: not a valid":      model(func(h *zip.FileHeader) { h.UncompressedSize64 = 9 }),
	} {
		_, _, err := loaders.Model(loaders.Disk{}, must(loaders.Resolve(loaders.Disk{}, saved(t, "p.zip", data), "m.pmx")))
		if err == nil || !strings.Contains(err.Error(), want) || strings.Count(err.Error(), "p.zip") != 1 {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAReplacedArchiveIsReadAgain(t *testing.T) {
	pack := saved(t, "p.zip", archived(packed{name: "a", data: []byte("old")}))
	same(t, "content", string(must(loaders.Disk{}.ReadFile(pack+"/a"))), "old")
	must(0, os.WriteFile(pack, archived(packed{name: "b"}, packed{name: "a", data: []byte("new")}), 0o600))
	same(t, "content", string(must(loaders.Disk{}.ReadFile(pack+"/a"))), "new")
	if _, err := (loaders.Disk{}).ReadFile(pack + "/c"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}

func TestTexturesAreFoundAfterUnpackingAsCodePage437(t *testing.T) {
	for name, codePage := range map[string]encoding.Encoding{"材質/髪.png": japanese.ShiftJIS, "表情.png": japanese.ShiftJIS, "贴图/头发.png": simplifiedchinese.GBK} {
		misread := "m/" + must(charmap.CodePage437.NewDecoder().String(must(codePage.NewEncoder().String(name))))
		for _, unpacked := range []string{misread, strings.ReplaceAll(misread, `\`, "/")} {
			same(t, "path", must(loaders.Resolve(memory{unpacked: nil}, "m", name)), unpacked)
		}
	}
}
