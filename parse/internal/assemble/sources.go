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
	prefixVaries bool // no two of its lines have had the same key
	lastLine     int
	borrows      bool // it is among the assembler's borrowers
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
	opened     int // counts all that there have been
	key        []byte
	prefixes   prefix.Known
}

// fewSources can be searched faster than a map.
const fewSources = 16

func (s *sources) add(src *source, stream uint64, before []byte) {
	s.opened++
	src.id, src.index, s.all = s.opened, len(s.all), append(s.all, src)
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
	src.prefix = *s.prefixes.Of(before)
	src.name = name{stream, src.prefix.Key}
	s.byName[src.name] = src
	s.keyLengths[len(src.name.key)]++
	s.longestKey = max(s.longestKey, len(src.name.key))
}

func (s *sources) unregister(src *source) {
	delete(s.byName, src.name)
	s.keyLengths[len(src.name.key)]--
	for s.longestKey > 0 && s.keyLengths[s.longestKey] == 0 {
		s.longestKey--
	}
}

// nameOf returns the name of the source with a prefix.
func (s *sources) nameOf(stream uint64, before []byte) name {
	if len(text.TrimLeft(before)) == 0 {
		return name{stream: stream}
	}
	return name{stream, s.prefixes.Of(before).Key}
}

func (s *sources) named(n name) *source {
	if len(s.all) > fewSources {
		return s.byName[n]
	}
	for _, src := range s.all {
		if src.name == n {
			return src
		}
	}
	return nil
}

// withPrefix returns the open source with a prefix, if there is one.
func (s *sources) withPrefix(stream uint64, before []byte) *source {
	return s.named(s.nameOf(stream, before))
}

// ownerOf returns the source with the longest key that a line starts with.
func (s *sources) ownerOf(stream uint64, line []byte) *source {
	if s.longestKey == 0 {
		return s.named(name{stream: stream})
	}
	if owner, settled := s.compare(stream, line); settled {
		return owner
	}
	s.key = prefix.AppendKey(s.key[:0], line, s.longestKey)
	for length := len(s.key); length >= 0; length-- {
		if s.keyLengths[length] == 0 {
			continue
		}
		if src := s.byName[name{stream, string(s.key[:length])}]; src != nil {
			return src
		}
	}
	return nil
}

// compare is ownerOf without working out the line's key, where there are few sources.
func (s *sources) compare(stream uint64, line []byte) (owner *source, settled bool) {
	if len(s.all) > fewSources {
		return nil, false
	}
	for _, src := range s.all {
		if src.name.stream != stream {
			continue
		}
		owns, settled := src.prefix.Owns(line)
		if !settled {
			return nil, false
		}
		if owns && (owner == nil || len(src.name.key) > len(owner.name.key)) {
			owner = src
		}
	}
	return owner, true
}

// mayBeOf reports whether a remembered line could be of a source.
func (e *entry) mayBeOf(src *source) bool {
	if owns, settled := src.prefix.Owns(e.text); settled {
		return owns && e.stream == src.name.stream
	}
	return e.mayHave(src.name)
}

// mayHave reports whether a remembered line could have the prefix with this name.
func (e *entry) mayHave(n name) bool {
	if e.stream != n.stream || n.key == "" {
		return e.stream == n.stream
	}
	if !e.keyed {
		e.key, e.keyed = prefix.AppendKey(e.key[:0], e.text, prefix.MaxKey), true
	}
	return text.HasPrefix(e.key, n.key)
}
