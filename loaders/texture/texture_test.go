package texture_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/bmp"

	"github.com/kazami/kazami/internal/corpus"
	"github.com/kazami/kazami/loaders/internal/filetest"
	"github.com/kazami/kazami/loaders/texture"
)

var legend = map[rune]color.NRGBA{
	'R': {255, 0, 0, 255}, 'G': {0, 255, 0, 255}, 'B': {0, 0, 255, 255}, 'W': {255, 255, 255, 255}, 'K': {0, 0, 0, 255},
	'r': {255, 0, 0, 0}, 'h': {255, 0, 0, 0x88}, '.': {},
	'P': {170, 0, 85, 255}, 'Q': {85, 0, 170, 255}, 'M': {127, 0, 127, 255},
}

// paint makes a picture of rows of letters, from the top.
func paint(rows string) *image.NRGBA {
	lines := strings.Fields(rows)
	picture := image.NewNRGBA(image.Rect(0, 0, len(lines[0]), len(lines)))
	for y, line := range lines {
		for x, letter := range line {
			picture.SetNRGBA(x, y, legend[letter])
		}
	}
	return picture
}

func encoded(tb testing.TB, encode func(io.Writer, image.Image) error, picture image.Image) []byte {
	var file bytes.Buffer
	if err := encode(&file, picture); err != nil {
		tb.Fatal(err)
	}
	return file.Bytes()
}

type sample struct {
	name string
	data []byte
	want string
}

func bmpFile(tb testing.TB, width, height int32, depth uint16, compression uint32, table, pixels string) []byte {
	return filetest.Pack(tb, "BM", [8]byte{}, uint32(54+len(table)), uint32(40), width, height, uint16(1), depth, compression, [20]byte{}, table, pixels)
}

func bmpSamples(tb testing.TB) []sample {
	const table = "\x00\x00\xFF\x00\x00\xFF\x00\x00\xFF\x00\x00\x00" // red, green, blue
	masks := string(filetest.Pack(tb, []uint32{0xF800, 0x07E0, 0x001F}))
	return []sample{
		{"BMP 24", bmpFile(tb, 1, 2, 24, 0, "", "\xFF\x00\x00-\x00\x00\xFF"), "R B"},
		{"BMP top down", bmpFile(tb, 1, -2, 24, 0, "", "\xFF\x00\x00-\x00\x00\xFF"), "B R"},
		{"BMP 32 with alpha", bmpFile(tb, 2, 1, 32, 0, "", "\x00\x00\xFF\x88\x00\x00\xFF\x00"), "hr"},
		{"BMP 32 with blank alpha", bmpFile(tb, 2, 1, 32, 0, "", "\x00\x00\xFF\x00\x00\xFF\x00\x00"), "RG"},
		{"BMP 555", bmpFile(tb, 2, 1, 16, 0, "", "\x00\x7C\xE0\x03"), "RG"},
		{"BMP 565", bmpFile(tb, 2, 1, 16, 3, masks, "\x00\xF8\xE0\x07"), "RG"},
		{"BMP 8", bmpFile(tb, 4, 1, 8, 0, table, "\x02\x01\x00\x09"), "BGRK"},
		{"BMP 4", bmpFile(tb, 3, 1, 4, 0, table, "\x21\x00"), "BGR"},
		{"BMP 1", bmpFile(tb, 3, 1, 1, 0, table, "\xA0"), "GRG"},
		{"BMP runs of 8", bmpFile(tb, 4, 2, 8, 1, table, "\x00\x03\x02\x01\x02-\x01\x01\x00\x00\x00\x02\x02\x00\x09\x02\x00\x01"), "RRBB BGBG"},
		{"BMP runs of 4", bmpFile(tb, 6, 1, 4, 2, table, "\x03\x12\x00\x03\x20\x10\x00\x01"), "GBGBRG"},
		{"BMP of OS/2", filetest.Pack(tb, "BM", [8]byte{}, []uint32{32, 12}, []uint16{2, 1, 1, 8}, "\x00\x00\xFF\xFF\x00\x00\x01\x00"), "BR"},
	}
}

func tgaFile(tb testing.TB, kind byte, width, height uint16, depth, descriptor byte, pixels string) []byte {
	return filetest.Pack(tb, []byte{2, 0, kind}, [9]byte{}, width, height, depth, descriptor, "id", pixels)
}

