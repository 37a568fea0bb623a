package sound

import (
	"encoding/binary"
	"math"
	"slices"
)

// wav is an uncompressed file in mono or stereo. Such files need no ffmpeg, and a line of speech starts no process.
type wav struct {
	rate, channels, sampleBytes int
	sample                      func([]byte) float64
	samples                     []byte
	statedBytes                 int64
}

// readWAV reports false for any other file.
func readWAV(data []byte) (w wav, plain bool) {
	const fileHeader, chunkHeader = 12, 8
	const streamed = 0x7fff0000 // a size from here up, or 0, was written before the length was known
	if len(data) < fileHeader || string(data[:4]) != "RIFF" || string(data[8:fileHeader]) != "WAVE" {
		return w, false
	}
	for rest := data[fileHeader:]; len(rest) >= chunkHeader; {
		name, size, body := string(rest[:4]), int64(binary.LittleEndian.Uint32(rest[4:])), rest[chunkHeader:]
		if name == "data" && (size == 0 || size >= streamed) {
			size = int64(len(body))
		}
		switch chunk := body[:min(size, int64(len(body)))]; name {
		case "fmt ":
			w.readFormat(chunk)
		case "data":
			w.samples, w.statedBytes = chunk, size
			return w, w.sample != nil && (w.channels == 1 || w.channels == 2)
		}
		rest = body[min(size+size%2, int64(len(body))):]
	}
	return w, false
}

func (w *wav) readFormat(chunk []byte) {
	const shortest, extensible = 16, 0xfffe
	if len(chunk) < shortest {
		return
	}
	word := func(at int) int { return int(binary.LittleEndian.Uint16(chunk[at:])) }
	encoding := word(0)
	if encoding == extensible && len(chunk) >= 26 {
		encoding = word(24)
	}
	w.rate, w.channels, w.sampleBytes = int(binary.LittleEndian.Uint32(chunk[4:])), word(2), (word(14)+7)/8
	w.sample = sampleReader(encoding, w.sampleBytes)
}

// decodeWAV returns the clip of a file that readWAV takes, and the seconds that it claims.
func decodeWAV(data []byte) (clip *Clip, stated float64, err error) {
	w, _ := readWAV(data)
	frameBytes := w.channels * w.sampleBytes
	stated = float64(w.statedBytes) / float64(frameBytes*w.rate)
	if err := checkLimits(w.rate, stated); err != nil {
		return nil, 0, err
	}
	clip = &Clip{rate: w.rate}
	for block := range slices.Chunk(w.samples[:len(w.samples)/frameBytes*frameBytes], frameBytes) {
		clip.add(frame{quantize(w.sample(block)), quantize(w.sample(block[frameBytes-w.sampleBytes:]))})
	}
	return clip, stated, nil
}

func sampleReader(encoding, size int) func([]byte) float64 {
	const pcm, floating = 1, 3
	switch {
	case encoding == pcm && size == 1:
		return func(b []byte) float64 { return float64(b[0])/128 - 1 }
	case encoding == pcm && size >= 2 && size <= 4: // a clip keeps the top 16 bits
		return func(b []byte) float64 { return float64(int16(binary.LittleEndian.Uint16(b[size-2:]))) / fullScale }
	case encoding == floating && size == 4:
		return func(b []byte) float64 { return float64(math.Float32frombits(binary.LittleEndian.Uint32(b))) }
	case encoding == floating && size == 8:
		return func(b []byte) float64 { return math.Float64frombits(binary.LittleEndian.Uint64(b)) }
	}
	return nil
}
