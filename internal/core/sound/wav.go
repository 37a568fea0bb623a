package sound

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
)

// decodeWAV is our own because the Go libraries refuse the floating-point and 32-bit files that sound editors save.
func decodeWAV(data []byte, into *collector) error {
	const shortestFormat, extensible = 16, 0xfffe
	format, samples, err := wavChunks(data)
	if err != nil {
		return err
	} else if len(format) < shortestFormat {
		return errors.New("it has no format chunk")
	}
	word := func(at int) int { return int(binary.LittleEndian.Uint16(format[at:])) }
	encoding, channels, bits := word(0), word(2), word(14)
	if encoding == extensible && len(format) >= 26 {
		encoding = word(24)
	}
	size := (bits + 7) / 8
	read := sampleReader(encoding, size)
	if read == nil {
		return fmt.Errorf("its encoding (%#x, %d bits) is neither PCM nor floating point", encoding, bits)
	}
	if err := into.start(int(binary.LittleEndian.Uint32(format[4:])), channels, int64(len(samples)/max(size*channels, 1)), len(data)); err != nil {
		return err
	}
	values := make([]float64, channels)
	for block := range slices.Chunk(samples[:len(samples)-len(samples)%(size*channels)], size*channels) {
		for i := range values {
			values[i] = read(block[i*size:])
		}
		into.add(values)
	}
	return nil
}

func wavChunks(data []byte) (format, samples []byte, err error) {
	const fileHeader, chunkHeader = 12, 8
	const streamed = 0x7fff0000 // a size from here up was written to a pipe, before it was known
	if len(data) < fileHeader || string(data[8:fileHeader]) != "WAVE" {
		return nil, nil, errors.New("it does not start as one")
	}
	for rest := data[fileHeader:]; len(rest) >= chunkHeader; {
		name, size, body := string(rest[:4]), int64(binary.LittleEndian.Uint32(rest[4:])), rest[chunkHeader:]
		switch {
		case name == "data" && size >= streamed:
			return format, body, nil
		case size > int64(len(body)):
			return nil, nil, errCutShort
		case name == "data":
			return format, body[:size], nil
		case name == "fmt ":
			format = body[:size]
		}
		rest = body[min(size+size%2, int64(len(body))):]
	}
	return nil, nil, errors.New("it has no data chunk")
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
