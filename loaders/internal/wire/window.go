package wire

import (
	"io"
	"slices"
)

// window places a codec's data in a file that is read a piece at a time.
type window struct {
	file          io.ReaderAt
	before, after int // bytes of the file on either side of the piece
}

const pieceBytes = 256 << 10

// Check finds the fault that [Decode] would in a file of that size, and holds only a piece of it at a time.
func Check[T any](file io.ReaderAt, size int, layout func(*Codec, *T)) (unread int, err error) {
	c := Codec{reading: true, skimming: true, window: window{file: file, after: size}}
	layout(&c, new(T))
	return c.left(), c.err
}

// slide makes data start with the next n bytes, or fails the codec.
func (c *Codec) slide(n int) bool {
	left := c.left()
	if n > left {
		c.Failf("the file ends too early")
		return false
	}
	length := min(max(n, pieceBytes), left)
	c.before, c.after, c.offset = c.before+c.offset, left-length, 0
	c.data = slices.Grow(c.data[:0], length)[:length]
	if got, err := c.file.ReadAt(c.data, int64(c.before)); got < length {
		c.Failf("%v", err)
		return false
	}
	return true
}
