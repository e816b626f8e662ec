package assemble

import (
	"bytes"
	"slices"

	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/prefix"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/token"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// begin ends the source's trace and starts the clues of the next.
func (l *log) begin(t *token.Token, src *source, line int, at *arrival, above []candidate) {
	before, clues := src.Clues.Prefix, &src.Clues
	l.end(src)
	clues.Line, clues.Prefix, clues.Above = line, before, logLine(above)
	if at != nil {
		clues.Prefix = trace.Clip(at.before)
	}
	if t.Record != nil {
		clues.Record = *t.Record
	}
	if len(above) > 0 && above[len(above)-1].record != nil {
		clues.AboveTime = above[len(above)-1].record.Time
	}
}

// beginBare starts frames that have no header. Those of an hs_err file are the thread that crashed.
func (l *log) beginBare(t *token.Token, src *source, above []candidate, at *arrival) {
	l.begin(t, src, t.Span.Line, at, above)
	if at.dialect != dialect.CrashLog {
		src.Begin(trace.Heading{Role: trace.Bare}, 0)
		src.worded, _ = wordedHeader(above)
		return
	}
	src.Begin(trace.Heading{Role: trace.Thread, Type: l.incident.Throwable}, 0)
	src.Clues.Thread, src.Clues.Above, l.incident = l.incident.Thread, "", dialect.Incident{}
}

// beginLinked starts the stack of a cause or of a suppressed throwable.
func (l *log) beginLinked(src *source, h dialect.Header, indent, line int) {
	const maxStacks, maxChainBytes = 20_000, 32 << 20
	if src.Stacks() == maxStacks || src.Bytes() > maxChainBytes && src.Stacks() > 1 {
		l.warn(line, "a chain of causes is over the limit of 20,000 throwables or 32 MiB; it goes on as another trace")
		clues := src.Clues
		l.end(src)
		src.Clues, src.Clues.Line = clues, line
	}
	src.endRepeated()
	src.confirmWorded()
	if heading := headingOf(h); h.Caption == dialect.WrappedBy {
		heading.Role = trace.Cause // until the chain is turned round
		src.Wrap(heading)
	} else {
		src.Begin(heading, indent)
	}
	src.state, src.strays, src.streak, src.full, src.spaced = afterHeader, 0, 0, false, false
}

func headingOf(h dialect.Header) trace.Heading {
	heading := trace.Heading{Type: string(h.Type), Message: string(h.Message)}
	switch h.Caption {
	case dialect.CausedBy:
		heading.Role = trace.Cause
	case dialect.Suppressed:
		heading.Role = trace.Suppressed
	case dialect.NoCaption, dialect.WrappedBy:
	}
	return heading
}

// logLine returns the log message above a header. Some loggers put its time, or its thread, on a line above that.
func logLine(above []candidate) string {
	const mostLines = 3
	lines := make([][]byte, 0, mostLines)
	for _, c := range slices.Backward(above) {
		if isAside(c.body) {
			continue
		}
		lines = append(lines, text.Trim(c.body))
		if prefix.IsLogged(c.body) && !text.HasAnyPrefix(c.body, "SEVERE: ", "WARNING: ", "INFO: ") || len(lines) == mostLines {
			break
		}
	}
	slices.Reverse(lines)
	return trace.Clip(bytes.Join(lines, []byte("\n")))
}

func (l *log) readThrowable(t *token.Token, src *source, lines []candidate, o opening, at *arrival) {
	// Headers with no frames between them are one trace as far as captions link them.
	chain := []opening{o}
	for o.header.Caption != dialect.NoCaption {
		o = findOpening(lines[:o.at], false)
		if o.kind != throwableOpening {
			break
		}
		chain = append(chain, o)
	}
	slices.Reverse(chain)
	for i, link := range chain {
		c, end := lines[link.at], len(lines)
		if i+1 < len(chain) {
			end = chain[i+1].at
		}
		if link.header.Caption == dialect.NoCaption || src.Stacks() == 0 {
			l.beginThrown(t, src, lines[:link.at], c, link.header, at)
		} else {
			l.beginLinked(src, link.header, text.Indent(c.body), c.span.Line)
		}
		l.history.use(c.entry)
		if link.header.Folded > 0 {
			src.Gap(link.header.Folded, false)
		}
		l.readMessage(src, lines[link.at+1:end])
	}
}

func (l *log) beginThrown(t *token.Token, src *source, above []candidate, c candidate, h dialect.Header, at *arrival) {
	l.begin(t, src, c.span.Line, at, above)
	src.Clues.Before, src.Clues.Thread = trace.Clip(h.Before), string(h.Thread)
	src.Begin(headingOf(h), 0)
	// A log message that names the throwable is no second header.
	for _, c := range slices.Backward(above) {
		if isAside(c.body) {
			continue
		}
		if c.held {
			if named, _ := dialect.FindHeader(c.body); !named.Leads && named.Thread == nil {
				l.history.use(c.entry)
			}
		}
		break
	}
}

// readMessage reads the lines between a header and its frames.
func (l *log) readMessage(src *source, lines []candidate) {
	var message []byte
	kept, ended := 0, false
	for _, c := range lines {
		l.history.use(c.entry)
		m, marker := dialect.ParseMarker(c.body)
		switch body := text.Trim(c.body); {
		case isFoldNote(body):
		case marker && !text.IsName(body[0]):
			l.addMarker(src, m, c.span)
		case text.IsMarkup(c.body):
			message = append(message, '\n')
		case ended || prefix.IsLogged(c.body) || text.HasAnyPrefix(body, ":at", ":trace", ":message", ":data"):
			ended = true
		default:
			message = append(append(message, '\n'), text.TrimRight(c.body)...)
			kept = len(message)
		}
	}
	src.Extend(message[:kept])
}
