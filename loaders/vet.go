package loaders

import (
	"fmt"
	"io"

	"github.com/kazami/kazami/loaders/internal/xfile"
	"github.com/kazami/kazami/loaders/pmd"
	"github.com/kazami/kazami/loaders/pmx"
	"github.com/kazami/kazami/loaders/texture"
	"github.com/kazami/kazami/loaders/vmd"
)

// vetAbove is the size from which a file is checked on the disk, so that a damaged one is never held in memory.
const vetAbove = 128 << 20

// vet refuses a very large file unless it is a whole model or motion, or starts as a picture does.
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
	if _, err := texture.Size(head); err != nil {
		return fmt.Errorf("its %d bytes are too many for anything but a model, a motion or a picture", size)
	}
	return nil
}
