package sound

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"

	"github.com/hajimehoshi/go-mp3"
)

// withoutID3 drops the leading tags, and the zeros that taggers leave after them.
func withoutID3(data []byte) []byte {
	const headerSize = 10
	for len(data) >= headerSize && bytes.HasPrefix(data, []byte("ID3")) {
		size := 0
		for _, sevenBits := range data[6:headerSize] {
			size = size<<7 | int(sevenBits&0x7f)
		}
		data = bytes.TrimLeft(data[min(headerSize+size, len(data)):], "\x00")
	}
	return data
}

func startsMP3Frame(data []byte) bool {
	return len(data) > 1 && data[0] == 0xff && data[1]&0xe6 == 0xe2
}

func decodeMP3(data []byte, into *collector) error {
	const frameSize = 4 // the decoder always gives 16-bit stereo
	decoder, err := mp3.NewDecoder(bytes.NewBuffer(data))
	if err != nil {
		return err
	}
	skip, length := mp3Extent(data)
	if err := into.start(decoder.SampleRate(), 2, length, len(data)); err != nil {
		return err
	}
	block := make([]byte, 1152*frameSize)
	for err == nil && (length == 0 || int64(len(into.frames)) < skip+length) { // tags may follow the last frame
		var count int
		count, err = io.ReadFull(decoder, block)
		for at := 0; at+frameSize <= count; at += frameSize {
			into.frames = append(into.frames, frame{int16(binary.LittleEndian.Uint16(block[at:])), int16(binary.LittleEndian.Uint16(block[at+2:]))})
		}
		if err == nil {
			err = into.fits(int64(len(into.frames)))
		}
	}
	into.frames = into.frames[min(skip, int64(len(into.frames))):]
	switch have := int64(len(into.frames)); {
	case length > 0 && have >= length:
		into.frames = into.frames[:length]
	case err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF):
		return err
	case length-have > int64(into.rate): // editors that cut an MP3 may miscount a few frames
		return errCutShort
	}
	return nil
}

// mp3Extent reads the encoder's header, a silent first frame. It returns how many frames of silence
// come before the song, and the song's length or else 0. Players skip that silence, some 50 ms.
func mp3Extent(data []byte) (skip, length int64) {
	const decoderDelay, longestSideInfo = 529, 4 + 2 + 32
	head := data[:min(len(data), longestSideInfo+4)]
	at := max(bytes.Index(head, []byte("Xing")), bytes.Index(head, []byte("Info")))
	if at < 0 || len(data) < at+144 {
		return 0, 0
	}
	perFrame := int64(576)
	if data[1]&0x08 != 0 { // MPEG-1
		perFrame = 1152
	}
	flags, rest := data[at+7], data[at+8:]
	if flags&1 != 0 {
		length = int64(binary.BigEndian.Uint32(rest)) * perFrame
	}
	for bit, size := range []int{4, 4, 100, 4} { // frames, bytes, a seek table, quality
		if flags&(1<<bit) != 0 {
			rest = rest[size:]
		}
	}
	if rest[0] != 'L' { // LAME, Lavc and Lavf write the delay and the padding
		return perFrame, length
	}
	delay, padding := int64(rest[21])<<4|int64(rest[22]>>4), int64(rest[22]&0xf)<<8|int64(rest[23])
	return perFrame + delay + decoderDelay, max(length-delay-padding, 0)
}
