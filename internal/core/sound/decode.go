package sound

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/jfreymuth/oggvorbis"
	"github.com/mewkiz/flac"
)

// Extensions are those of the files that Decode reads.
var Extensions = []string{".wav", ".mp3", ".ogg", ".flac"}

// The limits of a file. An hour at 48 kHz takes 690 MB once it is decoded.
const (
	mostFrames              = 48_000 * 60 * 60
	lowestRate, highestRate = 1000, 384_000
	mostChannels            = 8
)

var errCutShort = errors.New("it ends before the length that its header gives; the file is cut short")

// Decode reads WAV, MP3, Ogg Vorbis or FLAC. The content decides which, since downloads are often misnamed.
func Decode(data []byte) (clip *Clip, err error) {
	format, decode := "MP3", decodeMP3
	switch data = withoutID3(data); {
	case bytes.HasPrefix(data, []byte("RIFF")):
		format, decode = "WAV", decodeWAV
	case bytes.HasPrefix(data, []byte("fLaC")):
		format, decode = "FLAC", decodeFLAC
	case bytes.HasPrefix(data, []byte("OggS")):
		format, decode = "Ogg", decodeVorbis
	case !startsMP3Frame(data):
		return nil, errors.New("not a WAV, MP3, Ogg Vorbis or FLAC file")
	}
	defer func() {
		if fault := recover(); fault != nil { // the decoders index by what the file says
			clip, err = nil, fmt.Errorf("cannot read this %s file: it is damaged (%v)", format, fault)
		}
	}()
	var into collector
	if err = decode(data, &into); errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errCutShort
	} else if err == nil && len(into.frames) == 0 {
		err = errors.New("it has no sound in it")
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read this %s file: %w", format, err)
	}
	return clipOf(into.rate, into.frames), nil
}

// collector gathers a decoder's samples as stereo frames.
type collector struct {
	rate   int
	frames []frame
}

// start checks a header. An unknown length is 0.
func (c *collector) start(rate, channels int, length int64, fileSize int) error {
	switch {
	case rate < lowestRate || rate > highestRate:
		return fmt.Errorf("its rate of %d Hz is not from %d to %d", rate, lowestRate, highestRate)
	case channels < 1 || channels > mostChannels:
		return fmt.Errorf("it has %d channels, not from 1 to %d", channels, mostChannels)
	}
	c.rate = rate
	c.frames = make([]frame, 0, min(max(length, 0), mostFrames, 16*int64(fileSize))) // a header may lie
	return c.fits(length)
}

func (c *collector) fits(length int64) error {
	if length > mostFrames {
		return fmt.Errorf("it is longer than %d minutes, the most at %d Hz", mostFrames/c.rate/60, c.rate)
	}
	return nil
}

// add takes one sample of each channel. Surround sound keeps its front pair and its centre, which has the voice.
func (c *collector) add(channels []float64) {
	left, right := channels[0], channels[min(1, len(channels)-1)]
	if hasCentre(len(channels)) {
		centre := float64(channels[2] * (math.Sqrt2 / 2))
		left, right = (left+centre)/(1+math.Sqrt2/2), (right+centre)/(1+math.Sqrt2/2)
	}
	c.frames = append(c.frames, frame{quantize(left), quantize(right)})
}

func hasCentre(channels int) bool { return channels == 3 || channels > 4 }

func decodeVorbis(data []byte, into *collector) error {
	if bytes.Contains(data[:min(len(data), 64)], []byte("OpusHead")) {
		return errors.New("it holds Opus, and only Vorbis is read; convert it to WAV or FLAC")
	}
	reader, err := oggvorbis.NewReader(bytes.NewReader(data))
	if err != nil {
		return err
	}
	if err := into.start(reader.SampleRate(), reader.Channels(), reader.Length(), len(data)); err != nil {
		return err
	}
	channels := make([]float64, reader.Channels())
	block := make([]float32, 4096*len(channels))
	for err == nil {
		var count int
		count, err = reader.Read(block)
		for at := 0; at+len(channels) <= count; at += len(channels) {
			for i := range channels {
				channels[i] = float64(block[at+i])
			}
			if hasCentre(len(channels)) { // Vorbis puts it between the pair
				channels[1], channels[2] = channels[2], channels[1]
			}
			into.add(channels)
		}
		if err == nil {
			err = into.fits(int64(len(into.frames)))
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func decodeFLAC(data []byte, into *collector) error {
	stream, err := flac.New(bytes.NewReader(data))
	if err != nil {
		return err
	}
	info := stream.Info
	length, channels := int64(info.NSamples), make([]float64, info.NChannels)
	if err := into.start(int(info.SampleRate), len(channels), length, len(data)); err != nil {
		return err
	}
	scale := math.Ldexp(1, 1-int(info.BitsPerSample))
	for length == 0 || int64(len(into.frames)) < length { // a tag may follow the last block
		block, err := stream.ParseNext()
		if errors.Is(err, io.EOF) && length == 0 {
			break
		} else if err != nil {
			return err
		}
		for at := range int(block.BlockSize) {
			for i := range channels {
				channels[i] = float64(block.Subframes[i].Samples[at]) * scale
			}
			into.add(channels)
		}
		if err := into.fits(int64(len(into.frames))); err != nil {
			return err
		}
	}
	return nil
}
