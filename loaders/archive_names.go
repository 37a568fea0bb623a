package loaders

import (
	"archive/zip"
	"encoding/binary"
	"hash/crc32"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/kazami/kazami/loaders/internal/cp932"
)

// entryNames returns the names of an archive's files as text, with forward slashes. Backslashes are
// replaced last, as the same byte ends characters such as ソ and 表.
func entryNames(files []*zip.File) []string {
	names := make([]string, len(files))
	var legacy []int // those whose encoding is not stated
	for i, file := range files {
		names[i] = file.Name
		if stated, found := unicodeName(file); found {
			names[i] = stated
		} else if file.NonUTF8 {
			legacy = append(legacy, i)
		}
	}
	// A Mac writes UTF-8 without saying so.
	if slices.ContainsFunc(legacy, func(i int) bool { return !utf8.ValidString(names[i]) }) {
		names = bestReading(names, legacy, files)
	}
	for i, name := range names {
		names[i] = slashed(cp932.Display(name))
	}
	return names
}

// unicodeName reads the field in which Info-ZIP, WinRAR and others repeat a name in UTF-8.
func unicodeName(file *zip.File) (name string, found bool) {
	const unicodePath, header = 0x7075, 4
	for extra := file.Extra; len(extra) >= header; {
		tag, size := binary.LittleEndian.Uint16(extra), int(binary.LittleEndian.Uint16(extra[2:]))
		if size > len(extra)-header {
			break
		}
		field := extra[header:][:size] // a version, the checksum of the name that it stands for, and the text
		if tag == unicodePath && size > 5 && binary.LittleEndian.Uint32(field[1:]) == crc32.ChecksumIEEE([]byte(file.Name)) && utf8.Valid(field[5:]) {
			return string(field[5:]), true
		}
		extra = extra[header+size:]
	}
	return "", false
}

// bestReading decodes the legacy names under the code page that finds the most of the models' textures,
// and where that says nothing, under the one that looks most like writing.
func bestReading(stored []string, legacy []int, files []*zip.File) (best []string) {
	wanted, mostFound, fewestOddities := wantedNames(stored, files), -1, 0
	for _, page := range cp932.Pages {
		names, found, text := slices.Clone(stored), 0, []byte(nil)
		for _, i := range legacy {
			names[i] = page.Decode([]byte(stored[i]))
			text = append(text, names[i]...)
			for part := range strings.SplitSeq(slashed(names[i]), "/") {
				if wanted[fold(part)] {
					found++
				}
			}
		}
		if oddities := page.Oddities(string(text)); found > mostFound || found == mostFound && oddities < fewestOddities {
			best, mostFound, fewestOddities = names, found, oddities
		}
	}
	return best
}

// wantedNames returns the folded names of the files and folders in which the first few models have their textures.
func wantedNames(names []string, files []*zip.File) map[string]bool {
	const mostModels, mostBytes = 8, 128 << 20
	wanted, models, size := map[string]bool{}, 0, uint64(0)
	for i, name := range names {
		if !slices.Contains([]string{".pmx", ".pmd", ".x"}, strings.ToLower(path.Ext(name))) || isMacMetadata(name) {
			continue
		}
		if models, size = models+1, size+files[i].UncompressedSize64; models > mostModels || size > mostBytes {
			break
		}
		data, _ := unpack(files[i]) // a model that cannot be read is reported when it is opened
		d, _, err := decodeDraft(data, func(string) bool { return true })
		if err != nil {
			continue
		}
		for _, texture := range d.Textures {
			for part := range strings.SplitSeq(texture, "/") {
				wanted[fold(part)] = true
			}
		}
	}
	return wanted
}
