package prefix

// StartsKept is how many starts a Starts remembers.
const StartsKept = 8

// Starts remembers the keys of the latest starts of lines. Interleaved logs take turns among a few.
type Starts struct {
	all    [StartsKept]start
	last   int
	limit  int
	misses int
}

type start struct {
	Template
	key  []byte
	next int // the start that came after this one last time
}

// Key returns the key of a line as far as limit bytes, until the next call. Lines that start alike get the same slot;
// known is false where the slot was another start's until now.
func (s *Starts) Key(line []byte, limit int) (key []byte, slot int, known bool) {
	if limit != s.limit {
		*s = Starts{limit: limit}
	}
	slot, known = s.all[s.last].next, true
	if s.all[slot].Match(line) == 0 {
		slot, known = s.search(line)
		s.all[s.last].next = slot
	}
	s.last = slot
	return s.all[slot].key, slot, known
}

func (s *Starts) search(line []byte) (slot int, known bool) {
	for i := range s.all {
		if s.all[i].Match(line) > 0 {
			return i, true
		}
	}
	s.misses++
	slot = s.misses % StartsKept
	s.all[slot].key = s.all[slot].LearnKey(s.all[slot].key[:0], line, s.limit)
	return slot, false
}