func tgaSamples(tb testing.TB) []sample {
	const redGreenBlueWhite = "\x00\x00\xFF\x00\xFF\x00\xFF\x00\x00\xFF\xFF\xFF"
	return []sample{
		{"TGA bottom up", tgaFile(tb, 2, 2, 2, 24, 0, redGreenBlueWhite), "BW RG"},
		{"TGA top down", tgaFile(tb, 2, 2, 2, 24, 0x20, redGreenBlueWhite), "RG BW"},
		{"TGA right to left", tgaFile(tb, 2, 4, 1, 24, 0x10, redGreenBlueWhite), "WBGR"},
		{"TGA run across rows", tgaFile(tb, 10, 2, 2, 32, 8, "\x82\x00\x00\xFF\x88\x00\xFF\x00\x00\xFF"), "hB hh"},
		{"TGA with blank alpha", tgaFile(tb, 2, 1, 1, 32, 0, "\x00\x00\xFF\x00"), "R"},
		{"TGA 16", tgaFile(tb, 2, 2, 1, 16, 1, "\x00\x7C\xE0\x83"), "rG"},
		{"TGA gray", tgaFile(tb, 3, 2, 1, 8, 0, "\x00\xFF"), "KW"},
		{"TGA mapped", filetest.Pack(tb, []byte{0, 1, 1}, []uint16{5, 4}, byte(24), []uint16{0, 0, 2, 1}, []byte{8, 0}, redGreenBlueWhite, "\x07\x05"), "BR"},
	}
}

func ddsFile(tb testing.TB, width, height, flags uint32, code string, layout [5]uint32, pixels string) []byte {
	return filetest.Pack(tb, "DDS ", []uint32{124, 0, height, width}, [56]byte{}, uint32(32), flags, code, layout, [20]byte{}, pixels)
}

func ddsSamples(tb testing.TB) []sample {
	const redBlue, blueRed, allRed = "\x00\xF8\x1F\x00\xE4\x00\x00\x55", "\x1F\x00\x00\xF8\xE4\x00\x00\x00", "\x00\xF8\x00\xF8\x00\x00\x00\x00"
	blocks := func(width, height uint32, code, pixels string) []byte {
		return ddsFile(tb, width, height, 4, code, [5]uint32{}, pixels)
	}
	return []sample{
		{"DXT1", blocks(5, 4, "DXT1", redBlue+blueRed), "RBPQB RRRRB RRRRB BBBBB"},
		{"DXT1 cut out", blocks(4, 1, "DXT1", blueRed), "BRM."},
		{"DXT3", blocks(3, 1, "DXT3", "\x8F\x00------"+allRed), "Rhr"},
		{"DXT5 in eight steps", blocks(2, 1, "DXT5", "\xEE\x00\x0C\x00----"+allRed), "hr"},
		{"DXT5 in six steps", blocks(3, 1, "DXT5", "\x00\xAA\xF5\x01----"+allRed), "hrR"},
		{"DDS 32", ddsFile(tb, 1, 1, 0x41, "----", [5]uint32{32, 0xFF, 0xFF00, 0xFF0000, 0xFF000000}, "\xFF\x00\x00\x88"), "h"},
		{"DDS luminance", ddsFile(tb, 2, 1, 0x20000, "----", [5]uint32{8, 0xFF}, "\xFF\x00"), "WK"},
		{"DDS of Direct3D 10", blocks(4, 1, "DX10", string(filetest.Pack(tb, [5]uint32{71}, redBlue))), "RBPQ"},
	}
}

func samples(tb testing.TB) []sample {
	indexed := func(letters string) *image.Paletted {
		return &image.Paletted{Pix: []byte{0, 1}, Stride: 2, Rect: image.Rect(0, 0, 2, 1), Palette: color.Palette{legend[rune(letters[0])], legend[rune(letters[1])]}}
	}
	deep := image.NewNRGBA64(image.Rect(0, 0, 1, 1))
	deep.SetNRGBA64(0, 0, color.NRGBA64{R: 0xFFFF})
	plain := encoded(tb, png.Encode, paint("RG BW"))
	return slices.Concat(bmpSamples(tb), tgaSamples(tb), ddsSamples(tb), []sample{
		{"PNG opaque", plain, "RG BW"},
		{"PNG with alpha", encoded(tb, png.Encode, paint("hr")), "hr"},
		{"PNG indexed", encoded(tb, png.Encode, indexed("rh")), "rh"},
		{"PNG 16", encoded(tb, png.Encode, deep), "r"},
		{"PNG with a damaged profile", slices.Concat(plain[:33], []byte("\x00\x00\x00\x01iCCP-oops"), plain[33:]), "RG BW"},
		{"JPEG", encoded(tb, func(w io.Writer, p image.Image) error { return jpeg.Encode(w, p, nil) }, paint("WW WW")), "WW WW"},
		{"GIF", encoded(tb, func(w io.Writer, p image.Image) error { return gif.Encode(w, p, nil) }, indexed("GB")), "GB"},
	})
}

func TestFormats(t *testing.T) {
	for _, s := range samples(t) {
		got, err := texture.Decode(s.data)
		if want := paint(s.want); err != nil || got.Rect != want.Rect || !bytes.Equal(got.Pix, want.Pix) {
			t.Errorf("%s: got %v, %v, want %v", s.name, got, err, want.Pix)
		}
	}
}

