package vector

const templateBytes = 256

// A Template is compared with the starts of lines. The assembly code knows its layout.
type Template struct {
	// A byte agrees if its bits under the Mask are the Value. There must be a place at which none can.
	Value, Mask [templateBytes]byte
	// A line is another's if the byte at which it first differs has one of the Others of that place among its Classes.
	Others  [templateBytes]byte
	Classes *[256]byte
	// A line that agrees for Length bytes is the template's own, if it has a frame at Frame.
	Length, Frame int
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

// Claim sets the owner of the template's frames in an index of data, below its first line. It returns how many lines it passed
// before one without a frame that is paired or may be no other's. It also stops near the end of data.
func (t *Template) Claim(data []byte, index []Line, owner uint8) int {
	if available {
		return claim(t, data, index, owner)
	}
	return t.claim(data, index, owner)
}

func (t *Template) claim(data []byte, index []Line, owner uint8) int {
	for i := range index[1:] {
		rest, entry := data[index[i].End:], &index[i+1]
		if len(rest) < templateBytes {
			return i
		}
		count, other := t.Common(rest)
		switch {
		case entry.Frame == 0:
			if entry.Paired || !other {
				return i
			}
		case count == t.Length && int(entry.Frame) == t.Frame:
			entry.Owner = owner
		case entry.Owner == owner: // another template had that number
			entry.Owner = 0
		}
	}
	return len(index) - 1
}
