package assemble

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/row"
	"github.com/whyloop/whyloop/parse/internal/scan"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// These are the short ways, for the rows that make up nearly all of a large log.
// Each does what Row would, or reports false and does nothing.

// Extend takes plain frames in bulk, below a plain frame.
func (a *Assembler) Extend(rows []byte, run scan.Run, breaks scan.Breaks, span trace.Span) bool {
	s, src := a.top, a.top.last
	if !s.adjacent || len(s.sources) > 1 || src.streak < max(run.Period, 1) || len(src.key()) > 0 ||
		src.Len()+run.Count > trace.MaxFrames || src.Bytes() > maxTraceBytes/2 {
		return false
	}
	src.Rows(rows, run, breaks, span)
	src.streak += run.Count
	if src.lastLine = span.Line; breaks == scan.LineFeeds {
		src.lastLine += run.Count - 1
	}
	return true
}

// Follow takes a line that is a plain frame, behind the same prefix as an earlier one.
func (a *Assembler) Follow(line []byte, span trace.Span) bool {
	return !a.top.fragment.open && a.top.follow(nil, line, span)
}

func (s *sorter) follow(stream, line []byte, span trace.Span) bool {
	if len(s.sources) > fewSources {
		return false
	}
	for _, src := range s.sources {
		if start := src.lead.Match(line); start > 0 && src.streak > 0 && (s.streamed == 0 && len(stream) == 0 || bytes.Equal(src.stream(), stream)) && dialect.IsPlain(line[start:]) {
			s.addFrame(src, line[start:], dialect.Printed, span)
			s.sighted(src, span.Line)
			src.shifting = false
			return true
		}
	}
	return false
}

// Pass measures the unmarked lines at the start that are of other sources than the few that are open.
// They matter only to a trace that starts soon after, so the caller may put them off, and then hand them to Recall.
func (a *Assembler) Pass(lines []byte, number int) (length, count int) {
	s := a.top
	if a.unwound.Busy() || s.longestKey == 0 || s.streamed > 0 || len(s.sources) > fewSources || s.recent.held > 0 ||
		s.last != nil && s.last.shifting || s.fragment.open || s.awaited.Object != "" {
		return 0, 0
	}
	for left := sweepLines - 1 - int(uint(number-1)%sweepLines); length < len(lines) && count < left; count++ {
		line := lines[length:]
		if line = line[:bytes.IndexByte(line, '\n')]; len(line) < scan.ShortLine {
			break
		}
		if in := s.lanes.of(line, s.longestKey); in.known != s.roster || in.owner != nil || s.mayBeRemark(line, number+count) || row.MayBeChatty(line) {
			break
		}
		length += len(line) + 1
	}
	s.adjacent = s.adjacent && count == 0
	return length, count
}

// NeedsNoContext reports whether frames with no prefix below these two rows would look no further back.
func NeedsNoContext(logged, header []byte) bool {
	h, named := row.ParseName(header)
	return named && text.HasAnySuffix(h.Type, "Exception", "Error") && row.StartsWithTime(logged)
}

// Reach is how many lines back a trace that starts now could look.
func (a *Assembler) Reach() int { return scan.Context * (len(a.top.sources) + 1) }

// Rewind says which line the next row is of, when it is one that was passed and has a carrier.
func (a *Assembler) Rewind(line int) { a.line = line }

// Recall takes a line with no carrier that was passed. It must stay as it is until Detach.
func (a *Assembler) Recall(line []byte, number int) { a.top.recent.borrow(line, 0, number, 0) }

// Skim takes a line with no carrier, frame or header, if it is a logger's that follows another,
// or is of a source with no open trace. The line must stay as it is until Detach.
func (a *Assembler) Skim(line []byte, number int) bool {
	s, owner, body := a.top, 0, line
	if a.unwound.Busy() || s.fragment.open || s.awaited.Object != "" || s.recent.held > 0 && s.recent.overdue(1) || s.recent.crowded(len(line)) {
		return false
	}
	var src *source
	if len(s.sources) > 0 {
		if s.last != nil && s.last.shifting || row.MayBeChatty(line) {
			return false
		}
		if src = s.ownerOf(nil, line); src != nil {
			if body = src.prefix.Strip(line); src.strays == 0 || src.skipping > 0 || !row.StartsWithTime(body) {
				return false
			}
			owner, src.lastLine = src.id, number
		} else if s.mayBeRemark(line, number) {
			return false
		}
	}
	if _, cut := s.cutFirstFrame(line); cut {
		return false
	}
	s.adjacent = false
	s.recent.borrow(line, len(line)-len(body), number, owner)
	if src != nil {
		s.count(src)
	}
	return true
}

// Detach copies what Skim was lent.
func (a *Assembler) Detach() {
	s := a.top
	if len(s.sources) > 0 {
		s.recent.detach(s.recent.first) // the horizon recedes if another source opens
	} else {
		s.recent.detach(s.horizon())
	}
}
