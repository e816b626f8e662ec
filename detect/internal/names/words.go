// Package names knows how the JVM, compilers and code generators name classes and methods.
package names

import (
	"strings"
	"unicode"
)

// Words splits an identifier into lower-case words: "toJSONString2" gives to, json, string.
func Words(identifier string) []string {
	var words []string
	for _, part := range strings.FieldsFunc(identifier, func(r rune) bool { return !unicode.IsLetter(r) }) {
		letters := []rune(part)
		start := 0
		for i := 1; i < len(letters); i++ {
			endsAcronym := i+1 < len(letters) && unicode.IsLower(letters[i+1])
			if unicode.IsUpper(letters[i]) && (!unicode.IsUpper(letters[i-1]) || endsAcronym) {
				words = append(words, strings.ToLower(string(letters[start:i])))
				start = i
			}
		}
		words = append(words, strings.ToLower(string(letters[start:])))
	}
	return words
}

// A Set is a fixed list of names.
type Set string

// Has reports whether the space-separated list holds name. Lists this short need no index,
// and so cost nothing at start-up.
func (s Set) Has(name string) bool {
	list := string(s)
	for from := 0; name != ""; {
		at := strings.Index(list[from:], name)
		if at < 0 {
			break
		}
		start, end := from+at, from+at+len(name)
		if (start == 0 || list[start-1] <= ' ') && (end == len(list) || list[end] <= ' ') {
			return true
		}
		from = end
	}
	return false
}

// HasAny reports whether the list holds one of the names.
func (s Set) HasAny(names []string) bool {
	for _, name := range names {
		if s.Has(name) {
			return true
		}
	}
	return false
}

// Starts reports whether name starts with an entry of the list.
func (s Set) Starts(name string) bool { return s.relates(name, strings.HasPrefix) }

// Ends reports whether name ends with an entry of the list.
func (s Set) Ends(name string) bool { return s.relates(name, strings.HasSuffix) }

// Within reports whether name contains an entry of the list.
func (s Set) Within(name string) bool { return s.relates(name, strings.Contains) }

func (s Set) relates(name string, to func(name, entry string) bool) bool {
	for entry := range strings.FieldsSeq(string(s)) {
		if to(name, entry) {
			return true
		}
	}
	return false
}

// Outer returns the top-level class of a simple class name.
func Outer(simple string) string {
	if at := strings.IndexByte(simple[min(1, len(simple)):], '$'); at >= 0 {
		return simple[:at+1]
	}
	return simple
}

// Under reports whether a class lies in the package or class that prefix names.
func Under(class, prefix string) bool {
	prefix = strings.TrimRight(prefix, ".*")
	rest, ok := strings.CutPrefix(class, prefix)
	return ok && (rest == "" || rest[0] == '.' || rest[0] == '$')
}
