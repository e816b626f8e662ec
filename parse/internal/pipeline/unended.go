package pipeline

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/carrier"
	"github.com/whyloop/whyloop/parse/internal/lex"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// unended is a line that the last block did not end.
type unended struct {
	text    []byte
	start   int64
	refused bool   // it is too long
	above   []byte // the last lines that were skipped before it
}

func (p *Pipeline) extendLine(more []byte) {
	u := &p.unended
	for len(more) > 0 && !u.refused {
		n := min(len(more), carrier.MaxRecord+1-len(u.text))
		u.text, more = append(u.text, more[:n]...), more[n:]
		if len(u.text) > carrier.MaxRecord {
			p.shortenLine()
		}
	}
}

// shortenLine reads the first records of an export on one line, or drops the hole that a truncated log's writer left.
func (p *Pipeline) shortenLine() {
	p.readAbove()
	u := &p.unended
	done := len(u.text)
	if u.text[done-1] != 0 {
		done = carrier.RecordsEnd(u.text)
		if done == 0 {
			p.warn(trace.Warning{Line: p.line + 1, Message: carrier.TooLong("line"), Unread: true})
			u.text, u.refused = nil, true
			return
		}
		p.lexer.Line(u.text[:done], trace.Span{Line: p.line + 1, Start: u.start, End: u.start}, true)
		p.release()
	}
	u.text, u.start = u.text[:copy(u.text, u.text[done:])], u.start+int64(done)
}

// readAbove reads the lines that were skipped after all. Their text stays as it is until the next block has been read.
func (p *Pipeline) readAbove() {
	u := &p.unended
	first := trace.Span{Line: p.line + 1 - bytes.Count(u.above, []byte("\n")), Start: u.start - int64(len(u.above))}
	p.lexLines(u.above, first, false)
	u.above = u.above[:0]
}

// endLine reads the line, which ends at an offset, unless those above it were skipped and no trace starts in it or soon after.
// Its text stays as it is until the next line is extended.
func (p *Pipeline) endLine(end int64, traceFollows bool) {
	u := &p.unended
	marked := p.tuning.Unfiltered || lex.Marks(u.text)
	holdsTrace := marked && carrier.HoldsTrace(u.text)
	if !holdsTrace && (marked || traceFollows) {
		p.readAbove()
	}
	if p.nextLine(); holdsTrace {
		p.assembler.Forget()
	}
	if marked || len(u.above) == 0 {
		p.lexer.Line(u.text, trace.Span{Line: p.line, Start: u.start, End: end}, marked)
	}
	u.text, u.refused = u.text[:0], false
	const keptBytes = 1 << 20
	if cap(u.text) > keptBytes {
		u.text = nil
	}
}
