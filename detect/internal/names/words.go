// Package names knows how the JVM, compilers and code generators name classes and methods.
package names

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Words splits an identifier into lower-case words: "toJSONString2" gives to, json, string.
func Words(identifier string) []string {
	// The words are cut from one copy, which gains a space before each.
	lower, count, last := make([]byte, 0, 128), 0, ' '
	for i, r := range identifier {
		if !unicode.IsLetter(r) {
			last = ' '
			continue
		}
		if last == ' ' || unicode.IsUpper(r) && (!unicode.IsUpper(last) || lowerFollows(identifier[i:])) {
			lower, count = append(lower, ' '), count+1
		}
		lower, last = utf8.AppendRune(lower, unicode.ToLower(r)), r
	}
	if count == 0 {
		return nil
	}
	return strings.SplitN(string(lower[1:]), " ", count)
}

// lowerFollows reports whether the second character is in lower case, as where a word follows an acronym.
func lowerFollows(s string) bool {
	_, size := utf8.DecodeRuneInString(s)
	next, _ := utf8.DecodeRuneInString(s[size:])
	return unicode.IsLower(next)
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
	for rest := string(s); rest != ""; {
		end := 0
		for end < len(rest) && rest[end] > ' ' {
			end++
		}
		if end > 0 && to(name, rest[:end]) {
			return true
		}
		rest = rest[min(end+1, len(rest)):]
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
