package dialect

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/whyloop/whyloop/parse/internal/grammar"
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

// A Header is the first line of a throwable. Its slices point into the line.
type Header struct {
	Caption               Caption
	Type, Message, Thread []byte
	Before                []byte // the rest of the line, to the left
	Folded                int    // frames that an IDE hid directly below it
	Leads                 bool   // no words stand before it
	Sure                  bool   // it is a header even with no frames below it
}

type captioned struct {
	words   string
	caption Caption
}

var captions = []captioned{
	{"Caused by:", CausedBy}, {"Caused by", CausedBy}, {"Suppressed:", Suppressed},
	{"caused by:", CausedBy}, {"Caused By:", CausedBy},
	{"Wrapped by:", WrappedBy}, {"Caused:", WrappedBy}, {"[CIRCULAR REFERENCE:", CausedBy},
}

// throwableHeader matches a header as far as its message: `Caused by: java.io.IOException`, or
// `Exception in thread "main" com.shop.Failure`. Two threads that die together may both have printed those words.
type throwableHeader struct {
	Caption  string       `parser:"@(('Caused by' | 'caused by' | 'Caused By' | 'Caused' | 'Suppressed' | 'Wrapped by') (':' | ' '))? ' '*"`
	Circular bool         `parser:"(@'[CIRCULAR REFERENCE:' ' '*)?"`
	Threads  []quotedName `parser:"('Exception in thread ' @@ ' '+)*"`
	Hash     string       `parser:"('<#' @Text '>' ' '*)?"` // Logstash's
	Class    string       `parser:"@(~(':' | ' ' | ']'))*"`
	Rest     string       `parser:"@(Text | Mark | Quote)*"`
}

type quotedName struct {
	Name string `parser:"Quote @(~Quote | Quote (?! ' '))* Quote"`
}

var (
	headerGrammar grammar.Grammar[throwableHeader]
	knownHeaders  = grammar.Cache[throwableHeader]{Limit: 1 << 20}
)

// StartsWithCaption reports whether b starts with a caption, exactly as it is printed.
func StartsWithCaption(b []byte) bool {
	return text.HasPrefix(b, "Caused by: ") || text.HasPrefix(b, "Suppressed: ") || text.HasPrefix(b, "Wrapped by: ")
}

// ParseCaption reads a line that starts with `Caused by:` or its like. What follows is a toString, and so may be anything.
func ParseCaption(body []byte) (Header, bool) {
	start := text.Skip(body, 0, func(c byte) bool { return !text.IsName(c) && c != '[' })
	i := slices.IndexFunc(captions, func(c captioned) bool { return text.HasPrefix(body[start:], c.words) })
	if i < 0 {
		return Header{}, false
	}
	h, rest, named := parseHeader(body[start:])
	if !named {
		h, named = FindHeader(rest)
	}
	if !named || !h.Leads {
		h, named = Header{Message: text.TrimRight(rest)}, false
	}
	h.Caption, h.Before, h.Leads, h.Sure = captions[i].caption, body[:start], true, named
	return h, named || text.Has(body[start:len(text.TrimRight(body))-len(rest)], ':')
}

// ParseName reads a line that starts with any qualified class name, for the throwables that are not called Exception or Error.
func ParseName(body []byte) (Header, bool) {
	body = text.TrimLeft(body)
	if !text.HasAnyPrefix(body, uncaught, "<#") && !isThrowableClass(body[:text.Skip(body, 0, isClassName)]) {
		return Header{}, false
	}
	h, _, named := parseHeader(body)
	return h, named
}

