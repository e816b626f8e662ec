// Package text holds the byte tests that every stage of reading shares.
package text

import (
	"bytes"
	"encoding/binary"
	"iter"
	"slices"
	"strings"
)

// IsDigit reports whether c is an ASCII digit.
func IsDigit(c byte) bool { return c-'0' < 10 }

// IsUpper reports whether c is an ASCII capital.
func IsUpper(c byte) bool { return c-'A' < 26 }

// IsLetter reports whether c is an ASCII letter.
func IsLetter(c byte) bool { return (c|0x20)-'a' < 26 }

// IsSpace reports whether c is a space or a tab.
func IsSpace(c byte) bool { return c == ' ' || c == '\t' }

// IsName reports whether c can be part of a Java identifier.
func IsName(c byte) bool { return IsLetter(c) || IsDigit(c) || c == '_' || c == '$' || c >= 0x80 }

// IsSymbol reports whether c can be part of a qualified name with its module, in any language of the JVM.
func IsSymbol(c byte) bool { return symbolBytes[c] }

var symbolBytes = func() (is [256]bool) {
	for c := range is {
		is[c] = IsName(byte(c)) || Has([]byte("./@<>-+!?*"), byte(c))
	}
	return is
}()

// HasPrefix is bytes.HasPrefix for a constant, which the compiler compares in place.
func HasPrefix(b []byte, prefix string) bool {
	return len(b) >= len(prefix) && string(b[:len(prefix)]) == prefix
}

// HasSuffix is bytes.HasSuffix for a constant.
func HasSuffix(b []byte, suffix string) bool {
	return len(b) >= len(suffix) && string(b[len(b)-len(suffix):]) == suffix
}

// HasAnyPrefix reports whether b starts with one of the prefixes, none of which is empty. One byte turns most away without a call.
func HasAnyPrefix(b []byte, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if len(b) >= len(prefix) && b[0] == prefix[0] && string(b[:len(prefix)]) == prefix {
			return true
		}
	}
	return false
}

// HasAnySuffix reports whether b ends with one of the suffixes, none of which is empty.
func HasAnySuffix(b []byte, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if at := len(b) - len(suffix); at >= 0 && b[at] == suffix[0] && string(b[at:]) == suffix {
			return true
		}
	}
	return false
}

// Contains reports whether s, which is not empty, occurs in b. In a short text, bytes.Index would try every position.
func Contains(b []byte, s string) bool {
	first := bytes.IndexByte(b, s[0])
	return first >= 0 && bytes.Contains(b[first:], []byte(s))
}

// ContainsAny reports whether one of the texts occurs in b.
func ContainsAny(b []byte, texts ...string) bool {
	return slices.ContainsFunc(texts, func(s string) bool { return Contains(b, s) })
}

// Has reports whether c occurs in b.
func Has(b []byte, c byte) bool { return bytes.IndexByte(b, c) >= 0 }

// Skip returns the first position from i on whose byte fails the test.
func Skip(b []byte, i int, test func(byte) bool) int {
	for i < len(b) && test(b[i]) {
		i++
	}
	return i
}

// SkipBack returns the start of the run of bytes that pass the test and end at i.
func SkipBack(b []byte, i int, test func(byte) bool) int {
	for i > 0 && test(b[i-1]) {
		i--
	}
	return i
}

// TrimLeft drops leading spaces and tabs.
func TrimLeft(b []byte) []byte { return b[Skip(b, 0, IsSpace):] }

// TrimRight drops trailing spaces and tabs.
func TrimRight(b []byte) []byte { return b[:SkipBack(b, len(b), IsSpace)] }

// TrimReturn drops a carriage return at the end.
func TrimReturn(b []byte) []byte {
	if HasSuffix(b, "\r") {
		return b[:len(b)-1]
	}
	return b
}

// Trim drops spaces and tabs at both ends.
func Trim(b []byte) []byte { return TrimRight(TrimLeft(b)) }

// IsBlank reports whether b holds only spaces and tabs.
func IsBlank(b []byte) bool { return Skip(b, 0, IsSpace) == len(b) }

// IsASCII reports whether no byte has its top bit set.
func IsASCII(b []byte) bool {
	for len(b) >= 8 && binary.LittleEndian.Uint64(b)&0x8080808080808080 == 0 {
		b = b[8:]
	}
	return Skip(b, 0, func(c byte) bool { return c < 0x80 }) == len(b)
}

// IsNumber reports whether b is one or more digits.
func IsNumber(b []byte) bool { return len(b) > 0 && Skip(b, 0, IsDigit) == len(b) }

// Head returns at most the first n bytes.
func Head(b []byte, n int) []byte { return b[:min(n, len(b))] }

// Number reads the number at the start of b, with any grouping marks, and returns it with its length.
// It stops growing at a billion, so that hostile counts cannot overflow.
func Number(b []byte) (value, length int) {
	const ceiling = 1_000_000_000
	for length < len(b) {
		if c := b[length]; IsDigit(c) {
			value = int(min(int64(value)*10+int64(c-'0'), ceiling))
		} else if length == 0 || c != ',' && c != '.' || Skip(b, length+1, IsDigit) != length+4 {
			break
		}
		length++
	}
	return value, length
}

// Indent measures the space at the start of a line, with a tab as eight.
func Indent(body []byte) int {
	space := body[:Skip(body, 0, IsSpace)]
	return len(space) + 7*bytes.Count(space, []byte("\t"))
}

// IsMarkup reports whether a line is empty, only opens or closes a code block, or heads a table of frames.
func IsMarkup(body []byte) bool {
	body = TrimRight(body[Skip(body, 0, func(c byte) bool { return IsSpace(c) || c == '>' }):])
	return len(body) == 0 || string(body) == "at" || string(body) == "`" ||
		len(body) < 20 && HasAnyPrefix(body, "``", "~~~", "{code", "{noformat", "[code", "[/code") ||
		HasSuffix(body, "|") && ContainsAny(body, "--|", "-- |", "| Method |", "| Frame |")
}

// IndexFrom returns the position of the first c from a position on, or -1.
func IndexFrom(b []byte, from int, c byte) int {
	if i := bytes.IndexByte(b[from:], c); i >= 0 {
		return from + i
	}
	return -1
}

// GroupEnd returns the position of the bracket that closes the one at open, or 0. Its limits keep a search of a line linear.
func GroupEnd(b []byte, open int) int {
	const longest, deepest = 1024, 4
	kind, depth := strings.IndexByte("([", b[open]), 0
	if kind < 0 {
		return 0
	}
	opener, closer := b[open], ")]"[kind]
	for i, c := range Head(b[open:], longest) {
		if c == opener {
			if depth++; depth > deepest {
				break
			}
		} else if c == closer {
			if depth--; depth == 0 {
				return open + i
			}
		}
	}
	return 0
}

// Positions yields where c stands in b.
func Positions(b []byte, c byte) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := bytes.IndexByte(b, c); at >= 0 && yield(at); {
			at = IndexFrom(b, at+1, c)
		}
	}
}
