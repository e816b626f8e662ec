package assemble

import (
	"bytes"
	"slices"
	"strings"

	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/prefix"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// These tests keep stacks apart where no header that we know stands between them. Joined, they would look like a loop.
// An overflow gets the benefit of the doubt, since even main may call itself.

func (s *source) isOverflow() bool { return strings.HasSuffix(s.Stack().Type, "StackOverflowError") }

func (s *source) isAtBottom() bool {
	if !dialect.MayBeBottom(s.Last()) {
		return false
	}
	frame := s.dialect.Parse(s.Last())
	return frame.IsBottom()
}

// isOverBefore reports whether a frame starts another stack, though at most blank lines lie between them.
func (s *source) isOverBefore(at *arrival) bool {
	const shallowest = 5 // a shorter one is more likely a turn of a loop through main
	if s.isOverflow() || !s.isAtBottom() {
		return false
	}
	return s.spaced && s.streak > 1 || s.Stack().Role == trace.Bare && s.Len() >= shallowest && s.StartsWith(at.frame, at.dialect)
}

// isOverAbove reports whether a frame starts another stack, below lines that hold no header.
func (s *source) isOverAbove(lines []candidate, at *arrival) bool {
	known, prose := s.Holds(at.frame, at.dialect), slices.ContainsFunc(lines, isProse)
	switch {
	case s.dialect != at.dialect, len(lines) > 0 && (s.Ended() || isLabel(lines[len(lines)-1])):
		return true
	case s.isOverflow() && known || len(lines) == 0:
		return false
	case s.isAtBottom(), prose && s.Stack().Role != trace.Thrown && s.Stack().Type == "" && !known:
		return true
	case s.isOverflow():
		return false
	}
	_, worded := wordedHeader(lines)
	logged := slices.ContainsFunc(lines, func(c candidate) bool { return prefix.IsLogged(c.body) })
	listed := s.Len() == 1 && slices.ContainsFunc(lines, isPhrase) // as Guice's errors are, each with its place
	return worded || (logged || listed) && s.FirstRecurs(at.frame, at.dialect)
}

var phrase = text.Pattern(`^[ \t]*\pL+ \pL`)

func isPhrase(c candidate) bool { return phrase().Match(c.body) }

// isLabel reports whether a line announces a stack from its top, as each section of a crash report does.
func isLabel(c candidate) bool {
	return text.HasAnySuffix(bytes.ToLower(text.Trim(c.body)), "stacktrace:", "stack trace:", "stacktrace = [")
}

var title = text.Pattern(`^\pL[\pL\d -]*$`)

// isTitle reports whether a line is a name alone, as crash consoles give each thread.
func isTitle(c candidate) bool {
	return title().Match(text.Trim(c.body)) && string(text.Trim(c.body)) != "at"
}

// isProse tells a person's words from a logger's line, and from the end of a line that was wrapped.
func isProse(c candidate) bool {
	body := text.Trim(c.body)
	if _, doubtful := dialect.Locate(body); doubtful || isAside(body) || prefix.IsLogged(body) {
		return false
	}
	return bytes.Count(body, []byte(" ")) > 1 || text.HasSuffix(body, ":") || !text.IsASCII(body)
}

// wordedHeader finds a throwable that prints itself in its own words, since the last line of a logger.
func wordedHeader(lines []candidate) (trace.Heading, bool) {
	for _, c := range slices.Backward(lines) {
		if h, found := dialect.ParseWorded(c.body); found {
			return headingOf(h), true
		}
		if prefix.IsLogged(c.body) {
			break
		}
	}
	return trace.Heading{}, false
}

// confirmWorded takes those words for the header if the stack is whole. Else they may be a poster's, above part of an overflow.
func (s *source) confirmWorded() {
	if s.worded.Type != "" && s.Stacks() == 1 && s.Stack().Role == trace.Bare && len(s.Stack().Gaps) == 0 && s.isAtBottom() {
		*s.Stack() = s.worded
	}
}

// nameFromBelow gives bare frames the overflow that the next line names, as sbt does. It is undone if frames follow that line.
func (s *source) nameFromBelow(e *entry, body []byte) {
	if h, _ := dialect.FindHeader(body); h.Sure && h.Caption == dialect.NoCaption && text.HasSuffix(h.Type, "StackOverflowError") {
		s.Stack().Role, s.Stack().Type = trace.Thrown, string(h.Type)
		s.namedBelow, e.namesFramesAbove = true, true
	}
}

// outlasts reports whether another thread's header fell into an overflow, whose frames plainly go on.
func (s *source) outlasts(h dialect.Header, at *arrival) bool {
	const deep, jvmCap = 64, 1024
	return s.Stacks() > 0 && s.isOverflow() && string(h.Type) != s.Stack().Type && !s.spaced &&
		s.Len() >= deep && s.Len() < jvmCap && len(s.Stack().Gaps) == 0 && !s.Ended() && s.Holds(at.frame, at.dialect)
}
