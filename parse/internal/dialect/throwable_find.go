package dialect

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/prefix"
	"github.com/whyloop/whyloop/parse/internal/text"
)

// FindHeader finds the first name of a throwable that stands in a line as a header would, and not as a word in a sentence.
func FindHeader(body []byte) (Header, bool) {
	glued := 0
	for at := range text.Positions(body, 'E') {
		var end int
		switch {
		case text.HasPrefix(body[at:], "Exception"):
			end = at + len("Exception")
		case text.HasPrefix(body[at:], "Error"):
			end = at + len("Error")
		case text.HasPrefix(body[at:], "ERROR] ") && text.HasSuffix(text.TrimRight(body), "» StackOverflow"): // Surefire's summary
			return Header{Type: []byte("java.lang.StackOverflowError"), Before: body, Sure: true}, true
		default:
			continue
		}
		// A name may be glued to its second copy, where line breaks were lost.
		if end < len(body) && isClassName(body[end]) && body[end] != '.' {
			if text.HasPrefix(body[end:], "java.") {
				glued = end
			}
			continue
		}
		const longestName = 512
		start := max(glued, at-longestName)
		start += text.SkipBack(body[start:], at-start, isClassName)
		if h, ok := headerAt(body, text.Skip(body, start, func(c byte) bool { return c == '.' }), at, end); ok {
			return h, true
		}
	}
	return Header{}, false
}

// headerAt judges the name body[start:end], whose last word starts at word.
func headerAt(body []byte, start, word, end int) (Header, bool) {
	if start == word { // the bare word
		return Header{}, false
	}
	h := Header{Type: body[start:end], Before: body[:start]}
	const longestPrefix = 4096 // beyond it, only a plain header counts, which keeps a line of many names linear
	if start <= longestPrefix && h.parseReport(body[end:]) {
		return h, true
	}
	after, folded := cutFold(body[end:])
	if text.HasSuffix(h.Before, "*") && len(after) <= longestFrame {
		after = hiveCounts().ReplaceAll(after, nil)
	}
	message, follows := messageAfter(after)
	qualified := text.Has(h.Type, '.') && !text.IsUpper(h.Type[0]) || text.HasSuffix(h.Type, ".StackOverflowError")
	overflow := string(h.Type) == "StackOverflowError"
	if start > longestPrefix && (!follows || !qualified && !overflow) {
		return Header{}, false
	}
	h.Message, h.Folded = message, folded
	if h.parseBefore(); !follows { // a line that starts with the name is a header in any wording, if frames follow
		h.Message = text.Trim(after)
		if text.HasSuffix(h.Before, "exception '") && text.HasPrefix(after, "'") { // as Netty reports one
			h.Message = nil
			return h, qualified
		}
		return h, qualified && h.Leads && text.HasPrefix(after, " ")
	}
	if text.HasAnySuffix(h.Before, `,"`, `;"`) { // a CSV cell doubles its quotes
		h.Message = bytes.ReplaceAll(h.Message, []byte(`""`), []byte(`"`))
	}
	h.Sure = qualified && (h.Leads || h.Caption != NoCaption || h.Thread != nil || endsPrefix(h.Before) || text.HasSuffix(h.Before, "Resolved [")) || overflow && h.Leads && text.HasPrefix(body[end:], ":")
	return h, qualified || overflow || h.Leads
}

// parseReport recognises the tools that report a throwable in words of their own.
func (h *Header) parseReport(after []byte) bool {
	const handler = ` thrown from the UncaughtExceptionHandler in thread "`
	switch {
	case text.HasPrefix(after, handler):
		h.Thread = bytes.TrimSuffix(text.TrimRight(after[len(handler):]), []byte(`"`))
	case text.HasSuffix(h.Before, " error (") && text.HasAnyPrefix(after, ") at ", ") compiling ", ") macroexpanding "), // Clojure
		text.HasSuffix(h.Before, "Exception occurred: "), // jdb
		text.HasSuffix(h.Before, "exception ") && text.HasPrefix(after, "))") && text.Contains(h.Before, "(Suspended ("):
	case text.HasSuffix(h.Before, "{:type ") || text.HasSuffix(h.Before, " :type "): // a cause in Clojure's data
		return true
	default:
		return false
	}
	h.Sure = true
	return true
}

// parseBefore takes the thread and the caption out of the text before the name.
func (h *Header) parseBefore() {
	before := text.TrimRight(h.Before)
	if hash := len(before) - len("<#3fa2c1d0>"); hash >= 0 && text.HasPrefix(before[hash:], "<#") {
		before = text.TrimRight(before[:hash])
	}
	if text.HasSuffix(before, `"`) {
		if last := bytes.LastIndex(before, []byte(uncaught)); last >= 0 && last+len(uncaught) < len(before) {
			first := bytes.Index(before, []byte(uncaught))
			if first == last { // with two names, either may be this throwable's
				h.Thread = before[last+len(uncaught) : len(before)-1]
			}
			before = before[:first]
			h.Before = before
		}
	}
	for _, c := range captions {
		if text.HasSuffix(before, c.words) {
			before = before[:len(before)-len(c.words)]
			h.Caption, h.Before = c.caption, before
			break
		}
	}
	h.Leads = !prefix.HasWords(before)
}

// endsPrefix reports whether text ends as prefixes and labels do, rather than in mid-sentence.
func endsPrefix(before []byte) bool {
	if text.HasAnySuffix(before, `,"`, "]", "\t", "  ") {
		return true
	}
	before = text.TrimRight(before)
	last := text.SkipBack(before, len(before), func(c byte) bool { return !text.IsSpace(c) })
	word := before[last:]
	isTime := prefix.StartsWithTime(word) || !prefix.HasWords(word) && text.Has(word, ':')
	return isTime || text.HasAnySuffix(before, ":", "]", ")", "|", "-", ">", "：") || prefix.IsLevel(word)
}

// IsHeader reports whether a line may be the header of a throwable or of a thread.
func IsHeader(body []byte) bool {
	if _, named := FindHeader(body); named {
		return true
	}
	_, thread := ParseThread(body)
	return thread
}