func TestTruncation(t *testing.T) {
	for _, s := range samples(t) {
		for size := range s.data {
			_, err := texture.Decode(s.data[:size])
			if filetest.CheckFault(t, err); err == nil && (s.name != "GIF" || size < len(s.data)-1) {
				t.Errorf("%s: %d of %d bytes decoded", s.name, size, len(s.data))
			}
		}
	}
}

func TestASizeIsCheckedBeforeItIsAllocated(t *testing.T) {
	inflated := encoded(t, png.Encode, paint("R"))
	copy(inflated[16:], "\x00\x00\x20\x00\x00\x00\x20\x00")
	binary.BigEndian.PutUint32(inflated[29:], crc32.ChecksumIEEE(inflated[12:29]))
	photo := encoded(t, func(w io.Writer, p image.Image) error { return jpeg.Encode(w, p, nil) }, paint("R"))
	copy(photo[bytes.Index(photo, []byte{0xFF, 0xC0})+5:], "\x20\x00\x20\x00")
	for _, test := range []sample{
		{"PNG", inflated, "ends too early"},
		{"JPEG", photo, "ends too early"},
		{"BMP", bmpFile(t, 8192, 8192, 24, 0, "", "abc"), "ends too early"},
		{"BMP runs", bmpFile(t, 8192, 8192, 8, 1, "", "\xFF\x00"), "ends too early"},
		{"TGA", tgaFile(t, 10, 8192, 8192, 24, 0, "\xFFabc"), "ends too early"},
		{"DDS", ddsFile(t, 8192, 8192, 4, "DXT1", [5]uint32{}, "abc"), "ends too early"},
		{"wide", bmpFile(t, texture.MaxSide+1, 1, 24, 0, "", ""), "over the limit"},
		{"large", bmpFile(t, texture.MaxSide, texture.MaxSide, 24, 0, "", ""), "over the limit"},
		{"negative", bmpFile(t, -1, 1, 24, 0, "", ""), "is no picture"},
	} {
		var err error
		allocated := filetest.Allocated(func() { _, err = texture.Decode(test.data) })
		if err == nil || !strings.Contains(err.Error(), test.want) || allocated > 1<<20 {
			t.Errorf("%s: %v after allocating %d bytes", test.name, err, allocated)
		}
	}
}

func TestSharedToons(t *testing.T) {
	for _, test := range []struct {
		name string
		row  int
		want string
	}{
		{"toon01.bmp", 15, "\xFF\xFF\xFF"}, {"toon01.bmp", 16, "\xCD\xCD\xCD"}, {"TOON02.BMP", 31, "\xF5\xE1\xE1"},
		{"toon05.bmp", 20, "\xFF\xF8\xF5"}, {"toon05.bmp", 25, "\xFF\xE7\xDE"},
		{"toon06.bmp", 10, "\xFF\xFE\xF2"}, {"toon06.bmp", 31, "\xC3\xAC\x03"}, {"toon10.bmp", 31, "\xFF\xFF\xFF"},
	} {
		if c := texture.SharedToon(test.name).NRGBAAt(31, test.row); string([]byte{c.R, c.G, c.B, c.A}) != test.want+"\xFF" {
			t.Errorf("%s, row %d: got %v", test.name, test.row, c)
		}
	}
	if texture.SharedToon("toon11.bmp") != nil {
		t.Error("there is an eleventh toon")
	}
}

func TestRealPictures(t *testing.T) {
	for _, name := range corpus.Files(t, "corpus", ".bmp", ".sph", ".tga", ".jpg") {
		data, _ := os.ReadFile(name)
		got, err := texture.Decode(data)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		other, err := bmp.Decode(bytes.NewReader(data))
		if err != nil {
			continue
		}
		for i := range len(got.Pix) / 4 {
			x, y := i%got.Rect.Dx(), i/got.Rect.Dx()
			if r, g, b, _ := other.At(x, y).RGBA(); !bytes.Equal(got.Pix[4*i:][:3], []byte{byte(r), byte(g), byte(b)}) {
				t.Fatalf("%s differs from another decoder's at %d, %d", name, x, y)
			}
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, s := range samples(f) {
		f.Add(s.data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		size, _ := texture.Size(data)
		if size.X*size.Y > 1<<16 {
			return // large pictures find nothing more, and slow the search
		}
		picture, err := texture.Decode(data)
		if filetest.CheckFault(t, err); err == nil && (picture.Rect != image.Rectangle{Max: size} || len(picture.Pix) != 4*size.X*size.Y) {
			t.Fatalf("%v with %d bytes, for a size of %v", picture.Rect, len(picture.Pix), size)
		}
	})
}
