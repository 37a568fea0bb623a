package wire

// The most records that a list may hold.
const (
	MaxVertices = 1 << 23 // also the offsets of one morph
	MaxIndices  = 1 << 26
	MaxKeys     = 1 << 24
	MaxObjects  = 1<<16 - 1 // bones, morphs, materials, textures, bodies, joints
)

// Counted describes a list that starts with its length.
type Counted struct {
	Width  int // bytes in the count
	Record int // bytes in the smallest record
	Limit  int
}

// Count moves a list's length. It is 0 on failure, and never more than the rest of the file can hold.
func (c *Codec) Count(length int, list Counted) int {
	count := uint32(length)
	c.Unsigned(&count, list.Width)
	if left := c.left(); c.reading && int64(count)*int64(list.Record) > int64(left) {
		c.Failf("a count of %d needs more than the %d bytes that are left", count, left)
	} else if int64(count) > int64(list.Limit) {
		c.Failf("a count of %d is over the limit of %d", count, list.Limit)
	}
	if c.err != nil {
		return 0
	}
	return int(count)
}

// List moves a count and that many records, and returns the count.
func List[T any](c *Codec, items *[]T, list Counted, record func(*T)) int {
	count := c.Count(len(*items), list)
	Repeat(c, items, count, record)
	return count
}

// Repeat moves count records. An empty list is read as nil.
func Repeat[T any](c *Codec, items *[]T, count int, record func(*T)) {
	switch {
	case c.err != nil:
	case !c.reading && len(*items) != count:
		c.Failf("%d entries where the format needs %d", len(*items), count)
	case count == 0:
	case c.skimming:
		scratch := new(T)
		for i := 0; i < count && c.err == nil; i++ {
			record(scratch)
		}
	default:
		if c.reading {
			*items = make([]T, count)
		}
		for i := 0; i < count && c.err == nil; i++ {
			record(&(*items)[i])
		}
	}
}
