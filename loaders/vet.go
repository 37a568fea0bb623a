package loaders

import (
	"bytes"
	"fmt"
	"io"
	"slices"

	"github.com/kazami/kazami/loaders/internal/xfile"
	"github.com/kazami/kazami/loaders/pmd"
	"github.com/kazami/kazami/loaders/pmx"
	"github.com/kazami/kazami/loaders/texture"
	"github.com/kazami/kazami/loaders/vmd"
)

// vetAbove is the size from which a file is checked on the disk, so that a damaged one is never held in memory.
const vetAbove = 128 << 20

// vet refuses a very large file unless it is a whole model or motion, or starts as a picture or a sound does.
func vet(file io.ReaderAt, size int, name string) error {
	head := make([]byte, 256<<10)
	if _, err := file.ReadAt(head, 0); err != nil {
		return err
	}
	switch detect(head) {
	case pmdFormat:
		return pmd.Check(file, size)
	case pmxFormat:
		return pmx.Check(file, size)
	case xFormat:
		return xfile.CheckHead(head, size)
	case vmdFormat:
		return vmd.Check(file, size)
	case unknownFormat:
		if namesModelOrMotion(name) {
			return wrongFormat(head, anyFormat)
		}
	}
	if _, err := texture.Size(head); err != nil && !startsAsSound(head) {
		return fmt.Errorf("its %d bytes are too many for anything but a model, a motion, a picture or a sound", size)
	}
	return nil
}

// startsAsSound knows WAV, FLAC, Ogg, AIFF, WMA, M4A, and MP3 and AAC with or without a tag.
func startsAsSound(head []byte) bool {
	return string(head[4:8]) == "ftyp" || head[0] == 0xff && head[1] >= 0xe0 ||
		slices.ContainsFunc([]string{"RIFF", "RF64", "fLaC", "OggS", "FORM", "\x30\x26\xb2\x75", "ID3"}, func(start string) bool { return bytes.HasPrefix(head, []byte(start)) })
}
