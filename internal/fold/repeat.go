package fold

import (
	"bytes"
	"regexp"
	"strings"
	"sync"

	"github.com/whyloop/whyloop/parse"
)

var (
	// headerLead matches what the JVM prints before the class of a throwable, bare or inside a JSON string.
	headerLead = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:Caused by: |Exception in thread \\?"([^"]*?)\\?" )$`)
	})
	// sharedRow matches a line that stands for the frames shared with the enclosing trace.
	sharedRow = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^[^\n]*\.\.\. \d+ (?:more|common frames omitted)[^\n]*\n`)
	})
)

// replaceWith returns the edits that turn the whole trace into one line. The headers go too, as a header
// without frames would read back as another bug. It returns nil where it cannot tell the trace from the text around it.
func (t *heldTrace) replaceWith(line func(thread string) string) []edit {
	edits := t.replaceHeader(line)
	if edits == nil {
		return nil
	}
	for i, stack := range t.stacks {
		from := 1
		if i > 0 {
			between := t.deleteBetween(t.stacks[i-1], stack)
			if between == nil || stack.Type() == "" {
				return nil
			}
			edits, from = append(edits, between...), 0
		}
		deletions, reached := t.deleteRows(stack, from, printed(stack))
		if reached < printed(stack) {
			return nil
		}
		edits = append(edits, deletions...)
	}
	return append(edits, t.deleteSharedRow(t.stacks[len(t.stacks)-1])...)
}

// replaceHeader puts a line in the place of the first header and its first frame. The line is told which thread the header named.
func (t *heldTrace) replaceHeader(lineFor func(thread string) string) []edit {
	stack := t.stacks[0]
	top, ok := t.row(stack, 0)
	if !ok || stack.Type() == "" {
		return nil
	}
	start, end := t.lineAbove(top.frameStart, t.linesUnderHeader())
	header := t.held.slice(start, end)
	at := bytes.LastIndex(header, []byte(stack.Type()))
	if at < 0 {
		return nil
	}
	thread := ""
	if lead := headerLead().FindSubmatch(header[:at]); lead != nil {
		at, thread = at-len(lead[0]), string(lead[1])
	}
	line := lineFor(thread)
	if end >= top.start {
		return []edit{{start + int64(at), top.frameEnd, line}}
	}
	// Other writers' lines stand between the two. The header's line can be ended only where it is no record.
	suffix := t.held.slice(top.frameEnd, top.end)
	if t.line == 0 || len(bytes.TrimSpace(suffix)) > 0 {
		return nil
	}
	return []edit{{start + int64(at), end, line + string(suffix)}, {start: top.start, end: top.end}}
}

// lineAbove returns the extent of the line that is n lines above offset, or for 0 of the text before it on its own line.
func (t *heldTrace) lineAbove(offset int64, n int) (start, end int64) {
	base := max(t.held.start, offset-stride)
	text := t.held.slice(base, offset)
	from := bytes.LastIndexByte(text, '\n') + 1
	for ; n > 0 && from > 0; n-- {
		text = text[:from]
		from = bytes.LastIndexByte(text[:from-1], '\n') + 1
	}
	if n > 0 {
		return 0, 0
	}
	return base + int64(from), base + int64(len(text))
}

// deleteBetween deletes the rows from one stack to the next: a header, and `... N more` where the upper stack ends so.
// Among the lines of other writers, each must be the only one of its kind. It returns nil where that fails.
func (t *heldTrace) deleteBetween(upper, lower *parse.Stack) []edit {
	start, end := upper.Span(printed(upper)-1).End, lower.Span(0).Start
	between := t.held.slice(start, end)
	isHeader := func(line []byte) bool { return bytes.Contains(line, []byte(lower.Type())) }
	if !bytes.Contains(between, []byte{'\n'}) && isHeader(between) {
		return []edit{{start: start, end: end}} // all within one record
	}
	header, ok := deleteOnlyLine(between, start, isHeader)
	if !ok || !bytes.HasSuffix(between, []byte{'\n'}) {
		return nil
	}
	if upper.Shared() == 0 {
		return []edit{header}
	}
	if shared, ok := deleteOnlyLine(between, start, sharedRow().Match); ok {
		return []edit{shared, header}
	}
	return nil
}

// deleteOnlyLine deletes the one matching line of a text that starts at offset. It fails where there are none, or several.
func deleteOnlyLine(text []byte, offset int64, matches func([]byte) bool) (deletion edit, ok bool) {
	found := 0
	for line := range bytes.Lines(text) {
		if matches(line) {
			deletion, found = edit{start: offset, end: offset + int64(len(line))}, found+1
		}
		offset += int64(len(line))
	}
	return deletion, found == 1
}

// deleteSharedRow deletes the `... N more` that ends a trace, where it surely is this trace's own.
func (t *heldTrace) deleteSharedRow(stack *parse.Stack) []edit {
	last, ok := t.row(stack, printed(stack)-1)
	if !ok || stack.Shared() == 0 || strings.Trim(last.suffix, "\r\n") != "" || last.suffix == "" {
		return nil
	}
	shared := sharedRow().Find(t.held.slice(last.end, t.held.end()))
	if shared == nil || !bytes.HasPrefix(shared, append([]byte(last.prefix), "..."...)) {
		return nil
	}
	return []edit{{start: last.end, end: last.end + int64(len(shared))}}
}
