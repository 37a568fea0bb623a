package texture

import (
	"fmt"
	"image"
	"strings"
)

// Toons is the number of shared toon ramps.
const Toons = 10

const toonSide = 32

// stop is the colour of one row of a ramp. Rows between stops blend, and the last stop holds.
type stop struct {
	row   int
	color uint32
}

const white = 0xFFFFFF

func hardStep(shade uint32) []stop { return []stop{{0, white}, {15, white}, {16, shade}} }

var toonStops = [Toons][]stop{
	hardStep(0xCDCDCD),
	hardStep(0xF5E1E1),
	hardStep(0x9A9A9A),
	hardStep(0xF8EFEB),
	{{0, white}, {18, white}, {22, 0xFFF0EA}, {25, 0xFFE7DE}},
	{{0, 0xFFED61}, {8, 0xFFED61}, {10, 0xFFFEF2}, {12, 0xFFED61}, {22, 0xFFED61}, {25, 0xC3AC03}},
	{{0, white}}, {{0, white}}, {{0, white}}, {{0, white}},
}

// ToonName returns the file name of a shared toon, counted from 0: "toon01.bmp" and so on.
func ToonName(index int) string { return fmt.Sprintf("toon%02d.bmp", index+1) }

// SharedToon generates the shared toon of that file name, in any letter case, with its lit side at
// the top. It returns nil for any other name.
func SharedToon(name string) *image.NRGBA {
	for index, stops := range toonStops {
		if strings.EqualFold(name, ToonName(index)) {
			return ramp(stops)
		}
	}
	return nil
}

func ramp(stops []stop) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, toonSide, toonSide))
	for y := range toonSide {
		if len(stops) > 1 && y == stops[1].row {
			stops = stops[1:]
		}
		from, to := stops[0], stop{toonSide, stops[0].color}
		if len(stops) > 1 {
			to = stops[1]
		}
		pixel, span := [4]byte{3: 0xFF}, to.row-from.row
		for channel := range 3 {
			shift := 16 - 8*channel
			sum := int(byte(from.color>>shift))*(to.row-y) + int(byte(to.color>>shift))*(y-from.row)
			pixel[channel] = byte((sum + span/2) / span)
		}
		for x := range toonSide {
			copy(row(picture, y, false)[4*x:], pixel[:])
		}
	}
	return picture
}
