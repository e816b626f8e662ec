package grammar

import (
	"cmp"
	"sync"
)

// A Cache remembers what was made of a text. It is shared by all parsers, since the files of one run,
// and the requests of one server, hold the same frames.
type Cache[V any] struct {
	Limit int // in bytes, past which it forgets all; 0 for 8 MiB

	mutex  sync.RWMutex
	values map[string]*V
	bytes  int
}

// Get calls parse for a text that it does not know.
func (c *Cache[V]) Get(key []byte, parse func() V) V {
	c.mutex.RLock()
	known := c.values[string(key)]
	c.mutex.RUnlock()
	if known != nil {
		return *known
	}
	value := parse()
	c.mutex.Lock()
	defer c.mutex.Unlock()
	const entryBytes = 200
	c.bytes += 2*len(key) + entryBytes
	if c.values == nil || c.bytes > cmp.Or(c.Limit, 8<<20) {
		c.values, c.bytes = map[string]*V{}, 0
	}
	c.values[string(key)] = &value
	return value
}
