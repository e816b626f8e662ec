package assemble

import (
	"bytes"
	"slices"

	"github.com/whyloop/whyloop/parse/internal/carrier"
	"github.com/whyloop/whyloop/parse/internal/row"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// begin ends the source's trace and starts the clues of the next.
func (s *sorter) begin(r *carrier.Row, src *source, line int, at *arrival, above []candidate) {
	prefix := src.Clues.Prefix
	if at != nil {
		prefix = clue(at.prefix)
	}
	s.end(src)
	src.Clues = trace.Clues{Line: line, Prefix: prefix, Above: logLine(above), Record: keepRecord(r.Record)}
	if len(above) > 0 {
		src.Clues.AboveTime = above[len(above)-1].time
	}
}

// logLine returns the log message above a header. Some loggers put its time, or its thread, on a row above that.
func logLine(above []candidate) string {
	const maxRows = 3
	var rows [][]byte
	for _, c := range slices.Backward(above) {
		if isAside(c.body) {
			continue
		}
		if rows = append(rows, text.Trim(c.body)); row.IsLogged(c.body) && !text.HasAnyPrefix(c.body, "SEVERE: ", "WARNING: ", "INFO: ") || len(rows) == maxRows {
			break
		}
	}
	if len(rows) == 1 {
		return clue(rows[0])
	}
	slices.Reverse(rows)
	return clue(bytes.Join(rows, []byte("\n")))
}

func (s *sorter) beginThrowable(r *carrier.Row, src *source, rows []candidate, o opening, at *arrival) {
	// Headers with no frames between them are one trace as far as captions link them.
	chain := []opening{o}
	for o.header.Caption != row.NoCaption {
		if o = findOpening(rows[:o.at], false); o.kind != throwableOpening {
			break
		}
		chain = append(chain, o)
	}
	slices.Reverse(chain)
	for i, link := range chain {
		c, end := rows[link.at], len(rows)
		if i+1 < len(chain) {
			end = chain[i+1].at
		}
		if link.header.Caption == row.NoCaption || src.Stacks() == 0 {
			s.beginThrown(r, src, rows[:link.at], c, link.header, at)
		} else {
			s.beginLinked(src, link.header, row.Indent(c.body), c.span.Line)
		}
		if s.recent.use(c.entry); link.header.Folded > 0 {
			src.Gap(link.header.Folded, false)
		}
		s.readMessage(src, rows[link.at+1:end])
	}
}

func (s *sorter) beginThrown(r *carrier.Row, src *source, above []candidate, c candidate, h row.Header, at *arrival) {
	s.begin(r, src, c.span.Line, at, above)
	src.Clues.Before, src.Clues.Thread = clue(h.Before), string(h.Thread)
	src.Begin(headingOf(h), 0)
	// A log message that names the throwable is no second header.
	for _, c := range slices.Backward(above) {
		if isAside(c.body) {
			continue
		}
		if c.held {
			if named, _ := row.FindHeader(c.body); !named.Leads && named.Thread == nil {
				s.recent.use(c.entry)
			}
		}
		break
	}
}

// readMessage reads the rows between a header and its frames.
func (s *sorter) readMessage(src *source, rows []candidate) {
	var message []byte
	kept, ended := 0, false
	for _, c := range rows {
		s.recent.use(c.entry)
		m, marker := row.ParseMarker(c.body)
		switch body := text.Trim(c.body); {
		case text.Contains(body, foldsWords):
		case marker && !text.IsName(body[0]):
			s.mark(src, m, c.span)
		case row.IsMarkup(c.body):
			message = append(message, '\n')
		case ended || row.IsLogged(c.body) || text.HasAnyPrefix(body, ":at", ":trace", ":message", ":data"):
			ended = true
		default:
			message = append(append(message, '\n'), text.TrimRight(c.body)...)
			kept = len(message)
		}
	}
	src.Extend(message[:kept])
}
