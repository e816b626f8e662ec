// Package prefix reads what loggers and tools put in front of each line: its words tell who wrote the line, and its times do not.
package prefix

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/vector"
)

// MaxKey is the longest key. Prefixes that differ only beyond it belong to one source.
const MaxKey = 255

// AppendKey appends the key of a prefix: its words, without the times and the punctuation,
// which say nothing about who wrote the line. It stops once the key has limit bytes.
func AppendKey(key, prefix []byte, limit int) []byte {
	start, end := 0, 0
	for limit += len(key); len(key) < limit; key = append(append(key, prefix[start:end]...), ' ') {
		if start, end = nextWord(prefix, end); start == end || len(key)+end-start+1 > limit {
			break
		}
	}
	return key
}

// HasWords reports whether b has more than times and punctuation.
func HasWords(b []byte) bool {
	start, end := nextWord(b, 0)
	return start < end
}

// A Prefix is what stands before each line of one source.
type Prefix struct {
	Key    string
	Opener [2]byte // a line that starts otherwise may be a poster's remark
	vector.Template

	trimmed int // its length without the space at its end
	words   int
	tail    []byte // after the last word; never changed
}

// Learn takes the prefix from the text before a frame.
func (p *Prefix) Learn(prefix []byte) {
	p.Template, p.Opener = templateOf(prefix), [2]byte{}
	copy(p.Opener[:], prefix)
	p.Key, p.trimmed, p.words = string(AppendKey(nil, prefix, MaxKey)), len(text.TrimRight(prefix)), 0
	last := 0
	for start, end := nextWord(prefix, 0); start < end; start, end = nextWord(prefix, end) {
		p.words, last = p.words+1, end
	}
	p.tail = bytes.Clone(text.TrimRight(prefix[last:]))
}

// Is reports whether the text before a frame differs from this prefix in its times alone.
func (p *Prefix) Is(before []byte) bool {
	if len(before) != p.Length {
		return false
	}
	common, _ := p.Common(before)
	return common == p.Length
}

// IsBlank reports whether it is only indentation.
func (p *Prefix) IsBlank() bool { return p.trimmed == 0 }

// Owns reports whether the key of a line starts with that of this prefix, if comparing their bytes settles it.
func (p *Prefix) Owns(line []byte) (owns, settled bool) {
	if p.words == 0 {
		return true, true
	}
	common, other := p.Common(line)
	owns = common >= p.trimmed && p.endsWithSpace(line)
	return owns, owns || other
}

// Starts reports whether a line starts with this prefix, whatever its times are.
func (p *Prefix) Starts(line []byte) bool {
	common, _ := p.Common(line)
	return common >= p.trimmed && p.endsWithSpace(line)
}

func (p *Prefix) endsWithSpace(line []byte) bool {
	return p.trimmed < len(line) && text.IsSpace(line[p.trimmed])
}

// Strip returns a line of this source without its prefix, and with its indentation.
func (p *Prefix) Strip(line []byte) []byte {
	if p.trimmed == 0 {
		return line
	}
	if p.Starts(line) {
		return line[p.trimmed:]
	}
	at := 0
	for range p.words {
		_, at = nextWord(line, at)
	}
	for i := text.Skip(p.tail, 0, text.IsSpace); i < len(p.tail); i = text.Skip(p.tail, i, text.IsSpace) {
		next := text.Skip(line, at, text.IsSpace)
		if text.IsDigit(p.tail[i]) { // it is no word, and so changes from line to line
			end := volatileEnd(line, next, p.words == 0)
			if end == next {
				break
			}
			i, at = max(volatileEnd(p.tail, i, p.words == 0), text.Skip(p.tail, i, text.IsDigit)), end
		} else if next < len(line) && sameMark(line[next], p.tail[i]) {
			i, at = i+1, next+1
		} else {
			break
		}
	}
	return line[at:]
}

// sameMark lets grep's colon, on the lines that matched, equal its dash on those around them.
func sameMark(a, b byte) bool { return a == b || a == ':' && b == '-' || a == '-' && b == ':' }

// SkipCounter returns a line without the number or tag that it starts with.
func SkipCounter(line []byte) []byte { return text.TrimLeft(line[volatileEnd(line, 0, true):]) }

const (
	digit = 1 << iota
	letter
	joiner // found inside a time
	symbol // the first byte of a dash, an arrow or box drawing
)

var classes = func() (class [256]uint8) {
	for c := range class {
		switch b := byte(c); {
		case text.IsDigit(b):
			class[c] = digit
		case b == 0xe2:
			class[c] = symbol
		case text.IsLetter(b) || b >= 0x80:
			class[c] = letter
		}
	}
	for _, c := range ":.,/-+TZ" {
		class[c] |= joiner
	}
	return class
}()

// nextWord finds the first word from i on that is no time. Both results are len(b) where there is none.
func nextWord(b []byte, i int) (start, end int) {
	for first := i == 0; i < len(b); {
		class := classes[b[i]]
		if class&(digit|letter) == 0 {
			i += 1 + int(class&symbol)/symbol*2
			continue
		}
		if class == digit {
			if end = volatileEnd(b, i, first); end > i {
				i, first = end, false
				continue
			}
		}
		for end = i + 1; end < len(b) && classes[b[end]]&(digit|letter) != 0; {
			end++
		}
		return i, end
	}
	return len(b), len(b)
}

// volatileEnd measures a token at i that changes from line to line: a time, or, as the first token,
// a line number or a javacore's tag; or the ID in a debugger's `{StackTraceElement@503}`. It returns i where there is none.
func volatileEnd(b []byte, i int, first bool) int {
	if i == len(b) || !text.IsDigit(b[i]) {
		return i
	}
	if first && text.HasAnyPrefix(b[i+1:], "XM", "XE", "TI") {
		return text.Skip(b, i, text.IsName)
	}
	if end := text.Skip(b, i, text.IsDigit); isGrepNumber(b, i, end) || i > 0 && b[i-1] == '@' && text.HasPrefix(b[end:], "} ") {
		return end
	}
	const longestToken, epochDigits = 40, 10
	end, clock, marks := i, false, 0
	for at := i; at < min(len(b), i+longestToken); at++ {
		if c := b[at]; text.IsDigit(c) || c == 'Z' {
			end, clock = at+1, clock || at > i+1 && b[at-1] == ':' && text.IsDigit(b[at-2])
		} else if classes[c]&joiner == 0 {
			break
		} else {
			marks++
		}
	}
	// The day before a clock changes at midnight. A number that ends a name, as in `web-1 10:00`, does not.
	if clock || (marks == 2 || i > 0 && b[i-1] == ' ' && end-i <= 2) && end+4 < len(b) && b[end] == ' ' && b[end+3] == ':' {
		return end
	}
	if end < len(b) && text.IsLetter(b[end]) && b[end] != 's' {
		return i
	}
	if first || marks == 0 && end-i >= epochDigits || marks == 1 && text.Has(b[i:end], '.') {
		return end
	}
	return i
}

// isGrepNumber recognises the line number in `12-`, `12:` and `app.log-12-`, which the text may follow without a space.
func isGrepNumber(b []byte, start, end int) bool {
	if end == len(b) || b[end] != '-' && b[end] != ':' {
		return false
	}
	if start == 0 {
		return end+1 == len(b) || !text.IsDigit(b[end+1])
	}
	extension := text.SkipBack(b, start-1, text.IsName)
	return b[start-1] == b[end] && extension > 0 && b[extension-1] == '.' && b[0] != '[' && !text.Has(b[:start], ' ')
}
