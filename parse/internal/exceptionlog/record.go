package exceptionlog

import (
	"strconv"
	"strings"

	"github.com/whyloop/whyloop/parse/internal/text"
)

const overflow = "java/lang/StackOverflowError"

// A record is one entry of the log. It takes up to three lines, each perhaps behind a prefix:
//
//	Exception <a 'java/lang/StackOverflowError'{0x69ec}> (0x69ec)       the JVM throws an exception
//	thrown [src/hotspot/share/runtime/sharedRuntime.cpp, line 631]
//	for thread 0x7f08
//
//	Exception <a 'java/lang/StackOverflowError'{0x69ec}>                an exception reaches a frame
//	 thrown in interpreter method <{method} {0x7f07} 'price' '(I)I' in 'shop/Cart'>
//	 at bci 1 for thread 0x7f08 (main)
//
//	7 [Exception (): a 'java/lang/StackOverflowError'{0x69ec} in {method} {0x7f07} 'price' '(I)I' in 'shop/Cart' at 0x7f8c]
//
// The last is from C2's code, and names no thread. JDK 8 writes the address in parentheses, and nothing for C2.
type record struct {
	line               int
	time               string // as written, where the log has the time decorator
	class, address     string // of the exception
	thread, threadName string
	frame              frame // zero where the JVM throws
	position           uint64
	jdk8               bool
	reflective         bool // the JVM wraps what a reflective call threw
}

// A frame is a method as it was running.
type frame struct {
	method
	compiler string // "" in the interpreter
}

type method struct{ id, class, name string }

// Starts reports whether a line starts a record about an overflow.
func Starts(line []byte) bool {
	return text.Has(line, '\'') && text.Contains(line, "a '"+overflow+"'")
}

// start reads the first line of a record, and returns the rest of it.
func (r *record) start(line string) (rest string, ok bool) {
	prefix, rest, found := strings.Cut(line, "Exception <a '")
	if !found {
		if prefix, rest, found = strings.Cut(line, "[Exception ("); found {
			_, rest, found = strings.Cut(rest, "a '")
		}
	}
	if !found {
		return "", false
	}
	*r = record{}
	r.class, rest, _ = strings.Cut(rest, "'")
	r.address, r.jdk8 = hexAfter(rest, "0x"), !strings.HasPrefix(rest, "{")
	if first := between(prefix, "[", "]"); strings.Count(first, ":") >= 2 {
		r.time = first
	}
	return rest, true
}

// read takes what a line adds to the record. It reports whether the line is part of one, and whether it is the last part.
func (r *record) read(line string) (part, last bool) {
	if before, after, found := strings.Cut(line, "{method} "); found {
		end := max(strings.LastIndex(after, " at PC"), strings.LastIndex(after, " at 0x"))
		if end < 0 {
			end = len(after)
		}
		r.frame.method, line, part = methodOf(after[:end]), after[end:], true
		switch {
		case !strings.Contains(before, "thrown in "):
			r.frame.compiler, r.position = "C2", number(hexAfter(line, "0x"), 16)
			return true, true
		case !strings.Contains(before, "thrown in interpreter"):
			r.frame.compiler = "C1"
		}
	}
	if strings.Contains(line, "thrown [") {
		r.reflective = strings.Contains(line, "reflection.cpp")
		return true, false
	}
	place, thread, found := strings.Cut(line, "for thread 0x")
	if !found {
		return part, false
	}
	r.thread = hexAfter(thread, "")
	r.threadName = strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(thread[len(r.thread):]), "("), ")")
	if r.position = number(hexAfter(place, "at bci "), 10); r.frame.compiler != "" {
		r.position = number(hexAfter(place, "0x"), 16)
	}
	return true, true
}

// methodOf reads `{0x7f07} 'price' '(I)I' in 'shop/Cart'>`. JDK 8 cuts that short, so a class may end in an ellipsis.
func methodOf(description string) method {
	quoted := strings.Split(strings.TrimSuffix(strings.TrimSpace(description), ">"), "'")
	whole := len(quoted) >= 7
	quoted = append(quoted, make([]string, 6)...)
	m := method{id: quoted[0], name: quoted[1], class: strings.ReplaceAll(quoted[5], "/", ".")}
	if !whole {
		m.class += "…"
	}
	return m
}

// handlerIn returns the method that a line says has a catch block for the exception. JDK 8 and compiled code do not say.
func handlerIn(line string) string {
	_, rest, _ := strings.Cut(line, "Found matching handler for exception")
	return between(rest, `in method "`, `"`)
}

func between(text, open, shut string) string {
	_, text, _ = strings.Cut(text, open)
	text, _, _ = strings.Cut(text, shut)
	return text
}

func hexAfter(text, mark string) string {
	_, text, _ = strings.Cut(text, mark)
	return text[:len(text)-len(strings.TrimLeft(text, "0123456789abcdef"))]
}

// number returns 0 for what is no number.
func number(digits string, base int) uint64 {
	n, _ := strconv.ParseUint(digits, base, 64)
	return n
}

// hidden reports whether a printed trace would leave the method out, as it does those of lambda classes and method handles.
func (m method) hidden() bool {
	return strings.Contains(m.class, "$$Lambda") || strings.HasPrefix(m.class, "java.lang.invoke.LambdaForm$") ||
		strings.HasPrefix(m.class, "java.lang.invoke.") && strings.HasSuffix(m.class, "$Holder")
}
