package assemble

import (
	"bytes"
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
	listGoesOn   bool // a long list of stacks has been ended, and the next are more of it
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
	longestKey int // that any has had, since none was open
	opened     int // counts all that there have been
	key        []byte
	prefixes   prefix.Known
}

func (s *sources) add(src *source, stream uint64, before []byte) {
	s.opened++
	src.id, src.index, s.all = s.opened, len(s.all), append(s.all, src)
	s.register(src, stream, before)
}

func (s *sources) remove(src *source) {
	delete(s.byName, src.name)
	last := len(s.all) - 1
	s.all[src.index], s.all[last].index = s.all[last], src.index
	s.all = slices.Delete(s.all, last, last+1)
	if last == 0 {
		s.longestKey = 0
	}
}

func (s *sources) register(src *source, stream uint64, before []byte) {
	if s.byName == nil {
		s.byName = map[name]*source{}
	}
	src.prefix = *s.prefixes.Of(before)
	src.name = name{stream, src.prefix.Key}
	s.byName[src.name] = src
	s.longestKey = max(s.longestKey, len(src.name.key))
}

// nameOf returns the name of the source with a prefix.
func (s *sources) nameOf(stream uint64, before []byte) name {
	if len(text.TrimLeft(before)) == 0 {
		return name{stream: stream}
	}
	return name{stream, s.prefixes.Of(before).Key}
}

// withPrefix returns the open source with a prefix, if there is one.
func (s *sources) withPrefix(stream uint64, before []byte) *source {
	return s.byName[s.nameOf(stream, before)]
}

// ownerOf returns the source with the longest key that a line starts with.
func (s *sources) ownerOf(stream uint64, line []byte) *source {
	s.key = prefix.AppendKey(s.key[:0], line, s.longestKey)
	for key := s.key; ; key = key[:bytes.LastIndexByte(key[:len(key)-1], ' ')+1] { // each word of a key ends in a space
		if src := s.byName[name{stream, string(key)}]; src != nil || len(key) == 0 {
			return src
		}
	}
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
