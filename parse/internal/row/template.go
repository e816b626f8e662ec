package row

import (
	"encoding/binary"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// A Template matches the start of a row that differs from an earlier one in its times alone,
// and so has the same key. Comparing takes a tenth of the time that working out a key does.
type Template struct {
	value, mask [maxTemplate]byte
	length      int
}

const (
	maxTemplate = 128
	wordBytes   = 8
)

// Learn takes the whole of b as the template. One that is too long matches nothing.
func (t *Template) Learn(b []byte) {
	if t.length = len(b); len(b) > maxTemplate {
		t.Forget()
		return
	}
	clear(t.mask[:])
	clear(t.value[:])
	for from := 0; from < len(b); {
		start, end := nextWord(b, from)
		for ; from < end; from++ {
			mask := byte(0xff)
			if from < start && text.IsDigit(b[from]) { // digits between words are those of a time
				mask = 0xf0
			}
			t.mask[from], t.value[from] = mask, b[from]&mask
		}
	}
}

// LearnKey is AppendKey, and takes as the template as much of the row as decided the key.
func (t *Template) LearnKey(key, row []byte, limit int) []byte {
	key, read := appendKey(key, row, limit)
	// A word of digits may yet turn out to be part of a time, so the template must reach a space or a bracket.
	if read = text.Skip(row, read, func(c byte) bool { return classes[c] != 0 }); read < len(row) {
		t.Learn(row[:read+1])
	} else {
		t.Forget()
	}
	return key
}

// Forget makes the template match nothing.
func (t *Template) Forget() { t.length = 0 }

func word(b []byte) uint64 { return binary.LittleEndian.Uint64(b) }

// Match returns the length of the template if row starts with it and goes on, and otherwise 0.
func (t *Template) Match(row []byte) int {
	if len(row) < t.length+wordBytes {
		return 0
	}
	for i := 0; i < t.length && i <= maxTemplate-wordBytes; i += wordBytes {
		if word(row[i:i+wordBytes])&word(t.mask[i:i+wordBytes]) != word(t.value[i:i+wordBytes]) {
			return 0
		}
	}
	return t.length
}
