package vector

import "slices"

const templateBytes = 256

// A Template is compared with the starts of lines. The assembly code knows its layout.
type Template struct {
	// A byte agrees if its bits under the Mask are the Value. There must be a place at which none can.
	Value, Mask [templateBytes]byte
	// A line is another's if the byte at which it first differs has one of the Others of that place among its Classes.
	Others  [templateBytes]byte
	Classes *[256]byte
	// Ends are the last bytes of lines that are never taken for another's.
	Ends [4][4]byte
	// A line that agrees for Length bytes is the template's own.
	Length int
}

// Common returns how many bytes of a line agree with the template, and whether the line is sure to be another's.
func (t *Template) Common(line []byte) (count int, other bool) {
	if available && cap(line) >= templateBytes { // as in a block, where other lines follow
		count = min(common(t, line), len(line))
	}
	for count < len(line) && line[count]&t.Mask[count] == t.Value[count] {
		count++
	}
	return count, count < len(line) && t.Classes[line[count]]&t.Others[count] != 0
}

// Claim compares the lines in an index of data, below its first. It sets Alone for those that may be no other's,
// and Owner for the template's own, unless owner is 0.
func (t *Template) Claim(data []byte, index []Line, owner uint8) {
	if available && int(index[0].End) >= len(t.Ends[0]) {
		index = index[claim(t, data, index, owner):]
	}
	t.claim(data, index, owner)
}

func (t *Template) claim(data []byte, index []Line, owner uint8) {
	for i := 1; i < len(index); i++ {
		entry, last := &index[i], int(index[i].End)-len("\n")-len(t.Ends[0])
		count, other := t.Common(data[index[i-1].End:])
		if count == t.Length {
			entry.Owner = max(entry.Owner, owner)
		}
		entry.Alone = entry.Alone || !other || last >= 0 && slices.Contains(t.Ends[:], [4]byte(data[last:]))
	}
}
