package check

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/draw"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/kazami/kazami/internal/atomicfile"
)

// Picture is a rendered moment and what led to it.
type Picture struct {
	Image    *image.NRGBA
	State    *State   // nil for a baseline that is a plain PNG
	Warnings []string // what the scene complained of on the way
}

// The state is JSON in a PNG text chunk, so that one file, replaced at once, holds the whole baseline.
// This is the chunk's type, its keyword, "compressed with zlib", and two empty language fields.
const stateChunk = "iTXt" + "Kazami\x00" + "\x01\x00" + "\x00\x00"

const (
	pngSignatureSize = 8
	chunkFrameSize   = 12 // length, type and checksum
	largestState     = 64 << 20
)

func encodePNG(picture image.Image) ([]byte, error) {
	var data bytes.Buffer
	err := png.Encode(&data, picture)
	return data.Bytes(), err
}

func writeBaseline(path string, picture Picture) error {
	data, err := encodePNG(picture.Image)
	if err != nil {
		return err
	}
	chunk := bytes.NewBufferString(stateChunk)
	compressor := zlib.NewWriter(chunk)
	if err := errors.Join(json.NewEncoder(compressor).Encode(picture.State), compressor.Close()); err != nil {
		return fmt.Errorf("cannot record the pose: %w", err)
	}
	length := binary.BigEndian.AppendUint32(nil, uint32(chunk.Len()-len("iTXt")))
	checksum := binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(chunk.Bytes()))
	end := len(data) - chunkFrameSize // the closing chunk is empty
	return writeFile(path, slices.Concat(data[:end], length, chunk.Bytes(), checksum, data[end:]))
}

// writeFile replaces a file atomically, making its folder if need be.
func writeFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return atomicfile.Write(path, data)
}

func readBaseline(path string) (Picture, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return Picture{}, err
	}
	if bytes.HasPrefix(data, []byte("version https://git-lfs")) {
		return Picture{}, fmt.Errorf("%s is a Git LFS pointer, not a picture: run git lfs pull", path)
	}
	if header, err := png.DecodeConfig(bytes.NewReader(data)); err == nil && max(header.Width, header.Height) > largestSide {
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
	return Picture{Image: plain, State: findState(data)}, nil
}

// findState returns nil unless the PNG holds a state that can be read; the picture is enough to compare.
func findState(data []byte) *State {
	for rest := data[pngSignatureSize:]; len(rest) >= chunkFrameSize; {
		size := int64(binary.BigEndian.Uint32(rest)) + chunkFrameSize
		if size > int64(len(rest)) {
			break
		}
		if compressed, found := bytes.CutPrefix(rest[4:size-4], []byte(stateChunk)); found {
			var state *State
			text, err := zlib.NewReader(bytes.NewReader(compressed))
			if err != nil || json.NewDecoder(io.LimitReader(text, largestState)).Decode(&state) != nil {
				break
			}
			return state
		}
		rest = rest[size:]
	}
	return nil
}
