package prefix

import (
	"encoding/binary"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// A Template matches the start of a line that differs from an earlier one in its times alone,
// and so has the same key. Comparing takes a tenth of the time that working out a key does.
type Template struct {
	chunks [maxTemplate / chunkBytes]chunk
	length int
}

type chunk struct{ value, mask [chunkBytes]byte }

const (
	maxTemplate = 128
	chunkBytes  = 32
)

// Learn takes the whole of b as the template. One that is too long matches nothing.
func (t *Template) Learn(b []byte) {
	if t.length = len(b); len(b) > maxTemplate {
		t.Forget()
		return
	}
	clear(t.chunks[:])
	for from := 0; from < len(b); {
		start, end := nextWord(b, from)
		for ; from < end; from++ {
			mask := byte(0xff)
			if from < start && text.IsDigit(b[from]) { // digits between words are those of a time
				mask = 0xf0
			}
			c := &t.chunks[from/chunkBytes]
			c.mask[from%chunkBytes], c.value[from%chunkBytes] = mask, b[from]&mask
		}
	}
}

// LearnKey is AppendKey, and takes as the template as much of the line as decided the key.
func (t *Template) LearnKey(key, line []byte, limit int) []byte {
	key, read := appendKey(key, line, limit)
	// A word of digits may yet turn out to be part of a time, so the template must reach a space or a bracket.
	if read = text.Skip(line, read, func(c byte) bool { return classes[c] != 0 }); read < len(line) {
		t.Learn(line[:read+1])
	} else {
		t.Forget()
	}
	return key
}

// Forget makes the template match nothing.
func (t *Template) Forget() { t.length = 0 }

// Match returns the length of the template if line starts with it and goes on, and otherwise 0.
func (t *Template) Match(line []byte) int {
	if len(line) < t.length+chunkBytes {
		return t.matchShort(line)
	}
	for i := range t.chunks {
		b, c := (*[chunkBytes]byte)(line), &t.chunks[i]
		if c.differs(b, 0)|c.differs(b, 8)|c.differs(b, 16)|c.differs(b, 24) != 0 {
			return 0
		}
		if (i+1)*chunkBytes >= t.length {
			break
		}
		line = line[chunkBytes:]
	}
	return t.length
}

func (t *Template) matchShort(line []byte) int {
	if len(line) <= t.length {
		return 0
	}
	var padded [maxTemplate + chunkBytes]byte
	copy(padded[:], line)
	return t.Match(padded[:])
}

func (c *chunk) differs(b *[chunkBytes]byte, i int) uint64 {
	return binary.LittleEndian.Uint64(b[i:])&binary.LittleEndian.Uint64(c.mask[i:]) ^ binary.LittleEndian.Uint64(c.value[i:])
}
