// Package soundtest makes sound files for tests.
package soundtest

import (
	"encoding/binary"
	"math"
)

// WAV returns a mono 16-bit file of a signal, which is a function of seconds.
func WAV(rate int, seconds float64, signal func(time float64) float64) []byte {
	frames := int(math.Round(seconds * float64(rate)))
	le := binary.LittleEndian
	file := append(le.AppendUint32([]byte("RIFF"), uint32(36+2*frames)), "WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00"...)
	file = append(le.AppendUint32(le.AppendUint32(file, uint32(rate)), uint32(2*rate)), "\x02\x00\x10\x00data"...)
	file = le.AppendUint32(file, uint32(2*frames))
	for i := range frames {
		file = le.AppendUint16(file, uint16(int16(math.Round(signal(float64(i)/float64(rate))*math.MaxInt16))))
	}
	return file
}

// Tone returns a sine of half of full scale that sounds between two times.
func Tone(hertz, from, to float64) func(float64) float64 {
	return func(time float64) float64 {
		if time < from || time >= to {
			return 0
		}
		return math.Sin(2*math.Pi*hertz*(time-from)) / 2
	}
}
