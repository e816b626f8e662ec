package assemble

import (
	"slices"

	"github.com/whyloop/whyloop/parse/internal/prefix"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// A source is a writer with an open trace. It is known by its stream and the key of its prefix.
type source struct {
	trace.Builder
	machine

	name         name
	id           int
	index        int // among the open sources
	prefix       prefix.Prefix
	opener       [2]byte // of its prefix
	prefixVaries bool    // no two of its lines have had the same key
	lastLine     int
}

type name struct {
	stream uint64
	key    string
}

// sources finds the open source of a line.
type sources struct {
	all        []*source
	byName     map[name]*source
	keyLengths [prefix.MaxKey + 1]int32 // how many have a key of each length
	longestKey int
	changes    int // counts the sources added and removed
	starts     prefix.Starts
	owners     [prefix.StartsKept]owner
	key        []byte
}

// An owner is the source of the lines with one start, as long as the sources stay as they are.
type owner struct {
	source  *source
	stream  uint64
	changes int
}

// fewSources can be searched faster than a map.
const fewSources = 4

func (s *sources) add(src *source, stream uint64, before []byte) {
	s.changes++
	src.id, src.index, s.all = s.changes, len(s.all), append(s.all, src)
	s.register(src, stream, before)
}

func (s *sources) remove(src *source) {
	s.unregister(src)
	last := len(s.all) - 1
	s.all[src.index], s.all[last].index = s.all[last], src.index
	s.all = slices.Delete(s.all, last, last+1)
}

func (s *sources) register(src *source, stream uint64, before []byte) {
	if s.byName == nil {
		s.byName = map[name]*source{}
	}
	src.name, src.opener = name{stream, string(s.keyOf(before))}, [2]byte{}
	src.prefix.Learn(before)
	copy(src.opener[:], before)
	s.byName[src.name] = src
	s.keyLengths[len(src.name.key)]++
	s.longestKey = max(s.longestKey, len(src.name.key))
}

func (s *sources) unregister(src *source) {
	s.changes++
	delete(s.byName, src.name)
	s.keyLengths[len(src.name.key)]--
	for s.longestKey > 0 && s.keyLengths[s.longestKey] == 0 {
		s.longestKey--
	}
}

// keyOf returns the key of a prefix, until the next call.
func (s *sources) keyOf(before []byte) []byte {
	s.key = prefix.AppendKey(s.key[:0], before, prefix.MaxKey)
	return s.key
}

func (s *sources) named(stream uint64, key []byte) *source {
	if len(s.all) > fewSources {
		return s.byName[name{stream, string(key)}]
	}
	for _, src := range s.all {
		if src.name.stream == stream && src.name.key == string(key) {
			return src
		}
	}
	return nil
}

// withPrefix returns the source whose prefix is the first length bytes of a line.
func (s *sources) withPrefix(stream uint64, line []byte, length int) *source {
	for _, src := range s.all[:min(len(s.all), fewSources)] {
		if src.name.stream == stream && src.prefix.Matches(line, length) {
			return src
		}
	}
	return s.named(stream, s.keyOf(line[:length]))
}

// ownerOf returns the source with the longest key that a line starts with.
func (s *sources) ownerOf(stream uint64, line []byte) *source {
	if s.longestKey == 0 {
		return s.named(stream, nil)
	}
	key, slot := s.keyAtStart(line)
	known := &s.owners[slot]
	if known.changes != s.changes || known.stream != stream {
		*known = owner{stream: stream, changes: s.changes}
		for length := len(key); length >= 0 && known.source == nil; length-- {
			if s.keyLengths[length] > 0 {
				known.source = s.named(stream, key[:length])
			}
		}
	}
	return known.source
}

func (s *sources) keyAtStart(line []byte) (key []byte, slot int) {
	key, slot, known := s.starts.Key(line, s.longestKey)
	if !known {
		s.owners[slot] = owner{}
	}
	return key, slot
}

// mayHave reports whether a remembered line could have the prefix with this name.
func (s *sources) mayHave(e *entry, n name) bool {
	switch {
	case e.stream != n.stream || n.key == "":
		return e.stream == n.stream
	case len(s.all) <= fewSources && len(n.key) <= s.longestKey:
		key, _ := s.keyAtStart(e.text)
		return text.HasPrefix(key, n.key)
	case !e.keyed:
		e.key, e.keyed = prefix.AppendKey(e.key[:0], e.text, prefix.MaxKey), true
	}
	return text.HasPrefix(e.key, n.key)
}
