package vector

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

const templateBytes = 256

// A Template is compared with the starts of lines. The assembly code knows its layout.
type Template struct {
	// A byte agrees if its bits under the Mask are the Value. There must be a place at which none can.
	Value, Mask [templateBytes]byte
	// A line is another's if the byte at which it first differs has one of the Others of that place among its Classes.
	Others  [templateBytes]byte
	Classes *[256]byte
	// Ends are the last bytes of lines that Sort never takes for another's.
	Ends [4][4]byte
	// A line that agrees for Length bytes is the template's own.
	Length int
}

// Common returns how many bytes of a line agree with the template, and whether the line is sure to be another's.
func (t *Template) Common(line []byte) (count int, other bool) {
	for end := min(len(line), templateBytes) - 8; count <= end; count += 8 {
		if differs := word(line, count)&word(t.Mask[:], count) ^ word(t.Value[:], count); differs != 0 {
			count += bits.TrailingZeros64(differs) / 8
			break
		}
	}
	for count < len(line) && line[count]&t.Mask[count] == t.Value[count] {
		count++
	}
	return count, count < len(line) && t.Classes[line[count]]&t.Others[count] != 0
}

func word(b []byte, at int) uint64 { return binary.LittleEndian.Uint64(b[at : at+8]) }

// MostSorted is how many lines Sort takes at once.
const MostSorted = 64

// Sort compares the lines in an index of data, below its first. It returns a bit for each that may be no other's,
// and for each that is the template's own.
func (t *Template) Sort(data []byte, index []Line) (maybe, own uint64) {
	if available && int(index[0].End) >= len(t.Ends[0]) && int(index[len(index)-1].End)+templateBytes <= len(data) {
		return sortLines(t, data, index)
	}
	for i, entry := range index[1:] {
		count, other := t.Common(data[index[i].End:])
		if last := int(entry.End) - len("\n") - len(t.Ends[0]); !other || last >= 0 && slices.Contains(t.Ends[:], [4]byte(data[last:])) {
			maybe |= 1 << i
		}
		if count == t.Length {
			own |= 1 << i
		}
	}
	return maybe, own
}
