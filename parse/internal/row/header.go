package row

import (
	"bytes"
	"strings"

	"github.com/whyloop/whyloop/parse/internal/text"
)

// A Caption links a throwable to the one printed above it.
type Caption uint8

// The captions.
const (
	NoCaption Caption = iota
	CausedBy
	Suppressed
	WrappedBy
)

// A Header is the first row of a throwable. Its slices point into the row.
type Header struct {
	Caption               Caption
	Type, Message, Thread []byte
	Before                []byte // the rest of the row, to the left
	Folded                int    // frames that an IDE hid directly below it
	Leads                 bool   // no words stand before it
	Sure                  bool   // it is a header even with no frames below it
}

var captions = []struct {
	words   string
	caption Caption
}{
	{"Caused by:", CausedBy}, {"Caused by", CausedBy}, {"Suppressed:", Suppressed},
	{"caused by:", CausedBy}, {"Caused By:", CausedBy},
	{"Wrapped by:", WrappedBy}, {"Caused:", WrappedBy}, {"[CIRCULAR REFERENCE:", CausedBy},
}

// StartsWithCaption reports whether b starts with a caption, exactly as it is printed.
func StartsWithCaption(b []byte) bool {
	return text.HasPrefix(b, "Caused by: ") || text.HasPrefix(b, "Suppressed: ") || text.HasPrefix(b, "Wrapped by: ")
}

// ParseCaption reads a row that starts with `Caused by:` or its like. What follows is a toString, and so may be anything.
func ParseCaption(body []byte) (Header, bool) {
	start := text.Skip(body, 0, func(c byte) bool { return !text.IsName(c) && c != '[' })
	if start == len(body) || strings.IndexByte("CcSW[", body[start]) < 0 {
		return Header{}, false
	}
	for _, c := range captions {
		if !text.HasPrefix(body[start:], c.words) {
			continue
		}
		rest := text.TrimLeft(body[start+len(c.words):])
		if inside, found := bytes.CutPrefix(rest, []byte("[CIRCULAR REFERENCE:")); found || c.words[0] == '[' {
			rest = bytes.TrimSuffix(text.Trim(inside), []byte("]"))
		}
		h, named := ParseName(rest)
		if !named {
			if h, named = FindHeader(rest); !named || !h.Leads {
				h, named = Header{Message: text.TrimRight(rest)}, false
			}
		}
		h.Caption, h.Before, h.Leads, h.Sure = c.caption, body[:start], true, named
		return h, named || strings.HasSuffix(c.words, ":")
	}
	return Header{}, false
}

// ParseName reads a row that starts with any qualified class name, for the throwables that are not called Exception or Error.
func ParseName(body []byte) (Header, bool) {
	var h Header
	if h.Thread, body = cutThread(text.TrimLeft(body)); text.HasPrefix(body, "<#") { // Logstash's hash
		body = text.TrimLeft(body[bytes.IndexByte(body, '>')+1:])
	}
	end := text.Skip(body, 0, isClassName)
	dot := bytes.LastIndexByte(body[:end], '.')
	if dot <= 0 || dot+1 == end || !text.IsLetter(body[0]) || end < len(text.TrimRight(body)) && body[end] != ':' {
		return Header{}, false
	}
	// An obfuscated class has a letter or two for a name; a file or a host has more.
	if !text.IsUpper(body[dot+1]) && end-dot > 3 {
		return Header{}, false
	}
	h.Type, h.Leads = body[:end], true
	h.Message, _ = messageAfter(body[end:])
	return h, true
}

func isClassName(c byte) bool { return text.IsName(c) && c < 0x80 || c == '.' }

const uncaught = `Exception in thread "`

// cutThread removes the default handler's words. Two threads that die together may both have printed them.
func cutThread(body []byte) (thread, rest []byte) {
	for text.HasPrefix(body, uncaught) {
		name, after, found := bytes.Cut(body[len(uncaught):], []byte(`" `))
		if !found {
			break
		}
		thread, body = name, after
	}
	return thread, body
}

