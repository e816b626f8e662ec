package pipeline

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/trace"
)

// passed is the latest stretches of other sources' lines that stood between the frames of an open trace.
// In interleaved logs these outnumber the frames, and most are too old to matter by the time anything else happens.
type passed struct {
	lines       []byte // the block
	offset      int64
	stretches   [128]stretch // more than the assembler's reach in lines
	first, next uint
}

type stretch struct{ start, end, line int }

// pass puts off as many of the unmarked lines in [start, end) as it can, and returns where the rest start.
func (s *Stage) pass(start, end int) int {
	p := &s.passed
	if s.unwrapper.Busy() {
		return start
	}
	length, count := s.assembler.Pass(p.lines[start:end], s.line+1)
	if count > 0 {
		next := &p.stretches[p.next%uint(len(p.stretches))]
		next.start, next.end, next.line = start, start+length, s.line+1
		p.next++
		s.line += count
	}
	return start + length
}

// recall reads the lines that were put off, as far back as they can matter.
func (s *Stage) recall() {
	p := &s.passed
	if p.first == p.next {
		return
	}
	const size = uint(len(p.stretches))
	from, horizon := p.next-1, s.line-s.assembler.Reach()
	for from > p.first && p.next-from < size && p.stretches[from%size].line > horizon {
		from--
	}
	for ; from < p.next; from++ {
		s.recallStretch(p.stretches[from%size])
	}
	p.first = p.next
	s.assembler.Rewind(s.line)
}

func (s *Stage) recallStretch(in stretch) {
	lines := s.passed.lines
	bare := s.unwrapper.Bare(lines[in.start:in.end])
	for at, number := in.start, in.line; at < in.end; number++ {
		end := at + bytes.IndexByte(lines[at:], '\n')
		if bare {
			s.assembler.Recall(lines[at:end], number)
		} else {
			s.assembler.Rewind(number)
			s.readLine(lines[at:end], trace.Span{Line: number, Start: s.passed.offset + int64(at), End: s.passed.offset + int64(end+1)}, true)
		}
		at = end + 1
	}
}
