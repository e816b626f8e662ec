package pipeline

import (
	"github.com/whyloop/whyloop/parse/internal/carrier"
	"github.com/whyloop/whyloop/parse/internal/lex"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// unended is a line that the last block did not end.
type unended struct {
	text    []byte
	start   int64
	refused bool // it is too long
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

// endLine reads the line, which ends at an offset. Its text stays as it is until the next line is extended.
func (p *Pipeline) endLine(end int64) {
	u := &p.unended
	marked := p.tuning.Unfiltered || lex.Marks(u.text)
	p.startLine(marked && carrier.HoldsTrace(u.text))
	p.lexer.Line(u.text, trace.Span{Line: p.line, Start: u.start, End: end}, marked)
	u.text, u.refused = u.text[:0], false
	const keptBytes = 1 << 20
	if cap(u.text) > keptBytes {
		u.text = nil
	}
}
