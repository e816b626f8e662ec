// Package dialect knows how each tool prints a frame. Byte tests locate a frame
// in a row; only a dialect's grammar yields its class, method and line.
package dialect

import (
	"strings"
	"sync"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// A Frame is one call, in the terms that all dialects share.
type Frame struct {
	Class, Method, File string
	Line                int
	Native              bool
	Receiver            string
	Arguments           string
	Module, Jar         string
}

// A Dialect is a way of printing frames.
type Dialect uint8

// The dialects. Printed is the family of `name(location)`: throwables, thread dumps, jdb, javacore and Clojure's printers.
const (
	Printed Dialect = iota
	Eclipse
	IntelliJ
	VSCode
	Serviceability
	CrashLog
	ClojureData
	Sentry
	Grails
	Columns
	dialects
)

// maxFrameBytes keeps hostile rows from the grammars. Class files limit a name to as much.
const maxFrameBytes = 1 << 16

// Parse runs the dialect's grammar on a located frame. It returns the zero Frame where the grammar refuses it.
func Parse(d Dialect, frame []byte) Frame {
	if len(frame) > maxFrameBytes {
		return Frame{}
	}
	frame = text.Trim(text.Clean(frame))
	s := strings.ToValidUTF8(string(frame), "\ufffd")
	switch d {
	case Eclipse:
		return eclipse.parse(s)
	case IntelliJ:
		return intelliJ.parse(s)
	case VSCode:
		return vsCode.parse(s)
	case Serviceability:
		return serviceability.parse(s)
	case CrashLog:
		return crashLog.parse(s)
	case ClojureData:
		return clojureData.parse(s)
	case Sentry:
		return sentry.parse(s)
	case Grails:
		return grails.parse(s)
	case Columns:
		return columns.parse(s)
	}
	return parsePrinted(s)
}

// A Cache remembers parsed frames, because a grammar costs a hundred times a look-up.
// It is safe for concurrent use. A nil Cache parses every time.
type Cache struct {
	mutex  sync.Mutex
	frames [dialects]map[string]*Frame
	bytes  int
}

const (
	maxCacheBytes = 8 << 20
	entryBytes    = 200
)

// Parse is the package's Parse, through the cache.
func (c *Cache) Parse(d Dialect, frame []byte) Frame {
	if c == nil {
		return Parse(d, frame)
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if known := c.frames[d][string(frame)]; known != nil {
		return *known
	}
	if c.bytes += 2*len(frame) + entryBytes; c.bytes > maxCacheBytes {
		clear(c.frames[:])
		c.bytes = 0
	}
	if c.frames[d] == nil {
		c.frames[d] = map[string]*Frame{}
	}
	parsed := Parse(d, frame)
	c.frames[d][string(frame)] = &parsed
	return parsed
}