// FindHeader finds the first name of a throwable that stands in a row as a header would, and not as a word in a sentence.
func FindHeader(body []byte) (Header, bool) {
	for from, glued := 0, 0; ; {
		i := bytes.IndexByte(body[from:], 'E')
		if i < 0 {
			return Header{}, false
		}
		at := from + i
		switch from = at + 1; {
		case text.HasPrefix(body[at:], "Exception"):
			from = at + len("Exception")
		case text.HasPrefix(body[at:], "Error"):
			from = at + len("Error")
		case text.HasPrefix(body[at:], "ERROR] ") && text.HasSuffix(text.TrimRight(body), "» StackOverflow"): // Surefire's summary
			return Header{Type: []byte("java.lang.StackOverflowError"), Before: body, Sure: true}, true
		default:
			continue
		}
		// A name may be glued to its second copy, where line breaks were lost.
		if from < len(body) && isClassName(body[from]) && body[from] != '.' {
			if text.HasPrefix(body[from:], "java.") {
				glued = from
			}
			continue
		}
		const longestName = 512
		start := max(glued, at-longestName)
		start += text.SkipBack(body[start:], at-start, isClassName)
		if h, ok := headerAt(body, text.Skip(body, start, func(c byte) bool { return c == '.' }), at, from); ok {
			return h, true
		}
	}
}

// headerAt judges the name body[start:end], whose last word starts at word.
func headerAt(body []byte, start, word, end int) (Header, bool) {
	if start == word { // the bare word
		return Header{}, false
	}
	h := Header{Type: body[start:end], Before: body[:start]}
	const longestPrefix = 4096 // beyond it, only a plain header counts, which keeps a row of many names linear
	if start <= longestPrefix && h.parseReport(body[end:]) {
		return h, true
	}
	after, folded := cutFold(body[end:])
	message, follows := messageAfter(after)
	qualified := text.Has(h.Type, '.') && !text.IsUpper(h.Type[0]) || text.HasSuffix(h.Type, ".StackOverflowError")
	overflow := string(h.Type) == "StackOverflowError"
	if start > longestPrefix && (!follows || !qualified && !overflow) {
		return Header{}, false
	}
	h.Message, h.Folded = message, folded
	if h.parseBefore(); !follows { // a row that starts with the name is a header in any wording, if frames follow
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
	case text.HasSuffix(h.Before, " error (") && text.HasPrefix(after, ") at "), // Clojure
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
			first := text.Index(before, uncaught)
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
	h.Leads = !HasWords(before)
}

// endsPrefix reports whether text ends as prefixes and labels do, rather than in mid-sentence.
func endsPrefix(before []byte) bool {
	if text.HasAnySuffix(before, `,"`, "]", "\t", "  ") {
		return true
	}
	before = text.TrimRight(before)
	last := text.SkipBack(before, len(before), func(c byte) bool { return !text.IsSpace(c) })
	return text.HasAnySuffix(before, ":", "]", ")", "|", "-", ">", "：") || IsLevel(before[last:]) || !HasWords(before[last:]) && text.Has(before[last:], ':')
}

// tidyMessage removes what consoles and pastes add to a message.
func tidyMessage(message []byte) []byte {
	if message = text.Trim(message); text.HasSuffix(message, ")") {
		for _, link := range []string{" (Fix with AI)", " (Explain with AI)", " (Ask Gemini)"} {
			message = bytes.TrimSuffix(message, []byte(link))
		}
	}
	message = bytes.TrimSuffix(message, []byte(" at"))
	if text.HasPrefix(message, "null") && len(bytes.TrimRight(message, ",`\" ")) == len("null") {
		return nil
	}
	return message
}

// messageAfter returns the message that follows a name, and whether a header may go on in that way.
func messageAfter(after []byte) (message []byte, follows bool) {
	if len(after) == 0 {
		return nil, true
	}
	if after[0] == ':' {
		return tidyMessage(after[1:]), !text.HasPrefix(after, "::")
	}
	if text.HasPrefix(after, "：") {
		return tidyMessage(after[len("："):]), true
	}
	rest := after[text.Skip(after, 0, func(c byte) bool { return strings.IndexByte(" \t`*\"',.|])", c) >= 0 }):]
	rest = text.TrimRight(rest)
	switch {
	case len(rest) == 0, string(rest) == "at", string(rest) == "null", text.HasAnyPrefix(rest, "(no error message)", "[See nested", "(Fix with", "(Explain with", "(Ask Gemini"):
		return nil, true
	case text.HasPrefix(after, " at "): // Gradle's short form
		return nil, !text.Has(rest[len("at"):][1:], ' ') && text.Has(rest, ':')
	}
	return nil, false
}
