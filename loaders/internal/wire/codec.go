// Package wire moves packed little-endian records between bytes and structs. A format describes
// its layout once, as calls on a [Codec], and that description both reads and writes it.
package wire

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/kazami/kazami/loaders/internal/cp932"
)

// Codec either fills values from bytes or appends values to bytes. After its first failure it
// reads nothing more, so a layout need not check each field.
type Codec struct {
	data     []byte
	offset   int // in data, of the next byte to read
	field    int // where in the file the latest field began
	window       // set when data is only a part of the file
	reading  bool
	skimming bool // reading only to find faults: lists and texts are not kept
	section  string
	err      error
	decoded  map[string]string
	encoded  map[string][]byte
}

// skimAbove is the size from which a file is checked to its end before anything is allocated for it.
const skimAbove = 4 << 20

// Decode reads a T from data, and returns how many bytes follow it.
func Decode[T any](data []byte, layout func(*Codec, *T)) (value *T, unread int, err error) {
	if len(data) > skimAbove {
		skim := Codec{data: data, reading: true, skimming: true}
		if layout(&skim, new(T)); skim.err != nil {
			return nil, 0, skim.err
		}
	}
	c, value := Codec{data: data, reading: true, decoded: map[string]string{}}, new(T)
	if layout(&c, value); c.err != nil {
		return nil, 0, c.err
	}
	return value, c.left(), nil
}

// Encode writes value, which it leaves unchanged.
func Encode[T any](value *T, layout func(*Codec, *T)) ([]byte, error) {
	c := Codec{encoded: map[string][]byte{}}
	if layout(&c, value); c.err != nil {
		return nil, c.err
	}
	return c.data, nil
}

// Fault is the form of every decoder's errors.
func Fault(section string, offset int, format string, args ...any) error {
	return fmt.Errorf("%s, offset %d: %s", section, offset, fmt.Sprintf(format, args...))
}

// Reading reports the direction.
func (c *Codec) Reading() bool { return c.reading }

// Skimming reports that what is read will be thrown away.
func (c *Codec) Skimming() bool { return c.skimming }

// Section names the part of the file that follows, for errors.
func (c *Codec) Section(name string) { c.section = name }

// Failf stops the codec, blaming the latest field.
func (c *Codec) Failf(format string, args ...any) {
	if c.err == nil {
		c.err = Fault(c.section, c.field, format, args...)
	}
	c.offset, c.after = len(c.data), 0
}

// left counts the file's bytes that have not been read.
func (c *Codec) left() int { return len(c.data) - c.offset + c.after }

// Optional runs the sections that may be missing from a file's end, and keeps count of those.
func (c *Codec) Optional(missing *int, sections ...func()) {
	for i, section := range sections {
		left := len(sections) - i
		if c.reading && c.left() == 0 {
			*missing = left
		}
		if *missing >= left {
			return
		}
		section()
	}
}

// Next returns the next n bytes, to be read or filled in. It returns nil if the file is too short.
func (c *Codec) Next(n int) []byte {
	if !c.reading {
		c.field = len(c.data)
		c.data = append(c.data, make([]byte, n)...)
		return c.data[c.field:]
	}
	c.field = c.before + c.offset
	if n > len(c.data)-c.offset && !c.slide(n) {
		return nil
	}
	c.offset += n
	return c.data[c.offset-n : c.offset]
}

// Bytes moves bytes as they are.
func (c *Codec) Bytes(v []byte) {
	if b := c.Next(len(v)); c.reading {
		copy(v, b)
	} else {
		copy(b, v)
	}
}

// U8 moves a byte.
func (c *Codec) U8(v *uint8) {
	if b := c.Next(1); !c.reading {
		b[0] = *v
	} else if b != nil {
		*v = b[0]
	}
}

// Bool moves a byte that is true unless it is 0.
func (c *Codec) Bool(v *bool) {
	if b := c.Next(1); c.reading {
		*v = b != nil && b[0] != 0
	} else if *v {
		b[0] = 1
	}
}

// U16 moves two bytes.
func (c *Codec) U16(v *uint16) {
	if b := c.Next(2); !c.reading {
		binary.LittleEndian.PutUint16(b, *v)
	} else if b != nil {
		*v = binary.LittleEndian.Uint16(b)
	}
}

// U32 moves four bytes.
func (c *Codec) U32(v *uint32) {
	if b := c.Next(4); !c.reading {
		binary.LittleEndian.PutUint32(b, *v)
	} else if b != nil {
		*v = binary.LittleEndian.Uint32(b)
	}
}

// Unsigned moves a number stored in 1, 2 or 4 bytes.
func (c *Codec) Unsigned(v *uint32, width int) {
	b := c.Next(width)
	switch {
	case !c.reading:
		if width < 4 && *v>>(8*width) != 0 {
			c.Failf("%d does not fit in %d bits", *v, 8*width)
		}
		for i := range b {
			b[i] = byte(*v >> (8 * i))
		}
	case len(b) == 4:
		*v = binary.LittleEndian.Uint32(b)
	case len(b) == 2:
		*v = uint32(binary.LittleEndian.Uint16(b))
	case len(b) == 1:
		*v = uint32(b[0])
	}
}

// Signed moves a two's complement number stored in 1, 2 or 4 bytes.
func (c *Codec) Signed(v *int32, width int) {
	spare := 32 - 8*width
	bits := uint32(*v) << spare >> spare
	c.Unsigned(&bits, width)
	if stored := int32(bits<<spare) >> spare; c.reading {
		*v = stored
	} else if stored != *v {
		c.Failf("%d does not fit in %d bits", *v, 8*width)
	}
}

// Float moves a float32.
func (c *Codec) Float(v *float32) {
	bits := math.Float32bits(*v)
	if c.U32(&bits); c.reading {
		*v = math.Float32frombits(bits)
	}
}

// Floats moves a vector.
func (c *Codec) Floats(v []float32) {
	if b := c.Next(4 * len(v)); !c.reading {
		for i := range v {
			binary.LittleEndian.PutUint32(b[4*i:], math.Float32bits(v[i]))
		}
	} else if b != nil && !c.skimming {
		for i := range v {
			v[i] = math.Float32frombits(binary.LittleEndian.Uint32(b[4*i:]))
		}
	}
}

// maxNames bounds the work that noise in place of a motion's keys can cause.
const maxNames = 1 << 18

// Name moves code page 932 text in a field of a fixed size, which cuts what is too long.
// Each distinct name is converted once, as a motion repeats them in every key.
func (c *Codec) Name(v *string, size int) {
	b := c.Next(size)
	if c.skimming {
		return
	}
	if !c.reading {
		raw, known := c.encoded[*v]
		if !known {
			raw, _ = cp932.Encode(*v)
			c.encoded[*v] = raw
		}
		copy(b, raw)
		return
	}
	raw := cp932.Terminated(b)
	text, known := c.decoded[string(raw)]
	if !known {
		if len(c.decoded) == maxNames {
			c.Failf("more than %d different names", maxNames)
		}
		text = cp932.Decode(raw)
		c.decoded[string(raw)] = text
	}
	*v = text
}
