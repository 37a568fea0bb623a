package param

import (
	"fmt"
	"strconv"
	"strings"
)

// LargestSide bounds a picture, in pixels.
const LargestSide = 16384

// Size is a picture's width and height, written "640x360".
type Size struct {
	X, Y int
}

func (s Size) String() string {
	return fmt.Sprintf("%dx%d", s.X, s.Y)
}

// MarshalText returns "WxH".
func (s Size) MarshalText() ([]byte, error) {
	return []byte(s.String()), nil
}

// UnmarshalText reads "WxH".
func (s *Size) UnmarshalText(text []byte) error {
	width, height, _ := strings.Cut(strings.NewReplacer("X", "x", "×", "x", " ", "").Replace(string(text)), "x")
	s.X, _ = strconv.Atoi(width) // 0, and so refused, if it is no number
	s.Y, _ = strconv.Atoi(height)
	if min(s.X, s.Y) < 1 || max(s.X, s.Y) > LargestSide {
		return fmt.Errorf(`%q is not a size such as "640x360", with sides from 1 to %d`, text, LargestSide)
	}
	return nil
}
