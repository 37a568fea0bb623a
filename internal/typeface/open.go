package typeface

import (
	"bytes"
	"encoding/binary"
	"io"
	"os"

	"golang.org/x/image/font/opentype"
)

// open returns the first font of a file, or nil. The glyphs stay on the disk, since a CJK font takes 20 MB.
func open(name string) *Font {
	file, err := os.Open(name)
	if err != nil {
		return nil
	}
	if collection, err := opentype.ParseCollectionReaderAt(file); err == nil {
		if first, err := collection.Font(0); err == nil {
			return &Font{first, name}
		}
	}
	defer func() { _ = file.Close() }() // it was only read
	if first, err := opentype.Parse(aligned(file)); err == nil {
		return &Font{first, name}
	}
	return nil
}

// aligned copies the first font of a collection with each table on a multiple of four bytes.
// The parser insists on that, and the WenQuanYi fonts of many Linux systems do not keep to it.
func aligned(file io.ReaderAt) []byte {
	const headerSize, recordSize, largest = 12, 16, 64 << 20
	var font bytes.Buffer
	take := func(offset, length uint32) bool {
		_, err := io.CopyN(&font, io.NewSectionReader(file, int64(offset), largest-int64(font.Len())), int64(length))
		return err == nil
	}
	number := func(at int) uint32 { return binary.BigEndian.Uint32(font.Bytes()[at:]) }
	if !take(0, 16) || !bytes.HasPrefix(font.Bytes(), []byte("ttcf")) {
		return nil
	}
	start := number(12)
	font.Reset()
	if !take(start, headerSize) || !take(start+headerSize, number(4)>>16*recordSize) {
		return nil
	}
	for record, end := headerSize, font.Len(); record < end; record += recordSize {
		font.Write(make([]byte, -font.Len()&3))
		offset := number(record + 8)
		binary.BigEndian.PutUint32(font.Bytes()[record+8:], uint32(font.Len()))
		if !take(offset, number(record+12)) {
			return nil
		}
	}
	return font.Bytes()
}
