package pipeline

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/assemble"
	"github.com/whyloop/whyloop/parse/internal/carrier"
	"github.com/whyloop/whyloop/parse/internal/scan"
	"github.com/whyloop/whyloop/parse/internal/trace"
	"github.com/whyloop/whyloop/parse/internal/vector"
)

// readMarked reads the marked lines of a block, a few above each, and all lines while a trace is open.
func (s *Stage) readMarked(lines []byte, marks []scan.Mark, offset int64, full bool) {
	if s.tuning.NoGate {
		s.readEach(lines, offset)
		return
	}
	at, firstLine := 0, s.line
	s.passed.lines, s.passed.offset = lines, offset
	for i := range marks {
		mark := &marks[i]
		prefetch(lines, marks[i:])
		if at < mark.Start {
			if at = s.pass(at, mark.Start); at < mark.Start {
				s.readQuiet(lines, at, mark, firstLine+mark.Line, offset, full && i == len(marks)-1)
			}
		}
		at = mark.End
		span := trace.Span{Line: s.line + 1, Start: offset + int64(mark.Start), End: offset + int64(mark.End)}
		switch marked := lines[mark.Start:mark.End]; {
		case mark.Count == 0 && len(marked) > 0:
			s.readTelling(marked[:len(marked)-1], span)
		case mark.Count > 0 && !s.unwrapper.Busy() && s.assembler.Extend(marked, mark.Run, scan.LineFeeds, span):
			s.line += mark.Count
		default:
			s.readEach(marked, span.Start)
		}
	}
	s.recall()
	s.passed.lines = nil
}

// prefetch asks for the lines around a mark that is soon due. Another core may have scanned them, and have them in its cache.
func prefetch(lines []byte, marks []scan.Mark) {
	const ahead, above, within = 3, 1024, 256
	if ahead < len(marks) {
		soon := &marks[ahead]
		vector.Prefetch(lines[max(marks[ahead-1].End, soon.Start-above):min(soon.End, soon.Start+within)])
	}
}

// postponed is the last lines of a full block, which matter only if the next block has a mark near its start.
type postponed struct {
	lines  []byte
	offset int64
}

func (s *Stage) readPostponed() {
	if lines := s.postponed.lines; len(lines) > 0 {
		s.line -= scan.Context
		s.readEach(lines, s.postponed.offset)
		s.postponed.lines = lines[:0]
	}
}

// readQuiet reads as many of the unmarked lines from at on as could matter.
func (s *Stage) readQuiet(lines []byte, at int, mark *scan.Mark, markLine int, offset int64, postpone bool) {
	for at < mark.Start && s.busy() {
		at += s.skim(lines[at:mark.Start], offset+int64(at))
		at = s.pass(at, mark.Start)
	}
	if at == mark.Start || carrier.HoldsTrace(lines[mark.Start:mark.End]) {
		s.line = markLine
		return
	}
	if markLine-s.line > scan.Context {
		if at, s.line = mark.Context, markLine-scan.Context; postpone {
			s.postponed = postponed{append(s.postponed.lines[:0], lines[at:]...), offset + int64(at)}
			s.line = markLine
			return
		}
		if above := mark.Above; s.standsAlone(lines[above:], mark.Start-above, mark.End-above) {
			at, s.line = above, markLine-1
		}
	}
	for at < mark.Start {
		at += s.skim(lines[at:mark.Start], offset+int64(at))
	}
}

// standsAlone reports whether lines start with the log message, header and first frame of a trace that needs no more context.
func (s *Stage) standsAlone(lines []byte, header, frame int) bool {
	_, plain := scan.LineFeeds.Next(lines[frame:])
	return plain > 0 && assemble.NeedsNoContext(lines[:header], lines[header:frame-1]) && s.unwrapper.Bare(lines[:frame-1])
}

func (s *Stage) busy() bool { return s.assembler.Busy() || s.unwrapper.Busy() }

// skim reads the first few of these unmarked lines, and returns their length. It checks them for carriers all at once.
func (s *Stage) skim(lines []byte, offset int64) (at int) {
	const window = 1024
	s.recall()
	if len(lines) > window {
		lines = lines[:window+bytes.IndexByte(lines[window:], '\n')+1]
	}
	for bare := s.unwrapper.Bare(lines); at < len(lines); {
		end := at + bytes.IndexByte(lines[at:], '\n')
		line := lines[at:end]
		quiet := scan.IsQuiet(bytes.TrimSuffix(line, []byte("\r")))
		if s.nextLine(); !quiet || !bare || !s.assembler.Skim(line, s.line) {
			s.readLine(line, trace.Span{Line: s.line, Start: offset + int64(at), End: offset + int64(end+1)}, quiet)
			bare = bare && !s.unwrapper.Busy()
		}
		s.assembler.EndLine()
		if at = end + 1; !bare && !s.busy() { // the long way is too slow to go on for nothing
			break
		}
	}
	return at
}

func (s *Stage) readTelling(line []byte, span trace.Span) {
	if s.nextLine(); s.tuning.NoGate || s.unwrapper.Busy() || !s.assembler.Follow(line, span) {
		s.recall()
		s.readLine(line, span, false)
	}
	s.assembler.EndLine()
}

// readUnscanned judges a line as the gate would, so that where a block happens to end makes no difference.
func (s *Stage) readUnscanned(line []byte, span trace.Span) {
	if s.tuning.NoGate || scan.Marks(line) || !scan.IsQuiet(bytes.TrimSuffix(line, []byte("\r"))) {
		s.readTelling(line, span)
		return
	}
	s.nextLine()
	s.recall()
	s.readLine(line, span, true)
	s.assembler.EndLine()
}

// readEach reads whole lines one by one.
func (s *Stage) readEach(lines []byte, offset int64) {
	for line := range bytes.Lines(lines) {
		s.readUnscanned(line[:len(line)-1], trace.Span{Line: s.line + 1, Start: offset, End: offset + int64(len(line))})
		offset += int64(len(line))
	}
}

func (s *Stage) nextLine() {
	s.line++
	s.assembler.Advance(s.line)
}

func (s *Stage) readLine(line []byte, span trace.Span, quiet bool) {
	if !quiet && carrier.HoldsTrace(line) {
		s.assembler.Forget()
	}
	s.row = carrier.Row{}
	s.row.Text, s.row.Span, s.row.Raw, s.row.Quiet = line, span, true, quiet
	s.unwrapper.Line(&s.row)
}
