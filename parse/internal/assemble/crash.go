package assemble

import (
	"bytes"

	"github.com/whyloop/whyloop/parse/internal/dialect"
	"github.com/whyloop/whyloop/parse/internal/text"
	"github.com/whyloop/whyloop/parse/internal/trace"
)

// crash holds what hs_err and javacore files say far above the frames.
type crash struct {
	throwable, thread string
	current           bool // a javacore's next thread is the one that the event happened in
}

// note reports whether the row was such a statement.
func (c *crash) note(line []byte, d *dumps) bool {
	const overflow = "java.lang.StackOverflowError"
	if len(line) == 0 {
		return false
	}
	switch line[0] {
	case '#':
		if text.Contains(line, "A fatal error has been detected") {
			c.thread = ""
		} else if text.Contains(line, "fatal error: Saw ") {
			c.throwable = quoted(line, "Saw ", ",")
			return true
		} else if text.Contains(line, "EXCEPTION_STACK_OVERFLOW") {
			c.throwable = overflow
		}
	case 'A':
		if text.HasPrefix(line, "An irrecoverable stack overflow has occurred") {
			c.throwable = overflow
		}
	case 'C':
		if text.HasPrefix(line, "Current thread (") {
			c.thread = quoted(line, `Thread "`, `" `)
		}
	case '1':
		if text.HasPrefix(line, "1TISIGINFO") {
			c.throwable = string(bytes.ReplaceAll([]byte(quoted(line, `Detail "`, `"`)), []byte("/"), []byte(".")))
			d.title(nil)
			return true
		}
		c.current = text.HasPrefix(line, "1XMCURTHDINFO") || c.current && !text.HasPrefix(line, "1XMTHDINFO")
	}
	return false
}

func quoted(line []byte, open, shut string) string {
	_, rest, _ := bytes.Cut(line, []byte(open))
	inside, _, _ := bytes.Cut(rest, []byte(shut))
	return string(inside)
}

// apply makes the frames of an hs_err file the thread that crashed.
func (c *crash) apply(src *source, d dialect.Dialect) {
	if d == dialect.CrashLog {
		src.Stack().Role, src.Stack().Type, src.Clues.Thread, src.Clues.Above = trace.Thread, c.throwable, c.thread, ""
		*c = crash{}
	}
}

// takeCurrent gives a javacore's current thread the throwable that caused the dump, and reports whether src is that thread.
func (c *crash) takeCurrent(src *source) bool {
	if !c.current {
		return false
	}
	src.Stack().Type = c.throwable
	*c = crash{}
	return true
}
