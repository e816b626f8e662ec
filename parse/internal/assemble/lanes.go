package assemble

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/row"
)

// A lane is the start of a row that was seen lately, with its key. Interleaved logs take turns among a few.
type lane struct {
	row.Template
	key   []byte
	next  *lane   // that came after it last time
	owner *source // of its rows outside any record, as of roster
	known int     // the roster
}

type lanes struct {
	all    [8]lane
	last   *lane
	limit  int
	misses int
}

// of returns the lane of a row, with its key as far as limit bytes. It is valid until the next call.
func (l *lanes) of(text []byte, limit int) *lane {
	if limit != l.limit {
		l.reset(limit)
	}
	found := l.last.next
	if found == nil || found.Match(text) == 0 {
		found = l.search(text)
		l.last.next = found
	}
	l.last = found
	return found
}

func (l *lanes) reset(limit int) {
	for i := range l.all {
		l.all[i].Forget()
	}
	l.limit, l.last = limit, &l.all[0]
}

func (l *lanes) search(text []byte) *lane {
	for i := range l.all {
		if l.all[i].Match(text) > 0 {
			return &l.all[i]
		}
	}
	slot := &l.all[l.misses%len(l.all)]
	l.misses++
	slot.key, slot.known = slot.LearnKey(slot.key[:0], text, l.limit), 0
	return slot
}

// ownerOf returns the open source with the longest key that a row starts with.
func (s *sorter) ownerOf(stream, text []byte) *source {
	if s.longestKey == 0 {
		return s.find(stream)
	}
	in := s.lanes.of(text, s.longestKey)
	if len(stream) > 0 {
		return s.ownerOfKey(stream, in.key)
	}
	if in.known != s.roster {
		in.owner, in.known = s.ownerOfKey(nil, in.key), s.roster
	}
	return in.owner
}

func (s *sorter) ownerOfKey(stream, key []byte) *source {
	s.name = append(append(s.name[:0], stream...), key...)
	for length := len(key); length >= 0; length-- {
		if s.keyLengths[length] > 0 {
			if src := s.find(s.name[:len(stream)+length]); src != nil {
				return src
			}
		}
	}
	return nil
}

// startsWith reports whether an entry's prefix could be the one with this key.
func (s *sorter) startsWith(e *entry, stream, key []byte) bool {
	if len(s.sources) > fewSources || len(key) > s.longestKey {
		return e.startsWith(stream, key)
	}
	return bytes.Equal(e.stream, stream) && (len(key) == 0 || bytes.HasPrefix(s.lanes.of(e.text, s.longestKey).key, key))
}
