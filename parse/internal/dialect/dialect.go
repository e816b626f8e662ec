// Package dialect knows how each tool prints stacks. A dialect is one file, and one entry in the table below.
// Its grammars find a frame in a line, and yield the parts of frames, threads and locks. Only the frames and headers
// of throwables, which fill most logs, are found by byte tests first.
package dialect

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/whyloop/whyloop/parse/internal/grammar"
	"github.com/whyloop/whyloop/parse/internal/prefix"
	"github.com/whyloop/whyloop/parse/internal/text"
)

// A Dialect is one tool's way of printing stacks. Every part is optional.
type Dialect struct {
	// The grammars, each list in the order in which it is tried.
	frames  []frameForm
	threads []form[Thread]
	details []form[Detail] // that any dump may have
	asides  []form[Detail] // that mean something only among this dialect's frames

	// typical reports whether a doubtful frame is so like a frame that three in a row make a stack.
	typical func(Frame) bool
	// ditto fills in what a frame leaves to the one above it.
	ditto func(frame, above []byte) []byte

	Wrapping *Wrapping

	cache grammar.Cache[Frame]
}

// dialects is in the order in which they are tried: those whose lines are least mistakable come first.
var dialects = []*Dialect{
	Printed, serviceability, Eclipse, intelliJ, jstack, javacore, jdb, jshell, CrashLog, art, VSCode, ClojureData, hive, sentry, grails, columns, Guessed,
}

// Wrapping says how to join a frame that a mail client or a terminal broke over lines.
type Wrapping struct {
	// starts finds the first part of such a frame among this dialect's lines, where LocateStart would not.
	starts func(line []byte) (Match, bool)
	// cutAfter lists the endings after which a frame that the grammar took must go on.
	cutAfter []string
	// Joins reports whether a line may go on from start, and what the break took the place of.
	Joins func(start, line []byte) (separator string, ok bool)
	// Suffices reports whether a start that nothing went on from still names its method.
	Suffices func(start []byte) bool
	Spaces   bool // a middle part may hold spaces
}

// UnknownClass is the class of a frame that its grammar refused. Its method is the frame's text, so that it is not lost.
const UnknownClass = "<unknown>"

// Parse reads a frame that was located. That costs ten times a look-up, so each text is read once.
func (d *Dialect) Parse(frame []byte) Frame {
	return d.cache.Get(frame, func() Frame {
		cleaned := text.Trim(text.Clean(frame))
		if !utf8.Valid(cleaned) {
			cleaned = bytes.ToValidUTF8(cleaned, []byte("\ufffd"))
		}
		for _, form := range d.frames {
			if f, ok := form.parse(cleaned); ok {
				return f
			}
		}
		const longestShown = 200
		return Frame{Class: UnknownClass, Method: strings.ToValidUTF8(string(text.Head(cleaned, longestShown)), "")}
	})
}

// IsTypical reports whether a doubtful frame may start a stack together with two more.
func (d *Dialect) IsTypical(frame []byte) bool { return d.typical != nil && d.typical(d.Parse(frame)) }

// Complete returns a frame with what it leaves to the frame above it.
func (d *Dialect) Complete(frame, above []byte) []byte {
	if d.ditto == nil {
		return frame
	}
	return d.ditto(frame, above)
}

// ParseAside reads a line that the dialect prints among its frames.
func (d *Dialect) ParseAside(body []byte) (Detail, bool) {
	if d == nil {
		return Detail{}, false
	}
	return parseFirst(d.asides, text.Trim(body))
}

// Nothing tells the dialect of a thread before its frames, so those of all are tried.
var threads, details = func() (threads []form[Thread], details []form[Detail]) {
	for _, d := range dialects {
		threads, details = append(threads, d.threads...), append(details, d.details...)
	}
	return threads, details
}()

// ParseThread reads the header of a thread.
func ParseThread(body []byte) (Thread, bool) { return parseFirst(threads, withoutQuoting(body)) }

// ParseDetail reads a line that tells more of a thread.
func ParseDetail(body []byte) (Detail, bool) {
	if body = withoutQuoting(body); !text.HasPrefix(body, "0x") {
		body = prefix.SkipCounter(body)
	}
	return parseFirst(details, body)
}

func withoutQuoting(body []byte) []byte {
	isQuoting := func(c byte) bool { return text.IsSpace(c) || c == '>' || c == '`' }
	body = body[text.Skip(body, 0, isQuoting):]
	return body[:text.SkipBack(body, len(body), func(c byte) bool { return text.IsSpace(c) || c == '`' })]
}

// LocateStart finds the first part of a frame among the dialect's lines.
func (d *Dialect) LocateStart(line []byte) (Match, bool) {
	if d == nil || d.Wrapping == nil || d.Wrapping.starts == nil {
		return LocateStart(line)
	}
	m, found := d.Wrapping.starts(line)
	m.Dialect = d
	return m, found
}
