// Package baseline reads and writes the pictures that shots are compared with, and knows which suite each belongs to.
package baseline

import (
	"bytes"
	"compress/zlib"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/draw"
	"image/png"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/kazami/kazami/internal/app/atomicfile"
	"github.com/kazami/kazami/internal/app/check/state"
	"github.com/kazami/kazami/internal/app/check/suite"
	"github.com/kazami/kazami/loaders"
)

// Picture is a rendered moment and what led to it.
type Picture struct {
	Image *image.NRGBA
	State *state.State // nil for a baseline that is a plain PNG
}

// The state is JSON in a PNG text chunk, so that one file, replaced at once, holds the whole baseline.
// This is the chunk's type, its keyword, "compressed with zlib", and two empty language fields.
const stateChunk = "iTXt" + "Kazami\x00" + "\x01\x00" + "\x00\x00"

const (
	pngSignatureSize = 8
	chunkFrameSize   = 12 // length, type and checksum
	largestState     = 64 << 20
)

// Encode returns a baseline's bytes.
func Encode(picture Picture) ([]byte, error) {
	var plain bytes.Buffer
	if err := png.Encode(&plain, picture.Image); err != nil {
		return nil, err
	}
	data := plain.Bytes()
	chunk := bytes.NewBufferString(stateChunk)
	compressor := zlib.NewWriter(chunk)
	if err := errors.Join(json.NewEncoder(compressor).Encode(picture.State), compressor.Close()); err != nil {
		return nil, fmt.Errorf("cannot record the pose: %w", err)
	}
	length := binary.BigEndian.AppendUint32(nil, uint32(chunk.Len()-len("iTXt")))
	checksum := binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(chunk.Bytes()))
	end := len(data) - chunkFrameSize // the closing chunk is empty
	return slices.Concat(data[:end], length, chunk.Bytes(), checksum, data[end:]), nil
}

// Write replaces a baseline atomically, making its folder if need be.
func Write(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return atomicfile.Write(path, data)
}

// Read returns a baseline's bytes, which are nil if there is none.
func Read(path string) ([]byte, error) {
	data, err := loaders.Disk{}.ReadFile(filepath.ToSlash(path))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}

// Sum returns the SHA-256 of what Read or Encode returned, or "" for no file.
func Sum(data []byte) string {
	if data == nil {
		return ""
	}
	return fmt.Sprintf("%x", sha256.Sum256(data))
}

// Decode reads a baseline or any other PNG; path is only used in errors.
func Decode(path string, data []byte) (Picture, error) {
	if bytes.HasPrefix(data, []byte("version https://git-lfs")) {
		return Picture{}, fmt.Errorf("%s is a Git LFS pointer, not a picture: run git lfs pull", path)
	}
	if header, err := png.DecodeConfig(bytes.NewReader(data)); err == nil && max(header.Width, header.Height) > suite.LargestSide {
		return Picture{}, fmt.Errorf("%s is %dx%d, larger than any shot", path, header.Width, header.Height)
	}
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return Picture{}, fmt.Errorf("%s: %w", path, err)
	}
	plain, ok := decoded.(*image.NRGBA)
	if !ok {
		plain = image.NewNRGBA(decoded.Bounds())
		draw.Draw(plain, plain.Rect, decoded, image.Point{}, draw.Src)
	}
	return Picture{Image: plain, State: StateOf(data)}, nil
}

// StateOf returns nil unless the PNG holds a state that can be read; the picture is enough to compare.
func StateOf(data []byte) *state.State {
	for rest := data[min(pngSignatureSize, len(data)):]; len(rest) >= chunkFrameSize; {
		size := int64(binary.BigEndian.Uint32(rest)) + chunkFrameSize
		if size > int64(len(rest)) {
			break
		}
		if compressed, ours := bytes.CutPrefix(rest[4:size-4], []byte(stateChunk)); ours {
			var found *state.State
			text, err := zlib.NewReader(bytes.NewReader(compressed))
			if err != nil || json.NewDecoder(io.LimitReader(text, largestState)).Decode(&found) != nil {
				break
			}
			return found
		}
		rest = rest[size:]
	}
	return nil
}