// parseHeader also returns the line from the class on. Messages differ from trace to trace, so the grammar is spared them.
func parseHeader(line []byte) (h Header, rest []byte, named bool) {
	const longestHead = 1024
	line = text.TrimRight(line)
	head := text.Head(line, longestHead)
	dot := bytes.IndexByte(head, '.')
	if colon := text.IndexFrom(head, dot+1, ':'); dot >= 0 && colon >= 0 && bytes.Count(head[:colon], []byte(`"`))%2 == 0 {
		head = head[:colon+1]
	}
	tree := knownHeaders.Get(head, func() throwableHeader {
		tree, _ := headerGrammar.Parse(head)
		return tree
	})
	rest = line[len(head)-len(tree.Class)-len(tree.Rest):]
	h.Type, line = rest[:len(tree.Class)], rest[len(tree.Class):]
	if tree.Circular {
		line = bytes.TrimSuffix(line, []byte("]"))
	}
	if len(tree.Threads) > 0 {
		h.Thread = []byte(tree.Threads[len(tree.Threads)-1].Name)
	}
	h.Message, _ = messageAfter(line)
	h.Leads = true
	return h, rest, isThrowableClass(h.Type) && (len(line) == 0 || line[0] == ':')
}

// isThrowableClass tells a class from a file or a host. An obfuscated class has a letter or two for a name.
func isThrowableClass(name []byte) bool {
	dot := bytes.LastIndexByte(name, '.')
	return dot > 0 && dot+1 < len(name) && text.IsLetter(name[0]) && text.Skip(name, 0, isClassName) == len(name) &&
		(text.IsUpper(name[dot+1]) || len(name)-dot <= 3)
}

// ParseWorded reads a header whose throwable prints itself in words of its own, as in `Java Model Exception: Invalid path`
// or `NoViableAltException(7@[])`. People write `Error:` above a paste, so a message must follow.
func ParseWorded(body []byte) (Header, bool) {
	body = text.Trim(body)
	end := text.Skip(body, 0, func(c byte) bool { return isClassName(c) || c == ' ' })
	name, message := body[:end], text.Trim(body[min(end+1, len(body)):])
	if len(message) == 0 || strings.IndexByte(":([{", body[end]) < 0 || !text.HasAnySuffix(name[min(1, end):], "Exception", "Error", "Failure", "Fault") {
		return Header{}, false
	}
	for word := range bytes.FieldsSeq(name) {
		if !text.IsUpper(word[0]) && !text.Has(word, '.') {
			return Header{}, false
		}
	}
	return Header{Type: name, Message: message, Leads: true}, !text.Contains(bytes.ToLower(body), "overflow")
}

func isClassName(c byte) bool { return text.IsName(c) && c < 0x80 || c == '.' }

const uncaught = `Exception in thread "`

// noMessage is what may follow a class that has none.
var noMessage = text.Pattern(`^(?:` +
	`[ \t\x60*"',.|\])]*(?:(?:at|null)?$|\((?:no error message|Fix with|Explain with|Ask Gemini)|\[See nested)` + // the marks of a paste, and fillers
	`|, [:"]backtrace"?=>` + // Logstash's
	`|; .*race:$` + // a label, as in `; Stack trace:`
	`| at \S*:\S*$)`) // Gradle's short form

// messageAfter returns the message that follows a class, and whether a header may go on in that way.
func messageAfter(after []byte) (message []byte, follows bool) {
	if after = text.TrimRight(after); text.HasAnySuffix(after, " (Fix with AI)", " (Explain with AI)", " (Ask Gemini)") { // a console's link
		after = after[:bytes.LastIndex(after, []byte(" ("))]
	}
	if !text.HasAnyPrefix(after, ":", "：") {
		return nil, len(after) == 0 || noMessage().Match(after)
	}
	_, colon := utf8.DecodeRune(after)
	message = bytes.TrimSuffix(text.Trim(after[colon:]), []byte(" at"))
	if text.HasPrefix(message, "null") && len(bytes.TrimRight(message, ",`\" ")) == len("null") {
		message = nil
	}
	return message, !text.HasPrefix(after, "::")
}

// IsReactors reports whether a header is of the suppressed throwable in which Reactor prints its annotations.
func (h *Header) IsReactors() bool {
	return h.Caption == Suppressed &&
		(text.HasSuffix(h.Type, "OnAssemblyException") || text.HasPrefix(h.Message, "The stacktrace has been enhanced by Reactor"))
}
