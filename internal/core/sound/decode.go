package sound

import (
	"errors"
	"fmt"
)

// Extensions are those of the files that Decode reads.
var Extensions = []string{".wav", ".mp3", ".m4a", ".aac", ".ogg", ".oga", ".opus", ".flac", ".wma", ".aif", ".aiff"}

// The limits of a file. An hour at 48 kHz takes 690 MB once it is decoded.
const (
	mostFrames              = 48_000 * 60 * 60
	lowestRate, highestRate = 1000, 384_000
)

// Decode reads a sound file. The content decides its format, since downloads are often misnamed.
// Anything but an uncompressed WAV in mono or stereo needs ffmpeg.
func Decode(data []byte) (*Clip, error) {
	decode := decodeWithFFmpeg
	if len(data) == 0 {
		return nil, errors.New("the file is empty")
	} else if _, plain := readWAV(data); plain {
		decode = decodeWAV
	}
	clip, stated, err := decode(data)
	const slack = 1 // seconds; editors and recorders miscount a little
	switch {
	case err != nil:
		return nil, err
	case stated-clip.Duration() > min(slack, stated/2):
		return nil, fmt.Errorf("it ends after %.1f of the %.1f seconds that its header gives; the file is cut short", clip.Duration(), stated)
	case clip.length == 0:
		return nil, errors.New("it has no sound in it")
	}
	clip.findPeaks()
	return clip, nil
}

func checkLimits(rate int, seconds float64) error {
	switch {
	case rate < lowestRate || rate > highestRate:
		return fmt.Errorf("its rate of %d Hz is not from %d to %d", rate, lowestRate, highestRate)
	case seconds*float64(rate) > mostFrames:
		return fmt.Errorf("it is longer than %d minutes, the most at %d Hz", mostFrames/rate/60, rate)
	}
	return nil
}
