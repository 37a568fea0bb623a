package render

// keptFor is the number of draws that something may go unused before it is released:
// enough for several views to take turns.
const keptFor = 8

// cache holds what was uploaded for as long as it keeps being drawn.
type cache[K comparable, V interface{ Release() }] struct {
	entries map[K]*cacheEntry[V]
}

type cacheEntry[V any] struct {
	value V
	idle  int
}

func (c *cache[K, V]) get(key K, create func() V) V {
	entry, ok := c.entries[key]
	if !ok {
		if c.entries == nil {
			c.entries = map[K]*cacheEntry[V]{}
		}
		entry = &cacheEntry[V]{value: create()}
		c.entries[key] = entry
	}
	entry.idle = 0
	return entry.value
}

// sweep ends a draw.
func (c *cache[K, V]) sweep() {
	for key, entry := range c.entries {
		if entry.idle++; entry.idle > keptFor {
			entry.value.Release()
			delete(c.entries, key)
		}
	}
}

func (c *cache[K, V]) clear() {
	for _, entry := range c.entries {
		entry.value.Release()
	}
	c.entries = nil
}
